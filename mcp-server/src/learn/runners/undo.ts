import { Refusal } from '../../platform/errors.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { rollBack } from '../queue/lock/rollback.ts';
import { removeSchedule } from './cron/remove.ts';
import { runOf } from './session/state.ts';

/** Rolls a run back, and removes the schedule that would otherwise go on ticking. */
export async function undoRun(
  context: ToolContext,
  name: string | undefined,
  options: { keepTargets?: boolean },
): ReturnType<typeof rollBack> {
  if (context.caller.role) throw new Refusal('An agent that stoa started may not roll a run back.');
  const run = runOf(context, name);
  const outcome = await rollBack(run, options);
  await removeSchedule(run);
  return outcome;
}
