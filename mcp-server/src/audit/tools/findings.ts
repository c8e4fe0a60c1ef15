import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { truncate } from '../../platform/text.ts';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import { type Checked, checkClaim, claimInput } from '../findings/claim.ts';
import { sourcesOf } from '../findings/for-audit.ts';
import { claimFixed } from '../findings/memory/changes.ts';
import { coverageOf, openBatches, readingOf } from '../findings/reading/batches.ts';
import { batchBrief } from '../findings/reading/brief.ts';
import { reproduceInstruction } from '../findings/repro.ts';
import { scepticInstruction } from '../findings/sceptic.ts';
import { addFinding, markDismissed, recordsOf } from '../findings/store.ts';
import { type Audit, updateAudit } from '../model/audit.ts';
import { currentPhase } from '../phases/flow/advance.ts';
import { closingCall } from '../phases/flow/status.ts';
import { pathField, requireAudit } from './target.ts';

const KEPT_REJECTED = 100;
const REASONS_CHARACTERS = 30_000;

function reasonOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** Keeps their words, so that a summary cannot bring them back. */
function noteRejected(draft: Audit, claims: unknown[]): void {
  const records = recordsOf(draft);
  const texts = claims.flatMap(
    (claim) => z.object({ description: z.string() }).safeParse(claim).data?.description ?? [],
  );
  records.rejected += claims.length;
  records.rejectedClaims = [...(records.rejectedClaims ?? []), ...texts.map((text) => truncate(text, 300))].slice(
    -KEPT_REJECTED,
  );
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
  const sceptic =
    (audit.phase ?? 0) >= 6 ? [reproduceInstruction(audit), scepticInstruction(audit)].filter(Boolean).join(' ') : '';
  return {
    next:
      sceptic ||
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
    fixed: z
      .array(
        z.strictObject({
          id: z.string(),
          reason: z.string().trim().min(1).max(500).describe('The change that mended it.'),
        }),
      )
      .default([])
      .describe('Findings of the last audit that you saw mended in a file that you read.'),
    path: pathField,
  }),
  output: z.strictObject({
    accepted: z.array(z.object({ index: z.int(), id: z.string(), status: z.string(), merged: z.boolean().optional() })),
    rejected: z.array(z.object({ index: z.int(), reason: z.string() })),
    not_in_the_read: z
      .array(z.string())
      .optional()
      .describe('Of `filesRead`, those that are not source files of this audit.'),
    not_fixed: z.array(z.string()).optional().describe('Why some of `fixed` were not accepted.'),
    files_read: z.int(),
    files_total: z.int(),
    next: z.string(),
    next_batch: z.record(z.string(), z.unknown()).optional(),
  }),
  annotations: { readOnlyHint: false, idempotentHint: true },
  async handler({ findings, filesRead, fixed, path }, context) {
    const audit = await requireAudit(context, path);
    const sources = sourcesOf(audit, context.signal);
    const outcomes: (Checked | string)[] = [];
    for (const claim of findings) outcomes.push(await checkClaim(sources, claim, audit).catch(reasonOf));
    return updateAudit(context.project, audit.id, async (draft) => {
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
      noteRejected(
        draft,
        rejected.map(({ index }) => findings[index]),
      );
      markDismissed(draft);
      const notFixed: string[] = [];
      for (const { id, reason } of fixed)
        await claimFixed(draft, sources, id, reason).catch((error) => notFixed.push(reasonOf(error)));
      const reading = readingOf(draft);
      const transcript = filesRead.length > 0 && context.caller.transcriptPath;
      if (transcript) reading.transcripts = [...new Set([...(reading.transcripts ?? []), transcript])];
      const dealt = new Set(reading.batches.flat().map(({ file }) => file));
      const strangers: string[] = [];
      for (const { file: given, purpose } of filesRead) {
        const file = dealt.has(given) ? given : sources.open(given).file;
        if (dealt.has(file)) reading.read[file] = truncate(purpose, 200);
        else if (!Object.hasOwn(reading.carried ?? {}, file)) strangers.push(given);
      }
      const { next, next_batch } = whatNext(draft, context);
      return {
        accepted,
        rejected: rejected.map(({ index, reason }) => ({
          index,
          reason: truncate(reason, Math.floor(REASONS_CHARACTERS / rejected.length)),
        })),
        not_in_the_read: strangers.length > 0 ? strangers.slice(0, 50) : undefined,
        not_fixed: notFixed.length > 0 ? notFixed : undefined,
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
