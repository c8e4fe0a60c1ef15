// Translators merge and split paragraphs and lists. Nothing is lost by that, so what belongs together is still compared.

import { type Block, readable } from '../markdown/page.ts';
import type { Pair } from './align.ts';
import { quote, type Report } from './problem.ts';
import { sentences, weight } from './prose.ts';

function joined(first: Block, second: Block): Block {
  return { ...first, prose: `${first.prose} ${second.prose}`, marks: [...first.marks, ...second.marks] };
}

/** Whether `whole`, in the other language, holds `stray` as well as its own `partner`. */
function holdsBoth(whole: Block, partner: Block, stray: Block, growth: number): boolean {
  const count = ({ prose }: Block): number => sentences(prose).length;
  const distance = (size: number): number => Math.abs(Math.log(weight(whole.prose) / (size * growth)));
  const isCarried = stray.marks.every(({ kind, value }) =>
    whole.marks.some((mark) => mark.kind === kind && mark.value === value),
  );
  const [own, more] = [weight(partner.prose), weight(stray.prose)];
  // Two sentences may also become one, which only shows if the second is not short.
  const hasSentences =
    count(whole) >= count(partner) + count(stray) || (more >= 0.45 * own && weight(whole.prose) >= own + more);
  if (count(stray) === 0)
    return (
      stray.marks.length > 0 &&
      isCarried &&
      !stray.marks.some(({ value }) => partner.marks.some((mark) => mark.value === value))
    );
  return isCarried && hasSentences && distance(own + more) < distance(own);
}

/** Joins each paragraph that has no partner to a neighbour whose partner holds them both. `growth` is the whole page's. */
export function regroup(pairs: Pair<Block>[], growth: number, report: Report): Pair<Block>[] {
  const kept: Pair<Block>[] = [];
  for (const [at, pair] of pairs.entries()) {
    const side = pair[0] ? 0 : 1;
    const stray = pair[0] && pair[1] ? undefined : pair[side];
    const fits = (other: Pair<Block> | undefined): other is [Block, Block] => {
      const [partner, whole] = [other?.[side], other?.[1 - side]];
      return (
        stray?.kind === 'paragraph' &&
        partner?.kind === 'paragraph' &&
        !!whole &&
        holdsBoth(whole, partner, stray, side === 0 ? growth : 1 / growth)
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

/** Joins a numbered list that goes on after a code block which is not indented under its item. */
export function mendLists(sources: Block[], targets: Block[], report: Report): Block[] {
  const lists = (blocks: Block[]): number => blocks.filter(({ kind }) => kind === 'list').length;
  if (lists(targets) <= lists(sources)) return targets;
  const firstNumber = ({ shape }: Block): number => Number(/^numbered from (\d+)/.exec(shape)?.[1]);
  const mended: Block[] = [];
  for (const block of targets) {
    const at = mended.findLastIndex(({ kind }) => kind !== 'code');
    const [list, item] = [mended[at], mended[at]?.children.at(-1)];
    if (!list || !item || firstNumber(block) !== firstNumber(list) + list.children.length) {
      mended.push(block);
      continue;
    }
    const whole = { ...item, children: [...item.children, ...mended.splice(at + 1)] };
    mended[at] = { ...list, children: [...list.children.slice(0, -1), whole, ...block.children] };
    const lines = { line: block.line, sourceLine: sources.find(({ kind }) => kind === 'list')?.line ?? 1 };
    report(
      'list',
      lines,
      'The list is broken in two above this item. Indent code blocks under their items.',
      'warning',
    );
  }
  return mended;
}
