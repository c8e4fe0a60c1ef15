import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import { pageOfFindings } from '../findings/listing.ts';
import { batchBrief, readingInstruction } from '../findings/reading/brief.ts';
import { SCEPTIC_GUIDANCE } from '../findings/sceptic.ts';
import { findingById } from '../findings/store.ts';
import { updateAudit } from '../model/audit.ts';
import { concludePhase } from '../phases/flow/advance.ts';
import { type AuditStatus, describeStatus, publishStatus, repairStatus, statusOutput } from '../phases/flow/status.ts';
import { reportConclusion, writeReportsPhase } from '../phases/write-reports.ts';
import { pathField, requireAudit } from './target.ts';

async function conclude(
  context: ToolContext,
  path: string | undefined,
  phase: number,
  conclusion: unknown,
): Promise<AuditStatus> {
  const { agentType } = context.caller;
  if (agentType === 'stoa:reader' || agentType === 'stoa:sceptic')
    throw new Refusal('Only the auditor ends a phase. Report back and stop.');
  const found = await requireAudit(context, path);
  // With no phase left, the last call was cut off before it could close the audit.
  const audit =
    found.phase === null
      ? found
      : await updateAudit(context.project, found.id, async (draft) => {
          await concludePhase(draft, phase, conclusion, context);
          return draft;
        });
  await publishStatus(audit, context);
  return describeStatus(audit, context);
}

export const completePhase = defineTool({
  name: 'completePhase',
  description:
    "Ends the audit's current phase with what it concluded, and gives the next phase's measurements and guidance.",
  input: z.strictObject({
    phase: z.number().describe('The number of the phase under way.'),
    conclusion: z
      .record(z.string(), z.unknown())
      .default({})
      .describe("As the last answer's `conclusion_schema` says."),
    path: pathField,
  }),
  output: statusOutput,
  annotations: { readOnlyHint: false },
  masterOnly: true,
  handler: ({ path, phase, conclusion }, context) => conclude(context, path, phase, conclusion),
});

export const writeAuditReports = defineTool({
  name: 'writeAuditReports',
  description:
    'Ends phase 8 and the audit: writes the JSON report, its Markdown and the index, and gives the final message.',
  input: reportConclusion.extend({ path: pathField }),
  output: statusOutput,
  annotations: { readOnlyHint: false },
  masterOnly: true,
  handler: ({ path, ...conclusion }, context) => conclude(context, path, writeReportsPhase.number, conclusion),
});

export const auditStatus = defineTool({
  name: 'auditStatus',
  description:
    "Says what the audit's current phase still needs. Or hands out one batch of files, some findings, or the list of findings.",
  input: z.strictObject({
    batch: z.int().min(1).optional().describe("For a reader: this batch's unread files and leads."),
    findingId: z.string().optional().describe('For a sceptic: this finding, whole.'),
    findingIds: z
      .array(z.string())
      .min(1)
      .max(10)
      .optional()
      .describe('For a sceptic: these findings, whole, with their runs.'),
    findingsFrom: z.int().min(0).optional().describe('Lists the findings from this position, the gravest first.'),
    path: pathField,
  }),
  output: statusOutput.extend({ root: z.string().describe('The audited folder.') }),
  annotations: { readOnlyHint: false, idempotentHint: true },
  async handler({ batch, findingId, findingIds, findingsFrom, path }, context) {
    const audit = await requireAudit(context, path);
    const { root, phase } = audit;
    if (batch !== undefined)
      return { root, phase, guidance: readingInstruction(audit), facts: batchBrief(context.project, audit, batch) };
    if (findingId !== undefined)
      return { root, phase, guidance: SCEPTIC_GUIDANCE, facts: { finding: findingById(audit, findingId) } };
    if (findingIds !== undefined) {
      // A run may have refuted one since the sceptic was given its batch.
      const findings = audit.findings
        .filter(({ id }) => findingIds.includes(id))
        .map(({ excerpt: _, ...finding }) => finding);
      const gone = findingIds.filter((id) => !findings.some((finding) => finding.id === id));
      return {
        root,
        phase,
        guidance: SCEPTIC_GUIDANCE,
        facts: { findings, no_such_finding: gone.length > 0 ? gone : undefined },
      };
    }
    if (findingsFrom !== undefined)
      return { root, phase, guidance: 'Cite these by id.', facts: pageOfFindings(audit, findingsFrom) };
    await repairStatus(audit, context);
    return { root, ...describeStatus(audit, context) };
  },
});
