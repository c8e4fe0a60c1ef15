import { stoaCommand } from '../platform/plugin-root.ts';
import { plural, truncate } from '../platform/text.ts';
import type { Block, Blocks } from '../view/blocks.ts';
import { type Inline, prose } from '../view/inline.ts';
import { renderMarkdown } from '../view/markdown/render.ts';
import type { Iteration, Loop, Outcome, Status } from './loop.ts';
import { countMet, endsBelowBest, type Standing, standingOf } from './rules.ts';
import { isStored } from './trees.ts';
import { doubtLines, upheldChanges, verificationLines } from './verify/report.ts';

const WORDING: Record<Status, string> = {
  met: 'All criteria met',
  max: 'Stopped at max',
  budget: 'Stopped: budget spent',
  'no-change': 'No further improvements identified',
  diminishing: 'Stopped: diminishing returns',
  blocked: 'Stopped: blocked',
  cancelled: 'Stopped: cancelled',
};
const DECIDED_BY: Record<Outcome['decidedBy'], string> = {
  code: 'code',
  author: 'model (author)',
  reviewer: 'model (reviewer)',
};
// What a tool's answer has room for; the report on disk is whole.
const BRIEF = { iterations: 30, text: 300, notices: 20 };
const WHOLE = { iterations: Infinity, text: Infinity, notices: Infinity };

type Text = (text: string) => string;

function labelled(label: string, value: Inline): Block {
  return { facts: [[label, value]], spaced: true };
}

function logEntry(loop: Loop, { action, gap, outcomes, filesChanged }: Iteration, text: Text): string {
  const criterion = loop.criteria.find(({ id }) => id === gap);
  const why = criterion ? `For ${criterion.id} (${text(truncate(criterion.text, 60))})` : 'First draft';
  const files = filesChanged.length > 0 ? `, ${plural(filesChanged.length, 'file')} changed` : '';
  return `${why}: ${text(action)} [${countMet(outcomes)} of ${outcomes.length} met${files}]`;
}

function whyOpen(id: string, { attempts, flagged, regressions }: Standing): string {
  const tries = attempts.get(id) ?? 0;
  return [
    regressions.includes(id) && 'Regression: it was met earlier.',
    tries > 0 ? `Tried ${plural(tries, 'time')}.` : 'No iteration worked on it.',
    flagged.includes(id) && 'Flagged as potentially unresolvable.',
  ]
    .filter(Boolean)
    .join(' ');
}

function bestNotice(loop: Loop, { best }: Standing): Blocks {
  const iteration = loop.iterations[best];
  if (!iteration || !endsBelowBest(loop)) return [];
  const met = `${countMet(iteration.outcomes)} of ${loop.criteria.length} met`;
  const remedy = isStored(iteration.treeBefore)
    ? `\`${stoaCommand('refine restore')}\`, or \`restoreIteration\`, brings it back.`
    : 'It has no snapshot.';
  return [labelled('Best result', prose(`iteration ${best} (${met}) was better than the last one. ${remedy}`))];
}

function statusBlocks({ end, iterations, pending }: Loop, text: Text): Blocks {
  if (!end) return [labelled('Status', `Under way${pending ? ', waiting for the reviewer' : ''}`)];
  const early = `Stopped early: diminishing returns after ${plural(iterations.length - 1, 'iteration')}.`;
  const blocked = 'The work is not done. `/stoa:continue` takes it up once the obstacle is gone.';
  return [
    labelled('Status', { text: WORDING[end.status], tone: end.status === 'met' ? 'good' : 'warn' }),
    end.status === 'diminishing' && { paragraph: early },
    end.reason ? labelled('Reason', text(end.reason)) : undefined,
    end.status === 'blocked' && { paragraph: prose(blocked) },
    pending && { paragraph: `Not counted, as no reviewer judged it: ${text(pending.action)}` },
  ];
}

/** A list under its label, which says so if the list is not whole. */
function labelledList(label: string, list: string[], total = list.length, start?: number): Blocks {
  const leftOut = total > list.length && [
    `${list.length} of ${total}; `,
    { code: stoaCommand('refine status') },
    ' shows all',
  ];
  return [labelled(label, list.length > 0 ? leftOut : 'None'), { list, start }];
}

export function reportBlocks(loop: Loop, size: 'whole' | 'brief'): Blocks {
  const limits = size === 'brief' ? BRIEF : WHOLE;
  const room = loop.criteria.length > 12 ? limits.text / 3 : limits.text;
  const text: Text = (value) => truncate(value, room);
  const standing = standingOf(loop);
  const rows = loop.criteria.map((criterion) => ({
    ...criterion,
    outcome: loop.iterations.at(-1)?.outcomes.find(({ id }) => id === criterion.id),
  }));
  const gaps = rows
    .filter(({ outcome }) => !outcome?.met)
    .map(({ id, text: wanted, outcome }) => {
      const why = outcome ? `${text(outcome.evidence).replace(/\.$/, '')}. ${whyOpen(id, standing)}` : 'never checked.';
      return `${id} (${text(wanted)}): ${why}`;
    });
  const log = loop.iterations.map((iteration) => logEntry(loop, iteration, text)).slice(-limits.iterations);
  const optional = (label: string, lines: string[]): Blocks =>
    lines.length > 0 ? labelledList(label, lines.slice(0, limits.notices), lines.length) : [];
  const last = loop.iterations.at(-1);
  const before = (id: string): string[] =>
    loop.baseline?.outcomes.length
      ? [text(loop.baseline.outcomes.find((outcome) => outcome.id === id)?.evidence ?? '')]
      : [];
  return [
    { title: loop.end ? 'Refinement Complete' : 'Refinement Under Way', level: 3 },
    ...optional('Changes to the checks, upheld by the reviewer', upheldChanges(last, text)),
    {
      facts: [
        ['Task', truncate(loop.task, limits.text * 5)],
        ['Completion criteria', loop.until.map(text).join('; ')],
        ['Iterations', `${Math.max(0, loop.iterations.length - 1)} of ${loop.max} max`],
        ['Mode', loop.autonomous ? 'autonomous' : 'standard'],
      ],
      spaced: true,
    },
    ...statusBlocks(loop, text),
    ...optional('Verification', verificationLines(loop, last, text)),
    ...optional('Doubts raised', doubtLines(loop, text)),
    ...bestNotice(loop, standing),
    ...labelledList('Iteration log', log, loop.iterations.length, loop.iterations.length - log.length),
    ...labelledList('Remaining gaps', gaps),
    {
      table: ['Id', 'Criterion', 'Met', 'Evidence', 'Decided by', ...before('').map(() => 'At the start')],
      rows: rows.map(({ id, text: wanted, outcome }) => [
        id,
        text(wanted),
        outcome ? { text: outcome.met ? 'yes' : 'no', tone: outcome.met ? 'good' : 'bad' } : 'not checked',
        outcome && text(outcome.evidence),
        outcome && DECIDED_BY[outcome.decidedBy],
        ...before(id),
      ]),
    },
  ];
}

export function renderReport(loop: Loop, size: 'whole' | 'brief'): string {
  return renderMarkdown(reportBlocks(loop, size));
}
