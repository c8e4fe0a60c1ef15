// What a whole translation holds beside its source. A loss is weighed against this.

import { countEach } from '../../../../platform/collections.ts';
import { type Block, flatten, type Page } from '../markdown/page.ts';
import type { CodePolicy } from './code-blocks.ts';
import { Elements } from './markup-losses.ts';
import { usualGrowth } from './prose.ts';
import { Renames } from './renames.ts';
import { type SectionTally, sectionAt, sizeOf, tallySections } from './section-tally.ts';
import type { Match } from './structure.ts';
import { codeLines, stemsIn, traitsOf } from './traits.ts';

export function namesIn(text: string): string[] {
  return text.toLowerCase().match(/[a-z_]\w+|\d+/g) ?? [];
}

/** Code counts wherever its lines stand, since a block may have lost its fence or joined another. */
function countTraits({ sections, text }: Page): Map<string, number> {
  return countEach([
    ...sections.flatMap(flatten).flatMap((block) => (block.code ? [] : traitsOf(block))),
    ...codeLines(text),
  ]);
}

export class PageTally {
  readonly growth: number;
  /** The pairs of blocks that hold sentences. */
  readonly passages: Match[];
  readonly traits: Record<'source' | 'target', Map<string, number>>;
  readonly elements: [source: Elements, target: Elements];
  readonly renames: Renames;
  /** The names, stems and addresses anywhere in the translation's text. */
  readonly names: Set<string>;
  readonly stems: Set<string>;
  readonly addresses: Set<string>;
  /** The weight of the blocks that only the translation has. */
  readonly addedSize: number;
  /** Whether the translator merges, splits or adds blocks on this page, beyond a single note. */
  readonly departs: boolean;
  /** The page follows its source in all but one loss, so weak signs do not excuse that. */
  readonly isOnlyLoss: boolean;
  /** The source's line after which an unclosed code block has swallowed the translation. */
  readonly swallowedAfter: number;
  private readonly sections: Map<Block | undefined, SectionTally>;

  constructor(
    readonly source: Page,
    readonly target: Page,
    matches: Match[],
    readonly policy: CodePolicy,
    losses: number,
  ) {
    this.growth = usualGrowth(matches, 1.1);
    this.sections = tallySections(source, target, matches, this.growth);
    this.passages = matches.filter(
      ([was]) => was.kind !== 'cell' && /\p{L}/u.test(was.prose) && !was.marks.some(({ kind }) => kind === 'image'),
    );
    this.traits = { source: countTraits(source), target: countTraits(target) };
    this.elements = [new Elements(source), new Elements(target)];
    this.renames = new Renames(source, target, policy);
    this.names = new Set(namesIn(target.text));
    this.stems = new Set(stemsIn(target.text));
    this.addresses = new Set([
      ...target.links.map(({ value }) => value),
      ...(target.text.match(/https?:[^\s()<>"']+/g) ?? []),
    ]);

    const [sources, targets] = [new Set(source.sections.flatMap(flatten)), target.sections.flatMap(flatten)];
    const paired = new Set(matches.map(([, is]) => is));
    const added = targets.filter((block) => !paired.has(block) && (block.code || sizeOf([block]) > 0));
    this.addedSize = sizeOf(targets) - sizeOf([...paired]);
    // A merge joins two of the source's blocks into a new one.
    this.departs = added.length > 1 || matches.some(([was]) => !sources.has(was));
    this.isOnlyLoss = losses === 1 && !this.departs;
    const swallows = ([{ code: was }, { code: is }]: Match): boolean =>
      was?.closed === true && is?.closed === false && is.text.length > was.text.length;
    this.swallowedAfter = matches.find(swallows)?.[0].line ?? Infinity;
  }

  sectionOf(sourceLine: number): SectionTally {
    return this.sections.get(sectionAt(this.source.sections, sourceLine)) as SectionTally;
  }

  /** Whether the section or the page has as many of these as its source. */
  keeps(trait: string, sourceLine: number): boolean {
    if ((this.sectionOf(sourceLine).surplus.get(trait) ?? -1) >= 0) return true;
    return (this.traits.target.get(trait) ?? 0) >= (this.traits.source.get(trait) ?? 1);
  }

  /** Whether the source's element of this name stands around other content. */
  wraps(name: string): boolean {
    return this.elements[0].wraps(name.replace(/^\//, ''));
  }
}
