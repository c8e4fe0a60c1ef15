import { sum } from '../../../platform/numbers.ts';

export interface Interval {
  start: number;
  end: number;
}

/** Sorted and disjoint. */
export function union(intervals: Interval[]): Interval[] {
  const merged: Interval[] = [];
  for (const { start, end } of intervals.filter((each) => each.end > each.start).sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** Time that is covered twice counts once. */
export function lengthOf(intervals: Interval[]): number {
  return sum(union(intervals), ({ start, end }) => end - start);
}

export function clip(intervals: Interval[], window: Interval): Interval[] {
  return intervals.map(({ start, end }) => ({ start: Math.max(start, window.start), end: Math.min(end, window.end) }));
}

/** The most that run at once. One that starts as another ends does not overlap it. */
export function peak(intervals: Interval[]): number {
  const steps = intervals
    .flatMap(({ start, end }) => [
      { at: start, change: 1 },
      { at: end, change: -1 },
    ])
    .sort((a, b) => a.at - b.at || a.change - b.change);
  let running = 0;
  let most = 0;
  for (const { change } of steps) {
    running += change;
    most = Math.max(most, running);
  }
  return most;
}
