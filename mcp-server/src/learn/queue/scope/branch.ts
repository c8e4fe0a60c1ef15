import { Refusal } from '../../../platform/errors.ts';
import { changedSince, mergeBase } from '../../../platform/git-log.ts';
import type { Project } from '../../../platform/project.ts';
import { BRANCH_TERM } from './terms.ts';

// A local or a remote trunk may lag, so the newest commit shared with any of them counts.
const TRUNKS = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master', 'trunk', 'develop'];

/** What differs from the merge base, committed or not. */
export async function touchedFiles({ root, gitDir }: Project): Promise<string[]> {
  const base = gitDir ? await mergeBase(root, TRUNKS) : undefined;
  if (!base) {
    throw new Refusal(
      `"${BRANCH_TERM}" needs a merge base with main, master or the remote's default branch, and there is none here. In a shallow clone, fetch more history; otherwise give globs.`,
    );
  }
  return changedSince(root, base);
}
