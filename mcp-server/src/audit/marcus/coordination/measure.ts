// Finds a run's tasks, on the board or else in the logs, and measures them.
import { Refusal } from '../../../platform/errors.ts';
import { plural, someOf } from '../../../platform/text.ts';
import type { CoordinationSection } from '../../model/schema/coordination.ts';
import { listProjects } from '../data/board.ts';
import { excerpt } from '../data/excerpt.ts';
import { readProjectId, readRoster } from '../data/experiment.ts';
import { findBoards, NO_KANBAN_DB } from '../data/locate.ts';
import { readRecords } from '../data/records.ts';
import { assembleWork } from '../data/work.ts';
import type { KeptEvidence } from '../process/store.ts';
import { coordinationFigures } from './figures.ts';

export interface Request {
  kanbanDb?: string;
  projectId?: string;
  evidence?: KeptEvidence;
}

const MAX_TASKS = 10_000;

export function namesTasks(evidence: KeptEvidence | undefined): boolean {
  return Boolean(evidence?.timelines.length || evidence?.logFacts.some(({ tasks }) => tasks.length > 0));
}

/** A board that was named and holds one project needs no id. One that was merely found may be about other work. */
export function chooseProject(root: string, kanbanDb: string | undefined): string {
  const project = readProjectId(root);
  if (project.id !== undefined) return project.id;
  const boards = kanbanDb ? [kanbanDb] : findBoards(root);
  if (boards.length === 0) throw new Refusal(NO_KANBAN_DB);
  const projects = boards.flatMap(listProjects);
  if (kanbanDb && projects.length === 1 && projects[0]) return projects[0].id;
  if (projects.length === 0) throw new Refusal(`${boards.join(' and ')} holds no project's tasks.`);
  const choices = projects.map(
    ({ id, name, tasks }) => `${excerpt(id)} (${excerpt(name, 60)}, ${plural(tasks, 'task')})`,
  );
  throw new Refusal(`${project.reason} Give the id of one of these: ${someOf(choices, 10)}.`);
}

export function measureCoordination(root: string, { evidence, ...request }: Request): CoordinationSection {
  const { board, boardProblem, timelines, notes } = readRecords(root, request);
  if (!board && !namesTasks(evidence)) throw new Refusal(boardProblem);
  if (timelines.length > MAX_TASKS) {
    throw new Refusal(
      `The project has ${plural(timelines.length, 'task')}; the limit is ${plural(MAX_TASKS, 'task')}.`,
    );
  }
  // What the API gave in phase 2.5 stands in for outcomes that cannot be read here.
  const collected = new Map(evidence?.timelines.map((timeline) => [timeline.taskId, timeline]));
  const fullest = timelines.map((timeline) => {
    const { entries = [] } = collected.get(timeline.taskId) ?? {};
    return entries.length > timeline.entries.length ? { ...timeline, entries } : timeline;
  });
  const records = { board, timelines: board ? fullest : [...collected.values()] };
  const figures = coordinationFigures(assembleWork(records, readRoster(root), evidence?.logFacts ?? []));
  const inferred = `Tasks are inferred from logs and timelines, and their dependencies are unknown: ${boardProblem}`;
  return {
    ...figures,
    source: board ? 'kanban_db' : 'inferred_from_logs',
    notes: [...(board ? notes : [inferred]), ...(figures.notes ?? [])],
  };
}

/** With each list cut to `limit`, and a note that says so. */
export function firstOf(section: CoordinationSection, limit: number): CoordinationSection {
  const lists = ['tasks', 'critical_path', 'agent_utilization', 'coordination_failures'] as const;
  const long = lists.filter((key) => (section[key]?.length ?? 0) > limit);
  const notes = long.map((key) => `${key} lists the first ${limit} of ${section[key]?.length}.`);
  const cut = Object.fromEntries(long.map((key) => [key, section[key]?.slice(0, limit)]));
  return { ...section, ...cut, notes: [...(section.notes ?? []), ...notes] };
}
