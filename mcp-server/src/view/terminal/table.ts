import { sum } from '../../platform/numbers.ts';
import { cellsOf, type Table } from '../blocks.ts';
import { figureColumns, withSeparators } from '../layout.ts';
import { hanging, type Line, lineOf, spaces, widthOf, wordsOf, wrap } from './text.ts';

const GAP = 2;
/** A column of text is not narrowed below this. */
const NARROWEST = 20;

const widest = (lines: Line[]): number => lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);

/** Narrows the widest columns first. Returns nothing if the table cannot fit. */
function fitColumns(header: Line[], rows: Line[][], width: number): number[] | undefined {
  const columns = header.map((title, column) => {
    const content = widest(rows.map((row) => row[column] ?? []));
    const least = Math.max(Math.min(content, NARROWEST), widest(wordsOf(title, 0)));
    return { natural: Math.max(content, widthOf(title)), least };
  });
  for (let cap = Math.min(width, Math.max(...columns.map(({ natural }) => natural))); cap >= 0; cap--) {
    const widths = columns.map(({ natural, least }) => Math.max(least, Math.min(natural, cap)));
    if (sum(widths) + GAP * (widths.length - 1) <= width) return widths;
  }
  return undefined;
}

/** A row as a few labelled lines. */
function stacked(header: string[], [first = [], ...rest]: Line[], width: number): Line[] {
  const label = (title = ''): Line => lineOf(title && `${title}: `, 'muted');
  const name = first.map((span) => ({ ...span, style: span.style ?? ('bold' as const) }));
  return [
    ...hanging(label(header[0]), name, width),
    ...rest.flatMap((cell, index) =>
      widthOf(cell) > 0
        ? wrap([...label(header[index + 1]), ...cell], width - GAP).map((line) => [spaces(GAP), ...line])
        : [],
    ),
  ];
}

/** Aligned columns that wrap to fit the width, or stacked rows where they cannot. No text is cut. */
export function tableLines(block: Table, width: number): Line[] {
  const header = block.table.map((title) => lineOf(title, 'bold'));
  const rows = block.rows.map((row) => header.map((_, column) => lineOf(withSeparators(cellsOf(row)[column]))));
  const widths = fitColumns(header, rows, width);
  if (!widths) return rows.flatMap((row) => stacked(block.table, row, width));
  const isFigure = figureColumns(block);
  return [...(block.table.some(Boolean) ? [header] : []), ...rows].flatMap((row) => {
    const cells = widths.map((room, column) => wrap(row[column] ?? [], room, { breakWords: true }));
    return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, index) =>
      widths.flatMap((room, column) => {
        const text = cells[column]?.[index] ?? [];
        const padding = spaces(room - widthOf(text));
        return isFigure[column] ? [padding, ...text, spaces(GAP)] : [...text, padding, spaces(GAP)];
      }),
    );
  });
}
