import * as z from 'zod';
import { count, strings } from './common.ts';

export const testSuite = z.object({
  ran: z.boolean(),
  not_run_reason: z.string().optional(),
  /** Every command that could run passed. */
  passed: z.boolean().optional(),
  runs: z
    .array(
      z.object({
        command: z.string(),
        outcome: z.enum(['passed', 'failed', 'timed_out', 'no_tests', 'blocked']),
        detail: z.string(),
        passed: count.optional(),
        failed: count.optional(),
        skipped: count.optional(),
        duration_seconds: z.number(),
      }),
    )
    .optional(),
  /** As written in the code: a test with parameters counts once. */
  test_cases: count.optional(),
  test_files: count.optional(),
  test_files_not_analysed: count.optional(),
  tests_without_assertion: z.array(z.object({ file: z.string(), line: z.int(), name: z.string() })).optional(),
  assessment: z.string().optional(),
  missing: strings.optional(),
});

export type TestSuiteSection = z.infer<typeof testSuite>;
