// What the drawn and the written form of a progress chart share.
import { groupBy } from '../../platform/collections.ts';
import { plural } from '../../platform/text.ts';
import type { Tone } from '../inline.ts';
import type { Attempt, ProgressChart } from './model.ts';
import { defaultFormat, fitScale, isKnown, type Scale } from './scale.ts';

export type Point = Attempt & { decision: string; tone: Tone };

export interface Progress {
  points: Point[];
  /** For the legend: the first point of each decision, and how many share it. */
  decisions: (Point & { count: number })[];
  /** The kept attempts, through which the curve runs. */
  steps: { at: number; value: number; label?: string }[];
  first: number;
  last: number;
  scale: Scale;
  format(value: number): string;
  summary: string;
}

/** A few wild attempts are left off the scale, since they would flatten the curve. */
function valuesToFit(points: Point[], needed: number[]): number[] {
  const values = points.flatMap(({ value }) => value ?? []).sort((a, b) => a - b);
  const trimmed = Math.ceil(values.length / 10);
  const typical = [...needed, ...(values.length < 5 ? values : values.slice(trimmed, -trimmed))];
  const [low, high] = [Math.min(...typical), Math.max(...typical)];
  const reach = 2 * (high - low || Math.abs(high));
  const all = [...values, ...points.flatMap(({ spread }) => spread ?? [])];
  return [...needed, ...all.filter((value) => value >= low - reach && value <= high + reach)];
}

export function progressOf({ attempts, target, format: given }: ProgressChart): Progress {
  const points = attempts.map((attempt): Point => {
    const value = isKnown(attempt.value) ? attempt.value : null;
    const [decision, tone]: [string, Tone] =
      value === null ? ['no value', 'bad'] : attempt.kept ? ['kept', 'good'] : ['discarded', 'muted'];
    const spread = attempt.spread?.every(isKnown) ? attempt.spread : undefined;
    return { ...attempt, value, spread, decision: attempt.decision ?? decision, tone: attempt.tone ?? tone };
  });
  const steps = points.flatMap(({ at, value, kept, label }) => (kept && value !== null ? { at, value, label } : []));
  const scale = fitScale(valuesToFit(points, [...steps.map(({ value }) => value), target].filter(isKnown)));
  const format = given ?? defaultFormat(scale.ticks);
  const [start, best] = [steps[0], steps.at(-1)];
  const result =
    start && best
      ? `From ${format(start.value)} to ${format(best.value)}, reached at ${best.label ?? best.at}`
      : 'Nothing was kept';
  const summary = `${result}; ${plural(points.filter(({ label }) => !label).length, 'attempt')}.`;
  const decisions = [...groupBy(points, ({ decision }) => decision).values()].flatMap((group) =>
    group.slice(0, 1).map((point) => ({ ...point, count: group.length })),
  );
  return { points, decisions, steps, first: points[0]?.at ?? 0, last: points.at(-1)?.at ?? 0, scale, format, summary };
}
