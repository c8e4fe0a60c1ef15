// Makes and removes a loop's worktrees.

import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLIENT_WORKTREES } from '../../client/transcript/locate.ts';
import { Trees } from '../../evidence/trees/trees.ts';
import { copyIgnoredFiles } from '../../evidence/trial/ignored-files.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import { removeEmptyFolders } from '../../platform/files.ts';
import { git, splitNul, tryGit } from '../../platform/git.ts';
import { resolveCommit } from '../../platform/git-log.ts';
import { randomId } from '../../platform/hash.ts';
import { isInside, realPath } from '../../platform/paths.ts';
import { findProject, type Project } from '../../platform/project.ts';
import { userStateDir } from '../../platform/store.ts';
import { someOf } from '../../platform/text.ts';
import { keepOutOfCommits } from '../../workflow/state-file.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import type { Settings } from '../settings.ts';
import { gitAsUser } from './git.ts';
import { HOME_FILE, isReady, type Worktree } from './place.ts';

const SLUG_WORDS = 6;

export async function branchNames({ root }: Project): Promise<string[]> {
  return (await git(root, ['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads'])).split('\n').filter(Boolean);
}

/** Git cannot have both `a` and `a/b`, and some file systems ignore case. */
function clashes(name: string, taken: string[]): boolean {
  const asFolder = (each: string): string => `${each.toLowerCase()}/`;
  return taken.map(asFolder).some((other) => other.startsWith(asFolder(name)) || asFolder(name).startsWith(other));
}

export function freeName(wanted: string, taken: string[]): string {
  const stem = taken.some((other) => wanted.toLowerCase().startsWith(`${other.toLowerCase()}/`))
    ? wanted.replaceAll('/', '-')
    : wanted;
  let name = stem;
  for (let number = 2; clashes(name, taken); number++) name = `${stem}-${number}`;
  return name;
}

async function chooseBranch(project: Project, { task, branch }: Settings, warnings: Set<string>): Promise<string> {
  const taken = await branchNames(project);
  if (branch === undefined) {
    const words = task
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}]{1,20}/gu) ?? ['refine'];
    const wanted = `stoa/${words.slice(0, SLUG_WORDS).join('-')}`;
    const name = freeName(wanted, taken);
    if (name !== wanted) warnings.add(`The branch name ${wanted} is taken, so this loop's is ${name}.`);
    return name;
  }
  const isValid =
    !/^(-|HEAD$)/.test(branch) && (await tryGit(project.root, ['check-ref-format', `refs/heads/${branch}`])) !== null;
  if (!isValid) throw new UsageError(`${JSON.stringify(branch)} is not a name that git takes for a branch.`);
  if (clashes(branch, taken))
    throw new Refusal(`The branch name ${branch} is taken. Choose another with --branch. Nothing was changed.`);
  return branch;
}

export async function uncommittedFiles({ root, gitDir }: Project): Promise<string[]> {
  const status = gitDir && (await tryGit(root, ['status', '--porcelain', '-z', '--no-renames']));
  return splitNul(status || '').map((entry) => entry.slice(3));
}

/** Decides on the branch and the folders, and changes nothing. */
export async function planWorktree(
  { project, caller }: ToolContext,
  settings: Settings,
  warnings: Set<string>,
): Promise<Worktree> {
  const base = project.gitDir && (await resolveCommit(project.root, 'HEAD'));
  if (!base)
    throw new Refusal(
      'A worktree needs a git repository with at least one commit. Commit first, or leave out --worktree, --branch and --parallel.',
    );
  const branch = await chooseBranch(project, settings, warnings);
  const dirty = await uncommittedFiles(project);
  if (dirty.length > 0) {
    warnings.add(
      `The worktree starts from your last commit. Your uncommitted changes (${someOf(dirty)}) stay in your tree, and the loop does not see them.`,
    );
  }
  const parent = realPath(
    caller.via === 'mcp' ? join(project.root, CLIENT_WORKTREES) : join(userStateDir(), 'worktrees'),
  );
  const id = randomId();
  const folders = Array.from({ length: settings.parallel ?? 1 }, (_, at) =>
    join(parent, `stoa-${id}${at > 0 ? `-${at + 1}` : ''}`),
  );
  return { folders, branch, base, commits: [], generated: [] };
}

/** Makes the worktree unless it is there, with the project's installed packages. Says whether it had to. */
export async function ensureFolder(
  project: Project,
  store: string,
  folder: string,
  commit: string,
  warnings: Set<string>,
): Promise<boolean> {
  if (isReady(folder)) return false;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(dirname(folder), { recursive: true });
  keepOutOfCommits(project, [`/${CLIENT_WORKTREES}/stoa-*/`]);
  // Twice forced, it takes over the entry of a worktree that a kill left half made.
  await gitAsUser(project.root, ['worktree', 'add', '--quiet', '--force', '--force', '--detach', folder, commit]);
  const { ignored, worktrees } = await new Trees(project, store).list();
  const packages = ignored.filter((path) => !path.startsWith(CLIENT_WORKTREES));
  const leftOut = await copyIgnoredFiles(project.root, folder, { ignored: packages, worktrees });
  if (leftOut.length > 0)
    warnings.add(`The worktree lacks ${someOf(leftOut.map(({ path, reason }) => `${path} (${reason})`))}.`);
  if (existsSync(join(folder, '.gitmodules'))) warnings.add('Submodules are not checked out in the worktree.');
  writeFileSync(join(findProject(folder).gitDir ?? folder, HOME_FILE), project.root);
  return true;
}

export async function removeFolders(project: Project, { folders }: Worktree): Promise<void> {
  for (const folder of folders) {
    // A half-removed worktree must not pass for a whole one.
    if (isReady(folder)) rmSync(join(findProject(folder).gitDir ?? folder, HOME_FILE));
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    await tryGit(project.root, ['worktree', 'remove', '--force', '--force', folder]);
    if (isInside(project.root, folder)) removeEmptyFolders(project.root, dirname(folder));
  }
}
