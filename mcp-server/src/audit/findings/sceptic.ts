// Every critical and major finding goes to a sceptic. Only a critical one that has not gone holds up the audit.
import { Refusal } from '../../platform/errors.ts';
import type { Audit } from '../model/audit.ts';
import { isOpen } from '../model/listed-findings.ts';
import type { Finding } from '../model/schema/findings.ts';
import { recordsOf } from './store.ts';

const BATCH_SIZE = 6;
const SCEPTICS_AT_ONCE = 8;

export const SCEPTIC_GUIDANCE =
  'Read the cited code and what calls it, and try to show that each finding is wrong. A `reproduction` is a real run, but its probe may expect the wrong thing. For each, call judgeFinding {findingId, verdict, reason, evidence: {file, line, quote}, severity?}, quoting the line that decided it.';

function unjudged(audit: Audit, severities: Finding['severity'][]): Finding[] {
  const { judged } = recordsOf(audit);
  return audit.findings.filter(
    (each) => severities.includes(each.severity) && isOpen(each) && !judged.includes(each.id),
  );
}

export function awaitingSceptic(audit: Audit, severity: Finding['severity']): string[] {
  return unjudged(audit, [severity]).map(({ id }) => id);
}

/** Findings in one file go to one sceptic, which then reads that file once. */
function batchesOf(findings: Finding[]): string[] {
  const ids = findings.toSorted((a, b) => a.file.localeCompare(b.file)).map(({ id }) => id);
  const size = Math.ceil(ids.length / Math.ceil(ids.length / BATCH_SIZE));
  return Array.from({ length: Math.ceil(ids.length / size) }, (_, at) =>
    ids.slice(at * size, (at + 1) * size).join(', '),
  );
}

/** What to do about the findings that nobody has tried to refute; undefined if there are none. */
export function scepticInstruction(audit: Audit): string | undefined {
  const findings = unjudged(audit, ['critical', 'major']);
  if (findings.length === 0) return undefined;
  const [critical, major] = [awaitingSceptic(audit, 'critical'), awaitingSceptic(audit, 'major')];
  const prompts = batchesOf(findings)
    .slice(0, SCEPTICS_AT_ONCE)
    .map((ids) => `"Examine findings ${ids}."`);
  return [
    critical.length > 0 && `Critical findings need a second opinion: ${critical.join(', ')}.`,
    major.length > 0 && `Major findings should have one: ${major.join(', ')}.`,
    `Start one stoa:sceptic agent (give it no name) for each of these prompts, all in one message: ${prompts.join(' ')}`,
    'If they run in the background, end your turn to wait for them.',
    'Without subagents, try to refute each yourself and call judgeFinding {findingId, verdict: "upheld" | "refuted", reason, evidence}.',
  ]
    .filter(Boolean)
    .join(' ');
}

export function requireJudged(audit: Audit): void {
  if (awaitingSceptic(audit, 'critical').length > 0) throw new Refusal(scepticInstruction(audit) ?? '');
}
