// One project's tasks, from kanban.db and the subtask file beside it. Nothing here writes.
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { describeError } from '../../../platform/errors.ts';
import { readJson } from '../../../platform/files.ts';
import { type Database, DatabaseUnavailable, withDatabase } from '../../../platform/sqlite.ts';
import { projectKey } from './experiment.ts';
import { parseTime } from './time.ts';
import { commentEntry, type TimelineEntry } from './timeline.ts';

export interface BoardTask {
  id: string;
  name: string;
  description: string;
  /** Completion and acceptance criteria, as the board holds them. */
  criteria: string;
  status: string;
  agent?: string;
  parentId?: string;
  dependsOn: string[];
  estimatedHours?: number;
  completedAt?: number;
  /** Marcus's own design work, which no agent was ever given. */
  createdDone: boolean;
  comments: TimelineEntry[];
}

export interface Board {
  path: string;
  projectId: string;
  tasks: BoardTask[];
  notes: string[];
}

export interface BoardProject {
  id: string;
  name: string;
  tasks: number;
}

const text = z.union([z.string(), z.number().transform(String)]).catch('');
// Columns have come and gone between versions, so each may be absent.
const taskFields = z.object({
  id: text,
  name: text,
  description: text,
  status: text,
  assigned_to: text,
  parent_task_id: text,
  completion_criteria: text,
  acceptance_criteria: z.union([z.array(z.string()).transform((list) => list.join('; ')), text]),
  estimated_hours: z.number().catch(0),
  completed_at: text,
  dependencies: z.array(text).catch([]),
});
const subtaskFile = z.object({ subtasks: z.record(z.string(), taskFields) });

const OF_PROJECT = "replace(tasks.project_id, '-', '') = ?";

function toTask(row: z.output<typeof taskFields>): BoardTask {
  const status = row.status.toLowerCase();
  const byMarcus = row.assigned_to.toLowerCase() === 'marcus';
  return {
    id: row.id,
    name: row.name || row.id,
    description: row.description,
    criteria: [row.completion_criteria, row.acceptance_criteria].filter((each) => /\p{L}/u.test(each)).join('\n'),
    status,
    agent: byMarcus ? undefined : row.assigned_to || undefined,
    parentId: row.parent_task_id || undefined,
    dependsOn: [...row.dependencies],
    estimatedHours: row.estimated_hours || undefined,
    completedAt: parseTime(row.completed_at),
    createdDone: byMarcus && status === 'done',
    comments: [],
  };
}

function readTasks(database: Database, key: string, notes: string[]): Map<string, BoardTask> {
  const rows = database.prepare(`SELECT * FROM tasks WHERE ${OF_PROJECT} ORDER BY rowid`).all(key);
  const tasks = new Map(rows.map((row) => toTask(taskFields.parse(row))).map((task) => [task.id, task]));
  const rowsOf = (table: string): Record<string, unknown>[] => {
    if (!database.prepare('SELECT 1 FROM sqlite_master WHERE name = ?').get(table)) {
      notes.push(`The board has no table ${table}.`);
      return [];
    }
    const query = `SELECT ${table}.* FROM ${table} JOIN tasks ON tasks.id = task_id WHERE ${OF_PROJECT}`;
    return database.prepare<[string], Record<string, unknown>>(query).all(key);
  };
  for (const row of rowsOf('task_dependencies')) {
    tasks.get(String(row.task_id))?.dependsOn.push(String(row.depends_on_id));
  }
  for (const row of rowsOf('comments')) {
    tasks.get(String(row.task_id))?.comments.push(commentEntry(text.parse(row.content), row.created_at));
  }
  return tasks;
}

function addSubtasks(tasks: Map<string, BoardTask>, path: string, notes: string[]): void {
  try {
    const file = subtaskFile.safeParse(readJson(path) ?? { subtasks: {} });
    if (!file.success) notes.push(`Subtasks are left out: ${path} is not in Marcus's format.`);
    for (const [id, fields] of Object.entries(file.data?.subtasks ?? {})) {
      if (tasks.has(fields.parent_task_id) && !tasks.has(id)) tasks.set(id, toTask({ ...fields, id }));
    }
  } catch (error) {
    notes.push(`Subtasks are left out: ${describeError(error)}`);
  }
}

/** The project's board, from the first of `paths` that holds it. Throws `DatabaseUnavailable`. */
export function readBoard(paths: string[], projectId: string): Board {
  const problems: string[] = [];
  for (const path of paths) {
    const notes: string[] = [];
    try {
      // One transaction, so that a run still under way is seen at a single moment.
      const tasks = withDatabase(path, 'read', (database) =>
        database.transaction(() => readTasks(database, projectKey(projectId), notes))(),
      );
      if (tasks.size === 0) continue;
      addSubtasks(tasks, join(dirname(path), 'marcus_state', 'subtasks.json'), notes);
      return { path, projectId, tasks: [...tasks.values()], notes };
    } catch (error) {
      if (!(error instanceof DatabaseUnavailable)) throw error;
      problems.push(error.message);
    }
  }
  throw new DatabaseUnavailable(problems[0] ?? `No task of project ${projectId} is in ${paths.join(' or ')}.`);
}

/** The projects on a board, newest first. */
export function listProjects(path: string): BoardProject[] {
  const query = `SELECT count(*) AS tasks, * FROM tasks
    WHERE project_id IS NOT NULL GROUP BY project_id ORDER BY max(rowid) DESC`;
  const row = z.object({ project_id: text, project_name: text, tasks: z.number() });
  return withDatabase(path, 'read', (database) => database.prepare(query).all())
    .map((each) => row.parse(each))
    .map(({ project_id, project_name, tasks }) => ({ id: project_id, name: project_name, tasks }));
}
