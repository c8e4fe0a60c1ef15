import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { pageOfFindings } from '../findings/listing.ts';
import { requireJudged, scepticInstruction } from '../findings/store.ts';
import { evidenceOf, judgementsSlot } from '../scoring/evidence.ts';
import { dimensionsOf } from '../scoring/weights.ts';
import { definePhase } from './phase.ts';

const HOW = `Call scoreAudit {scores: {<dimension>: {score, justification, findingIds}}} with every key in \`dimensions\`. It does the arithmetic.
5 is exemplary, 4 sound with small faults, 3 usable with visible holes, 2 seriously flawed, 1 absent or failing. Judge in proportion to the project's scope, and let bugs weigh more than taste. A score below 4 cites the findings that lower it. \`against\` counts against the dimension that it names; a failure that is handled well is to Correctness's credit; a run that was not permitted lowers nothing.`;

export const scoringPhase = definePhase({
  number: 6,
  name: 'Scoring',
  inMini: true,
  guidance(audit) {
    if (judgementsSlot.get(audit)) return scepticInstruction(audit) ?? 'The scores are recorded.';
    return [scepticInstruction(audit), HOW].filter(Boolean).join('\n');
  },
  facts: (audit) => ({
    lens: audit.projectType,
    dimensions: dimensionsOf(audit.projectType),
    against: evidenceOf(audit).faults,
    tests: audit.sections.test_suite?.assessment,
    ...pageOfFindings(audit),
  }),
  conclusion: z.strictObject({}),
  complete(draft) {
    requireJudged(draft);
    if (!judgementsSlot.get(draft)) throw new Refusal(`No scores are recorded yet. ${HOW}`);
  },
});
