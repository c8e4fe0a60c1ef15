// A run inside a session: the main agent only starts the agents that each round names.

import type * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import { randomId } from '../../../platform/hash.ts';
import { sum } from '../../../platform/numbers.ts';
import { plural } from '../../../platform/text.ts';
import { endWorkflow, findWorkflow, recordStep, requireWorkflow, startWorkflow } from '../../../workflow/lifecycle.ts';
import { type Step, saveClosingReport, type Workflow } from '../../../workflow/record.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { chargeSession, leaseStop } from '../../looper/nested.ts';
import { announce } from '../../model/events.ts';
import { CHECKLIST_FILE, runtimeDir } from '../../model/paths.ts';
import { type Claim, modeOf, type Run, SKILL } from '../../model/run.ts';
import { readSettings } from '../../model/settings.ts';
import { refreshRun } from '../../queue/lock/relock.ts';
import { listRuns } from '../../queue/store/locate.ts';
import { listPending } from '../../queue/store/pending.ts';
import { type RunState, withRunState } from '../../queue/store/run-state.ts';
import { expireClaims, releaseClaims } from '../../queue/work/attempts.ts';
import { describeCounts, readStatus, type Status } from '../../queue/work/status.ts';
import { cleanupRun } from '../cleanup.ts';
import { removeSchedule } from '../cron/remove.ts';
import { findRun, groupedRuns } from '../runs.ts';
import { planRound, planTeam, type Round, type roundSchema } from './plan-round.ts';
import { type Ending, renderReport } from './report.ts';
import { readSessionRun, saveSessionRun } from './state.ts';
import { Team } from './team.ts';

type Answer = z.output<typeof roundSchema>;

const MAX_IDLE_ROUNDS = 3;

function stepOf(run: Run, phaseName: string, progress: string): Step {
  return {
    phase: '2',
    phaseName,
    nextAction: 'Call nextLearnRound, and start the agents that it names',
    context: `Mode: ${run.config.mode}\nChecklist: ${run.root}/${CHECKLIST_FILE}\n${progress}`,
    briefing: `The learn run in ${run.root} is unfinished. ${progress} Call nextLearnRound with {"together":true} and start the agents that it names, until its directive is "stop". Write no artifact yourself.`,
    filesModified: [`${run.root}/`],
  };
}

/** Makes the run this session's work, from now on resumed by the Stop hook. */
export async function joinRun(context: ToolContext, run: Run, story: string): Promise<string[]> {
  const { project } = context;
  const step = stepOf(run, 'Locked', 'Its manifest is locked.');
  const save = (id: string): void =>
    saveSessionRun(project, id, { ...readSessionRun(project, id), run: run.id, idleRounds: 0 });
  const known = findWorkflow(context, SKILL);
  if (!known)
    return (await startWorkflow(context, { skill: SKILL, story, step, prepare: (_, { id }) => save(id) })).warnings;
  save(known.id);
  await recordStep(project, known.id, step);
  return [];
}

/** Undefined if the session goes on with the run of another language. */
async function stop(
  context: ToolContext,
  id: string,
  status: Status,
  ending: Ending,
  cause?: string,
): Promise<Answer | undefined> {
  const { project } = context;
  const run = findRun(project, status.run);
  const sessionRun = readSessionRun(project, id);
  const own = { run: run.id, report: await renderReport(run, status, ending, cause), isBlocked: ending === 'blocked' };
  const finished = [...(sessionRun.finished ?? []), own];
  // What stalls one language would stall the next, but pages that wait for a person need not hold it up.
  const mayGoOn = ending !== 'blocked' || status.open <= status.parked;
  const next = mayGoOn && groupedRuns(run).find((other) => !finished.some((each) => each.run === other.id));
  if (next) {
    saveSessionRun(project, id, { run: next.id, rounds: sessionRun.rounds, standing: '', idleRounds: 0, finished });
    return undefined;
  }
  saveSessionRun(project, id, { ...sessionRun, finished: undefined });
  const report = finished.map((each) => each.report).join('\n\n');
  saveClosingReport(project, id, report);
  await endWorkflow(project, id, finished.some(({ isBlocked }) => isBlocked) ? 'blocked' : 'ended');
  return { directive: 'stop', agents: [], progress: describeCounts(status), report, next: 'Show the report as it is.' };
}

/** The status, after taking in whatever changed since the last round. */
async function catchUp(run: Run, context: ToolContext): Promise<Status> {
  const status = await readStatus(run, context);
  const isBehind =
    status.stale > 0 || status.problems.some(({ kind }) => ['manifest_changed', 'commands_not_run'].includes(kind));
  if (!isBehind && !listPending(run).some((name) => name.endsWith('.submitted.json'))) return status;
  return readStatus((await refreshRun(run, context)).run, context);
}

function standingOf({ run, set }: RunState): string {
  const attempts = sum(set.open, (entry) => entry.attempts);
  return [set.open.size, set.provisional.size, attempts, listPending(run).length].join();
}

function startAgents(run: Run, { agents, workers, team }: Round, progress: string): Answer {
  if (team) Team.start(runtimeDir(run), team);
  const input = JSON.stringify({ ended: workers.length > 0 ? workers : undefined, together: team && true });
  const next = `Start all of \`agents\` in one message, each as one Agent call with exactly these fields and no name. If they go to the background, end your turn to wait. When every one has ended, also by failing, call nextLearnRound${input === '{}' ? '' : ` with ${input}`}.${team ? ` But if one replies with the run's report, the run has ended: show that as it is.` : ''}`;
  return { directive: workers.length > 0 ? 'work' : 'review', agents, progress, next };
}

/** The agents to start right after a lock, which saves the main agent a request. Nothing is recorded of them. */
export async function firstRound(context: ToolContext, run: Run): Promise<Pick<Answer, 'agents' | 'next'> | undefined> {
  const { id } = await requireWorkflow(context, SKILL);
  const prefix = `${id}-${randomId().slice(0, 4)}`;
  const settings = readSettings(context.project.root);
  const round = await withRunState(run, (state) =>
    state.claims.length > 0 ? undefined : planTeam(state, settings, prefix),
  );
  return round?.team && startAgents(run, round, '');
}

function hold(workers: string[], progress: string, together: boolean): Answer {
  const next = `Workers of this session still hold claims: ${workers.join(', ')}. If they are running, end your turn to wait. Once they have ended, call nextLearnRound with ${JSON.stringify({ ended: workers, together: together || undefined })}.`;
  return { directive: 'hold', agents: [], progress, next };
}

function whyIdle({ parked }: Status, claims: Claim[]): string {
  if (claims.length > 0)
    return `What is left waits for ${plural(claims.length, 'claim')} of workers outside this session.`;
  return parked > 0 ? `${plural(parked, 'item is', 'items are')} parked for a person.` : 'The coverage check fails.';
}

async function roundOfRun(context: ToolContext, ended: string[], together: boolean): Promise<Answer | undefined> {
  const { project, caller } = context;
  const { id, step } = await requireWorkflow(context, SKILL);
  const sessionRun = readSessionRun(project, id);
  if (sessionRun.run === undefined) throw new Refusal(step.briefing);
  const run = findRun(project, sessionRun.run);
  await chargeSession(run, caller);
  const isOwn = ({ session }: Claim): boolean => session === caller.session;
  await releaseClaims(run, (claim) => isOwn(claim) && ended.includes(claim.worker));
  if ((await catchUp(run, context)).complete) return stop(context, id, await cleanupRun(run, context), 'complete');

  const mode = await modeOf(run);
  const rounds = sessionRun.rounds + 1;
  const { round, claims, standing, counts } = await withRunState(run, async (state) => {
    await expireClaims(state, mode);
    const { open, provisional, entries } = state.set;
    const accepted = entries.length - open.size - provisional.size;
    return {
      round: (together ? planTeam : planRound)(state, readSettings(project.root), `${id}-${rounds}`),
      claims: state.claims,
      standing: standingOf(state),
      counts: { open: open.size, provisional: provisional.size, accepted, stale: 0 },
    };
  });
  const progress = `${describeCounts(counts)}.`;
  const holders = [...new Set(claims.filter(isOwn).map(({ worker }) => worker))];
  if (holders.length > 0) return hold(holders, progress, together);
  const refusal = round.workers.length > 0 ? await leaseStop(run) : undefined;
  if (refusal) return stop(context, id, await readStatus(run, context), 'blocked', refusal.message);
  const idleRounds = standing === sessionRun.standing ? sessionRun.idleRounds + 1 : 0;
  saveSessionRun(project, id, { ...sessionRun, run: run.id, rounds, standing, idleRounds });
  if (round.agents.length > 0 && idleRounds < MAX_IDLE_ROUNDS) {
    await recordStep(project, id, stepOf(run, round.workers.length > 0 ? 'Workers' : 'Master', progress));
    return startAgents(run, round, progress);
  }
  const status = await readStatus(run, context);
  if (run.config.parentLease !== undefined && status.open === 0) return stop(context, id, status, 'submitted');
  if (round.agents.length === 0 && claims.length === 0) {
    await announce(run, { type: 'blocked', problems: status.problems });
    await removeSchedule(run);
  }
  const stalled = `${MAX_IDLE_ROUNDS} rounds in a row changed nothing: the agents fail, are rate-limited, or are denied their tools.`;
  return stop(context, id, status, 'blocked', round.agents.length > 0 ? stalled : whyIdle(status, claims));
}

/** By session: the last answer of a run that a team ended, for a main agent that asks all the same. */
const endedByTeam = new Map<string | undefined, Answer>();

/** Lets the last agent of a team end a complete run, which saves the main agent a request. Gives the report. */
export async function endWithTeam(context: ToolContext, run: Run): Promise<string | undefined> {
  const workflow = findWorkflow(context, SKILL);
  const isOnlyRun =
    workflow?.paused === null &&
    readSessionRun(context.project, workflow.id).run === run.id &&
    groupedRuns(run).length <= 1;
  if (!isOnlyRun || !(await readStatus(run, context)).complete) return undefined;
  const answer = await stop(context, workflow.id, await cleanupRun(run, context), 'complete');
  if (answer) endedByTeam.set(context.caller.session, answer);
  return answer?.report;
}

export async function nextRound(context: ToolContext, ended: string[], together: boolean): Promise<Answer> {
  const last = endedByTeam.get(context.caller.session);
  if (last && !findWorkflow(context, SKILL)) return last;
  endedByTeam.delete(context.caller.session);
  return (await roundOfRun(context, ended, together)) ?? nextRound(context, [], together);
}

function lockedRun({ project }: ToolContext, { id }: Workflow): Run | undefined {
  const { run } = readSessionRun(project, id);
  return listRuns(project).some((each) => each.id === run) ? findRun(project, run) : undefined;
}

/** The workers of an earlier session went with it, so their claims need not run out first. */
export async function resumeRun(context: ToolContext, workflow: Workflow): Promise<void> {
  const run = lockedRun(context, workflow);
  if (!run) return;
  const isLeft = ({ worker, session }: Claim): boolean =>
    worker.startsWith(workflow.id) && session !== context.caller.session;
  await releaseClaims(run, isLeft, { pardon: true });
  saveSessionRun(context.project, workflow.id, { ...readSessionRun(context.project, workflow.id), standing: '' });
  await recordStep(
    context.project,
    workflow.id,
    stepOf(run, 'Resumed', `${describeCounts(await readStatus(run, context))}.`),
  );
}

export async function cancelRun(context: ToolContext, workflow: Workflow): Promise<string> {
  try {
    const run = lockedRun(context, workflow);
    if (!run) return 'The learn run was cancelled. No manifest is locked for it.';
    const isOwn = ({ worker, session }: Claim): boolean => worker.startsWith(workflow.id) || session === workflow.owner;
    Team.end(runtimeDir(run));
    await releaseClaims(run, isOwn, { pardon: true });
    return await renderReport(run, await readStatus(run, context), 'cancelled');
  } catch (error) {
    // A damaged record must not keep a session in its workflow.
    if (error instanceof Refusal) return `The learn run was cancelled. Its record cannot be read: ${error.message}`;
    throw error;
  }
}
