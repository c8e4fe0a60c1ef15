import { sum } from '../platform/numbers.ts';
import { stoaCommand } from '../platform/plugin-root.ts';
import { plural, someOf, truncate, withCommas } from '../platform/text.ts';
import type { Block, Blocks, Fact } from '../view/blocks.ts';
import { dollars, duration } from '../view/format.ts';
import { type Inline, prose } from '../view/inline.ts';
import { renderMarkdown } from '../view/markdown/render.ts';
import { progressChart } from './chart.ts';
import type { Cost, Loop, Outcome, Status } from './loop.ts';
import { decisionOf, valuesOf } from './memory.ts';
import { objectiveFacts } from './objective/report.ts';
import { currentOutcomes, hasSucceeded } from './objective/standing.ts';
import { countMet, endsBelowBest, type Standing, standingOf } from './rules.ts';
import { isStored } from './trees.ts';
import { doubtLines, upheldChanges, verificationLines } from './verify/report.ts';

export const WORDING: Record<Status, string> = {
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

export function describeCost({ usd, tokens }: Pick<Cost, 'usd' | 'tokens'>): string {
  if (tokens === 0) return 'cost unknown';
  return usd === null ? `${withCommas(tokens)} tokens` : dollars(usd);
}

export function logEntry(loop: Loop, number: number, text: Text = (value) => value): string {
  const iteration = loop.iterations[number];
  if (!iteration) return '';
  const { action, gap, outcomes, filesChanged, attempt, cost } = iteration;
  const criterion = loop.criteria.find(({ id }) => id === gap);
  const why = criterion
    ? `For ${criterion.id} (${text(truncate(criterion.text, 60))})`
    : number === 0
      ? 'First draft'
      : 'After steering';
  const files = filesChanged.length > 0 ? `, ${plural(filesChanged.length, 'file')} changed` : '';
  const facts = [
    valuesOf(loop, iteration),
    decisionOf(loop, number),
    text(someOf(filesChanged)),
    cost && duration(cost.seconds),
    cost && describeCost(cost),
  ]
    .filter(Boolean)
    .join(' · ');
  if (attempt) return `${text(action)} [${facts}] ${text(attempt.reason ?? '')}`.trim();
  return `${why}: ${text(action)} [${countMet(outcomes)} of ${outcomes.length} met${files}] ${facts}`;
}

function totals({ iterations, worktree, end }: Loop): (Fact | false | undefined)[] {
  const costs = iterations.flatMap(({ cost }) => cost ?? []);
  const usd = costs.some((cost) => cost.usd === null) ? null : sum(costs, (cost) => cost.usd ?? 0);
  const spent = describeCost({ usd, tokens: sum(costs, ({ tokens }) => tokens) });
  const isOpen = !end || end.status === 'blocked';
  return [
    worktree && [
      'Branch',
      [
        { code: worktree.branch },
        `, with ${plural(worktree.commits.length, 'commit')} on top of ${worktree.base.slice(0, 7)}`,
        isOpen && `, in the worktree ${worktree.folders[0]}`,
      ],
    ],
    costs.length > 0 && ['Time and cost', `${duration(sum(costs, ({ seconds }) => seconds))} of work, ${spent}`],
  ];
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

function statusFacts(loop: Loop, text: Text): Fact[] {
  const { end, pending } = loop;
  if (!end) return [['Status', `Under way${pending ? ', waiting for the reviewer' : ''}`]];
  const status: Fact = ['Status', { text: WORDING[end.status], tone: hasSucceeded(loop) ? 'good' : 'warn' }];
  return end.reason ? [status, ['Reason', text(end.reason)]] : [status];
}

function endingRemarks({ end, iterations, pending }: Loop, text: Text): Blocks {
  if (!end) return [];
  const early = `Stopped early: diminishing returns after ${plural(iterations.length - 1, 'iteration')}.`;
  const blocked = 'The work is not done. `/stoa:continue` takes it up once the obstacle is gone.';
  return [
    end.status === 'diminishing' && { paragraph: early },
    end.reverted ? { paragraph: prose(end.reverted) } : undefined,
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

/** `ownLog` takes the place of the list of iterations. */
export function reportBlocks(loop: Loop, size: 'whole' | 'brief', ownLog?: Blocks): Blocks {
  const limits = size === 'brief' ? BRIEF : WHOLE;
  const room = loop.criteria.length > 12 ? limits.text / 3 : limits.text;
  const text: Text = (value) => truncate(value, room);
  const standing = standingOf(loop);
  const rows = loop.criteria.map((criterion) => ({
    ...criterion,
    outcome: currentOutcomes(loop).find(({ id }) => id === criterion.id),
  }));
  const gaps = rows
    .filter(({ outcome }) => !outcome?.met)
    .map(({ id, text: wanted, outcome }) => {
      const why = outcome ? `${text(outcome.evidence).replace(/\.$/, '')}. ${whyOpen(id, standing)}` : 'never checked.';
      return `${id} (${text(wanted)}): ${why}`;
    });
  const first = Math.max(0, loop.iterations.length - limits.iterations);
  const log = loop.iterations.slice(first).map((_iteration, at) => logEntry(loop, first + at, text));
  const chart = progressChart(loop);
  const optional = (label: string, lines: string[]): Blocks =>
    lines.length > 0 ? labelledList(label, lines.slice(0, limits.notices), lines.length) : [];
  const last = loop.objective ? loop.iterations[standing.best] : loop.iterations.at(-1);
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
        ['Completion criteria', loop.until.map(text).join('; ') || 'None'],
        ['Iterations', `${Math.max(0, loop.iterations.length - 1)} of ${loop.max} max`],
        ['Mode', loop.autonomous ? 'autonomous' : 'standard'],
        ...statusFacts(loop, text),
        ...objectiveFacts(loop),
        ...totals(loop),
      ],
      spaced: true,
    },
    ...endingRemarks(loop, text),
    chart && { only: ['html', 'terminal'], blocks: [chart] },
    ...optional('Verification', verificationLines(loop, last, text)),
    ...optional('Doubts raised', doubtLines(loop, text)),
    ...bestNotice(loop, standing),
    ...(ownLog ?? labelledList('Iteration log', log, loop.iterations.length, first)),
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
