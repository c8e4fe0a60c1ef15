import * as z from 'zod';
import type { Audit } from '../model/audit.ts';
import { category, effort, scope } from '../model/schema/recommendations.ts';

const SOLE_AUTHOR_PCT = 90;

export const recommendationInput = z.strictObject({
  description: z.string().trim().min(1).describe('What to do.'),
  scope: z
    .enum(
      scope.options,
      'Every recommendation needs a scope: project, global (improve the orchestration of all future runs) or both',
    )
    .describe('`project` mends this code; `global` improves how all future work is run.'),
  priority: z.int().min(1).optional().describe('1 is first. By default, its place in the list.'),
  effort: effort.optional(),
  category: category.optional(),
  marcus_improvement: z.string().optional().describe('For `global` or `both`: the change to the orchestration.'),
  finding_ids: z.array(z.string()).optional().describe('The findings that it answers.'),
});

/** Why this audit needs a recommendation whose scope is `global` or `both`; empty if it does not. */
export function callsForGlobal({ findings, sections }: Pick<Audit, 'findings' | 'sections'>): string[] {
  const shares = sections.contribution_distribution?.agent_contributions ?? [];
  const sole = shares.length > 1 ? shares.filter(({ effective_pct }) => effective_pct > SOLE_AUTHOR_PCT) : [];
  const recurring = [
    ...findings.filter(({ can_recur }) => can_recur).map(({ id }) => id),
    ...(sections.process_evidence?.root_cause_attributions ?? [])
      .filter(({ can_recur }) => can_recur)
      .map(({ problem }) => `"${problem}"`),
    ...(sections.coordination_effectiveness?.coordination_failures ?? [])
      .filter(({ can_recur }) => can_recur)
      .map(({ failure, root_cause }) => `"${failure ?? root_cause}"`),
  ];
  return [
    ...recurring.map((problem) => `${problem} can recur`),
    ...sole.map(({ agent_label, effective_pct }) => `${agent_label} wrote ${effective_pct}% of the product`),
  ];
}
