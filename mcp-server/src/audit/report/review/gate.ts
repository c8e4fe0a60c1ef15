// Whether a report lets a change through. No model takes part.
import { isDeepStrictEqual } from 'node:util';
import { someOf } from '../../../platform/text.ts';
import { applyDismissals } from '../../findings/dismissals.ts';
import { matchFindings, strictLikeness } from '../../findings/matching.ts';
import { changedBetween, hashesOf } from '../../findings/memory/scope.ts';
import { listProject } from '../../model/files.ts';
import { isOpen, type Listed, rankOf, unresolvedIn } from '../../model/listed-findings.ts';
import type { Dismissal, Finding } from '../../model/schema/findings.ts';
import type { Report } from '../../model/schema/report.ts';

export interface GateResult {
  open: Listed[];
  dismissed: Listed[];
  /** Those that the earlier report does not have. They are not honoured. */
  new_dismissals: Dismissal[];
  warnings: string[];
}

/** With `earlier`, a finding counts only if it is new since that report, or has become graver. */
export function applyGate(
  report: Report,
  failOn: Finding['severity'],
  dismissals: Dismissal[],
  earlier?: Report,
): GateResult {
  const isOld = (entry: Dismissal): boolean =>
    !earlier || (earlier.dismissals ?? []).some((each) => isDeepStrictEqual(each, entry));
  const findings = unresolvedIn(report).map((finding) => ({ ...finding }));
  const warnings = applyDismissals(findings, dismissals.filter(isOld));
  const known = matchFindings(findings, earlier ? unresolvedIn(earlier) : [], strictLikeness);
  const counted = findings.filter((finding) => {
    const before = known.get(finding);
    return rankOf(finding) <= rankOf({ severity: failOn }) && (!before || rankOf(finding) < rankOf(before));
  });
  return {
    open: counted.filter(isOpen).sort((a, b) => rankOf(a) - rankOf(b)),
    dismissed: counted.filter((finding) => !isOpen(finding)),
    new_dismissals: dismissals.filter((entry) => !isOld(entry)),
    warnings,
  };
}

export async function staleWarning(root: string, { memory }: Report): Promise<string[]> {
  const changed = memory ? changedBetween(memory.hashes, hashesOf(await listProject(root))) : [];
  return changed.length > 0 ? [`The report does not cover later changes to ${someOf(changed)}. Audit again.`] : [];
}
