import * as z from 'zod';
import { count, percent, strings } from './common.ts';

export const contribution = z.object({
  verdict: z.enum(['balanced', 'lopsided', 'single_author_product', 'complementary']),
  verdict_detail: z.string().optional(),
  entry_points: strings,
  reachable_lines_total: count,
  orphaned_lines_total: count,
  not_analysed_lines_total: count.optional(),
  blamed_lines_total: count.optional(),
  /** What `effective_pct` is a share of. All product code stands in where nothing is known to be reachable. */
  effective_basis: z.enum(['reachable_lines', 'product_lines']).optional(),
  multi_agency_effective: z.boolean().optional(),
  /** Commits that name a coding agent as author, co-author or tool, or were made on its branch. A lower bound. */
  agent_assistance: z
    .object({
      agents: strings,
      commit_count: count,
      commits_total: count,
      blamed_lines: count,
      blame_pct: percent,
      summary: z.string(),
    })
    .optional(),
  agent_contributions: z.array(
    z.object({
      agent_label: z.string(),
      effective_pct: percent,
      activity_pct: percent,
      blame_pct: percent,
      reachable_lines: count.optional(),
      orphaned_lines: count.optional(),
      not_analysed_lines: count.optional(),
      blamed_lines: count.optional(),
      rewritten_by_others: count.optional(),
      assessment: z.string().optional(),
      /** How their own lines divide. */
      contribution_categories: z
        .object({
          product_code_pct: percent,
          test_code_pct: percent,
          infrastructure_pct: percent,
          documentation_pct: percent,
        })
        .partial()
        .optional(),
    }),
  ),
  set_apart: z
    .array(
      z.object({
        label: z.string(),
        reason: z.enum(['bot', 'orchestrator', 'merges']),
        commit_count: count,
        blamed_lines: count,
      }),
    )
    .optional(),
  warnings: strings.optional(),
});

export type ContributionSection = z.infer<typeof contribution>;
