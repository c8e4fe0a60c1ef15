// The loop's branch: one commit for each kept iteration.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { restore } from '../../evidence/trees/restore.ts';
import type { Trees } from '../../evidence/trees/trees.ts';
import { tryGit } from '../../platform/git.ts';
import { resolveCommit } from '../../platform/git-log.ts';
import { findProject, type Project, worktreesOf } from '../../platform/project.ts';
import { currentBranch } from '../../workflow/tree.ts';
import { type Loop, saveLoop } from '../loop.ts';
import { isStored, pathsChanged, snapshotFolder, treesOf } from '../trees.ts';
import { branchNames, ensureFolder, freeName } from './folders.ts';
import { gitAsUser } from './git.ts';
import { isReady, type Worktree, workRoot } from './place.ts';

const NO_IDENTITY = {
  GIT_AUTHOR_NAME: 'stoa',
  GIT_AUTHOR_EMAIL: 'stoa@localhost',
  GIT_COMMITTER_NAME: 'stoa',
  GIT_COMMITTER_EMAIL: 'stoa@localhost',
};

export const tipOf = ({ commits, base }: Worktree): string => commits.at(-1)?.commit ?? base;

/** Points the branch, and the worktree's index, at the loop's last commit. Commits that an agent made are dropped. */
export async function moveBranch(project: Project, loop: Loop & { worktree: Worktree }): Promise<void> {
  const root = workRoot(project, loop);
  const ref = `refs/heads/${loop.worktree.branch}`;
  // No agent runs now, so only a kill can have left this lock.
  rmSync(join(findProject(root).gitDir ?? root, 'index.lock'), { force: true });
  await gitAsUser(root, ['update-ref', '-m', 'stoa refine', ref, tipOf(loop.worktree)]);
  await gitAsUser(root, ['symbolic-ref', 'HEAD', ref]);
  await gitAsUser(root, ['reset', '--quiet']);
}

/** While the loop was away, the user may have checked its branch out or added to it. It is theirs then. */
async function ownBranch(project: Project, worktree: Worktree, warnings: Set<string>): Promise<string> {
  const { branch } = worktree;
  const tip = await resolveCommit(project.root, `refs/heads/${branch}`);
  const others = worktreesOf(project).filter(({ root }) => !worktree.folders.includes(root));
  if ((!tip || tip === tipOf(worktree)) && !others.some((tree) => currentBranch(tree) === branch)) return branch;
  const name = freeName(branch, await branchNames(project));
  warnings.add(`The branch ${branch} is checked out or has new commits, so the loop goes on in ${name}.`);
  return name;
}

/** While the branch is checked out in the loop's worktree, git lets nobody else have it. */
export function holdsBranch({ folders: [root = ''], branch }: Worktree): boolean {
  return isReady(root) && currentBranch(findProject(root)) === branch;
}

/** Makes the worktrees that are missing, and checks the branch out. They get `tree`, if the loop has one yet. */
export async function openWorktrees(
  project: Project,
  given: Loop,
  tree: string | null,
  warnings: Set<string>,
): Promise<Loop> {
  if (!given.worktree) return given;
  const isAtWork = holdsBranch(given.worktree);
  if (isAtWork && given.worktree.folders.every(isReady)) return given;
  const branch = isAtWork ? given.worktree.branch : await ownBranch(project, given.worktree, warnings);
  const loop = { ...given, worktree: { ...given.worktree, branch } };
  saveLoop(project, loop);
  for (const folder of loop.worktree.folders) {
    const isNew = await ensureFolder(project, snapshotFolder(project, loop.id), folder, tipOf(loop.worktree), warnings);
    if (isNew && isStored(tree)) await restore(treesOf(project, loop.id, folder), tree, { anyBranch: true });
  }
  await moveBranch(project, loop);
  return loop;
}

export async function removeEmptyBranch({ root }: Project, { branch, base }: Worktree): Promise<void> {
  await tryGit(root, ['update-ref', '-d', `refs/heads/${branch}`, base]);
}

/** Adds the files that have appeared since the worktree held `tree`. Only commands have run there since. */
export async function noteGenerated(
  trees: Trees,
  worktree: Worktree | undefined,
  tree: string | null,
): Promise<Worktree | undefined> {
  if (!worktree || !isStored(tree)) return worktree;
  const changes = await trees.changes(tree, await trees.save(), { renames: false });
  const added = changes.filter(({ change }) => change === 'added').map(({ path }) => path);
  return { ...worktree, generated: [...new Set([...worktree.generated, ...added])] };
}

/** Commits an iteration's `tree`, which the worktree holds. It leaves the branch where it is, until that is on record. */
export async function commitIteration(
  project: Project,
  loop: Loop & { worktree: Worktree },
  kept: { iteration: number; tree: string; message: string },
): Promise<Worktree> {
  const { worktree } = loop;
  const root = workRoot(project, loop);
  const before = worktree.commits.at(-1)?.tree ?? loop.treeAtStart ?? kept.tree;
  const changed = await pathsChanged(treesOf(project, loop.id), before, kept.tree);
  const paths = changed.filter((path) => !worktree.generated.includes(path));
  if (paths.length === 0) return worktree;
  await moveBranch(project, loop);
  await gitAsUser(root, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], {
    input: paths.map((path) => `${path}\0`).join(''),
  });
  const env = (await tryGit(root, ['var', 'GIT_COMMITTER_IDENT'])) ? {} : NO_IDENTITY;
  const tree = await gitAsUser(root, ['write-tree']);
  const commit = await gitAsUser(root, ['commit-tree', tree, '-p', tipOf(worktree)], { input: kept.message, env });
  return { ...worktree, commits: [...worktree.commits, { iteration: kept.iteration, commit, tree: kept.tree }] };
}
