import type { Audit } from '../model/audit.ts';
import type { Citation } from '../model/schema/findings.ts';
import { spansOf } from './citation.ts';
import { sourcesOf } from './for-audit.ts';
import { withdraw } from './store.ts';

/** Files can change during an audit. A quote that has moved is followed; a finding whose quote is gone is left out. */
export function recheckFindings(draft: Audit, signal: AbortSignal): void {
  const sources = sourcesOf(draft, signal);
  const follow = (citation: Citation): boolean => {
    const opened = sources.open(citation.file);
    const spans = 'text' in opened ? spansOf(opened.text, citation.quote) : [];
    const [nearest] = spans.sort((a, b) => Math.abs(a.line - citation.line) - Math.abs(b.line - citation.line));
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
