import { plural } from '../../../platform/text.ts';
import type { Blocks } from '../../../view/blocks.ts';
import { prose } from '../../../view/inline.ts';
import { isSecurityFinding, listedFindings } from '../../model/listed-findings.ts';
import type { Report } from '../../model/schema/report.ts';
import { MINI_FINDINGS } from './findings.ts';
import { gradeBadge } from './scores.ts';
import { place, type Section } from './section.ts';

export function headerBlocks({ metadata, contributors, scores, verification, ...rest }: Report): Blocks {
  const languages = metadata.languages?.length ? ` (${metadata.languages.slice(0, 5).join(', ')})` : '';
  const session = metadata.tmux_session ? ` (tmux session ${metadata.tmux_session})` : '';
  const breaches = listedFindings({ ...rest, scores })
    .filter((each) => each.severity === 'critical' && isSecurityFinding(each))
    .slice(0, metadata.mode === 'mini' ? MINI_FINDINGS : undefined);
  return [
    { title: `Code Audit Report: ${metadata.project_name}` },
    {
      facts: [
        ['Date', metadata.audit_date],
        [
          'Auditor',
          ['Epictetus', metadata.auditor && ` (${metadata.auditor})`, metadata.mode === 'mini' && ', mini audit'],
        ],
        ['Type', metadata.project_type],
        ['Lens', metadata.skill_lens],
        [
          'Contributors',
          `${contributors.inferred_count} inferred, with ${contributors.inference_confidence} confidence`,
        ],
        ['Process evidence', `${metadata.process_evidence_available ? 'available' : 'none'}${session}`],
        [
          'Size',
          `${plural(metadata.total_files, 'file')}, ${plural(metadata.total_loc, 'line')} of code${languages}, ${plural(metadata.total_commits, 'commit')}`,
        ],
        verification && ['Read', `${verification.files_read} of ${verification.files_total} source files`],
        ['Overall', [`${scores.weighted_total.score.toFixed(2)} of 5 `, gradeBadge(scores.weighted_total)]],
      ],
    },
    ...breaches.map((issue) => ({
      tone: 'bad' as const,
      paragraph: [
        { badge: 'Critical security finding', tone: 'bad' as const },
        ' ',
        place(issue),
        ': ',
        prose(issue.description),
      ],
    })),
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
