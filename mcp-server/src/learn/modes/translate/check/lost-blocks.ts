// Whether a block that has no partner, or a passage that is short, may stand on the page in another form.

import { type Block, type BlockKind, flatten } from '../markdown/page.ts';
import { holdsMark } from './lost-marks.ts';
import type { PageTally } from './page-tally.ts';
import { sentences, weight } from './prose.ts';
import { lastAt, sizeOf } from './section-tally.ts';
import type { Match } from './structure.ts';
import { stemsOf, traitsOf } from './traits.ts';

const LEAST_SPARE = 12;
/** A translator's note is shorter than this. */
const LONG_NOTE = 150;
const LONG_LEAD_IN = 80;
const LEADS_IN = /[:：]\s*$/;

/** An empty row, or a word or two such as "For example", tells a reader nothing. */
function isSlight(block: Block): boolean {
  const parts = flatten(block);
  if (parts.some(({ code, marks }) => code || marks.some(({ value }) => value))) return false;
  return block.kind === 'row' ? sizeOf(parts) === 0 : block.kind === 'paragraph' && sizeOf(parts) <= LEAST_SPARE;
}

export function holdsBlock(page: PageTally, block: Block): boolean {
  const parts = flatten(block);
  const [size, section] = [sizeOf(parts), page.sectionOf(block.line)];
  if (block.line > page.swallowedAfter || isSlight(block) || holdsNames(page, block)) return true;
  const traits = parts.flatMap(traitsOf);
  const marks = parts.flatMap((part) => part.marks.filter(({ value }) => value));
  const isMarkup = size === 0 && block.kind !== 'row' && !parts.some(({ code }) => code);
  if (isMarkup && !marks.some(({ kind }) => kind === 'code')) return marks.every((mark) => holdsMark(page, mark));
  // Among several differences, it is not sure which of two like blocks is the one that went.
  const isKept = (trait: string): boolean =>
    page.keeps(trait, block.line) || (size === 0 && section.strays > parts.length && page.traits.target.has(trait));
  if (traits.length > 0 && traits.filter(isKept).length >= traits.length / 2) return true;
  // Where the translator added blocks too, only a name or an address that is gone from the page shows a loss.
  if (section.added > 0 && !block.heading && traits.every((trait) => page.traits.target.has(trait))) return true;
  // It may stand anywhere on the page in another form, if there are words enough and its names are still there.
  const stillThere = traits.filter((trait) => page.traits.target.has(trait));
  const hasRoom = size > 0 && page.addedSize >= Math.max(LONG_NOTE, 0.5 * page.growth * size);
  const mayBeRecast = page.departs && !block.heading && !/^(row|cell|item)$/.test(block.kind);
  if ((hasRoom || mayBeRecast) && stillThere.length >= traits.length / 2) return true;
  const isBareHeading = block.heading !== undefined && parts.length === 1;
  const repeatsTitle = block.shape === 'level 1' && page.target.frontMatter?.data.title;
  if (isBareHeading && (repeatsTitle || !page.isOnlyLoss)) return true;
  const [label, ...others] = parts.filter(({ prose, code }) => prose.trim() || code);
  if (label?.kind === 'paragraph' && others.length === 0 && isLabelKept(page, label, block.kind)) return true;
  return size > 0
    ? hasWordsFor(page, block.line, size, parts.length)
    : block.code !== undefined && (section.spareCode > 0 || section.text.includes(`\`${block.code.text}\``));
}

/** Whether the block's names and numbers stand in its section in another form, where no other source has them. */
function holdsNames(page: PageTally, block: Block): boolean {
  // A table names the same things in row after row.
  if (block.kind === 'row' || block.kind === 'cell') return false;
  const [parts, section] = [flatten(block), page.sectionOf(block.line)];
  const stems = [...new Set(parts.flatMap(stemsOf))];
  const found = stems.filter((stem) => section.spareStems.has(stem)).length;
  const onPage = stems.filter((stem) => page.stems.has(stem)).length;
  // Only some words of prose survive translation, but all of code does.
  if (sizeOf(parts) > 0)
    return (found >= 2 && found >= onPage / 2) || (!page.isOnlyLoss && onPage >= 2 && onPage === stems.length);
  if (!parts.some(({ code }) => code)) return false;
  const isShownOtherwise = section.gains('image');
  const isRecast = (page.departs || section.added > 0) && onPage > 0.75 * stems.length;
  return found > stems.length / 2 || isShownOtherwise || isRecast;
}

/** A bare name may have gone into a heading, and "For example:" into the paragraph above. */
function isLabelKept(page: PageTally, { prose, marks, line }: Block, standsAs: BlockKind): boolean {
  const { text, strays } = page.sectionOf(line);
  if (marks.some(({ value }) => value)) return false;
  if (!LEADS_IN.test(prose)) return standsAs === 'paragraph' && text.includes(prose.trim());
  const [was, is] = page.passages[lastAt(page.passages, line, ([block]) => block.line)] ?? [];
  const isTakenIn = was && is && LEADS_IN.test(is.prose) && !LEADS_IN.test(was.prose);
  return isTakenIn || (sentences(prose).length === 1 && (weight(prose) < LONG_LEAD_IN || strays > 1));
}

/** Whether a neighbour took in the words of these `strays` blocks, or the section has as many to spare. */
export function hasWordsFor(page: PageTally, sourceLine: number, size: number, strays: number): boolean {
  const section = page.sectionOf(sourceLine);
  const needed = Math.max(LEAST_SPARE, 0.4 * page.growth * size);
  const isRewritten = section.strays > strays;
  if (section.spare >= needed || (isRewritten && page.growth * section.sourceSize - section.size < needed)) return true;
  const tookIn = ([was, is]: Match): boolean =>
    page.sectionOf(was.line) === section &&
    weight(is.prose) - page.growth * weight(was.prose) >=
      // Without more sentences to show for it, it takes more words.
      (isRewritten || sentences(is.prose).length > sentences(was.prose).length ? needed : 1.6 * needed);
  const at = lastAt(page.passages, sourceLine, ([was]) => was.line);
  const from = page.passages[at]?.[0].line === sourceLine ? at - 1 : at;
  return page.passages.slice(Math.max(0, from), at + 2).some(tookIn);
}
