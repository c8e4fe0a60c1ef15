// A TSV, CSV or JSON Lines log as rows of named cells.
import { asRecord } from '../../platform/collections.ts';
import { splitRows, unquote } from '../../platform/tsv.ts';

export interface LogRow {
  line: number;
  cells: Map<string, string>;
}

export interface LogTable {
  /** As the file spells them. */
  columns: string[];
  rows: LogRow[];
  /** Lines that are no row, such as one that was still being written. */
  unreadable: number[];
}

const DELIMITERS = ['\t', ',', ';'] as const;

/** A column's name in the form in which it is looked up. The micro sign and the Greek letter become one. */
export function columnKey(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase().replace(/[ -]/g, '_');
}

/** A nested value goes by its whole path, and by its last name where that is free. */
function flatten(record: Record<string, unknown>): [string, string][] {
  const isNested = (value: unknown): boolean => value instanceof Object;
  const plain = (entries: [string, unknown][]): [string, string][] =>
    entries.filter(([, value]) => !isNested(value)).map(([key, value]) => [key, String(value ?? '')]);
  const inner = Object.entries(record).flatMap(([outer, value]) =>
    plain(Object.entries(asRecord(value))).flatMap(([key, text]): [string, string][] => [
      [key, text],
      [`${outer}.${key}`, text],
    ]),
  );
  return [...inner, ...plain(Object.entries(record))];
}

function readJsonLines(text: string): LogTable {
  const table: LogTable = { columns: [], rows: [], unreadable: [] };
  const columns = new Set<string>();
  let metricName: unknown;
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue;
    try {
      const record = asRecord(JSON.parse(line));
      // pi-autoresearch names its measure once, in a row of settings, and calls it `metric` in each run.
      if (record.type === 'config') metricName = record.metricName;
      else {
        const cells = flatten(typeof metricName === 'string' ? { [metricName]: record.metric, ...record } : record);
        for (const [name] of cells) columns.add(name);
        table.rows.push({ line: index + 1, cells: new Map(cells.map(([name, value]) => [columnKey(name), value])) });
      }
    } catch {
      table.unreadable.push(index + 1);
    }
  }
  return { ...table, columns: [...new Set([...(typeof metricName === 'string' ? [metricName] : []), ...columns])] };
}

function readDelimited(text: string, delimiter: string, column: string | undefined): LogTable {
  const lines = [...splitRows(text, delimiter)].map(({ line, values }) => ({ line, values: values.map(unquote) }));
  // A title may stand above the header.
  const named = lines.findIndex(({ values }) => values.some((value) => columnKey(value) === columnKey(column ?? '\0')));
  const at = Math.max(named, 0);
  const columns = lines[at]?.values ?? [];
  const keys = columns.map(columnKey);
  const rows = lines
    .slice(at + 1)
    .filter(({ values }) => !values[0]?.startsWith('#') && values.map(columnKey).join() !== keys.join())
    .map(({ line, values }) => ({ line, cells: new Map(keys.map((key, place) => [key, values[place] ?? ''])) }));
  return { columns, rows, unreadable: [] };
}

export function hasColumn({ columns }: LogTable, column: string): boolean {
  return columns.some((each) => columnKey(each) === columnKey(column));
}

/** The delimiter is the one under which the header has `column`, and the most columns. */
export function readLogTable(text: string, column?: string): LogTable {
  if (text.trimStart().startsWith('{')) return readJsonLines(text);
  const fit = (table: LogTable): number => Number(column !== undefined && hasColumn(table, column));
  const tables = DELIMITERS.map((delimiter) => readDelimited(text, delimiter, column));
  return tables.sort((a, b) => fit(b) - fit(a) || b.columns.length - a.columns.length)[0] as LogTable;
}
