import type { Audit } from '../model/audit.ts';
import type { Citation } from '../model/schema/findings.ts';
import { followQuote } from './citation.ts';
import { sourcesOf } from './for-audit.ts';
import { withdraw } from './store.ts';

/** Files can change during an audit. A quote that has moved is followed; a finding whose quote is gone is left out. */
export function recheckFindings(draft: Audit, signal: AbortSignal): void {
  const sources = sourcesOf(draft, signal);
  const follow = (citation: Citation): boolean => {
    const nearest = followQuote(sources, citation);
    citation.line = nearest?.line ?? citation.line;
    return nearest !== undefined;
  };
  for (const finding of draft.findings) {
    const { line } = finding;
    if (follow(finding) && (!finding.spec || follow(finding.spec))) {
      if (finding.excerpt) finding.excerpt.first_line = Math.max(1, finding.excerpt.first_line + finding.line - line);
      continue;
    }
    withdraw(draft, finding);
    draft.notes.push(
      `${finding.id} (${finding.file}:${line}) was left out: the text that it quoted changed during the audit.`,
    );
  }
}
