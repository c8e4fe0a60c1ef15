import { truncate } from '../../platform/text.ts';
import type { Table } from '../../view/blocks.ts';
import { compact, dollars, duration, number, signed, UNKNOWN } from '../../view/format.ts';
import type { Audit } from '../audit.ts';
import type { Iteration } from '../model.ts';
import type { Step } from '../rules/steps.ts';

type Column = [title: string, cell: (iteration: Iteration, step: Step | undefined) => string];

function linesCell({ loc_delta: delta, loc_effective: effective }: Iteration): string {
  return effective === delta ? signed(delta) : `${signed(delta)} (${number(effective)} eff.)`;
}

const mark =
  (key: 'trend' | 'seam'): Column[1] =>
  ({ status }, step) =>
    status === 'finished' ? (step?.[key] ?? UNKNOWN) : status;

const ITER: Column = ['Iter', ({ iteration }) => String(iteration)];
const COMMIT: Column[] = [
  ['Commit', ({ commits }) => commits.at(-1)?.slice(0, 7) ?? ''],
  ['Date', ({ started_at }) => started_at.slice(0, 16).replace('T', ' ')],
];
const subjectColumn = (length: number): Column => ['Subject', ({ subject = '' }) => truncate(subject, length)];
const SHARED: Column[] = [
  ['Tasks', ({ task_count }) => number(task_count)],
  ['Files+', ({ files_created }) => number(files_created)],
  ['LOC Δ', linesCell],
];
const BY_LINES: Column[] = [
  ['Tools', ({ tools_used }) => number(tools_used?.length ?? null)],
  ['Duration', ({ duration_s }) => duration(duration_s)],
  ['Trend', mark('trend')],
];
const BY_FINDINGS: Column[] = [
  ['New Findings', ({ new_findings }) => number(new_findings)],
  ['Patched', ({ findings_patched }) => number(findings_patched)],
  [
    'Net',
    ({ new_findings: found, findings_patched: patched }) =>
      signed(found === null || patched === null ? null : found - patched),
  ],
  ['Seam', mark('seam')],
];
const SPENDING: Column[] = [
  ['Tokens', ({ tokens }) => compact(tokens?.total ?? null)],
  ['Cost', ({ cost_usd }) => dollars(cost_usd)],
];

/** A column that is unknown in every row is left out. */
function tableOf({ steps }: Audit, iterations: Iteration[], all: Column[]): Table {
  const stepOf = new Map(steps.map((step) => [step.iteration, step]));
  const columns = all.filter(([, cell]) =>
    iterations.some((each) => cell(each, stepOf.get(each.iteration)) !== UNKNOWN),
  );
  return {
    table: columns.map(([title]) => title),
    rows: iterations.map((iteration) => columns.map(([, cell]) => cell(iteration, stepOf.get(iteration.iteration)))),
  };
}

/** The columns of each set of rules that judges the arc. A loop with a measure of its own is judged by none. */
function ruleColumns({ classification, metric, iterations }: Audit): Column[][] {
  if (metric) return [BY_LINES.slice(0, -1)];
  const hasFindings = iterations.some(({ finding_sources }) => finding_sources.some(({ value }) => value > 0));
  const mixed = hasFindings || iterations.some(({ tokens }) => tokens) ? [BY_LINES, BY_FINDINGS] : [BY_LINES];
  return { DOCTRINAL: [BY_LINES], 'BUG-FIXING': [BY_FINDINGS], MIXED: mixed }[classification.arc_type];
}

/** One table for each set of rules, so that each fits a terminal. Rows from git are named by their commits. */
export function narrowTables(audit: Audit, iterations: Iteration[]): Table[] {
  return ruleColumns(audit).map((columns, at) => {
    const isNamed = !audit.loop && at === 0;
    const named = [ITER, ...COMMIT, ...SHARED, ...columns, subjectColumn(50)];
    return tableOf(audit, iterations, isNamed ? named : [ITER, ...SHARED, ...columns]);
  });
}

export function wideTable(audit: Audit): Table {
  const measures = [...SHARED, ...ruleColumns(audit).flat()];
  const columns = audit.loop ? [...measures, ...SPENDING] : [...COMMIT, ...measures, subjectColumn(120)];
  return tableOf(audit, audit.iterations, [ITER, ...columns]);
}

export function sourcesTable(iterations: Iteration[]): Table {
  return {
    table: ['Iter', 'Count', 'From', 'Text'],
    rows: iterations.flatMap(({ iteration, finding_sources: sources }) =>
      [...new Set(sources.map(({ validator }) => validator))].map((validator) => {
        const own = sources.filter((source) => source.validator === validator);
        const levels = own.flatMap(({ kind, value }) => (kind === 'level' ? number(value) : [])).join(' → ');
        const fixed = own.flatMap(({ kind, value }) => (kind === 'fixed' ? `fixed ${number(value)}` : []));
        const from = own[0]?.from === 'command' ? validator : (own[0]?.from ?? '');
        return [
          String(iteration),
          [levels, ...fixed].filter(Boolean).join(', '),
          from,
          [...new Set(own.map(({ quote }) => quote))].join(' … '),
        ];
      }),
    ),
  };
}
