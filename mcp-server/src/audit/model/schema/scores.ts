import * as z from 'zod';
import { count, grade, level, score, strings } from './common.ts';

export const dimension = z.object({
  score,
  grade,
  weight: z.number().min(0).max(1).optional(),
  justification: z.string(),
  findings: z
    .array(
      z.object({
        id: z.string().optional(),
        file: z.string().optional(),
        line: count.optional(),
        description: z.string().optional(),
        severity: level.optional(),
      }),
    )
    .optional(),
  /** The auditor gave `from`, and a finding or a run holds the score lower. */
  capped: z.object({ from: score, reason: z.string() }).optional(),
  cited_findings: strings.optional(),
  revisions: z.array(z.object({ from: score, to: score, reason: z.string() })).optional(),
});

/** Cato draws every key but `weighted_total` as a dimension, so nothing else may be added here. */
export const scores = z
  .object({
    architecture_design: dimension,
    code_quality: dimension,
    correctness_reliability: dimension,
    completeness: dimension,
    testing: dimension,
    documentation_spec_fidelity: dimension,
    security: dimension,
    performance_efficiency: dimension,
    maintainability_extensibility: dimension,
    weighted_total: z.object({ score, grade }),
  })
  .catchall(dimension);

export type DimensionScore = z.infer<typeof dimension>;
export type ScoresSection = z.infer<typeof scores>;
