// The blocks of a translation that are missing, added or of another shape.

import { sum } from '../../../../platform/numbers.ts';
import { type Block, type BlockKind, flatten, type Page, readable, sectionName } from '../markdown/page.ts';
import { isDiagram } from './diagrams.ts';
import { Unclaimed } from './moves.ts';
import { pairBlocks } from './pair-blocks.ts';
import { type Lines, type Loss, type ProblemKind, quote, type Report, type Severity } from './problem.ts';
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
  const tag = block.marks.find((mark) => mark.value)?.value;
  return (
    block.code?.text ||
    (/\p{L}/u.test(block.prose) ? readable(block.prose) : tag) ||
    readable(block.prose) ||
    firstWords(block.children[0])
  );
}

function describe(block: Block): string {
  const words = block.kind === 'admonition' ? block.shape : (block.heading?.title ?? firstWords(block));
  return `${NAMES[block.kind][0]}${words ? ` ${quote(words, 60)}` : ''}`;
}

function lastLine(block: Block): number {
  const last = block.children.at(-1);
  return last ? lastLine(last) : block.line;
}

/** A heading's level, a list's numbers, a table's columns and a code block's colours change only how the page looks. */
function severityOfShape(source: Block, target: Block): Severity {
  if (source.code)
    return [source, target].some(({ shape }) => isDiagram(shape) || shape === 'math') ? 'error' : 'warning';
  return source.kind === 'heading' || source.kind === 'list' || source.kind === 'table' ? 'warning' : 'error';
}

/** A block that has no partner, on either side, may leave the page's `:::` open or closed twice. */
function unbalances(block: Block, { source, target }: Walk): boolean {
  const markers = ({ text }: Page): number => text.match(/^[ \t>]*:::/gm)?.length ?? 0;
  return block.shape.startsWith(':::') && markers(source) % 2 !== markers(target) % 2;
}

function severityOfLoss(block: Block, out: Walk): Severity {
  if (block.shape.startsWith(':::')) return unbalances(block, out) ? 'error' : 'warning';
  const isEmpty = block.kind === 'rule' || (block.kind === 'cell' && !/[\p{L}\p{N}\uFFFC]/u.test(block.prose));
  return isEmpty ? 'warning' : 'error';
}

/** Other blocks can say what a passage says. They cannot stand for code, markup or a table's row. */
function wordsOf(block: Block): Loss | undefined {
  if (block.kind === 'html' && !/\p{L}/u.test(block.prose)) return { marks: block.marks };
  const parts = flatten(block);
  const size = sum(parts, ({ prose }) => weight(prose));
  return size > 0 && !parts.some(({ kind }) => kind === 'code' || kind === 'html' || kind === 'cell')
    ? { size }
    : undefined;
}

interface Stray {
  block: Block;
  lines: Lines;
}

interface Walk {
  source: Page;
  target: Page;
  growth: number;
  report: Report;
  matches: Match[];
  lost: Stray[];
  added: Stray[];
}

function walk(sources: Block[], targets: Block[], line: number, sourceLine: number, out: Walk): void {
  const pairs = regroup(pairBlocks(sources, mendLists(sources, targets, out.report)), out.growth, out.report);
  for (const [source, target] of pairs) {
    const lines = { line: target?.line ?? line, sourceLine: source?.line ?? sourceLine };
    if (source && target) compare(source, target, out);
    else if (source) out.lost.push({ block: source, lines });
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
      severityOfShape(source, target),
    );
  }
  if (source.heading && source.children.length > 0 && target.children.length === 0) {
    out.report(
      'section',
      lines,
      `The section ${quote(sectionName(source))} has lost its body. Translate all of it.`,
      'error',
      wordsOf(source),
    );
  } else if (source.children.length + target.children.length > 0) {
    walk(source.children, target.children, target.line, source.line, out);
  }
}

function kindOf(block: Block): ProblemKind {
  return block.heading ? 'section' : NAMES[block.kind][1];
}

/** Reports a block that is not in its place: as moved if it stands elsewhere, and else as missing. */
function reportLost({ block, lines }: Stray, elsewhere: Unclaimed, out: Walk): void {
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
  const advice = block.heading ? ' Translate it, in its place.' : '';
  out.report(kindOf(block), lines, `The ${name} is missing.${advice}`, severityOfLoss(block, out), wordsOf(block));
}

/** Reports what is missing, added or of another shape, and returns the blocks that correspond. */
export function compareStructure(source: Page, target: Page, report: Report): Match[] {
  const size = ({ sections }: Page): number => 1 + sum(sections.flatMap(flatten), ({ prose }) => weight(prose));
  const growth = Math.min(1.4, Math.max(0.7, size(target) / size(source)));
  const out: Walk = { source, target, growth, report, matches: [], lost: [], added: [] };
  const [sourceTop, ...sources] = source.sections;
  const [targetTop, ...targets] = target.sections;
  if (sourceTop && targetTop) compare(sourceTop, targetTop, out);
  walk(sources, targets, targetTop ? lastLine(targetTop) : 1, 1, out);
  // Comparing a block that moved may find more strays inside it.
  while (out.lost.length + out.added.length > 0) {
    const [lost, added] = [out.lost.splice(0), out.added.splice(0)];
    const elsewhere = new Unclaimed(added.map(({ block }) => block));
    for (const stray of lost) reportLost(stray, elsewhere, out);
    for (const { block, lines } of added.filter((stray) => elsewhere.has(stray.block))) {
      report(
        kindOf(block),
        lines,
        `The ${describe(block)} is not in the source. Remove it.`,
        unbalances(block, out) ? 'error' : 'warning',
      );
    }
  }
  return out.matches.sort(([a], [b]) => a.line - b.line);
}
