import type { Command } from 'commander';
import { requireClient } from '../client/headless.ts';
import { Refusal, UsageError } from '../platform/errors.ts';
import { randomId } from '../platform/hash.ts';
import { printable } from '../platform/text.ts';
import { type LoopAnswer, shownDoubts } from '../refine/answer.ts';
import { driveLoop } from '../refine/driver.ts';
import { startLoop } from '../refine/engine.ts';
import { refine } from '../refine/index.ts';
import { type Loop, readLoop } from '../refine/loop.ts';
import { renderReport, reportBlocks } from '../refine/report.ts';
import { latestLoop } from '../refine/restore.ts';
import { countMet, standingOf } from '../refine/rules.ts';
import { ARGUMENT_SHAPE, ENDS_UNTIL, LOOP_FLAGS, swallowedFlagWarnings, toSettings } from '../refine/settings.ts';
import { Arguments, withUsage } from '../workflow/arguments.ts';
import { cancelWorkflow, takeOver } from '../workflow/handover.ts';
import { describeWorkflow } from '../workflow/inventory.ts';
import { endWorkflow } from '../workflow/lifecycle.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { withContext } from './context.ts';
import { note, paint, print, printJson } from './output.ts';
import { registerRestore } from './refine-restore.ts';
import { showReport } from './show.ts';

interface Options {
  json?: boolean;
  id?: string;
}

const KINDS = refine.resumable ? [refine.resumable] : [];
const RUN_USAGE = `stoa refine run ${ARGUMENT_SHAPE}`;
const RUN_FLAGS = {
  text: LOOP_FLAGS.text,
  word: [...LOOP_FLAGS.word, 'allow', 'model', 'id'],
  switches: [...LOOP_FLAGS.switches, 'continue', 'json'],
  endedBy: { until: [...ENDS_UNTIL, 'allow', 'model', 'id', 'continue', 'json'] },
};

function showLoop(loop: Loop, json: boolean | undefined): void {
  if (!json) {
    showReport(reportBlocks(loop, 'whole'));
    return;
  }
  const outcomes = loop.iterations.at(-1)?.outcomes ?? [];
  printJson({
    id: loop.id,
    task: loop.task,
    status: loop.end?.status ?? 'active',
    iteration: Math.max(0, loop.iterations.length - 1),
    max: loop.max,
    best: standingOf(loop).best,
    criteriaMet: countMet(outcomes),
    criteriaTotal: loop.criteria.length,
    criteria: loop.criteria.map(({ id, kind, text }, index) => {
      const { met = null, evidence = null } = outcomes[index] ?? {};
      return { id, kind, text, met, evidence };
    }),
    tampering: loop.iterations.flatMap(({ tampering }) => tampering),
    doubts: shownDoubts(loop.iterations.at(-1)),
    verifications: loop.iterations.at(-1)?.verifications ?? [],
    report: renderReport(loop, 'whole'),
  });
}

function showAnswer({
  iteration,
  criteria,
  criteriaMet,
  criteriaTotal,
  directive,
  warnings,
  doubts,
}: LoopAnswer): void {
  const marks = criteria.map(({ id, met }) => (met ? paint('green', `✓ ${id}`) : paint('red', `✗ ${id}`))).join(' ');
  const turn = { review: ', to the reviewer', 'shift-strategy': ', shifting strategy', continue: '', stop: '' }[
    directive
  ];
  note(
    `${iteration === 0 ? 'Draft' : `Iteration ${iteration}`}: ${criteriaMet} of ${criteriaTotal} met${turn}  ${marks}`,
  );
  for (const warning of warnings) note(printable(warning));
  for (const { criterion, detail } of doubts) note(printable(`Doubt about ${criterion}: ${detail}`));
}

async function begin(context: ToolContext, given: Arguments): Promise<{ id: string; warnings: string[] }> {
  if (!given.has('continue')) {
    const settings = withUsage(RUN_USAGE, () => toSettings(given));
    requireClient();
    const { loop, warnings } = await startLoop(context, settings);
    return { id: loop.id, warnings: [...swallowedFlagWarnings(given), ...warnings] };
  }
  if (
    given.positionals.length > 0 ||
    Object.values(LOOP_FLAGS).some((names) => names.some((name) => given.has(name)))
  ) {
    throw new UsageError('--continue takes no task, criteria or limits: they were frozen at the start.');
  }
  requireClient();
  const { id } = latestLoop({ ...context, caller: { via: 'cli' } }, given.last('id'));
  const { end } = readLoop(context.project, id);
  if (end && end.status !== 'blocked') {
    await endWorkflow(context.project, id);
    return { id, warnings: ['This loop had already ended.'] };
  }
  return { id, warnings: (await takeOver(context, KINDS, id)).warnings };
}

async function run(words: string[]): Promise<void> {
  const given = withUsage(RUN_USAGE, () => new Arguments(words, RUN_FLAGS));
  const drive = async (context: ToolContext): Promise<Loop> => {
    const { id, warnings } = await begin(context, given);
    for (const warning of warnings) note(printable(warning));
    return driveLoop(context, id, {
      allowedTools: given.all('allow'),
      model: given.last('model'),
      onAnswer: showAnswer,
      onNotice: (text) => note(printable(text)),
    });
  };
  const loop = await withContext(drive, { session: `run-${randomId()}` });
  showLoop(loop, given.has('json'));
  if (loop.end?.status !== 'met') process.exitCode = 1;
}

function status({ json, id }: Options): Promise<void> {
  return withContext(async (context) => {
    const workflow = latestLoop(context, id);
    showLoop(readLoop(context.project, workflow.id), json);
    if (json || workflow.outcome) return;
    print(
      `\n${describeWorkflow(workflow)} is unfinished${workflow.paused ? `, and paused: ${printable(workflow.paused)}` : ''}.`,
    );
    print('If nothing is at work on it, take it up with /stoa:continue or `stoa refine run --continue`,');
    print('or end it with `stoa refine cancel`.');
  });
}

function cancel({ json, id }: Options): Promise<void> {
  return withContext(async (context) => {
    const workflow = latestLoop(context, id);
    if (workflow.outcome === 'ended')
      throw new Refusal('No refine loop is running. `stoa refine status` shows the last one.');
    await cancelWorkflow(context, KINDS, workflow.id);
    showLoop(readLoop(context.project, workflow.id), json);
  });
}

export function register(command: Command): void {
  const runner = command
    .command('run')
    .description('drive a loop with a fresh headless agent for each iteration; exits 0 only when all criteria are met')
    .usage(ARGUMENT_SHAPE)
    .argument('[task...]', 'what to do')
    .option('--until [criterion]', '"cmd: <command>", "metric: <command> <= <number>" or prose; may be repeated')
    .option('--max [n]', 'the most improvements after the draft (default: 5, or 50 with --autonomous)')
    .option('--autonomous', 'keep a log, shift strategy on a plateau, and stop on diminishing returns')
    .option('--patience [n]', 'iterations without progress before the shift (default: 3)')
    .option('--budget [amount]', 'a cap such as 30min, 5usd or 2Mtok; may be repeated')
    .option('--may-edit [glob]', "files that are the work, though they look like the check's; may be repeated")
    .option('--protect [glob]', "files that are the check's, with no appeal; may be repeated")
    .option('--no-verify', 'skip the baseline and the trials, for commands that must not run again')
    .option('--allow [rule]', 'a tool that the agent may use beside edits, such as "Bash(npm test)"; may be repeated')
    .option('--model [model]', "the agents' model")
    .option('--continue', 'go on with the interrupted or blocked loop')
    .option('--id [id]', 'with --continue, which loop')
    .option('--json', 'print the result as JSON')
    .allowUnknownOption()
    // The words are read again by the slash command's rules, so that both take the same arguments.
    .action(() => run(command.args.slice(1)));
  runner.configureHelp({ optionTerm: ({ flags }) => flags.replace(/\[(\w+)\]/, '<$1>') });

  const onLoop = (name: string, description: string): Command =>
    command
      .command(name)
      .description(description)
      .option('--id <id>', 'which loop (default: the running one, or else the last)')
      .option('--json', 'print the result as JSON');
  onLoop('status', 'show the running or last loop').action(status);
  registerRestore(onLoop('restore', 'put the working tree back to an iteration, after saving what that replaces'));
  onLoop('cancel', 'end the running or blocked loop, with its report').action(cancel);
}
