import { Refusal } from './errors.ts';
import { toLf } from './text.ts';

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };
const UNESCAPES: Record<string, string> = { '\\': '\\', t: '\t', n: '\n', r: '\r' };
// A spreadsheet reads these as the start of a formula or of quoting; a backslash in front keeps them text.
const ACTIVE_START = /^[=+\-@"' ]/;
const PLAIN = /^[\w.][\w./-]*$/;
const FENCE = /^```\w* *$/;
const NUMBER = /^-\d+(\.\d+)?$/;

export function encodeCell(value: string | number | boolean): string {
  if (typeof value === 'string' && PLAIN.test(value)) return value;
  const text = String(value).replace(/[\\\t\n\r]/g, (character) => ESCAPES[character] ?? character);
  const guarded = ACTIVE_START.test(text) && !NUMBER.test(text) ? `\\${text}` : text;
  return guarded.endsWith(' ') ? `${guarded}\\e` : guarded;
}

/** A cell without the padding and the quotes that a spreadsheet puts around it. */
export function unquote(cell: string): string {
  const trimmed = cell.replace(/^ +|(?<! ) +$/g, '');
  return /^"[^"]*(""[^"]*)*"$/.test(trimmed) ? trimmed.slice(1, -1).replaceAll('""', '"') : trimmed;
}

function decodeCell(cell: string): string {
  const text = unquote(cell);
  if (!text.includes('\\')) return text;
  return text.replace(/^\\([=+\-@"' ])|\\([\\tnr])|\\e$/g, (_, start?: string, letter?: string) =>
    letter ? (UNESCAPES[letter] ?? letter) : (start ?? ''),
  );
}

/** One record per line, whatever the text holds. */
export function formatTsv<Column extends string>(
  columns: readonly Column[],
  rows: Iterable<Record<Column, string | number | boolean>>,
): string {
  const lines = [columns.join('\t')];
  for (const row of rows) lines.push(columns.map((column) => encodeCell(row[column])).join('\t'));
  return `${lines.join('\n')}\n`;
}

export interface TsvRow<Column extends string> {
  line: number;
  cells: Record<Column, string>;
}

/** A path that someone typed with backslashes, of which `docs\new.md` has been read as holding a line feed. */
export function typedPath(cell: string): string {
  return cell.trim().replace(/[\\\t\n\r]/g, (character) => (character === '\\' ? '/' : `/${ESCAPES[character]?.[1]}`));
}

interface RawRow {
  line: number;
  values: string[];
}

/** The rows that hold anything. A spreadsheet puts quotes around a cell with a tab or a line break in it. */
export function* splitRows(text: string, delimiter = '\t'): Generator<RawRow, void> {
  const cell = new RegExp(` *"[^"]*(?:""[^"]*)*" *(?![^${delimiter}\\n])|[^${delimiter}\\n]*`, 'y');
  for (let at = 0, line = 1; at < text.length; line++) {
    const end = text.indexOf('\n', at);
    const whole = text.slice(at, end < 0 ? undefined : end);
    const row: RawRow = { line, values: [] };
    if (whole.includes('"')) {
      do {
        cell.lastIndex = at;
        const value = cell.exec(text)?.[0] ?? '';
        row.values.push(value);
        line += value.split('\n').length - 1;
        at += value.length + 1;
      } while (text[at - 1] === delimiter);
    } else {
      row.values = whole.split(delimiter);
      at += whole.length + 1;
    }
    if (!FENCE.test(whole) && row.values.some((value) => /[^\s"]/.test(value))) yield row;
  }
}

const nameOf = (cell: string): string => decodeCell(cell).trim().toLowerCase().replace(/[ -]/g, '_');

/** Takes rows up to the header, and gives its names. */
function takeHeader(rows: Iterator<RawRow>, columns: readonly string[], fileName: string): string[] {
  let fewest = columns;
  for (let row = rows.next(); !row.done; row = rows.next()) {
    const header = row.value.values.map(nameOf);
    const missing = columns.filter((column) => !header.includes(column));
    if (missing.length < fewest.length) fewest = missing;
    if (missing.length > 0) continue;
    const twice = columns.find((column) => header.indexOf(column) !== header.lastIndexOf(column));
    if (twice) throw new Refusal(`${fileName} has two columns named ${twice}. Rename or delete one.`);
    return header;
  }
  throw new Refusal(
    `${fileName} has no column ${fewest.join(', ')}. Save it as tab-separated text with its header row, or restore it from git.`,
  );
}

/**
 * Reads `columns` by header name, as a spreadsheet or an editor may have saved them: any column order or
 * letter case, extra columns, quoted or padded cells, blank rows, lines above the header, a Markdown fence.
 */
export function parseTsv<Column extends string>(
  text: string,
  columns: readonly Column[],
  fileName: string,
): TsvRow<Column>[] {
  const raw = splitRows(toLf(text));
  const header = takeHeader(raw, columns, fileName);
  const positions = columns.map((column) => [column, header.indexOf(column)] as const);
  const rows: TsvRow<Column>[] = [];
  for (const { line, values } of raw) {
    if (values.slice(header.length).some((value) => value.trim())) {
      throw new Refusal(`${fileName}, line ${line}: more cells than the header has. Write a tab in a value as \\t.`);
    }
    if (values.length === 1 && header.length > 1 && values[0]?.trim().includes('  ')) {
      throw new Refusal(`${fileName}, line ${line}: spaces stand where a tab should. Put a tab between the cells.`);
    }
    const cells = {} as Record<Column, string>;
    for (const [column, position] of positions) cells[column] = decodeCell(values[position] ?? '');
    rows.push({ line, cells });
  }
  return rows;
}
