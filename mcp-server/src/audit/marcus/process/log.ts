// A worker's scrollback, and the task ids and times in it.

import * as z from 'zod';
import { checkQuote } from '../../../evidence/quote.ts';
import { Refusal } from '../../../platform/errors.ts';
import { maskSecrets } from '../../../platform/secrets.ts';
import { cleanText } from '../data/excerpt.ts';
import { parseTime } from '../data/time.ts';

export const workerSchema = z.object({
  paneId: z.string(),
  /** Tells this pane from a later one with the same id. */
  pid: z.string(),
  name: z.string(),
  agentId: z.string().optional(),
  /** The contributor whom it worked as; its name if it committed nothing. */
  label: z.string(),
  lineCount: z.int(),
  /** False if tmux no longer had the start of its log. */
  whole: z.boolean(),
  /** Named in its log or its commits. */
  taskIds: z.array(z.string()),
});
export type Worker = z.infer<typeof workerSchema>;

export interface WorkerLog extends Worker {
  lines: string[];
}

const ID = String.raw`(?:[0-9a-f]{32}|\d{19})`;
const DASHED = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const AFTER_THE_WORD = new RegExp(String.raw`task(?:[ _-]?id)?\W{0,8}((?:${ID}|${DASHED})(?:_sub_\d+)?)\b`, 'gi');
const ANYWHERE = new RegExp(String.raw`\b${ID}(?:_sub_\d+)?\b`, 'g');
const LEADING_TIME = /^\W{0,4}(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?)/;

/** Line n of a log is `lines[n - 1]`, here and in the stored copy. */
export function toLines(captured: string): string[] {
  const text = cleanText(captured).trimEnd();
  return text === '' ? [] : text.split('\n').map((line) => line.trimEnd());
}

/** A bare id counts only if the board has it: a checksum or a project id looks just the same. */
export function taskIdsIn(line: string, known: ReadonlySet<string>): string[] {
  const named = [...line.matchAll(AFTER_THE_WORD)].map(([, id = '']) => id.toLowerCase());
  return [...named, ...(line.match(ANYWHERE) ?? []).filter((id) => known.has(id))];
}

export function timeOf(line: string | undefined): number | undefined {
  return parseTime(LEADING_TIME.exec(line ?? '')?.[1]);
}

/** Line numbers, both included. */
export interface Stretch {
  from: number;
  to: number;
}

/** Each of the worker's own tasks runs from where the log first names it to where it first names the next. */
export function stretchesOf({ lines }: WorkerLog, ownTasks: string[]): Map<string, Stretch> {
  const own = new Set(ownTasks);
  const firstLines = new Map<string, number>();
  for (const [index, line] of lines.entries()) {
    for (const id of taskIdsIn(line, own)) if (own.has(id) && !firstLines.has(id)) firstLines.set(id, index + 1);
  }
  const [only] = own;
  if (only && own.size === 1 && lines.length > 0) return new Map([[only, { from: 1, to: lines.length }]]);
  const starts = [...firstLines];
  return new Map(
    starts.map(([id, from], index) => [id, { from, to: (starts[index + 1]?.[1] ?? lines.length + 1) - 1 }]),
  );
}

/** Refuses unless the quote stands at that line of the log, and says where it is instead. */
export function checkLogQuote({ paneId, lines }: WorkerLog, line: number, quote: string): void {
  const result = checkQuote({ name: `pane ${paneId}`, text: lines.join('\n') }, { quote, line }, maskSecrets);
  if ('problem' in result) throw new Refusal(result.problem);
}
