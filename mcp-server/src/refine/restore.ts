import { existsSync } from 'node:fs';
import { adoptReplacedState, type Restored, replacedStates, restore, undoRestore } from '../evidence/trees/restore.ts';
import type { Trees } from '../evidence/trees/trees.ts';
import { Refusal } from '../platform/errors.ts';
import { stoaCommand } from '../platform/plugin-root.ts';
import type { Project } from '../platform/project.ts';
import { readWorkflows, type Workflow } from '../workflow/record.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { type Loop, SKILL, withLoop } from './loop.ts';
import { standingOf } from './rules.ts';
import { isStored, treesOf } from './trees.ts';
import { tipOf } from './worktree/branch.ts';
import { ensureFolder } from './worktree/folders.ts';
import { atHome, isReady, workRoot } from './worktree/place.ts';

export const STATE_ID_LENGTH = 10;

/** The running loop, or else the last one. An agent sees only its own session's; the user sees all. */
export function latestLoop({ project, caller }: Pick<ToolContext, 'project' | 'caller'>, id?: string): Workflow {
  const everyone = caller.via === 'cli' && !caller.session;
  const loops = readWorkflows(project).filter(
    (each) =>
      each.skill === SKILL && !each.foreign && (everyone || each.outcome || each.owner === (caller.session ?? null)),
  );
  const own = loops.filter(({ owner }) => !everyone && owner === (caller.session ?? null));
  const candidates = id ? loops.filter((each) => each.id === id) : own.length > 0 ? own : loops;
  const chosen = candidates.find(({ outcome }) => !outcome) ?? candidates[0];
  if (chosen) return chosen;
  throw new Refusal(id ? `No refine loop has the id ${id}.` : 'No refine loop has run in this project.');
}

/** An iteration's number, a word for one, or the start of the id of a state that a restore replaced. */
export type RestoreTarget = number | 'best' | 'start' | 'undo' | { state: string };

function targetOf(
  loop: Loop,
  trees: Trees,
  wanted: Exclude<RestoreTarget, 'undo'>,
): { iteration: number | null; tree: string } {
  if (wanted === 'start' || (wanted === 'best' && standingOf(loop).best < 0)) {
    if (!isStored(loop.treeAtStart)) throw new Refusal('No snapshot could be taken when the loop started.');
    return { iteration: null, tree: loop.treeAtStart };
  }
  if (typeof wanted === 'object') {
    const state = replacedStates(trees).find(({ tree }) => tree.startsWith(wanted.state));
    if (state) return { iteration: null, tree: state.tree };
    throw new Refusal(
      `No restore replaced a state ${wanted.state}. \`${stoaCommand('refine restore --list')}\` shows them.`,
    );
  }
  const iteration = wanted === 'best' ? standingOf(loop).best : wanted;
  const recorded = loop.iterations[iteration];
  if (!recorded) {
    const known = loop.iterations.length > 0 ? `It has 0 to ${loop.iterations.length - 1}.` : 'It has recorded none.';
    throw new Refusal(`The loop has no iteration ${iteration}. ${known}`);
  }
  if (!isStored(recorded.treeBefore)) throw new Refusal(`No snapshot could be taken of iteration ${iteration}.`);
  return { iteration, tree: recorded.treeBefore };
}

/** The loop's snapshots, with the state that a restore of version 0.1 replaced entered in their journal. */
export function openTrees(project: Project, loop: Loop): Trees {
  const root = workRoot(project, loop);
  const trees = treesOf(project, loop.id, root === project.root || isReady(root) ? root : project.root);
  if (!existsSync(trees.folder))
    throw new Refusal("This loop's snapshots were pruned; the last three loops keep theirs.");
  const earlier = loop.restoring ?? loop.restored;
  if (earlier) adoptReplacedState(trees, { tree: earlier.replaced, at: loop.iterations.at(-1)?.at ?? loop.startedAt });
  return trees;
}

/** Puts the working tree back to an earlier state, after saving what that replaces. */
export function restoreTree(
  context: ToolContext,
  wanted: RestoreTarget,
  id?: string,
): Promise<Restored & { iteration: number | null; folder?: string | undefined }> {
  const { project } = atHome(context);
  const workflow = latestLoop(atHome(context), id);
  return withLoop(project, workflow.id, async (loop) => {
    const folder = loop.worktree && workRoot(project, loop);
    // The user's own tree stays theirs, so a worktree that was removed at the end comes back for this.
    if (folder && loop.worktree)
      await ensureFolder(project, openTrees(project, loop).folder, folder, tipOf(loop.worktree), new Set());
    const trees = openTrees(project, loop);
    const options = { branch: workflow.branch, anyBranch: Boolean(folder) };
    if (wanted === 'undo') return { iteration: null, folder, ...(await undoRestore(trees, options)) };
    const { iteration, tree } = targetOf(loop, trees, wanted);
    return { iteration, folder, ...(await restore(trees, tree, options)) };
  });
}
