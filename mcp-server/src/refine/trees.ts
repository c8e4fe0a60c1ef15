// What changed in the working tree: from snapshots where they can be taken, else from sizes and times.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { replacedStates } from '../evidence/trees/restore.ts';
import { Trees } from '../evidence/trees/trees.ts';
import { describeError } from '../platform/errors.ts';
import { findProject, type Project } from '../platform/project.ts';
import { oneLine, printable, someOf, truncate } from '../platform/text.ts';
import { keepWorkflow, readWorkflows, workflowDir } from '../workflow/record.ts';
import { readTree, treeDigest } from '../workflow/tree.ts';
import { readLoop, SKILL } from './loop.ts';
import { workRoot } from './worktree/place.ts';

const UNSTORED = 'unstored:';
const LOOPS_WITH_SNAPSHOTS = 3;

export function isStored(tree: string | null | undefined): tree is string {
  return Boolean(tree) && !tree?.startsWith(UNSTORED);
}

/** The loop's snapshots, by default on the folder that it works in. */
export function treesOf(project: Project, loopId: string, root = workRoot(project, readLoop(project, loopId))): Trees {
  return new Trees(root === project.root ? project : findProject(root), snapshotFolder(project, loopId));
}

export function snapshotFolder(project: Project, loopId: string): string {
  return join(workflowDir(project, loopId), 'snapshots');
}

export async function pathsChanged(trees: Trees, from: string, to: string): Promise<string[]> {
  return (await trees.changes(from, to, { renames: false })).map(({ path }) => path);
}

/** The working tree's id. The loop goes on without a snapshot if it must, and `warnings` then says why. */
export async function captureTree(project: Project, loopId: string, warnings: Set<string>): Promise<string | null> {
  const trees = treesOf(project, loopId);
  try {
    const tree = await trees.save();
    const leftOut = trees.leftOut.map(({ path, reason }) => `${printable(path)} (${reason})`);
    if (leftOut.length > 0) warnings.add(`Snapshots leave out ${someOf(leftOut)}.`);
    return tree;
  } catch (error) {
    const cause = truncate(oneLine(describeError(error)), 300);
    warnings.add(`No snapshot could be taken, so this state cannot be restored or verified: ${cause}`);
    const digest = treeDigest(await readTree(project));
    return digest && UNSTORED + digest;
  }
}

/** Whether a restore replaced work that no iteration recorded, so that the snapshots hold its only copy. */
function holdsUsersWork(project: Project, id: string): boolean {
  const replaced = replacedStates(treesOf(project, id, project.root));
  if (replaced.length === 0) return false;
  const recorded = new Set(readLoop(project, id).iterations.flatMap((each) => [each.treeBefore, each.treeAfter]));
  return replaced.some(({ tree }) => !recorded.has(tree));
}

export function pruneSnapshots(project: Project): void {
  const ended = readWorkflows(project).filter(({ skill, outcome }) => skill === SKILL && outcome === 'ended');
  for (const { id } of ended.slice(LOOPS_WITH_SNAPSHOTS)) {
    if (holdsUsersWork(project, id)) keepWorkflow(project, id);
    else rmSync(snapshotFolder(project, id), { recursive: true, force: true });
  }
}
