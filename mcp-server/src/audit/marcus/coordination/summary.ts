// The coordination figures in words, for the report and the terminal alike.
import { plural, withCommas, words } from '../../../platform/text.ts';
import type { AgentUtilization, CoordinationSection, TimedTask } from '../../model/schema/coordination.ts';

export interface PlacedTask extends TimedTask {
  /** Where its bar starts and ends, as fractions of the run. */
  from: number;
  to: number;
}

type Part = string | false | undefined;

export function minutes(amount: number | undefined): string {
  return amount === undefined ? '' : `${withCommas(amount)} min`;
}

const said = (amount: number | undefined, say: (amount: number) => string): Part => amount !== undefined && say(amount);

/** A label and its figures. What was not measured is left out. */
export function summaryRows(section: CoordinationSection): [string, string][] {
  const { tasks_total: tasks, agents_available: agents, dag_shape: shape } = section;
  const rows: [string, ...Part[]][] = [
    [
      'Tasks',
      said(section.tasks_completed, (done) => `${done} of ${tasks} done`),
      shape && shape !== 'unknown' && `shaped as a ${words(shape)}`,
    ],
    ['Agents', said(section.agents_productive, (productive) => `${productive} of ${agents} productive`)],
    [
      'Critical path',
      said(section.critical_path_minutes, minutes),
      said(section.critical_path_length, (length) => `${plural(length, 'task')} in the longest chain`),
    ],
    [
      'Tasks at once',
      said(section.actual_parallel_tasks, (most) => `${most} at the peak`),
      said(section.max_parallel_width, (width) => `${width} possible`),
    ],
    [
      'Speed-up',
      said(section.actual_speedup, (actual) => `${actual.toFixed(2)}× actual`),
      said(section.theoretical_speedup, (best) => `${best.toFixed(2)}× theoretical`),
    ],
    [
      'Time',
      said(section.total_task_minutes, (total) => `${minutes(total)} of work`),
      said(section.wall_clock_minutes, (clock) => `${minutes(clock)} on the clock`),
      said(section.time_wasted_minutes, (wasted) => `${minutes(wasted)} beyond the critical path`),
    ],
  ];
  return rows
    .map(([label, ...parts]): [string, string] => [label, parts.filter(Boolean).join(', ')])
    .filter(([, figures]) => figures !== '');
}

export const AGENT_COLUMNS = ['Agent', 'Tasks done', 'Active', 'Idle', 'Why idle'];

export function agentRow(agent: AgentUtilization): [string, number, string, string, string] {
  const reasons = Object.entries(agent.idle_minutes_by_reason ?? {}).filter(([, time]) => time > 0);
  const why =
    reasons.length > 1
      ? reasons.map(([reason, time]) => `${words(reason)} (${time})`).join(', ')
      : words(agent.idle_reason ?? '');
  return [
    agent.agent_id ?? '',
    agent.tasks_completed ?? 0,
    minutes(agent.active_minutes),
    minutes(agent.idle_minutes),
    why,
  ];
}

/** The tasks whose times are known, laid out along the run. */
export function placeTasks({ tasks = [] }: CoordinationSection): PlacedTask[] {
  const timed = tasks
    .map((task) => ({ task, start: Date.parse(task.started_at ?? ''), end: Date.parse(task.ended_at ?? '') }))
    .filter(({ start, end }) => end >= start);
  const first = Math.min(...timed.map(({ start }) => start));
  const length = Math.max(...timed.map(({ end }) => end)) - first || 1;
  return timed.map(({ task, start, end }) => ({ ...task, from: (start - first) / length, to: (end - first) / length }));
}
