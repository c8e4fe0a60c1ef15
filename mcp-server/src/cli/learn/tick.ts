import { parseEnv } from 'node:util';
import { type Command, InvalidArgumentError } from 'commander';
import { parseBudget } from '../../agents/budget.ts';
import { MAX_WORKERS } from '../../learn/model/run.ts';
import type { Status } from '../../learn/queue/work/status.ts';
import type { DryRun } from '../../learn/runners/tick/dry-run.ts';
import type { TickOptions } from '../../learn/runners/tick/options.ts';
import { exitCodeOf } from '../../learn/runners/tick/outcome.ts';
import type { TickResult } from '../../learn/runners/tick/tick.ts';
import { Refusal } from '../../platform/errors.ts';
import { readText } from '../../platform/files.ts';
import { plural, printable, timestamp } from '../../platform/text.ts';
import { dollars, duration } from '../../view/format.ts';
import { withContext } from '../context.ts';
import { note, paint, print, printJson } from '../output.ts';

export interface AgentFlags {
  run?: string;
  workers?: number;
  budget?: string[];
  totalBudget?: string[];
  runner?: string;
  envFrom?: string;
  dryRun?: boolean;
  json?: boolean;
}

const SHOWN_PROBLEMS = 10;

export function countUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`);
  };
}

export function withAgentFlags(command: Command): Command {
  const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];
  return command
    .option('--run <id>', 'which run, where the project has several')
    .option('--workers <n>', 'agents at once (default: the workers setting)', countUpTo(MAX_WORKERS))
    .option('--budget <amount>', 'for one tick: 5usd, 2Mtok or 30min; may be repeated', collect)
    .option('--total-budget <amount>', "the same, over all of the run's ticks in this clone", collect)
    .option('--runner <template>', 'the command of another agent (default: $B3EHIVE_AGENT_RUNNER, else Claude Code)')
    .option('--env-from <file>', 'NAME=value lines for the agents, such as an API key')
    .option('--dry-run', 'check all that is needed, and start or change nothing')
    .option('--json', 'print JSON');
}

function loadEnvironment(path: string): void {
  const text = readText(path);
  if (text === null) throw new Refusal(`${path}, named by --env-from, does not exist.`);
  // Line by line, since Node's parser joins a blank or stray line to the next name.
  for (const [at, line] of text.split('\n').entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    if (!/^\s*(export )?[a-z_]\w*\s*=/i.test(line)) throw new Refusal(`${path}, line ${at + 1}, is not NAME=value.`);
    Object.assign(process.env, parseEnv(line.trim()));
  }
}

function describeMarks({ accepted, provisional, open, parked, stale }: Status): string {
  const extra = [parked > 0 && `${parked} parked`, stale > 0 && `${stale} stale`].filter(Boolean).join(', ');
  return `${accepted} [x], ${provisional} [_], ${open} [ ]${extra && ` (${extra})`}`;
}

function printDryRun({ run, agent, workers, disk, status }: DryRun): void {
  print(`Run      ${run}: ${describeMarks(status)}`);
  print(`Agent    ${printable(agent)}`);
  print(`Workers  ${workers}`);
  print(`Disk     ${printable(disk)}`);
  print(paint('green', 'A tick can run.'));
}

function printResult({ outcome, message, unscheduled, spent, status }: TickResult): void {
  for (const problem of outcome === 'blocked' ? (status?.problems.slice(0, SHOWN_PROBLEMS) ?? []) : []) {
    print(`  ${printable(problem.message)}`);
  }
  const cost = spent.tokens > 0 ? `${dollars(spent.usd)}, ${plural(spent.tokens, 'token')}, ` : '';
  if (status) print(`${describeMarks(status)}; ${cost}${duration(spent.minutes * 60)}`);
  const colour = outcome === 'complete' ? 'green' : exitCodeOf(outcome) === 0 ? 'yellow' : 'red';
  print(`${paint(colour, outcome)}: ${printable(message)}${unscheduled ? ' The schedule is removed.' : ''}`);
}

export async function tickAction(flags: AgentFlags, part: Pick<TickOptions, 'workersOnly' | 'shard'>): Promise<void> {
  const { workers, runner, budget = [], totalBudget = [] } = flags;
  const options = {
    ...part,
    workers,
    runner,
    budgets: budget.map(parseBudget),
    totalBudgets: totalBudget.map(parseBudget),
  };
  if (flags.envFrom) loadEnvironment(flags.envFrom);
  const { findRun } = await import('../../learn/runners/runs.ts');
  if (flags.dryRun) {
    const { dryRun } = await import('../../learn/runners/tick/dry-run.ts');
    const found = await withContext((context) => dryRun(findRun(context.project, flags.run), options, context));
    return flags.json ? printJson(found) : printDryRun(found);
  }
  const { runTick } = await import('../../learn/runners/tick/tick.ts');
  const say = (text: string): void => note(`${process.stderr.isTTY ? '' : `${timestamp()} `}${printable(text)}`);
  const result = await withContext((context) =>
    runTick(findRun(context.project, flags.run), options, { ...context, say }),
  );
  process.exitCode = exitCodeOf(result.outcome);
  return flags.json ? printJson(result) : printResult(result);
}

export function registerTick(learn: Command): void {
  withAgentFlags(learn.command('tick'))
    .description('run headless workers and the master until the run is complete or blocked, or a budget is spent')
    .action((flags: AgentFlags) => tickAction(flags, {}));
}
