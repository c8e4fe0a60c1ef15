import * as z from 'zod';
import { count, strings } from './common.ts';

export const SIGNALS = [
  'naming_conventions',
  'comment_style',
  'error_handling',
  'whitespace_formatting',
  'abstraction_preferences',
  'variable_declarations',
  'control_flow',
  'import_organization',
  'function_structure',
  'defensive_coding',
] as const;

export const authorship = z.object({
  /** When false, `verdict` says nothing. */
  assessed: z.boolean().optional(),
  assessment: z.string(),
  divergent_signal_count: count.max(10),
  verdict: z.enum(['distinctly_multi_author', 'mildly_varied', 'suspiciously_uniform', 'jarringly_inconsistent']),
  signals: z.array(
    z.object({
      signal_name: z.enum(SIGNALS),
      divergent: z.boolean(),
      /** False where no two contributors had enough samples. */
      compared: z.boolean().optional(),
      /** The language, and the widest gap there in percentage points. */
      compared_in: z.string().optional(),
      gap_points: count.optional(),
      /** The two contributors between whom that gap lies. */
      furthest_apart: strings.optional(),
      details: z.record(z.string(), z.string()),
    }),
  ),
  examples: z
    .array(
      z
        .object({ description: z.string(), file_a: z.string(), line_a: count, file_b: z.string(), line_b: count })
        .partial(),
    )
    .optional(),
  inconsistent_contributors: strings.optional(),
  warnings: strings.optional(),
});

export type AuthorshipSection = z.infer<typeof authorship>;
