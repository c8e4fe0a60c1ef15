import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type CommandRun, runCommand } from '../evidence/command.ts';
import { countFailures, failureExcerpt } from '../evidence/failure-excerpt.ts';
import { maskOutput } from '../evidence/output.ts';
import { USER_ALLOWED } from '../evidence/permit.ts';
import type { Trial } from '../evidence/trial/trial.ts';
import { Refusal } from '../platform/errors.ts';
import { plural, truncate } from '../platform/text.ts';
import { workflowDir } from '../workflow/record.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { type RefineConfig, readRefineConfig } from './config.ts';
import { type CheckedCriterion, satisfies } from './criteria.ts';
import type { Loop, Outcome } from './loop.ts';
import { countLinesLike, readMetric } from './metric.ts';
import { workEnvironment } from './worktree/place.ts';

export interface CheckOptions extends RefineConfig {
  cwd: string;
  log: string;
  /** How many characters of output the answer has room for. */
  room: number;
  signal: AbortSignal;
  env?: NodeJS.ProcessEnv;
}

export interface CheckResult {
  outcome: Outcome;
  run: CommandRun;
}

const MIB = 1024 * 1024;
const OUTPUT_ROOM = { each: 4000, all: 12_000 };

/** How a check of this loop runs, in place or in `trial`. `round` names its log, and is by default the iteration under way. */
export function checkOptions(
  { project, signal }: ToolContext,
  loop: Loop,
  id: string,
  round: string | number = loop.iterations.length,
  trial?: Trial,
): CheckOptions {
  if (!existsSync(loop.cwd))
    throw new Refusal(`${loop.cwd}, where the checks run, is gone. Bring it back, or /stoa:cancel.`);
  const checks = loop.criteria.filter(({ kind }) => kind !== 'judged');
  const room = Math.min(OUTPUT_ROOM.each, OUTPUT_ROOM.all / checks.length);
  const log = join(workflowDir(project, loop.id), 'checks', `${round}-${id}.log`);
  return {
    ...readRefineConfig(project.root),
    cwd: loop.cwd,
    env: workEnvironment(project, loop, trial),
    log,
    room,
    signal,
  };
}

function howItEnded(run: CommandRun, timeoutSeconds: number): string {
  if (run.timedOut) return `timed out after ${timeoutSeconds} s, and was ended (refine.checkTimeoutSeconds)`;
  if (run.exitCode === null) return 'ended without an exit code';
  return `exit ${run.exitCode}${run.notStarted && run.exitCode !== 126 ? ', command not found' : ''}`;
}

function judge(criterion: CheckedCriterion, run: CommandRun, ended: string): Omit<Outcome, 'id' | 'decidedBy'> {
  const passed = run.exitCode === 0;
  const facts = { exitCode: run.exitCode, tests: { passed: run.tests.passed, failed: run.tests.failed } };
  if (criterion.kind === 'command') {
    const failures = passed || run.timedOut ? undefined : countFailures(run.output);
    return { met: passed, failures, facts, evidence: failures ? `${ended}, ${plural(failures, 'failure')}` : ended };
  }
  if (!passed) return { met: false, facts, evidence: `no value, as the run failed: ${ended}` };
  const metric = readMetric(run.unmasked.stdout);
  const line = truncate(maskOutput(metric.line ?? ''), 200);
  const source = line && line !== String('value' in metric && metric.value) ? `, from "${line}"` : '';
  if ('problem' in metric) return { met: false, facts, evidence: `no value: ${metric.problem}${source}` };
  const met = satisfies(metric.value, criterion.comparison, criterion.bound);
  return {
    met,
    value: metric.value,
    facts: { ...facts, line, likeLines: countLinesLike(metric.line, run.unmasked.stdout) },
    evidence: `${metric.value}, ${met ? 'which is' : 'and must be'} ${criterion.comparison} ${criterion.bound}${source}`,
  };
}

export async function runCheck(criterion: CheckedCriterion, options: CheckOptions): Promise<CheckResult> {
  const spec = {
    command: criterion.command,
    cwd: options.cwd,
    env: { ...options.env, STOA_ROLE: undefined },
    timeoutMs: options.checkTimeoutSeconds * 1000,
    signal: options.signal,
    log: { path: options.log, maxBytes: options.maxLogMb * MIB, setting: 'refine.maxLogMb' },
  };
  const run = await runCommand(spec, USER_ALLOWED);
  const verdict = judge(criterion, run, howItEnded(run, options.checkTimeoutSeconds));
  const cut = run.logProblem && `It printed ${Math.round(run.outputBytes / MIB)} MiB. ${run.logProblem}`;
  const output = [!verdict.met && failureExcerpt(run.output, options.room), cut].filter(Boolean).join('\n');
  return {
    run,
    outcome: { id: criterion.id, decidedBy: 'code', ...verdict, output: output || undefined, log: options.log },
  };
}

/** Runs a check in a scratch copy of the folder that `options` name. */
export function runCheckIn(trial: Trial, criterion: CheckedCriterion, options: CheckOptions): Promise<CheckResult> {
  const command = trial.translate(criterion.command);
  return runCheck({ ...criterion, command }, { ...options, cwd: trial.pathOf(options.cwd) });
}
