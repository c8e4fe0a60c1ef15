// The best-so-far curve, for the page and for the terminal.
import type { Attempt, ProgressChart } from '../view/charts/model.ts';
import type { Loop } from './loop.ts';
import { baselineValue, formatValue, medianOf } from './objective/standing.ts';

export const anchorOf = (number: number): string => `iteration-${number}`;

function spreadOf(samples: number[]): Attempt['spread'] {
  return samples.length > 1 ? [Math.min(...samples), Math.max(...samples)] : undefined;
}

/** A loop with no objective is drawn by its first metric, if it has one. */
function metricChart({ criteria, iterations }: Loop): ProgressChart | undefined {
  const metric = criteria.find((criterion) => criterion.kind === 'metric');
  if (!metric) return undefined;
  const shortfall = (value: number): number =>
    metric.comparison === '==' ? Math.abs(value - metric.bound) : metric.comparison.startsWith('<') ? value : -value;
  let least = Infinity;
  const attempts = iterations.map(({ outcomes, action }, at): Attempt => {
    const value = outcomes.find(({ id }) => id === metric.id)?.value ?? null;
    const kept = value !== null && shortfall(value) < least;
    if (kept) least = shortfall(value);
    return {
      at,
      value,
      kept,
      decision: value === null ? undefined : kept ? 'new best' : 'no better',
      note: action,
      id: anchorOf(at),
    };
  });
  return { chart: 'progress', title: metric.text, attempts, target: metric.bound };
}

export function progressChart(loop: Loop): ProgressChart | undefined {
  const { objective, benchmark, iterations } = loop;
  if (!objective || !benchmark) return metricChart(loop);
  const start: Attempt = {
    at: -1,
    label: 'start',
    value: baselineValue(loop),
    spread: spreadOf(benchmark.baseline),
    kept: true,
    decision: 'start',
    tone: 'accent',
  };
  const attempts = iterations.map(({ attempt, action }, at): Attempt => {
    const samples = attempt?.candidate ?? [];
    const decision = attempt?.decision;
    return {
      at,
      value: medianOf(samples),
      spread: spreadOf(samples),
      kept: decision === 'kept',
      decision,
      note: action,
      id: anchorOf(at),
    };
  });
  return {
    chart: 'progress',
    title: `${objective.command}, where ${objective.direction === 'minimize' ? 'lower' : 'higher'} is better`,
    attempts: [start, ...attempts],
    format: (value) => formatValue(loop, value),
  };
}
