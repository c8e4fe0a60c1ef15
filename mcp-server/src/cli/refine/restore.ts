import { type Command, InvalidArgumentError } from 'commander';
import { replacedStates } from '../../evidence/trees/restore.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { plural, printable, someOf } from '../../platform/text.ts';
import { readLoop } from '../../refine/loop.ts';
import { latestLoop, openTrees, STATE_ID_LENGTH } from '../../refine/restore.ts';
import { restoreIteration } from '../../refine/tools.ts';
import { runTool } from '../context.ts';
import { print, printJson } from '../output.ts';
import { show } from '../show.ts';
import { withLoopContext } from './context.ts';

interface Options {
  json?: boolean;
  id?: string;
  undo?: boolean;
  state?: string;
  list?: boolean;
}

function list({ json, id }: Options): Promise<void> {
  return withLoopContext(async (context) => {
    const loop = readLoop(context.project, latestLoop(context, id).id);
    const states = replacedStates(openTrees(context.project, loop)).map(({ tree, at }) => ({
      state: tree.slice(0, STATE_ID_LENGTH),
      replacedAt: at,
    }));
    if (json) printJson({ states });
    else if (states.length === 0) print('No restore has replaced anything in this loop.');
    else show([{ table: ['State', 'Replaced at'], rows: states.map(({ state, replacedAt }) => [state, replacedAt]) }]);
  });
}

async function restore(target: number | 'start' | undefined, options: Options): Promise<void> {
  if (options.list) return list(options);
  const { json, id, undo, state } = options;
  const wanted = target === 'start' ? { start: true } : { iteration: target };
  const result = await runTool(restoreIteration, { ...wanted, undo, state, loopId: id });
  if (json) return printJson(result);
  const other = target === 'start' ? 'the start' : state ? `state ${state}` : 'what an earlier restore replaced';
  const what = result.iteration === null ? other : `iteration ${result.iteration}`;
  if (result.changedCount === 0) print(`The working tree already matches ${what}.`);
  else {
    const reverse = stoaCommand(
      `refine restore ${undo ? `--state ${result.replaced}` : '--undo'}${id ? ` --id ${id}` : ''}`,
    );
    show([{ table: ['Change', 'File'], rows: result.changed.map(({ change, path }) => [change, path]) }]);
    print(`\nRestored ${what}: ${plural(result.changedCount, 'file')}. \`${reverse}\` reverses this.`);
  }
  if (result.folder) print(`That is in the loop's worktree, ${result.folder}. Your own tree is untouched.`);
  if (result.leftAlone.length > 0) {
    print(`Left alone, as it was ignored or out of view then: ${printable(someOf(result.leftAlone, 10))}.`);
  }
}

function parseTarget(text: string): number | 'start' {
  if (text === 'start') return text;
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be "start" or a whole number; 0 is the draft.');
}

export function registerRestore(command: Command): void {
  command
    .argument('[iteration]', 'its number, or "start" for the tree before the loop (default: the best)', parseTarget)
    .option('--undo', 'bring back what the last restore replaced; repeat it to go further back')
    .option('--list', 'show every state that a restore replaced')
    .option('--state <id>', 'bring back one of those')
    .action(restore);
}
