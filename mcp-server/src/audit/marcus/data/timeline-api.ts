// Task timelines from Cato's HTTP API.
import pMap from 'p-map';
import * as z from 'zod';
import { describeError, errorCode } from '../../../platform/errors.ts';
import { commentEntry, eventEntry, inTimeOrder, outcomeEntry, type Timeline, type TimelineEntry } from './timeline.ts';

export interface ApiAnswer {
  timelines: Timeline[];
  /** Why the API, or some of its answers, could not be used. */
  problem?: string;
}

const DEFAULT_URL = 'http://localhost:4301';
const LIMIT_MS = 5000;
const AT_ONCE = 4;

const text = z.string().catch('');
const entry = z.object({
  type: text,
  at: text,
  content: z.string().optional().catch(undefined),
  data: z.record(z.string(), z.unknown()).catch({}),
});
const conversation = z.object({
  task_name: text,
  description: text,
  status: text,
  assigned_to: text,
  estimated_hours: z.number().catch(0),
  timeline: z.array(entry),
});

function apiUrl(): string {
  return (process.env.MARCUS_API_URL || DEFAULT_URL).replace(/\/+$/, '');
}

async function get(route: string, signal: AbortSignal): Promise<unknown> {
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  const timer = setTimeout(stop, LIMIT_MS);
  signal.addEventListener('abort', stop);
  try {
    const response = await fetch(apiUrl() + route, { signal: controller.signal, redirect: 'manual' });
    if (!response.ok) throw new Error(`answered ${response.status}`);
    return await response.json();
  } catch (error) {
    signal.throwIfAborted();
    const code = error instanceof Error ? errorCode(error.cause) : undefined;
    let cause = code ? `cannot be reached (${code})` : describeError(error);
    if (error instanceof SyntaxError) cause = 'did not answer with JSON';
    if (controller.signal.aborted) cause = `gave no answer within ${LIMIT_MS / 1000} s`;
    throw new Error(`${apiUrl()}${route} ${cause}.`);
  } finally {
    clearTimeout(timer);
    stop();
    signal.removeEventListener('abort', stop);
  }
}

function toEntries(taskId: string, { type, at, content, data }: z.output<typeof entry>): TimelineEntry[] {
  if (content !== undefined) return [commentEntry(content, at)];
  if (type === 'completed') return [outcomeEntry({ completed_at: at, ...data })];
  // The API matches events by substring, so it also sends those of subtasks and of tasks that merely name this one.
  return data.task_id === undefined || String(data.task_id) === taskId ? [eventEntry(type, at, data)] : [];
}

async function fetchTimeline(taskId: string, signal: AbortSignal): Promise<Timeline[]> {
  const route = `/api/tasks/${encodeURIComponent(taskId)}/conversation`;
  const { data: task } = conversation.safeParse(await get(route, signal));
  if (!task) throw new Error(`${apiUrl()}${route} did not answer with a timeline.`);
  // An unknown id is answered with 200.
  if (task.status === 'unknown' && task.timeline.length === 0) return [];
  return [
    {
      taskId,
      name: task.task_name && task.task_name !== 'Unknown' ? task.task_name : taskId,
      description: task.description,
      status: task.status,
      agent: task.assigned_to || undefined,
      estimatedHours: task.estimated_hours || undefined,
      entries: inTimeOrder(task.timeline.flatMap((each) => toEntries(taskId, each))),
    },
  ];
}

/** Stops asking once a few requests have failed, so that a server that hangs costs seconds and not minutes. */
export async function fetchTimelines(taskIds: string[], signal: AbortSignal): Promise<ApiAnswer> {
  if (!/^https?:\/\//i.test(apiUrl()) || !URL.canParse(apiUrl())) {
    return { timelines: [], problem: 'MARCUS_API_URL is not an http or https address.' };
  }
  const failures: string[] = [];
  const failed = (error: unknown): [] => {
    signal.throwIfAborted();
    failures.push(describeError(error));
    return [];
  };
  await get('/health', signal).catch(failed);
  if (failures.length > 0) return { timelines: [], problem: failures[0] };
  const answers = await pMap(
    taskIds,
    (id) => (failures.length < AT_ONCE ? fetchTimeline(id, signal).catch(failed) : []),
    { concurrency: AT_ONCE },
  );
  return { timelines: answers.flat(), problem: failures.sort()[0] };
}
