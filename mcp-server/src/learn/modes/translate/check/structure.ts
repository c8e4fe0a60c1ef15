// The blocks of a translation that are missing, added or of another shape.

import { type Block, type BlockKind, type Page, readable, sectionName } from '../markdown/page.ts';
import type { Pair } from './align.ts';
import { isDiagram } from './diagrams.ts';
import { pairBlocks } from './pair-blocks.ts';
import { type ProblemKind, quote, type Report, type Severity } from './problem.ts';
import { findRecast, followMoves, joinSplitSections, regroup } from './regroup.ts';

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
  const isEmpty = block.kind === 'rule' || (block.kind === 'cell' && block.prose.trim() === '');
  // If the page still has each of a paragraph's links, the paragraph has most likely moved.
  const links = block.kind === 'paragraph' ? block.marks.filter(({ range }) => range) : [];
  const count = ({ links: all }: Page, url: string): number => all.filter(({ value }) => value === url).length;
  const hasMoved = links.length > 0 && links.every(({ value }) => count(out.target, value) >= count(out.source, value));
  return isEmpty || hasMoved ? 'warning' : 'error';
}

function walk(aligned: Pair<Block>[], line: number, sourceLine: number, out: Walk): void {
  const pairs = followMoves(regroup(aligned, out.report), out.report);
  const recast = findRecast(pairs);
  for (const [source, target] of pairs) {
    const lines = { line: target?.line ?? line, sourceLine: source?.line ?? sourceLine };
    if (source && target) {
      if (source.shape !== target.shape) {
        const [was, is] = [source, target].map(({ shape }) => shape || 'plain');
        const message = `The ${describe(source)} is ${was} in the source and ${is} here.`;
        out.report(NAMES[source.kind][1], lines, message, severityOfShape(source, target));
      }
      compare(source, target, out);
    } else if (source?.heading) {
      out.report('section', lines, `The section ${quote(sectionName(source))} is missing. Translate it, in its place.`);
    } else if (source && recast.has(source)) {
      out.report(
        NAMES[source.kind][1],
        lines,
        `The ${describe(source)} is missing, and other blocks stand in its place.`,
        'warning',
      );
    } else if (source) {
      out.report(NAMES[source.kind][1], lines, `The ${describe(source)} is missing.`, severityOfLoss(source, out));
    } else {
      const kind = target.heading ? 'section' : NAMES[target.kind][1];
      out.report(
        kind,
        lines,
        `The ${describe(target)} is not in the source. Remove it.`,
        unbalances(target, out) ? 'error' : 'warning',
      );
    }
    if (target) line = lastLine(target);
    if (source) sourceLine = source.line;
  }
}

interface Walk {
  source: Page;
  target: Page;
  report: Report;
  matches: Match[];
}

function compare(source: Block, target: Block, out: Walk): void {
  out.matches.push([source, target]);
  if (source.heading && source.children.length > 0 && target.children.length === 0) {
    const lines = { line: target.line, sourceLine: source.line };
    out.report('section', lines, `The section ${quote(sectionName(source))} has lost its body. Translate all of it.`);
  } else if (source.children.length + target.children.length > 0) {
    walk(pairBlocks(source.children, target.children), target.line, source.line, out);
  }
}

/** Reports what is missing, added or of another shape, and returns the blocks that correspond. */
export function compareStructure(source: Page, target: Page, report: Report): Match[] {
  const out: Walk = { source, target, report, matches: [] };
  const [sourceTop, ...sources] = source.sections;
  const [targetTop, ...targets] = target.sections;
  const top: Pair<Block>[] = sourceTop && targetTop ? [[sourceTop, targetTop]] : [];
  walk(joinSplitSections([...top, ...pairBlocks(sources, targets)]), 1, 1, out);
  return out.matches;
}
