// nested_run_ledger.jsonl. Each row holds what was spent since the run's last one, so any reader can add them up.

import { sum } from '../../platform/numbers.ts';
import { timestamp } from '../../platform/text.ts';
import { type Run, SKILL } from '../model/run.ts';
import { shortId } from '../queue/store/hashes.ts';
import { appendRows, JOURNALS, type Row, readRows } from './journal.ts';
import { invalid, type LeaseRef, parseRef } from './parent.ts';

export const COSTS = ['usd', 'tokens', 'wall_clock_minutes', 'human_review_minutes', 'disk_gb', 'diff_kib'] as const;
export type Costs = Record<(typeof COSTS)[number], number>;

type Step = 'started' | 'spent' | 'submitted' | 'finished' | 'stopped' | 'adopted';

/** A run under a parent, with the ledger as it stood when this was read. */
export interface NestedRun {
  run: Run;
  ref: LeaseRef;
  id: string;
  rows: Row[];
  own: Row[];
}

/** As in an envelope, a bare number is dollars. NaN if it cannot be read. */
function spentIn({ spent }: Row, cost: string): number {
  return Number((spent instanceof Object ? (spent as Row) : { usd: spent })[cost] ?? 0);
}

export function openNestedRun(run: Run): NestedRun {
  const ref = parseRef(run.config.parentLease ?? '');
  const id = ref.nested_run_id ?? shortId('LEARN', `${ref.parent_lease_id}\0${run.root}`);
  const rows = readRows(run, 'nested', (line, place) => {
    if (line.includes(ref.parent_lease_id))
      invalid(`${place}, is damaged, so the lease's spending is unknown. Mend it.`);
  });
  const unknown = rows.find(
    (row) => row.parent_lease_id === ref.parent_lease_id && COSTS.some((cost) => Number.isNaN(spentIn(row, cost))),
  );
  if (unknown) {
    invalid(
      `${JOURNALS.nested} gives ${JSON.stringify(unknown.spent)} as spent under ${ref.parent_lease_id}, so the lease's spending is unknown. Write plain numbers there.`,
    );
  }
  const own = rows.filter((row) => row.nested_run_id === id && row.parent_lease_id === ref.parent_lease_id);
  return { run, ref, id, rows, own };
}

export function timeOf(value: unknown): number {
  return Date.parse(String(value));
}

export function sumCosts(rows: Row[]): Costs {
  const total = (cost: string): number => sum(rows, (row) => spentIn(row, cost) || 0);
  return Object.fromEntries(COSTS.map((cost) => [cost, Number(total(cost).toPrecision(12))])) as Costs;
}

export function isRunning({ own }: NestedRun): boolean {
  return own.length > 0 && !own.at(-1)?.finished_at;
}

/** The minutes that no row holds yet. The clock stops with the run, and at the lease's end. */
export function unbookedMinutes(nested: NestedRun, now = Date.now()): number {
  const last = nested.own.at(-1);
  if (!last || !isRunning(nested)) return 0;
  const until = Math.min(now, timeOf(last.lease_expires_at) || now);
  return Math.max(0, until - timeOf(last.recorded_at)) / 60_000 || 0;
}

/** Call it inside `withJournals`. A `started` row must bring the parent's ids; later rows repeat them. */
export function book(nested: NestedRun, step: Step, spent: Partial<Costs> = {}, details: Row = {}): void {
  const now = new Date();
  const last = nested.own.at(-1);
  if (!last && step !== 'started') return;
  const ending = { started: null, spent: last?.finished_at, submitted: last?.finished_at }[step as string];
  const { run } = nested;
  const row = {
    nested_run_id: nested.id,
    parent_lease_id: nested.ref.parent_lease_id,
    parent_loop_id: last?.parent_loop_id,
    parent_attempt_id: last?.parent_attempt_id,
    lease_expires_at: last?.lease_expires_at,
    skill: SKILL,
    purpose: `${run.config.mode} in ${run.root}`,
    event: step,
    started_at: last?.started_at ?? timestamp(now),
    finished_at: ending === undefined ? timestamp(now) : ending,
    recorded_at: now.toISOString(),
    spent: sumCosts([{ spent: { wall_clock_minutes: unbookedMinutes(nested, now.getTime()) } }, { spent }]),
    master_status: 'pending',
    ...details,
  };
  appendRows(run, 'nested', [row]);
  nested.rows.push(row);
  nested.own.push(row);
}
