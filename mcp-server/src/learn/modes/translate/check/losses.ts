// Two blocks may be paired wrongly, and a translator may say the same in other blocks. So what seems lost is an error
// only if the rest of the page bears that out.

import { groupBy } from '../../../../platform/collections.ts';
import { flatten } from '../markdown/page.ts';
import { hasWordsFor, holdsBlock } from './lost-blocks.ts';
import { excusesMark } from './lost-marks.ts';
import { nameOf } from './markup-losses.ts';
import type { PageTally } from './page-tally.ts';
import type { Loss, Problem } from './problem.ts';
import { isRetold, mayBeRetold } from './retold.ts';
import { sizeOf } from './section-tally.ts';

const LONG_SECTION = 400;

function isDoubtful(page: PageTally, { sourceLine = 1 }: Problem, loss: Loss): boolean {
  if ('key' in loss) return false;
  if ('size' in loss) return page.sectionOf(sourceLine).strays > 0 || hasWordsFor(page, sourceLine, loss.size, 0);
  return 'block' in loss ? holdsBlock(page, loss.block) : excusesMark(page, loss.mark, loss.replacement);
}

function amountOf(loss: Loss): number {
  return 'size' in loss ? loss.size : 'block' in loss ? sizeOf(flatten(loss.block)) : 0;
}

/**
 * Makes a warning of each loss that is in doubt. A section that has under half of its words has lost some all the
 * same, so there the largest loss stays an error.
 */
function excuse(page: PageTally, losses: Map<Problem, Loss>, doubts: (problem: Problem, loss: Loss) => boolean): void {
  for (const [section, all] of groupBy(losses, ([{ sourceLine = 1 }]) => page.sectionOf(sourceLine))) {
    const doubted = all.filter(([problem, loss]) => problem.severity === 'warning' || doubts(problem, loss));
    const isGutted = section.sourceSize >= LONG_SECTION && section.size < 0.5 * page.growth * section.sourceSize;
    if (isGutted && doubted.length === all.length && all.length > 2)
      doubted.sort(([, a], [, b]) => amountOf(a) - amountOf(b)).pop();
    for (const [problem] of doubted) problem.severity = 'warning';
  }
}

/** The key, or the tags that stand alone, whose loss or change leaves the page whole. */
function habitOf(page: PageTally, loss: Loss): string | undefined {
  if ('key' in loss) return loss.key === '"title"' ? undefined : loss.key;
  const parts = 'block' in loss ? flatten(loss.block) : [];
  if (sizeOf(parts) > 0 || parts.some(({ code }) => code)) return undefined;
  const marks = 'mark' in loss ? [loss.mark] : parts.flatMap((part) => part.marks);
  const names = marks.map(nameOf).filter(Boolean);
  const replacement = 'mark' in loss ? loss.replacement : undefined;
  const isWhole = replacement ? nameOf(replacement) === names[0] : !names.some((name) => page.wraps(name));
  return isWhole ? names.join(' ') : undefined;
}

/** Settles the severity of each loss. `problems` are all of the page's. */
export function weighLosses(page: PageTally, losses: Map<Problem, Loss>, problems: Problem[]): void {
  excuse(page, losses, (problem, loss) => isDoubtful(page, problem, loss));
  if (isRetold(page.source, problems)) excuse(page, losses, (_, loss) => mayBeRetold(loss, page.policy));
  for (const [problem, loss] of losses) {
    const habit = problem.severity === 'error' && habitOf(page, loss);
    if (habit) problem.habit = habit;
  }
}
