import { Refusal } from '../../platform/errors.ts';
import { removePath } from '../../platform/files.ts';
import { plural } from '../../platform/text.ts';
import { announce } from '../model/events.ts';
import { PENDING_FOLDER, runFile } from '../model/paths.ts';
import type { Run } from '../model/run.ts';
import { modeOf } from '../model/run.ts';
import type { CallControl } from '../queue/scope/scan.ts';
import { removeRuntime, withRunState } from '../queue/store/run-state.ts';
import { describeCounts, readStatus, type Status } from '../queue/work/status.ts';
import { removeSchedule } from './cron/remove.ts';

const SHOWN_PROBLEMS = 5;

function refuseIncomplete(status: Status): never {
  const shown = status.problems.slice(0, SHOWN_PROBLEMS).map(({ message }) => `\n- ${message}`);
  const rest = status.problemCount - shown.length;
  throw new Refusal(
    `${status.root} is not complete, so nothing was removed: ${describeCounts(status)}.${shown.join('')}${rest > 0 ? `\n- and ${plural(rest, 'more problem')}` : ''}`,
  );
}

/** Ends a complete run: its schedule, intermediate files and private state go, and its artifacts and record stay. */
export async function cleanupRun(run: Run, control: CallControl): Promise<Status> {
  const status = await readStatus(run, control);
  if (!status.complete) refuseIncomplete(status);
  const mode = await modeOf(run);
  await withRunState(run, async (state) => {
    const { set } = state;
    if (set.open.size + set.provisional.size > 0)
      throw new Refusal(`${run.root} was reopened meanwhile, so nothing was removed.`);
    // A kill, or an editor, may have left a view behind the record.
    state.replace(set);
    await mode.onComplete?.({ run, manifest: set, signal: control.signal });
    await announce(run, { type: 'completed' });
    removePath(runFile(run, PENDING_FOLDER));
  });
  await removeSchedule(run);
  await removeRuntime(run);
  return status;
}
