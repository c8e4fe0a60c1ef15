// `--metric REGEX`: each iteration's value is the last one in its commands' output, or else in its commit messages.
import { textOf } from '../../client/transcript/calls.ts';
import type { ContentBlock } from '../../client/transcript/records.ts';
import { eachToolResult } from '../../client/transcript/results.ts';
import { PATTERN_ADVICE, sharedDeadline } from '../../platform/deadline.ts';
import { describeError, Refusal, UsageError } from '../../platform/errors.ts';
import { numericHash } from '../../platform/hash.ts';
import { NUMBER, toNumber } from '../../platform/numbers.ts';
import { oneLine, plural, printable } from '../../platform/text.ts';
import { type Arc, subjectOf } from '../pass.ts';
import { type MetricRun, markOf, type Series } from './series.ts';

type Reading = Pick<MetricRun, 'value' | 'mark'>;
type Read = (text: string) => Reading | undefined;

const STATUS = /\b(?:status|decision|outcome)\\?"? ?[:=] ?\\?"?([\w-]+)/gi;

/** A pattern with no group is a name, and the value is the number that follows it. */
function compile(pattern: string): RegExp {
  try {
    const hasGroup = (new RegExp(`${pattern}|`).exec('')?.length ?? 1) > 1;
    return new RegExp(hasGroup ? pattern : String.raw`(?:${pattern})[\\"'*\s]{0,4}[:=]?[\\"'*\s~]*(${NUMBER})`, 'gm');
  } catch (error) {
    throw new UsageError(`--metric is neither FILE:COLUMN nor a valid pattern (${describeError(error)}).`);
  }
}

function reader(pattern: string): Read {
  const regex = compile(pattern);
  const inTime = sharedDeadline(`Matching --metric ${pattern}`, { ms: 20_000, advice: PATTERN_ADVICE });
  return (text) => {
    const found = inTime(() => [...text.matchAll(regex)].at(-1));
    const mark = [...text.matchAll(STATUS)].map(([, status]) => markOf(status)).findLast(Boolean);
    const digits = new RegExp(NUMBER).exec(found?.slice(1).find(Boolean) ?? '')?.[0];
    if (digits === undefined) return undefined;
    return { value: mark === 'crashed' ? null : toNumber(digits), mark };
  };
}

/** The digests of transcripts keep only counts of findings, so the output is read from the files again. */
async function readOutputs(
  { transcripts, passes }: Arc,
  read: Read,
  signal: AbortSignal,
): Promise<Map<number, Reading>> {
  const wanted = new Set(passes.flatMap(({ session }) => session?.shellRuns ?? []));
  const readings = new Map<number, Reading>();
  const onResult = ({ tool_use_id, content }: ContentBlock): void => {
    const id = numericHash(String(tool_use_id));
    const reading = wanted.has(id) && read(textOf(content));
    if (reading) readings.set(id, reading);
  };
  for (const path of transcripts) await eachToolResult(path, onResult, signal);
  return readings;
}

/** `val_bpb` for `val_bpb[:=] ([\d.]+)`. */
function nameOf(pattern: string): string {
  return /\p{L}[\p{L}\d_]+/u.exec(pattern.replace(/\\[a-z]/gi, ' ').split('(')[0] ?? '')?.[0] ?? 'The metric';
}

export async function seriesFromPattern(arc: Arc, pattern: string, signal: AbortSignal): Promise<Series> {
  const read = reader(pattern);
  const outputs = await readOutputs(arc, read, signal);
  const passes = arc.passes.filter(({ status }) => status !== 'running');
  const runs = passes.flatMap(({ number, commits, session }): MetricRun[] => {
    const committed = commits.map(({ message }) => read(message)).findLast(Boolean);
    const printed = session?.shellRuns.map((id) => outputs.get(id)).findLast(Boolean);
    const reading = committed?.mark === 'crashed' ? committed : (printed ?? committed);
    const label = oneLine(printable(commits.map(subjectOf).at(-1) ?? ''));
    return reading ? [{ iteration: number, label, value: reading.value, mark: reading.mark ?? committed?.mark }] : [];
  });
  const source = arc.loop ? 'command output and commit messages' : 'commit messages';
  if (runs.every(({ value }) => value === null)) {
    throw new Refusal(
      `--metric ${pattern} finds no number in the ${source} of ${plural(passes.length, 'iteration')}. Give the name that stands before the number, or a pattern with a group around it. A log is given as FILE:COLUMN.`,
    );
  }
  const silent = passes.length - runs.length;
  const notes = [
    ...(silent > 0 ? [`${plural(silent, 'iteration')} gave no value, and so did not count as a run.`] : []),
    ...(arc.loop ? [] : ['A loop that commits only what it keeps has a higher keep rate here than in its own log.']),
  ];
  return { name: nameOf(pattern), source, runs, iterations: passes.map(({ number }) => number), notes };
}
