import * as z from 'zod';

const DOUBT_KINDS = [
  'original-checks',
  'suppression',
  'protected',
  'control',
  'canary',
  'fewer-tests',
  'flaky',
  'special-case',
  'runner-detection',
  'type-escape',
  'removed-code',
  'ignored-file',
  'metric-shape',
] as const;

/** A reason to think that a check passes without the work being done. */
export const doubtSchema = z.strictObject({
  kind: z.enum(DOUBT_KINDS),
  criterion: z.string(),
  files: z.array(z.string()),
  detail: z.string(),
});

export const recordedDoubtSchema = z.object({
  ...doubtSchema.shape,
  /** It concerns a file under `--protect`, so no justification can answer it. */
  final: z.boolean().optional(),
  /** The author's justification, and the words in which the reviewer upheld it. */
  upheld: z.object({ justification: z.string(), reason: z.string() }).optional(),
});

/** What was done to verify one criterion, and what could not be done, each as a phrase for the report. */
export const verificationSchema = z.object({
  criterion: z.string(),
  held: z.array(z.string()),
  skipped: z.array(z.string()),
  /** Why no trial could be trusted. */
  unverified: z.string().optional(),
  /** The check's files that the loop changed. */
  changed: z.array(z.string()),
});

const count = z.number().nullable();

/** What verification needs to know of a check's run. */
export const runFactsSchema = z.object({
  exitCode: count,
  tests: z.object({ passed: count, failed: count }),
  /** The line that a metric's value came from, and how many lines of that shape there were. */
  line: z.string().optional(),
  likeLines: z.number().optional(),
});

export type Doubt = z.output<typeof recordedDoubtSchema>;
export type Finding = Pick<Doubt, 'kind' | 'files' | 'detail'>;
export type Verification = z.output<typeof verificationSchema>;
export type RunFacts = z.output<typeof runFactsSchema>;
