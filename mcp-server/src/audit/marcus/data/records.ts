// All that Marcus's two databases hold on one project, with the reason for whatever could not be read.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseUnavailable, withDatabase } from '../../../platform/sqlite.ts';
import { type Board, readBoard } from './board.ts';
import { readProjectId } from './experiment.ts';
import { findBoards, findMarcusDb, NO_KANBAN_DB, NO_MARCUS_DB } from './locate.ts';
import { eventEntry, inTimeOrder, outcomeEntry, type Timeline, type TimelineEntry } from './timeline.ts';

export interface Records {
  board?: Board;
  /** Why there is no board. */
  boardProblem?: string;
  /** One for each task of the board, and for each other task asked for that marcus.db knows. */
  timelines: Timeline[];
  notes: string[];
}

export interface RecordsRequest {
  kanbanDb?: string;
  projectId?: string;
  /** Tasks known from elsewhere, looked up in marcus.db when there is no board. */
  taskIds?: string[];
}

interface HistoryRow {
  collection: string;
  data: string;
  taskId: string;
}

// CASE keeps a row that is not JSON from failing the whole query.
const HISTORY = `
  SELECT * FROM (
    SELECT collection, data, CASE WHEN json_valid(data)
      THEN CAST(coalesce(data ->> '$.task_id', data ->> '$.data.task_id') AS TEXT) END AS taskId
    FROM persistence WHERE collection IN ('task_outcomes', 'events')
  ) WHERE taskId IN (SELECT value FROM json_each(?))`;

function readHistory(path: string, taskIds: string[]): Map<string, { name?: string; entries: TimelineEntry[] }> {
  const rows = withDatabase(path, 'read', (database) =>
    database.prepare<[string], HistoryRow>(HISTORY).all(JSON.stringify(taskIds)),
  );
  const history = new Map<string, { name?: string; entries: TimelineEntry[] }>();
  for (const { collection, data, taskId } of rows) {
    const row = JSON.parse(data);
    const task = history.get(taskId) ?? { entries: [] };
    if (typeof row.task_name === 'string') task.name = row.task_name;
    task.entries.push(
      collection === 'events'
        ? eventEntry(String(row.event_type ?? 'event'), row.timestamp ?? row.created_at, row.data ?? {})
        : outcomeEntry(row),
    );
    history.set(taskId, task);
  }
  return history;
}

function unlessUnavailable<T>(read: () => T): { value?: T; problem?: string } {
  try {
    return { value: read() };
  } catch (error) {
    if (error instanceof DatabaseUnavailable) return { problem: error.message };
    throw error;
  }
}

export function readRecords(target: string, request: RecordsRequest = {}): Records {
  const { value: board, problem: boardProblem } = unlessUnavailable(() => {
    const paths = request.kanbanDb ? [request.kanbanDb] : findBoards(target);
    if (paths.length === 0) throw new DatabaseUnavailable(NO_KANBAN_DB);
    const project = request.projectId ? { id: request.projectId } : readProjectId(target);
    if (project.id === undefined) throw new DatabaseUnavailable(project.reason);
    return readBoard(paths, project.id);
  });
  const tasks = new Map(board?.tasks.map((task) => [task.id, task]));
  const ids = board ? [...tasks.keys()] : (request.taskIds ?? []);
  const { value: history, problem } = unlessUnavailable(() => {
    if (ids.length === 0) return undefined;
    const beside = board && join(dirname(board.path), 'marcus.db');
    const path =
      beside && existsSync(beside) && (request.kanbanDb || !process.env.MARCUS_DB) ? beside : findMarcusDb(target);
    if (!path) throw new DatabaseUnavailable(NO_MARCUS_DB);
    return readHistory(path, ids);
  });
  const timelines = ids.flatMap((taskId): Timeline | [] => {
    const task = tasks.get(taskId);
    const past = history?.get(taskId);
    if (!task && !past) return [];
    const entries = inTimeOrder([...(task?.comments ?? []), ...(past?.entries ?? [])]);
    const { name = past?.name ?? taskId, description = '', status = 'unknown' } = task ?? {};
    const { criteria, agent, estimatedHours } = task ?? {};
    return { taskId, name, description, criteria, status, agent, estimatedHours, entries };
  });
  const notes = [...(board?.notes ?? []), ...(problem ? [`Task outcomes could not be read: ${problem}`] : [])];
  return { board, boardProblem, timelines, notes };
}
