// Sorts what a working tree holds into the files to save and all that a snapshot must know to leave alone.
// The user's repository is only asked for names: its refs, index, stash, hooks and filters are never used.
import { accessSync, constants, existsSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { memoized } from '../../platform/collections.ts';
import { listFolder } from '../../platform/files.ts';
import { GitFailure, gitBytes } from '../../platform/git.ts';
import { findProject } from '../../platform/project.ts';
import { isSessionFile } from '../../workflow/state-names.ts';
import { onDisk, parentsOf, splitNames, statOf } from './names.ts';

export interface LeftOut {
  path: string;
  reason: string;
}

export interface Listing {
  files: Map<string, Stats>;
  /** Ignored files and folders. The files of an ignored repository are saved all the same, since work is done there. */
  ignored: string[];
  /** What a sparse checkout or a submodule that is not checked out keeps from view. */
  absent: string[];
  /** Other worktrees of a repository. They belong to whoever works in them. */
  worktrees: string[];
  repositories: string[];
  leftOut: LeftOut[];
}

/** Runs `git ls-files` with these options. */
export type ListFiles = (options: string[]) => Promise<Buffer>;

const MAX_FILE_BYTES = 100 * 1024 * 1024;
const NEVER_SEARCHED = /(^|\/)(node_modules|\.?venv|target|\.cache)$/;

export function listFilesIn(folder: string): ListFiles {
  return (options) => gitBytes(folder, ['ls-files', ...options]);
}

function isReadable(root: string, path: string): boolean {
  try {
    accessSync(onDisk(root, path), constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

export function whyUnsavable(root: string, path: string, stat: Stats): string | undefined {
  if (stat.isSymbolicLink()) return undefined;
  if (!stat.isFile()) return 'not a regular file';
  if (stat.size > MAX_FILE_BYTES) return 'over 100 MiB';
  return stat.mode & 0o004 || isReadable(root, path) ? undefined : 'unreadable';
}

/** Git also names a folder whose files all happen to be ignored. Only the entries that a rule matches are kept. */
function innermost(entries: string[]): string[] {
  const paths = entries.map((entry) => entry.replace(/\/$/, ''));
  const parents = new Set(paths.flatMap(parentsOf));
  return paths.filter((path) => !parents.has(path));
}

export async function listWorkingTree(root: string, listTop: ListFiles): Promise<Listing> {
  const listing: Listing = { files: new Map(), ignored: [], absent: [], worktrees: [], repositories: [], leftOut: [] };
  const isFolder = memoized((path) => statOf(root, path)?.isDirectory() ?? false);
  const isRepository = (path: string): boolean => statOf(root, `${path}/.git`) !== undefined;

  async function addRepository(path: string): Promise<void> {
    const nested = findProject(join(root, path));
    const opens = nested.root === join(root, path) && nested.gitDir;
    if (opens && existsSync(join(opens, 'commondir'))) return void listing.worktrees.push(path);
    try {
      if (!opens) throw new GitFailure();
      await add(`${path}/`, listFilesIn(nested.root));
      listing.repositories.push(path);
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      listing.leftOut.push({ path, reason: 'a repository that git cannot open' });
    }
  }

  async function addIgnored(path: string): Promise<void> {
    listing.ignored.push(path);
    if (NEVER_SEARCHED.test(path) || !isFolder(path) || !isReadable(root, path)) return;
    const places = isRepository(path) ? [path] : listFolder(join(root, path)).map((name) => `${path}/${name}`);
    for (const place of places.filter((each) => isRepository(each) && isFolder(each))) await addRepository(place);
  }

  async function add(prefix: string, list: ListFiles): Promise<void> {
    const [visible, ignored] = await Promise.all([
      list(['-z', '-t', '--cached', '--others', '--exclude-standard']),
      list(['-z', '--others', '--ignored', '--exclude-standard', '--directory']),
    ]);
    for (const entry of new Set(splitNames(visible))) {
      const path = prefix + entry.slice(2).replace(/\/$/, '');
      if (isSessionFile(path)) continue;
      // A tracked folder may have become a link, and what lies behind that is not the project's.
      const stat = parentsOf(path).every(isFolder) ? statOf(root, path) : undefined;
      if (!stat) {
        if (entry.startsWith('S')) listing.absent.push(path);
      } else if (!stat.isDirectory()) {
        const reason = whyUnsavable(root, path, stat);
        if (reason) listing.leftOut.push({ path, reason });
        else listing.files.set(path, stat);
      } else if (isRepository(path)) await addRepository(path);
      else if (listFolder(join(root, path)).length === 0) listing.absent.push(path);
    }
    for (const path of innermost(splitNames(ignored))) {
      if (!isSessionFile(prefix + path)) await addIgnored(prefix + path);
    }
  }

  await add('', listTop);
  return listing;
}
