// What an agent is told of the objective.
import type { Loop } from '../loop.ts';
import { baselineValue, bestValue, formatValue, lastKept } from './standing.ts';

export const NEXT_ATTEMPT = 'Make one change that should improve the objective';

/** As in "minimize the duration of `node bench.js`". */
export function describeObjective({ objective }: Loop): string {
  return objective
    ? `${objective.direction} the ${objective.time ? 'duration' : 'value'} of \`${objective.command}\``
    : '';
}

export function objectiveLine(loop: Loop): string {
  if (!loop.objective) return '';
  const start = loop.benchmark ? ` It was ${formatValue(loop, baselineValue(loop))} at the start.` : '';
  const kept = lastKept(loop);
  const best = kept < 0 ? '' : ` The best so far is ${formatValue(loop, bestValue(loop))}, from attempt ${kept}.`;
  return `Objective: ${describeObjective(loop)}.${start}${best}`;
}

export const OBJECTIVE_RULES =
  'stoa measures each attempt against the best tree, keeps it only if it is better beyond the noise and every criterion holds, and otherwise puts the files back. Try one idea at a time, and do not repeat a discarded one unchanged. Leave the benchmark, its workload and the tests as they are.';
