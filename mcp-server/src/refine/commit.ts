// How a loop's state changes. Its own record is saved first, and everything else is derived from that,
// so a kill in between is mended by the next call.
import { sum } from '../platform/numbers.ts';
import type { Project } from '../platform/project.ts';
import { endWorkflow, recordStep, requireReadableState, requireWorkflow } from '../workflow/lifecycle.ts';
import { readWorkflow, saveClosingReport } from '../workflow/record.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { stepOf } from './briefing.ts';
import { spentBudget, spentBy } from './budget.ts';
import { writeLog } from './log.ts';
import { type Iteration, type Loop, SKILL, saveLoop, withLoop } from './loop.ts';
import { renderReport } from './report.ts';
import { decide } from './rules.ts';
import { settle } from './settle.ts';
import { withSteering, withUnchecked } from './steering/requests.ts';
import { captureTree, pruneSnapshots } from './trees.ts';

/** Saves the loop, and brings its files, its branch, its log, its state file and, at the end, its report in line. */
export async function commitLoop(context: ToolContext, given: Loop, warnings = new Set<string>()): Promise<Loop> {
  const { project } = context;
  saveLoop(project, given);
  const loop = await settle(context, given, warnings);
  const workflow = loop.end ? readWorkflow(project, loop.id) : await recordStep(project, loop.id, stepOf(loop));
  if (loop.autonomous && workflow && !workflow.outcome) writeLog(project, loop, workflow.stateFile);
  if (loop.end) {
    saveClosingReport(project, loop.id, renderReport(loop, 'brief'));
    await endWorkflow(project, loop.id, loop.end.status === 'blocked' ? 'blocked' : 'ended');
    pruneSnapshots(project);
  }
  return loop;
}

export function withSession(loop: Loop, { caller }: ToolContext): Loop {
  const transcripts = [...new Set([...loop.spending.transcripts, caller.transcriptPath ?? []].flat())];
  return { ...loop, spending: { ...loop.spending, transcripts } };
}

/** Runs a change on the caller's own loop, unless a kill had interrupted its ending. */
export async function changeLoop(
  context: ToolContext,
  warnings: Set<string>,
  change: (loop: Loop) => Promise<Loop>,
): Promise<Loop> {
  const { project } = context;
  const workflow = await requireWorkflow(context, SKILL);
  requireReadableState(project, workflow);
  return withLoop(project, workflow.id, async (saved) => {
    if (saved.end) return commitLoop(context, saved, warnings);
    const loop = saved.unanswered ? await commitLoop(context, saved, warnings) : saved;
    const changed = await commitLoop(
      context,
      { ...(await change(withSession(loop, context))), unanswered: true },
      warnings,
    );
    const answered = { ...changed, unanswered: undefined };
    saveLoop(project, answered);
    return answered;
  });
}

/** Whether a submission is only the last one again, from a caller that never got its answer. */
export async function isRepeat(project: Project, loop: Loop, action: string, warnings: Set<string>): Promise<boolean> {
  const last = loop.pending ?? loop.iterations.at(-1);
  if (!loop.unanswered || !last) return false;
  const tree = await captureTree(project, loop.id, warnings);
  const isSame = tree === null ? action === last.action : tree === last.treeAfter;
  if (isSame) warnings.add('A call that was cut off had recorded this work already, so it counts once.');
  return isSame;
}

/** Gives each iteration what is known to be its own, and an equal share of the rest of what the round used. */
async function withCosts(
  root: string,
  loop: Loop,
  round: Iteration[],
): Promise<Pick<Loop, 'iterations' | 'roundStart'>> {
  const { usd, tokens, unpriced } = await spentBy(root, loop);
  const { roundStart: start } = loop;
  const roundStart = { at: Date.now(), usd, tokens };
  if (!start) return { iterations: round, roundStart };
  const share = (unit: 'usd' | 'tokens'): number =>
    Math.max(0, roundStart[unit] - start[unit] - sum(round, ({ cost }) => cost?.[unit] ?? 0)) / round.length;
  const iterations = round.map(({ cost, ...iteration }) => ({
    ...iteration,
    cost: {
      seconds: cost?.seconds ?? (roundStart.at - start.at) / 1000,
      usd: unpriced ? null : (cost?.usd ?? 0) + share('usd'),
      tokens: Math.round((cost?.tokens ?? 0) + share('tokens')),
    },
  }));
  return { iterations, roundStart };
}

function cleanUpAfter(loop: Loop, round: Iteration[]): Loop['unsettled'] {
  if (!loop.objective) return loop.parallel ? 'revert' : loop.worktree && 'commit';
  return loop.worktree || round.every(({ attempt }) => attempt?.decision !== 'kept') ? 'revert' : undefined;
}

/** Counts the iterations of a round, which is one unless attempts ran in parallel, and applies the stop rules. */
export async function conclude(
  project: Project,
  given: Loop,
  round: Iteration[],
  warnings: Set<string>,
): Promise<Loop> {
  const loop = withSteering(project, given);
  const { iterations, roundStart } = await withCosts(
    project.root,
    loop,
    round.map((each) => withUnchecked(loop.criteria, each)),
  );
  const counted: Loop = {
    ...loop,
    iterations: [...loop.iterations, ...iterations],
    pending: null,
    roundStart,
    guards: round.find(({ attempt }) => attempt?.decision === 'kept')?.outcomes ?? loop.guards,
    unsettled: cleanUpAfter(loop, round),
  };
  const budget = await spentBudget(project.root, counted, warnings);
  const decision = decide(counted, budget !== undefined);
  if (decision.directive !== 'stop') return counted;
  const reason = decision.status === 'budget' ? `The budget of ${budget?.text} is used up.` : undefined;
  return { ...counted, end: { status: decision.status, reason } };
}
