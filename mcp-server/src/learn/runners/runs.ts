// Joins a stored run to the modes and the looper, which the queue may not import.

import type { Project } from '../../platform/project.ts';
import { affordableItems } from '../looper/lease.ts';
import type { Run, Services } from '../model/run.ts';
import { loadMode } from '../modes/index.ts';
import { findStoredRun, groupOf } from '../queue/store/locate.ts';
import { readEntries } from '../queue/store/run-state.ts';

export const services: Services = {
  loadMode,
  affordableItems,
  listen: async (run, event) => (await import('../looper/listener.ts')).listen(run, event),
};

export function groupedRuns(run: Run): Run[] {
  return groupOf(run).map((each) => ({ ...each, services }));
}

function hasWork(run: Run): boolean {
  return readEntries(run).entries.some(({ mark, parked }) => mark !== '[x]' && !parked);
}

/**
 * The run with this id or root. By default, the one last locked in this clone, or else the first. Of several languages
 * that were locked together, that is the first with work left.
 */
export function findRun(project: Project, name?: string): Run {
  const run = { ...findStoredRun(project, name), services };
  if (name !== undefined || !run.config.lockedWith) return run;
  const group = groupedRuns(run);
  return group.find(hasWork) ?? group.find((each) => readEntries(each).open.size > 0) ?? group[0] ?? run;
}
