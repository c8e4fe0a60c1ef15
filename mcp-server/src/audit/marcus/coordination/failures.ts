// The failures that follow from the records alone. The model adds those that need judgement.
import { plural, someOf } from '../../../platform/text.ts';
import type { CoordinationFailure } from '../../model/schema/coordination.ts';
import { excerpt } from '../data/excerpt.ts';
import { lengthOf } from '../data/intervals.ts';
import { toMinutes } from '../data/time.ts';
import type { Task, Work } from '../data/work.ts';
import type { TaskGraph } from './graph.ts';
import type { IdleReason, Utilization } from './utilization.ts';

export interface Measured {
  work: Work;
  graph: TaskGraph;
  agents: Utilization[];
  /** The most tasks that ran at once. */
  peak: number;
  /** Milliseconds, as is `wasted`. */
  wallClock: number;
  wasted: number;
  endedAt: number | undefined;
}

export interface Failure extends CoordinationFailure {
  failure: string;
  /** Whether the scale gives a run with this failure a 1. */
  decisive: boolean;
}

const named = ({ name }: Task): string => `"${excerpt(name, 80)}"`;
const isOpen = ({ isWork, status }: Task): boolean => isWork && status !== 'done' && status !== 'unknown';

function failure(cause: string, what: string, evidence: string, time = 0, decisive = false): Failure {
  return { failure: what, root_cause: cause, evidence, duration_minutes: toMinutes(time), fixable: true, decisive };
}

function brokenDependencies({ work, graph, wallClock }: Measured): Failure[] {
  const ids = new Set(work.tasks.map(({ id }) => id));
  const cycles = graph.cycles.map((cycle) => {
    const stuck = cycle.some(({ isWork, status }) => isWork && status === 'todo');
    const what = `${someOf(cycle.map(named))} ${cycle.length > 1 ? 'depend on one another' : 'depends on itself'}`;
    const evidence = `Dependencies among ${someOf(cycle.map(({ id }) => id))}`;
    return failure('dependency_cycle', what, evidence, stuck ? wallClock : 0, stuck);
  });
  const dangling = work.tasks.flatMap((task) => {
    const missing = task.isWork ? task.dependsOn.filter((id) => !ids.has(id)) : [];
    if (missing.length === 0) return [];
    const what = `${named(task)} depends on ${plural(missing.length, 'task')} that the project does not have`;
    const time = task.status === 'todo' ? wallClock : 0;
    return failure('dangling_dependency', what, `Task ${task.id} names ${excerpt(someOf(missing))}`, time);
  });
  return [...cycles, ...dangling];
}

function unfinishedTasks({ work, endedAt = 0 }: Measured): Failure[] {
  const open = work.tasks.filter(isOpen);
  const stuck = open
    .filter(({ status }) => status !== 'todo')
    .map((task) => {
      const state = task.status.replaceAll('_', ' ');
      const holder = task.agent ? `, held by ${task.agent}` : '';
      const evidence = `Task ${task.id}${holder}${task.blocker ? `: ${excerpt(task.blocker)}` : ''}`;
      const silence = Math.max(0, endedAt - (task.lastHeardAt ?? endedAt));
      const what = `${named(task)} ${work.ended ? 'was left' : 'is still'} ${state}`;
      return failure('task_stuck', what, evidence, silence, work.ended);
    });
  const waiting = open.filter(({ status }) => status === 'todo');
  if (waiting.length === 0) return stuck;
  const what = `${plural(waiting.length, 'task')} ${work.ended ? 'never started' : 'not started yet'}`;
  return [...stuck, failure('task_never_started', what, someOf(waiting.map(named)))];
}

function expiredLeases({ work }: Measured): Failure[] {
  return work.tasks.flatMap((task) =>
    task.lostLeases.map((lease) => {
      const what = `${lease.agent} lost its lease on ${named(task)}`;
      return failure('lease_expired', what, `Recovery comment on task ${task.id}`, lengthOf([lease]));
    }),
  );
}

function idleAgents({ work, agents, wallClock }: Measured): Failure[] {
  // Work that nobody is credited with may be any agent's.
  const allCredited = work.tasks.every(({ isWork, status, agent }) => !isWork || status !== 'done' || agent);
  return agents.flatMap(({ agent, completed, active, idle }) => {
    const timeOf = (reason: IdleReason): number | undefined => idle.find(([each]) => each === reason)?.[1];
    const logs = work.logs.filter((log) => log.agent === agent);
    const prompt = logs.find((log) => log.trustPrompt)?.trustPrompt;
    const loop = logs.find((log) => log.retryLoop)?.retryLoop;
    const found: Failure[] = [];
    if (prompt) found.push(failure('trust_prompt', `${agent} waits at a trust prompt`, prompt, timeOf('trust_prompt')));
    if (loop && timeOf('retry_loop')) {
      const what = `${agent} asked for work again and again while a task was ready`;
      found.push(failure('retry_loop', what, loop, timeOf('retry_loop')));
    }
    if (completed.length === 0 && allCredited && work.dependenciesKnown) {
      const evidence = 'No finished task of the board is credited to it';
      found.push(failure('idle_agent', `${agent} finished no task`, evidence, wallClock - active, work.ended));
    }
    return found;
  });
}

function lostParallelism({ work, graph, peak, wallClock, wasted }: Measured): Failure[] {
  if (work.agents.length < 2 || !work.dependenciesKnown) return [];
  const agents = plural(work.agents.length, 'agent');
  if (graph.shape === 'linear_chain') {
    const what = `All ${graph.depth} tasks form one chain, so only one of ${agents} could work at a time`;
    return [failure('linear_dependencies', what, someOf(graph.criticalPath.map(named)), wallClock)];
  }
  // A first progress comment comes late, so only outcomes can show that nothing overlapped.
  const certain = work.tasks.every(({ isWork, timing }) => !isWork || timing === 'task_outcomes');
  if (peak !== 1 || graph.width < 2) return [];
  const evidence = `${graph.width} tasks could have run at once, and there were ${agents}`;
  return [failure('no_parallelism', 'No two tasks ever ran at the same time', evidence, wasted, certain)];
}

export function findFailures(measured: Measured): Failure[] {
  const found = [brokenDependencies, unfinishedTasks, lostParallelism, idleAgents, expiredLeases].flatMap((find) =>
    find(measured),
  );
  // Cato's headline is the first.
  return found.sort((a, b) => Number(b.decisive) - Number(a.decisive));
}
