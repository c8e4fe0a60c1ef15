import { type Html, html } from '../../../platform/html.ts';
import {
  AGENT_COLUMNS,
  agentRow,
  minutes,
  type PlacedTask,
  placeTasks,
  summaryRows,
} from '../../marcus/coordination/summary.ts';
import type { CoordinationFailure } from '../../model/schema/coordination.ts';
import { type Blocks, type Inline, type Section, type Tone, words } from '../document.ts';

const CHARTED = 80;
const COLOURS = { 'On the critical path': 'var(--accent)', 'Off it': 'var(--muted)', Unfinished: 'var(--bad)' };

function toneOf(score: number): Tone {
  if (score >= 4) return 'good';
  return score >= 3 ? 'warn' : 'bad';
}

function kindOf({ status, on_critical_path }: PlacedTask): keyof typeof COLOURS {
  if (status !== 'done' && status !== 'unknown') return 'Unfinished';
  return on_critical_path ? 'On the critical path' : 'Off it';
}

function timeline(all: PlacedTask[], runMinutes: number | undefined): Html {
  const percent = (fraction: number): string => `${(fraction * 100).toFixed(2)}%`;
  const rows = all.slice(0, CHARTED).map((task) => {
    const label = `${task.name}: ${task.started_at} to ${task.ended_at}. ${kindOf(task)}`;
    return html`<div style="overflow-wrap:anywhere;line-height:1.25">${task.name}<br><small class="muted">${task.agent_id}</small></div>
<div role="img" aria-label="${label}" title="${label}" style="background:var(--panel)"><div style="margin-left:min(${percent(task.from)},100% - 2px);width:${percent(task.to - task.from)};min-width:2px;height:16px;border-radius:2px;background:${COLOURS[kindOf(task)]}"></div></div>
<div style="text-align:right;white-space:nowrap">${minutes(task.minutes)}</div>`;
  });
  const legend = Object.entries(COLOURS).map(
    ([name, colour]) =>
      html`<span style="margin-right:1.25rem;white-space:nowrap"><span style="color:${colour}">■</span> ${name}</span> `,
  );
  const ticks =
    runMinutes === undefined
      ? []
      : [0, runMinutes / 2, runMinutes].map((at) => html`<span>${minutes(Math.round(at * 10) / 10)}</span>`);
  return html`<h3>Task timeline</h3>
<p class="muted" style="font-size:.85rem">${legend}${all.length > CHARTED && `The first ${CHARTED} of ${all.length} tasks.`}</p>
<div style="display:grid;grid-template-columns:fit-content(35%) 1fr auto;gap:.5rem .9rem;align-items:center;margin-bottom:1.25rem">${rows}
<div></div><small class="muted" style="display:flex;justify-content:space-between;border-top:1px solid var(--line)">${ticks}</small><div></div></div>`;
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
    const placed = placeTasks(section);
    return [
      score !== undefined && {
        paragraph: [
          { badge: `${score} of 5${grade ? ` (${grade})` : ''}`, tone: toneOf(score) },
          ` Scored apart from the code. ${justification ?? ''}`.trimEnd(),
        ],
      },
      { list: summaryRows(section).map(([label, figures]) => [{ strong: `${label}:` }, ` ${figures}`]) },
      path.length > 0 && { paragraph: `The critical path runs ${path.join(' → ')}.` },
      ...notes.map((note) => ({ paragraph: [{ strong: 'Note:' }, ` ${note}`] })),
      placed.length > 0 && { figure: timeline(placed, section.wall_clock_minutes) },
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
