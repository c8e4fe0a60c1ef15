import { plural } from '../../../platform/text.ts';
import type { Blocks } from '../../../view/blocks.ts';
import { type Inline, prose } from '../../../view/inline.ts';
import { isOpen, isSecurityFinding, listedFindings } from '../../model/listed-findings.ts';
import type { Report } from '../../model/schema/report.ts';
import { findingsTable } from './findings.ts';
import { gradeBadge } from './scores.ts';
import { findingLinks, type Section } from './section.ts';
import { describeChanges, describeFailure, describeFindings, describeReading, describeSmokeTest } from './sentences.ts';

function commitOf({ commit, uncommitted_changes }: Report['metadata']): Inline {
  return commit && [{ code: commit.slice(0, 12) }, uncommitted_changes && ', with uncommitted changes'];
}

function describeSuite({ test_suite: suite }: Report): string {
  const failed = suite?.runs?.some(({ outcome }) => outcome === 'failed' || outcome === 'timed_out');
  return suite?.passed ? 'passed' : failed ? 'failed' : 'not run';
}

/** The first screen: the verdict, what was audited, what has changed, and the findings. */
export function headerBlocks(report: Report): Blocks {
  const { metadata, scores, changes } = report;
  const total = scores.weighted_total;
  const critical = listedFindings(report).filter((each) => each.severity === 'critical' && isOpen(each));
  const security = critical.filter(isSecurityFinding).flatMap(({ id }) => id ?? []);
  const figure = `${total.score.toFixed(2)} of 5`;
  const failure = describeFailure(report);
  const reading = describeReading(report);
  const since = changes && [changes.since.audit_date, changes.since.commit?.slice(0, 7)].filter(Boolean).join(', ');
  return [
    { title: `Code Audit Report: ${metadata.project_name}` },
    {
      tone: failure ? 'bad' : undefined,
      paragraph: [
        { strong: 'Verdict:' },
        failure
          ? [' ', { badge: 'Fails', tone: 'bad' }, ' on ', failure, `. Weighted total: ${figure} (${total.grade})`]
          : [` ${figure} `, gradeBadge(total)],
        `. Open: ${describeFindings(report)}. Smoke test: ${describeSmokeTest(report)}.`,
        report.test_suite && ` Test suite: ${describeSuite(report)}.`,
        security.length > 0 && [' ', { strong: 'Critical security finding:' }, ' ', findingLinks(security), '.'],
      ],
    },
    {
      facts: [
        ['Date', [metadata.audit_date, metadata.mode === 'mini' && ', mini audit']],
        metadata.commit !== undefined && ['Commit', commitOf(metadata)],
        metadata.since !== undefined && ['Scope', ['only what changed since ', { code: metadata.since }]],
        changes && ['Since the last audit', [describeChanges(report), `. That audit was of ${since}.`]],
        reading !== undefined && ['Read', reading],
      ],
    },
    findingsTable(report),
  ];
}

export function aboutBlocks({ metadata, contributors, authorship_cohesiveness: style }: Report): Blocks {
  const languages = metadata.languages?.length ? ` (${metadata.languages.slice(0, 5).join(', ')})` : '';
  const session = metadata.tmux_session ? ` (tmux session ${metadata.tmux_session})` : '';
  const size = `${plural(metadata.total_files, 'file')}, ${plural(metadata.total_loc, 'line')} of code${languages}`;
  const hasProcess = Boolean(metadata.process_evidence_available || session);
  return [
    {
      facts: [
        ['Auditor', ['Epictetus', metadata.auditor && ` (${metadata.auditor})`]],
        ['Lens', metadata.skill_lens],
        ['Size', `${size}, ${plural(metadata.total_commits, 'commit')}`],
        [
          'Contributors',
          `${contributors.inferred_count} inferred, with ${contributors.inference_confidence} confidence`,
        ],
        style?.assessed === false && ['Authorship', style.assessment.replace(/^Authorship: /, '')],
        hasProcess && ['Process evidence', `${metadata.process_evidence_available ? 'available' : 'none'}${session}`],
      ],
    },
  ];
}

export const summarySection: Section = {
  title: 'Executive Summary',
  blocks: ({ metadata }) =>
    (metadata.executive_summary?.split(/\n\s*\n/) ?? []).map((paragraph) => ({ paragraph: prose(paragraph) })),
};

export const strengthsSection: Section = {
  title: 'Notable Strengths',
  blocks: ({ strengths }) => [{ list: strengths?.map(prose) ?? [] }],
};

export const specReviewSection: Section = {
  title: 'Code and Spec Review',
  blocks: ({ code_read, spec_review }) => [
    code_read?.assessment !== undefined && { paragraph: prose(code_read.assessment) },
    spec_review && { paragraph: prose(spec_review.assessment) },
    spec_review?.documents[0] !== undefined && {
      paragraph: ['Documents: ', spec_review.documents.map((code, index) => [index > 0 && ', ', { code }])],
    },
  ],
};
