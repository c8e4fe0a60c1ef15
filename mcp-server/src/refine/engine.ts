// Records iterations and reviews, and ends a loop.

import { verdictStillHolds } from '../agents/reviewer.ts';
import { Refusal } from '../platform/errors.ts';
import { timestamp } from '../platform/text.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { answerFor, type LoopAnswer } from './answer.ts';
import { type Attempt, chooseAttempt, collectAttempts, recordAttempts, reviewedAttempt } from './attempts.ts';
import { nextCall } from './briefing.ts';
import { changeLoop, commitLoop, conclude, isRepeat } from './commit.ts';
import { judgedIds } from './criteria.ts';
import { evaluate } from './evaluate.ts';
import { type Iteration, type Loop, type Outcome, type Submitted, withLoop } from './loop.ts';
import { discard, isOptimising } from './objective/standing.ts';
import { attemptsInRound, standingOf } from './rules.ts';
import { prepareLoop } from './start.ts';
import { withSteering } from './steering/requests.ts';
import { captureTree, treesOf } from './trees.ts';
import { acceptVerdicts, type Verdict } from './verdicts.ts';
import { appealedIds, applyDoubts, openDoubts, touchesWhatWasJudged, uphold, verified } from './verify/appeal.ts';
import { noteGenerated } from './worktree/branch.ts';
import { workRoot } from './worktree/place.ts';

export interface Submission {
  action: string;
  gap?: string | undefined;
  verdicts?: Verdict[] | undefined;
  nextAction?: string | undefined;
  justification?: string | undefined;
  /** With --parallel, one for each folder. By default the submission stands for all of them. */
  attempts?: Attempt[] | undefined;
}

function gapOf(loop: Loop, named: string | undefined): string | null {
  if (loop.iterations.length === 0) return null;
  const gap = named?.trim().toLowerCase() || standingOf(loop).nextGap;
  if (!gap || loop.criteria.some(({ id }) => id === gap)) return gap ?? null;
  throw new Refusal(
    `gap must be the id of a criterion: ${loop.criteria.map(({ id }) => id).join(', ')}. Nothing was recorded.`,
  );
}

/** Verifies an iteration whose checks have run, and hands it to the reviewer if a verdict is all that it lacks. */
async function reviewOrConclude(
  context: ToolContext,
  loop: Loop,
  checked: Iteration,
  checkedAt: number,
  warnings: Set<string>,
): Promise<Loop> {
  const iteration = await verified(context, loop, checked, checkedAt);
  const isReady = iteration.outcomes.every(({ met }) => met) && openDoubts(iteration).length === 0;
  const needsReview = (judgedIds(loop).length > 0 && isReady) || appealedIds(iteration).length > 0;
  return needsReview
    ? { ...loop, pending: iteration }
    : conclude(context.project, loop, [applyDoubts(iteration)], warnings);
}

/** Checks the work in the loop's first folder. */
async function recordWork(
  context: ToolContext,
  loop: Loop,
  { judged, ...said }: Pick<Iteration, 'action' | 'gap' | 'nextAction' | 'justification'> & { judged: Outcome[] },
  warnings: Set<string>,
): Promise<Loop> {
  const checkedAt = Date.now();
  const iteration = { ...said, ...(await evaluate(context, loop, judged, warnings)), at: timestamp() };
  const worktree = await noteGenerated(treesOf(context.project, loop.id), loop.worktree, iteration.treeBefore);
  return reviewOrConclude(context, { ...loop, worktree, waiting: undefined }, iteration, checkedAt, warnings);
}

/** An agent cannot have judged a criterion that the user added while it worked. */
function withLateVerdicts(known: Loop, loop: Loop, verdicts: Verdict[] = []): Verdict[] {
  const late = judgedIds(loop).filter(
    (id) => !judgedIds(known).includes(id) && !verdicts.some((each) => each.id === id),
  );
  return [...verdicts, ...late.map((id) => ({ id, met: false, evidence: 'The user has just added it.' }))];
}

export async function submitIteration(context: ToolContext, submission: Submission): Promise<LoopAnswer> {
  const { project } = context;
  const { action, nextAction = null, justification } = submission;
  const warnings = new Set<string>();
  const changed = await changeLoop(context, warnings, async (saved) => {
    if (await isRepeat(project, saved, action, warnings)) return saved;
    if (saved.pending) throw new Refusal(`The last iteration still waits for its review. ${nextCall(saved)}`);
    const loop = await prepareLoop(context, withSteering(project, saved), warnings);
    const collect = (): Promise<Submitted[]> => {
      const attempts = submission.attempts ?? Array.from({ length: attemptsInRound(loop) }, () => submission);
      const complete = attempts.map((each) => ({ ...each, verdicts: withLateVerdicts(saved, loop, each.verdicts) }));
      return collectAttempts(context, loop, complete);
    };
    if (isOptimising(loop)) return recordAttempts(context, loop, await collect(), warnings);
    const gap = gapOf(loop, submission.gap);
    if (loop.parallel) {
      const { tree: _tree, cost: _cost, ...chosen } = await chooseAttempt(context, loop, await collect(), warnings);
      return recordWork(context, loop, { ...chosen, gap }, warnings);
    }
    const verdicts = withLateVerdicts(saved, loop, submission.verdicts);
    const judged = acceptVerdicts(workRoot(project, loop), loop, verdicts, 'author');
    if (verdicts.length > judged.length)
      warnings.add('Verdicts on command and metric criteria are ignored: their checks decide.');
    return recordWork(context, loop, { action, gap, nextAction, justification, judged }, warnings);
  });
  return answerFor(changed, warnings);
}

export function requirePending(loop: Loop): Iteration {
  if (loop.pending) return loop.pending;
  const when =
    judgedIds(loop).length > 0
      ? 'One is due when recordIteration answers "review".'
      : 'This loop has no judged criteria, and no justification waits.';
  throw new Refusal(`No review is due. ${when}`);
}

export async function submitReview(context: ToolContext, verdicts: Verdict[]): Promise<LoopAnswer> {
  const { project } = context;
  const warnings = new Set<string>();
  const changed = await changeLoop(context, warnings, async (loop) => {
    const pending = requirePending(loop);
    const given = acceptVerdicts(workRoot(project, loop), loop, verdicts, 'reviewer');
    const judged = given.filter(({ id }) => judgedIds(loop).includes(id));
    const outcomes = pending.outcomes.map((outcome) => judged.find(({ id }) => id === outcome.id) ?? outcome);
    const now = await captureTree(project, loop.id, warnings);
    const isUntouched = verdictStillHolds(pending.treeAfter, now);
    if (pending.attempt) return conclude(project, loop, [reviewedAttempt(pending, outcomes, isUntouched)], warnings);
    const reviewed = uphold({ ...pending, outcomes }, given);
    if (isUntouched) return conclude(project, loop, [applyDoubts(reviewed, given)], warnings);
    const checkedAt = Date.now();
    if (!(await touchesWhatWasJudged(project, loop, given, now))) {
      warnings.add('Files changed during the review, so the checks ran again.');
      const rechecked = { ...reviewed, ...(await evaluate(context, loop, judged, warnings)) };
      const iteration = await verified(context, { ...loop, pending: reviewed }, rechecked, checkedAt);
      return conclude(project, loop, [applyDoubts(iteration, given)], warnings);
    }
    warnings.add('Files changed during the review, so its verdicts are void and the checks ran again.');
    // Where files never hold still, asking for one review after another would not end.
    const voided = pending.voided ? { met: false, evidence: 'Files changed during two reviews in a row.' } : {};
    const authors = pending.outcomes.flatMap((each) => (each.decidedBy === 'author' ? { ...each, ...voided } : []));
    const justification = pending.voided ? undefined : pending.justification;
    const evaluation = await evaluate(context, loop, authors, warnings);
    return reviewOrConclude(
      context,
      loop,
      { ...pending, ...evaluation, justification, voided: true },
      checkedAt,
      warnings,
    );
  });
  return answerFor(changed, warnings);
}

/** A loop with an objective ends on its best tree, unless `keepFiles` says to leave the user's tree as it is. */
export function endLoop(
  context: ToolContext,
  id: string,
  end: { status: 'blocked' | 'cancelled' | 'budget'; reason?: string },
  keepFiles = false,
): Promise<Loop> {
  return withLoop(context.project, id, (loop) => {
    const isOver = loop.end && loop.end.status !== 'blocked';
    if (!loop.objective) return commitLoop(context, isOver ? loop : { ...loop, end });
    // Nothing is measured after a cancel, not even for an ending that was under way.
    if (isOver && end.status !== 'cancelled') return commitLoop(context, loop);
    const unreviewed = loop.pending ? [discard(loop.pending, 'The loop ended before a reviewer judged it.')] : [];
    const unsettled = keepFiles && !loop.worktree ? undefined : 'revert';
    return commitLoop(context, {
      ...loop,
      iterations: [...loop.iterations, ...unreviewed],
      pending: null,
      end,
      unsettled,
    });
  });
}
