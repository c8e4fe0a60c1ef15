// A report's sections are written once, as blocks; markdown.ts and html.ts print them, and escape all text.
import type { Html } from '../../platform/html.ts';
import type { Report } from '../model/schema/report.ts';

export type Tone = 'good' | 'warn' | 'bad' | 'muted';

/** A badge is coloured in HTML and plain in Markdown. Absent parts are left out. */
export type Inline =
  | string
  | number
  | false
  | undefined
  | { code: string }
  | { strong: string }
  /** A finding's id: in HTML, a link to its card. */
  | { finding: string }
  | { badge: string; tone: Tone }
  | Inline[];

export type Block =
  | { heading: Inline }
  | { paragraph: Inline }
  | { list: Inline[] }
  | { table: string[]; rows: Inline[][] }
  | { source: string; firstLine?: number; markedLine?: number }
  /** Blocks that belong together: a card in HTML. */
  | { card: Blocks; id?: string }
  /** A chart, for HTML only. Use inline styles or SVG with the page's colours: var(--accent), --good, --warn, --bad. */
  | { figure: Html };

export type Blocks = (Block | false | undefined)[];

export interface Section {
  title: string;
  /** A function of the report alone. With no blocks, the section is left out. */
  blocks(report: Report): Blocks;
}

/** Without the absent blocks, and the lists and tables that hold nothing. */
export function present(blocks: Blocks): Block[] {
  const isEmpty = (block: Block): boolean =>
    ('list' in block && block.list.length === 0) || ('rows' in block && block.rows.length === 0);
  return blocks.filter((block): block is Block => Boolean(block && !isEmpty(block)));
}

/** `single_author_product` as `single author product`. */
export function words(key: string): string {
  return key.replaceAll('_', ' ');
}

/** The model's own words, in which backticks mark code. No other markup is honoured. */
export function prose(text: string): Inline {
  return text.split(/(?<!`)`([^`\n]+)`(?!`)/).map((part, index) => (index % 2 ? { code: part } : part));
}

export function findingLinks(ids: string[]): Inline {
  return ids.map((finding, index) => [index > 0 && ', ', { finding }]);
}

export function place({ file, line }: { file: string; line?: number }): Inline {
  return { code: line ? `${file}:${line}` : file };
}
