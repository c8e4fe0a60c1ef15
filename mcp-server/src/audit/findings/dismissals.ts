// The findings that the user has decided to live with. They are kept in a file that is committed beside the reports.
import { join } from 'node:path';
import * as z from 'zod';
import { defineStore } from '../../workflow/store.ts';
import { REPORTS_FOLDER } from '../model/files.ts';
import { type Listed, rankOf } from '../model/listed-findings.ts';
import { type Dismissal, dismissal } from '../model/schema/findings.ts';
import { matchFindings, strictLikeness } from './matching.ts';

export const DISMISSALS_FILE = `${REPORTS_FOLDER}/dismissals.json`;

const store = defineStore(z.array(dismissal.loose()));

export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

export function readDismissals(root: string): Dismissal[] {
  return store.read(join(root, DISMISSALS_FILE)) ?? [];
}

export function writeDismissals(root: string, dismissals: Dismissal[]): void {
  store.write(join(root, DISMISSALS_FILE), dismissals);
}

/** A dismissal covers one finding. It does not reach a copy in another file, or a finding that has become graver. */
export function matchDismissals<Found extends Listed>(
  dismissals: Dismissal[],
  findings: Found[],
): Map<Dismissal, Found> {
  return matchFindings(dismissals, findings, (entry, finding) =>
    (entry.file === finding.file || entry.id === finding.id) && rankOf(finding) >= rankOf(entry)
      ? strictLikeness(entry, finding)
      : 0,
  );
}

/** Marks the findings that are dismissed today, and no others. Returns a warning for each entry that has no effect. */
export function applyDismissals(findings: Listed[], dismissals: Dismissal[]): string[] {
  for (const finding of findings) finding.dismissal = undefined;
  const matches = matchDismissals(dismissals, findings);
  return dismissals.flatMap((entry) => {
    const { id, file, reason, dismissed_on, until } = entry;
    const finding = matches.get(entry);
    const name = `The dismissal of ${id ?? 'a finding'} (${file})`;
    if (!finding) return `${name} matches no finding. If that is fixed, remove it from ${DISMISSALS_FILE}.`;
    if (until && until < today()) return `${name} ended on ${until}, so the finding is open again.`;
    finding.dismissal = { reason, dismissed_on, until };
    return [];
  });
}
