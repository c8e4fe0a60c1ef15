import { rhythmOf } from '../../client/schedule.ts';
import { upperMedian } from '../numbers.ts';
import type { Arc } from '../pass.ts';

export interface Pace {
  scheduledS: number | null;
  observedS: number | null;
  /** The firings don't fit the schedule, so the two figures below go by what was seen. */
  mismatch: boolean;
  intervalS: number | null;
  perDay: number | null;
}

const RECENT_FIRINGS = 21;

export function paceOf({ cron, firings }: Pick<Arc, 'cron' | 'firings'>): Pace {
  const rhythm = cron ? rhythmOf(cron) : null;
  const recent = firings.toSorted((a, b) => a - b).slice(-RECENT_FIRINGS);
  const gaps = recent.slice(1).map((at, index) => (at - (recent[index] ?? at)) / 1000);
  const observedS = upperMedian(gaps);
  // One gap proves little: the client fires only when idle, so any one firing may be late.
  const isEarly = rhythm && observedS !== null && observedS < rhythm.shortestS * (gaps.length > 1 ? 0.75 : 0.25);
  const isLate = rhythm && gaps.length > 2 && (observedS ?? 0) > rhythm.typicalS * 1.5;
  const mismatch = Boolean(isEarly || isLate);
  const seen = { scheduledS: rhythm?.typicalS ?? null, observedS, mismatch };
  if (rhythm && !mismatch) return { ...seen, intervalS: rhythm.typicalS, perDay: rhythm.perDay };
  return { ...seen, intervalS: observedS || null, perDay: observedS ? 86_400 / observedS : null };
}

export interface Silence {
  since: number;
  days: number;
}

const DAY_MS = 86_400_000;
const SILENT_DAYS = 7;
const SILENT_INTERVALS = 10;

/** Set if the loop has been silent for a week, and for ten of its intervals. */
export function silenceOf({ passes, loop, awayFromHead }: Arc, { intervalS }: Pace, loggedAt = 0): Silence | undefined {
  const since = passes.reduce(
    (latest, { start, commits }) => Math.max(latest, commits.at(-1)?.authoredAt ?? start),
    loggedAt,
  );
  const now = Date.now();
  const patience = Math.max(SILENT_DAYS * DAY_MS, SILENT_INTERVALS * (intervalS ?? 0) * 1000);
  // A range that stops short of recent commits says nothing of whether the loop went on.
  const lastSign = Math.max(since, awayFromHead?.headAt ?? 0);
  if (since === 0 || loop?.state === 'active' || now - lastSign < patience) return undefined;
  return { since, days: Math.floor((now - since) / DAY_MS) };
}
