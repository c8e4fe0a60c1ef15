import { type Restored, restore } from '../evidence/trees/restore.ts';
import { stoaCommand } from '../platform/plugin-root.ts';
import type { Project } from '../platform/project.ts';
import { printable, someOf } from '../platform/text.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { commitMessage } from './commit-message.ts';
import { evaluate } from './evaluate.ts';
import { type Loop, saveLoop } from './loop.ts';
import { measureFinal } from './objective/final.ts';
import { bestTree, isOptimising, lastKept } from './objective/standing.ts';
import { STATE_ID_LENGTH } from './restore.ts';
import { isStored, treesOf } from './trees.ts';
import { commitIteration, holdsBranch, moveBranch } from './worktree/branch.ts';
import { removeFolders } from './worktree/folders.ts';
import { isReady } from './worktree/place.ts';

const NAMED_FILES = 20;

/** The tree that the loop stands on: its best with an objective, and else its last. */
export function heldTree(loop: Loop): string | null {
  return loop.objective ? bestTree(loop) || null : (loop.iterations.at(-1)?.treeAfter ?? loop.treeAtStart);
}

function revertNotice(loop: Loop, { changes, replaced }: Restored): string {
  const files = printable(
    someOf(
      changes.map(({ path }) => path),
      NAMED_FILES,
    ),
  );
  const number = loop.iterations.length - 1;
  const isLastAttempt = loop.iterations[number]?.treeBefore === replaced;
  const undo = stoaCommand(
    `refine restore ${isLastAttempt ? number : `--state ${replaced.slice(0, STATE_ID_LENGTH)}`}`,
  );
  return `Reverted ${files} to the ${loop.objective ? 'best' : 'last recorded'} tree. \`${undo}\` undoes that.`;
}

/** Puts every folder of the loop back to the tree that it stands on. Says so if that changed files worth naming. */
export async function revertFolders(project: Project, loop: Loop, tree = heldTree(loop)): Promise<string | undefined> {
  if (!isStored(tree)) return undefined;
  const folders = loop.worktree?.folders.filter(isReady) ?? [project.root];
  const notices: string[] = [];
  for (const folder of folders) {
    const restored = await restore(treesOf(project, loop.id, folder), tree, { anyBranch: Boolean(loop.worktree) });
    const isNews = restored.changes.some(({ path }) => !loop.worktree?.generated.includes(path));
    if (isNews) notices.push(revertNotice(loop, restored));
  }
  return notices[0];
}

async function commitKept(project: Project, loop: Loop): Promise<Loop> {
  const { worktree } = loop;
  const number = loop.objective ? lastKept(loop) : loop.iterations.length - 1;
  const [iteration, tree] = [loop.iterations[number], heldTree(loop)];
  if (!worktree || !iteration || !isStored(tree) || !holdsBranch(worktree)) return loop;
  const isNew = worktree.commits.at(-1)?.iteration !== number;
  const kept = { iteration: number, tree, message: commitMessage(loop, iteration, number) };
  const committed = {
    ...loop,
    worktree: isNew ? await commitIteration(project, { ...loop, worktree }, kept) : worktree,
  };
  saveLoop(project, committed);
  await moveBranch(project, committed);
  return committed;
}

/** A guard that was added late has not been checked on the best tree yet. */
async function completeGuards(context: ToolContext, loop: Loop, warnings: Set<string>): Promise<Loop> {
  const known = loop.guards ?? [];
  if (loop.criteria.every(({ id, kind }) => kind === 'judged' || known.some((each) => each.id === id))) return loop;
  const judged = known.filter(({ decidedBy }) => decidedBy !== 'code');
  return { ...loop, guards: (await evaluate(context, loop, judged, warnings)).outcomes };
}

async function wrapUp(context: ToolContext, given: Loop, warnings: Set<string>): Promise<Loop> {
  const { project } = context;
  let loop = given;
  if (isOptimising(loop) && !loop.benchmark.final && lastKept(loop) >= 0 && loop.end?.status !== 'cancelled') {
    const final = await measureFinal(context, loop);
    loop = await completeGuards(context, { ...loop, benchmark: { ...loop.benchmark, final } }, warnings);
    saveLoop(project, loop);
  }
  const { worktree, end } = loop;
  if (!worktree || !end || end.status === 'blocked') return loop;
  // This saves whatever no iteration recorded.
  const reverted = await revertFolders(project, loop);
  if (reverted) loop = { ...loop, end: { ...end, reverted } };
  saveLoop(project, loop);
  await removeFolders(project, worktree);
  return loop;
}

export async function settle(context: ToolContext, given: Loop, warnings: Set<string>): Promise<Loop> {
  const { project } = context;
  let loop = given;
  if (loop.unsettled) {
    // An attempt that waits for the reviewer must stay in view.
    const shown = loop.pending?.treeBefore ?? heldTree(loop);
    const notice = loop.unsettled === 'revert' ? await revertFolders(project, loop, shown) : undefined;
    if (notice && !loop.worktree) warnings.add(notice);
    // In a worktree, only an ending in mid-attempt takes back files that the log does not name.
    const isNews = !loop.worktree || loop.end?.status === 'cancelled' || loop.end?.status === 'blocked';
    if (!loop.pending) loop = await commitKept(project, loop);
    loop = {
      ...loop,
      unsettled: undefined,
      ...(loop.end && notice && isNews && { end: { ...loop.end, reverted: notice } }),
    };
    saveLoop(project, loop);
  }
  return loop.end ? wrapUp(context, loop, warnings) : loop;
}
