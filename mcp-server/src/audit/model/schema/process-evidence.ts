import * as z from 'zod';
import { count, level, strings } from './common.ts';

const text = z.string();

export const rating = z.enum(['clear', 'ambiguous', 'missing', 'contradictory']);
export const rootCause = z.enum([
  'bad_spec',
  'bad_execution',
  'bad_coordination',
  'ambiguous_spec',
  'external_blocker',
]);
export const blame = z.enum(['spec', 'agent', 'both', 'neither']);
export const signalType = z.enum([
  'error_encountered',
  'retry_workaround',
  'time_sink',
  'instruction_reference',
  'spec_confusion',
  'ignored_instruction',
  'copy_paste_artifact',
  'tool_misuse',
]);

export const canRecur = z
  .boolean()
  .optional()
  .describe('True if other runs will meet it too; it then needs a global recommendation.');

/** The five respects in which the agents' instructions are rated. */
export const instructionRatings = <Rated>(rated: Rated) => ({
  task_descriptions: rated,
  success_criteria: rated,
  dependency_info: rated,
  scope_boundaries: rated,
  technical_constraints: rated,
});

const rated = z.object({ rating, evidence: text.optional() });
const source = z.object({ available: z.boolean(), unavailable_reason: text });

export const pane = z.object({
  pane_id: text,
  agent_label: text,
  role: text,
  captured: z.boolean(),
  skip_reason: text.optional(),
  title: text.optional(),
  log_lines: count.optional(),
  task_ids: strings.optional(),
});

export const discrepancy = z
  .object({
    id: text,
    kind: text,
    agent_label: text,
    task_id: text,
    api_says: text,
    log_shows: text,
    finding: text,
    severity: level,
    pane_id: text,
    log_line: count,
  })
  .partial();

export const processFinding = z.object({
  id: text.optional(),
  agent_label: text,
  description: text,
  signal_type: signalType,
  pane_id: text.optional(),
  approx_log_line: count.optional(),
  commit: text.optional(),
  timestamp: text.optional(),
  severity: level.optional(),
  occurrences: count.optional(),
  affected_dimension: text.optional(),
});

const question = z
  .object({ question: text, about: text, response: text, contradicts_log: z.boolean(), key_revelation: text })
  .partial();

const interview = z.object({
  agent_label: text,
  status: z.enum(['completed', 'unavailable', 'unresponsive']),
  pane_id: text.optional(),
  questions_asked: count.optional(),
  questions: z.array(question).optional(),
  /** The whole answer, as the pane showed it. */
  response: text.optional(),
  /** Why there is no answer, or why it is incomplete. */
  reason: text.optional(),
});

const attribution = z.object({
  problem: text,
  root_cause: rootCause,
  blame,
  code_evidence: text.optional(),
  process_evidence: text.optional(),
  agent_label: text.optional(),
  /** Calls for a recommendation whose scope is `global` or `both`. */
  can_recur: z.boolean().optional(),
});

const output = { cost_usd: z.number().optional(), lines_written: count.optional(), lines_surviving: count.optional() };

export const transcripts = z.object({
  session_count: count,
  ...output,
  /** How many claims got each verdict. */
  claims: z.record(text, count),
  /** Those that left the most lines. */
  sessions: z.array(z.object({ id: text, task: text.optional(), model: text.optional(), ...output })),
  /** Proposed lines, each against a fault that recurs. */
  claude_md: z.array(z.object({ line: text, evidence_ids: strings })),
});

export const processEvidence = z.object({
  /** Empty where the evidence is from transcripts alone. */
  tmux_session: text,
  transcripts: transcripts.optional(),
  /** Whether there was any log or timeline. */
  available: z.boolean().optional(),
  evidence_sources: z
    .object({
      marcus_api: source.extend({ tasks_retrieved: count, timeline_events_total: count }).partial(),
      marcus_databases: source.extend({ tasks_retrieved: count }).partial(),
      tmux_logs: source.extend({ panes_captured: count, panes_skipped: count }).partial(),
    })
    .partial()
    .optional(),
  notes: strings.optional(),
  api_log_discrepancies: z.array(discrepancy).optional(),
  panes_captured: z.array(pane),
  instruction_quality: z.object(instructionRatings(rated)),
  process_findings: z.array(processFinding),
  /** Signals and discrepancies that the patterns found and the auditor set aside. */
  dismissed: z.array(z.object({ id: text, description: text, reason: text })).optional(),
  agent_interviews: z.array(interview).optional(),
  root_cause_attributions: z.array(attribution),
});

export type ProcessEvidenceSection = z.infer<typeof processEvidence>;
export type TranscriptsSummary = z.infer<typeof transcripts>;
export type ProcessFinding = z.infer<typeof processFinding>;
export type SignalType = z.infer<typeof signalType>;
export type Discrepancy = z.infer<typeof discrepancy>;
export type Interview = z.infer<typeof interview>;
export type Attribution = z.infer<typeof attribution>;
