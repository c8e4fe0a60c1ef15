import { existsSync, rmSync } from 'node:fs';
import type { Run } from '../../model/run.ts';
import { setCronLine } from './crontab.ts';
import { placeOf } from './location.ts';

/** Says whether there was one. The crontab is not even read unless the run was put there. */
export async function removeSchedule(run: Run): Promise<boolean> {
  const { tag, folder, helper, cronMark } = placeOf(run);
  const wasScheduled = existsSync(helper);
  if (existsSync(cronMark)) await setCronLine(tag);
  rmSync(folder, { recursive: true, force: true });
  return wasScheduled;
}
