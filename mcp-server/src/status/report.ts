import { basename, relative } from 'node:path';
import { isInside } from '../platform/paths.ts';
import { truncate } from '../platform/text.ts';
import type { Blocks } from '../view/blocks.ts';
import { interval, spend } from '../view/format.ts';
import { type Inline, prose, type Tone } from '../view/inline.ts';
import type { Row, Status } from './collect.ts';

const TONES: Record<Row['state'], Tone> = { running: 'accent', waiting: 'warn', finished: 'good' };

export interface PageParts {
  /** The address of a report's file, from the page. */
  addressOf(path: string): string;
  /** A report that has no file of its own. */
  reportOf(row: Row): Blocks;
}

function ago(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  return seconds < 60 ? 'just now' : `${interval(seconds).replace(/\.\d/, '')} ago`;
}

function card(row: Row, root: string, page: PageParts | undefined): Blocks {
  const { id, kind, state, task, progress, done, total, tokens, cost_usd, next, report, worktree } = row;
  const short = (path: string): string => (isInside(root, path) ? relative(root, path) : path);
  const meter: Inline = state !== 'finished' && done && total && [{ meter: done / total, width: 10 }, ' '];
  const embedded = page?.reportOf(row) ?? [];
  return [
    { heading: [{ badge: state, tone: TONES[state] }, ` ${kind}: ${truncate(task, 70)}`] },
    {
      facts: [
        ['Progress', [meter || undefined, progress]],
        tokens !== null && ['Spent', spend(cost_usd, tokens)],
        next !== null && ['Next', prose(next)],
        worktree !== root && ['Worktree', short(worktree)],
        report !== undefined && ['Report', page ? { link: short(report), to: page.addressOf(report) } : short(report)],
        ['Last step', `${ago(row.updated_at)}, id ${id}`],
      ],
    },
    embedded.length > 0 && { details: 'Report', blocks: embedded },
  ];
}

export function statusBlocks({ workflows, problems }: Status, root: string, page?: PageParts): Blocks {
  return [
    { title: `stoa in ${basename(root)}` },
    workflows.length === 0 && { paragraph: 'No workflow is under way here, and none has finished in the last week.' },
    ...workflows.map((row) => ({ card: card(row, root, page), tone: TONES[row.state] })),
    { section: 'Problems', blocks: [{ list: problems }] },
  ];
}
