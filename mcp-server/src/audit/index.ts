import type { WorkflowModule } from '../workflow/module.ts';
import { resumable } from './phases/flow/resumable.ts';
import { profileAuthorship } from './tools/authorship.ts';
import { analyzeContribution } from './tools/contribution.ts';
import { analyzeCoordination } from './tools/coordination.ts';
import { recordFindings } from './tools/findings.ts';
import { interviewAgent } from './tools/interview.ts';
import { judgeFinding } from './tools/judge-finding.ts';
import { persistQualityAssessment } from './tools/persist.ts';
import { auditStatus, completePhase, writeAuditReports } from './tools/phases.ts';
import { collectProcessEvidence } from './tools/process-evidence.ts';
import { reproduceFindings } from './tools/reproduce-findings.ts';
import { compareAudits, verifyReport } from './tools/review.ts';
import { runTests } from './tools/run-tests.ts';
import { scoreAudit } from './tools/score-audit.ts';
import { smokeTest } from './tools/smoke-test.ts';
import { startAudit } from './tools/start-audit.ts';
import { analyzeReachability, surveyProject } from './tools/survey.ts';

export const audit: WorkflowModule = {
  title: 'Code audit',
  resumable,
  tools: [
    // The audit itself
    startAudit,
    auditStatus,
    completePhase,
    surveyProject,
    analyzeReachability,
    recordFindings,
    judgeFinding,
    scoreAudit,
    writeAuditReports,
    verifyReport,
    compareAudits,
    // Running the product
    runTests,
    smokeTest,
    reproduceFindings,
    // Contributors
    profileAuthorship,
    analyzeContribution,
    // Marcus
    collectProcessEvidence,
    interviewAgent,
    analyzeCoordination,
    persistQualityAssessment,
  ],
};
