import type { RootContent } from 'mdast';
import type { LineRange } from '../../../model/run.ts';
import type { Dialect } from './dialect.ts';
import { parseDialect } from './parse.ts';

const LIST_ITEM = /^ {0,3}([-+*]|\d+[.)])\s/;

interface Boundary {
  line: number;
  isHeading: boolean;
}

/** Where a chunk may start. Never at a list's first item, which `joinChunks` relies on, nor at a rule, which would read as front matter. */
function boundariesOf(node: RootContent, lines: string[]): Boundary[] {
  if (node.type === 'thematicBreak') return [];
  const starts = node.type === 'list' ? node.children.slice(1) : [node];
  return starts.map(({ position }) => {
    const line = position?.start.line ?? 1;
    return { line, isHeading: node.type === 'heading' && /^ {0,3}#/.test(lines[line - 1] ?? '') };
  });
}

/**
 * Ranges that cover the text, cut before a heading where one is near, else between top-level blocks or list items.
 * A single block larger than `maxBytes` stays whole.
 */
export function cutMarkdown(text: string, dialect: Dialect, maxBytes: number): LineRange[] {
  const lines = text.replace(/\n$/, '').split('\n');
  const bytesBefore = [0, 0];
  for (const line of lines) bytesBefore.push((bytesBefore.at(-1) ?? 0) + Buffer.byteLength(line) + 1);
  const size = (from: number, to: number): number => (bytesBefore[to] ?? 0) - (bytesBefore[from] ?? 0);
  const boundaries = parseDialect(text, dialect).children.flatMap((node) => boundariesOf(node, lines));
  const ranges: LineRange[] = [];
  let startLine = 1;
  let fitting: Boundary[] = [];
  for (const boundary of [...boundaries, { line: lines.length + 1, isHeading: false }]) {
    while (size(startLine, boundary.line) > maxBytes && fitting.length > 0) {
      const heading = fitting.findLast(({ line, isHeading }) => isHeading && size(startLine, line) >= maxBytes / 2);
      const cut = (heading ?? fitting.at(-1))?.line ?? boundary.line;
      ranges.push({ startLine, endLine: cut - 1 });
      startLine = cut;
      fitting = fitting.filter(({ line }) => line > cut);
    }
    if (boundary.line > startLine) fitting.push(boundary);
  }
  return [...ranges, { startLine, endLine: lines.length }];
}

/** Translated chunks as one page: a blank line between blocks, and none added inside a list. */
export function joinChunks(chunks: string[]): string {
  const parts = chunks.map((chunk) => chunk.replace(/^\n+/, ''));
  return parts
    .map((part, index) => {
      const next = parts[index + 1];
      const tight = next === undefined || (LIST_ITEM.test(next) && !part.endsWith('\n\n'));
      return `${part.trimEnd()}${tight ? '\n' : '\n\n'}`;
    })
    .join('');
}
