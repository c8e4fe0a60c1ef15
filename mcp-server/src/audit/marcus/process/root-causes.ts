// A root cause is stated by the model, and its evidence is filled in from what the audit has verified.
import * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import type { Audit } from '../../model/audit.ts';
import { type Attribution, blame, canRecur, rootCause } from '../../model/schema/process-evidence.ts';
import { excerpt } from '../data/excerpt.ts';
import type { KeptEvidence } from './store.ts';

export const statedCause = z.strictObject({
  problem: z.string().trim().min(1).describe('What went wrong.'),
  rootCause: rootCause.describe('Why.'),
  blame: blame.describe('An agent that followed a bad spec is not blamed for it.'),
  evidence: z
    .array(z.string())
    .min(1)
    .describe('Ids of findings, signals, discrepancies or tasks, or the pane of a completed interview.'),
  agent: z.string().optional().describe("The agent's label, if it concerns one."),
  canRecur,
});

function processText(audit: Audit, { timelines }: KeptEvidence, id: string): string | undefined {
  const section = audit.sections.process_evidence;
  const signal = section?.process_findings.find((each) => each.id === id);
  if (signal) return `${id}: ${signal.description}`;
  const discrepancy = section?.api_log_discrepancies?.find((each) => each.id === id);
  if (discrepancy) return `${id}: ${discrepancy.finding}`;
  const interview = section?.agent_interviews?.find((each) => each.pane_id === id && each.status === 'completed');
  if (interview) return `Interview of ${interview.agent_label}`;
  const task = timelines.find(({ taskId }) => taskId === id);
  return task && `Task "${excerpt(task.name, 80)}": ${excerpt(task.description) || 'no description'}`;
}

export function attribute(audit: Audit, kept: KeptEvidence, stated: z.output<typeof statedCause>): Attribution {
  const code: string[] = [];
  const process: string[] = [];
  for (const id of new Set(stated.evidence)) {
    const finding = audit.findings.find((each) => each.id === id);
    const text = processText(audit, kept, id);
    if (finding) code.push(`${id} at ${finding.file}:${finding.line}`);
    else if (text) process.push(text);
    else {
      throw new Refusal(
        `${JSON.stringify(id)} is no finding, signal, discrepancy, task or completed interview of this audit, or it was dismissed.`,
      );
    }
  }
  return {
    problem: stated.problem,
    root_cause: stated.rootCause,
    blame: stated.blame,
    agent_label: stated.agent,
    code_evidence: code.join('; ') || undefined,
    process_evidence: process.join('; ') || undefined,
    can_recur: stated.canRecur,
  };
}
