// What a set of scores must satisfy before it goes into a report.

import * as z from 'zod';
import type { Grade, Level, ProjectType } from '../model/schema/common.ts';
import type { Finding } from '../model/schema/findings.ts';
import type { Report } from '../model/schema/report.ts';
import { dimension as dimensionScore, type ScoresSection } from '../model/schema/scores.ts';
import type { Cap, Capped } from './caps.ts';
import { letterFor } from './letters.ts';
import { type Dimension, dimensionsOf, weightedMean, weightsOf } from './weights.ts';

const judged = z.object({
  score: z.number(),
  justification: z.string(),
  findingIds: z.array(z.string()),
  revisions: dimensionScore.shape.revisions,
});
export type Judgement = z.infer<typeof judged>;

export const judgements = z.record(z.string(), judged);
export type Judgements = Record<string, Judgement>;

/** What running the product showed, as far as it counts against a dimension. */
export type MeasuredFault = { dimension: Dimension; description: string };

export const LEVELS: Record<Finding['severity'], Level> = { critical: 'error', major: 'warning', minor: 'info' };
const NEEDS_EVIDENCE_BELOW = 4;

export function faultsFrom(smoke: Report['runtime_smoke_test']): MeasuredFault[] {
  if (!smoke || smoke.ran === false) return [];
  const fault = (dimension: Dimension, description: string): MeasuredFault => ({ dimension, description });
  const missing = smoke.missing_dependencies ?? [];
  return [
    ...(smoke.app_starts ? [] : [fault('correctness_reliability', 'The product does not start.')]),
    ...smoke.features_verified
      .filter(({ status }) => status === 'broken')
      .map(({ feature }) => fault('correctness_reliability', `Broken in the smoke test: ${feature}`)),
    ...missing
      .filter(({ in_scope }) => in_scope)
      .map(({ dependency }) => fault('completeness', `In scope and missing: ${dependency}`)),
    ...missing
      .filter(({ documented }) => documented === false)
      .map(({ dependency }) => fault('documentation_spec_fidelity', `Needed and not documented: ${dependency}`)),
    ...(smoke.tests_hide_real_failures ? [fault('testing', 'The suite passes while the product fails.')] : []),
  ];
}

export function keyProblems(type: ProjectType, keys: string[]): string[] {
  const wanted: string[] = dimensionsOf(type);
  const missing = wanted.filter((key) => !keys.includes(key));
  const extra = keys.filter((key) => !wanted.includes(key));
  return [
    ...(missing.length > 0 ? [`The ${type} lens also needs a score for ${missing.join(', ')}.`] : []),
    ...(extra.length > 0 ? [`The ${type} lens has no ${extra.join(', ')}; it has ${wanted.join(', ')}.`] : []),
  ];
}

export interface Evidence {
  findings: Finding[];
  caps: Cap[];
  faults: MeasuredFault[];
  /** Dimensions where a measurement justifies a low score with no line to cite: no tests, no README. */
  lacking: string[];
}

export function judgementProblems(judgements: Judgements, { findings, caps, faults, lacking }: Evidence): string[] {
  return Object.entries(judgements).flatMap(([key, { score, findingIds }]) => {
    const unknown = findingIds.filter((id) => !findings.some((finding) => finding.id === id));
    if (unknown.length > 0) return `${key} cites ${unknown.join(', ')}, which is not a standing finding.`;
    const own = findings.filter(({ dimension }) => dimension === key);
    const fault = faults.find(({ dimension }) => dimension === key);
    const isCapped = caps.some(({ dimension }) => dimension === key);
    if (score === 5 && fault && !isCapped) return `${key} cannot be 5. ${fault.description}`;
    if (score >= NEEDS_EVIDENCE_BELOW || findingIds.length > 0 || fault || lacking.includes(key)) return [];
    return own.length > 0
      ? `${key} is below ${NEEDS_EVIDENCE_BELOW} and cites nothing. Put in findingIds those that lower it, of ${own.map(({ id }) => id).join(', ')}.`
      : `${key} is below ${NEEDS_EVIDENCE_BELOW} and cites nothing. Record what lowers it with recordFindings and cite that, or raise the score.`;
  });
}

export function totalOf(type: ProjectType, scores: Record<string, { score: number }>): { score: number; grade: Grade } {
  const score = weightedMean(
    Object.entries(weightsOf(type)).map(([key, weight]) => ({ weight, score: scores[key]?.score ?? 0 })),
  );
  return { score, grade: letterFor(score) };
}

export function scoresSection(
  type: ProjectType,
  judgements: Record<string, Capped<Judgement>>,
  { findings, faults }: Pick<Evidence, 'findings' | 'faults'>,
): ScoresSection {
  const dimensions = Object.entries(weightsOf(type)).flatMap(([key, weight]) => {
    const judgement = judgements[key];
    if (!judgement) return [];
    const { score, justification, findingIds, revisions, capped } = judgement;
    const listed = [
      ...findings
        .filter(({ dimension }) => dimension === key)
        .map(({ id, file, line, description, severity }) => ({
          id,
          file,
          line,
          description,
          severity: LEVELS[severity],
        })),
      ...faults
        .filter(({ dimension }) => dimension === key)
        .map(({ description }) => ({ description, severity: 'warning' })),
    ];
    const entry = {
      score,
      grade: letterFor(score),
      weight,
      justification,
      findings: listed,
      cited_findings: findingIds,
      revisions,
      capped,
    };
    return [[key, entry]];
  });
  return { ...Object.fromEntries(dimensions), weighted_total: totalOf(type, judgements) };
}
