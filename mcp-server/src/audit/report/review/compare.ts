// Two audits side by side. Lines move between audits, so findings are matched by what they say and quote.

import { roundTo } from '../../../platform/numbers.ts';
import { oneLine } from '../../../platform/text.ts';
import { similarity } from '../../findings/wording.ts';
import { type Listed, listedFindings } from '../../model/listed-findings.ts';
import type { Report } from '../../model/schema/report.ts';

export interface Comparison {
  new: Listed[];
  fixed: Listed[];
  standing: Listed[];
  score_changes: { dimension: string; before?: number; after?: number; change?: number }[];
}

const contentOf = ({ kind, symbol, quote, description }: Listed): string =>
  (kind === 'ghost_code' && symbol) || oneLine(quote ?? description);

export function contentKey(finding: Listed): string {
  return JSON.stringify([finding.file, finding.kind, contentOf(finding)]);
}

/** Above 0 if two findings are the same one; the higher, the surer. */
function likeness(before: Listed, after: Listed): number {
  const sameFile = before.file === after.file;
  const sameContent = contentOf(before) === contentOf(after);
  if (!sameFile && !sameContent) return 0;
  const wording = similarity(before.description, after.description);
  if (sameFile && sameContent) return before.kind === after.kind || wording >= 0.4 ? 2 + wording : 0;
  // The file was renamed.
  if (sameContent) return wording >= 0.5 ? 1 + wording : 0;
  // The line was edited, and the fault remains.
  const otherSymbol = before.symbol !== undefined && after.symbol !== undefined && before.symbol !== after.symbol;
  return wording >= 0.75 && !otherSymbol ? wording : 0;
}

export function compareReports(before: Report, after: Report): Comparison {
  const earlier = listedFindings(before);
  const later = listedFindings(after);
  const pairs = earlier
    .flatMap((a) => later.flatMap((b) => (likeness(a, b) > 0 ? { a, b, sure: likeness(a, b) } : [])))
    .sort((x, y) => y.sure - x.sure);
  const matched = { earlier: new Set<Listed>(), later: new Set<Listed>() };
  for (const { a, b } of pairs) {
    if (matched.earlier.has(a) || matched.later.has(b)) continue;
    matched.earlier.add(a);
    matched.later.add(b);
  }
  const keys = new Set(
    [...Object.keys(before.scores), ...Object.keys(after.scores)].filter((key) => key !== 'weighted_total'),
  );
  return {
    new: later.filter((each) => !matched.later.has(each)),
    fixed: earlier.filter((each) => !matched.earlier.has(each)),
    standing: later.filter((each) => matched.later.has(each)),
    score_changes: [...keys, 'weighted_total'].map((dimension) => {
      const [from, to] = [before, after].map(({ scores }) => scores[dimension]?.score);
      return {
        dimension,
        before: from,
        after: to,
        change: from === undefined || to === undefined ? undefined : roundTo(to - from, 2),
      };
    }),
  };
}
