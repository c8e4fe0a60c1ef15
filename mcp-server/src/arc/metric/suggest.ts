// Notices that a loop keeps a measure of its own, which would judge it better than lines do.
import { join, relative } from 'node:path';
import { mostCommon } from '../../platform/collections.ts';
import { Refusal } from '../../platform/errors.ts';
import { listFolder } from '../../platform/files.ts';
import { toPosix } from '../../platform/paths.ts';
import { printable } from '../../platform/text.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import type { Arc } from '../pass.ts';
import { NUMBER_COLUMNS } from './from-log.ts';
import { columnKey, readLogTable } from './log-table.ts';
import { readLog } from './read.ts';

const MEASUREMENT_LOG =
  /(^|\/)[\w.-]*(results?|experiments?|autoresearch|metrics|scores|runs)[\w.-]*\.(tsv|csv|jsonl|ndjson)$/i;
const NOT_A_MEASURE = new Set([...NUMBER_COLUMNS, 'commit', 'id', 'step', 'seed', 'timestamp', 'time', 'date']);
const NAMED_NUMBER = /(?<![\p{L}\w./-])(\p{L}[\p{L}\w]+)"?(?:=|: ?)-?\d+(?:\.\d+)?(?![\w./-]?\w)/gu;
const LEAST_VALUES = 3;

async function logColumn(path: string, arc: Arc, context: ToolContext): Promise<string | undefined> {
  const file = toPosix(relative(context.cwd, join(context.project.root, path)));
  const text = await readLog(file, arc, context).catch((error: unknown) => {
    if (error instanceof Refusal) return null;
    throw error;
  });
  const { columns, rows } = readLogTable(text ?? '');
  const isMeasure = (key: string): boolean => {
    const numbers = rows.map(({ cells }) => cells.get(key)).filter((cell) => cell && Number.isFinite(Number(cell)));
    return !NOT_A_MEASURE.has(key) && numbers.length * 2 > rows.length && new Set(numbers).size >= LEAST_VALUES;
  };
  const column = columns.find((each) => isMeasure(columnKey(each)));
  return column && `${file}:${column}`;
}

function nameInCommits({ passes }: Arc): string | undefined {
  const names = passes.flatMap(({ commits }) => [
    ...new Set(commits.flatMap(({ message }) => [...message.matchAll(NAMED_NUMBER)].map(([, name = '']) => name))),
  ]);
  const [name, count = 0] = mostCommon(names).find(([each]) => !NOT_A_MEASURE.has(columnKey(each))) ?? [];
  return count >= Math.max(LEAST_VALUES, passes.length / 4) ? name : undefined;
}

/** A note that names the `--metric` to give, if there seems to be one. */
export async function suggestMetric(arc: Arc, context: ToolContext): Promise<string[]> {
  const changed = arc.passes.flatMap(({ changes }) => changes.map(({ path }) => path));
  // Such a log is often kept out of commits, and written by a shell command that leaves no record of the edit.
  const logs = [...new Set([...changed, ...listFolder(context.project.root)])].filter((path) =>
    MEASUREMENT_LOG.test(path),
  );
  const found: (string | undefined)[] = [];
  for (const path of logs.slice(0, 3)) found.push(await logColumn(path, arc, context));
  const options = [found.find(Boolean), nameInCommits(arc)].flatMap((metric) =>
    metric ? `--metric ${printable(/^[\p{L}\w./:-]+$/u.test(metric) ? metric : JSON.stringify(metric))}` : [],
  );
  if (options.length === 0) return [];
  return [
    `${arc.loop || arc.passes.length > 0 ? 'This loop' : 'A loop here'} seems to keep a measure of its own. To judge it by that, add ${options.join(' or ')}, with --maximize if more is better.`,
  ];
}
