// Decisions about tables, source and diffs that more than one format makes.
import { printable, withCommas } from '../platform/text.ts';
import { cellsOf, type Source, type Table } from './blocks.ts';
import { type Inline, plainText, type Tone } from './inline.ts';

const FIGURE = /^[-+−<~$]{0,2}\d[\d,.]*( ?(%|[kMB]|[µmn]?s|min|[hm][\dms]*))?( \([^()]*\))?$/;
const NO_FIGURE = /^([-?—…]|unknown|unpriced|)$/;

/** For each column, whether it holds figures and nothing else. */
export function figureColumns({ table, rows }: Table): boolean[] {
  return table.map((_, column) => {
    const texts = rows.map((row) => plainText(cellsOf(row)[column])).filter((text) => !NO_FIGURE.test(text));
    return texts.length > 0 && texts.every((text) => FIGURE.test(text));
  });
}

export function withSeparators(cell: Inline): Inline {
  return typeof cell === 'number' && Number.isInteger(cell) ? withCommas(cell) : cell;
}

export function numberedSource({ source, firstLine, markedLine }: Source): string {
  if (firstLine === undefined) return printable(source);
  const lines = printable(source).split('\n');
  const width = String(firstLine + lines.length - 1).length;
  return lines
    .map((text, index) =>
      `${firstLine + index === markedLine ? '>' : ' '} ${String(firstLine + index).padStart(width)} | ${text}`.trimEnd(),
    )
    .join('\n');
}

const DIFF_TONES: Record<string, Tone> = { '+': 'good', '-': 'bad', '@': 'accent' };

/** A diff's lines with their colours. Inside a hunk, `--- a` is a removed line and not a file's header. */
export function diffLines(diff: string): { text: string; tone?: Tone }[] {
  let linesLeft = 0;
  return printable(diff)
    .replace(/\n$/, '')
    .split('\n')
    .map((text) => {
      const mark = text.charAt(0);
      const hunk = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(text);
      const isHeader = linesLeft <= 0 && /^(--- |\+\+\+ |[^-+@ ])/.test(text);
      // A line of context counts on both sides.
      if (hunk) linesLeft = Number(hunk[1] ?? 1) + Number(hunk[2] ?? 1);
      else if (mark !== '\\') linesLeft -= mark === '+' || mark === '-' ? 1 : 2;
      return { text, tone: isHeader ? 'muted' : DIFF_TONES[mark] };
    });
}
