// How a claim ends, and what a failure costs.
import { announce } from '../../model/events.ts';
import type { Mode } from '../../model/mode.ts';
import type { Claim, Entry, Run } from '../../model/run.ts';
import { readSettings } from '../../model/settings.ts';
import { loadMode } from '../../modes/index.ts';
import { recordEscalation } from '../lock/route-records.ts';
import { artifactHash } from '../store/hashes.ts';
import { failed, routeOf } from '../store/marks.ts';
import { saveReasons } from '../store/pending.ts';
import { type Ledger, withLedger } from '../store/run-state.ts';
import { isLive } from '../store/runtime.ts';

/** Back to `[ ]` with its reasons. Repeated failure escalates the route, then parks the entry. */
export async function failEntry(ledger: Ledger, mode: Mode, entry: Entry, reasons: string[]): Promise<void> {
  const { run } = ledger;
  const settings = readSettings(run.project.root);
  const route = (): string => routeOf(entry, run.config.routePolicy, settings.escalateAfter);
  const before = route();
  saveReasons(run, entry, reasons);
  ledger.save(entry, failed(entry, artifactHash(run, entry.targets), settings.parkAfter));
  if (entry.parked) await announce(run, { type: 'parked', entry, reasons });
  else if (route() !== before) {
    recordEscalation(run, mode, settings, entry);
    await announce(run, { type: 'escalated', entry, route: 'high_reasoning' });
  }
}

/**
 * Gives claims back. One whose submissions the validators refused costs an attempt, and so does any with a
 * `blame`. A worker that merely died, or met a rate limit, costs nothing.
 */
export async function endClaims(
  ledger: Ledger,
  mode: Mode,
  ends: (claim: Claim) => boolean,
  { blame, pardon = false }: { blame?: string; pardon?: boolean } = {},
): Promise<Claim[]> {
  const ended = ledger.claims.filter(ends);
  ledger.dropClaims((claim) => ended.includes(claim));
  const charged = new Set<Entry>();
  for (const claim of pardon ? [] : ended) {
    const entry = ledger.set.byId(claim.entryId);
    const reasons = claim.refusals > 0 ? claim.reasons : blame && [blame];
    if (!reasons || entry?.mark !== '[ ]' || claim.detached || charged.has(entry)) continue;
    charged.add(entry);
    await failEntry(ledger, mode, entry, reasons);
  }
  return ended;
}

/** For what no further attempt could mend. */
export function parkClaimed(run: Run, claim: Claim, reason: string): Promise<void> {
  return withLedger(run, async (ledger) => {
    const entry = ledger.set.byId(claim.entryId);
    ledger.dropClaims(({ itemId, worker }) => itemId === claim.itemId && worker === claim.worker);
    if (entry?.mark !== '[ ]' || claim.detached) return;
    saveReasons(run, entry, [reason]);
    ledger.save(entry, failed(entry, artifactHash(run, entry.targets), 1));
    await announce(run, { type: 'parked', entry, reasons: [reason] });
  });
}

export function expireClaims(ledger: Ledger, mode: Mode): Promise<Claim[]> {
  return endClaims(ledger, mode, (claim) => !isLive(claim));
}

export async function releaseClaims(
  run: Run,
  ends: (claim: Claim) => boolean,
  options?: Parameters<typeof endClaims>[3],
): Promise<Claim[]> {
  const mode = await loadMode(run.config.mode);
  return withLedger(run, (ledger) => endClaims(ledger, mode, ends, options));
}
