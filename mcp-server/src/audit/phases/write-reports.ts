import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { someOf } from '../../platform/text.ts';
import { earlierSlot } from '../findings/earlier.ts';
import { pageOfFindings } from '../findings/listing.ts';
import { checkProse } from '../findings/prose.ts';
import { measureCoverage } from '../findings/reading/coverage.ts';
import { recheckFindings } from '../findings/recheck.ts';
import { requireJudged, scepticInstruction } from '../findings/sceptic.ts';
import { requireKnownFindings } from '../findings/store.ts';
import { writeArtifacts, writtenSlot } from '../report/artifacts.ts';
import { assembleReport } from '../report/assemble.ts';
import { evidenceOf, judgementsSlot, scoresOf } from '../scoring/evidence.ts';
import { callsForGlobal, recommendationInput } from '../scoring/recommendations.ts';
import { judgementProblems, totalOf } from '../scoring/rules.ts';
import { definePhase } from './phase.ts';
import { checkStatements } from './statements.ts';

const GLOBAL_MEANS =
  "It changes how future work is run: the agents' orchestration, or where people did the work, the team's practice.";

export const reportConclusion = z.strictObject({
  summary: z
    .string()
    .trim()
    .min(1)
    .max(4000)
    .describe('The verdict in three to five sentences, for someone who reads nothing else.'),
  strengths: z.array(z.string().trim().min(1)).max(10).default([]).describe('What is done well, and where.'),
  recommendations: z.array(recommendationInput).max(40).describe('The most important first.'),
  formats: z
    .array(z.enum(['html', 'sarif']))
    .default([])
    .describe('Further formats, if the user asked for them.'),
});

export const writeReportsPhase = definePhase({
  number: 8,
  name: 'Write Reports',
  inMini: true,
  guidance(audit) {
    const reasons = callsForGlobal(audit);
    return [
      scepticInstruction(audit),
      'Write the summary, the strengths and the recommendations. State no fault, test result or coverage that is not among the findings or measurements.',
      audit.mode === 'mini' && 'The Markdown shows the first three recommendations.',
      reasons.length > 0 &&
        `At least one must have scope "global" or "both", because ${someOf(reasons)}. ${GLOBAL_MEANS}`,
    ]
      .filter(Boolean)
      .join(' ');
  },
  facts: (audit) => ({
    weighted_total: totalOf(audit.projectType, scoresOf(audit)),
    fixed: earlierSlot.get(audit)?.fixed.map(({ id }) => id),
    smoke_test: audit.sections.runtime_smoke_test?.verdict,
    ...pageOfFindings(audit),
  }),
  conclusion: reportConclusion,
  async complete(draft, { summary, strengths, recommendations, formats }, context) {
    if (!draft.sections.runtime_smoke_test)
      throw new Refusal('No smoke test was attempted, so there can be no report.');
    requireJudged(draft);
    requireKnownFindings(
      draft,
      recommendations.flatMap(({ finding_ids }) => finding_ids ?? []),
    );
    const stale = judgementProblems(judgementsSlot.get(draft) ?? {}, evidenceOf(draft));
    if (stale.length > 0) {
      throw new Refusal(
        `The findings have changed since the scoring. ${stale.join(' ')} Call scoreAudit with those dimensions and a \`reason\`.`,
      );
    }
    const reasons = callsForGlobal(draft);
    if (reasons.length > 0 && recommendations.every(({ scope }) => scope === 'project')) {
      throw new Refusal(
        `Add a recommendation with scope "global" or "both", because ${someOf(reasons)}. ${GLOBAL_MEANS}`,
      );
    }
    await checkProse(draft, [summary, strengths, recommendations], context.signal);
    const coverage = await measureCoverage(draft, context.signal);
    const { files_read, files_carried = 0, files_total } = coverage.counts;
    checkStatements(draft, [summary, ...strengths], { read: files_read + files_carried, total: files_total });
    recheckFindings(draft, context.signal);
    const standing = new Set(draft.findings.map(({ id }) => id));
    draft.sections.strengths = strengths;
    draft.sections.recommendations = recommendations
      .map((each, index) => ({
        ...each,
        priority: each.priority ?? index + 1,
        finding_ids: each.finding_ids?.filter((id) => standing.has(id)),
      }))
      .sort((a, b) => a.priority - b.priority);
    const written = await writeArtifacts(
      draft.root,
      await assembleReport(draft, { summary, coverage }, context),
      formats,
    );
    writtenSlot.set(draft, written);
    draft.reportPath = written.json;
  },
});
