import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../platform/files.ts';
import { askBranch, splitNul, tryGit } from '../platform/git.ts';
import { sha256 } from '../platform/hash.ts';
import type { Project } from '../platform/project.ts';
import { isSessionFile } from './state-names.ts';

/** A cheap picture of the working tree: the commit, and the size and time of each file that differs from it. */
export interface TreeState {
  head: string | null;
  files: Record<string, string>;
}

const MAX_WALKED_FILES = 20_000;
const NOT_WALKED = new Set(['.git', 'node_modules', '.venv', '__pycache__']);
// How many space-separated fields stand before the path in each kind of `git status --porcelain=v2` entry.
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 };

function walk(root: string): string[] | null {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    try {
      for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
        if (!entry.isDirectory()) files.push(folder + entry.name);
        else if (!NOT_WALKED.has(entry.name)) folders.push(`${folder}${entry.name}/`);
      }
    } catch {
      // An unreadable folder cannot be where the work is.
    }
    if (files.length + folders.length > MAX_WALKED_FILES) return null;
  }
  return files;
}

function signatures(root: string, paths: string[]): Record<string, string> {
  const signature = (path: string): string => {
    try {
      const { size, mtimeMs } = lstatSync(join(root, path));
      return `${size}:${mtimeMs}`;
    } catch {
      return 'gone';
    }
  };
  return Object.fromEntries(paths.filter((path) => !isSessionFile(path)).map((path) => [path, signature(path)]));
}

/** Null for a folder outside git that is too large to look through at every step. */
export async function readTree({ root, gitDir }: Project): Promise<TreeState | null> {
  const args = ['status', '--porcelain=v2', '--branch', '--no-ahead-behind', '--no-renames', '-z', '-uall'];
  const status = gitDir ? await tryGit(root, args) : null;
  if (status === null) {
    const files = walk(root);
    return files && { head: null, files: signatures(root, files) };
  }
  const paths = splitNul(status).flatMap((entry) => {
    const fields = FIELDS_BEFORE_PATH[entry.charAt(0)];
    return fields ? entry.split(' ').slice(fields).join(' ') : [];
  });
  return { head: /^# branch\.oid ([0-9a-f]+)/.exec(status)?.[1] ?? null, files: signatures(root, paths) };
}

export function treeDigest(tree: TreeState | null): string | null {
  return tree && sha256(JSON.stringify(tree));
}

export async function changedBetween({ root }: Project, before: TreeState, after: TreeState): Promise<string[]> {
  const moved = before.head && after.head && before.head !== after.head;
  const committed = moved ? await tryGit(root, ['diff', '--name-only', '-z', `${before.head}..${after.head}`]) : null;
  const edited = Object.keys({ ...before.files, ...after.files }).filter(
    (path) => before.files[path] !== after.files[path],
  );
  return [...new Set([...splitNul(committed ?? ''), ...edited])].sort();
}

/** The branch's name; `HEAD` when detached, as git calls it; empty outside git. */
export function currentBranch({ root, gitDir }: Project): string {
  if (!gitDir) return '';
  const name = /^ref: refs\/heads\/(.+)/.exec(readText(join(gitDir, 'HEAD')) ?? '')?.[1];
  // A repository that keeps its refs in a reftable leaves this placeholder in the file.
  return (name === '.invalid' ? askBranch(root) : name) ?? 'HEAD';
}
