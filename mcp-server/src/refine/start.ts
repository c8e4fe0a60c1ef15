// Starting a loop, and taking one up again.

import { rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Cancelled } from '../agents/cancel.ts';
import { typedArguments } from '../client/caller.ts';
import { restore } from '../evidence/trees/restore.ts';
import { Refusal } from '../platform/errors.ts';
import { realPath } from '../platform/paths.ts';
import { someOf } from '../platform/text.ts';
import { endWorkflow, startWorkflow } from '../workflow/lifecycle.ts';
import { workflowDir } from '../workflow/record.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { stepOf } from './briefing.ts';
import { spentBy } from './budget.ts';
import { untilCancelled } from './cancel.ts';
import { commitLoop, withSession } from './commit.ts';
import { readRefineConfig } from './config.ts';
import { type Loop, readLoop, SKILL, saveLoop, withLoop } from './loop.ts';
import { measureBaseline } from './objective/baseline.ts';
import { DEFAULT_PATIENCE, type Settings } from './settings.ts';
import { heldTree } from './settle.ts';
import { withSteering } from './steering/requests.ts';
import { captureTree, isStored, treesOf } from './trees.ts';
import { warnOfWording, withBaseline, withMissingBaseline } from './verify/baseline.ts';
import { noteGenerated, openWorktrees, removeEmptyBranch } from './worktree/branch.ts';
import { planWorktree, removeFolders, uncommittedFiles } from './worktree/folders.ts';
import { inWorktree } from './worktree/place.ts';

async function withBenchmark(context: ToolContext, loop: Loop, warnings: Set<string>): Promise<Loop> {
  const { objective, treeAtStart } = loop;
  if (!objective || loop.benchmark) return loop;
  if (!isStored(treeAtStart))
    throw new Refusal(`An objective needs snapshots, to take back what it discards. ${[...warnings].at(-1)}`);
  // After a kill during the start, the tree may have changed already.
  const trees = treesOf(context.project, loop.id);
  const { replaced, changes } = await restore(trees, treeAtStart, { anyBranch: Boolean(loop.worktree) });
  const benchmark = await measureBaseline(context, { ...loop, objective }, warnings);
  const { baseline } = await withBaseline(context, loop, warnings);
  const guards = baseline?.outcomes ?? [];
  for (const { id, evidence } of guards.filter(({ met }) => !met))
    warnings.add(`The guard ${id} does not hold at the start (${evidence}). No attempt is kept until it does.`);
  const worktree = await noteGenerated(trees, loop.worktree, treeAtStart);
  if (changes.length > 0) await restore(trees, replaced, { anyBranch: true });
  // Attempts start from the starting tree itself, without what these runs wrote.
  return { ...loop, benchmark, guards, worktree, baseline: baseline && { ...baseline, tree: treeAtStart } };
}

/** Does whatever part of the start is still missing, since a kill may have cut it short. */
export async function prepareLoop(context: ToolContext, given: Loop, warnings: Set<string>): Promise<Loop> {
  const { project } = context;
  let loop = await openWorktrees(project, given, given.pending?.treeAfter ?? heldTree(given), warnings);
  const isFresh = loop.treeAtStart === null && loop.iterations.length === 0 && !loop.pending;
  if (isFresh) loop = { ...loop, treeAtStart: await captureTree(project, loop.id, warnings) };
  if (loop !== given) saveLoop(project, loop);
  if (loop.objective) return withBenchmark(context, loop, warnings);
  if (loop.baseline) return loop;
  return (isFresh ? withBaseline : withMissingBaseline)(context, loop, warnings);
}

async function beginRound({ project }: ToolContext, loop: Loop): Promise<Loop> {
  const { usd, tokens } = await spentBy(project.root, loop);
  return { ...loop, roundStart: { usd, tokens, ...loop.roundStart, at: Date.now() } };
}

async function revertWarning({ project }: ToolContext): Promise<string> {
  const dirty = await uncommittedFiles(project);
  const start =
    dirty.length > 0 ? ` Your uncommitted changes (${someOf(dirty)}) are part of the starting tree, and stay.` : '';
  return `Each discarded attempt reverts this working tree, and with it any edit that you make meanwhile. --worktree leaves your tree alone.${start}`;
}

async function blankLoop(context: ToolContext, settings: Settings, warnings: Set<string>): Promise<Loop> {
  const { project } = context;
  const worktree = settings.inWorktree ? await planWorktree(context, settings, warnings) : undefined;
  const place = { id: '', worktree };
  const cwd = realPath(context.cwd);
  return {
    ...settings,
    ...place,
    criteria: settings.criteria.map((criterion) => inWorktree(project, place, criterion)),
    objective: settings.objective && inWorktree(project, place, settings.objective),
    startedAt: new Date().toISOString(),
    cwd: worktree?.folders[0] ? join(worktree.folders[0], relative(project.root, cwd)) : cwd,
    treeAtStart: null,
    iterations: [],
    pending: null,
    spending: { transcripts: [], usd: 0, tokens: 0 },
    end: null,
  };
}

/** A loop that could not start leaves nothing behind. */
async function abandon({ project }: ToolContext, id: string): Promise<void> {
  const { worktree } = readLoop(project, id);
  if (worktree) {
    await removeFolders(project, worktree);
    await removeEmptyBranch(project, worktree);
  }
  await endWorkflow(project, id);
  rmSync(workflowDir(project, id), { recursive: true, force: true });
}

export async function startLoop(context: ToolContext, settings: Settings): Promise<{ loop: Loop; warnings: string[] }> {
  const { project, caller } = context;
  readRefineConfig(project.root);
  const isUser = !caller.role && (caller.via === 'cli' || typedArguments(caller, SKILL) !== undefined);
  if (settings.noVerify && !isUser)
    throw new Refusal('Only the user can give --no-verify, by typing it. Start the loop without it.');
  const warnings = new Set<string>();
  const blank = await blankLoop(context, settings, warnings);
  if (settings.objective && !settings.inWorktree) warnings.add(await revertWarning(context));
  const started = await startWorkflow(context, {
    skill: SKILL,
    story: settings.task,
    autonomous: settings.autonomous,
    target: blank.cwd,
    step: stepOf(blank),
    prepare: (_folder, { id }) => saveLoop(project, withSession({ ...blank, id }, context)),
  });
  const { id } = started.workflow;
  for (const warning of started.warnings) warnings.add(warning);
  if (!settings.autonomous && settings.patience !== DEFAULT_PATIENCE)
    warnings.add('--patience has an effect only with --autonomous.');
  warnOfWording(blank, warnings);
  const prepare = (watched: ToolContext): Promise<Loop> =>
    withLoop(project, id, async (saved) => {
      const measured = await prepareLoop(watched, saved, warnings);
      const worktree = await noteGenerated(treesOf(project, id), measured.worktree, measured.treeAtStart);
      return commitLoop(watched, await beginRound(watched, { ...measured, worktree }), warnings);
    });
  try {
    return { loop: await untilCancelled(context, id, prepare), warnings: [...warnings] };
  } catch (error) {
    if (error instanceof Refusal && !(error instanceof Cancelled)) await abandon(context, id);
    throw error;
  }
}

export function resumeLoop(context: ToolContext, id: string): Promise<string[]> {
  return withLoop(context.project, id, async (saved) => {
    const warnings = new Set<string>();
    let loop: Loop = { ...saved, unanswered: undefined };
    if (!saved.end || saved.end.status === 'blocked' || saved.end.isReopened) {
      const benchmark = saved.benchmark && { ...saved.benchmark, final: undefined };
      const steered = saved.pending ? loop : withSteering(context.project, loop);
      // A restore may have put another iteration into the worktree since the loop ended.
      const unsettled = saved.end?.isReopened && saved.worktree ? 'revert' : saved.unsettled;
      loop = await beginRound(
        context,
        await prepareLoop(context, { ...steered, benchmark, unsettled, end: null }, warnings),
      );
    }
    await commitLoop(context, loop, warnings);
    return [...warnings];
  });
}
