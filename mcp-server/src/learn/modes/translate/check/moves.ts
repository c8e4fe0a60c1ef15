// A block that is missing from its place may stand elsewhere on the page: translators reorder, and indent otherwise.
import { sum } from '../../../../platform/numbers.ts';
import { type Block, flatten } from '../markdown/page.ts';
import { weight } from './prose.ts';
import { traitsOf } from './traits.ts';

/** Beyond this many comparisons the page is another one, and what is missing is taken as missing. */
const MAX_COMPARISONS = 200_000;

interface Profile {
  traits: Set<string>;
  size: number;
}

function profileOf(block: Block): Profile {
  // A list item is known by its first paragraph, since what was indented under it may have come loose.
  const parts = flatten((block.kind === 'item' && block.children[0]) || block);
  return { traits: new Set(parts.flatMap(traitsOf)), size: sum(parts, ({ prose }) => weight(prose)) };
}

/** How likely one is the other's translation, from 0 for not at all. */
function resemblance(was: Profile, is: Profile): number {
  const size = Math.min(was.size + 10, is.size + 10) / Math.max(was.size + 10, is.size + 10);
  const shared = [...was.traits].filter((trait) => is.traits.has(trait)).length;
  if (was.traits.size === 0) return size >= 0.6 ? size : 0;
  return shared >= was.traits.size / 2 && size >= 0.4 ? shared / was.traits.size + size : 0;
}

/** The blocks of a translation that have no partner in their own place, and all blocks inside them. */
export class Unclaimed {
  private readonly profiles: Map<Block, Profile>;
  private comparisons = 0;

  constructor(added: Block[]) {
    this.profiles = new Map(added.flatMap(flatten).map((block) => [block, profileOf(block)]));
  }

  has(block: Block): boolean {
    return this.profiles.has(block);
  }

  /** Takes the block that `lost` most likely became, if there is one. */
  claim(lost: Block): Block | undefined {
    this.comparisons += this.profiles.size;
    if (
      this.comparisons > MAX_COMPARISONS ||
      lost.kind === 'cell' ||
      lost.kind === 'html' ||
      lost.shape.startsWith(':::')
    )
      return undefined;
    const wanted = profileOf(lost);
    let [best, bestScore]: [Block | undefined, number] = [undefined, 0];
    for (const [block, profile] of this.profiles) {
      const hasSameId = lost.heading !== undefined && lost.heading.id === block.heading?.id;
      const score = hasSameId ? 3 : block.kind === lost.kind ? resemblance(wanted, profile) : 0;
      if (score > bestScore) [best, bestScore] = [block, score];
    }
    for (const part of best ? flatten(best) : []) this.profiles.delete(part);
    return best;
  }
}
