// Puts a run on a schedule, once a dry run has shown that a tick would work there.

import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { parseBudget } from '../../../agents/budget.ts';
import { credentialsLeftOut } from '../../../client/connection.ts';
import { rhythmOf } from '../../../client/schedule.ts';
import { Refusal, UsageError } from '../../../platform/errors.ts';
import { tryGit } from '../../../platform/git.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { runProcess } from '../../../platform/process.ts';
import { posixWords } from '../../../platform/shell-quote.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { CONFIG_FILE } from '../../model/paths.ts';
import type { Run } from '../../model/run.ts';
import { readStatus } from '../../queue/work/status.ts';
import { cronLine, requireCrontab, setCronLine } from '../cron/crontab.ts';
import { placeOf } from '../cron/location.ts';
import { removeSchedule } from '../cron/remove.ts';
import { checkRunnerOptions, type TickOptions } from '../tick/options.ts';
import { logFolder } from '../tick/scratch.ts';
import { githubWorkflow } from './github-workflow.ts';
import { helperScript } from './helper.ts';
import { type Interval, parseInterval } from './interval.ts';
import type { Scheduled, ScheduleRequest } from './request.ts';

const DEFAULT_EVERY = { cron: '15min', loop: '15min', ci: '6h' };
const DEFAULT_SHARDS = 4;
const GITHUB_SHORTEST_S = 300;

function tickArguments({ id }: Run, request: ScheduleRequest, cwd: string): string[] {
  const { workers, budget = [], totalBudget = [], runner, envFrom } = request;
  const flags = [
    ['run', id],
    ['workers', workers],
    ...budget.map((amount) => ['budget', amount]),
    ...totalBudget.map((amount) => ['total-budget', amount]),
    ['runner', runner],
    ['env-from', envFrom && resolve(cwd, envFrom)],
  ];
  return flags.flatMap(([name, value]) => (value === undefined ? [] : `--${name}=${value}`));
}

function checkRequest(request: ScheduleRequest, { short, cron }: Interval): void {
  const { via, shards, runner, envFrom, budget = [], totalBudget = [] } = request;
  const options: TickOptions = { runner, budgets: budget.map(parseBudget), totalBudgets: totalBudget.map(parseBudget) };
  checkRunnerOptions(options);
  if (via !== 'ci' && shards !== undefined) throw new UsageError('Only a ci schedule has shards.');
  if (via === 'ci' && (rhythmOf(cron)?.shortestS ?? Infinity) < GITHUB_SHORTEST_S)
    throw new UsageError('GitHub runs a schedule at most every 5 minutes. Give a longer interval.');
  if (via === 'loop' && !short) throw new UsageError('/loop takes an interval such as 15min, and no cron fields.');
  if (via === 'ci' && (envFrom || totalBudget.length > 0)) {
    throw new UsageError(
      'A CI job starts afresh each time, so it has no total budget and no environment file. Give a budget for each job.',
    );
  }
  if (via !== 'ci' && process.platform === 'win32') {
    throw new Refusal(
      `Windows has no cron. Run \`${stoaCommand('learn tick')}\` from the Task Scheduler, or schedule through \`ci\`.`,
    );
  }
  if (via === 'cron') requireCrontab();
}

async function throughCi(run: Run, request: ScheduleRequest, cron: string, words: string[]): Promise<Scheduled> {
  const config = `${run.root}/${CONFIG_FILE}`;
  if ((await tryGit(run.project.root, ['cat-file', '-e', `HEAD:${config}`])) === null) {
    throw new Refusal(`${config} is not committed, so CI would find no run. Commit ${run.root} first.`);
  }
  const text = githubWorkflow(run, { cron, shards: request.shards ?? DEFAULT_SHARDS, tickArguments: words });
  const next = `Save this as .github/workflows/stoa-learn-${run.id}.yml. Its first lines name the secret and the variable that it needs.`;
  return { run: run.id, changed: false, text, next };
}

/** Runs the very script that the schedule will, and for cron with no more environment than cron gives. */
async function validate(script: string, { via }: ScheduleRequest, { signal }: ToolContext): Promise<void> {
  const { LOGNAME } = process.env;
  const env = via === 'cron' ? { HOME: homedir(), LOGNAME, PATH: '/usr/bin:/bin', SHELL: '/bin/sh' } : process.env;
  const { exitCode, output } = await runProcess(['/bin/sh', script, '--dry-run'], { cwd: '/', env, signal });
  signal.throwIfAborted();
  if (exitCode === 0) return;
  const where = via === 'cron' ? " in cron's bare environment" : '';
  throw new Refusal(`Nothing was scheduled, because a dry run failed${where}. ${output.trim()}`);
}

function leftOutNotice(): string | false {
  const names = credentialsLeftOut();
  return (
    names.length > 0 &&
    `The script holds no credential, so it lacks ${names.join(', ')}. If agents need that, put it in a file that only you can read and name it with --env-from.`
  );
}

function loopLine(helper: string, { short }: Interval): string {
  return `/loop ${short} Run \`${posixWords(['/bin/sh', helper])}\` in the background, and report its last line when it ends. If that line says that the schedule is removed, or the script is gone, delete this loop's job.`;
}

async function onThisMachine(
  run: Run,
  request: ScheduleRequest,
  interval: Interval,
  context: ToolContext,
): Promise<Scheduled> {
  const { via, dryRun, totalBudget = [] } = request;
  const { tag, folder, helper, cronMark } = placeOf(run);
  const text =
    via === 'cron'
      ? cronLine(interval.cron, posixWords(['/bin/sh', helper, '--log']), tag)
      : loopLine(helper, interval);
  const staged = `${folder}.${process.pid}.sh`;
  mkdirSync(resolve(folder, '..'), { recursive: true });
  try {
    writeFileSync(staged, helperScript(run, tickArguments(run, request, context.cwd)), { mode: 0o700 });
    await validate(staged, request, context);
    if (dryRun) return { run: run.id, changed: false, text, next: 'The dry run passed. Nothing was scheduled.' };
    if (via === 'cron') await setCronLine(tag, text);
    else await removeSchedule(run);
    mkdirSync(folder, { recursive: true });
    if (via === 'cron') writeFileSync(cronMark, '');
    renameSync(staged, helper);
  } finally {
    rmSync(staged, { force: true });
  }
  const next = [
    via === 'cron'
      ? 'This line is in your crontab until the run is complete or blocked.'
      : 'Type this line in Claude Code.',
    `Logs go to ${logFolder(run)}.`,
    via === 'cron' && !request.envFrom && leftOutNotice(),
    totalBudget.length === 0 && 'No total budget is set.',
  ];
  return { run: run.id, changed: true, text, next: next.filter(Boolean).join(' ') };
}

export async function scheduleRun(run: Run, request: ScheduleRequest, context: ToolContext): Promise<Scheduled> {
  const interval = parseInterval(request.every ?? DEFAULT_EVERY[request.via]);
  checkRequest(request, interval);
  if ((await readStatus(run, context)).complete)
    throw new Refusal(`${run.root} is complete, so there is nothing to schedule.`);
  if (request.via !== 'ci') return onThisMachine(run, request, interval, context);
  return throughCi(run, request, interval.cron, tickArguments(run, request, context.cwd));
}

export async function unscheduleRun(run: Run): Promise<Scheduled> {
  const changed = await removeSchedule(run);
  const next = changed
    ? 'The schedule is removed. A tick that is under way goes on to its end.'
    : `${run.root} has no schedule on this machine.`;
  return { run: run.id, changed, next };
}
