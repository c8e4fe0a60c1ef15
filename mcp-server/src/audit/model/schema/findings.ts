import * as z from 'zod';
import { count, strings } from './common.ts';
import { repro } from './probe.ts';

export const findingKind = z.enum(['bug', 'smell', 'ghost_code', 'spec_drift', 'security', 'cross_agent']);
export const severity = z.enum(['critical', 'major', 'minor']);

const place = z.object({ file: z.string(), line: count });
const citation = place.extend({ quote: z.string() });

/** The user's decision that a finding needs no action. It names the finding by its content, so lines may move. */
export const dismissal = z.object({
  id: z.string().optional(),
  file: z.string(),
  line: count.optional(),
  kind: z.string(),
  severity: z.enum([...severity.options, 'info']),
  quote: z.string().optional(),
  symbol: z.string().optional(),
  description: z.string(),
  reason: z.string().trim().min(1),
  dismissed_on: z.iso.date(),
  /** The last day on which it holds. */
  until: z.iso.date().optional(),
});

export const reproduction = z.object({
  outcome: z.enum(['reproduced', 'refuted', 'inconclusive']),
  detail: z.string(),
  output: z.string().optional(),
  /** The run belongs to an earlier audit. */
  carried: z.boolean().optional(),
});

export const finding = citation.extend({
  id: z.string(),
  kind: findingKind,
  severity,
  dimension: z.string(),
  description: z.string(),
  /** `quote_checked`: the cited text is there. `confirmed`: a run, a reference search or a sceptic also upheld the claim. */
  status: z.enum(['quote_checked', 'confirmed']),
  /** What was done to check the claim, beyond its quote. */
  checks: strings.optional(),
  symbol: z.string().optional(),
  spec: citation.optional(),
  /** Names that a search of the whole project did not find. */
  absent: strings.optional(),
  /** Files that hold one of those names, which the auditor read and ruled out. */
  examined: strings.optional(),
  /** Where docs, tests or orphaned files mention the unused symbol. */
  mentions: z.array(place).optional(),
  excerpt: z.object({ first_line: count, text: z.string() }).optional(),
  can_recur: z.boolean().optional(),
  front_end: z.boolean().optional(),
  contributor: z.string().optional(),
  /** With `--transcripts`: the id of the Claude Code session that wrote its line. */
  session: z.string().optional(),
  fix: z.string().optional(),
  repro: repro.optional(),
  /** The last run of `repro`. */
  reproduction: reproduction.optional(),
  /** A sceptic with a fresh context upheld it, and quoted what it read. */
  upheld: z.boolean().optional(),
  /** It comes from an earlier audit, and was not recorded again. */
  carried: z.boolean().optional(),
  dismissal: dismissal.pick({ reason: true, dismissed_on: true, until: true }).optional(),
});

const issue = z.object({
  id: z.string().optional(),
  description: z.string(),
  file: z.string(),
  line: count.optional(),
  category: z.string().optional(),
  severity: z.enum([...severity.options, 'info']),
});

export const issues = z.object({
  critical: z.array(issue),
  ghost_code: z.array(issue),
  cross_agent: z.array(issue),
  front_end: z.array(issue).optional(),
});

/** How far the report can be trusted. */
export const verification = z.object({
  files_read: count,
  files_total: count,
  /** What `files_read` rests on: the agents' transcripts, or the reader's word. */
  files_read_source: z.enum(['transcripts', 'reader']).optional(),
  /** Files that a reader listed, and that no transcript shows being read to their end. */
  files_claimed_unread: strings.optional(),
  /** Unchanged since an earlier audit read them. */
  files_carried: count.optional(),
  findings_reproduced: count.optional(),
  findings_confirmed: count,
  findings_quote_checked: count,
  findings_rejected: count,
  findings_refuted: count,
  findings_merged: count,
  refuted: z.array(place.extend({ id: z.string().optional(), description: z.string(), reason: z.string() })),
  files_skipped: z.array(z.object({ file: z.string(), reason: z.string() })),
  phases_skipped: z.array(z.object({ phase: z.number(), name: z.string(), reason: z.string() })),
  notes: strings,
});

export type Citation = z.infer<typeof citation>;
export type Finding = z.infer<typeof finding>;
export type Issue = z.infer<typeof issue>;
export type Dismissal = z.infer<typeof dismissal>;
export type Reproduction = z.infer<typeof reproduction>;
