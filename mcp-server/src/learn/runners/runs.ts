// Joins a stored run to the modes and the looper, which the queue may not import.
import type { Project } from '../../platform/project.ts';
import { affordableItems } from '../looper/lease.ts';
import type { Run, Services } from '../model/run.ts';
import { loadMode } from '../modes/index.ts';
import { findStoredRun } from '../queue/store/locate.ts';

export const services: Services = {
  loadMode,
  affordableItems,
  listen: async (run, event) => (await import('../looper/listener.ts')).listen(run, event),
};

/** The run with this id or root. By default, the one last locked in this clone, or else the first. */
export function findRun(project: Project, name?: string): Run {
  return { ...findStoredRun(project, name), services };
}
