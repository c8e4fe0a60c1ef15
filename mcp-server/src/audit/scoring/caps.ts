// What the evidence allows a score to be, whatever the auditor gave.
import { isSecurityFinding } from '../model/listed-findings.ts';
import type { Finding } from '../model/schema/findings.ts';
import type { Report } from '../model/schema/report.ts';

export interface Cap {
  dimension: string;
  limit: number;
  reason: string;
}

const LIMITS = { critical: 2, major: 3.5 };

/** The lowest first. `findings` are the open ones. */
export function capsFrom(
  findings: Pick<Finding, 'id' | 'severity' | 'kind' | 'dimension'>[],
  { test_suite: suite, runtime_smoke_test: smoke }: Pick<Partial<Report>, 'test_suite' | 'runtime_smoke_test'>,
): Cap[] {
  const caps: Cap[] = [];
  for (const finding of findings) {
    if (finding.severity === 'minor') continue;
    const cap = { limit: LIMITS[finding.severity], reason: `the ${finding.severity} finding ${finding.id} is open` };
    // A security finding counts against security, wherever else it was filed.
    for (const dimension of [finding.dimension, ...(isSecurityFinding(finding) ? ['security'] : [])]) {
      caps.push({ dimension, ...cap });
    }
  }
  const failed = (dimension: string, reason: string): number => caps.push({ dimension, limit: LIMITS.major, reason });
  if (suite?.runs?.some(({ outcome }) => outcome === 'failed' || outcome === 'timed_out'))
    failed('testing', 'the test suite fails');
  if (smoke && smoke.ran !== false) {
    const broken = smoke.features_verified.find(({ status }) => status === 'broken');
    if (!smoke.app_starts) failed('correctness_reliability', 'the product does not start');
    if (broken) failed('correctness_reliability', `the feature "${broken.feature}" is broken`);
  }
  return caps.sort((a, b) => a.limit - b.limit);
}

export type Capped<Scored> = Scored & { capped?: { from: number; reason: string } };

export function applyCaps<Scored extends { score: number }>(
  scores: Record<string, Scored>,
  caps: Cap[],
): Record<string, Capped<Scored>> {
  const entries = Object.entries(scores).map(([key, scored]) => {
    const cap = caps.find(({ dimension, limit }) => dimension === key && limit < scored.score);
    return [key, cap ? { ...scored, score: cap.limit, capped: { from: scored.score, reason: cap.reason } } : scored];
  });
  return Object.fromEntries(entries);
}
