// A loop's own measure, run by run, and the figures that follow from it.
import type { Metric } from '../model.ts';

export type RunMark = 'kept' | 'discarded' | 'crashed';

export interface MetricRun {
  iteration: number;
  /** Null for a run that crashed or gave no number. */
  value: number | null;
  /** What the loop itself said of the run. */
  mark?: RunMark;
  label: string;
}

export interface Series {
  name: string;
  /** Where the values were read, as a phrase. */
  source: string;
  runs: MetricRun[];
  /** The numbers of all finished iterations, also of those that measured nothing. */
  iterations: number[];
  /** When its log last grew, if that is known. */
  loggedAt?: number;
  notes: string[];
}

const MARKS: [RegExp, RunMark][] = [
  [/^(crash(ed)?|fail(ed|ure)?|error(ed)?|time(d[-_ ]?)?out|oom|killed)$/i, 'crashed'],
  [/^(discard(ed)?|revert(ed)?|reject(ed)?|checks?[-_ ]failed)$/i, 'discarded'],
  [/^(keep|kept|accept(ed)?|baseline)$/i, 'kept'],
];

export function markOf(status: string | undefined): RunMark | undefined {
  return MARKS.find(([pattern]) => pattern.test(status?.trim() ?? ''))?.[1];
}

export type MeasuredRun = MetricRun & { value: number };

/** The first measured run, and each that beat all before it. What the loop threw away is no gain. */
export function recordsOf(runs: MetricRun[], maximize: boolean): MeasuredRun[] {
  const records: MeasuredRun[] = [];
  for (const { value, ...run } of runs) {
    const best = records.at(-1)?.value;
    if (value === null) continue;
    if (best === undefined || (run.mark !== 'discarded' && (maximize ? value > best : value < best)))
      records.push({ ...run, value });
  }
  return records;
}

/** The series must hold a value. */
export function summarise({ name, source, runs, iterations }: Series, maximize: boolean): Metric {
  const records = recordsOf(runs, maximize);
  const [first, best] = [records[0], records.at(-1)] as [MeasuredRun, MeasuredRun];
  const isMarked = runs.some(({ mark }) => mark === 'kept' || mark === 'discarded');
  const kept = isMarked ? runs.filter(({ mark }) => mark === 'kept').length : records.length;
  return {
    name,
    source,
    direction: maximize ? 'maximize' : 'minimize',
    first: first.value,
    best: best.value,
    best_iteration: best.iteration,
    since_best: iterations.filter((number) => number > best.iteration).length,
    runs: runs.length,
    crashed: runs.filter(({ mark }) => mark === 'crashed').length,
    kept,
    keep_rate: Number((kept / runs.length).toFixed(4)),
    keep_basis: isMarked ? 'marked' : 'new-best',
  };
}
