// Takes a loop up again from the command line, with what the user adds to it.
import { UsageError } from '../../platform/errors.ts';
import type { Arguments } from '../../workflow/arguments.ts';
import { takeOver } from '../../workflow/handover.ts';
import type { Resumable } from '../../workflow/module.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { readLoop } from '../loop.ts';
import { latestLoop } from '../restore.ts';
import { LOOP_FLAGS } from '../settings.ts';
import { isEmpty, STEER_FLAGS, steerLoop, toSteering } from './steer.ts';

export function requireOnlySteering(given: Arguments): void {
  const steerable = [...STEER_FLAGS.text, ...STEER_FLAGS.word];
  const frozen = [...LOOP_FLAGS.text, ...LOOP_FLAGS.word, ...LOOP_FLAGS.switches].filter(
    (name) => !steerable.includes(name),
  );
  if (given.positionals.length > 0 || frozen.some((name) => given.has(name))) {
    throw new UsageError(
      '--continue takes no task or settings: they were frozen at the start. It takes --note, --until, --budget and --max.',
    );
  }
}

/** A loop that has ended reopens only with an objective or with something added. */
export async function continueLoop(
  context: ToolContext,
  kinds: Resumable[],
  given: Arguments,
): Promise<{ id: string; warnings: string[] }> {
  const { id, outcome } = latestLoop({ ...context, caller: { via: 'cli' } }, given.last('id'));
  const steering = toSteering(given);
  const { objective } = readLoop(context.project, id);
  const hasEnded = outcome === 'ended';
  if (hasEnded && isEmpty(steering) && !objective) {
    const how = `To go on with it, add --max, --budget, --until or --note.`;
    return { id, warnings: [`This loop had already ended. ${how}`] };
  }
  const { obstacle } =
    hasEnded || !isEmpty(steering) ? await steerLoop(context, id, steering) : { obstacle: undefined };
  if (hasEnded && obstacle) return { id, warnings: [`This loop had already ended. ${obstacle}`] };
  return { id, warnings: (await takeOver(context, kinds, id)).warnings };
}
