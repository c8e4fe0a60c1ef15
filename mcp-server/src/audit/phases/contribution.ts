import * as z from 'zod';
import type { ToolContext } from '../../workflow/tool.ts';
import { entryPointsSlot } from '../findings/for-audit.ts';
import type { Audit } from '../model/audit.ts';
import { pageOf } from '../team/contribution/page.ts';
import { definePhase } from './phase.ts';

const SHOWN_SHARES = 6;
const MEASURED = `The server joined git blame to the code that the entry points reach. Every share depends on that list, so check \`entry_points\` against the README and against what the smoke test started.
Conclude with \`entryPointsConfirmed: true\`. If a real way into the product is missing, name it in \`entryPoints\`, and the shares are measured again; analyzeContribution shows the effect beforehand. A test, or a file that nothing starts, is not an entry point.
Heed \`warnings\` when you write the summary. If one contributor has over 90%, phase 8 needs a recommendation of scope \`global\` or \`both\`.`;

async function measure(draft: Audit, entryPoints: string[], context: ToolContext): Promise<void> {
  const { measureContribution } = await import('../team/contribution/measure.ts');
  draft.sections.contribution_distribution = await measureContribution(
    draft.root,
    [...(entryPointsSlot.get(draft) ?? []), ...entryPoints],
    context,
  );
}

export const contributionPhase = definePhase({
  number: 7.8,
  name: 'Contribution Distribution',
  inMini: false,
  reference: () => 'contribution',
  skip({ sections }) {
    const count = sections.contributors?.inferred_count ?? 0;
    return count > 1 ? undefined : `there is ${count === 1 ? 'only one' : 'no known'} contributor`;
  },
  begin: (draft, context) => measure(draft, [], context),
  guidance: ({ sections }) =>
    sections.contribution_distribution
      ? MEASURED
      : 'Contribution could not be measured, and the report will say why. Conclude with `entryPointsConfirmed: true`.',
  facts: ({ sections }) => ({
    ...(sections.contribution_distribution && pageOf(sections.contribution_distribution, 0, SHOWN_SHARES)),
  }),
  conclusion: z.strictObject({
    entryPointsConfirmed: z
      .literal(true)
      .describe('The entry points, with any added here, are the ways into the product.'),
    entryPoints: z.array(z.string().min(1)).optional().describe('Files or globs that the list lacks.'),
  }),
  async complete(draft, { entryPoints = [] }, context) {
    if (entryPoints.length > 0) await measure(draft, entryPoints, context);
  },
});
