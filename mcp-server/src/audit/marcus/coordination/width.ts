/** A set of small whole numbers. */
export class Bits {
  private readonly words: Uint32Array;

  constructor(size: number) {
    this.words = new Uint32Array(Math.ceil(size / 32));
  }

  add(member: number): void {
    this.words[member >>> 5] = (this.words[member >>> 5] ?? 0) | (1 << member);
  }

  addAll({ words }: Bits): void {
    for (let index = 0; index < words.length; index++) {
      this.words[index] = (this.words[index] ?? 0) | (words[index] ?? 0);
    }
  }

  /** The members that `other` lacks, highest first. */
  *without(other: Bits): Generator<number> {
    for (let index = this.words.length - 1; index >= 0; index--) {
      for (let word = (this.words[index] ?? 0) & ~(other.words[index] ?? 0); word !== 0; ) {
        const bit = 31 - Math.clz32(word);
        word &= ~(1 << bit);
        yield index * 32 + bit;
      }
    }
  }
}

/**
 * The size of the largest set of items of which none comes before another. `earlier[i]` holds all that come before
 * item i, however far back. By Dilworth's theorem that is the fewest chains that cover them, and a largest matching
 * of items to predecessors gives those chains.
 */
export function greatestWidth(earlier: Bits[]): number {
  const predecessorOf = new Map<number, number>();
  const successorOf = new Map<number, number>();
  let tried = new Bits(earlier.length);

  const extendChains = (item: number): boolean => {
    const wantedBy = new Map<number, number>();
    const queue = [item];
    for (const seeker of queue) {
      for (const candidate of earlier[seeker]?.without(tried) ?? []) {
        tried.add(candidate);
        wantedBy.set(candidate, seeker);
        const holder = successorOf.get(candidate);
        if (holder !== undefined) {
          queue.push(holder);
          continue;
        }
        for (let freed: number | undefined = candidate; freed !== undefined; ) {
          const taker: number = wantedBy.get(freed) ?? item;
          const released = predecessorOf.get(taker);
          predecessorOf.set(taker, freed);
          successorOf.set(freed, taker);
          freed = released;
        }
        return true;
      }
    }
    return false;
  };

  // What a failed search has tried stays useless until the matching changes.
  for (const item of earlier.keys()) if (extendChains(item)) tried = new Bits(earlier.length);
  return earlier.length - predecessorOf.size;
}
