// Looks at the work as it stands: snapshots it, runs every check, and works out what was changed.
import type { ToolContext } from '../workflow/tool.ts';
import { checkOptions, runCheck } from './checks.ts';
import type { Iteration, Loop, Outcome } from './loop.ts';
import { captureTree, isStored, treesOf } from './trees.ts';
import { startingTree } from './verify/baseline.ts';

export type Evaluation = Pick<Iteration, 'treeBefore' | 'treeAfter' | 'outcomes' | 'filesChanged' | 'tampering'>;

export async function evaluate(
  context: ToolContext,
  loop: Loop,
  judged: Outcome[],
  warnings: Set<string>,
): Promise<Evaluation> {
  const { project } = context;
  const checks = loop.criteria.filter((criterion) => criterion.kind !== 'judged');
  const previous = loop.iterations.at(-1);
  const treeBefore = await captureTree(project, loop.id, warnings);
  const all = [...judged];
  for (const [done, criterion] of checks.entries()) {
    context.progress(`Checking ${criterion.id}: ${criterion.command}`, done, checks.length);
    all.push((await runCheck(criterion, checkOptions(context, loop, criterion.id))).outcome);
  }
  const treeAfter = checks.length > 0 ? await captureTree(project, loop.id, warnings) : treeBefore;
  const since = previous ? previous.treeAfter : startingTree(loop);
  const changes =
    isStored(treeBefore) && isStored(since) ? await treesOf(project, loop.id).changes(since, treeBefore) : [];
  return {
    treeBefore,
    treeAfter,
    outcomes: loop.criteria.flatMap(({ id }) => all.find((outcome) => outcome.id === id) ?? []),
    filesChanged: changes.flatMap(({ path, from }) => (from ? [from, path] : path)),
    tampering: [],
  };
}
