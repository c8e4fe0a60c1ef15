// The audit's findings: adding, merging, and what a sceptic decides.
import { Refusal } from '../../platform/errors.ts';
import { type Audit, slot } from '../model/audit.ts';
import { isSecurityFinding } from '../model/listed-findings.ts';
import { type Finding, severity } from '../model/schema/findings.ts';
import { judgementsSlot } from '../scoring/evidence.ts';
import type { Checked } from './claim.ts';
import { similarity } from './wording.ts';

export interface FindingRecords {
  issued: number;
  rejected: number;
  merged: number;
  refuted: { finding: Finding; reason: string }[];
  /** The findings that a sceptic, or the auditor in its place, has examined. */
  judged: string[];
}

const recordsSlot = slot<FindingRecords>('ledger');
const SAME_PROBLEM = 0.5;

/** Part of `audit`: on a draft, changes to it are saved. */
export function recordsOf(audit: Audit): FindingRecords {
  const records = recordsSlot.get(audit) ?? { issued: 0, rejected: 0, merged: 0, refuted: [], judged: [] };
  recordsSlot.set(audit, records);
  return records;
}

export const rankOf = (finding: Pick<Finding, 'severity'>): number => severity.options.indexOf(finding.severity);

/** The gravest first, and among the critical ones security, whatever weight the lens gives it. */
export function bySeverity(findings: Finding[]): Finding[] {
  return findings.toSorted(
    (a, b) => rankOf(a) - rankOf(b) || Number(isSecurityFinding(b)) - Number(isSecurityFinding(a)),
  );
}

function repeats(a: Checked, b: Checked): boolean {
  if (a.file !== b.file || a.kind !== b.kind) return false;
  if (a.kind === 'ghost_code' && a.symbol && b.symbol) return a.symbol === b.symbol;
  const lastLine = ({ line, quote }: Checked): number => line + quote.trim().split('\n').length - 1;
  return a.line <= lastLine(b) && b.line <= lastLine(a) && similarity(a.description, b.description) >= SAME_PROBLEM;
}

export function addFinding(draft: Audit, checked: Checked): { finding: Finding; merged: boolean } {
  const records = recordsOf(draft);
  const refuted = records.refuted.find(({ finding }) => repeats(finding, checked));
  if (refuted) throw new Refusal(`This repeats ${refuted.finding.id}, which was refuted: ${refuted.reason}`);
  const twin = draft.findings.find((each) => repeats(each, checked));
  if (!twin) {
    const finding = { id: `F${++records.issued}`, ...checked };
    draft.findings.push(finding);
    return { finding, merged: false };
  }
  records.merged++;
  if (rankOf(checked) < rankOf(twin) && !records.judged.includes(twin.id)) {
    Object.assign(twin, { severity: checked.severity, description: checked.description });
  }
  twin.can_recur ||= checked.can_recur;
  return { finding: twin, merged: true };
}

export function findingById(audit: Audit, id: string): Finding {
  const finding = audit.findings.find((each) => each.id === id);
  if (finding) return finding;
  const refuted = recordsOf(audit).refuted.some((each) => each.finding.id === id);
  throw new Refusal(
    refuted
      ? `${id} has been refuted already.`
      : `There is no finding ${id}. auditStatus {findingsFrom: 0} lists them.`,
  );
}

export function refute(draft: Audit, finding: Finding, reason: string): void {
  recordsOf(draft).refuted.push({ finding, reason });
  withdraw(draft, finding);
}

export function withdraw(draft: Audit, finding: Finding): void {
  for (const grade of draft.sections.agent_grades ?? []) {
    grade.finding_ids = grade.finding_ids?.filter((id) => id !== finding.id);
    const own = draft.findings.filter(({ id }) => grade.finding_ids?.includes(id));
    if (finding.kind === 'ghost_code' && finding.contributor === grade.agent_label)
      grade.ghost_code_introduced = own.some(({ kind }) => kind === 'ghost_code');
  }
  draft.findings = draft.findings.filter((each) => each !== finding);
  for (const judgement of Object.values(judgementsSlot.get(draft) ?? {})) {
    judgement.findingIds = judgement.findingIds.filter((id) => id !== finding.id);
  }
}

export function awaitingSceptic(audit: Audit): string[] {
  const { judged } = recordsOf(audit);
  return audit.findings
    .filter(({ id, severity }) => severity === 'critical' && !judged.includes(id))
    .map(({ id }) => id);
}

/** What to do about critical findings that nobody has tried to refute; undefined if there are none. */
export function scepticInstruction(audit: Audit): string | undefined {
  const ids = awaitingSceptic(audit);
  if (ids.length === 0) return undefined;
  return `Critical findings need a second opinion: ${ids.join(', ')}. Start one stoa:sceptic agent for each, all in one message, with only the prompt "Examine finding ${ids[0]}." (its own id). If they run in the background, end your turn to wait for them. Without subagents, try to refute each yourself and call judgeFinding {findingId, verdict: "upheld" | "refuted", reason, evidence?}.`;
}

export function requireJudged(audit: Audit): void {
  const instruction = scepticInstruction(audit);
  if (instruction) throw new Refusal(instruction);
}

export function requireKnownFindings(audit: Audit, ids: string[]): void {
  for (const id of ids) findingById(audit, id);
}
