/** Two things that correspond, or one that has no partner. */
export type Pair<T> = [source: T, target: T] | [source: T, target: undefined] | [source: undefined, target: T];

const MAX_CELLS = 2_000_000;
const SLACK = 8;

function inOrder<T>(sources: T[], targets: T[]): Pair<T>[] {
  const length = Math.max(sources.length, targets.length);
  return Array.from({ length }, (_, index) => [sources[index], targets[index]] as Pair<T>);
}

/**
 * Pairs two lists in order, for the highest total score; a score of zero or less forbids a pair. Only a band around
 * the diagonal is searched, so the cost is linear unless the lists differ much in length.
 */
export function align<T>(sources: T[], targets: T[], score: (source: T, target: T) => number): Pair<T>[] {
  const low = Math.min(0, targets.length - sources.length) - SLACK;
  const width = Math.abs(targets.length - sources.length) + 2 * SLACK + 1;
  if (sources.length * width > MAX_CELLS) return inOrder(sources, targets);
  // best(i, j): the highest total for sources from i and targets from j.
  const totals = new Float32Array((sources.length + 1) * width);
  const best = (i: number, j: number): number => {
    const column = j - i - low;
    return column < 0 || column >= width || j > targets.length ? -1 : (totals[i * width + column] ?? 0);
  };
  const paired = (i: number, j: number): number => {
    const gain = score(sources[i] as T, targets[j] as T);
    return gain > 0 ? Math.fround(gain + best(i + 1, j + 1)) : -1;
  };
  for (let i = sources.length - 1; i >= 0; i--) {
    for (let j = Math.min(targets.length - 1, i + low + width - 1); j >= Math.max(0, i + low); j--) {
      totals[i * width + j - i - low] = Math.max(paired(i, j), best(i + 1, j), best(i, j + 1));
    }
  }
  const pairs: Pair<T>[] = [];
  let [i, j] = [0, 0];
  while (i < sources.length && j < targets.length) {
    if (paired(i, j) >= best(i, j)) pairs.push([sources[i++] as T, targets[j++] as T]);
    else if (best(i + 1, j) >= best(i, j + 1)) pairs.push([sources[i++] as T, undefined]);
    else pairs.push([undefined, targets[j++] as T]);
  }
  return pairs.concat(inOrder(sources.slice(i), targets.slice(j)));
}
