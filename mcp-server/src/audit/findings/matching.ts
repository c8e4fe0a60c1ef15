// Whether two findings are the same one. Lines move between audits, so they are matched by what they say and quote.
import { oneLine } from '../../platform/text.ts';
import type { Listed } from '../model/listed-findings.ts';
import { similarity } from './wording.ts';

const contentOf = ({ kind, symbol, quote, description }: Listed): string =>
  (kind === 'ghost_code' && symbol) || oneLine(quote ?? description);

export function contentKey(finding: Listed): string {
  return JSON.stringify([finding.file, finding.kind, contentOf(finding)]);
}

/** Above 0 if two findings are the same one; the higher, the surer. */
export function likeness(before: Listed, after: Listed): number {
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

/** Pairs each of `before` with at most one of `after`, the surest pairs first. */
export function matchFindings<Before extends Listed, After extends Listed>(
  before: Before[],
  after: After[],
  sureness: (a: Before, b: After) => number = likeness,
): Map<Before, After> {
  const distance = (a: Listed, b: Listed): number => (a.id === b.id ? -1 : Math.abs((a.line ?? 0) - (b.line ?? 0)));
  const pairs = before
    .flatMap((a) => after.map((b) => ({ a, b, sure: sureness(a, b) })).filter(({ sure }) => sure > 0))
    .sort((x, y) => y.sure - x.sure || distance(x.a, x.b) - distance(y.a, y.b));
  const matches = new Map<Before, After>();
  const taken = new Set<After>();
  for (const { a, b } of pairs) {
    if (matches.has(a) || taken.has(b)) continue;
    matches.set(a, b);
    taken.add(b);
  }
  return matches;
}

/** As `likeness`, where a second fault on the same line must not pass for the first. */
export function strictLikeness(before: Listed, after: Listed): number {
  const sameSymbol = before.kind === 'ghost_code' && before.symbol !== undefined && before.symbol === after.symbol;
  return sameSymbol || similarity(before.description, after.description) >= 0.3 ? likeness(before, after) : 0;
}
