import { Refusal } from '../../../platform/errors.ts';
import { git, splitNul, tryGit } from '../../../platform/git.ts';
import type { Project } from '../../../platform/project.ts';
import { BRANCH_TERM } from './terms.ts';

const TRUNKS = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master', 'trunk', 'develop'];

/** The newest commit that this branch shares with any trunk, since a local or a remote trunk may lag. */
async function mergeBase(root: string): Promise<string | undefined> {
  const tips = await Promise.all(
    TRUNKS.map((name) => tryGit(root, ['rev-parse', '--verify', '-q', `${name}^{commit}`])),
  );
  const found = tips.flatMap((tip) => tip?.trim() || []);
  return found.length > 0 ? (await tryGit(root, ['merge-base', 'HEAD', ...found]))?.trim() : undefined;
}

/** What differs from the merge base, committed or not. */
export async function touchedFiles({ root, gitDir }: Project): Promise<string[]> {
  const base = gitDir ? await mergeBase(root) : undefined;
  if (!base) {
    throw new Refusal(
      `"${BRANCH_TERM}" needs a merge base with main, master or the remote's default branch, and there is none here. In a shallow clone, fetch more history; otherwise give globs.`,
    );
  }
  const lists = await Promise.all([
    git(root, ['diff', '--name-only', '--no-renames', '-z', base, '--']),
    git(root, ['ls-files', '-z', '--others', '--exclude-standard']),
  ]);
  return lists.flatMap(splitNul);
}
