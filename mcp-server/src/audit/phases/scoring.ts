import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { truncate } from '../../platform/text.ts';
import { earlierSlot } from '../findings/earlier.ts';
import { pageOfFindings } from '../findings/listing.ts';
import { reproduceInstruction } from '../findings/repro.ts';
import { requireJudged, scepticInstruction } from '../findings/sceptic.ts';
import type { Audit } from '../model/audit.ts';
import { evidenceOf, judgementsSlot } from '../scoring/evidence.ts';
import { dimensionsOf } from '../scoring/weights.ts';
import { definePhase } from './phase.ts';

const HOW = `Call scoreAudit {scores: {<dimension>: {score, justification, findingIds}}} with every key in \`dimensions\`. It does the arithmetic.
5 is exemplary, 4 sound with small faults, 3 usable with visible holes, 2 seriously flawed, 1 absent or failing. Judge in proportion to the project's scope, and let bugs weigh more than taste. A score below 4 cites the findings that lower it. \`against\` counts against the dimension that it names; a failure that is handled well is to Correctness's credit; a run that was not permitted lowers nothing. stoa caps a dimension at 2 while a critical finding is open, and at 3.5 for a major one, a failed suite or a broken feature.`;
const KEEP =
  'A dimension in `earlier_scores` keeps its score unless you send it, so send only those that are missing there or that the changes affect.';

function earlierScores(audit: Audit): Record<string, string> | undefined {
  const scores = Object.entries(earlierSlot.get(audit)?.scores ?? {});
  const lines = scores.map(([key, { score, justification, findingIds }]) => [
    key,
    `${score}: ${truncate(justification, 200)} ${findingIds.join(' ')}`.trim(),
  ]);
  return lines.length > 0 ? Object.fromEntries(lines) : undefined;
}

export const scoringPhase = definePhase({
  number: 6,
  name: 'Scoring',
  inMini: true,
  guidance(audit) {
    if (judgementsSlot.get(audit)) return scepticInstruction(audit) ?? 'The scores are recorded.';
    const reproduce = reproduceInstruction(audit);
    const sceptics = scepticInstruction(audit);
    const first =
      reproduce && sceptics
        ? `${reproduce} Then, for the findings that it did not refute: ${sceptics}`
        : (reproduce ?? sceptics);
    return [first, HOW, earlierScores(audit) && KEEP].filter(Boolean).join('\n');
  },
  facts: (audit) => ({
    lens: audit.projectType,
    dimensions: dimensionsOf(audit.projectType),
    against: evidenceOf(audit).faults,
    tests: audit.sections.test_suite?.assessment,
    earlier_scores: earlierScores(audit),
    ...pageOfFindings(audit),
  }),
  conclusion: z.strictObject({}),
  complete(draft) {
    requireJudged(draft);
    if (!judgementsSlot.get(draft)) throw new Refusal(`No scores are recorded yet. ${HOW}`);
  },
});
