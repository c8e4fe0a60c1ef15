import type { Table } from '../../view/blocks.ts';
import type { Audit } from '../audit.ts';
import { compact, dollars, duration, number, signed, UNKNOWN } from '../format.ts';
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

const SHARED: Column[] = [
  ['Iter', ({ iteration }) => String(iteration)],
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

function tableOf({ steps }: Audit, iterations: Iteration[], columns: Column[]): Table {
  const stepOf = new Map(steps.map((step) => [step.iteration, step]));
  return {
    table: columns.map(([title]) => title),
    rows: iterations.map((iteration) => columns.map(([, cell]) => cell(iteration, stepOf.get(iteration.iteration)))),
  };
}

/** One table for each set of rules that judges the arc, so that each fits a terminal. */
export function narrowTables(audit: Audit, iterations: Iteration[]): Table[] {
  const sets = { DOCTRINAL: [BY_LINES], 'BUG-FIXING': [BY_FINDINGS], MIXED: [BY_LINES, BY_FINDINGS] }[
    audit.classification.arc_type
  ];
  return sets.map((columns) => tableOf(audit, iterations, [...SHARED, ...columns]));
}

export function wideTable(audit: Audit): Table {
  const type = audit.classification.arc_type;
  const columns = [
    ...SHARED,
    ...(type === 'BUG-FIXING' ? [] : BY_LINES),
    ...(type === 'DOCTRINAL' ? [] : BY_FINDINGS),
    ...(audit.loop ? SPENDING : []),
  ];
  return tableOf(audit, audit.iterations, columns);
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
