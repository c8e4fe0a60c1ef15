import * as z from 'zod';

export const scope = z.enum(['project', 'global', 'both']);
export const effort = z.enum(['trivial', 'small', 'medium', 'large']);
export const category = z.enum([
  'bug_fix',
  'testing',
  'dead_code_removal',
  'doc_fix',
  'refactor',
  'security',
  'performance',
  'process',
  'instruction_quality',
  'coordination',
  'task_templates',
  'agent_defaults',
  'guardrails',
  'observability',
]);

export const recommendation = z.object({
  priority: z.int().min(1),
  scope,
  description: z.string(),
  marcus_improvement: z.string().optional(),
  effort: effort.optional(),
  category: category.optional(),
  finding_ids: z.array(z.string()).optional(),
});

export type Recommendation = z.infer<typeof recommendation>;
