// Whether a finding that was recorded earlier still fits the files.
import { classifyPath } from '../../code/index.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Audit } from '../model/audit.ts';
import type { Listed } from '../model/listed-findings.ts';
import type { Citation, Finding } from '../model/schema/findings.ts';
import { checkAbsent } from './absence.ts';
import { checkCitation, followQuote } from './citation.ts';
import { excerptOf } from './claim.ts';
import { earlierSlot } from './earlier.ts';
import { sourcesOf } from './for-audit.ts';
import { maskerFor } from './secrets.ts';
import type { Sources } from './sources.ts';
import { withdraw } from './store.ts';
import { checkUnused } from './unused.ts';

/** Moves the finding to where its quotes stand now. False if one of them is gone. */
export function followFinding(sources: Sources, finding: Finding): boolean {
  const follow = (citation: Citation): Citation | undefined => {
    const span = followQuote(sources, citation);
    return span && { ...citation, line: span.line };
  };
  const [span, spec] = [followQuote(sources, finding), finding.spec && follow(finding.spec)];
  const opened = sources.open(finding.file);
  if (!span || (finding.spec && !spec) || !('text' in opened)) return false;
  const mask = maskerFor(opened.text, finding.kind === 'security');
  const excerpt = classifyPath(finding.file).secret ? undefined : excerptOf({ ...opened, ...span }, mask);
  Object.assign(finding, { line: span.line, spec, excerpt });
  return true;
}

/** Whether a search now contradicts a claim that code is unused or not built. The quote must be at its line. */
export async function isDisproved(sources: Sources, finding: Listed): Promise<boolean> {
  const { kind, description, symbol, absent, examined = [] } = finding;
  try {
    if (absent?.length) await checkAbsent(sources, absent, [finding.file, ...examined]);
    if (kind !== 'ghost_code') return false;
    await checkUnused(sources, await checkCitation(sources, finding), {
      ghost: true,
      description,
      symbol,
      loose: true,
    });
    return false;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A file that no longer parses proves nothing either way.
    return !error.message.includes('did not parse');
  }
}

/** Files can change during an audit. A quote that has moved is followed; a finding whose quote is gone is left out. */
export function recheckFindings(draft: Audit, signal: AbortSignal): void {
  const sources = sourcesOf(draft, signal);
  const earlier = earlierSlot.get(draft);
  for (const finding of draft.findings.filter((each) => !followFinding(sources, each))) {
    withdraw(draft, finding);
    if (earlier?.ids.includes(finding.id)) earlier.setAside.push({ finding, why: 'edited' });
    draft.notes.push(
      `${finding.id} (${finding.file}:${finding.line}) was left out: the text that it quoted changed during the audit.`,
    );
  }
}
