import type { Command } from 'commander';
import { showPath } from '../../learn/model/paths.ts';
import { undoRun } from '../../learn/runners/undo.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { plural, someOf } from '../../platform/text.ts';
import { withContext } from '../context.ts';
import { print, printJson } from '../output.ts';
import { RUN_FLAG } from './run.ts';

interface Flags {
  run?: string;
  keepTargets?: boolean;
  json?: boolean;
}

async function rollback({ keepTargets, json, ...flags }: Flags): Promise<void> {
  const outcome = await withContext((context) => undoRun(context, flags.run, { keepTargets }));
  if (json) return printJson(outcome);
  const { removed, restored, kept, retired } = outcome;
  for (const path of restored) print(`Restored ${showPath(path)}`);
  if (kept.length > 0) print(`Left in place, because a person wrote or edited them: ${someOf(kept.map(showPath), 10)}`);
  print(
    keepTargets
      ? `The targets stay, and the run's record is now in ${retired}. Lock the new contract with \`${stoaCommand('learn init')}\`.`
      : removed.length + restored.length === 0
        ? `The run's record is now in ${retired}. No target was moved: the run had changed none since its lock.`
        : `${plural(removed.length + restored.length, 'target')} and the run's record are now in ${retired}.`,
  );
}

export function registerRollback(learn: Command): void {
  learn
    .command('rollback')
    .description('undo a run: retire what it wrote and its record, and restore the files that it replaced')
    .option('--keep-targets', 'retire only the record, so that a changed contract can take the targets over')
    .option(...RUN_FLAG)
    .option('--json', 'print JSON')
    .action(rollback);
}
