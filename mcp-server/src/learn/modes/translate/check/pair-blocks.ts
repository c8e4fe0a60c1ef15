// Which of a list of blocks in the translation stands for which in the source.
import { countEach } from '../../../../platform/collections.ts';
import { sum } from '../../../../platform/numbers.ts';
import { type Block, flatten } from '../markdown/page.ts';
import { align, type Pair } from './align.ts';
import { weight } from './prose.ts';
import { stemsOf, traitsOf } from './traits.ts';

interface Likeness {
  /** Each trait, with how much it tells. */
  traits: Map<string, number>;
  total: number;
  size: number;
}

/** A trait counts if both sides have it or it is no mere word, and the more the fewer blocks share it. */
function likenesses(sources: Block[], targets: Block[]): Map<Block, Likeness> {
  const read = (block: Block): { block: Block; hard: string[]; stems: string[]; size: number } => {
    const parts = flatten(block);
    const stems = parts.flatMap(stemsOf);
    const size = 10 + sum(parts, ({ prose }) => weight(prose));
    return { block, hard: [...new Set(parts.flatMap(traitsOf))], stems: [...new Set(stems)], size };
  };
  const [before, after] = [sources.map(read), targets.map(read)];
  const [was, is] = [before, after].map((side) => countEach(side.flatMap(({ hard, stems }) => [...hard, ...stems])));
  return new Map(
    [...before, ...after].map(({ block, hard, stems, size }) => {
      const counted = [...hard, ...stems.filter((stem) => was?.has(stem) && is?.has(stem))];
      const traits = new Map(counted.map((trait) => [trait, 1 / Math.max(was?.get(trait) ?? 0, is?.get(trait) ?? 0)]));
      return [block, { traits, total: sum([...traits.values()], (worth) => worth), size }];
    }),
  );
}

/** Whether the one may be taken for the other's translation without a closer look. */
function isOfSameBuild(source: Block, target: Block | undefined): boolean {
  const carried = ({ marks }: Block): number => marks.filter(({ value }) => value).length;
  return (
    source.kind === target?.kind &&
    (source.kind === 'cell' ||
      (source.children.length === target.children.length &&
        carried(source) === carried(target) &&
        (source.heading !== undefined ||
          source.children.every((child, at) => isOfSameBuild(child, target.children[at])))))
  );
}

/** `growth` is how much longer the whole translation is than its source. */
export function pairBlocks(sources: Block[], targets: Block[], growth: number): Pair<Block>[] {
  const isEven = sources.length === targets.length;
  if (isEven && sources.every((block, index) => isOfSameBuild(block, targets[index]))) {
    return sources.map((block, index) => [block, targets[index] as Block]);
  }
  const likeness = likenesses(sources, targets);
  const [sourceIds, targetIds] = [sources, targets].map((side) => new Set(side.map(({ heading }) => heading?.id)));
  // A page's one top heading is its title.
  const [sourceTitle, targetTitle] = [sources, targets].map((side) => {
    const titles = side.filter(({ shape }) => shape === 'level 1');
    return titles.length === 1 && titles[0] === side[0] ? side[0] : undefined;
  });
  const opposite = new Map(isEven ? sources.map((block, index) => [block, targets[index]]) : []);
  return align(sources, targets, (source, target) => {
    if (source.kind !== target.kind) return 0;
    const [a, b] = [likeness.get(source), likeness.get(target)] as [Likeness, Likeness];
    let shared = 0;
    for (const [trait, worth] of a.traits) if (b.traits.has(trait)) shared += worth;
    const id = source.heading?.id;
    const sameId = id !== undefined && (id === target.heading?.id || target.heading?.aliases.includes(id));
    // Sections that were put in another order, as in a glossary, are found again by their ids.
    const belongsElsewhere =
      (source.heading?.explicit && targetIds?.has(id)) ||
      (target.heading?.explicit && sourceIds?.has(target.heading.id));
    if (!sameId && belongsElsewhere) return 0;
    return (
      0.5 +
      (sameId || (source === sourceTitle && target === targetTitle) ? 8 : 0) +
      (opposite.get(source) === target ? 1 : 0) +
      (source.shape === target.shape ? 1 : 0) +
      (source.children.length === target.children.length ? 0.5 : 0) +
      (8 * (shared + 0.15)) / (a.total + b.total - shared + 1) +
      (1.5 * Math.min(a.size * growth, b.size)) / Math.max(a.size * growth, b.size)
    );
  });
}

const LOOKALIKE_REACH = 5;

/** Whether the translation of a block near the unpaired one at `at` could as well be its own. */
export function hasLookalike(pairs: Pair<Block>[], at: number): boolean {
  const lost = pairs[at]?.[0];
  const traits = (block: Block): string[] => flatten(block).flatMap(traitsOf);
  const above = pairs.slice(Math.max(0, at - LOOKALIKE_REACH), at).findLast(([, is]) => is);
  const below = pairs.slice(at, at + LOOKALIKE_REACH + 1).find(([, is]) => is);
  return [above, below].some((pair) => {
    const [was, is] = pair ?? [];
    if (!lost || lost.code || !is || was?.kind !== lost.kind) return false;
    const [own, kept] = [traits(was), new Set(traits(is))];
    return own.length > 0 ? !own.some((trait) => kept.has(trait)) : traits(lost).length === 0;
  });
}
