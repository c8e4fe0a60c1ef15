// Translators merge and split paragraphs. Nothing is lost by that, so the parts are compared as one.
import { type Block, readable } from '../markdown/page.ts';
import type { Pair } from './align.ts';
import { quote, type Report } from './problem.ts';
import { sentences, weight } from './prose.ts';

function joined(first: Block, second: Block): Block {
  return { ...first, prose: `${first.prose} ${second.prose}`, marks: [...first.marks, ...second.marks] };
}

/** Whether `whole`, in the other language, holds `stray` as well as its own `partner`. */
function holdsBoth(whole: Block, partner: Block, stray: Block): boolean {
  const count = ({ prose }: Block): number => sentences(prose).length;
  const distance = (size: number): number => Math.abs(Math.log(weight(whole.prose) / size));
  const isCarried = stray.marks.every(({ kind, value }) =>
    whole.marks.some((mark) => mark.kind === kind && mark.value === value),
  );
  const hasSentences = count(whole) >= count(partner) + count(stray);
  if (count(stray) === 0)
    return (
      stray.marks.length > 0 &&
      isCarried &&
      !stray.marks.some(({ value }) => partner.marks.some((mark) => mark.value === value))
    );
  return (
    isCarried && hasSentences && distance(weight(partner.prose) + weight(stray.prose)) < distance(weight(partner.prose))
  );
}

/** Joins each paragraph that has no partner to a neighbour whose partner holds them both. */
export function regroup(pairs: Pair<Block>[], report: Report): Pair<Block>[] {
  const kept: Pair<Block>[] = [];
  for (const [at, pair] of pairs.entries()) {
    const side = pair[0] ? 0 : 1;
    const stray = pair[0] && pair[1] ? undefined : pair[side];
    const fits = (other: Pair<Block> | undefined): other is [Block, Block] => {
      const [partner, whole] = [other?.[side], other?.[1 - side]];
      return (
        stray?.kind === 'paragraph' && partner?.kind === 'paragraph' && !!whole && holdsBoth(whole, partner, stray)
      );
    };
    const host = stray && [kept.at(-1), pairs[at + 1]].find(fits);
    if (!stray || !host) {
      kept.push(pair);
      continue;
    }
    host[side] = host[side].line < stray.line ? joined(host[side], stray) : joined(stray, host[side]);
    const how = side === 0 ? 'is merged into its neighbour' : 'is split off from its neighbour';
    const lines = { line: host[1].line, sourceLine: host[0].line };
    report(
      'passage',
      lines,
      `The paragraph ${quote(readable(stray.prose), 60)} ${how}. Keep the source's paragraphs.`,
      'warning',
    );
  }
  return kept;
}
