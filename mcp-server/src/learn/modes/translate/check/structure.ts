// The blocks of a translation that are missing, added or of another shape.

import { sum } from '../../../../platform/numbers.ts';
import { type Block, type BlockKind, flatten, type Page, readable, sectionName } from '../markdown/page.ts';
import { isDiagram } from './diagrams.ts';
import { Unclaimed } from './moves.ts';
import { hasLookalike, pairBlocks } from './pair-blocks.ts';
import { type Lines, type ProblemKind, quote, type Report, type Severity } from './problem.ts';
import { weight } from './prose.ts';
import { mendLists, regroup } from './regroup.ts';

export type Match = [source: Block, target: Block];

const NAMES: Record<BlockKind, [name: string, kind: ProblemKind]> = {
  heading: ['heading', 'heading'],
  paragraph: ['paragraph', 'passage'],
  code: ['code block', 'code'],
  list: ['list', 'list'],
  item: ['list item', 'list'],
  table: ['table', 'table'],
  row: ['table row', 'table'],
  cell: ['table cell', 'table'],
  quote: ['block quote', 'passage'],
  admonition: ['admonition marker', 'admonition'],
  html: ['markup', 'html'],
  rule: ['horizontal rule', 'passage'],
  footnote: ['footnote', 'passage'],
};

function firstWords(block: Block | undefined): string {
  if (!block) return '';
  const tag = (block.marks.find(({ kind }) => kind === 'tag') ?? block.marks.find(({ value }) => value))?.value;
  return (
    block.code?.text ||
    (/\p{L}/u.test(block.prose) ? readable(block.prose) : tag) ||
    readable(block.prose) ||
    firstWords(block.children.find(({ prose, children }) => prose.trim() || children.length > 0) ?? block.children[0])
  );
}

function describe(block: Block): string {
  if (block.kind === 'admonition' && block.children.length > 0)
    return `admonition ${quote(`${block.shape} ${firstWords(block)}`, 60)}`;
  const words = block.kind === 'admonition' ? block.shape : (block.heading?.title ?? firstWords(block));
  return `${NAMES[block.kind][0]}${words ? ` ${quote(words, 60)}` : ''}`;
}

function lastLine(block: Block): number {
  const last = block.children.at(-1);
  return last ? lastLine(last) : block.line;
}

/** The types that most sites know. One that a site does not know shows as text. */
const USUAL_ADMONITION =
  /^\W*(note|tip|info|hint|important|warning|caution|danger|details|success|example|question|)\W*$/i;

/** A heading's level, a list's numbers, a table's columns and a code block's colours change only how the page looks. */
function severityOfShape(source: Block, target: Block, out: Walk): Severity {
  if (source.code)
    return [source, target].some(({ shape }) => isDiagram(shape) || shape === 'math') ? 'error' : 'warning';
  if (source.kind !== 'admonition') return 'warning';
  const isKnown = USUAL_ADMONITION.test(target.shape) || out.sourceShapes.has(target.shape);
  return isKnown && !unbalances(target, out) ? 'warning' : 'error';
}

/** A marker that has no partner, on either side, may leave the page's `:::` or `///` open or closed twice. */
function unbalances({ shape, inList }: Block, { oddFences }: Walk): boolean {
  // One that is left open in a list item ends with the item.
  return !inList && oddFences.some((fence) => shape.startsWith(fence));
}

function hasRows({ kind, prose }: Block): boolean {
  return kind === 'paragraph' && /^\|.*\|.*\||\| *:?-{3,}/m.test(prose);
}

function isMarker({ kind, shape }: Block): boolean {
  return kind === 'admonition' && !/^(\[!|<<<)/.test(shape);
}

interface Stray {
  block: Block;
  lines: Lines;
  /** It is a cell, and its row has as many filled ones without it. */
  isSpare?: boolean;
  /** Only its length tells it from a block beside it. */
  isGuess?: boolean;
}

interface Walk {
  sourceShapes: Set<string>;
  /** The source itself has table rows that show as text. */
  showsRows: boolean;
  /** The kinds of marker of which only the translation has an odd number. */
  oddFences: string[];
  growth: number;
  report: Report;
  matches: Match[];
  lost: Stray[];
  added: Stray[];
}

function walk(sources: Block[], targets: Block[], line: number, sourceLine: number, out: Walk): void {
  const pairs = regroup(
    pairBlocks(sources, mendLists(sources, targets, out.report), out.growth),
    out.growth,
    out.report,
  );
  const filled = (cells: Block[]): number => cells.filter(({ prose }) => prose.trim()).length;
  const isSpare = sources[0]?.kind === 'cell' && filled(targets) >= filled(sources);
  for (const [at, [source, target]] of pairs.entries()) {
    const lines = { line: target?.line ?? line, sourceLine: source?.line ?? sourceLine };
    if (source && target) compare(source, target, out);
    else if (source) out.lost.push({ block: source, lines, isSpare, isGuess: hasLookalike(pairs, at) });
    else out.added.push({ block: target, lines });
    if (target) line = lastLine(target);
    if (source) sourceLine = source.line;
  }
}

function compare(source: Block, target: Block, out: Walk): void {
  const lines = { line: target.line, sourceLine: source.line };
  out.matches.push([source, target]);
  if (source.shape !== target.shape) {
    const [was, is] = [source, target].map(({ shape }) => shape || 'plain');
    out.report(
      NAMES[source.kind][1],
      lines,
      `The ${describe(source)} is ${was} in the source and ${is} here.`,
      severityOfShape(source, target, out),
    );
  }
  if (source.heading && source.children.length > 0 && target.children.length === 0) {
    out.report(
      'section',
      lines,
      `The section ${quote(sectionName(source))} has lost its body. Translate all of it.`,
      'error',
      { block: { ...source, prose: '', marks: [], heading: undefined } },
    );
  } else if (source.children.length + target.children.length > 0) {
    walk(source.children, target.children, target.line, source.line, out);
  }
}

function kindOf(block: Block): ProblemKind {
  return block.heading ? 'section' : NAMES[block.kind][1];
}

/** Reports a block that is not in its place: as moved if it stands elsewhere, and else as missing. */
function reportLost({ block, lines, isSpare, isGuess }: Stray, elsewhere: Unclaimed, out: Walk): void {
  const name = block.heading ? `section ${quote(sectionName(block))}` : describe(block);
  const moved = elsewhere.claim(block);
  if (moved) {
    out.report(
      kindOf(block),
      { ...lines, line: moved.line },
      `The ${name} has moved. Keep the source's order and indentation.`,
      'warning',
    );
    compare(block, moved, out);
    return;
  }
  const doubt = isGuess ? ', or else one beside it' : '';
  const message = `The ${name} is missing${doubt}.${block.heading ? ' Translate it, in its place.' : ''}`;
  if (isMarker(block)) out.report(kindOf(block), lines, message, unbalances(block, out) ? 'error' : 'warning');
  else out.report(kindOf(block), lines, message, isSpare ? 'warning' : 'error', { block });
}

function reportAdded({ block, lines }: Stray, out: Walk): void {
  if (hasRows(block) && !out.showsRows) {
    out.report(
      'table',
      lines,
      'These rows show as text. Give the header as many cells as the line below it, and leave no blank line between rows.',
    );
    return;
  }
  const message = `The ${describe(block)} is not in the source. Remove it.`;
  out.report(kindOf(block), lines, message, unbalances(block, out) ? 'error' : 'warning');
}

/** Reports what is missing, added or of another shape, and returns the blocks that correspond. */
export function compareStructure(source: Page, target: Page, report: Report): Match[] {
  const [was, is] = [source.sections.flatMap(flatten), target.sections.flatMap(flatten)];
  const size = (blocks: Block[]): number => 1 + sum(blocks, ({ prose }) => weight(prose));
  const isOdd = (blocks: Block[], fence: string): boolean =>
    blocks.filter(({ shape }) => shape.startsWith(fence)).length % 2 === 1;
  const out: Walk = {
    sourceShapes: new Set(was.map(({ shape }) => shape)),
    showsRows: was.some(hasRows),
    oddFences: [':::', '///'].filter((fence) => isOdd(is, fence) && !isOdd(was, fence)),
    growth: Math.min(1.4, Math.max(0.7, size(is) / size(was))),
    report,
    matches: [],
    lost: [],
    added: [],
  };
  const [sourceTop, ...sources] = source.sections;
  const [targetTop, ...targets] = target.sections;
  if (sourceTop && targetTop) compare(sourceTop, targetTop, out);
  walk(sources, targets, targetTop ? lastLine(targetTop) : 1, 1, out);
  // Comparing a block that moved may find more strays inside it.
  while (out.lost.length + out.added.length > 0) {
    const [lost, added] = [out.lost.splice(0), out.added.splice(0)];
    const elsewhere = new Unclaimed(added.map(({ block }) => block));
    for (const stray of lost) reportLost(stray, elsewhere, out);
    for (const stray of added) if (elsewhere.has(stray.block)) reportAdded(stray, out);
  }
  return out.matches.sort(([a], [b]) => a.line - b.line);
}
