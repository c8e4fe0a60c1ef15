// Two audits side by side. An earlier finding is called fixed only with proof.
import { roundTo } from '../../../platform/numbers.ts';
import { followQuote } from '../../findings/citation.ts';
import { likeness, matchFindings } from '../../findings/matching.ts';
import { isDisproved } from '../../findings/recheck.ts';
import type { Sources } from '../../findings/sources.ts';
import { type Listed, listedFindings, unresolvedIn } from '../../model/listed-findings.ts';
import type { Report } from '../../model/schema/report.ts';

export type Compared = Listed & { why?: string; still_in_tree?: boolean };
type Ending = 'fixed' | 'not_rechecked' | 'refuted';

export type Comparison = Record<Ending | 'new' | 'standing', Compared[]> & {
  score_changes: { dimension: string; before?: number; after?: number; change?: number }[];
};

const isSame = (a: Listed, b: { id?: string; description: string }): boolean =>
  a.id === b.id && a.description === b.description;

/** What one of the later audits recorded about a finding that it no longer lists. */
function recordedEnding(finding: Listed, { changes, verification }: Report): [Ending, string] | undefined {
  const fixed = changes?.fixed.find((each) => isSame(finding, each));
  if (fixed) return ['fixed', fixed.proof];
  const refuted = verification?.refuted.find((each) => isSame(finding, each));
  if (refuted) return ['refuted', refuted.reason];
  const open = changes?.not_rechecked.find((each) => isSame(finding, each));
  return open && ['not_rechecked', open.cause];
}

/** For reports that record no ending, the tree has to show the change. */
async function endingInTree(finding: Listed, after: Report, sources: Sources): Promise<[Ending, string]> {
  const { file, quote } = finding;
  if (quote === undefined) return ['not_rechecked', 'It has no quote by which to tell whether its code changed.'];
  const opened = sources.open(file);
  if ('missing' in opened) return ['fixed', `${file} was deleted.`];
  const span = followQuote(sources, { ...finding, quote });
  if (span && !(await isDisproved(sources, { ...finding, line: span.line }))) {
    return ['not_rechecked', 'It is no longer reported, but the text that it quoted is unchanged.'];
  }
  const isDocument = after.spec_review?.documents.includes(file);
  const isRead = isDocument || after.code_read?.files?.some((each) => each.file === file);
  return isRead ? ['fixed', 'The code changed, and was read again.'] : ['not_rechecked', `${file} was not read again.`];
}

/** `between` are the reports of the audits between the two. */
export async function compareReports(
  before: Report,
  after: Report,
  sources: Sources,
  between: Report[] = [],
): Promise<Comparison> {
  const earlier = unresolvedIn(before);
  const later = listedFindings(after);
  const isCarried = (a: Listed, b: Listed): boolean =>
    a.id === b.id &&
    Boolean(after.changes) &&
    !after.changes?.new.includes(b.id ?? '') &&
    a.kind === b.kind &&
    a.description === b.description;
  const matches = matchFindings(earlier, later, (a, b) => (isCarried(a, b) ? 4 : likeness(a, b)));
  const matched = new Set(matches.values());
  const ended: Record<Ending, Compared[]> = { fixed: [], not_rechecked: [], refuted: [] };
  for (const finding of earlier.filter((each) => !matches.has(each))) {
    const recorded = [...between, after].map((report) => recordedEnding(finding, report)).findLast(Boolean);
    const [ending, why] = recorded ?? (await endingInTree(finding, after, sources));
    const { quote } = finding;
    const isThere = ending === 'not_rechecked' && quote !== undefined && followQuote(sources, { ...finding, quote });
    ended[ending].push({ ...finding, why, still_in_tree: isThere ? true : undefined });
  }
  const keys = new Set(
    [...Object.keys(before.scores), ...Object.keys(after.scores)].filter((key) => key !== 'weighted_total'),
  );
  return {
    new: later.filter((each) => !matched.has(each)),
    standing: later.filter((each) => matched.has(each)),
    ...ended,
    score_changes: [...keys, 'weighted_total'].map((dimension) => {
      const [from, to] = [before, after].map(({ scores }) => scores[dimension]?.score);
      const change = from === undefined || to === undefined ? undefined : roundTo(to - from, 2);
      return { dimension, before: from, after: to, change };
    }),
  };
}
