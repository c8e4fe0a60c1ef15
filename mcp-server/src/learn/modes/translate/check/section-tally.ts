// What each section of a translation holds beyond its source, or falls short of it, whichever way its blocks were paired.

import { countEach } from '../../../../platform/collections.ts';
import { sum } from '../../../../platform/numbers.ts';
import { type Block, flatten, type Page, type Section } from '../markdown/page.ts';
import { weight } from './prose.ts';
import type { Match } from './structure.ts';
import { stemsOf, traitsOf } from './traits.ts';

/** A block this much longer than the page's usual says more than its source. */
const GROWN = 1.3;
/** A block this much longer, and by so many letters besides, translates another text. */
const REWORDED = 1.6;
const LEAST_REWORDED = 30;

/** The position of the last item that starts at or above the line. */
export function lastAt<Item>(items: Item[], line: number, lineOf: (item: Item) => number): number {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (lineOf(items[middle] as Item) <= line) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function sectionAt(sections: Section[], line: number): Section | undefined {
  return sections[lastAt(sections, line, (section) => section.line)];
}

export function sizeOf(blocks: Block[]): number {
  return sum(blocks, ({ prose }) => (/[\p{L}\p{N}]/u.test(prose) ? weight(prose) : 0));
}

export class SectionTally {
  text = '';
  /** The weight of the words, and the number of code blocks, that no block of the source explains. */
  spare = 0;
  spareCode = 0;
  /** The weight of all words on each side. */
  size = 0;
  sourceSize = 0;
  /** How many blocks on either side have no partner. */
  strays = 0;
  /** How many blocks of the translation have no partner, or say far more than theirs. */
  added = 0;
  /** How many more of each trait it has than its source. */
  readonly surplus = new Map<string, number>();
  /** The names and numbers in it that no block's partner has. */
  readonly spareStems = new Set<string>();

  /** Whether it has a link or an image that its source lacks. */
  gains(kind: 'link' | 'image'): boolean {
    return [...this.surplus].some(([trait, more]) => more > 0 && trait.startsWith(`${kind} `));
  }

  /** `step` is 1 for blocks of the translation, and -1 for those of the source. */
  count(blocks: Block[], step: 1 | -1): void {
    this.strays += blocks.length;
    for (const trait of blocks.flatMap(traitsOf)) this.surplus.set(trait, (this.surplus.get(trait) ?? 0) + step);
  }
}

function stemsBeyond(block: Block, partner: Block | undefined): string[] {
  const explained = countEach(partner ? stemsOf(partner) : []);
  return stemsOf(block).filter((stem) => {
    const left = explained.get(stem) ?? 0;
    explained.set(stem, left - 1);
    return left <= 0;
  });
}

/** The tally for each section of the source. A section that one side lacks counts with the one above it. */
export function tallySections(
  source: Page,
  target: Page,
  matches: Match[],
  growth: number,
): Map<Block | undefined, SectionTally> {
  const tallies = new Map<Block | undefined, SectionTally>();
  const partners = new Map(matches.map(([was, is]) => [is, was]));
  let open = new SectionTally();
  for (const [at, section] of target.sections.entries()) {
    if (partners.has(section)) {
      open = new SectionTally();
      tallies.set(partners.get(section), open);
    }
    const parts = flatten(section);
    open.text += target.text.slice(section.start, target.sections[at + 1]?.start);
    open.size += sizeOf(parts);
    open.spare = open.size;
    open.spareCode += parts.filter(({ code }) => code).length;
    open.added += parts.length;
    open.count(parts, 1);
    for (const stem of parts.flatMap((part) => stemsBeyond(part, partners.get(part)))) open.spareStems.add(stem);
  }
  for (const section of source.sections) {
    open = tallies.get(section) ?? open;
    open.count(flatten(section), -1);
    open.sourceSize += sizeOf(flatten(section));
    tallies.set(section, open);
  }
  for (const [was, is] of matches) {
    const tally = tallies.get(sectionAt(source.sections, was.line)) as SectionTally;
    tally.spare -= Math.min(sizeOf([is]), GROWN * growth * weight(was.prose));
    tally.strays -= 2;
    if (sizeOf([is]) < REWORDED * growth * weight(was.prose) + LEAST_REWORDED) tally.added--;
    if (is.code) tally.spareCode--;
  }
  return tallies;
}
