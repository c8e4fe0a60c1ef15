import * as z from 'zod';
import { Refusal } from '../platform/errors.ts';
import { judgedIds } from './criteria.ts';
import { checkEvidence } from './evidence.ts';
import type { Loop, Outcome } from './loop.ts';
import { appealedIds } from './verify/appeal.ts';

export const verdictList = z.array(
  z.strictObject({
    id: z.string().describe("The criterion's id, such as c1."),
    met: z.boolean().describe('Whether it holds now.'),
    evidence: z
      .string()
      .max(4000)
      .optional()
      .describe('If met, the proof, best as path:line "the words there", which is checked. If not, what is missing.'),
  }),
);

export type Verdict = z.output<typeof verdictList>[number];

/** Why a verdict cannot stand; empty if it can. */
export function faultsOf(root: string, loop: Loop, verdict: Verdict | undefined): string[] {
  if (!verdict) return ['it has no verdict. Every judged criterion needs one, each time.'];
  if (!verdict.met) return [];
  if (!verdict.evidence?.trim()) return ['"met" needs evidence, such as path:line "the words there".'];
  return checkEvidence(root, loop.cwd, verdict.evidence);
}

/** The criteria that need a verdict: the judged ones and, from the reviewer, those whose doubts were appealed. */
export function idsToJudge(loop: Loop, decidedBy: Outcome['decidedBy']): string[] {
  return [...judgedIds(loop), ...(decidedBy === 'reviewer' ? appealedIds(loop.pending) : [])];
}

/** The outcomes of the judged criteria, or a refusal that names every verdict that cannot stand. */
export function acceptVerdicts(
  root: string,
  loop: Loop,
  verdicts: Verdict[],
  decidedBy: Outcome['decidedBy'],
): Outcome[] {
  const ids = loop.criteria.map(({ id }) => id);
  const judged = idsToJudge(loop, decidedBy);
  const given = (id: string): Verdict | undefined => verdicts.find((verdict) => verdict.id === id);
  const problems = [
    ...verdicts.filter(({ id }) => !ids.includes(id)).map(({ id }) => `${id}: the criteria are ${ids.join(', ')}.`),
    ...verdicts.filter((verdict) => given(verdict.id) !== verdict).map(({ id }) => `${id}: it has two verdicts.`),
    ...judged.flatMap((id) => faultsOf(root, loop, given(id)).map((fault) => `${id}: ${fault}`)),
  ];
  if (problems.length > 0) {
    throw new Refusal(
      `Nothing was recorded, and no iteration is spent. Mend this and call again:\n- ${problems.join('\n- ')}`,
    );
  }
  return judged.map((id) => ({
    id,
    met: given(id)?.met ?? false,
    evidence: given(id)?.evidence?.trim() || 'no reason given',
    decidedBy,
  }));
}
