// The audit's findings: adding, merging and withdrawing them.

import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { type Audit, slot } from '../model/audit.ts';
import { isSecurityFinding, provedBy, rankOf } from '../model/listed-findings.ts';
import { type Finding, finding as findingSchema } from '../model/schema/findings.ts';
import { judgementsSlot } from '../scoring/evidence.ts';
import type { Checked } from './claim.ts';
import { applyDismissals } from './dismissals.ts';
import { dismissalsSlot, setAsideIn, takeBack } from './earlier.ts';
import { matchFindings, strictLikeness } from './matching.ts';
import { similarity } from './wording.ts';

const findingRecords = z.object({
  issued: z.int(),
  rejected: z.int(),
  /** The latest of them, in the model's words. */
  rejectedClaims: z.array(z.string()).optional(),
  merged: z.int(),
  refuted: z.array(z.object({ finding: findingSchema, reason: z.string() })),
  /** The findings that a sceptic, or the auditor in its place, has examined. */
  judged: z.array(z.string()),
});
export type FindingRecords = z.infer<typeof findingRecords>;

const recordsSlot = slot('ledger', findingRecords);
const SAME_PROBLEM = 0.5;

/** Part of `audit`: on a draft, changes to it are saved. */
export function recordsOf(audit: Audit): FindingRecords {
  const records = recordsSlot.get(audit) ?? { issued: 0, rejected: 0, merged: 0, refuted: [], judged: [] };
  recordsSlot.set(audit, records);
  return records;
}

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

export function updateStatus(finding: Finding): void {
  finding.status = finding.upheld || provedBy(finding) ? 'confirmed' : 'quote_checked';
}

/** Returns a warning for each dismissal that has no effect. */
export function markDismissed(draft: Audit): string[] {
  const findings = [...draft.findings, ...setAsideIn(draft).map(({ finding }) => finding)];
  return applyDismissals(findings, dismissalsSlot.get(draft) ?? []);
}

/** A finding of the last audit that is recorded again keeps its id and its reproduction. */
function withIdentity(draft: Audit, checked: Checked): Finding {
  const earlier = setAsideIn(draft).map(({ finding }) => finding);
  const [known] = matchFindings(earlier, [checked]).keys();
  if (!known) return { id: `F${++recordsOf(draft).issued}`, ...checked };
  takeBack(draft, known.id);
  const finding: Finding = { ...checked, id: known.id };
  if (checked.repro || strictLikeness(known, checked) === 0) return finding;
  Object.assign(finding, { fix: checked.fix ?? known.fix, repro: known.repro, reproduction: known.reproduction });
  updateStatus(finding);
  return finding;
}

function merge(twin: Finding, checked: Checked, isJudged: boolean): void {
  if (rankOf(checked) < rankOf(twin) && (!isJudged || twin.carried)) {
    Object.assign(twin, { severity: checked.severity, description: checked.description });
  }
  twin.can_recur ||= checked.can_recur;
  twin.fix = checked.fix ?? twin.fix;
  twin.carried = undefined;
  // A probe that has proved the finding is never replaced, or an easier one could make it go away.
  if (checked.repro && twin.reproduction?.outcome !== 'reproduced') {
    Object.assign(twin, { repro: checked.repro, reproduction: undefined });
  }
}

export function addFinding(draft: Audit, checked: Checked): { finding: Finding; merged: boolean } {
  const records = recordsOf(draft);
  const refuted = records.refuted.find(({ finding }) => repeats(finding, checked));
  if (refuted) throw new Refusal(`This repeats ${refuted.finding.id}, which was refuted: ${refuted.reason}`);
  const twin = draft.findings.find((each) => repeats(each, checked));
  if (!twin) {
    const finding = withIdentity(draft, checked);
    draft.findings.push(finding);
    return { finding, merged: false };
  }
  records.merged++;
  const rank = rankOf(twin);
  merge(twin, checked, records.judged.includes(twin.id));
  if (rankOf(twin) < rank) records.judged = records.judged.filter((id) => id !== twin.id);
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
  takeBack(draft, finding.id);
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

export function requireKnownFindings(audit: Audit, ids: string[]): void {
  for (const id of ids) findingById(audit, id);
}
