import type { Blocks } from '../../../view/blocks.ts';
import type { Report } from '../../model/schema/report.ts';
import { agentGradesSection } from './agent-grades.ts';
import { authorshipSection } from './authorship.ts';
import { contributionSection } from './contribution.ts';
import { coordinationSection } from './coordination.ts';
import {
  arguedSection,
  dismissedSection,
  fixedSection,
  frontEndSection,
  notRecheckedSection,
  provedSection,
  topFindingsSection,
} from './findings.ts';
import { headerBlocks, specReviewSection, strengthsSection, summarySection } from './overview.ts';
import { processEvidenceSection } from './process-evidence.ts';
import { recommendationsSection, topRecommendationsSection } from './recommendations.ts';
import { scoresSection } from './scores.ts';
import type { Section } from './section.ts';
import { smokeTestSection } from './smoke-test.ts';
import { testSuiteSection } from './test-suite.ts';
import { verificationSection } from './verification.ts';

const FULL: Section[] = [
  summarySection,
  provedSection,
  arguedSection,
  frontEndSection,
  fixedSection,
  notRecheckedSection,
  dismissedSection,
  recommendationsSection,
  scoresSection,
  smokeTestSection,
  testSuiteSection,
  specReviewSection,
  strengthsSection,
  authorshipSection,
  processEvidenceSection,
  agentGradesSection,
  coordinationSection,
  contributionSection,
  verificationSection,
];

const MINI: Section[] = [scoresSection, smokeTestSection, topFindingsSection, topRecommendationsSection];

export function reportBlocks(report: Report): Blocks {
  const sections = report.metadata.mode === 'mini' ? MINI : FULL;
  return [
    ...headerBlocks(report),
    ...sections.map(({ title, blocks }) => ({ section: title, blocks: blocks(report) })),
  ];
}
