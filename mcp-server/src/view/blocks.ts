// A report is described once, as blocks of plain text. The renderers do all the escaping.
import type { Chart } from './charts/model.ts';
import type { Inline, Tone } from './inline.ts';

export type Format = 'terminal' | 'markdown' | 'html';

/** A row with details opens in HTML. In the other formats its details follow the table. */
export type Row = Inline[] | { cells: Inline[]; details?: Blocks; id?: string };

export interface Table {
  table: string[];
  /** Columns of figures are aligned to the right. */
  rows: Row[];
  /** Pads the Markdown cells, for a report that is often read without being rendered. */
  padded?: boolean;
}

export interface Source {
  source: string;
  firstLine?: number;
  markedLine?: number;
}

export type Fact = [label: string, value: Inline];

export type Block =
  /** The report's name. `level` is that of its Markdown heading, 1 by default. */
  | { title: string; level?: number }
  /** A titled part, which is left out when it has no blocks. Sections may nest. */
  | { section: string; blocks: Blocks }
  | { heading: Inline }
  /** With a tone, the paragraph stands out. */
  | { paragraph: Inline; tone?: Tone }
  /** Labelled values. Markdown has them as a list, or as one paragraph each if `spaced`. */
  | { facts: (Fact | Absent)[]; spaced?: boolean }
  /** Numbered if it has a `start`. */
  | { list: Inline[]; start?: number }
  | Table
  | Source
  /** A unified diff, as git prints it. */
  | { diff: string }
  /** Blocks that belong together. A link to `#id` leads here. */
  | { card: Blocks; id?: string; tone?: Tone }
  /** Collapsed in HTML unless `open`, and shown whole in the other formats. */
  | { details: Inline; blocks: Blocks; id?: string; open?: boolean }
  | Chart
  /** Blocks that the other formats leave out. */
  | { only: Format[]; blocks: Blocks };

type Absent = false | null | undefined;
export type Blocks = (Block | Absent)[];
export type VisibleBlock = Exclude<Block, { only: Format[] }>;

/** The blocks that a format shows: none that is absent, empty or meant for another format. */
export function visible(blocks: Blocks, format: Format): VisibleBlock[] {
  return blocks.flatMap((block): VisibleBlock[] => {
    if (!block) return [];
    if ('only' in block) return block.only.includes(format) ? visible(block.blocks, format) : [];
    return contentOf(block, format).some(Boolean) ? [block] : [];
  });
}

function contentOf(block: VisibleBlock, format: Format): unknown[] {
  if ('section' in block) return visible(block.blocks, format);
  if ('list' in block) return block.list;
  if ('facts' in block) return block.facts;
  if ('rows' in block) return block.rows;
  if ('attempts' in block) return block.attempts;
  if ('labels' in block) return block.labels.map(() => true);
  return 'diff' in block ? [block.diff] : [block];
}

export function cellsOf(row: Row): Inline[] {
  return Array.isArray(row) ? row : row.cells;
}

/** The details of a table's rows, each under its row's first cell. */
export function rowDetails({ rows }: Table, format: Format): Blocks {
  return rows.map(
    (row) =>
      !Array.isArray(row) &&
      visible(row.details ?? [], format).length > 0 && { details: row.cells[0], blocks: row.details ?? [] },
  );
}
