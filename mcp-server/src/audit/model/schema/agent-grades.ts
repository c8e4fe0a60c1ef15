import * as z from 'zod';
import { count, grade, score } from './common.ts';

export const specAdherence = z.enum(['full', 'partial', 'ignored', 'n/a']);
export const netContribution = z.enum(['high', 'medium', 'low', 'negative']);

export const agentGrade = z.object({
  agent_label: z.string(),
  task_description: z.string(),
  score,
  grade,
  feedback: z.string(),
  spec_adherence: specAdherence.optional(),
  net_contribution: netContribution.optional(),
  ghost_code_introduced: z.boolean().optional(),
  process_modifier: z
    .object({ adjustment: z.number().min(-1).max(1).optional(), reason: z.string().optional() })
    .optional(),
  interview_status: z.enum(['completed', 'unavailable', 'unresponsive', 'n/a']).optional(),
  /** The score for the work alone, before `process_modifier`. */
  base_score: score.optional(),
  commit_count: count.optional(),
  file_count: count.optional(),
  finding_ids: z.array(z.string()).optional(),
});

export type AgentGrade = z.infer<typeof agentGrade>;
