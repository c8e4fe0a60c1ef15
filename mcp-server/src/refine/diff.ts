// What one iteration changed.

import { Refusal } from '../platform/errors.ts';
import type { Project } from '../platform/project.ts';
import type { Loop } from './loop.ts';
import { bestTree } from './objective/standing.ts';
import { openTrees } from './restore.ts';
import { isStored } from './trees.ts';
import { startingTree } from './verify/baseline.ts';

/** The tree that an iteration started from. */
function treeBehind(loop: Loop, number: number): string | null | undefined {
  if (loop.objective) return loop.iterations[number]?.attempt?.from ?? bestTree(loop);
  return number > 0 ? loop.iterations[number - 1]?.treeAfter : startingTree(loop);
}

export async function diffOf(project: Project, loop: Loop, number: number): Promise<string> {
  const iteration = loop.iterations[number];
  if (!iteration) {
    const known = loop.iterations.length > 0 ? `It has 0 to ${loop.iterations.length - 1}.` : 'It has recorded none.';
    throw new Refusal(`The loop has no iteration ${number}. ${known}`);
  }
  const [from, to] = [treeBehind(loop, number), iteration.treeBefore];
  if (!isStored(from) || !isStored(to)) throw new Refusal(`No snapshot could be taken of iteration ${number}.`);
  return from === to ? '' : openTrees(project, loop).diff(from, to);
}
