import { copyFileSync } from 'node:fs';
import { Refusal } from '../../../platform/errors.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { announce } from '../../model/events.ts';
import { showPath } from '../../model/paths.ts';
import type { Entry, Mark, Problem, Run } from '../../model/run.ts';
import { loadMode } from '../../modes/index.ts';
import { artifactHash } from '../store/hashes.ts';
import { accepted, editedByPerson } from '../store/marks.ts';
import { clearPending, retiredPlace } from '../store/pending.ts';
import { type Ledger, withLedger } from '../store/run-state.ts';
import { failEntry } from './attempts.ts';
import { checkCopy, describeProblem, judge, openWork, sourceChanged } from './item.ts';
import { requireEntry } from './submit.ts';

export interface Review {
  sourceId: string;
  accept: boolean;
  reason?: string;
}

export interface Reviewed {
  mark: Mark;
  problems: Problem[];
  parked: boolean;
}

function requireSubmitted(ledger: Ledger, sourceId: string): Entry {
  const entry = requireEntry(ledger, sourceId);
  if (entry.mark !== '[ ]') return entry;
  throw new Refusal(
    `${showPath(entry.path)} is still [ ]: nothing was submitted for it, or it was sent back, so there is nothing to review.`,
  );
}

/** An artifact that changed since it was recorded is a person's if it had been accepted, and is kept either way. */
function protectEdit(ledger: Ledger, entry: Entry, onDisk: string, isRejected: boolean): void {
  const { run } = ledger;
  if (!onDisk || onDisk === entry.artifactHash) return;
  if (entry.mark === '[x]') ledger.save(entry, editedByPerson(entry, onDisk));
  else if (isRejected && !entry.edited) {
    for (const target of entry.targets)
      copyFileSync(resolveInside(run.project.root, target), retiredPlace(run, target));
  }
}

export async function reviewWork(
  run: Run,
  { sourceId, accept, reason }: Review,
  signal: AbortSignal,
): Promise<Reviewed> {
  const mode = await loadMode(run.config.mode);
  const first = await withLedger(run, (ledger) => ({
    entry: requireSubmitted(ledger, sourceId),
    manifest: ledger.set,
  }));
  const view = { run, manifest: first.manifest, signal };
  const work = openWork(view, first.entry);
  const verdict = work && accept ? await judge(work, mode, 'review') : undefined;

  return withLedger(run, async (ledger) => {
    const entry = requireSubmitted(ledger, sourceId);
    const answer = (problems: Problem[]): Reviewed => ({ mark: entry.mark, problems, parked: entry.parked });
    const current = work && entry.hash === first.entry.hash && openWork({ ...view, manifest: ledger.set }, entry);
    if (!current) return answer([sourceChanged(entry)]);
    const onDisk = artifactHash(run, entry.targets);
    if (verdict && verdict.artifactHash !== onDisk) {
      return answer([
        { kind: 'artifact_changed', message: 'The artifact changed during this review. Read it and review it again.' },
      ]);
    }
    const problems = verdict ? [...verdict.problems, ...checkCopy(ledger.set, entry, verdict)] : [];
    const isAccepted = verdict !== undefined && problems.length === 0;
    if (isAccepted && run.config.parentLease !== undefined) {
      return answer([
        { kind: 'nested', message: "It is valid, and stays [_]: a nested run leaves [x] to its parent's master." },
      ]);
    }
    protectEdit(ledger, entry, onDisk, !isAccepted);
    if (isAccepted) {
      await mode.onAccept?.(current);
      ledger.save(entry, accepted(entry, onDisk, verdict.fingerprint));
      clearPending(run, entry);
    } else {
      const reasons = accept ? problems.map(describeProblem) : [reason?.trim() || 'The master gave no reason.'];
      await failEntry(ledger, mode, entry, reasons);
    }
    await announce(run, { type: 'reviewed', entry, accepted: isAccepted, problems });
    return answer(problems);
  });
}
