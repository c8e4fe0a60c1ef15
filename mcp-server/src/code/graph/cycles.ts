import { stronglyConnected } from '../../platform/graph.ts';
import type { Codebase } from '../codebase.ts';

type Successors = Map<string, string[]>;

function shortestLoop(successors: Successors, members: Set<string>): string[] {
  const [start = ''] = [...members].sort();
  const cameFrom = new Map<string, string | undefined>([[start, undefined]]);
  for (const file of cameFrom.keys()) {
    for (const next of successors.get(file) ?? []) {
      if (members.has(next) && !cameFrom.has(next)) cameFrom.set(next, file);
      if (next !== start) continue;
      const loop: string[] = [];
      for (let step: string | undefined = file; step !== undefined; step = cameFrom.get(step)) loop.push(step);
      return loop.reverse();
    }
  }
  return [];
}

/**
 * Each group of source files that import one another at load time, as one shortest loop through its first file:
 * [a, b] is a → b → a. Compiled languages have no load order, so they have none.
 */
export function findImportCycles({ graph: { project, links } }: Codebase): string[][] {
  const successors: Successors = new Map();
  for (const [from, found] of links) {
    if (!project.isSource(from) || !project.languageOf(from)?.interpreted) continue;
    successors.set(
      from,
      found.filter(({ kind, guess }) => kind === 'static' && !guess).map(({ to }) => to),
    );
  }
  return stronglyConnected(successors.keys(), (file) => successors.get(file) ?? [])
    .filter((group) => group.length > 1)
    .map((group) => shortestLoop(successors, new Set(group)))
    .sort();
}
