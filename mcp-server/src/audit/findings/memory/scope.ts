// Which files a later audit has to read.
import { posix } from 'node:path';
import type { Listing } from '../../../code/index.ts';
import { Refusal } from '../../../platform/errors.ts';
import { changedSince, mergeBase, resolveCommit } from '../../../platform/git-log.ts';
import { findProject } from '../../../platform/project.ts';
import { isOwnOutput, isOwnWork } from '../../model/files.ts';
import type { Sources } from '../sources.ts';

const HASH_LENGTH = 16;

export function hashesOf({ files }: Listing): Record<string, string> {
  return Object.fromEntries(
    files.filter((file) => isOwnWork(file) && !file.secret).map(({ path, hash }) => [path, hash.slice(0, HASH_LENGTH)]),
  );
}

/** New, edited and deleted files. */
export function changedBetween(before: Record<string, string>, after: Record<string, string>): string[] {
  return Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
}

/** What differs from a commit, without stoa's own reports and state. */
export async function changedFrom(root: string, commit: string): Promise<string[]> {
  return (await changedSince(root, commit)).filter((path) => !isOwnOutput(path));
}

/** What this branch has changed since it left `ref`, committed or not. */
export async function changedOnBranch(root: string, ref: string): Promise<string[]> {
  if (!findProject(root).gitDir) throw new Refusal(`--since needs git, and ${root} is not in a repository.`);
  if (!(await resolveCommit(root, ref))) {
    throw new Refusal(
      `--since ${ref} names no commit here. Give a branch, tag or commit, and fetch it if it is remote.`,
    );
  }
  const base = await mergeBase(root, [ref]);
  if (!base) throw new Refusal(`HEAD and ${ref} share no commit. In a shallow clone, run \`git fetch --unshallow\`.`);
  const changed = await changedFrom(root, base);
  if (changed.length === 0)
    throw new Refusal(`Nothing in ${root} has changed since ${ref}, so there is nothing to audit.`);
  return changed;
}

/** `changed`, and the files that import one of them. */
export async function withImporters(sources: Sources, changed: string[]): Promise<Set<string>> {
  const affected = new Set(changed);
  if (changed.length === 0) return affected;
  const { codebase } = await sources.analysis();
  const direct = new Set(changed);
  for (const [file, edges] of codebase.edges) if (edges.some(({ to }) => direct.has(to))) affected.add(file);
  // An import of a deleted file leads nowhere now, so it is known by its name.
  const deleted = new Set(
    changed.filter((path) => 'missing' in sources.open(path)).map((path) => posix.parse(path).name),
  );
  for (const [file, { imports }] of deleted.size > 0 ? codebase.outlines : []) {
    if (imports.some(({ specifier }) => specifier.split(/[/.:]/).some((part) => deleted.has(part)))) affected.add(file);
  }
  return affected;
}
