// Records a round of attempts that compete: against the best tree under an objective, or against each other.
import { restore } from '../evidence/trees/restore.ts';
import { Refusal } from '../platform/errors.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { conclude } from './commit.ts';
import { evaluate } from './evaluate.ts';
import { type Cost, type Iteration, type Loop, type Outcome, type Submitted, saveLoop } from './loop.ts';
import { brokenGuards, judgeRound } from './objective/judge.ts';
import { bestTree, discard, type Optimising } from './objective/standing.ts';
import { standingOf } from './rules.ts';
import { treesOf } from './trees.ts';
import { acceptVerdicts, type Verdict } from './verdicts.ts';
import { foldersOf, movedTo } from './worktree/place.ts';

export interface Attempt {
  action: string;
  verdicts?: Verdict[] | undefined;
  nextAction?: string | undefined;
  justification?: string | undefined;
  /** Which of the loop's folders holds it. By default its place in the list. */
  folder?: number;
  cost?: Cost;
}

/** Saves each attempt's files, less those that the checks are known to generate. */
export async function collectAttempts({ project }: ToolContext, loop: Loop, attempts: Attempt[]): Promise<Submitted[]> {
  const folders = foldersOf(project, loop);
  const generated = Object.fromEntries((loop.worktree?.generated ?? []).map((path) => [path, null]));
  const round: Submitted[] = [];
  for (const [
    at,
    { action, verdicts = [], nextAction = null, justification, folder = at, cost },
  ] of attempts.entries()) {
    const root = folders[folder];
    if (!root) throw new Refusal(`This loop makes ${folders.length} attempts at a time, not ${attempts.length}.`);
    const judged = acceptVerdicts(root, movedTo(project, loop, root), verdicts, 'author');
    const trees = treesOf(project, loop.id, root);
    round.push({
      action,
      nextAction,
      justification,
      judged,
      cost,
      tree: await trees.edit(await trees.save(), generated),
    });
  }
  return round;
}

export async function recordAttempts(
  context: ToolContext,
  loop: Optimising,
  given: Submitted[],
  warnings: Set<string>,
): Promise<Loop> {
  const { project } = context;
  // Measuring moves files, so after a kill the attempts may be on record only.
  const isInterrupted = loop.waiting && (loop.parallel || given.every(({ tree }) => tree === bestTree(loop)));
  const waiting = (isInterrupted && loop.waiting) || given;
  saveLoop(project, { ...loop, waiting, unanswered: undefined });
  const { round, worktree } = await judgeRound(context, loop, waiting, warnings);
  const judged = { ...loop, worktree, waiting: undefined };
  const winner = round.find(({ attempt }) => attempt?.decision === 'kept');
  if (winner && !worktree) winner.treeAfter = await treesOf(project, loop.id).save();
  if (!winner?.outcomes.some(({ decidedBy }) => decidedBy === 'author'))
    return conclude(project, judged, round, warnings);
  const others = round.filter((each) => each !== winner);
  return { ...judged, iterations: [...loop.iterations, ...others], pending: winner, unsettled: worktree && 'revert' };
}

/** The attempt as the reviewer's verdicts leave it. */
export function reviewedAttempt(attempt: Iteration, outcomes: Outcome[], isUntouched: boolean): Iteration {
  const reason = isUntouched
    ? brokenGuards(outcomes)
    : 'Files changed during the review, so the verdicts are not on this attempt.';
  return reason ? discard({ ...attempt, outcomes }, reason) : { ...attempt, outcomes };
}

/** For a loop with no objective: leaves the attempt that comes closest to the criteria in the first worktree. */
export async function chooseAttempt(
  context: ToolContext,
  loop: Loop,
  given: Submitted[],
  warnings: Set<string>,
): Promise<Submitted> {
  const trees = treesOf(context.project, loop.id);
  const waiting = loop.waiting ?? given;
  saveLoop(context.project, { ...loop, waiting, unanswered: undefined });
  const iterations = [];
  for (const { tree, judged } of waiting) {
    await restore(trees, tree, { anyBranch: true });
    iterations.push({ gap: null, ...(await evaluate(context, loop, judged, warnings)) });
  }
  const chosen = waiting[standingOf({ criteria: loop.criteria, iterations }).best];
  if (!chosen) throw new Refusal('No attempt was given.');
  await restore(trees, chosen.tree, { anyBranch: true });
  const others = waiting.filter((each) => each !== chosen).map(({ action }) => action);
  return others.length > 0 ? { ...chosen, action: `${chosen.action} (Chosen over: ${others.join(' | ')})` } : chosen;
}
