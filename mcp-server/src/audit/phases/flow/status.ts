// Where an audit stands: for the model, the state file, the Stop hook and the progress file.
import { join } from 'node:path';
import * as z from 'zod';
import { readText } from '../../../platform/files.ts';
import { pluginRoot } from '../../../platform/plugin-root.ts';
import { plural } from '../../../platform/text.ts';
import { endWorkflow, recordStep } from '../../../workflow/lifecycle.ts';
import { readWorkflow, type Step, saveClosingReport } from '../../../workflow/record.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import type { Audit } from '../../model/audit.ts';
import { writtenSlot } from '../../report/artifacts.ts';
import type { Phase } from '../phase.ts';
import { currentPhase } from './advance.ts';
import { closingMessage } from './closing.ts';
import { syncProgress } from './progress.ts';

export const statusOutput = z.object({
  phase: z.number().nullable().describe('The phase under way; null once the audit is over.'),
  name: z.string().optional(),
  skipped: z.array(z.string()).optional().describe('The phases that were just passed over, and why.'),
  guidance: z.string().describe('What to do now.'),
  method: z.string().optional().describe('How to judge in this phase.'),
  facts: z.record(z.string(), z.unknown()).optional().describe('What the server measured for this phase.'),
  next: z.string().optional().describe('The call that ends this phase.'),
  conclusion_schema: z.record(z.string(), z.unknown()).optional().describe('What that call takes.'),
  reports: z.record(z.string(), z.string()).optional().describe('The files that were written, by format.'),
  final_message: z.string().optional(),
  warnings: z.array(z.string()).optional(),
});

export type AuditStatus = z.infer<typeof statusOutput>;

export function closingCall({ number, conclusion }: Phase): string {
  const fields = Object.entries(conclusion.shape).map(([key, field]) =>
    z.safeParse(field, undefined).success ? `${key}?` : key,
  );
  if (number === 8) return `writeAuditReports {${fields.join(', ')}}`;
  return `completePhase {phase: ${number}${fields.length > 0 ? `, conclusion: {${fields.join(', ')}}` : ''}}`;
}

export function stepOf(audit: Audit, phase: Phase): Step {
  const done = audit.ended.filter(({ status }) => status === 'complete').map(({ name }) => name);
  const where = `The ${audit.mode} audit of ${audit.root} is in phase ${phase.number} (${phase.name})`;
  return {
    phase: String(phase.number),
    phaseName: phase.name,
    nextAction: `Call auditStatus, do what it says, then ${closingCall(phase)}`,
    context: `${where}, with the ${audit.projectType} lens.\nComplete: ${done.join(', ') || 'no phase yet'}.\nWhen this phase began there were ${plural(audit.findings.length, 'finding')}.`,
    briefing: `${where}, and no report is written yet. Call auditStatus: it says what this phase still needs. End the phase with ${closingCall(phase)}, and go on until a tool gives you the final message.`,
    background:
      'Findings and files read are on disk; do not repeat them. The method is in the stoa:code-audit skill. Change no file of the project.',
  };
}

export function describeStatus(audit: Audit, context: ToolContext): AuditStatus {
  const lastDone = audit.ended.findLastIndex(({ status }) => status === 'complete');
  const passed = audit.ended.slice(lastDone + 1).map(({ phase, name, reason }) => `${phase} ${name}: ${reason}`);
  const skipped = passed.length > 0 ? passed : undefined;
  const phase = currentPhase(audit);
  if (!phase) {
    const { warnings, ...reports } = writtenSlot.get(audit) ?? { warnings: [] };
    const guidance =
      'The audit is over. Give the user `final_message` as your last message, word for word: a launcher waits for its first line.';
    return { phase: null, skipped, guidance, reports, final_message: closingMessage(audit, context.cwd), warnings };
  }
  const reference = phase.reference?.(audit);
  const { $schema: _dialect, ...schema } = z.toJSONSchema(phase.conclusion, { io: 'input', unrepresentable: 'any' });
  return {
    phase: phase.number,
    name: phase.name,
    skipped,
    guidance: phase.guidance(audit),
    method: reference
      ? (readText(join(pluginRoot(), 'skills/code-audit/references', `${reference}.md`)) ?? undefined)
      : undefined,
    facts: phase.facts?.(audit, context),
    next: `Then call ${closingCall(phase)}.`,
    conclusion_schema: Object.keys(phase.conclusion.shape).length > 0 ? schema : undefined,
    warnings: audit.notes.length > 0 ? audit.notes : undefined,
  };
}

/** Shows a saved audit everywhere. Doing it again does no harm, which is how a crash half way is mended. */
export async function publishStatus(audit: Audit, context: ToolContext): Promise<void> {
  const { project } = context;
  syncProgress(project, audit);
  const phase = currentPhase(audit);
  if (phase) {
    await recordStep(project, audit.id, stepOf(audit, phase));
    return;
  }
  saveClosingReport(project, audit.id, closingMessage(audit, context.cwd));
  await endWorkflow(project, audit.id);
}

/** Catches up after a crash. Merely asking where the audit stands is no step, and must not reset the Stop hook's count. */
export async function repairStatus(audit: Audit, context: ToolContext): Promise<void> {
  const shown = readWorkflow(context.project, audit.id)?.step.phase;
  if (shown !== String(audit.phase)) await publishStatus(audit, context);
}
