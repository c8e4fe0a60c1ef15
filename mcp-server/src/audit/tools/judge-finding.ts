import * as z from 'zod';
import { isReviewer, requireReviewer } from '../../agents/reviewer.ts';
import { Refusal } from '../../platform/errors.ts';
import { defineTool } from '../../workflow/tool.ts';
import { checkCitation } from '../findings/citation.ts';
import { citationInput } from '../findings/claim.ts';
import { sourcesOf } from '../findings/for-audit.ts';
import { awaitingSceptic } from '../findings/sceptic.ts';
import { maskerFor } from '../findings/secrets.ts';
import { findingById, recordsOf, refute, updateStatus } from '../findings/store.ts';
import { updateAudit } from '../model/audit.ts';
import { rankOf } from '../model/listed-findings.ts';
import { type Finding, severity } from '../model/schema/findings.ts';
import { pathField, requireAudit } from './target.ts';

function uphold(finding: Finding, verdictBy: string, lowered: Finding['severity'] | undefined): void {
  const isLowered = lowered !== undefined && rankOf({ severity: lowered }) > rankOf(finding);
  const checks = finding.checks ?? [];
  // A call that is repeated after its answer was lost is no second check.
  if (isLowered || !checks.some((check) => check.endsWith(verdictBy))) {
    finding.checks = [...checks, `Upheld${isLowered ? ` as ${lowered}, not ${finding.severity},` : ''}${verdictBy}`];
  }
  if (isLowered) finding.severity = lowered;
}

export const judgeFinding = defineTool({
  name: 'judgeFinding',
  description:
    "Records a sceptic's verdict on one of the audit's findings. A refuted finding leaves the report, and is counted there.",
  input: z.strictObject({
    findingId: z.string().describe('Such as `F3`.'),
    verdict: z.enum(['upheld', 'refuted']).describe('`upheld` if you tried to refute it and could not.'),
    reason: z.string().trim().min(1).max(1500).describe('What you checked, and what it showed.'),
    evidence: citationInput
      .optional()
      .describe('The place that decided it. Refuting needs it, and upholding confirms nothing without it.'),
    severity: severity.optional().describe('If it is true, and less grave than was said.'),
    path: pathField,
  }),
  output: z.strictObject({
    status: z.enum(['confirmed', 'quote_checked', 'refuted']),
    awaiting: z.array(z.string()).describe('The critical findings that are still to be judged.'),
    awaiting_major: z.array(z.string()).describe('The major ones, which hold up no phase.'),
    next: z.string(),
  }),
  annotations: { readOnlyHint: false },
  async handler({ findingId, verdict, reason: given, evidence, severity: lowered, path }, context) {
    const audit = await requireAudit(context, path);
    if (verdict === 'refuted' && !evidence) {
      throw new Refusal(
        'A refutation needs proof too. Give `evidence`: the file, line and quote that show the finding wrong.',
      );
    }
    const sources = sourcesOf(audit, context.signal);
    const cited = evidence && (await checkCitation(sources, evidence));
    const subject = sources.open(findingById(audit, findingId).file);
    const mask = maskerFor('text' in subject ? subject.text : '', true);
    const reason = mask(cited ? `${given} (${cited.file}:${cited.line})` : given);
    const isSceptic = isReviewer(context.caller, 'stoa:sceptic');
    const who = isSceptic ? `a sceptic${cited ? '' : ' that quoted nothing'}` : 'the auditor, with no second reader';
    return updateAudit(context.project, audit.id, (draft) => {
      const finding = findingById(draft, findingId);
      if (verdict === 'refuted') {
        if (finding.reproduction?.outcome === 'reproduced')
          requireReviewer(context.caller, { reviewer: 'stoa:sceptic' });
        refute(draft, finding, `${reason} Refuted by ${who}.`);
      } else {
        uphold(finding, ` by ${who}: ${reason}`, lowered);
        if (isSceptic && cited) finding.upheld = true;
        if (finding.status !== 'confirmed') updateStatus(finding);
        recordsOf(draft).judged.push(findingId);
      }
      const [awaiting, major] = [awaitingSceptic(draft, 'critical'), awaitingSceptic(draft, 'major')];
      const left = [...awaiting, ...major];
      const onward =
        left.length > 0 ? `Still to judge: ${left.join(', ')}.` : 'No finding awaits a verdict. Go on with the phase.';
      const unquoted = cited ? '' : 'Without `evidence` this verdict confirms nothing. ';
      return {
        status: verdict === 'refuted' ? verdict : finding.status,
        awaiting,
        awaiting_major: major,
        next: isSceptic ? `${unquoted}Once each of your findings is judged, report your verdicts and stop.` : onward,
      };
    });
  },
});
