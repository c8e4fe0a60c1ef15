import { type Command, Option } from 'commander';
import { isWorker } from '../../client/caller.ts';
import { type ScheduleRequest, VIAS } from '../../learn/runners/schedule/request.ts';
import { MAX_SHARDS } from '../../learn/runners/shards/partition.ts';
import { Refusal } from '../../platform/errors.ts';
import { printable } from '../../platform/text.ts';
import { withContext } from '../context.ts';
import { note, print, printJson } from '../output.ts';
import { type AgentFlags, countUpTo, withAgentFlags } from './tick.ts';

type Flags = AgentFlags & ScheduleRequest & { remove?: boolean };

export function registerSchedule(learn: Command): void {
  const command = learn
    .command('schedule')
    .description('run ticks from cron, a /loop or GitHub Actions until the run is complete or blocked')
    .addOption(new Option('--via <kind>', 'what starts the ticks').choices(VIAS).default('cron'))
    .option('--every <interval>', '15min, 2h, 1d, or five cron fields (default: 15min; for ci, 6h)')
    .option('--shards <n>', 'for ci: jobs at once (default: 4)', countUpTo(MAX_SHARDS))
    .addOption(new Option('--remove', "remove the run's schedule from this machine").conflicts('dryRun'));
  withAgentFlags(command).action(async (flags: Flags) => {
    const { findRun } = await import('../../learn/runners/runs.ts');
    const { scheduleRun, unscheduleRun } = await import('../../learn/runners/schedule/install.ts');
    const result = await withContext((context) => {
      if (isWorker(context.caller)) throw new Refusal('A worker may not change a schedule. Submit your work and stop.');
      const run = findRun(context.project, flags.run);
      return flags.remove ? unscheduleRun(run) : scheduleRun(run, flags, context);
    });
    if (flags.json) return printJson(result);
    if (result.text) print(result.text.trimEnd());
    note(printable(result.next));
  });
}
