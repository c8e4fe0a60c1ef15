import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { defineTool } from '../../workflow/tool.ts';
import { earlierSlot } from '../findings/earlier.ts';
import { checkProse } from '../findings/prose.ts';
import { requireJudged } from '../findings/sceptic.ts';
import { type Audit, hasEnded, updateAudit } from '../model/audit.ts';
import { grade, type ProjectType, projectType, score } from '../model/schema/common.ts';
import { checkStatements } from '../phases/statements.ts';
import { evidenceOf, judgementsSlot, scoresOf } from '../scoring/evidence.ts';
import { letterFor } from '../scoring/letters.ts';
import { judgementProblems, keyProblems, totalOf } from '../scoring/rules.ts';
import { weightsOf } from '../scoring/weights.ts';
import { takeSurvey } from '../survey/survey.ts';
import { openTarget, pathField, requireAudit, requirePhase } from './target.ts';

const judged = z.strictObject({
  score: score.describe('From 1 to 5.'),
  justification: z.string().trim().min(1).max(2000).describe('Why, in a sentence or two.'),
  findingIds: z.array(z.string()).default([]).describe('The findings that it rests on.'),
});

type Given = Record<string, number | z.output<typeof judged>>;

function refuseAny(problems: string[]): void {
  if (problems.length > 0) throw new Refusal(problems.join(' '));
}

function arithmetic(
  type: ProjectType,
  scores: Record<string, { score: number }>,
): Omit<z.infer<typeof output>, 'next'> {
  refuseAny(keyProblems(type, Object.keys(scores)));
  const grades = Object.fromEntries(Object.entries(scores).map(([key, each]) => [key, letterFor(each.score)]));
  return { project_type: type, weights: weightsOf(type), grades, weighted_total: totalOf(type, scores) };
}

function record(draft: Audit, given: Given, reason: string | undefined): ReturnType<typeof scoresOf> {
  requirePhase(draft, 'Scoring', 6, 7, 7.5, 7.7, 7.8, 8);
  requireJudged(draft);
  const revising = hasEnded(draft, 6);
  if (revising && !reason)
    throw new Refusal('Phase 6 is over, so this is a revision. Give `reason`: what you have learnt since.');
  const judgements = { ...(judgementsSlot.get(draft) ?? earlierSlot.get(draft)?.scores) };
  for (const [key, next] of Object.entries(given)) {
    if (typeof next === 'number')
      throw new Refusal(`In an audit a score needs its reasons: ${key}: {score, justification, findingIds}.`);
    const before = judgements[key];
    const revised = revising && before && reason && before.score !== next.score;
    const revisions = revised
      ? [...(before.revisions ?? []), { from: before.score, to: next.score, reason }]
      : before?.revisions;
    judgements[key] = { ...next, revisions };
  }
  refuseAny([
    ...keyProblems(draft.projectType, Object.keys(judgements)),
    ...judgementProblems(judgements, evidenceOf(draft)),
  ]);
  judgementsSlot.set(draft, judgements);
  return scoresOf(draft);
}

const output = z.strictObject({
  project_type: projectType,
  weights: z.record(z.string(), z.number()).describe('Fractions that sum to 1.'),
  grades: z.record(z.string(), grade),
  weighted_total: z.strictObject({ score, grade }),
  capped: z
    .array(z.object({ dimension: z.string(), from: score, score, reason: z.string() }))
    .optional()
    .describe('The scores that were lowered to their cap.'),
  next: z.string().optional(),
});

export const scoreAudit = defineTool({
  name: 'scoreAudit',
  description:
    "Weights the dimensions' scores by the project's lens, and gives the total and the letters. In an audit it records them, or revises some, and caps those that an open finding or a failed run contradicts.",
  input: z.strictObject({
    scores: z
      .record(z.string(), z.union([judged, score]))
      .describe('By dimension key. Outside an audit a bare number will do.'),
    projectType: projectType.optional().describe("The lens. By default the audit's, else the detected type."),
    reason: z
      .string()
      .trim()
      .min(1)
      .optional()
      .describe('After phase 6: why these scores change. It is printed in the report.'),
    path: pathField,
  }),
  output,
  annotations: { readOnlyHint: false, idempotentHint: true },
  async handler({ scores, projectType: type, reason, path }, context) {
    const { root, audit } = openTarget(context, path);
    if (!audit) {
      const plain = Object.entries(scores).map(([key, each]) => [
        key,
        typeof each === 'number' ? { score: each } : each,
      ]);
      return arithmetic(type ?? (await takeSurvey(root, context)).survey.project_type, Object.fromEntries(plain));
    }
    await requireAudit(context);
    if (type && type !== audit.projectType)
      throw new Refusal(`This audit's lens is ${audit.projectType}. Leave out projectType.`);
    await checkProse(audit, scores, context.signal);
    checkStatements(
      audit,
      Object.values(scores).flatMap((each) => (typeof each === 'number' ? [] : each.justification)),
    );
    const judgements = await updateAudit(context.project, audit.id, (draft) => record(draft, scores, reason));
    const next = audit.phase === 6 ? 'Call completePhase {phase: 6}.' : `Go on with phase ${audit.phase}.`;
    const capped = Object.entries(judgements).flatMap(([dimension, { score, capped }]) =>
      capped ? { dimension, score, ...capped } : [],
    );
    return { ...arithmetic(audit.projectType, judgements), capped: capped.length > 0 ? capped : undefined, next };
  },
});
