import { roundTo } from '../../../platform/numbers.ts';
import { words } from '../../../platform/text.ts';
import type { Blocks } from '../../../view/blocks.ts';
import type { BarChart } from '../../../view/charts/model.ts';
import type { Inline, Tone } from '../../../view/inline.ts';
import {
  AGENT_COLUMNS,
  agentRow,
  minutes,
  type PlacedTask,
  placeTasks,
  summaryRows,
} from '../../marcus/coordination/summary.ts';
import type { CoordinationFailure } from '../../model/schema/coordination.ts';
import type { Section } from './section.ts';

const CHARTED = 80;
const TONES = { 'On the critical path': 'accent', 'Off it': 'muted', Unfinished: 'bad' } as const;

function toneOf(score: number): Tone {
  if (score >= 4) return 'good';
  return score >= 3 ? 'warn' : 'bad';
}

function kindOf({ status, on_critical_path }: PlacedTask): keyof typeof TONES {
  if (status !== 'done' && status !== 'unknown') return 'Unfinished';
  return on_critical_path ? 'On the critical path' : 'Off it';
}

function timeline(tasks: PlacedTask[], runMinutes: number | undefined): BarChart {
  return {
    chart: 'bars',
    title: `Task timeline${tasks.length > CHARTED ? ` (the first ${CHARTED} of ${tasks.length} tasks)` : ''}`,
    max: 1,
    legend: Object.entries(TONES).map(([name, tone]) => ({ name, tone })),
    axis: runMinutes === undefined ? undefined : [0, runMinutes / 2, runMinutes].map((at) => minutes(roundTo(at, 1))),
    rows: tasks.slice(0, CHARTED).map((task) => ({
      label: task.name ?? '',
      note: task.agent_id,
      from: task.from,
      value: task.to,
      tone: TONES[kindOf(task)],
      text: minutes(task.minutes),
      tip: `${task.name}: ${task.started_at} to ${task.ended_at}. ${kindOf(task)}`,
    })),
  };
}

function failureRow({ failure, evidence, duration_minutes, root_cause, fixable }: CoordinationFailure): Inline[] {
  return [
    failure,
    evidence,
    minutes(duration_minutes || undefined),
    words(root_cause),
    fixable !== undefined && (fixable ? 'yes' : 'no'),
  ];
}

export const coordinationSection: Section = {
  title: 'Coordination Effectiveness',
  blocks({ coordination_effectiveness: section }): Blocks {
    if (!section) return [];
    const { score, grade, justification, notes = [] } = section;
    const { agent_utilization: agents = [], coordination_failures: failures = [] } = section;
    const names = new Map(section.tasks?.map(({ task_id, name }) => [task_id, name]));
    const path = section.critical_path?.map((id) => names.get(id) ?? id) ?? [];
    return [
      score !== undefined && {
        paragraph: [
          { badge: `${score} of 5${grade ? ` (${grade})` : ''}`, tone: toneOf(score) },
          ` Scored apart from the code. ${justification ?? ''}`.trimEnd(),
        ],
      },
      { facts: summaryRows(section) },
      path.length > 0 && { paragraph: `The critical path runs ${path.join(' → ')}.` },
      ...notes.map((note) => ({ paragraph: [{ strong: 'Note:' }, ` ${note}`] })),
      { only: ['html'], blocks: [timeline(placeTasks(section), section.wall_clock_minutes)] },
      agents.length > 0 && { heading: 'Agent utilization' },
      agents.length > 0 && { table: AGENT_COLUMNS, rows: agents.map(agentRow) },
      failures.length > 0 && { heading: 'Coordination failures' },
      failures.length > 0 && {
        table: ['Failure', 'Evidence', 'Duration', 'Root cause', 'Orchestrator can fix'],
        rows: failures.map(failureRow),
      },
    ];
  },
};
