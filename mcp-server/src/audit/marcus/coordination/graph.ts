// What the dependencies alone allow.
import { stronglyConnected } from '../../../platform/graph.ts';
import { sum } from '../../../platform/numbers.ts';
import { lengthOf } from '../data/intervals.ts';
import type { Task } from '../data/work.ts';
import { Bits, greatestWidth } from './width.ts';

export type DagShape = 'linear_chain' | 'diamond' | 'wide_fan_out' | 'balanced_tree' | 'unknown';

export interface TaskGraph {
  /** Every task after those that it depends on, as far as cycles allow. */
  order: Task[];
  /** The chain that takes the longest; among equals, the one of most tasks. */
  criticalPath: Task[];
  /** The number of tasks in the longest chain. */
  depth: number;
  width: number;
  shape: DagShape;
  cycles: Task[][];
}

/** One task, or all the tasks of a cycle, which can only be taken together. */
interface Step {
  work: Task[];
  /** Its number among the steps that hold work. */
  index: number | undefined;
  earlier: Bits;
  depth: number;
  path: { previous: Step | undefined; time: number; tasks: number };
}

const FAN_SHARE = 2 / 3;

function longest(steps: Step[]): Step | undefined {
  return steps.toSorted((a, b) => b.path.time - a.path.time || b.path.tasks - a.path.tasks)[0];
}

const deepest = (steps: Step[]): number => steps.reduce((most, { depth }) => Math.max(most, depth), 0);

function shapeOf(steps: Step[], width: number): DagShape {
  if (steps.length < 2) return 'unknown';
  if (width === 1) return 'linear_chain';
  const none = new Bits(0);
  // Branches meet wherever more comes before a task than its longest chain holds.
  if (steps.some(({ earlier, depth }) => [...earlier.without(none)].length >= depth)) return 'diamond';
  return deepest(steps) <= 2 || width > steps.length * FAN_SHARE ? 'wide_fan_out' : 'balanced_tree';
}

export function analyzeGraph(tasks: Task[]): TaskGraph {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const needs = (task: Task): Task[] => task.dependsOn.flatMap((id) => byId.get(id) ?? []);
  const groups = stronglyConnected(tasks, needs);
  const stepOf = new Map<Task, Step>();
  const working: Step[] = [];
  for (const group of groups) {
    const before = group.flatMap(needs).flatMap((task) => stepOf.get(task) ?? []);
    const earlier = new Bits(tasks.length);
    for (const step of before) {
      earlier.addAll(step.earlier);
      if (step.index !== undefined) earlier.add(step.index);
    }
    const work = group.filter((task) => task.isWork);
    const previous = longest(before);
    const step: Step = {
      work,
      index: work.length > 0 ? working.length : undefined,
      earlier,
      depth: deepest(before) + work.length,
      path: {
        previous,
        time: (previous?.path.time ?? 0) + sum(work, ({ spans }) => lengthOf(spans)),
        tasks: (previous?.path.tasks ?? 0) + work.length,
      },
    };
    if (work.length > 0) working.push(step);
    for (const task of group) stepOf.set(task, step);
  }

  const backwards: Task[][] = [];
  for (let step = longest(working); step; step = step.path.previous) backwards.push(step.work);
  const cycles = groups.filter((group) => group.length > 1 || group.some((task) => task.dependsOn.includes(task.id)));
  const width = greatestWidth(working.map(({ earlier }) => earlier));
  return {
    order: groups.flat(),
    criticalPath: backwards.reverse().flat(),
    depth: deepest(working),
    width,
    shape: cycles.length > 0 ? 'unknown' : shapeOf(working, width),
    cycles,
  };
}
