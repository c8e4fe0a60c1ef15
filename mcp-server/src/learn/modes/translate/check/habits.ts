// A site has conventions of its own, such as a tag that only the source's pages carry. They show on many pages alike.
import { countEach } from '../../../../platform/collections.ts';
import type { Problem } from './problem.ts';

const LEAST_PAGES = 5;

export class Habits {
  private readonly pages: Map<string, number>;

  /** `pages` holds the problems of each page of one translation. */
  constructor(pages: Problem[][]) {
    this.pages = countEach(pages.flatMap((problems) => [...new Set(problems.flatMap(({ habit }) => habit ?? []))]));
  }

  /** The problem as it is shown: a warning, if it is one of the translation's habits. */
  weigh({ habit, ...problem }: Problem): Problem {
    const pages = this.pages.get(habit ?? '') ?? 0;
    if (pages < LEAST_PAGES) return problem;
    const message = `${problem.message} ${pages} pages have the same difference, so it may be meant.`;
    return { ...problem, severity: 'warning', message };
  }
}
