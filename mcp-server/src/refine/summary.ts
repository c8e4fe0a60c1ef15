// A refine loop in the project's status.
import { stoaCommand } from '../platform/plugin-root.ts';
import type { Project } from '../platform/project.ts';
import { plural } from '../platform/text.ts';
import type { Summary } from '../workflow/module.ts';
import type { Workflow } from '../workflow/record.ts';
import { readLoop } from './loop.ts';
import { baselineValue, bestValue, currentOutcomes, formatValue } from './objective/standing.ts';
import { WORDING } from './report.ts';
import { countMet } from './rules.ts';

export function summariseLoop(project: Project, { id }: Workflow): Summary {
  const loop = readLoop(project, id);
  const { criteria, iterations, objective, end, spending, worktree } = loop;
  const done = countMet(currentOutcomes(loop));
  const progress = [
    end && WORDING[end.status],
    objective && `best ${formatValue(loop, bestValue(loop))}, from ${formatValue(loop, baselineValue(loop))}`,
    criteria.length > 0 &&
      end?.status !== 'met' &&
      `${done} of ${plural(criteria.length, 'criterion', 'criteria')} met`,
    plural(iterations.length, 'attempt'),
    worktree && `branch ${worktree.branch}`,
  ];
  const isOver = end && end.status !== 'blocked';
  return {
    progress: progress.filter(Boolean).join('; '),
    ...(!objective && { done, total: criteria.length }),
    spent: { tokens: spending.tokens, costUsd: spending.usd },
    transcripts: spending.transcripts,
    next: isOver ? `\`${stoaCommand(`refine report --id ${id}`)}\` shows its report.` : undefined,
  };
}
