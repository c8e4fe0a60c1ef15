import { type CommandRun, runCommand } from '../evidence/command.ts';
import { countFailures, failureExcerpt } from '../evidence/failure-excerpt.ts';
import { USER_ALLOWED } from '../evidence/permit.ts';
import { plural } from '../platform/text.ts';
import type { RefineConfig } from './config.ts';
import { type CheckedCriterion, lastNumber, satisfies } from './criteria.ts';
import type { Outcome } from './loop.ts';

export interface CheckOptions extends RefineConfig {
  cwd: string;
  log: string;
  /** How many characters of output the answer has room for. */
  room: number;
  signal: AbortSignal;
}

const MIB = 1024 * 1024;

function howItEnded(run: CommandRun, timeoutSeconds: number): string {
  if (run.timedOut) return `timed out after ${timeoutSeconds} s, and was ended (refine.checkTimeoutSeconds)`;
  if (run.exitCode === null) return 'ended without an exit code';
  return `exit ${run.exitCode}${run.notStarted && run.exitCode !== 126 ? ', command not found' : ''}`;
}

function judge(criterion: CheckedCriterion, run: CommandRun, ended: string): Omit<Outcome, 'id' | 'decidedBy'> {
  const passed = run.exitCode === 0;
  if (criterion.kind === 'command') {
    const failures = passed || run.timedOut ? undefined : countFailures(run.output);
    return { met: passed, failures, evidence: failures ? `${ended}, ${plural(failures, 'failure')}` : ended };
  }
  if (!passed) return { met: false, evidence: `no value, as the run failed: ${ended}` };
  const value = lastNumber(run.unmasked.stdout);
  if (value === null)
    return { met: false, evidence: 'no value: it printed no number on standard output, or one with a decimal comma' };
  const met = satisfies(value, criterion.comparison, criterion.bound);
  return {
    met,
    value,
    evidence: `${value}, ${met ? 'which is' : 'and must be'} ${criterion.comparison} ${criterion.bound}`,
  };
}

export async function runCheck(criterion: CheckedCriterion, options: CheckOptions): Promise<Outcome> {
  const spec = {
    command: criterion.command,
    cwd: options.cwd,
    env: { STOA_ROLE: undefined },
    timeoutMs: options.checkTimeoutSeconds * 1000,
    signal: options.signal,
    log: { path: options.log, maxBytes: options.maxLogMb * MIB, setting: 'refine.maxLogMb' },
  };
  const run = await runCommand(spec, USER_ALLOWED);
  const verdict = judge(criterion, run, howItEnded(run, options.checkTimeoutSeconds));
  const cut = run.logProblem && `It printed ${Math.round(run.outputBytes / MIB)} MiB. ${run.logProblem}`;
  const output = [!verdict.met && failureExcerpt(run.output, options.room), cut].filter(Boolean).join('\n');
  return { id: criterion.id, decidedBy: 'code', ...verdict, output: output || undefined, log: options.log };
}
