// Puts a saved tree's files into the working tree, each in one step, so that a kill leaves no half of a file.
import { chmodSync, cpSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode } from '../../platform/errors.ts';
import { stagingPath } from '../../platform/staging.ts';
import { joinNames, onDisk, parentsOf, statOf } from './names.ts';
import type { Trees } from './trees.ts';

/** The permissions that a file has now, or had when it was saved. Only whether it is executable follows the tree. */
function modeFor(saved: Stats, existing: Stats | undefined, recorded: number | undefined): number {
  if (!existing?.isFile()) return recorded ?? saved.mode;
  const mode = existing.mode & (recorded === undefined ? 0o7777 : recorded | 0o7700);
  if ((mode & 0o100) === (saved.mode & 0o100)) return mode;
  return saved.mode & 0o100 ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
}

function move(staging: string, root: string, path: string): void {
  try {
    renameSync(onDisk(staging, path), onDisk(root, path));
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    const beside = stagingPath(dirname(join(root, path)));
    cpSync(join(staging, path), beside, { verbatimSymlinks: true });
    renameSync(beside, join(root, path));
  }
}

function removeEmptyParents(root: string, path: string): void {
  for (const parent of parentsOf(path).reverse()) {
    if (!statOf(root, parent)?.isDirectory() || readdirSync(onDisk(root, parent)).length > 0) return;
    rmdirSync(onDisk(root, parent));
  }
}

/** The caller has made sure that all which this replaces is saved. */
export async function writeFiles(trees: Trees, tree: string, written: string[], deleted: string[]): Promise<void> {
  const { root } = trees.project;
  const modes = trees.circumstancesOf(tree)?.modes ?? {};
  const staging = stagingPath(trees.folder);
  mkdirSync(staging);
  try {
    // All files are written aside first, so a full disk stops the restore before it has changed anything.
    await trees.withIndexOf(tree, (index) =>
      trees.git(['checkout-index', '-z', '--stdin'], joinNames(written), { root: staging, index }),
    );
    for (const path of deleted) rmSync(onDisk(root, path), { force: true });
    for (const path of written) {
      const [saved, existing] = [statOf(staging, path), statOf(root, path)];
      if (existing?.isDirectory()) rmSync(onDisk(root, path), { recursive: true });
      if (saved?.isFile()) chmodSync(onDisk(staging, path), modeFor(saved, existing, modes[path]));
      mkdirSync(onDisk(root, dirname(path)), { recursive: true });
      move(staging, root, path);
    }
    for (const path of deleted) removeEmptyParents(root, path);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
