import { existsSync } from 'node:fs';
import { Refusal } from '../platform/errors.ts';
import { readWorkflows, type Workflow } from '../workflow/record.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { type Loop, SKILL, saveLoop, withLoop } from './loop.ts';
import { standingOf } from './rules.ts';
import { type Change, Snapshots } from './snapshots.ts';
import { isStored } from './trees.ts';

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

function targetOf(loop: Loop, wanted: number | 'best' | 'undo'): { iteration: number | null; tree: string } {
  if (wanted === 'undo') {
    // An undo that was cut off is finished, and a restore that was cut off is undone.
    const last = typeof loop.restoring?.iteration === 'number' ? loop.restoring : loop.restored;
    if (!last) throw new Refusal('Nothing was restored in this loop, so there is nothing to undo.');
    return { iteration: null, tree: last.replaced };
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

/** What an undo must bring back: `now`, unless that is only what a restore left when it was cut off. */
async function worthKeeping(snapshots: Snapshots, { restoring }: Loop, now: string): Promise<string> {
  if (!restoring) return now;
  const unlike = async (tree: string): Promise<Change[]> =>
    (await snapshots.changes(tree, now)).filter(({ change }) => change !== 'deleted');
  const touched = new Set((await unlike(restoring.replaced)).map(({ path }) => path));
  for (const { path, change } of await unlike(restoring.tree)) {
    if (!touched.has(path)) continue;
    const isCutShort =
      change === 'modified' && (await snapshots.read(restoring.tree, path)).startsWith(await snapshots.read(now, path));
    if (!isCutShort) return now;
  }
  return restoring.replaced;
}

/** Puts the working tree back to an iteration, after saving what that replaces. */
export function restoreTree(
  context: ToolContext,
  wanted: number | 'best' | 'undo',
  id?: string,
): Promise<{ iteration: number | null; changes: Change[] }> {
  const { project } = context;
  return withLoop(project, latestLoop(context, id).id, async (loop) => {
    const { iteration, tree } = targetOf(loop, wanted);
    const snapshots = new Snapshots(project, loop.id);
    if (!existsSync(snapshots.folder))
      throw new Refusal("This loop's snapshots were pruned; the last three loops keep theirs.");
    const now = await snapshots.takeBefore(tree);
    if (now === tree && !loop.restoring) return { iteration, changes: [] };
    const replaced = await worthKeeping(snapshots, loop, now);
    saveLoop(project, { ...loop, restoring: { iteration, replaced, tree } });
    await snapshots.checkOut(tree);
    saveLoop(project, { ...loop, restored: { iteration, replaced }, restoring: undefined });
    return { iteration, changes: await snapshots.changes(now, tree) };
  });
}
