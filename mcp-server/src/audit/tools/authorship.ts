import * as z from 'zod';
import { defineTool } from '../../workflow/tool.ts';
import { authorship } from '../model/schema/authorship.ts';
import { openTarget, pathField } from './target.ts';

export const profileAuthorship = defineTool({
  name: 'profileAuthorship',
  description:
    "Measures ten signals of coding style over each contributor's own lines, and says whether the code reads as one author's or as several. With `assessed: false` there was too little to compare, and `verdict` means nothing.",
  input: z.strictObject({ path: pathField }),
  output: authorship,
  annotations: { readOnlyHint: true },
  async handler({ path }, context) {
    const { measureAuthorship } = await import('../team/authorship/measure.ts');
    return measureAuthorship(openTarget(context, path).root, context);
  },
});
