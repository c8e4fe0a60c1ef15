// A report's main figures in words, for its first screen and for the audit's final message.

import { plural } from '../../../platform/text.ts';
import { type Inline, joined } from '../../../view/inline.ts';
import { isOpen, listedFindings, provedBy, unresolvedIn } from '../../model/listed-findings.ts';
import type { Report } from '../../model/schema/report.ts';
import { NOT_VERIFIED } from '../../model/schema/smoke-test.ts';
import { dimensionName } from '../../scoring/weights.ts';
import { findingLinks } from './section.ts';

const NAMED_IDS = 12;

export function describeFindings(report: Report): string {
  const open = listedFindings(report).filter(isOpen);
  if (open.length === 0) return 'no findings';
  const counts = ['critical', 'major', 'minor', 'info'].flatMap((wanted) => {
    const { length } = open.filter(({ severity }) => severity === wanted);
    return length > 0 ? `${length} ${wanted}` : [];
  });
  return `${plural(open.length, 'finding')} (${counts.join(', ')}), ${open.filter(provedBy).length} proved`;
}

/** A mean can hide a critical finding, and a lens may give security no weight, so such a finding is the verdict. */
export function describeFailure(report: Report): Inline {
  const critical = unresolvedIn(report).filter((each) => each.severity === 'critical' && isOpen(each));
  if (critical.length === 0) return undefined;
  const ids = critical.flatMap(({ id }) => id ?? []);
  const isUnweighted =
    report.scores.security.weight === 0 && critical.every(({ dimension }) => dimension === 'security');
  return [
    plural(critical.length, 'critical finding'),
    ids.length > 0 && ids.length <= NAMED_IDS && [' (', findingLinks(ids), ')'],
    isUnweighted && ', which the total does not count',
  ];
}

export function describeReading({ verification }: Report): string | undefined {
  if (!verification) return undefined;
  const { files_read, files_total, files_read_source, files_carried, files_claimed_unread = [] } = verification;
  return [
    `${files_read} of ${files_total} source files, ${files_read_source === 'transcripts' ? "counted from the agents' transcripts" : "on the reader's word"}`,
    files_carried && `${files_carried} more are unchanged since an earlier audit read them`,
    files_claimed_unread.length > 0 &&
      `${files_claimed_unread.length} more were listed as read, which no transcript shows`,
  ]
    .filter(Boolean)
    .join('; ');
}

export function describeChanges({ changes, scores }: Report): Inline {
  if (!changes) return undefined;
  const part = (label: string, ids: string[]): Inline => [
    `${ids.length} ${label}`,
    ids.length > 0 && ids.length <= NAMED_IDS && [' (', findingLinks(ids), ')'],
  ];
  const idsOf = (findings: { id: string }[]): string[] => findings.map(({ id }) => id);
  const [from, to] = [changes.since.score.toFixed(2), scores.weighted_total.score.toFixed(2)];
  const unchecked = changes.not_rechecked.length > 0 ? [part('not rechecked', idsOf(changes.not_rechecked))] : [];
  return [
    joined([part('fixed', idsOf(changes.fixed)), part('new', changes.new), ...unchecked]),
    from === to ? `; the score stays at ${to}` : `; the score went from ${from} to ${to}`,
  ];
}

export function describeCaps({ scores }: Report): string[] {
  return Object.entries(scores)
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([key, scored]) =>
      'capped' in scored && scored.capped
        ? `${dimensionName(key)} is capped at ${scored.score}, from ${scored.capped.from}, because ${scored.capped.reason}.`
        : [],
    );
}

/** It counts the features that were tried, since a smoke test says nothing of the others. */
export function describeSmokeTest({ runtime_smoke_test: smoke }: Report): string {
  if (!smoke || smoke.ran === false) return 'not run';
  if (!smoke.app_starts) return 'the product does not start';
  const tried = smoke.features_verified;
  const working = tried.filter(({ status }) => status === 'works');
  const seen =
    tried.length > 0 ? `${working.length} of ${plural(tried.length, 'feature')} worked` : 'the product starts';
  const unverified = smoke.notes?.filter((note) => note.startsWith(NOT_VERIFIED)).length;
  return unverified ? `${seen}, and ${plural(unverified, 'probe')} proved nothing` : seen;
}
