// Code does a worker's part where that takes no judgement, which saves a round of agents.

import { writeAtomic } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { parentOf } from '../../model/paths.ts';
import type { Entry, Run } from '../../model/run.ts';
import { modeOf } from '../../model/run.ts';
import { artifactHash } from '../store/hashes.ts';
import { progressOf, submitted } from '../store/marks.ts';
import { withRunState } from '../store/run-state.ts';
import { isReady } from './choose.ts';
import { checkPlan, validateEntry } from './item.ts';
import { requireEntry } from './submit.ts';

/** Submits the artifact of the folder above an accepted entry, if the mode can compose it, and gives that folder. */
export async function composeParent(run: Run, sourceId: string, signal: AbortSignal): Promise<Entry | undefined> {
  const mode = await modeOf(run);
  if (!mode.compose) return undefined;
  return withRunState(run, async (state) => {
    const { set, claims } = state;
    const entry = set.byPath(parentOf(requireEntry(state, sourceId).path) ?? '');
    if (!entry || !isReady(state, entry) || claims.some(({ entryId }) => entryId === entry.id)) return undefined;
    // What was rejected, or what a person has touched, is a worker's to mend.
    if (entry.attempts > 0 || entry.edited || artifactHash(run, entry.targets) !== entry.artifactHash) return undefined;
    const work = { run, manifest: set, signal, entry, text: '' };
    checkPlan(work, mode);
    const artifact = mode.compose?.(work);
    if (artifact === undefined) return undefined;
    // As at a claim: after a kill, the new text must not pass for a person's edit.
    if (entry.artifactHash) state.save(entry, { ...progressOf(entry), artifactHash: '' });
    state.beginDrafts([entry]);
    writeAtomic(resolveInside(run.project.root, entry.targets[0] ?? ''), artifact);
    const validation = await validateEntry(work, mode, 'submit');
    if (validation.problems.length > 0) return undefined;
    state.save(entry, submitted(entry, validation.artifactHash, validation.fingerprint));
    return entry;
  });
}
