// What a loop with an objective keeps in its record.
import * as z from 'zod';

export const DECISIONS = ['kept', 'discarded', 'failed'] as const;

const figures = {
  /** The values of the tree that it was measured against, and its own. */
  reference: z.array(z.number()),
  candidate: z.array(z.number()),
  gain: z.number().optional(),
  interval: z.tuple([z.number(), z.number()]).optional(),
};

export const attemptSchema = z.object({
  ...figures,
  decision: z.enum(DECISIONS),
  /** The best tree at the time, which it started from. */
  from: z.string().optional(),
  /** Why it was not kept. */
  reason: z.string().optional(),
  /** The part of the benchmark's output that explains its failure. */
  output: z.string().optional(),
});

export const benchmarkSchema = z.object({
  /** The values of the starting tree. */
  baseline: z.array(z.number()),
  /** They were all the same, so one run decides. */
  isExact: z.boolean(),
  /** The name in the `METRIC name=value` line that the value is read from. */
  metricName: z.string().optional(),
  /** How the starting tree prints its value, if it does so in one way. */
  form: z.string().optional(),
  slowestMs: z.number(),
  /** The benchmark does not run in a scratch copy, so the two trees take turns in the working tree. */
  inPlace: z.boolean().optional(),
  /** The best tree, measured against the start once the loop has ended. */
  final: z.object({ ...figures, problem: z.string().optional() }).optional(),
});

export type AttemptResult = z.output<typeof attemptSchema>;
export type BenchmarkRecord = z.output<typeof benchmarkSchema>;
export type Figures = Pick<AttemptResult, keyof typeof figures>;
