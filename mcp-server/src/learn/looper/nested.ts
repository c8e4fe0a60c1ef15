// A nested run's life: it is admitted, pays for what it uses, leaves evidence, and is taken over by its parent's master.

import { statSync } from 'node:fs';
import type { Spending } from '../../agents/meter.ts';
import type { Caller } from '../../client/caller.ts';
import { Refusal } from '../../platform/errors.ts';
import { randomId } from '../../platform/hash.ts';
import { sum } from '../../platform/numbers.ts';
import { timestamp } from '../../platform/text.ts';
import { showPath } from '../model/paths.ts';
import type { Entry, Run } from '../model/run.ts';
import { rereadRun, saveConfig } from '../queue/store/locate.ts';
import { withRunState } from '../queue/store/run-state.ts';
import { book, type Costs, isRunning, type NestedRun, openNestedRun, sumCosts, timeOf } from './costs.ts';
import { batchOf } from './decisions.ts';
import { logBudgetStop } from './friction.ts';
import { appendRows, type Row, withJournals } from './journal.ts';
import { checkBudget, readTerms, showAmount } from './lease.ts';
import { logsAbout } from './log.ts';
import { LeaseRefusal } from './parent.ts';

const CANDIDATES = {
  understand: 'actionable_handoff',
  transform: 'candidate_patch',
  translate: 'candidate_translation',
};

function withNestedRun<T>(run: Run, work: (nested: NestedRun) => T | Promise<T>): Promise<T> {
  return withJournals(run, () => work(openNestedRun(run)));
}

function stop(nested: NestedRun, refusal: LeaseRefusal, details: Row = {}): void {
  if (!isRunning(nested)) return;
  const logs = refusal.kind === 'spent' ? [logBudgetStop(nested.run, nested.ref.parent_lease_id, refusal.message)] : [];
  book(nested, 'stopped', {}, { reason: refusal.message, looper_log_refs: logs, ...details });
}

/** Refuses unless the run may spend. `isUnderWay` skips the reserve for one more item, which its claim has made. */
export function admit(run: Run, { isUnderWay = false } = {}): Promise<void> {
  return withNestedRun(run, (nested) => {
    try {
      const terms = readTerms(nested);
      if (!isUnderWay) checkBudget(nested, terms);
    } catch (error) {
      if (error instanceof LeaseRefusal) stop(nested, error);
      throw error;
    }
  });
}

/** Why the run must stop now, if it must. */
export async function leaseStop(run: Run): Promise<LeaseRefusal | undefined> {
  try {
    if (run.config.parentLease !== undefined) await admit(run);
    return undefined;
  } catch (error) {
    if (error instanceof LeaseRefusal) return error;
    throw error;
  }
}

export function start(run: Run): Promise<void> {
  return withNestedRun(run, (nested) => {
    if (isRunning(nested)) return;
    const { lease, envelope, depth, expiresAt } = readTerms(nested);
    const parent = { parent_loop_id: lease.loop_id, parent_attempt_id: lease.attempt_id };
    const terms = { envelope_id: envelope.envelope_id, depth, lease_expires_at: timestamp(new Date(expiresAt)) };
    book(nested, 'started', {}, { ...parent, ...terms });
  });
}

export function chargeAgent(run: Run, { usd, tokens }: Spending): Promise<void> {
  return withNestedRun(run, (nested) => book(nested, 'spent', { usd, tokens }));
}

/** Books what a session and its subagents have used since it was last charged. A tick charges for its own agents. */
export async function chargeSession(run: Run, { session, transcriptPath, role }: Caller): Promise<void> {
  if (run.config.parentLease === undefined || role || !session || !transcriptPath) return;
  const { usageSince } = await import('../../client/usage.ts');
  await withNestedRun(run, async (nested) => {
    const earlier = nested.own.filter((row) => row.session === session);
    if (earlier.length === 0 && !isRunning(nested)) return;
    const since = earlier[0]?.since ?? nested.own.findLast(({ event }) => event === 'started')?.recorded_at;
    const used = await usageSince(run.project.root, transcriptPath, new Date(timeOf(since)));
    const booked = sumCosts(earlier);
    const spent = { tokens: used.tokens - booked.tokens, usd: Math.max(0, (used.costUsd ?? 0) - booked.usd) };
    if (spent.tokens > 0)
      book(nested, 'spent', spent, { session, since, unpriced: used.costUsd === null || undefined });
  });
}

/** A file counts once, at the largest size at which it was submitted. */
function outputCost(
  { run, own }: NestedRun,
  paths: string[],
): { spent: Pick<Costs, 'diff_kib' | 'disk_gb'>; sizes: Row } {
  const sizes = paths.map((path) => {
    const booked = own.reduce((most, row) => Math.max(most, Number((row.output_bytes as Row)?.[path] ?? 0)), 0);
    return { path, booked, bytes: statSync(`${run.project.root}/${path}`, { throwIfNoEntry: false })?.size ?? 0 };
  });
  const added = sum(sizes, ({ booked, bytes }) => Math.max(0, bytes - booked));
  const spent = { diff_kib: added / 1024, disk_gb: added / 1e9 };
  return { spent, sizes: Object.fromEntries(sizes.map(({ path, bytes }) => [path, bytes])) };
}

/** Refuses a valid submission that the lease cannot take. Work that a spent budget has paid for still comes in. */
export function admitOutput(run: Run, entry: Entry): Promise<void> {
  return withNestedRun(run, (nested) => {
    let terms: ReturnType<typeof readTerms>;
    try {
      terms = readTerms(nested);
    } catch (error) {
      if (error instanceof LeaseRefusal && error.kind === 'spent') return;
      if (error instanceof LeaseRefusal) stop(nested, error);
      throw error;
    }
    const { diff_kib: needs } = outputCost(nested, entry.targets).spent;
    if (needs <= terms.left.diff_kib) return;
    const refusal = new LeaseRefusal(
      'spent',
      `The output for ${showPath(entry.path)} takes ${showAmount(needs)} KiB, and ${terms.lease.lease_id} has ${showAmount(Math.max(0, terms.left.diff_kib))} of its max_diff_kib left. It stays [ ]: stop here.`,
    );
    stop(nested, refusal, { needs_diff_kib: needs });
    throw refusal;
  });
}

interface Evidence {
  /** Undefined for evidence on the whole run. */
  entry?: Entry;
  files: string[];
  commands: string[];
  passed: boolean;
}

function leaveEvidence({ run, ref, id, own }: NestedRun, { entry, files, commands, passed }: Evidence): Row {
  const source = entry?.path ?? run.root;
  const batch = batchOf(run, entry);
  const row = {
    evidence_id: `EVID-${randomId()}`,
    source_ref: source,
    attempt_ref: own.at(-1)?.parent_attempt_id ?? null,
    lease_ref: ref.parent_lease_id,
    nested_run_ref: id,
    route_ref: batch?.route_ref ?? null,
    estimator_ref: batch?.estimate_id ?? null,
    changed_files: files,
    commands_run: commands,
    validation_result: passed ? 'passed' : 'failed',
    looper_log_refs: logsAbout(run, source),
    reward_candidates: passed ? [CANDIDATES[run.config.mode]] : [],
    master_state: passed ? '[_]' : '[ ]',
    recorded_at: timestamp(),
  };
  appendRows(run, 'evidence', [row]);
  const { evidence_id, looper_log_refs, reward_candidates } = row;
  return { evidence_refs: [evidence_id], looper_log_refs, reward_candidates };
}

export function chargeOutput(run: Run, entry: Entry, isLast: boolean): Promise<void> {
  return withNestedRun(run, (nested) => {
    const { spent, sizes } = outputCost(nested, entry.targets);
    const refs = leaveEvidence(nested, { entry, files: entry.targets, commands: [], passed: true });
    book(nested, 'submitted', spent, { outputs: entry.targets, output_bytes: sizes, ...refs });
    if (isLast) book(nested, 'finished');
  });
}

export function noteCommands(run: Run, commands: string[], passed: boolean): Promise<void> {
  return withNestedRun(run, (nested) =>
    book(nested, 'spent', {}, leaveEvidence(nested, { files: [], commands, passed })),
  );
}

export function noteBlocked(run: Run): Promise<void> {
  return withNestedRun(run, (nested) =>
    stop(nested, new LeaseRefusal('invalid', 'Only a person can move the run on.')),
  );
}

/** Closes the run's account and ends its nesting, so that a master can accept its work. */
export function adopt(stale: Run, reviewMinutes: number): Promise<{ nestedRunId: string; spent: Costs }> {
  return withRunState(stale, () => {
    const run = rereadRun(stale);
    if (run.config.parentLease === undefined) throw new Refusal(`The run in ${run.root} is not nested.`);
    return withNestedRun(run, (nested) => {
      book(nested, 'adopted', { human_review_minutes: reviewMinutes });
      saveConfig({ ...run, config: { ...run.config, parentLease: undefined } });
      return { nestedRunId: nested.id, spent: sumCosts(nested.own) };
    });
  });
}
