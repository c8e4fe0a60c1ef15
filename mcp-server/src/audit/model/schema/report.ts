// The JSON report. Keys beyond these are allowed, so that other programs' reports load; null never is.

import * as z from 'zod';
import { agentGrade } from './agent-grades.ts';
import { authorship } from './authorship.ts';
import { strings } from './common.ts';
import { contribution } from './contribution.ts';
import { contributors } from './contributors.ts';
import { coordination } from './coordination.ts';
import { dismissal, finding, issues, verification } from './findings.ts';
import { changes, memory } from './memory.ts';
import { metadata } from './metadata.ts';
import { processEvidence } from './process-evidence.ts';
import { recommendation } from './recommendations.ts';
import { scores } from './scores.ts';
import { smokeTest } from './smoke-test.ts';
import { testSuite } from './test-suite.ts';

export const SCHEMA_VERSION = '1.2';

export const report = z.object({
  schema_version: z.enum([SCHEMA_VERSION, '1.1', '1.0']),
  metadata,
  contributors,
  scores,
  authorship_cohesiveness: authorship.optional(),
  issues,
  agent_grades: z.array(agentGrade).optional(),
  process_evidence: processEvidence.optional(),
  coordination_effectiveness: coordination.optional(),
  contribution_distribution: contribution.optional(),
  runtime_smoke_test: smokeTest.optional(),
  recommendations: z.array(recommendation),
  test_suite: testSuite.optional(),
  code_read: z
    .object({
      assessment: z.string(),
      files: z.array(
        z.object({
          file: z.string(),
          purpose: z.string(),
          /** Only a mini audit looked at it. */ scanned: z.boolean().optional(),
        }),
      ),
    })
    .partial()
    .optional(),
  spec_review: z.object({ documents: strings, assessment: z.string() }).optional(),
  strengths: strings.optional(),
  findings: z.array(finding).optional(),
  verification: verification.optional(),
  changes: changes.optional(),
  dismissals: z.array(dismissal).optional(),
  memory: memory.optional(),
});

export type Report = z.infer<typeof report>;
