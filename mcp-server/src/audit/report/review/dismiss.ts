// Dismissing a finding, which only the user does. There is no tool for it.

import { existsSync } from 'node:fs';
import * as z from 'zod';
import { Refusal, UsageError } from '../../../platform/errors.ts';
import { writeAtomic } from '../../../platform/files.ts';
import { someOf } from '../../../platform/text.ts';
import { applyDismissals, matchDismissals, readDismissals, today, writeDismissals } from '../../findings/dismissals.ts';
import { unresolvedIn } from '../../model/listed-findings.ts';
import type { Dismissal } from '../../model/schema/findings.ts';
import type { Report } from '../../model/schema/report.ts';
import { withIndexLocked } from '../artifacts.ts';
import { loadReport } from '../load.ts';
import { renderSarif } from '../sarif.ts';

export interface DismissalRequest {
  id: string;
  reason: string;
  until?: string;
}

/** Replaces an earlier dismissal of the same finding. */
async function dismissFinding(
  root: string,
  report: Report,
  { id, reason, until }: DismissalRequest,
): Promise<Dismissal> {
  if (reason.trim() === '') throw new UsageError('--reason is empty. Say why the finding needs no action.');
  if (until !== undefined && !z.iso.date().safeParse(until).success)
    throw new UsageError(`--until ${until} is not a date. Write it as ${today()}.`);
  if (until !== undefined && until < today()) throw new UsageError(`--until ${until} is in the past.`);
  const findings = unresolvedIn(report);
  const finding = findings.find((each) => each.id?.toLowerCase() === id.toLowerCase());
  if (!finding) {
    const ids = findings.flatMap((each) => each.id ?? []);
    throw new Refusal(
      `${id} matches no finding of the report, so nothing was dismissed. Its ids: ${someOf(ids, 30) || 'none'}.`,
    );
  }
  const { file, line, kind, severity, quote, symbol, description } = finding;
  const entry = {
    id: finding.id,
    file,
    line,
    kind,
    severity,
    quote,
    symbol,
    description,
    reason: reason.trim(),
    dismissed_on: today(),
    until,
  };
  await withIndexLocked(root, () => {
    const all = readDismissals(root);
    const matches = matchDismissals(all, findings);
    writeDismissals(root, [...all.filter((each) => matches.get(each) !== finding), entry]);
  });
  return entry;
}

/** The report with the project's dismissals as they are today, which may be newer than the report. */
export function withDismissals(root: string, report: Report): Report {
  const copy = structuredClone(report);
  applyDismissals(unresolvedIn(copy), readDismissals(root));
  return copy;
}

/** Dismisses a finding of the report at `path`, and brings the SARIF file beside it up to date. */
export async function dismissInReport(root: string, path: string, request: DismissalRequest): Promise<Dismissal> {
  const report = loadReport(path);
  const entry = await dismissFinding(root, report, request);
  const sarif = path.replace(/\.json$/, '.sarif');
  if (existsSync(sarif)) writeAtomic(sarif, renderSarif(withDismissals(root, report)));
  return entry;
}
