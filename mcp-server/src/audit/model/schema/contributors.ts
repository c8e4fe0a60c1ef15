import * as z from 'zod';
import { count, strings } from './common.ts';

export const contributors = z.object({
  inferred_count: count,
  inference_evidence: strings,
  inference_confidence: z.enum(['high', 'medium', 'low']),
  parallel_work_detected: z.boolean().optional(),
  agent_assignments: z
    .array(
      z.object({
        agent_label: z.string(),
        task_ids: strings,
        commits: strings,
        phase: z.string(),
        files_touched: strings.optional(),
        /** The orchestrator's ids for this contributor: one for each spawn. */
        agent_ids: strings.optional(),
        /** The lists above are cut when they are long; these counts are whole. */
        commit_count: count.optional(),
        file_count: count.optional(),
      }),
    )
    .optional(),
});

export type ContributorsSection = z.infer<typeof contributors>;
