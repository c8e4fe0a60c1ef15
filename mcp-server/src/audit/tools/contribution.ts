import * as z from 'zod';
import { defineTool } from '../../workflow/tool.ts';
import { entryPointsSlot } from '../findings/for-audit.ts';
import { count } from '../model/schema/common.ts';
import { contribution } from '../model/schema/contribution.ts';
import { PAGE_SIZE, pageOf } from '../team/contribution/page.ts';
import { openTarget, pathField } from './target.ts';

export const analyzeContribution = defineTool({
  name: 'analyzeContribution',
  description: `Says what share of the working product each inferred contributor wrote: git blame, joined to the code that the entry points reach. Gives ${PAGE_SIZE} contributors at a time, the largest share first.`,
  input: z.strictObject({
    path: pathField,
    entryPoints: z
      .array(z.string().min(1))
      .optional()
      .describe('Files or globs to add to the entry points that are found.'),
    offset: count.optional().describe('How many contributors to pass over: the `next_offset` of the last answer.'),
  }),
  output: contribution.extend({ contributor_count: count, entry_point_count: count, next_offset: count.optional() }),
  annotations: { readOnlyHint: true },
  async handler({ path, entryPoints = [], offset }, context) {
    const { measureContribution } = await import('../team/contribution/measure.ts');
    const { root, audit } = openTarget(context, path);
    const known = (audit && entryPointsSlot.get(audit)) ?? [];
    return pageOf(await measureContribution(root, [...known, ...entryPoints], context), offset);
  },
});
