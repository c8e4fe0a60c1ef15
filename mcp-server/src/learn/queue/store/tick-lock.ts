// One tick works on a run, or on a shard of it, at a time. The status line loads this file.
import { join } from 'node:path';
import { listFolder } from '../../../platform/files.ts';
import { isLocked } from '../../../platform/lock.ts';
import type { Project } from '../../../platform/project.ts';
import { openStore } from '../../../platform/store.ts';
import { runtimeRoot } from '../../model/paths.ts';

export function tickLock(project: Project, run: string, shard?: { index: number; count: number }): string {
  return openStore(project, 'learn', `.tick-${run}${shard ? `-${shard.index}-of-${shard.count}` : ''}`);
}

/** The ids of the runs on which a tick is working now. */
export function runsWithTick(project: Project): string[] {
  const root = runtimeRoot(project);
  const runs = listFolder(root).flatMap((name) => {
    const [, lock, run] = /^(\.tick-(.+?)(?:-\d+-of-\d+)?)\.lock$/.exec(name) ?? [];
    return lock && run && isLocked(join(root, lock)) ? run : [];
  });
  return [...new Set(runs)];
}
