// Two blocks may be paired wrongly, and a translator may say the same in other blocks. So what seems lost is an error
// only if the rest of the page bears that out.

import { splitAddress } from '../../../../code/markdown/address.ts';
import { countEach, groupBy } from '../../../../platform/collections.ts';
import { sum } from '../../../../platform/numbers.ts';
import { type Block, type BlockKind, flatten, type Mark, type Page, type Section } from '../markdown/page.ts';
import type { CodePolicy } from './code-blocks.ts';
import { holdsWord } from './inline-code.ts';
import { Elements, isNeeded, nameOf } from './markup-losses.ts';
import { overlap } from './overlap.ts';
import type { Loss, Problem } from './problem.ts';
import { sentences, usualGrowth, weight } from './prose.ts';
import { Renames } from './renames.ts';
import type { Match } from './structure.ts';
import { codeLines, keyOf, traitsOf } from './traits.ts';

/** A block this much longer than the page's usual says more than its source. */
const GROWN = 1.3;
const LEAST_SPARE = 12;
/** A block this much longer, and by so many letters besides, translates another text. */
const REWORDED = 1.6;
const LEAST_REWORDED = 30;
const LONG_SECTION = 400;
/** A translator's note is shorter than this. */
const LONG_NOTE = 150;
const LONG_LEAD_IN = 80;
const LEADS_IN = /[:：]\s*$/;

/** The position of the last item that starts at or above the line. */
function lastAt<Item>(items: Item[], line: number, lineOf: (item: Item) => number): number {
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

function sizeOf(blocks: Block[]): number {
  return sum(blocks, ({ prose }) => (/[\p{L}\p{N}]/u.test(prose) ? weight(prose) : 0));
}

function namesIn(text: string): string[] {
  return text.toLowerCase().match(/[a-z_]\w+|\d+/g) ?? [];
}

function imports({ text }: Page, name: string): boolean {
  return new RegExp(`\\bimport [\\w\\s{},]*\\b${name}\\b`).test(text);
}

interface Translated {
  text: string;
  /** The weight of the words, and the number of code blocks, that no block of the source explains. */
  spare: number;
  spareCode: number;
  /** The weight of all words on each side. */
  size: number;
  sourceSize: number;
  /** How many blocks on either side have no partner. */
  strays: number;
  /** How many blocks of the translation have no partner, or say far more than theirs. */
  added: number;
  /** How many more of each trait it has than its source. */
  surplus: Map<string, number>;
}

export class Losses {
  private readonly growth: number;
  /** The translation of each section of the source. A section that one side lacks counts with the one above it. */
  private readonly sections = new Map<Block | undefined, Translated>();
  private readonly passages: Match[];
  private readonly traits: Record<'source' | 'target', Map<string, number>>;
  private readonly elements: [source: Elements, target: Elements];
  private readonly names: Set<string>;
  private readonly renames: Renames;
  /** The weight of the blocks that only the translation has. */
  private readonly addedSize: number;

  constructor(
    private readonly source: Page,
    private readonly target: Page,
    matches: Match[],
    policy: CodePolicy,
  ) {
    this.growth = usualGrowth(matches, 1.1);
    this.passages = matches.filter(
      ([was]) => was.kind !== 'cell' && /\p{L}/u.test(was.prose) && !was.marks.some(({ kind }) => kind === 'image'),
    );
    // Code counts wherever its lines stand, since a block may have lost its fence or joined another.
    const count = ({ sections, text }: Page): Map<string, number> =>
      countEach([
        ...sections.flatMap(flatten).flatMap((block) => (block.code ? [] : traitsOf(block))),
        ...codeLines(text),
      ]);
    this.traits = { source: count(source), target: count(target) };
    this.elements = [new Elements(source), new Elements(target)];
    this.names = new Set(namesIn(target.text));
    this.renames = new Renames(source, target, policy);
    this.addedSize = sizeOf(target.sections.flatMap(flatten)) - sizeOf(matches.map(([, is]) => is));
    this.measureSections(matches);
  }

  private measureSections(matches: Match[]): void {
    const partners = new Map(matches.map(([was, is]) => [is, was]));
    const empty = (): Translated => ({
      text: '',
      size: 0,
      sourceSize: 0,
      spare: 0,
      spareCode: 0,
      strays: 0,
      added: 0,
      surplus: new Map(),
    });
    const tally = (parts: Block[], step: number): void => {
      open.strays += parts.length;
      for (const trait of parts.flatMap(traitsOf)) open.surplus.set(trait, (open.surplus.get(trait) ?? 0) + step);
    };
    let open = empty();
    for (const [at, section] of this.target.sections.entries()) {
      if (partners.has(section)) {
        open = empty();
        this.sections.set(partners.get(section), open);
      }
      const parts = flatten(section);
      open.text += this.target.text.slice(section.start, this.target.sections[at + 1]?.start);
      open.size += sizeOf(parts);
      open.spare = open.size;
      open.spareCode += parts.filter(({ code }) => code).length;
      open.added += parts.length;
      tally(parts, 1);
    }
    for (const section of this.source.sections) {
      open = this.sections.get(section) ?? open;
      tally(flatten(section), -1);
      open.sourceSize += sizeOf(flatten(section));
      this.sections.set(section, open);
    }
    for (const [was, is] of matches) {
      const section = this.sectionOf(was.line);
      section.spare -= Math.min(sizeOf([is]), GROWN * this.growth * weight(was.prose));
      section.strays -= 2;
      if (sizeOf([is]) < REWORDED * this.growth * weight(was.prose) + LEAST_REWORDED) section.added--;
      if (is.code) section.spareCode--;
    }
  }

  private sectionOf(sourceLine: number): Translated {
    return this.sections.get(sectionAt(this.source.sections, sourceLine)) as Translated;
  }

  /** Whether the section or the page has as many of these as its source. */
  private keeps(trait: string, sourceLine: number): boolean {
    if ((this.sectionOf(sourceLine).surplus.get(trait) ?? -1) >= 0) return true;
    return (this.traits.target.get(trait) ?? 0) >= (this.traits.source.get(trait) ?? 1);
  }

  private isDoubtful(sourceLine: number, loss: Loss): boolean {
    if ('key' in loss) return false;
    if ('size' in loss) return this.sectionOf(sourceLine).strays > 0 || this.hasWordsFor(sourceLine, loss.size, 0);
    if ('block' in loss) return this.holdsBlock(loss.block);
    const { mark, replacement } = loss;
    if (mark.kind === 'script' && mark.value.startsWith('import ')) return !this.usesUnimported(mark.value);
    if (replacement && mark.kind === 'code' && this.renames.isDeliberate(mark.value, replacement.value)) return true;
    if (replacement && this.isChange(mark, replacement)) return false;
    return this.holdsMark(mark) || (replacement !== undefined && mark.kind === 'code' && !this.isParallel(mark));
  }

  /** Whether the one really took the other's place, and is not just something else that stands nearby. */
  private isChange(was: Mark, is: Mark): boolean {
    if (is.kind === 'link' && is.value.startsWith('#') && !this.target.anchors.has(splitAddress(is.value).fragment))
      return true;
    const isNew = !this.traits.source.has(keyOf(is));
    if (was.kind === 'tag' || was.kind === 'expression') {
      const isPlainHtml = is.kind === 'tag' && !/^\/?[A-Z]/.test(nameOf(is));
      if (nameOf(was) !== nameOf(is))
        return !isPlainHtml && this.isParallel(was) && this.elements[0].count(nameOf(is)) === 0;
    }
    return this.isParallel(was) || (isNew && overlap(was.value, is.value) >= 0.75);
  }

  private isParallel({ line }: Mark): boolean {
    return this.sectionOf(line).strays === 0;
  }

  private holdsMark(mark: Mark): boolean {
    const { kind, value, line } = mark;
    const section = this.sectionOf(line);
    if (this.keeps(keyOf(mark), line)) return true;
    if (nameOf(mark) === 'pre' && section.spareCode > 0) return true;
    if (kind === 'tag' || kind === 'expression') {
      // What a tag would have filled in may be written out in its place.
      const isWrittenOut = section.added > 0 && !this.wraps(nameOf(mark));
      return isWrittenOut || this.isTakenOut(mark) || !isNeeded(mark, ...this.elements, this.target.dialect === 'mdx');
    }
    if (kind === 'link' && this.isLinkReplaced(mark)) return true;
    // An import is needed only by what uses it, and a style or a computed attribute shows nothing by itself.
    if (kind === 'script') return !this.usesUnimported(value);
    if (kind === 'link' && /(from|import) ['"]$/.test(this.source.text.split(value, 1)[0]?.slice(-8) ?? ''))
      return true;
    // Only some sites make a link of a bare www name.
    if (value.startsWith('http://www.') && !this.source.text.includes(value)) return true;
    // The words of a link may be a name in one language and a title in the other.
    if (kind === 'code' && (this.source.text.includes(`[\`${value}\`](`) || this.renames.mayBeWords(value)))
      return true;
    const names = kind === 'code' ? namesIn(value) : [];
    return (names.length > 0 && names.every((name) => this.names.has(name))) || holdsWord(section.text, value);
  }

  /** The section still links there, or it was rewritten and links somewhere new. */
  private isLinkReplaced(mark: Mark): boolean {
    const { text, added, surplus } = this.sectionOf(mark.line);
    if (text.includes(`(${mark.value})`)) return true;
    return added > 0 && [...surplus].some(([trait, more]) => more > 0 && trait.startsWith('link '));
  }

  /** A bare component that went with its import, as a notice to the source's editors does. What it shows is not known. */
  private isTakenOut({ value }: Mark): boolean {
    const name = /^<([A-Z]\w*)>$/.exec(value)?.[1];
    return name !== undefined && imports(this.source, name) && !imports(this.target, name);
  }

  private usesUnimported(script: string): boolean {
    const names = [...script.matchAll(/\bimport ([\w\s{},]+) from/g)].flatMap(([, list]) => list?.match(/\w+/g) ?? []);
    return names.some((name) => this.elements[1].count(name) > 0 && !imports(this.target, name));
  }

  private holdsBlock(block: Block): boolean {
    const parts = flatten(block);
    const [size, section] = [sizeOf(parts), this.sectionOf(block.line)];
    const traits = parts.flatMap(traitsOf);
    const marks = parts.flatMap((part) => part.marks.filter(({ value }) => value));
    const isMarkup = size === 0 && block.kind !== 'row' && !parts.some(({ code }) => code);
    if (isMarkup && !marks.some(({ kind }) => kind === 'code')) return marks.every((mark) => this.holdsMark(mark));
    // Among several differences, it is not sure which of two like blocks is the one that went.
    const isKept = (trait: string): boolean =>
      this.keeps(trait, block.line) || (size === 0 && section.strays > parts.length && this.traits.target.has(trait));
    if (traits.length > 0 && traits.filter(isKept).length >= traits.length / 2) return true;
    // Where the translator added blocks too, only a name or an address that is gone from the page shows a loss.
    if (section.added > 0 && !block.heading && traits.every((trait) => this.traits.target.has(trait))) return true;
    // It may stand anywhere on the page in another form, if there are words enough and its names are still there.
    const stillThere = traits.filter((trait) => this.traits.target.has(trait));
    const hasRoom = size > 0 && this.addedSize >= Math.max(LONG_NOTE, 0.5 * this.growth * size);
    if (hasRoom && stillThere.length >= traits.length / 2) return true;
    if (block.shape === 'level 1' && parts.length === 1 && this.target.frontMatter?.data.title) return true;
    const [label, ...others] = parts.filter(({ prose, code }) => prose.trim() || code);
    if (label?.kind === 'paragraph' && others.length === 0 && this.isLabelKept(label, block.kind)) return true;
    return size > 0
      ? this.hasWordsFor(block.line, size, parts.length)
      : block.code !== undefined && (section.spareCode > 0 || section.text.includes(`\`${block.code.text}\``));
  }

  /** A bare name may have gone into a heading, and "For example:" into the paragraph above. */
  private isLabelKept({ prose, marks, line }: Block, standsAs: BlockKind): boolean {
    const { text, strays } = this.sectionOf(line);
    if (marks.some(({ value }) => value)) return false;
    if (!LEADS_IN.test(prose)) return standsAs === 'paragraph' && text.includes(prose.trim());
    const [was, is] = this.passages[lastAt(this.passages, line, ([block]) => block.line)] ?? [];
    const isTakenIn = was && is && LEADS_IN.test(is.prose) && !LEADS_IN.test(was.prose);
    return isTakenIn || (sentences(prose).length === 1 && (weight(prose) < LONG_LEAD_IN || strays > 1));
  }

  /** Whether a neighbour took in the words of these `strays` blocks, or the section has as many to spare. */
  private hasWordsFor(sourceLine: number, size: number, strays: number): boolean {
    const section = this.sectionOf(sourceLine);
    const needed = Math.max(LEAST_SPARE, 0.4 * this.growth * size);
    const isRewritten = section.strays > strays;
    if (section.spare >= needed || (isRewritten && this.growth * section.sourceSize - section.size < needed))
      return true;
    const tookIn = ([was, is]: Match): boolean =>
      this.sectionOf(was.line) === section &&
      (isRewritten || sentences(is.prose).length > sentences(was.prose).length) &&
      weight(is.prose) - this.growth * weight(was.prose) >= needed;
    const at = lastAt(this.passages, sourceLine, ([was]) => was.line);
    const from = this.passages[at]?.[0].line === sourceLine ? at - 1 : at;
    return this.passages.slice(Math.max(0, from), at + 2).some(tookIn);
  }

  /**
   * Makes a warning of each loss that is in doubt. A section that has under half of its words has lost some all the
   * same, so there the largest loss stays an error.
   */
  weigh(losses: Map<Problem, Loss>): void {
    const amount = (loss: Loss): number =>
      'size' in loss ? loss.size : 'block' in loss ? sizeOf(flatten(loss.block)) : 0;
    for (const [section, all] of groupBy(losses, ([{ sourceLine = 1 }]) => this.sectionOf(sourceLine))) {
      const doubted = all.filter(([{ sourceLine = 1 }, loss]) => this.isDoubtful(sourceLine, loss));
      const isGutted = section.sourceSize >= LONG_SECTION && section.size < 0.5 * this.growth * section.sourceSize;
      if (isGutted && doubted.length === all.length && all.length > 2)
        doubted.sort(([, a], [, b]) => amount(a) - amount(b)).pop();
      for (const [problem] of doubted) problem.severity = 'warning';
    }
    for (const [problem, loss] of losses) {
      const habit = problem.severity === 'error' && this.habitOf(loss);
      if (habit) problem.habit = habit;
    }
  }

  /** The key, or the tags that stand alone, whose loss or change leaves the page whole. */
  private habitOf(loss: Loss): string | undefined {
    if ('key' in loss) return loss.key === '"title"' ? undefined : loss.key;
    const parts = 'block' in loss ? flatten(loss.block) : [];
    if (sizeOf(parts) > 0 || parts.some(({ code }) => code)) return undefined;
    const marks = 'mark' in loss ? [loss.mark] : parts.flatMap((part) => part.marks);
    const names = marks.map(nameOf).filter(Boolean);
    const replacement = 'mark' in loss ? loss.replacement : undefined;
    const isWhole = replacement ? nameOf(replacement) === names[0] : !names.some((name) => this.wraps(name));
    return isWhole ? names.join(' ') : undefined;
  }

  private wraps(name: string): boolean {
    return this.elements[0].wraps(name.replace(/^\//, ''));
  }
}
