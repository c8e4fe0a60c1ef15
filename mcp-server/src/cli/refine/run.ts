// `stoa refine run` and `stoa refine steer`.
import { requireClient } from '../../client/headless.ts';
import { UsageError } from '../../platform/errors.ts';
import { randomId } from '../../platform/hash.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { printable } from '../../platform/text.ts';
import { driveLoop } from '../../refine/headless/driver.ts';
import { type Loop, readLoop } from '../../refine/loop.ts';
import { objectiveLine } from '../../refine/objective/briefing.ts';
import { hasSucceeded } from '../../refine/objective/standing.ts';
import { latestLoop } from '../../refine/restore.ts';
import { ARGUMENT_SHAPE, ENDS_UNTIL, LOOP_FLAGS, swallowedFlagWarnings, toSettings } from '../../refine/settings.ts';
import { startLoop } from '../../refine/start.ts';
import { continueLoop, requireOnlySteering } from '../../refine/steering/continue.ts';
import {
  describeSteering,
  isEmpty,
  STEER_FLAGS,
  STEER_SHAPE,
  steerLoop,
  toSteering,
} from '../../refine/steering/steer.ts';
import { Arguments, withUsage } from '../../workflow/arguments.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { print, printJson } from '../output.ts';
import { KINDS, withLoopContext } from './context.ts';
import { LiveView } from './live.ts';
import { showLoop } from './report.ts';

const RUN_USAGE = `stoa refine run ${ARGUMENT_SHAPE}`;
const RUN_FLAGS = {
  ...LOOP_FLAGS,
  text: [...LOOP_FLAGS.text, 'note'],
  word: [...LOOP_FLAGS.word, 'allow', 'model', 'id'],
  switches: [...LOOP_FLAGS.switches, 'continue', 'json'],
  endedBy: { until: [...ENDS_UNTIL, 'allow', 'model', 'id', 'continue', 'json'] },
};

interface Begun {
  id: string;
  warnings: string[];
}

async function begin(context: ToolContext, given: Arguments): Promise<Begun> {
  const settings = withUsage(RUN_USAGE, () => toSettings(given));
  if (given.has('note')) throw new UsageError('--note goes with --continue. At the start, put it in the task.');
  requireClient();
  const { loop, warnings } = await startLoop(context, settings);
  return { id: loop.id, warnings: [...swallowedFlagWarnings(given), ...warnings] };
}

async function goOn(context: ToolContext, given: Arguments): Promise<Begun> {
  requireOnlySteering(given);
  requireClient();
  return continueLoop(context, KINDS, given);
}

export async function run(words: string[]): Promise<void> {
  const given = withUsage(RUN_USAGE, () => new Arguments(words, RUN_FLAGS));
  const isResumed = given.has('continue');
  const drive = async (context: ToolContext): Promise<Loop> => {
    const { id, warnings } = await (isResumed ? goOn : begin)(context, given);
    const loop = readLoop(context.project, id);
    const view = new LiveView(() => readLoop(context.project, id));
    const place =
      loop.worktree && !loop.end && `Working in ${loop.worktree.folders[0]}, on the branch ${loop.worktree.branch}.`;
    view.say(...[...warnings, place, objectiveLine(loop)].flatMap((line) => (line ? printable(line) : [])));
    return driveLoop(context, id, {
      allowedTools: given.all('allow'),
      model: given.last('model'),
      isResumed,
      onAnswer: (answer) => view.showAnswer(answer),
      onNotice: (text) => view.say(printable(text)),
    }).finally(() => view.clear());
  };
  const loop = await withLoopContext(drive, `run-${randomId()}`);
  showLoop(loop, given.has('json'));
  if (!hasSucceeded(loop)) process.exitCode = 1;
}

export function steer(words: string[]): Promise<void> {
  const { given, steering } = withUsage(`stoa refine steer ${STEER_SHAPE}`, () => {
    const read = new Arguments(words, { ...STEER_FLAGS, word: [...STEER_FLAGS.word, 'id'], switches: ['json'] });
    if (isEmpty(toSteering(read))) throw new UsageError('Give a note, a criterion or more room.');
    return { given: read, steering: toSteering(read) };
  });
  return withLoopContext(async (context) => {
    const { loop, obstacle } = await steerLoop(context, latestLoop(context, given.last('id')).id, steering);
    const resume = `\`${stoaCommand('refine run --continue')}\` or /stoa:continue takes it up again.`;
    const next = loop.end ? `The loop has stopped. ${obstacle ?? resume}` : 'The next iteration takes this in.';
    const added = describeSteering(loop, steering);
    if (given.has('json')) printJson({ id: loop.id, added, next });
    else print(printable([...added, next].join('\n')));
  });
}
