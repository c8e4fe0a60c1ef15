// Which of a list of blocks in the translation stands for which in the source.
import type { Block } from '../markdown/page.ts';
import { align, type Pair } from './align.ts';

interface Likeness {
  /** What survives translation: code, addresses, numbers, the kinds of its children. */
  traits: Set<string>;
  size: number;
}

function likenessOf(block: Block): Likeness {
  const likeness = { traits: new Set<string>(), size: 1 };
  const visit = (part: Block): void => {
    for (const mark of part.marks) likeness.traits.add(mark.kind + mark.value);
    for (const number of part.prose.match(/\d+/g) ?? []) likeness.traits.add(number);
    if (part.code) likeness.traits.add(part.code.text.slice(0, 40));
    likeness.size += Buffer.byteLength(part.prose);
    part.children.forEach(visit);
  };
  visit(block);
  return likeness;
}

function openingOf({ children: [first] }: Block): string | undefined {
  return first?.marks.map((mark) => mark.kind + mark.value).join();
}

export function pairBlocks(sources: Block[], targets: Block[]): Pair<Block>[] {
  if (sources.length === targets.length && sources.every((block, index) => block.kind === targets[index]?.kind)) {
    return sources.map((block, index) => [block, targets[index] as Block]);
  }
  const likeness = new Map([...sources, ...targets].map((block) => [block, likenessOf(block)]));
  return align(sources, targets, (source, target) => {
    if (source.kind !== target.kind) return 0;
    const [a, b] = [likeness.get(source), likeness.get(target)] as [Likeness, Likeness];
    let shared = 0;
    for (const trait of a.traits) if (b.traits.has(trait)) shared++;
    const id = source.heading?.id;
    const sameId = id !== undefined && (id === target.heading?.id || target.heading?.aliases.includes(id));
    return (
      1 +
      (sameId ? 8 : 0) +
      (source.shape === target.shape ? 1 : 0) +
      (source.kind === 'item' && openingOf(source) === openingOf(target) ? 3 : 0) +
      (source.children.length === target.children.length ? 0.5 : 0) +
      (3 * (shared + 0.5)) / (a.traits.size + b.traits.size - shared + 1) +
      Math.min(a.size, b.size) / Math.max(a.size, b.size)
    );
  });
}
