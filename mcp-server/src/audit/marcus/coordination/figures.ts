// The report's coordination section, all but the score.

import { roundTo, sum } from '../../../platform/numbers.ts';
import { plural, timestamp } from '../../../platform/text.ts';
import type { AgentUtilization, CoordinationSection, TimedTask } from '../../model/schema/coordination.ts';
import { excerpt } from '../data/excerpt.ts';
import { lengthOf, peak, union } from '../data/intervals.ts';
import { toMinutes } from '../data/time.ts';
import type { Task, TimingSource, Work } from '../data/work.ts';
import { findFailures } from './failures.ts';
import { analyzeGraph } from './graph.ts';
import { measureAgents, runWindow, type Utilization } from './utilization.ts';

const TIMING_NOTES: [TimingSource, string][] = [
  ['progress_comments', 'timed from the first progress comment, which comes after the real start'],
  ['logs', 'timed by inference from the logs'],
  ['none', 'with no known times, and left out of every time figure'],
];

function timedTask(task: Task, critical: boolean): TimedTask {
  const spans = union(task.spans);
  const [first, last] = [spans[0], spans.at(-1)];
  return {
    task_id: task.id,
    name: excerpt(task.name, 120),
    status: task.status,
    agent_id: task.agent,
    timing_source: task.timing,
    on_critical_path: critical,
    ...(first && { started_at: timestamp(new Date(first.start)), minutes: toMinutes(lengthOf(spans)) }),
    ...(last && { ended_at: timestamp(new Date(last.end)) }),
  };
}

function agentRow({ agent, completed, active, idle }: Utilization, timed: boolean): AgentUtilization {
  const row = { agent_id: excerpt(agent, 80), tasks_completed: completed.length };
  if (!timed) return row;
  return {
    ...row,
    active_minutes: toMinutes(active),
    idle_minutes: toMinutes(sum(idle, ([, time]) => time)),
    idle_reason: idle[0]?.[0],
    idle_minutes_by_reason: Object.fromEntries(idle.map(([reason, time]) => [reason, toMinutes(time)])),
  };
}

export function coordinationFigures(work: Work): CoordinationSection {
  const tasks = work.tasks.filter((task) => task.isWork);
  const graph = analyzeGraph(work.tasks);
  const agents = measureAgents(work, graph.order);
  const run = runWindow(tasks);
  const timeOf = (some: Task[]): number => sum(some, ({ spans }) => lengthOf(spans));
  const [total, critical] = [timeOf(tasks), timeOf(graph.criticalPath)];
  const wallClock = run ? run.end - run.start : 0;
  const wasted = Math.max(0, wallClock - critical);
  const atOnce = peak(tasks.flatMap(({ spans }) => union(spans)));
  const failures = findFailures({ work, graph, agents, peak: atOnce, wallClock, wasted, endedAt: run?.end });
  const onPath = new Set(work.dependenciesKnown ? graph.criticalPath : []);
  const startOf = ({ spans }: Task): number => union(spans)[0]?.start ?? Number.MAX_SAFE_INTEGER;

  const structure = work.dependenciesKnown && {
    dag_shape: graph.shape,
    critical_path_length: graph.depth,
    critical_path: graph.criticalPath.map(({ id }) => id),
    max_parallel_width: graph.width,
    max_theoretical_parallelism: graph.width,
  };
  const times = run && {
    actual_parallel_tasks: atOnce,
    total_task_minutes: toMinutes(total),
    wall_clock_minutes: toMinutes(wallClock),
    actual_speedup: roundTo(total / wallClock, 2),
  };
  const potential = run &&
    structure && {
      critical_path_minutes: toMinutes(critical),
      theoretical_speedup: roundTo(total / critical, 2),
      time_wasted_minutes: toMinutes(wasted),
    };
  return {
    tasks_total: tasks.length,
    tasks_completed: tasks.filter(({ status }) => status === 'done').length,
    agents_available: agents.length,
    agents_productive: agents.filter(({ completed, active }) => completed.length > 0 || (!structure && active > 0))
      .length,
    dag_shape: 'unknown',
    ...structure,
    ...times,
    ...potential,
    agent_utilization: agents.map((agent) => agentRow(agent, run !== undefined)),
    coordination_failures: failures.map(({ decisive: _, ...failure }) => failure),
    lowest_score_because: failures.find(({ decisive }) => decisive)?.failure,
    tasks: tasks.toSorted((a, b) => startOf(a) - startOf(b)).map((task) => timedTask(task, onPath.has(task))),
    notes: TIMING_NOTES.flatMap(([source, note]) => {
      const count = tasks.filter(({ timing }) => timing === source).length;
      return count > 0 ? `${plural(count, 'task')} ${note}.` : [];
    }),
  };
}
