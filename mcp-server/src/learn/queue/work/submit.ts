import { Refusal } from '../../../platform/errors.ts';
import { announce } from '../../model/events.ts';
import type { Mode, Work } from '../../model/mode.ts';
import { showPath } from '../../model/paths.ts';
import type { Claim, Entry, Mark, Problem, Run } from '../../model/run.ts';
import { describeProblem, modeOf } from '../../model/run.ts';
import { readSettings } from '../../model/settings.ts';
import { artifactHash } from '../store/hashes.ts';
import { submitted } from '../store/marks.ts';
import { saveReceipt } from '../store/pending.ts';
import { type RunState, withRunState } from '../store/run-state.ts';
import { isLive } from '../store/runtime.ts';
import { endClaims } from './attempts.ts';
import { checkCopy, chunksOf, openWork, sourceChanged, type Validation, validateChunk, validateEntry } from './item.ts';

export interface Submission {
  worker: string;
  sourceId: string;
  agentId?: string;
}

export interface Submitted {
  mark: Mark;
  problems: Problem[];
  /** Whether the worker still holds this item, and so may mend it and submit again. */
  isHeld: boolean;
  /** Its other open claims. */
  remaining: string[];
}

const MAX_REFUSALS = 10;

/** An entry by its id or its path. */
export function requireEntry({ set, run }: RunState, name: string): Entry {
  const entry = set.byId(name.replace(/\.\d+$/, '')) ?? set.byPath(name) ?? set.byPath(`${name}/`);
  if (entry) return entry;
  throw new Refusal(
    `${showPath(name)} is not in the manifest of ${run.root}. It may have been renamed or deleted; learnStatus tells what is there.`,
  );
}

function requireClaim(state: RunState, { worker, sourceId, agentId }: Submission): { claim: Claim; entry: Entry } {
  const entry = requireEntry(state, sourceId);
  const itemId = sourceId.startsWith(entry.id) ? sourceId : entry.id;
  const claim = state.claims.find((each) => each.itemId === itemId && isLive(each));
  const isOwn = claim?.worker === worker && (!claim.agentId || !agentId || claim.agentId === agentId);
  if (claim && isOwn && entry.mark === '[ ]') return { claim, entry };
  const cause = claim
    ? 'another worker holds it'
    : entry.mark === '[ ]'
      ? 'it expired, the source changed, or it was never claimed'
      : `it is already ${entry.mark}`;
  throw new Refusal(
    `${worker} holds no claim on ${showPath(entry.path)}: ${cause}. Leave it, and go on with what claimWork gives you.`,
  );
}

async function validateItem(work: Work, mode: Mode, { itemId, entryId }: Claim): Promise<Validation> {
  if (itemId === entryId) return validateEntry(work, mode, 'submit');
  const chunk = (await chunksOf(work, mode)).find(({ number }) => itemId === `${entryId}.${number}`);
  return { problems: chunk ? await validateChunk(work, mode, chunk) : [], artifactHash: '', fingerprint: '' };
}

function record(state: RunState, entry: Entry, claim: Claim, validation: Validation): void {
  if (claim.itemId !== entry.id) return;
  if (claim.detached) {
    saveReceipt(state.run, entry, { sourceHash: entry.hash, artifactHash: validation.artifactHash });
    return;
  }
  state.save(entry, submitted(entry, validation.artifactHash, validation.fingerprint));
  // Whoever shares the target was submitted or accepted with other bytes in it.
  for (const other of state.set.sharing(entry)) {
    const onDisk = other === entry || other.mark === '[ ]' ? '' : artifactHash(state.run, other.targets);
    if (onDisk && onDisk !== other.artifactHash) state.save(other, submitted(other, onDisk, ''));
  }
}

/** The validators run between two short locks, so that a slow one holds up nobody else. */
export async function submitWork(run: Run, submission: Submission, signal: AbortSignal): Promise<Submitted> {
  const { worker } = submission;
  const mode = await modeOf(run);
  const first = await withRunState(run, (state) => ({ ...requireClaim(state, submission), manifest: state.set }));
  const view = { run, manifest: first.manifest, signal };
  const work = openWork(view, first.entry);
  const validation = work && (await validateItem(work, mode, first.claim));

  return withRunState(run, async (state) => {
    const { claim, entry } = requireClaim(state, submission);
    const isCurrent = validation && entry.hash === first.entry.hash && openWork(view, entry);
    const problems = isCurrent
      ? [...validation.problems, ...checkCopy(state.set, entry, validation)]
      : [sourceChanged(entry)];
    const isRecorded = problems.length === 0 && claim.itemId === entry.id;
    if (isRecorded) await announce(run, { type: 'submitting', entry });
    if (isCurrent && problems.length > 0) {
      claim.refusals++;
      claim.reasons = problems.map(describeProblem);
      if (claim.refusals >= MAX_REFUSALS) await endClaims(state, mode, (each) => each === claim);
    } else {
      if (isCurrent) record(state, entry, claim, validation);
      state.dropClaims((each) => each === claim);
    }
    const own = state.claims.filter((each) => each.worker === worker && isLive(each));
    const renewedUntil = Date.now() + readSettings(run.project.root).claimMinutes * 60_000;
    for (const each of own) each.expiresAt = Math.max(each.expiresAt, renewedUntil);
    const [detached, open] = [claim.detached ?? false, state.set.open.size];
    await announce(run, { type: 'submitted', entry, problems, detached, isRecorded, open });
    return {
      mark: isRecorded ? '[_]' : entry.mark,
      problems,
      isHeld: own.includes(claim),
      remaining: own.filter((each) => each !== claim).map(({ itemId }) => itemId),
    };
  });
}
