import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { definePhase } from './phase.ts';

const MEASURED = `The server measured ten signals of style over each contributor's own lines. The figures and the verdict are settled; what they mean is yours to say.
1. Open the paired places under \`examples\`, and check that each gap is one of habit and not of subject matter.
2. Conclude with \`assessment\`: two to four sentences on whether the code reads as one hand or several, where the seams are, and whether they would slow a maintainer down.
Uniform style is no fault by itself, since a formatter or one model behind every agent explains it. A seam that breaks something is a \`cross_agent\` finding for recordFindings.`;

export const authorshipPhase = definePhase({
  number: 5,
  name: 'Authorship Cohesiveness',
  inMini: false,
  reference: ({ sections }) => sections.authorship_cohesiveness?.assessed === true && 'authorship',
  async begin(draft, context) {
    const { measureAuthorship } = await import('../team/authorship/measure.ts');
    draft.sections.authorship_cohesiveness = await measureAuthorship(draft.root, context);
  },
  guidance: ({ sections }) =>
    sections.authorship_cohesiveness?.assessed
      ? MEASURED
      : `${sections.authorship_cohesiveness ? 'There are no two voices to compare' : 'Measuring failed'}, so the report will say that authorship was not assessed. Complete this phase with an empty conclusion.`,
  facts: ({ sections: { authorship_cohesiveness: section } }) =>
    section?.assessed ? section : { assessed: false, assessment: section?.assessment },
  conclusion: z.strictObject({
    assessment: z
      .string()
      .trim()
      .max(4000)
      .optional()
      .describe('What the measured signals mean. Needed if they were assessed.'),
  }),
  complete({ sections }, { assessment }) {
    const section = sections.authorship_cohesiveness;
    if (!section) {
      // The format demands a verdict, and has none for this.
      const empty = { divergent_signal_count: 0, verdict: 'suspiciously_uniform' as const, signals: [] };
      sections.authorship_cohesiveness = { assessed: false, assessment: 'Not assessed: measuring failed.', ...empty };
    } else if (section.assessed) {
      if (!assessment)
        throw new Refusal('Give `assessment`: what the measured signals say about how this code was written.');
      section.assessment = `${section.assessment} ${assessment}`;
    }
  },
});
