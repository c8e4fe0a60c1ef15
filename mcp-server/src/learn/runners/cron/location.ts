// A schedule's files lie in the user's state folder: a plugin update leaves it alone, and its path is plain.
import { join } from 'node:path';
import { sha256 } from '../../../platform/hash.ts';
import { userStateDir } from '../../../platform/store.ts';
import type { Run } from '../../model/run.ts';

export interface Place {
  /** Ends the run's line in the crontab. */
  tag: string;
  folder: string;
  helper: string;
  /** Present while the crontab may hold the line. */
  cronMark: string;
}

export function placeOf({ project, id }: Run): Place {
  const tag = `stoa-learn-${sha256(`${project.root}\0${id}`).slice(0, 12)}`;
  const folder = join(userStateDir(), 'schedules', tag);
  return { tag, folder, helper: join(folder, 'tick.sh'), cronMark: join(folder, 'in-crontab') };
}
