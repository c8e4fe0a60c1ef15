import * as z from 'zod';
import { isReviewer } from '../../agents/reviewer.ts';
import { Refusal } from '../../platform/errors.ts';
import { truncate } from '../../platform/text.ts';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import { checkCitation } from '../findings/citation.ts';
import { type Checked, checkClaim, citationInput, claimInput } from '../findings/claim.ts';
import { sourcesOf } from '../findings/for-audit.ts';
import { coverageOf, openBatches, readingOf } from '../findings/reading/batches.ts';
import { batchBrief } from '../findings/reading/brief.ts';
import { maskerFor } from '../findings/secrets.ts';
import {
  addFinding,
  awaitingSceptic,
  findingById,
  rankOf,
  recordsOf,
  refute,
  scepticInstruction,
} from '../findings/store.ts';
import { type Audit, updateAudit } from '../model/audit.ts';
import { severity } from '../model/schema/findings.ts';
import { currentPhase } from '../phases/flow/advance.ts';
import { closingCall } from '../phases/flow/status.ts';
import { pathField, requireAudit } from './target.ts';

const REASONS_CHARACTERS = 30_000;

function reasonOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  throw error;
}

function whatNext(
  audit: Audit,
  { caller, project }: ToolContext,
): { next: string; next_batch?: Record<string, unknown> } {
  if (caller.agentId) return { next: 'When every file of your batch is in filesRead, report back in one line.' };
  const open = audit.phase === 2 && audit.mode === 'full' ? openBatches(audit)[0] : undefined;
  if (open)
    return {
      next: 'Read `next_batch` in the same way, unless a reader agent has it.',
      next_batch: batchBrief(project, audit, open.batch),
    };
  const phase = currentPhase(audit);
  const sceptic = (audit.phase ?? 0) >= 6 ? scepticInstruction(audit) : undefined;
  return {
    next:
      sceptic ??
      (phase ? `When this phase has nothing more to record, call ${closingCall(phase)}.` : 'Call auditStatus.'),
  };
}

export const recordFindings = defineTool({
  name: 'recordFindings',
  description:
    "Records an audit's findings and the files that were read. Each quote is checked, and each claim that code is unused or not built is searched for. The good findings of a call are kept.",
  input: z.strictObject({
    findings: z
      // A malformed finding is rejected by itself, so the list takes anything.
      .array(z.union([claimInput, z.unknown()]))
      .max(200)
      .default([])
      .describe('One for each problem.'),
    filesRead: z
      .array(
        z.strictObject({
          file: z.string(),
          purpose: z.string().trim().min(1).describe('What it is for, in one line.'),
        }),
      )
      .default([])
      .describe('The files that you read to their end, whether or not they gave a finding.'),
    path: pathField,
  }),
  output: z.strictObject({
    accepted: z.array(z.object({ index: z.int(), id: z.string(), status: z.string(), merged: z.boolean().optional() })),
    rejected: z.array(z.object({ index: z.int(), reason: z.string() })),
    not_in_the_read: z
      .array(z.string())
      .optional()
      .describe('Of `filesRead`, those that are not source files of this audit.'),
    files_read: z.int(),
    files_total: z.int(),
    next: z.string(),
    next_batch: z.record(z.string(), z.unknown()).optional(),
  }),
  annotations: { readOnlyHint: false, idempotentHint: true },
  async handler({ findings, filesRead, path }, context) {
    const audit = await requireAudit(context, path);
    const sources = sourcesOf(audit, context.signal);
    const outcomes: (Checked | string)[] = [];
    for (const claim of findings) outcomes.push(await checkClaim(sources, claim, audit).catch(reasonOf));
    return updateAudit(context.project, audit.id, (draft) => {
      const accepted = [];
      const rejected = [];
      for (const [index, outcome] of outcomes.entries()) {
        try {
          if (typeof outcome === 'string') throw new Refusal(outcome);
          const { finding, merged } = addFinding(draft, outcome);
          accepted.push({ index, id: finding.id, status: finding.status, merged: merged || undefined });
        } catch (error) {
          rejected.push({ index, reason: reasonOf(error) });
        }
      }
      recordsOf(draft).rejected += rejected.length;
      const reading = readingOf(draft);
      const dealt = new Set(reading.batches.flat().map(({ file }) => file));
      const strangers: string[] = [];
      for (const { file: given, purpose } of filesRead) {
        const file = dealt.has(given) ? given : sources.open(given).file;
        if (dealt.has(file)) reading.read[file] = truncate(purpose, 200);
        else strangers.push(given);
      }
      const { next, next_batch } = whatNext(draft, context);
      return {
        accepted,
        rejected: rejected.map(({ index, reason }) => ({
          index,
          reason: truncate(reason, Math.floor(REASONS_CHARACTERS / rejected.length)),
        })),
        not_in_the_read: strangers.length > 0 ? strangers.slice(0, 50) : undefined,
        ...coverageOf(draft),
        next:
          rejected.length > 0
            ? `Send again only the rejected findings that you can mend, and drop the others. ${next}`
            : next,
        next_batch,
      };
    });
  },
});

export const judgeFinding = defineTool({
  name: 'judgeFinding',
  description:
    "Records a sceptic's verdict on one of the audit's findings. A refuted finding leaves the report, and is counted there.",
  input: z.strictObject({
    findingId: z.string().describe('Such as `F3`.'),
    verdict: z.enum(['upheld', 'refuted']).describe('`upheld` if you tried to refute it and could not.'),
    reason: z.string().trim().min(1).max(1500).describe('What you checked, and what it showed.'),
    evidence: citationInput.optional().describe('Needed to refute: the place that shows the finding wrong.'),
    severity: severity.optional().describe('If it is true, and less grave than was said.'),
    path: pathField,
  }),
  output: z.strictObject({
    status: z.enum(['confirmed', 'quote_checked', 'refuted']),
    awaiting: z.array(z.string()),
    next: z.string(),
  }),
  annotations: { readOnlyHint: false },
  async handler({ findingId, verdict, reason: given, evidence, severity: lowered, path }, context) {
    const audit = await requireAudit(context, path);
    if (verdict === 'refuted' && !evidence)
      throw new Refusal(
        'A refutation needs proof too. Give `evidence`: the file, line and quote that show the finding wrong.',
      );
    const sources = sourcesOf(audit, context.signal);
    const cited = evidence && (await checkCitation(sources, evidence));
    const subject = sources.open(findingById(audit, findingId).file);
    const reason = maskerFor(
      'text' in subject ? subject.text : '',
      true,
    )(cited ? `${given} (${cited.file}:${cited.line})` : given);
    // Only the hook can tell that the verdict comes from a context which did not make the claim.
    const independent = isReviewer(context.caller, 'stoa:sceptic');
    return updateAudit(context.project, audit.id, (draft) => {
      const finding = findingById(draft, findingId);
      const who = independent ? 'a sceptic' : 'the auditor, with no second reader';
      if (verdict === 'refuted') refute(draft, finding, `${reason} Refuted by ${who}.`);
      else {
        const isLowered = lowered !== undefined && rankOf({ severity: lowered }) > rankOf(finding);
        const [checks, verdictBy] = [finding.checks ?? [], ` by ${who}: ${reason}`];
        // A call that is repeated after its answer was lost is no second check.
        if (isLowered || !checks.some((check) => check.endsWith(verdictBy)))
          finding.checks = [
            ...checks,
            `Upheld${isLowered ? ` as ${lowered}, not ${finding.severity},` : ''}${verdictBy}`,
          ];
        if (isLowered) finding.severity = lowered;
        if (independent) finding.status = 'confirmed';
        recordsOf(draft).judged.push(findingId);
      }
      const awaiting = awaitingSceptic(draft);
      const onward =
        awaiting.length > 0
          ? `Still to judge: ${awaiting.join(', ')}.`
          : 'No critical finding awaits a verdict. Go on with the phase.';
      return {
        status: verdict === 'refuted' ? verdict : finding.status,
        awaiting,
        next: independent ? 'Report your verdict in one line and stop.' : onward,
      };
    });
  },
});
