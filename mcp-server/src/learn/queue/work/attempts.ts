// How a claim ends, and what a failure costs.

import { announce } from '../../model/events.ts';
import type { Mode } from '../../model/mode.ts';
import type { Claim, Entry, Run } from '../../model/run.ts';
import { modeOf } from '../../model/run.ts';
import { readSettings } from '../../model/settings.ts';
import { recordEscalation } from '../lock/route-records.ts';
import { artifactHash } from '../store/hashes.ts';
import { failed, routeOf } from '../store/marks.ts';
import { saveReasons } from '../store/pending.ts';
import { type RunState, withRunState } from '../store/run-state.ts';
import { isLive } from '../store/runtime.ts';

/** Back to `[ ]` with its reasons. Repeated failure escalates the route, then parks the entry. */
export async function failEntry(state: RunState, mode: Mode, entry: Entry, reasons: string[]): Promise<void> {
  const { run } = state;
  const settings = readSettings(run.project.root);
  const route = (): string => routeOf(entry, run.config.routePolicy, settings.escalateAfter);
  const before = route();
  saveReasons(run, entry, reasons);
  // After a claim, `endClaims` has noted what it can.
  if (entry.mark !== '[ ]') state.noteDraft(entry);
  state.save(entry, failed(entry, artifactHash(run, entry.targets), settings.parkAfter));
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
  state: RunState,
  mode: Mode,
  ends: (claim: Claim) => boolean,
  { blame, pardon = false }: { blame?: string; pardon?: boolean } = {},
): Promise<Claim[]> {
  const ended = state.claims.filter(ends);
  state.dropClaims((claim) => ended.includes(claim));
  // Someone may have edited the artifact since the worker of an expired claim last did.
  for (const claim of ended.filter(isLive)) {
    const entry = state.set.byId(claim.itemId);
    if (entry) state.noteDraft(entry);
  }
  const charged = new Set<Entry>();
  for (const claim of pardon ? [] : ended) {
    const entry = state.set.byId(claim.entryId);
    const reasons = claim.refusals > 0 ? claim.reasons : blame && [blame];
    if (!reasons || entry?.mark !== '[ ]' || claim.detached || charged.has(entry)) continue;
    charged.add(entry);
    await failEntry(state, mode, entry, reasons);
  }
  return ended;
}

/** For what no further attempt could mend. */
export function parkClaimed(run: Run, claim: Claim, reason: string): Promise<void> {
  return withRunState(run, async (state) => {
    const entry = state.set.byId(claim.entryId);
    state.dropClaims(({ itemId, worker }) => itemId === claim.itemId && worker === claim.worker);
    if (entry?.mark !== '[ ]' || claim.detached) return;
    saveReasons(run, entry, [reason]);
    state.save(entry, failed(entry, artifactHash(run, entry.targets), 1));
    await announce(run, { type: 'parked', entry, reasons: [reason] });
  });
}

export function expireClaims(state: RunState, mode: Mode): Promise<Claim[]> {
  return endClaims(state, mode, (claim) => !isLive(claim));
}

export async function releaseClaims(
  run: Run,
  ends: (claim: Claim) => boolean,
  options?: Parameters<typeof endClaims>[3],
): Promise<Claim[]> {
  const mode = await modeOf(run);
  return withRunState(run, (state) => endClaims(state, mode, ends, options));
}
