// Whether a nested run may go on, and with how much.
import type { Budget } from '../../agents/budget.ts';
import { plural, timestamp } from '../../platform/text.ts';
import type { Run } from '../model/run.ts';
import { type Costs, type NestedRun, openNestedRun, sumCosts, timeOf, unbookedMinutes } from './costs.ts';
import { type Envelope, invalid, type Lease, LeaseRefusal, readEnvelope, readLease } from './parent.ts';

export const MAX_DEPTH = 3;
const MAX_NESTED_RUNS = 8;
export const CAPPED = ['usd', 'tokens', 'wall_clock_minutes', 'diff_kib', 'disk_gb'] as const;
// Until one item's cost is known, none is taken to cost less than this.
const LEAST_ITEM_TOKENS = 2500;

type Capped = (typeof CAPPED)[number];

export interface Terms {
  lease: Lease;
  envelope: Envelope;
  depth: number;
  expiresAt: number;
  /** Under the tightest of the lease, the reference's own budget and the envelope. */
  left: Record<Capped, number>;
}

function expiryOf(lease: Lease, writtenAt: number, { rows }: NestedRun): number {
  const stated = lease.leased_at ?? lease.issued_at ?? lease.granted_at ?? lease.started_at ?? lease.created_at;
  const ttlMs = lease.ttl_minutes * 60_000;
  if (lease.expires_at !== undefined) return lease.expires_at;
  if (stated !== undefined) return stated + ttlMs;
  // An undated lease is no younger than its file, or than the first run under it.
  const uses = rows.filter((row) => row.parent_lease_id === lease.lease_id).map((row) => timeOf(row.started_at));
  return uses.reduce((first, used) => Math.min(first, used || first), Math.min(writtenAt, Date.now())) + ttlMs;
}

function checkEnvelope({ envelope_id: name, status, budget, spent }: Envelope): void {
  const state = `The envelope ${name} is ${status}, so no nested run may work under it.`;
  if (/paus|drain/.test(status)) throw new LeaseRefusal('paused', state);
  if (/spent|exhaust|deplet/.test(status)) throw new LeaseRefusal('spent', state);
  if (/cancel|retir|clos|expir|revok|inactive/.test(status)) invalid(state);
  for (const [cost, cap] of Object.entries(budget)) {
    const used = spent[cost] ?? 0;
    // The parent may already have counted this attempt, and a run needs no review minutes.
    const isUsedUp = CAPPED.some((each) => each === cost) ? used >= (cap ?? Infinity) : used > (cap ?? Infinity);
    if (isUsedUp) throw new LeaseRefusal('spent', `The envelope ${name} is spent: ${cost} ${used} of ${cap}.`);
  }
}

function checkPlace({ ref, id, rows }: NestedRun, lease: Lease, ancestors: number): number {
  for (const key of ['loop_id', 'attempt_id'] as const) {
    const named = ref[`parent_${key}`];
    if (named !== undefined && named !== lease[key]) {
      invalid(`The ParentLeaseRef names ${named}, but the ${key} of ${lease.lease_id} is ${lease[key]}.`);
    }
  }
  const depth = Math.max(ancestors + 1, ref.depth ?? 1, MAX_DEPTH - (ref.max_depth_remaining ?? MAX_DEPTH));
  if (depth > MAX_DEPTH) invalid(`This run would be nested ${depth} deep, and the limit is ${MAX_DEPTH}.`);
  const siblings = rows.filter(
    (row) =>
      row.parent_lease_id === lease.lease_id ||
      (row.parent_attempt_id === lease.attempt_id && (row.parent_loop_id ?? lease.loop_id) === lease.loop_id),
  );
  const runs = new Set(siblings.map((row) => row.nested_run_id));
  if (!runs.has(id) && runs.size >= MAX_NESTED_RUNS) {
    invalid(`${lease.attempt_id} already has ${plural(runs.size, 'nested run')}, and the limit is ${MAX_NESTED_RUNS}.`);
  }
  return depth;
}

/** Refuses unless the lease and its envelope are active. It leaves the run's own spending to `checkBudget`. */
export function readTerms(nested: NestedRun): Terms {
  const { root } = nested.run.project;
  const { lease, ancestors, writtenAt } = readLease(root, nested.ref.parent_lease_id);
  if (lease.status !== 'leased') {
    const cause = /paus|drain/.test(lease.status) ? 'paused' : 'invalid';
    throw new LeaseRefusal(cause, `The lease ${lease.lease_id} is ${lease.status}, and a nested run needs it leased.`);
  }
  const expiresAt = expiryOf(lease, writtenAt, nested);
  if (expiresAt <= Date.now()) {
    invalid(
      `The lease ${lease.lease_id} expired at ${timestamp(new Date(expiresAt))}. Ask the parent loop for a new one.`,
    );
  }
  const depth = checkPlace(nested, lease, ancestors);
  const envelope = readEnvelope(root, lease);
  checkEnvelope(envelope);
  const unbooked = { spent: { wall_clock_minutes: unbookedMinutes(nested) } };
  const underLease = sumCosts([...nested.rows.filter((row) => row.parent_lease_id === lease.lease_id), unbooked]);
  const own = sumCosts([...nested.own, unbooked]);
  const leftOf = (cost: Capped): number => {
    const cap = cost === 'disk_gb' ? undefined : (`max_${cost}` as const);
    const inEnvelope = (envelope.budget[cost] ?? Infinity) - (envelope.spent[cost] ?? 0);
    const shared = Math.min(cap ? lease[cap] : Infinity, inEnvelope) - underLease[cost];
    return Math.min(shared, ((cap && nested.ref.budget?.[cap]) ?? Infinity) - own[cost]);
  };
  const left = Object.fromEntries(CAPPED.map((cost) => [cost, leftOf(cost)])) as Terms['left'];
  return { lease, envelope, depth, expiresAt, left };
}

/** What one more item will take, going by those that this run has submitted. */
function itemCost({ own }: NestedRun): Partial<Costs> {
  const items = own.filter(({ event }) => event === 'submitted').length;
  const { usd, tokens } = sumCosts(own);
  const diff_kib = Number(own.findLast(({ needs_diff_kib }) => needs_diff_kib)?.needs_diff_kib ?? 0);
  return items === 0 ? { tokens: LEAST_ITEM_TOKENS, diff_kib } : { usd: usd / items, tokens: tokens / items, diff_kib };
}

export function showAmount(amount: number): string {
  return amount.toLocaleString('en-US', { maximumFractionDigits: amount < 100 ? 3 : 0 });
}

/** Refuses when a budget is used up, or could not pay for another item. */
export function checkBudget(nested: NestedRun, { lease, left }: Terms): void {
  const needs = itemCost(nested);
  for (const cost of CAPPED) {
    const need = needs[cost] ?? 0;
    if (left[cost] > 0 && left[cost] >= need) continue;
    const short =
      left[cost] > 0 ? `${showAmount(left[cost])} left, and an item takes ${showAmount(need)}` : 'none left';
    throw new LeaseRefusal(
      'spent',
      `The budget of ${lease.lease_id} is spent (${cost}: ${short}). What was submitted is kept; the rest needs a new lease.`,
    );
  }
}

function unlessRefused<T>(read: () => T, fallback: (refusal: LeaseRefusal) => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof LeaseRefusal) return fallback(error);
    throw error;
  }
}

/** How many more items the budget can carry beside the `held` ones. With none held it is at least one, to be refused. */
export function affordableItems(run: Run, held: number): number {
  if (run.config.parentLease === undefined) return Infinity;
  const count = (): number => {
    const nested = openNestedRun(run);
    const [{ left }, { usd, tokens }] = [readTerms(nested), itemCost(nested)];
    const items = Math.floor(Math.min(usd ? left.usd / usd : Infinity, tokens ? left.tokens / tokens : Infinity));
    return items < 1 ? 1 : Math.max(0, items - held);
  };
  return unlessRefused(count, () => 1);
}

/** What a tick may spend. A lease that is not active gives none, and refuses the tick's first claim. */
export function leaseBudgets(run: Run): Budget[] {
  if (run.config.parentLease === undefined) return [];
  const budgets = (): Budget[] => {
    const nested = openNestedRun(run);
    const terms = readTerms(nested);
    checkBudget(nested, terms);
    const { lease, left, expiresAt } = terms;
    const ms = Math.min(left.wall_clock_minutes * 60_000, expiresAt - Date.now());
    return [
      { text: `${lease.lease_id} (usd)`, unit: 'usd', amount: left.usd },
      { text: `${lease.lease_id} (tokens)`, unit: 'tokens', amount: left.tokens },
      { text: `${lease.lease_id} (minutes)`, unit: 'ms', amount: ms },
    ];
  };
  return unlessRefused(budgets, () => []);
}
