import { Refusal } from '../../../platform/errors.ts';
import { announce } from '../../model/events.ts';
import type { Mode, Work } from '../../model/mode.ts';
import { showPath } from '../../model/paths.ts';
import type { Claim, Entry, Mark, Problem, Run } from '../../model/run.ts';
import { readSettings } from '../../model/settings.ts';
import { loadMode } from '../../modes/index.ts';
import { artifactHash } from '../store/hashes.ts';
import { submitted } from '../store/marks.ts';
import { saveReceipt } from '../store/pending.ts';
import { type Ledger, withLedger } from '../store/run-state.ts';
import { isLive } from '../store/runtime.ts';
import { endClaims } from './attempts.ts';
import {
  checkCopy,
  chunksOf,
  describeProblem,
  judge,
  judgeChunk,
  openWork,
  sourceChanged,
  type Verdict,
} from './item.ts';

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
export function requireEntry({ set, run }: Ledger, name: string): Entry {
  const entry = set.byId(name.replace(/\.\d+$/, '')) ?? set.byPath(name) ?? set.byPath(`${name}/`);
  if (entry) return entry;
  throw new Refusal(
    `${showPath(name)} is not in the manifest of ${run.root}. It may have been renamed or deleted; learnStatus tells what is there.`,
  );
}

function requireClaim(ledger: Ledger, { worker, sourceId, agentId }: Submission): { claim: Claim; entry: Entry } {
  const entry = requireEntry(ledger, sourceId);
  const itemId = sourceId.startsWith(entry.id) ? sourceId : entry.id;
  const claim = ledger.claims.find((each) => each.itemId === itemId && isLive(each));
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

async function judgeItem(work: Work, mode: Mode, { itemId, entryId }: Claim): Promise<Verdict> {
  if (itemId === entryId) return judge(work, mode, 'submit');
  const chunk = (await chunksOf(work, mode)).find(({ number }) => itemId === `${entryId}.${number}`);
  return { problems: chunk ? await judgeChunk(work, mode, chunk) : [], artifactHash: '', fingerprint: '' };
}

function record(ledger: Ledger, entry: Entry, claim: Claim, verdict: Verdict): void {
  if (claim.itemId !== entry.id) return;
  if (claim.detached) {
    saveReceipt(ledger.run, entry, { sourceHash: entry.hash, artifactHash: verdict.artifactHash });
    return;
  }
  ledger.save(entry, submitted(entry, verdict.artifactHash, verdict.fingerprint));
  // Whoever shares the target was submitted or accepted with other bytes in it.
  for (const other of ledger.set.sharing(entry)) {
    const onDisk = other === entry || other.mark === '[ ]' ? '' : artifactHash(ledger.run, other.targets);
    if (onDisk && onDisk !== other.artifactHash) ledger.save(other, submitted(other, onDisk, ''));
  }
}

/** The validators run between two short locks, so that a slow one holds up nobody else. */
export async function submitWork(run: Run, submission: Submission, signal: AbortSignal): Promise<Submitted> {
  const { worker } = submission;
  const mode = await loadMode(run.config.mode);
  const first = await withLedger(run, (ledger) => ({ ...requireClaim(ledger, submission), manifest: ledger.set }));
  const view = { run, manifest: first.manifest, signal };
  const work = openWork(view, first.entry);
  const verdict = work && (await judgeItem(work, mode, first.claim));

  return withLedger(run, async (ledger) => {
    const { claim, entry } = requireClaim(ledger, submission);
    const isCurrent = verdict && entry.hash === first.entry.hash && openWork(view, entry);
    const problems = isCurrent
      ? [...verdict.problems, ...checkCopy(ledger.set, entry, verdict)]
      : [sourceChanged(entry)];
    const isRecorded = problems.length === 0 && claim.itemId === entry.id;
    if (isRecorded) await announce(run, { type: 'submitting', entry });
    if (isCurrent && problems.length > 0) {
      claim.refusals++;
      claim.reasons = problems.map(describeProblem);
      if (claim.refusals >= MAX_REFUSALS) await endClaims(ledger, mode, (each) => each === claim);
    } else {
      if (isCurrent) record(ledger, entry, claim, verdict);
      ledger.dropClaims((each) => each === claim);
    }
    const own = ledger.claims.filter((each) => each.worker === worker && isLive(each));
    const renewedUntil = Date.now() + readSettings(run.project.root).claimMinutes * 60_000;
    for (const each of own) each.expiresAt = Math.max(each.expiresAt, renewedUntil);
    const [detached, open] = [claim.detached ?? false, ledger.set.open.size];
    await announce(run, { type: 'submitted', entry, problems, detached, isRecorded, open });
    return {
      mark: isRecorded ? '[_]' : entry.mark,
      problems,
      isHeld: own.includes(claim),
      remaining: own.filter((each) => each !== claim).map(({ itemId }) => itemId),
    };
  });
}
