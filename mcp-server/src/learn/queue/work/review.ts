import { verdictStillHolds } from '../../../agents/reviewer.ts';
import { Refusal } from '../../../platform/errors.ts';
import { announce } from '../../model/events.ts';
import { showPath } from '../../model/paths.ts';
import type { Entry, Mark, Problem, Run } from '../../model/run.ts';
import { describeProblem, modeOf } from '../../model/run.ts';
import { artifactHash } from '../store/hashes.ts';
import { accepted, editedByPerson } from '../store/marks.ts';
import { clearPending } from '../store/pending.ts';
import { keepCopy } from '../store/retired.ts';
import { type RunState, withRunState } from '../store/run-state.ts';
import { failEntry } from './attempts.ts';
import { checkCopy, openWork, sourceChanged, validateEntry } from './item.ts';
import { requireEntry } from './submit.ts';

export interface Review {
  sourceId: string;
  accept: boolean;
  reason?: string;
  /** The artifact's digest when the reviewer was shown it. */
  shown?: string;
}

export interface Reviewed {
  mark: Mark;
  problems: Problem[];
  parked: boolean;
}

function requireSubmitted(state: RunState, sourceId: string): Entry {
  const entry = requireEntry(state, sourceId);
  if (entry.mark !== '[ ]') return entry;
  throw new Refusal(
    `${showPath(entry.path)} is still [ ]: nothing was submitted for it, or it was sent back, so there is nothing to review.`,
  );
}

/** An artifact that changed since it was recorded is a person's if it had been accepted, and is kept either way. */
function protectEdit(state: RunState, entry: Entry, onDisk: string, isRejected: boolean): void {
  const { run } = state;
  if (!onDisk || onDisk === entry.artifactHash) return;
  if (entry.mark === '[x]') state.save(entry, editedByPerson(entry, onDisk));
  else if (isRejected && !entry.edited) {
    for (const target of entry.targets) keepCopy(run, target);
  }
}

export async function reviewWork(
  run: Run,
  { sourceId, accept, reason, shown }: Review,
  signal: AbortSignal,
): Promise<Reviewed> {
  const mode = await modeOf(run);
  const first = await withRunState(run, (state) => ({
    entry: requireSubmitted(state, sourceId),
    manifest: state.set,
  }));
  const view = { run, manifest: first.manifest, signal };
  const work = openWork(view, first.entry);
  const validation = work && accept ? await validateEntry(work, mode, 'review') : undefined;

  return withRunState(run, async (state) => {
    const entry = requireSubmitted(state, sourceId);
    const answer = (problems: Problem[]): Reviewed => ({ mark: entry.mark, problems, parked: entry.parked });
    const current = work && entry.hash === first.entry.hash && openWork({ ...view, manifest: state.set }, entry);
    if (!current) return answer([sourceChanged(entry)]);
    const onDisk = artifactHash(run, entry.targets);
    if (validation && !(verdictStillHolds(shown, onDisk) && validation.artifactHash === onDisk)) {
      return answer([
        { kind: 'artifact_changed', message: 'The artifact changed during this review. Read it and review it again.' },
      ]);
    }
    const problems = validation ? [...validation.problems, ...checkCopy(state.set, entry, validation)] : [];
    const isAccepted = validation !== undefined && problems.length === 0;
    if (isAccepted && run.config.parentLease !== undefined) {
      return answer([
        { kind: 'nested', message: "It is valid, and stays [_]: a nested run leaves [x] to its parent's master." },
      ]);
    }
    protectEdit(state, entry, onDisk, !isAccepted);
    if (isAccepted) {
      await mode.onAccept?.(current);
      state.save(entry, accepted(entry, onDisk, validation.fingerprint));
      clearPending(run, entry);
    } else {
      const reasons = accept ? problems.map(describeProblem) : [reason?.trim() || 'The master gave no reason.'];
      await failEntry(state, mode, entry, reasons);
    }
    await announce(run, { type: 'reviewed', entry, accepted: isAccepted, problems });
    return answer(problems);
  });
}
