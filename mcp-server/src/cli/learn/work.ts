import type { Command } from 'commander';
import { parseShard } from '../../learn/runners/shards/partition.ts';
import { type AgentFlags, tickAction, withAgentFlags } from './tick.ts';

export function registerWork(learn: Command): void {
  withAgentFlags(learn.command('work'))
    .description('run headless workers and no master')
    .option('--shard <i/n>', "take one of n even parts of the manifest, and write only that part's own files")
    .action(({ shard, ...flags }: AgentFlags & { shard?: string }) =>
      tickAction(flags, { workersOnly: true, shard: shard === undefined ? undefined : parseShard(shard) }),
    );
}
