// A translator may say the same in other blocks. What seems lost is an error only if its section has no sign of it.

import { sum } from '../../../../platform/numbers.ts';
import { type Block, flatten, type Page, type Section } from '../markdown/page.ts';
import { holdsWord } from './inline-code.ts';
import type { Loss } from './problem.ts';
import { usualGrowth, weight } from './prose.ts';
import type { Match } from './structure.ts';

/** A block this much longer than the page's usual says more than its source. */
const GROWN = 1.3;
const LEAST_SPARE = 12;

export function sectionAt(sections: Section[], line: number): Section | undefined {
  let [low, high] = [0, sections.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((sections[middle]?.line ?? 0) <= line) low = middle;
    else high = middle - 1;
  }
  return sections[low];
}

interface Translated {
  blocks: Block[];
  text: string;
  /** The weight of the words that no block of the source explains. */
  spare: number;
}

export class Losses {
  private readonly growth: number;
  /** The translation of each section of the source. */
  private readonly sections = new Map<Block | undefined, Translated>();

  constructor(
    private readonly source: Page,
    target: Page,
    matches: Match[],
  ) {
    this.growth = usualGrowth(matches, 1.1);
    const partners = new Map(matches.map(([was, is]) => [is, was]));
    let open: Translated = { blocks: [], text: '', spare: 0 };
    for (const [at, section] of target.sections.entries()) {
      // A section that the translator added counts with the one above it.
      if (partners.has(section)) {
        open = { blocks: [], text: '', spare: 0 };
        this.sections.set(partners.get(section), open);
      }
      open.blocks.push(section);
      open.text += target.text.slice(section.start, target.sections[at + 1]?.start);
      open.spare += sum(flatten(section), ({ prose }) => weight(prose));
    }
    for (const [was, is] of matches) {
      const section = this.sections.get(sectionAt(source.sections, was.line));
      if (section) section.spare -= Math.min(weight(is.prose), GROWN * this.growth * weight(was.prose));
    }
  }

  /** Whether the section still holds the name or the tags, or has words to spare for the passage. Those are then used up. */
  isMadeUp(sourceLine: number, loss: Loss): boolean {
    const own = sectionAt(this.source.sections, sourceLine);
    const section = this.sections.get(own);
    if (!section) return false;
    if ('marks' in loss) {
      const count = (blocks: Block[], value: string): number =>
        sum(blocks.flatMap(flatten), ({ marks }) => marks.filter((mark) => mark.value === value).length);
      return loss.marks.every(({ value }) => count(section.blocks, value) >= count(own ? [own] : [], value));
    }
    if ('text' in loss) return holdsWord(section.text, loss.text);
    const needed = Math.max(LEAST_SPARE, 0.4 * this.growth * loss.size);
    if (section.spare < needed) return false;
    section.spare -= needed;
    return true;
  }
}
