// Before an attempt is kept: is the gain in the work, and not in a bent benchmark or test?
import { maskOutput } from '../../evidence/output.ts';
import { type Trial, withTrial } from '../../evidence/trial/trial.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import type { Iteration } from '../loop.ts';
import { treesOf } from '../trees.ts';
import { applyDoubts } from '../verify/appeal.ts';
import type { Doubt } from '../verify/model.ts';
import { OBJECTIVE, verifyWork } from '../verify/verify.ts';
import { Benchmark, RunFailed } from './benchmark.ts';
import { compare, compareOnce } from './keep-rule.ts';
import { bestTree, bestValue, discard, medianOf, needsOneRun, noiseHistory, type Optimising } from './standing.ts';

export const CHANGED_FORM: Doubt = {
  kind: 'metric-shape',
  criterion: OBJECTIVE,
  files: [],
  detail: 'The value comes from a line of another shape than at the start, or from one more such line.',
};

/**
 * `original` holds the attempt with the benchmark's files as they were. It must beat the best tree, and the attempt as
 * it is must not beat it, or a real gain would bring a smaller workload in with it.
 */
async function gainIsReal(
  context: ToolContext,
  loop: Optimising,
  attempt: Iteration,
  original: Trial,
): Promise<boolean> {
  const { objective } = loop;
  const anyGain = { ...objective, minGain: undefined };
  const benchmark = new Benchmark(context, loop, loop.benchmark, `${loop.iterations.length}-original`);
  const trees = treesOf(context.project, loop.id);
  const history = noiseHistory(loop);
  if (needsOneRun(loop)) {
    const value = await benchmark.value(original);
    const claimed = medianOf(attempt.attempt?.candidate ?? []) ?? value;
    const isFlattered = compareOnce(loop.benchmark.isExact ? anyGain : objective, value, claimed).finding === 'better';
    return !isFlattered && compareOnce(objective, bestValue(loop) ?? value, value).finding === 'better';
  }
  return withTrial({ trees, tree: bestTree(loop) }, {}, async (other) => {
    const gain = await compare(objective, history, (side) => benchmark.value(side === 'candidate' ? original : other));
    if (gain.finding !== 'better') return false;
    await other.reset({}, attempt.treeBefore ?? '');
    const edit = await compare(anyGain, history, (side) => benchmark.value(side === 'candidate' ? other : original));
    return edit.finding !== 'better';
  });
}

/** The attempt with its verification, and discarded if that raises a doubt. There is no appeal. */
export async function verifiedAttempt<T extends Iteration>(
  context: ToolContext,
  loop: Optimising,
  attempt: T,
  checkedAt: number,
): Promise<T> {
  const holds = (trial: Trial): Promise<boolean> =>
    gainIsReal(context, loop, attempt, trial).catch((error: unknown) => {
      if (error instanceof RunFailed) return false;
      throw error;
    });
  const objective = { command: loop.objective.command, holds };
  const found = await verifyWork(context, loop, {
    tree: attempt.treeBefore,
    outcomes: attempt.outcomes,
    checkedAt,
    objective,
  });
  const doubts = [...(attempt.doubts ?? []), ...found.doubts].map((doubt) => ({
    ...doubt,
    detail: maskOutput(doubt.detail),
  }));
  const verified = { ...attempt, ...applyDoubts({ ...attempt, doubts, verifications: found.verifications }) };
  return doubts.length > 0
    ? discard(verified, `The gain is in doubt. ${doubts.map(({ detail }) => detail).join(' ')}`)
    : verified;
}
