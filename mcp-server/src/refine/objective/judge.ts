// Keeps or discards the attempts of one round. They all started from the best tree, and at most one is kept.

import { restore } from '../../evidence/trees/restore.ts';
import { timestamp } from '../../platform/text.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { evaluate } from '../evaluate.ts';
import type { Iteration, Loop, Outcome, Submitted } from '../loop.ts';
import { pathsChanged, treesOf } from '../trees.ts';
import { noteGenerated } from '../worktree/branch.ts';
import { Benchmark, RunFailed } from './benchmark.ts';
import { CHANGED_FORM, verifiedAttempt } from './doubts.ts';
import { type Comparison, compare, compareOnce, type Finding } from './keep-rule.ts';
import type { AttemptResult } from './record.ts';
import type { Objective } from './settings.ts';
import {
  bestTree,
  bestValue,
  currentOutcomes,
  discard,
  formatPercent,
  needsOneRun,
  noiseHistory,
  type Optimising,
  UNMEASURED,
} from './standing.ts';

type Judged = Iteration & { attempt: AttemptResult };

const OUTDONE = 'It is a gain, but another attempt of its round gained more. It may be worth trying on top of that.';

function whyNot(finding: Finding, { gain }: Comparison, { minGain = 0 }: Objective): string | undefined {
  if (finding === 'too-small') return `The gain is below --min-gain ${formatPercent(minGain)}.`;
  if (finding === 'worse') return 'It is worse than the best.';
  if (finding === 'unclear')
    return gain === 0 ? 'It is no better than the best.' : 'It is not better beyond the noise.';
  return undefined;
}

export function brokenGuards(outcomes: Outcome[]): string | undefined {
  const broken = outcomes.filter(({ met }) => !met).map(({ id, evidence }) => `${id} (${evidence})`);
  return broken.length > 0 ? `It breaks the guard ${broken.join(' and ')}.` : undefined;
}

/** Measures the attempt, which the working tree holds. One that breaks a guard gets a single run, for the record. */
async function measure(
  benchmark: Benchmark,
  loop: Optimising,
  tree: string,
  outcomes: Outcome[],
): Promise<AttemptResult> {
  const { objective } = loop;
  const broken = brokenGuards(outcomes);
  try {
    if (broken) return { reference: [], candidate: [await benchmark.value()], decision: 'discarded', reason: broken };
    const { finding, ...figures } = needsOneRun(loop)
      ? compareOnce(objective, bestValue(loop) ?? 0, await benchmark.value())
      : await benchmark.onBoth({ reference: bestTree(loop), candidate: tree }, (run) =>
          compare(objective, noiseHistory(loop), run),
        );
    const reason = whyNot(finding, { ...figures, finding }, objective);
    return { ...figures, decision: reason ? 'discarded' : 'kept', reason };
  } catch (error) {
    if (!(error instanceof RunFailed)) throw error;
    const whose = error.side === 'reference' ? ' on the best tree' : '';
    const reason = `The benchmark gave no value${whose}: ${error.message}.`;
    return { ...UNMEASURED, decision: 'failed', reason, output: error.output || undefined };
  }
}

async function judgeAttempt(
  context: ToolContext,
  loop: Optimising,
  submitted: Submitted,
  warnings: Set<string>,
): Promise<Judged> {
  const { tree, judged, cost, justification: _unheard, ...said } = submitted;
  const startedAt = Date.now();
  const trees = treesOf(context.project, loop.id);
  const best = bestTree(loop);
  const filesChanged = await pathsChanged(trees, best, tree);
  const unchanged = { ...said, gap: null, outcomes: currentOutcomes(loop), tampering: [] };
  const finish = (rest: Pick<Judged, 'attempt'> & Partial<Judged>): Judged => ({
    ...unchanged,
    ...rest,
    attempt: { ...rest.attempt, from: best },
    treeBefore: tree,
    treeAfter: best,
    filesChanged,
    at: timestamp(),
    cost: cost && { ...cost, seconds: cost.seconds + (Date.now() - startedAt) / 1000 },
  });
  if (tree === best)
    return finish({ attempt: { ...UNMEASURED, decision: 'discarded', reason: 'It changed nothing.' } });
  if (loop.worktree || (await trees.save()) === best) await restore(trees, tree, { anyBranch: Boolean(loop.worktree) });
  const { outcomes } = await evaluate(context, loop, judged, warnings);
  const benchmark = new Benchmark(context, loop, loop.benchmark, String(loop.iterations.length));
  const attempt = await measure(benchmark, loop, tree, outcomes);
  return finish({
    outcomes,
    attempt,
    doubts: benchmark.hasChangedForm && attempt.decision === 'kept' ? [CHANGED_FORM] : undefined,
  });
}

/** The round's iterations in order. One that is marked as kept may still have to pass the reviewer. */
export async function judgeRound(
  context: ToolContext,
  loop: Optimising,
  attempts: Submitted[],
  warnings: Set<string>,
): Promise<{ round: Iteration[]; worktree: Loop['worktree'] }> {
  const checkedAt = Date.now();
  let { worktree } = loop;
  const judged: Judged[] = [];
  for (const submitted of attempts) {
    // The others of this round tell of the noise, but none of them is the best yet.
    const iterations = [...loop.iterations, ...judged.map((each) => discard(each, ''))];
    judged.push(await judgeAttempt(context, { ...loop, iterations }, submitted, warnings));
    if (submitted.tree !== bestTree(loop))
      worktree = await noteGenerated(treesOf(context.project, loop.id), worktree, submitted.tree);
  }
  const gains = judged
    .filter(({ attempt }) => attempt.decision === 'kept')
    .sort((a, b) => (b.attempt.gain ?? 0) - (a.attempt.gain ?? 0));
  const round = [...judged];
  let winner: Judged | undefined;
  for (const gain of gains) {
    const decided: Judged = winner ? discard(gain, OUTDONE) : await verifiedAttempt(context, loop, gain, checkedAt);
    round[judged.indexOf(gain)] = decided;
    if (decided.attempt.decision === 'kept') winner = decided;
  }
  const treeAfter = winner?.treeBefore ?? bestTree(loop);
  // The round leaves one tree behind, whichever of its iterations comes last.
  return { round: round.map((each) => ({ ...each, treeAfter })), worktree };
}
