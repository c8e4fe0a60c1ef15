// A run's tasks, with who worked on each and when: what the coordination figures are computed from.

import * as z from 'zod';
import type { BoardTask } from './board.ts';
import { agentBehind, type Roster } from './experiment.ts';
import type { Interval } from './intervals.ts';
import type { Records } from './records.ts';
import { MINUTE } from './time.ts';
import type { Timeline, TimelineEntry } from './timeline.ts';

export type TimingSource = 'task_outcomes' | 'progress_comments' | 'logs' | 'none';

export interface Span extends Interval {
  agent?: string;
}

export interface Task {
  id: string;
  name: string;
  status: string;
  agent?: string;
  dependsOn: string[];
  /** False for a parent, whose subtasks are the work, and for a task that was created done. Both still pass on order. */
  isWork: boolean;
  spans: Span[];
  timing: TimingSource;
  completedAt?: number;
  lastHeardAt?: number;
  /** Time that an agent held the task before its lease ran out. */
  lostLeases: Span[];
  blocker?: string;
}

/** What one worker's pane shows. */
export const logFactsSchema = z.object({
  agent: z.string(),
  /** The log line at which it still waits at a trust prompt. */
  trustPrompt: z.string().optional(),
  /** The log lines at which it asks for work again and again. */
  retryLoop: z.string().optional(),
  tasks: z.array(z.object({ id: z.string(), span: z.object({ start: z.number(), end: z.number() }).optional() })),
});
export type LogFacts = z.infer<typeof logFactsSchema>;

export interface Work {
  tasks: Task[];
  /** Only a board tells. */
  dependenciesKnown: boolean;
  agents: string[];
  logs: LogFacts[];
  /** Whether nothing more will happen. */
  ended: boolean;
}

function reportedSpans(entries: TimelineEntry[], agent?: string, completedAt?: number): [TimingSource, Span[]] {
  const outcomes = entries.flatMap(({ type, startedAt: start, at: end, agent: worker }) =>
    type === 'completed' && start !== undefined && end !== undefined && end >= start
      ? { start, end, agent: worker ?? agent }
      : [],
  );
  if (outcomes.length > 0) return ['task_outcomes', outcomes];
  const progress = entries.flatMap(({ type, at }) => (type === 'progress' && at !== undefined ? at : []));
  const [start] = progress;
  const end = completedAt ?? progress.at(-1);
  return start !== undefined && end !== undefined && end > start
    ? ['progress_comments', [{ start, end, agent }]]
    : ['none', []];
}

function lostLeases(entries: TimelineEntry[]): Span[] {
  return entries.flatMap(({ type, at, text, agent }, index) => {
    if (type !== 'recovery' || at === undefined || !agent) return [];
    const minutes = /Time spent: (\d+(?:\.\d+)?) minutes/.exec(text)?.[1];
    return { start: minutes ? at - Number(minutes) * MINUTE : (entries[index - 1]?.at ?? at), end: at, agent };
  });
}

function timedTask(timeline: Timeline, logs: LogFacts[], completedAt?: number): Task {
  const { taskId: id, name, entries } = timeline;
  const success = entries.findLast((entry) => entry.success);
  const log = logs.find(({ tasks }) => tasks.some((task) => task.id === id));
  const agent = success?.agent ?? timeline.agent ?? log?.agent;
  const status = timeline.status === 'unknown' && success ? 'done' : timeline.status;
  const [timing, spans] = reportedSpans(entries, agent, status === 'done' ? completedAt : undefined);
  const logged = timing === 'none' ? log?.tasks.find((task) => task.id === id)?.span : undefined;
  return {
    id,
    name,
    status,
    agent,
    dependsOn: [],
    isWork: true,
    spans: logged ? [{ ...logged, agent }] : spans,
    timing: logged ? 'logs' : timing,
    completedAt,
    lastHeardAt: entries.findLast(({ at }) => at !== undefined)?.at ?? logged?.end,
    lostLeases: lostLeases(entries),
    blocker: entries.findLast(({ type }) => type === 'blocker')?.text,
  };
}

/** A subtask waits for all that its parents wait for, and a parent is done when its subtasks are. */
function placeOnBoard(tasks: Task[], board: Map<string, BoardTask>): Task[] {
  const placed = new Map(tasks.map((task) => [task.id, { ...task, isWork: !board.get(task.id)?.createdDone }]));
  const family = (id: string): BoardTask[] => {
    const line = new Set<BoardTask>();
    for (let next = board.get(id); next && !line.has(next); next = board.get(next.parentId ?? '')) line.add(next);
    return [...line];
  };
  for (const task of placed.values()) {
    const [, ...parents] = family(task.id);
    const inherited = family(task.id).flatMap(({ dependsOn }) => dependsOn);
    task.dependsOn = [...new Set(inherited)].filter((id) => !parents.some((parent) => parent.id === id));
  }
  for (const { id } of tasks) {
    const parent = placed.get(family(id)[1]?.id ?? '');
    if (!parent) continue;
    parent.isWork = false;
    parent.dependsOn.push(id);
  }
  return [...placed.values()];
}

function unknownTask(taskId: string): Timeline {
  return { taskId, name: taskId, description: '', status: 'unknown', entries: [] };
}

export function assembleWork(records: Pick<Records, 'board' | 'timelines'>, roster: Roster, panes: LogFacts[]): Work {
  const board = new Map(records.board?.tasks.map((task) => [task.id, task]));
  const known = new Set(records.timelines.map(({ taskId }) => taskId));
  const onlyLogged = records.board ? [] : panes.flatMap(({ tasks }) => tasks.map(({ id }) => id));
  const timelines = [...records.timelines, ...[...new Set(onlyLogged)].filter((id) => !known.has(id)).map(unknownTask)];

  const grouped = <Item extends { agent?: string }>(item: Item): Item =>
    item.agent ? { ...item, agent: agentBehind(item.agent, roster.templates) } : item;
  const timed = timelines
    .map((timeline) => timedTask(timeline, panes, board.get(timeline.taskId)?.completedAt))
    .map((task) => ({ ...grouped(task), spans: task.spans.map(grouped), lostLeases: task.lostLeases.map(grouped) }));
  const tasks = placeOnBoard(timed, board);
  const logs = panes.map(grouped);
  const seen = tasks.flatMap((task) => (task.isWork ? [task, ...task.spans, ...task.lostLeases] : []));
  const listed = roster.agents.map((agent) => grouped({ agent }));
  const agents = [...new Set([...listed, ...seen, ...logs].flatMap(({ agent }) => agent ?? []))];
  return {
    tasks,
    dependenciesKnown: records.board !== undefined,
    agents: agents.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })),
    logs,
    ended: roster.ended || tasks.every((task) => !task.isWork || task.status === 'done'),
  };
}
