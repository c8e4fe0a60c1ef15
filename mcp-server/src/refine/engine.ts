// The loop's state changes. The loop's own record is saved first, and everything else is derived from it,
// so a kill in between is mended by the next call.

import { verdictStillHolds } from '../agents/reviewer.ts';
import { typedArguments } from '../client/caller.ts';
import { Refusal } from '../platform/errors.ts';
import { realPath } from '../platform/paths.ts';
import type { Project } from '../platform/project.ts';
import { timestamp } from '../platform/text.ts';
import {
  endWorkflow,
  recordStep,
  requireReadableState,
  requireWorkflow,
  startWorkflow,
} from '../workflow/lifecycle.ts';
import { readWorkflow, saveClosingReport } from '../workflow/record.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { answerFor, type LoopAnswer } from './answer.ts';
import { nextCall, stepOf } from './briefing.ts';
import { spentBudget } from './budget.ts';
import { readRefineConfig } from './config.ts';
import { judgedIds } from './criteria.ts';
import { evaluate } from './evaluate.ts';
import { writeLog } from './log.ts';
import { type Iteration, type Loop, SKILL, saveLoop, withLoop } from './loop.ts';
import { renderReport } from './report.ts';
import { decide, standingOf } from './rules.ts';
import { DEFAULT_PATIENCE, type Settings } from './settings.ts';
import { captureTree, pruneSnapshots } from './trees.ts';
import { acceptVerdicts, type Verdict } from './verdicts.ts';
import { appealedIds, applyDoubts, openDoubts, uphold, verified } from './verify/appeal.ts';
import { warnOfWording, withBaseline } from './verify/baseline.ts';

export interface Submission {
  action: string;
  gap?: string | undefined;
  verdicts?: Verdict[] | undefined;
  nextAction?: string | undefined;
  justification?: string | undefined;
}

/** Saves the loop, and brings its log, its state file and, at the end, its report in line. */
async function commitLoop(project: Project, loop: Loop): Promise<Loop> {
  saveLoop(project, loop);
  const workflow = loop.end ? readWorkflow(project, loop.id) : await recordStep(project, loop.id, stepOf(loop));
  if (loop.autonomous && workflow && !workflow.outcome) writeLog(project, loop, workflow.stateFile);
  if (loop.end) {
    saveClosingReport(project, loop.id, renderReport(loop, 'brief'));
    await endWorkflow(project, loop.id, loop.end.status === 'blocked' ? 'blocked' : 'ended');
    pruneSnapshots(project);
  }
  return loop;
}

export async function startLoop(context: ToolContext, settings: Settings): Promise<{ loop: Loop; warnings: string[] }> {
  const { project, cwd, caller } = context;
  readRefineConfig(project.root);
  const isUser = !caller.role && (caller.via === 'cli' || typedArguments(caller, SKILL) !== undefined);
  if (settings.noVerify && !isUser)
    throw new Refusal('Only the user can give --no-verify, by typing it. Start the loop without it.');
  const blank: Loop = {
    ...settings,
    id: '',
    startedAt: new Date().toISOString(),
    cwd: realPath(cwd),
    treeAtStart: null,
    iterations: [],
    pending: null,
    spending: { transcripts: [], usd: 0, tokens: 0 },
    end: null,
  };
  const started = await startWorkflow(context, {
    skill: SKILL,
    story: settings.task,
    autonomous: settings.autonomous,
    target: blank.cwd,
    step: stepOf(blank),
    prepare: (_folder, { id }) => saveLoop(project, withSession({ ...blank, id }, context)),
  });
  const warnings = new Set(started.warnings);
  if (!settings.autonomous && settings.patience !== DEFAULT_PATIENCE)
    warnings.add('--patience has an effect only with --autonomous.');
  warnOfWording(blank, warnings);
  const loop = await withLoop(project, started.workflow.id, async (saved) => {
    const captured = await commitLoop(project, {
      ...saved,
      treeAtStart: await captureTree(project, saved.id, warnings),
    });
    return commitLoop(project, await withBaseline(context, captured, warnings));
  });
  return { loop, warnings: [...warnings] };
}

function withSession(loop: Loop, { caller }: ToolContext): Loop {
  const transcripts = [...new Set([...loop.spending.transcripts, caller.transcriptPath ?? []].flat())];
  return { ...loop, spending: { ...loop.spending, transcripts } };
}

/** Runs a change on the caller's own loop, unless a kill had interrupted its ending. */
async function changeLoop(context: ToolContext, change: (loop: Loop) => Promise<Loop>): Promise<Loop> {
  const { project } = context;
  const workflow = await requireWorkflow(context, SKILL);
  requireReadableState(project, workflow);
  return withLoop(project, workflow.id, async (loop) => {
    if (loop.end) return commitLoop(project, loop);
    if (loop.unanswered) await commitLoop(project, loop);
    const changed = await commitLoop(project, { ...(await change(withSession(loop, context))), unanswered: true });
    const answered = { ...changed, unanswered: undefined };
    saveLoop(project, answered);
    return answered;
  });
}

/** Whether a submission is only the last one again, from a caller that never got its answer. */
async function isRepeat(project: Project, loop: Loop, action: string, warnings: Set<string>): Promise<boolean> {
  const last = loop.pending ?? loop.iterations.at(-1);
  if (!loop.unanswered || !last) return false;
  const tree = await captureTree(project, loop.id, warnings);
  return tree === null ? action === last.action : tree === last.treeAfter;
}

/** Counts an iteration, and applies the stop rules. */
async function conclude(root: string, loop: Loop, iteration: Iteration, warnings: Set<string>): Promise<Loop> {
  const counted = { ...loop, iterations: [...loop.iterations, iteration], pending: null };
  const budget = await spentBudget(root, counted, warnings);
  const decision = decide(counted, budget !== undefined);
  if (decision.directive !== 'stop') return counted;
  const reason = decision.status === 'budget' ? `The budget of ${budget?.text} is used up.` : undefined;
  return { ...counted, end: { status: decision.status, reason } };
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
    : conclude(context.project.root, loop, applyDoubts(iteration), warnings);
}

function gapOf(loop: Loop, named: string | undefined): string | null {
  if (loop.iterations.length === 0) return null;
  const gap = named?.trim().toLowerCase() || standingOf(loop).nextGap;
  if (gap && loop.criteria.some(({ id }) => id === gap)) return gap;
  throw new Refusal(
    `gap must be the id of a criterion: ${loop.criteria.map(({ id }) => id).join(', ')}. Nothing was recorded.`,
  );
}

export async function submitIteration(context: ToolContext, submission: Submission): Promise<LoopAnswer> {
  const { root } = context.project;
  const { action, verdicts = [], nextAction = null, justification } = submission;
  const warnings = new Set<string>();
  const changed = await changeLoop(context, async (loop) => {
    if (await isRepeat(context.project, loop, action, warnings)) {
      warnings.add('A call that was cut off had recorded this work already, so it counts once.');
      return loop;
    }
    if (loop.pending) throw new Refusal(`The last iteration still waits for its review. ${nextCall(loop)}`);
    const gap = gapOf(loop, submission.gap);
    const judged = acceptVerdicts(root, loop, verdicts, 'author');
    if (verdicts.length > judged.length)
      warnings.add('Verdicts on command and metric criteria are ignored: their checks decide.');
    const checkedAt = Date.now();
    const evaluation = await evaluate(context, loop, judged, warnings);
    const iteration = { action, gap, nextAction, justification, ...evaluation, at: timestamp() };
    return reviewOrConclude(context, loop, iteration, checkedAt, warnings);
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
  const changed = await changeLoop(context, async (loop) => {
    const pending = requirePending(loop);
    const given = acceptVerdicts(project.root, loop, verdicts, 'reviewer');
    const judged = given.filter(({ id }) => judgedIds(loop).includes(id));
    if (verdictStillHolds(pending.treeAfter, await captureTree(project, loop.id, warnings))) {
      const outcomes = pending.outcomes.map((outcome) => judged.find(({ id }) => id === outcome.id) ?? outcome);
      return conclude(project.root, loop, applyDoubts(uphold({ ...pending, outcomes }, given), given), warnings);
    }
    warnings.add('Files changed during the review, so its verdicts are void and the checks ran again.');
    const checkedAt = Date.now();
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

export function endLoop(
  project: Project,
  id: string,
  status: 'blocked' | 'cancelled' | 'budget',
  reason?: string,
): Promise<Loop> {
  return withLoop(project, id, (loop) => {
    const over = loop.end && loop.end.status !== 'blocked';
    return commitLoop(project, over ? loop : { ...loop, end: { status, reason } });
  });
}

export async function resumeLoop(project: Project, id: string): Promise<void> {
  await withLoop(project, id, async (loop) => {
    const wasCutOffAtStart = loop.treeAtStart === null && loop.iterations.length === 0 && !loop.pending;
    const treeAtStart = wasCutOffAtStart ? await captureTree(project, id, new Set()) : loop.treeAtStart;
    const end = loop.end?.status === 'blocked' ? null : loop.end;
    await commitLoop(project, { ...loop, treeAtStart, end, unanswered: undefined });
  });
}
