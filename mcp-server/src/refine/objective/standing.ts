// Where a loop with an objective stands, and how its figures are written. Pure functions of the record.

import { median } from '../../platform/numbers.ts';
import type { Iteration, Loop, Outcome } from '../loop.ts';
import { ofOneTree, type Samples } from './keep-rule.ts';
import type { AttemptResult, BenchmarkRecord, Figures } from './record.ts';
import type { Objective } from './settings.ts';

export type Optimising = Loop & { objective: Objective; benchmark: BenchmarkRecord };
type History = { iterations: { attempt?: AttemptResult | undefined }[] };

const NOISE_MEMORY = 8;
export const UNMEASURED = { reference: [], candidate: [] };

export function isOptimising(loop: Loop): loop is Optimising {
  return loop.objective !== undefined && loop.benchmark !== undefined;
}

export function discard<T extends Iteration>(iteration: T, reason: string): T {
  const treeAfter = iteration.attempt?.from ?? iteration.treeAfter;
  return { ...iteration, treeAfter, attempt: { ...UNMEASURED, ...iteration.attempt, decision: 'discarded', reason } };
}

export function noiseHistory({ benchmark, iterations }: Optimising): Samples[] {
  const comparisons = iterations.flatMap(({ attempt }) => (attempt && attempt.reference.length > 1 ? attempt : []));
  return [ofOneTree(benchmark.baseline), ...comparisons].slice(-NOISE_MEMORY);
}

export function needsOneRun({ benchmark, objective }: Optimising): boolean {
  return benchmark.isExact || objective.repeats === 1;
}

export const medianOf = (samples: number[]): number | null => (samples.length > 0 ? median(samples) : null);

/** The number of the last kept attempt; -1 if the start is still the best. */
export function lastKept({ iterations }: History): number {
  return iterations.findLastIndex(({ attempt }) => attempt?.decision === 'kept');
}

export function bestTree(loop: Loop): string {
  return loop.iterations[lastKept(loop)]?.treeBefore ?? loop.treeAtStart ?? '';
}

export function baselineValue({ benchmark }: Loop): number | null {
  return medianOf(benchmark?.baseline ?? []);
}

export function bestValue(loop: Loop): number | null {
  return medianOf(loop.iterations[lastKept(loop)]?.attempt?.candidate ?? []) ?? baselineValue(loop);
}

/** How the criteria stand on the tree that the loop holds: its best with an objective, and else its last. */
export function currentOutcomes(loop: Loop): Outcome[] {
  if (!loop.objective) return loop.iterations.at(-1)?.outcomes ?? [];
  return loop.guards ?? [];
}

/** Whether the last measurement bears the gain out. */
export function hasGain(loop: Loop): boolean {
  const { gain = 0, interval } = loop.benchmark?.final ?? {};
  return (interval?.[0] ?? gain) > 0;
}

/** The loop did what it was asked: it met its criteria, or has a gain with every guard holding. */
export function hasSucceeded(loop: Loop): boolean {
  if (!loop.objective) return loop.end?.status === 'met';
  const met = currentOutcomes(loop).filter((outcome) => outcome.met);
  return hasGain(loop) && met.length === loop.criteria.length;
}

export function formatValue({ objective }: Pick<Loop, 'objective'>, value: number | null): string {
  if (value === null) return 'no value';
  const shown = Number.isInteger(value) ? value : Number(value.toPrecision(Math.abs(value) < 1e5 ? 5 : 8));
  return `${shown}${objective?.time ? ' ms' : ''}`;
}

export function formatPercent(fraction: number): string {
  const percent = fraction * 100;
  return `${percent !== 0 && Math.abs(percent) < 0.1 ? percent.toPrecision(1) : percent.toFixed(1)}%`;
}

/** As in "12.5% better (95% interval 9.1% to 15.8%)". */
export function describeGain({ gain, interval }: Pick<Figures, 'gain' | 'interval'>): string {
  if (!gain) return gain === 0 ? 'the same' : '';
  const ends = interval?.map((end) => end * Math.sign(gain)).sort((a, b) => a - b);
  const range = ends ? ` (95% interval ${ends.map(formatPercent).join(' to ')})` : '';
  return `${formatPercent(Math.abs(gain))} ${gain > 0 ? 'better' : 'worse'}${range}`;
}

/** The value, what it was measured against, and the difference. */
export function describeFigures(loop: Pick<Loop, 'objective'>, figures: Figures): string {
  const value = formatValue(loop, medianOf(figures.candidate));
  if (figures.gain === undefined) return value;
  return `${value} against ${formatValue(loop, medianOf(figures.reference))}, ${describeGain(figures)}`;
}
