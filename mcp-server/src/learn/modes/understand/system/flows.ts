// The main ways through a system from each entry point, and an order in which to read it.
import type { Edge, EntryPoint } from '../../../../code/index.ts';
import { memoized } from '../../../../platform/collections.ts';
import { plural } from '../../../../platform/text.ts';
import type { SystemMap } from './map.ts';

export interface Step {
  path: string;
  /** The line of the step before that leads here. Absent for a use that needs no import. */
  line?: number;
  next: Step[];
  /** The lines of this file, and of the files that are first reached through it. */
  weight: number;
}

export interface Flow extends EntryPoint {
  start: Step;
}

export interface Reading {
  path: string;
  why: string;
}

const MAX_VISITED = 500;
const MAX_STEPS = 9;
const MAX_BRANCHES = 4;
const MAX_READINGS = 12;

/** What a barrel passes on counts as used at the line that imports the barrel. */
function usesPastBarrels({ uses, barrels }: SystemMap, path: string): Edge[] {
  const edges = new Map((uses.get(path) ?? []).map((edge) => [edge.to, edge]));
  for (const { to: barrel, line, kind } of edges.values()) {
    if (!barrels.has(barrel) || kind === 'type') continue;
    for (const edge of uses.get(barrel) ?? [])
      if (!edges.has(edge.to)) edges.set(edge.to, { ...edge, line, kind: edge.kind === 'type' ? 'type' : kind });
  }
  return [...edges.values()].filter(({ to }) => !barrels.has(to));
}

/** Each file that runs when `file` does, at the end of a shortest chain of imports. */
function spanningTree({ lines }: SystemMap, usesOf: (path: string) => Edge[], file: string): Step {
  const stepAt = (path: string, line?: number): Step => ({ path, line, next: [], weight: lines.get(path) ?? 0 });
  const start = stepAt(file);
  const visited = new Map([[file, start]]);
  for (const step of visited.values()) {
    for (const { to, line, kind } of usesOf(step.path)) {
      if (kind === 'type' || visited.has(to) || visited.size >= MAX_VISITED) continue;
      const next = stepAt(to, kind === 'package' ? undefined : line);
      visited.set(to, next);
      step.next.push(next);
    }
  }
  for (const step of [...visited.values()].reverse()) for (const next of step.next) step.weight += next.weight;
  return start;
}

/** Keeps the steps that lead to the most code. */
function pruned(start: Step): Step {
  const heaviest = (steps: Step[]): Step[] => steps.toSorted((a, b) => b.weight - a.weight);
  const kept = new Set<Step>();
  for (let open = [start]; kept.size < MAX_STEPS; ) {
    const [step, ...rest] = heaviest(open);
    if (!step) break;
    kept.add(step);
    open = [...rest, ...heaviest(step.next).slice(0, MAX_BRANCHES)];
  }
  const copy = (step: Step): Step => ({
    ...step,
    next: heaviest(step.next.filter((each) => kept.has(each))).map(copy),
  });
  return copy(start);
}

/** First those that lead somewhere and that nothing imports. Within each group, those that lead to the most code. */
export function flowsOf(map: SystemMap): Flow[] {
  const usesOf = memoized((path) => usesPastBarrels(map, path));
  const isInner = ({ file, start }: Flow): number => Number(map.usedBy.has(file) || start.next.length === 0);
  return map.entryPoints
    .map((entry) => ({ ...entry, start: pruned(spanningTree(map, usesOf, entry.file)) }))
    .sort((a, b) => isInner(a) - isInner(b) || b.start.weight - a.start.weight);
}

export function stepsOf(step: Step): Step[] {
  return [step, ...step.next.flatMap(stepsOf)];
}

/** The main entry point; then the files that most others use and the steps of the main flow, each after what it uses. */
export function readingOrder(map: SystemMap, [main]: Flow[]): Reading[] {
  const usersOf = (path: string): number => map.usedBy.get(path)?.length ?? 0;
  // A long file that a few others use teaches more than a constant that all of them do.
  const importance = (path: string): number => Math.sqrt(usersOf(path)) * Math.log(1 + (map.lines.get(path) ?? 0) / 20);
  const central = [...map.usedBy.keys()]
    .filter((path) => !map.barrels.has(path))
    .sort((a, b) => importance(b) - importance(a));
  const onMainFlow = main
    ? stepsOf(main.start)
        .sort((a, b) => b.weight - a.weight)
        .map(({ path }) => path)
    : [];
  const chosen = new Set([...new Set([...onMainFlow.slice(0, MAX_READINGS / 2), ...central])].slice(0, MAX_READINGS));
  const order: Reading[] = main ? [{ path: main.file, why: 'Where it starts' }] : [];
  const seen = new Set(order.map(({ path }) => path));
  const visit = (path: string): void => {
    if (seen.has(path) || !chosen.has(path)) return;
    seen.add(path);
    for (const { to } of map.uses.get(path) ?? []) visit(to);
    const lead = onMainFlow.includes(path) ? 'On the main flow, and used' : 'Used';
    order.push({ path, why: `${lead} by ${plural(usersOf(path), 'file')}` });
  };
  for (const path of [...central.filter((each) => !onMainFlow.includes(each)), ...onMainFlow.toReversed()]) visit(path);
  return order;
}
