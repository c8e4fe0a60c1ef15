// Some pages are retold more than translated. There, blocks pair up badly and length says little.
import { flatten, type Page } from '../markdown/page.ts';
import type { CodePolicy } from './code-blocks.ts';
import type { Loss, Problem, ProblemKind } from './problem.ts';

const LEAST_LIBERTIES = 3;
const LEAST_SHARE_OF_BLOCKS = 0.1;
/** Warnings of these kinds say nothing of how freely the text was treated. */
const NO_LIBERTY: ProblemKind[] = ['untranslated', 'front-matter', 'emphasis', 'anchor', 'glossary'];

/** Whether the translation has a warning about its content or structure for every tenth block of its source. */
export function isRetold(source: Page, problems: Problem[]): boolean {
  const liberties = problems.filter(({ severity, kind }) => severity === 'warning' && !NO_LIBERTY.includes(kind));
  const blocks = source.sections.flatMap(flatten).filter(({ kind }) => /^(heading|paragraph|code|row)$/.test(kind));
  return liberties.length >= Math.max(LEAST_LIBERTIES, LEAST_SHARE_OF_BLOCKS * blocks.length);
}

/** Whether a retelling may explain the loss. It does not explain a section, a row, an item or a link that is gone. */
export function mayBeRetold(loss: Loss, policy: CodePolicy): boolean {
  if ('size' in loss) return true;
  if ('key' in loss) return false;
  if ('mark' in loss) return policy === 'loose' && loss.mark.kind === 'code' && loss.replacement !== undefined;
  const { kind } = loss.block;
  const leadsSomewhere = flatten(loss.block).some(({ marks }) =>
    marks.some((mark) => /^(link|image)$/.test(mark.kind)),
  );
  return kind === 'code' ? policy === 'loose' : (kind === 'paragraph' || kind === 'quote') && !leadsSomewhere;
}
