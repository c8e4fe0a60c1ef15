// `--metric FILE:COLUMN`: each row of the log is one run.
import { Refusal } from '../../platform/errors.ts';
import { NUMBER } from '../../platform/numbers.ts';
import { oneLine, plural, printable, someOf } from '../../platform/text.ts';
import { columnKey, hasColumn, type LogRow, readLogTable } from './log-table.ts';
import { type MetricRun, markOf, type Series } from './series.ts';

const STATUS_COLUMNS = ['status', 'decision', 'outcome', 'result'];
export const NUMBER_COLUMNS = ['iteration', 'iter', 'run', 'experiment', 'attempt'];
const LABEL_COLUMNS = ['description', 'action', 'message', 'change', 'notes', 'commit'];
const CELL = /^([-+]?(?:\d[\d.,]*|[.,]\d+)(?:e[-+]?\d+)?) ?([\p{L}%/]*)$/iu;
const THOUSANDS = new RegExp(`^(?![-+]?0)${NUMBER}$`);

function firstCell({ cells }: LogRow, columns: string[]): string | undefined {
  return columns.map((column) => cells.get(column)).find(Boolean);
}

/** The column's numbers. A comma is a decimal mark unless every comma in the column stands between thousands. */
function readNumbers(cells: { line: number; text: string }[], file: string): (number | null)[] {
  const parts = cells.map(({ text }) => CELL.exec(text.replace('−', '-')));
  const withUnit = cells.flatMap((cell, at) => (parts[at]?.[2] ? { ...cell, unit: parts[at][2] } : []));
  const odd = withUnit.find(({ unit }) => unit !== withUnit[0]?.unit);
  if (odd) {
    throw new Refusal(
      `${file}, line ${odd.line}: ${printable(odd.text)} has another unit than ${printable(withUnit[0]?.text ?? '')}. Give the column one unit.`,
    );
  }
  const isThousands = parts.every((part) => !part?.[1]?.includes(',') || THOUSANDS.test(part[1]));
  return parts.map((part) => {
    const digits = part?.[1];
    const plain = isThousands ? digits?.replaceAll(',', '') : digits?.replace(/\.(?=.*,)/g, '').replace(',', '.');
    return Number.isFinite(Number(plain)) ? Number(plain) : null;
  });
}

/** The log's own numbers for its runs, if it has rising ones; else each row's place, from 1. */
function numberRows(rows: LogRow[]): number[] {
  const own = rows.map((row) => Number(firstCell(row, NUMBER_COLUMNS)));
  const rises = own.every((number, at) => Number.isInteger(number) && number > (own[at - 1] ?? -1));
  return rises ? own : rows.map((_, at) => at + 1);
}

export function seriesFromLog(text: string, file: string, column: string): Series {
  const table = readLogTable(text, column);
  if (!hasColumn(table, column)) {
    const known = table.columns.length > 0 ? `It has ${printable(someOf(table.columns, 12))}.` : 'It is empty.';
    throw new Refusal(`${file} has no column ${column}. ${known}`);
  }
  const key = columnKey(column);
  const markIn = (row: LogRow): MetricRun['mark'] => markOf(firstCell(row, STATUS_COLUMNS));
  const rows = table.rows.filter((row) => row.cells.has(key) || markIn(row));
  const cells = rows.map((row) => ({
    line: row.line,
    text: markIn(row) === 'crashed' ? '' : (row.cells.get(key) ?? ''),
  }));
  const [values, iterations] = [readNumbers(cells, file), numberRows(rows)];
  const runs = rows.map(
    (row, at): MetricRun => ({
      iteration: iterations[at] ?? 0,
      value: values[at] ?? null,
      mark: markIn(row) ?? markOf(row.cells.get(key)),
      label: oneLine(printable(firstCell(row, LABEL_COLUMNS) ?? '')),
    }),
  );
  if (runs.every(({ value }) => value === null)) throw new Refusal(`The column ${column} of ${file} holds no number.`);
  const blank = rows.filter((_, at) => runs[at]?.value === null && runs[at].mark !== 'crashed').map(({ line }) => line);
  const about = (lines: number[], problem: string): string[] =>
    lines.length > 0 ? [`${file}: ${plural(lines.length, 'line')} ${problem} (${someOf(lines.map(String), 5)}).`] : [];
  const notes = [
    ...about(blank, `gave no number for ${column}`),
    ...about(table.unreadable, 'could not be read as JSON'),
  ];
  return { name: column, source: `the rows of ${file}`, runs, iterations, notes };
}
