import type { Command } from 'commander';
import { Refusal } from '../platform/errors.ts';
import { stoaCommand } from '../platform/plugin-root.ts';
import { readLoop } from '../refine/loop.ts';
import { latestLoop } from '../refine/restore.ts';
import { ARGUMENT_SHAPE } from '../refine/settings.ts';
import { STEER_SHAPE } from '../refine/steering/steer.ts';
import { cancelWorkflow } from '../workflow/handover.ts';
import { KINDS, type LoopOptions, withLoopContext } from './refine/context.ts';
import { diff, iterationNumber, report, showLoop, status } from './refine/report.ts';
import { registerRestore } from './refine/restore.ts';
import { run, steer } from './refine/run.ts';

function cancel({ json, id }: LoopOptions): Promise<void> {
  return withLoopContext(async (context) => {
    const workflow = latestLoop(context, id);
    if (workflow.outcome === 'ended')
      throw new Refusal(`No refine loop is running. \`${stoaCommand('refine status')}\` shows the last one.`);
    await cancelWorkflow(context, KINDS, workflow.id);
    showLoop(readLoop(context.project, workflow.id), json);
  });
}

export function register(command: Command): void {
  const runner = command
    .command('run')
    .description(
      'drive a loop with a fresh headless agent for each iteration; exits 0 only when all criteria are met, or with an objective when there is a gain',
    )
    .usage(ARGUMENT_SHAPE)
    .argument('[task...]', 'what to do')
    .option('--until [criterion]', '"cmd: <command>", "metric: <command> <= <number>" or prose; may be repeated')
    .option(
      '--minimize [command]',
      'keep only attempts that lower the value that this command prints; criteria become guards',
    )
    .option('--maximize [command]', 'the same, for a value that should rise')
    .option('--pattern [regex]', 'read the value from the first group of this pattern')
    .option('--time', "take the command's own duration as the value")
    .option('--repeats [n]', 'run the benchmark this often for a decision (default: until the answer is clear)')
    .option('--min-gain [percent]', 'the least gain worth keeping, such as 2%')
    .option('--worktree', 'work in a worktree, and end with a branch that has a commit for each kept iteration')
    .option('--branch [name]', "the branch's name; implies --worktree (default: stoa/ and the task's first words)")
    .option('--parallel [n]', 'make this many attempts at once, and keep the best; implies --worktree')
    .option('--max [n]', 'the most improvements after the draft (default: 5, or 50 with --autonomous)')
    .option('--autonomous', 'keep a log, shift strategy on a plateau, and stop on diminishing returns')
    .option('--patience [n]', 'iterations without progress before the shift (default: 3, or 20 with an objective)')
    .option('--budget [amount]', 'a cap such as 30min, 5usd or 2Mtok; may be repeated')
    .option('--may-edit [glob]', "files that are the work, though they look like the check's; may be repeated")
    .option('--protect [glob]', "files that are the check's, with no appeal; may be repeated")
    .option('--no-verify', 'skip the baseline and the trials, for commands that must not run again')
    .option('--allow [rule]', 'a tool that the agent may use beside edits, such as "Bash(npm test)"; may be repeated')
    .option('--model [model]', "the agents' model")
    .option('--continue', 'go on with the last loop; --note, --until, --budget and --max add to it')
    .option('--note [text]', 'with --continue, a note for the agents')
    .option('--id [id]', 'with --continue, which loop')
    .option('--json', 'print the result as JSON')
    .allowUnknownOption()
    // The words are read again by the slash command's rules, so that both take the same arguments.
    .action(() => run(command.args.slice(1)));
  const steerer = command
    .command('steer')
    .description('add a note, a criterion or more room to the running or last loop')
    .usage(STEER_SHAPE)
    .argument('[note...]', 'a hint or a wish, which every later agent is told')
    .option('--note [text]', 'the same')
    .option('--until [criterion]', 'one more criterion; may be repeated')
    .option('--budget [amount]', 'more budget, on top of what is left; may be repeated')
    .option('--max [n]', 'the new limit on iterations in all')
    .option('--id [id]', 'which loop (default: the running one, or else the last)')
    .option('--json', 'print the result as JSON')
    .allowUnknownOption()
    .action(() => steer(command.args.slice(1)));
  for (const each of [runner, steerer])
    each.configureHelp({ optionTerm: ({ flags }) => flags.replace(/\[(\w+)\]/, '<$1>') });

  const onLoop = (name: string, description: string): Command =>
    command
      .command(name)
      .description(description)
      .option('--id <id>', 'which loop (default: the running one, or else the last)')
      .option('--json', 'print the result as JSON');
  onLoop('status', 'show the running or last loop').action(status);
  onLoop('report', "show the loop's report, or write it as a page with the curve and the diffs")
    .option(
      '--html [file]',
      "write the page to this file (default: standard output in a pipe, else the loop's private folder)",
    )
    .action(report);
  onLoop('diff', 'show what an iteration changed')
    .argument('[iteration]', 'its number (default: the last)', iterationNumber)
    .action(diff);
  registerRestore(onLoop('restore', 'put the working tree back to an iteration, after saving what that replaces'));
  onLoop('cancel', 'end the running or blocked loop, with its report').action(cancel);
}
