import * as z from 'zod';
import { strings } from './common.ts';

/** Starts the note on a probe that proved nothing. */
export const NOT_VERIFIED = 'Not verified: ';

export const smokeTest = z.object({
  /** False when the user did not permit the run, or there was nothing to start. That lowers no score. */
  ran: z.boolean().optional(),
  not_run_reason: z.string().optional(),
  app_starts: z.boolean(),
  start_command: z.string().optional(),
  start_errors: strings.optional(),
  tests_hide_real_failures: z.boolean().optional(),
  verdict: z.enum(['fully_functional', 'partially_functional', 'non_functional']).optional(),
  features_verified: z.array(
    z.object({
      feature: z.string(),
      status: z.enum(['works', 'error_state', 'broken', 'missing_dependency']),
      detail: z.string().optional(),
      blocking_dependency: z.string().optional(),
      spec_claims_working: z.boolean().optional(),
      /** What its probes saw, in the server's words, where `detail` is the model's. */
      evidence: strings.optional(),
    }),
  ),
  missing_dependencies: z
    .array(
      z
        .object({
          dependency: z.string(),
          required_by: strings,
          in_scope: z.boolean(),
          documented: z.boolean(),
          observed: z.boolean(),
        })
        .partial(),
    )
    .optional(),
  /** What limited the test: no browser, probes that proved nothing or were withdrawn. */
  notes: strings.optional(),
});

export type SmokeTestSection = z.infer<typeof smokeTest>;
