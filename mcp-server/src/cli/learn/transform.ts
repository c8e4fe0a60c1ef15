// The commands that only a transform has.
import type { Command } from 'commander';
import { showPath } from '../../learn/model/paths.ts';
import { removeSchedule } from '../../learn/runners/cron/remove.ts';
import { runContractCommands, transformRun } from '../../learn/tools/transform.ts';
import { Refusal } from '../../platform/errors.ts';
import { plural, printable } from '../../platform/text.ts';
import { runTool, withContext } from '../context.ts';
import { paint, print, printJson } from '../output.ts';
import { RUN_FLAG } from './run.ts';

interface Flags {
  run?: string;
  json?: boolean;
}

async function verify({ permit, json, ...flags }: Flags & { permit?: boolean }): Promise<void> {
  const run = await withContext(async (context) => transformRun(context, flags.run));
  const { commands } = (await import('../../learn/modes/transform/contract.ts')).contractOf(run);
  if (commands.length === 0) throw new Refusal('The contract has no commands.');
  if (!permit && !(await import('../../learn/modes/transform/permits.ts')).contractPermit(run).isGranted()) {
    const listed = commands.map((command) => `  ${command}\n`).join('');
    throw new Refusal(
      `These commands come from the repository, and have not been permitted in this clone:\n${listed}If you trust them and the code that they run, add --permit.`,
    );
  }
  const verified = await runTool(runContractCommands, { commands, run: run.id });
  const { open, results, sentBack } = verified;
  if (results.some(({ passed }) => !passed) || (open > 0 && !permit)) process.exitCode = 1;
  if (json) return printJson(verified);
  if (open > 0)
    print(
      `The commands are permitted, and will run once ${plural(open, 'more source is', 'more sources are')} submitted.`,
    );
  for (const { command, failure } of results) {
    print(failure ? `${paint('red', 'failed')}  ${printable(failure)}` : `${paint('green', 'passed')}  ${command}`);
  }
  if (sentBack.length > 0) print(`\nSent back to the workers: ${sentBack.map(showPath).join(', ')}`);
}

async function rollback({ keepTargets, json, ...flags }: Flags & { keepTargets?: boolean }): Promise<void> {
  const outcome = await withContext(async (context) => {
    if (context.caller.role) throw new Refusal('Only a person may roll a run back.');
    const run = transformRun(context, flags.run);
    const rolledBack = await (await import('../../learn/modes/transform/rollback.ts')).rollBack(run, { keepTargets });
    await removeSchedule(run);
    return rolledBack;
  });
  if (json) return printJson(outcome);
  const { removed, restored, retired } = outcome;
  for (const path of restored) print(`Restored ${showPath(path)}`);
  print(
    keepTargets
      ? `The targets stay, and the run's record is now in ${retired}. Lock the new contract with \`stoa learn init\`.`
      : removed.length + restored.length === 0
        ? `The run's record is now in ${retired}. No target was moved: the run had changed none since its lock.`
        : `${plural(removed.length + restored.length, 'target')} and the run's record are now in ${retired}.`,
  );
}

export function registerTransform(learn: Command): void {
  learn
    .command('verify')
    .description("run a transform's commands on its targets; exits 1 unless they all pass")
    .option('--permit', 'allow the commands in this clone, now and whenever the run needs them')
    .option(...RUN_FLAG)
    .option('--json', 'print JSON')
    .action(verify);
  learn
    .command('rollback')
    .description('undo a transform: retire its targets and its record, and restore the files that it replaced')
    .option('--keep-targets', 'retire only the record, so that a changed contract can take the targets over')
    .option(...RUN_FLAG)
    .option('--json', 'print JSON')
    .action(rollback);
}
