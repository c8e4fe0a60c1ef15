// A restore destroys nothing: it saves what it replaces, and leaves alone what the snapshot never saw.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import { withLock } from '../../platform/lock.ts';
import { isInside, toPosix } from '../../platform/paths.ts';
import { someOf, timestamp } from '../../platform/text.ts';
import { defineStore } from '../../workflow/store.ts';
import { currentBranch } from '../../workflow/tree.ts';
import { type Listing, whyUnsavable } from './listing.ts';
import { coveredBy, onDisk, parentsOf, statOf } from './names.ts';
import type { Change, Trees } from './trees.ts';
import { writeFiles } from './write-files.ts';

const journal = z.object({
  /** Every state that a restore replaced. An undo takes the last, and puts what it replaces first. */
  replaced: z.array(z.object({ tree: z.string(), at: z.string() })),
  /** A restore that has begun to change files and has not finished. */
  unfinished: z.object({ from: z.string(), to: z.string() }).optional(),
});
const journalStore = defineStore(journal);

/** A worktree that borrows another's store has a journal of its own. */
function journalPath({ folder, project }: Trees): string {
  const isBorrowed = project.gitDir && !isInside(project.gitDir, folder);
  return join(folder, isBorrowed ? `restores-${sha256(project.root).slice(0, 12)}.json` : 'restores.json');
}

export type ReplacedState = z.output<typeof journal>['replaced'][number];

export interface Restored {
  /** The id of the state that was replaced, which `restore` takes too. */
  replaced: string;
  changes: Change[];
  /** Files and folders that differ from the tree, and were left as they are because it never saw them. */
  leftAlone: string[];
}

export interface RestoreOptions {
  /** For a worktree that stoa made, whose branch is not the one on which the tree was saved. */
  anyBranch?: boolean;
  /** The branch of a tree that has none recorded. */
  branch?: string;
  /** Makes what this replaces the last state that undos reach, not the first. */
  isUndo?: boolean;
}

/** The states that restores replaced, in the order in which undos bring them back. */
export function replacedStates(trees: Trees): ReplacedState[] {
  return (journalStore.read(journalPath(trees))?.replaced ?? []).toReversed();
}

/** Enters a state that was replaced before the store kept a journal. */
export function adoptReplacedState(trees: Trees, state: ReplacedState): void {
  if (!journalStore.read(journalPath(trees))) journalStore.write(journalPath(trees), { replaced: [state] });
}

function requireSameBranch(trees: Trees, tree: string, { anyBranch, branch }: RestoreOptions): void {
  const branches = (trees.circumstancesOf(tree)?.branches ?? [branch]).filter(Boolean);
  const current = currentBranch(trees.project);
  if (anyBranch || branches.length === 0 || branches.includes(current)) return;
  const named = (name?: string): string => (name === 'HEAD' ? 'a detached HEAD' : `branch ${name}`);
  throw new Refusal(
    `Nothing was restored. That state was saved on ${named(branches[0])}, and the working tree is on ${named(current)}. Switch back first.`,
  );
}

/** The files that writing `path` would destroy: itself, one in the place of a folder above it, or those inside it. */
function inTheWayOf(root: string, path: string): string[] {
  for (const at of [...parentsOf(path), path]) {
    const stat = statOf(root, at);
    if (!stat?.isDirectory()) return stat ? [at] : [];
  }
  return readdirSync(onDisk(root, path), { recursive: true, encoding: 'utf8' })
    .map((name) => `${path}/${toPosix(name)}`)
    .filter((inside) => !statOf(root, inside)?.isDirectory());
}

/** Adds the files that are ignored by now and would be overwritten, so that they are saved too. */
function includeIgnored(root: string, listing: Listing, paths: string[]): void {
  for (const path of paths) {
    const stat = !listing.files.has(path) && inTheWayOf(root, path)[0] === path && statOf(root, path);
    if (stat && !whyUnsavable(root, path, stat)) listing.files.set(path, stat);
  }
}

/** Saves the working tree, and works out which files to write and delete. Refuses if any could not be brought back. */
async function plan(trees: Trees, tree: string): Promise<Restored & { written: string[]; deleted: string[] }> {
  const { root } = trees.project;
  const [listing, wanted] = [await trees.list(), await trees.files(tree)];
  const folders = new Set([...wanted.keys()].flatMap(parentsOf));
  const newRepositories = listing.repositories.filter((path) => !folders.has(path));
  const unseen = trees.circumstancesOf(tree)?.unseen ?? [];
  const isTheirs = coveredBy([...listing.worktrees, ...listing.absent.filter((path) => !statOf(root, path))]);
  const wasUnseen = coveredBy([...unseen, ...newRepositories]);
  const isInIgnoredRepository = coveredBy(listing.repositories.filter(coveredBy(listing.ignored)));
  const isOffLimits = (path: string): boolean =>
    isTheirs(path) || (wasUnseen(path) && (!wanted.has(path) || isInIgnoredRepository(path)));
  includeIgnored(
    root,
    listing,
    [...wanted.keys()].filter((path) => !isOffLimits(path)),
  );

  const replaced = await trees.save(listing);
  const differences = await trees.changes(replaced, tree, { renames: false });
  const changes = differences.filter(({ path }) => !isOffLimits(path));
  const written = changes.filter(({ change }) => change !== 'deleted').map(({ path }) => path);
  const deleted = changes.filter(({ change }) => change === 'deleted').map(({ path }) => path);
  const saved = new Set(changes.filter(({ change }) => change !== 'added').map(({ path }) => path));
  const lost = new Set(written.flatMap((path) => inTheWayOf(root, path)).filter((path) => !saved.has(path)));
  if (lost.size > 0) {
    throw new Refusal(
      `Nothing was restored, as it would destroy files that snapshots leave out (ignored, or over 100 MiB). Move these away first: ${someOf([...lost], 10)}`,
    );
  }
  const tops = new Set([...unseen, ...newRepositories, ...listing.worktrees]);
  const leftAlone = differences
    .filter(({ path }) => isOffLimits(path))
    .map(({ path }) => parentsOf(path).find((parent) => tops.has(parent)) ?? path);
  return { replaced, changes, written, deleted, leftAlone: [...new Set(leftAlone)] };
}

/** Whether `now` holds nothing but files of the two trees between which a restore was cut off. */
async function isHalfRestored(trees: Trees, now: string, { from, to }: { from: string; to: string }): Promise<boolean> {
  const [files, before, after] = await Promise.all([trees.files(now), trees.files(from), trees.files(to)]);
  return [...files].every(([path, { id }]) => id === before.get(path)?.id || id === after.get(path)?.id);
}

/** Makes the working tree that of `tree`, after saving what that replaces. */
export function restore(trees: Trees, tree: string, options: RestoreOptions = {}): Promise<Restored> {
  const path = journalPath(trees);
  return withLock(path, async () => {
    requireSameBranch(trees, tree, options);
    const { written, deleted, ...result } = await plan(trees, tree);
    let { replaced, unfinished } = journalStore.read(path) ?? { replaced: [] };
    const from =
      unfinished && (await isHalfRestored(trees, result.replaced, unfinished)) ? unfinished.from : result.replaced;
    if (result.changes.length > 0) {
      const state = { tree: from, at: timestamp() };
      const others = replaced.filter((each) => each.tree !== from);
      const isTarget = from === tree;
      if (!isTarget) replaced = options.isUndo ? [state, ...others] : [...others, state];
      journalStore.write(path, {
        replaced,
        unfinished: { from: isTarget ? (unfinished?.to ?? from) : from, to: tree },
      });
      await writeFiles(trees, tree, written, deleted);
    }
    // The state that an undo brought back moves to the far end, so that further undos visit every other one.
    const brought = replaced.filter((each) => options.isUndo && each.tree === tree);
    journalStore.write(path, { replaced: [...brought, ...replaced.filter((each) => !brought.includes(each))] });
    return { ...result, replaced: from };
  });
}

/** Brings back what the last restore replaced. Repeating it goes through every replaced state in turn. */
export function undoRestore(trees: Trees, options: RestoreOptions = {}): Promise<Restored> {
  const [last] = replacedStates(trees);
  if (!last) throw new Refusal('Nothing was restored, so there is nothing to undo.');
  return restore(trees, last.tree, { ...options, isUndo: true });
}
