// How each agent spent the run, and why it was idle.

import { clip, type Interval, lengthOf, union } from '../data/intervals.ts';
import type { Task, Work } from '../data/work.ts';

export type IdleReason =
  'blocked_by_dependency' | 'retry_loop' | 'trust_prompt' | 'no_tasks' | 'lease_expired' | 'unexplained';

export interface Utilization {
  agent: string;
  completed: Task[];
  /** Milliseconds, as is `idle`. */
  active: number;
  /** The longest first. */
  idle: [IdleReason, number][];
}

interface Backlog {
  /** When some task could have been started, and had not been. */
  ready: Interval[];
  /** When the last task was started. */
  emptyAt: number;
}

/** From the first start to the last end. */
export function runWindow(tasks: Task[]): Interval | undefined {
  const spans = union(tasks.flatMap((task) => (task.isWork ? task.spans : [])));
  const [first, last] = [spans[0], spans.at(-1)];
  return first && last && { start: first.start, end: last.end };
}

function backlogOf(order: Task[], run: Interval): Backlog {
  const finishedAt = new Map(order.map(({ id }) => [id, Number.POSITIVE_INFINITY]));
  const backlog: Backlog = { ready: [], emptyAt: run.start };
  for (const { id, dependsOn, isWork, spans, status, completedAt, lostLeases } of order) {
    const readyAt = dependsOn.reduce((latest, other) => Math.max(latest, finishedAt.get(other) ?? latest), run.start);
    const worked = union(spans);
    if (!isWork) finishedAt.set(id, readyAt);
    else if (status === 'done') finishedAt.set(id, worked.at(-1)?.end ?? completedAt ?? readyAt);
    const startedAt = worked[0]?.start ?? (status === 'todo' ? run.end : undefined);
    if (!isWork || startedAt === undefined) continue;
    // While a lease held it, nobody else could have it.
    const heldUntil = lostLeases.reduce((latest, { end }) => Math.max(latest, end), readyAt);
    backlog.ready.push({ start: heldUntil, end: startedAt });
    backlog.emptyAt = Math.max(backlog.emptyAt, startedAt);
  }
  return backlog;
}

/** `order` is the tasks in dependency order. Each idle moment goes to the first reason that covers it. */
export function measureAgents(work: Work, order: Task[]): Utilization[] {
  const run = runWindow(work.tasks) ?? { start: 0, end: 0 };
  const tasks = work.tasks.filter((task) => task.isWork);
  const { ready, emptyAt } = backlogOf(order, run);
  const offered = work.dependenciesKnown ? union(ready) : [run];
  return work.agents.map((agent): Utilization => {
    const own = <Item extends { agent?: string }>(items: Item[]): Item[] =>
      items.filter((item) => item.agent === agent);
    let covered = union(own(tasks.flatMap(({ spans }) => spans)));
    const active = lengthOf(covered);
    const logs = own(work.logs);
    const reasons: [IdleReason, Interval[]][] = [
      ['lease_expired', own(tasks.flatMap(({ lostLeases }) => lostLeases))],
      ['trust_prompt', logs.some((log) => log.trustPrompt) ? (active === 0 ? [run] : offered) : []],
      [logs.some((log) => log.retryLoop) ? 'retry_loop' : 'unexplained', offered],
      ['blocked_by_dependency', [{ start: run.start, end: emptyAt }]],
      ['no_tasks', [run]],
    ];
    const idle = reasons.map(([reason, intervals]): [IdleReason, number] => {
      const before = lengthOf(covered);
      covered = union([...covered, ...clip(intervals, run)]);
      return [reason, lengthOf(covered) - before];
    });
    return {
      agent,
      completed: own(tasks).filter(({ status }) => status === 'done'),
      active,
      idle: idle.filter(([, time]) => time > 0).sort((a, b) => b[1] - a[1]),
    };
  });
}
