import type { Budget } from '../../../agents/budget.ts';
import { requireClient } from '../../../client/headless.ts';
import { UsageError } from '../../../platform/errors.ts';
import type { Shard } from '../shards/partition.ts';
import { type Agent, claudeAgent } from './agent.ts';
import { runnerAgent, runnerCommand } from './runner.ts';

export interface TickOptions {
  /** By default the `workers` setting. */
  workers?: number;
  budgets: Budget[];
  /** Over all of the run's ticks in this clone. */
  totalBudgets: Budget[];
  /** A command template. By default `B3EHIVE_AGENT_RUNNER`, or else the client. */
  runner?: string;
  /** Starts no master. */
  workersOnly?: boolean;
  shard?: Shard;
}

export function runnerOf({ runner }: TickOptions): string | undefined {
  return runner?.trim() || process.env.B3EHIVE_AGENT_RUNNER?.trim() || undefined;
}

export function checkRunnerOptions(options: TickOptions): void {
  const runner = runnerOf(options);
  if (!runner) return;
  runnerCommand(runner);
  const unmetered = [...options.budgets, ...options.totalBudgets].find(({ unit }) => unit !== 'ms');
  if (!unmetered) return;
  throw new UsageError(
    `A runner template reports no cost, so the budget of ${unmetered.text} could not be kept. Give a budget in minutes, or use Claude Code without a runner.`,
  );
}

export function chooseAgent(options: TickOptions): Agent {
  checkRunnerOptions(options);
  const runner = runnerOf(options);
  if (runner) return runnerAgent(runner);
  requireClient();
  return claudeAgent;
}
