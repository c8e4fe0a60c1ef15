// The public shapes of an audit. Null always means "cannot be known", never zero.
import * as z from 'zod';

export const arcType = z.enum(['DOCTRINAL', 'BUG-FIXING', 'MIXED']);
export const bucket = z.enum(['DOCTRINAL', 'BUG-FIXING', 'META', 'OTHER']);
export const verdict = z.enum(['still-runway', 'converging', 'saturated', 'idle']);
export const recommendation = z.enum(['keep-cron', 'lengthen-interval', 'rotate-validator', 'delete-cron']);
export const status = z.enum(['finished', 'running', 'failed', 'interrupted']);

const count = z.number().nullable();

export const tokens = z.object({
  input: z.number(),
  output: z.number(),
  cache_write: z.number(),
  cache_read: z.number(),
  total: z.number(),
});

const findingSource = z.object({
  kind: z.enum(['level', 'fixed']),
  value: z.number(),
  validator: z.string().describe('The normalised command, or `reported …` for a count that only prose gave'),
  from: z.enum(['command', 'summary', 'commit']),
  quote: z.string(),
});

export const iteration = z.object({
  iteration: z.number(),
  status,
  started_at: z.string(),
  task_count: count,
  files_created: count,
  loc_added: count,
  loc_removed: count,
  loc_delta: count,
  loc_effective: count,
  tools_used: z.array(z.string()).nullable(),
  duration_s: count,
  new_findings: count,
  findings_patched: count,
  backlog: count,
  tokens: tokens.nullable(),
  cost_usd: count,
  commits: z.array(z.string()),
  subject: z.string().optional().describe('The subject of its last commit'),
  finding_sources: z.array(findingSource),
});

export const classification = z.object({
  arc_type: arcType,
  counts: z.record(bucket, z.number()),
  rationale: z.string(),
});

export const judgement = z.object({ verdict, recommendation, rationale: z.string() });

export const metric = z.object({
  name: z.string(),
  source: z.string(),
  direction: z.enum(['minimize', 'maximize']),
  first: z.number(),
  best: z.number(),
  best_iteration: z.number().describe("For a log: its own number for the run, or else the row's place, from 1"),
  since_best: z.number().describe('Iterations after the best one'),
  runs: z.number().describe('Iterations that gave a value or crashed'),
  crashed: z.number(),
  kept: z.number(),
  keep_rate: z.number().describe('kept / runs'),
  keep_basis: z
    .enum(['marked', 'new-best'])
    .describe('Whether the loop marked what it kept, or a new best counts as kept'),
});

export const signal = z.object({
  kind: z.enum([
    'idle-streak',
    'spent-since-saturation',
    'rework',
    'oscillation',
    'slow-decay',
    'repeated-error',
    'schedule-mismatch',
    'tokens-per-line',
  ]),
  value: z.number(),
  message: z.string(),
});

export const loop = z.object({
  id: z.string(),
  schedule: z.string().nullable().describe('A cron expression, or `self-paced`'),
  prompt: z.string(),
  created_at: z.string().nullable(),
  last_run_at: z.string().nullable(),
  state: z.enum(['active', 'quiet', 'deleted', 'expired']).describe('`quiet`: overdue, so its session may be closed'),
  iterations: z.number(),
});

export const totals = z.object({
  iterations: z.number(),
  loc_added: count,
  loc_removed: count,
  loc_unknown_iterations: z.number().describe('Iterations whose lines are unknown, and so are not in the two sums'),
  duration_s: count,
  tokens: tokens.nullable(),
  cost_usd: count,
  cost_per_day_usd: count.describe('At the cost of the latest iterations and the pace of the loop'),
  tokens_per_day: count,
  unpriced_models: z.array(z.string()),
});

export type ArcType = z.infer<typeof arcType>;
export type Bucket = z.infer<typeof bucket>;
export type Verdict = z.infer<typeof verdict>;
export type Recommendation = z.infer<typeof recommendation>;
export type Status = z.infer<typeof status>;
export type Tokens = z.infer<typeof tokens>;
export type FindingSource = z.infer<typeof findingSource>;
export type Iteration = z.infer<typeof iteration>;
export type Classification = z.infer<typeof classification>;
export type Judgement = z.infer<typeof judgement>;
export type Metric = z.infer<typeof metric>;
export type Signal = z.infer<typeof signal>;
export type Loop = z.infer<typeof loop>;
export type Totals = z.infer<typeof totals>;
