import { existsSync } from 'node:fs';
import { describeError } from '../../../platform/errors.ts';
import { plural } from '../../../platform/text.ts';
import type { Resumable } from '../../../workflow/module.ts';
import { auditDir, readAudit, SKILL } from '../../model/audit.ts';
import { PHASES } from '../index.ts';
import { publishStatus } from './status.ts';

export const resumable: Resumable = {
  skill: SKILL,
  async cancel({ project }, workflow) {
    try {
      const audit = readAudit(project, workflow.id);
      if (audit.reportPath) return `The audit of ${audit.root} had already written ${audit.reportPath}.`;
      return `Cancelled the audit of ${audit.root} in phase ${audit.phase}. No report was written; ${plural(audit.findings.length, 'finding')} so far can be read in ${auditDir(project, audit)}.`;
    } catch (error) {
      // Cancelling is the way out of a damaged audit, so it must not depend on reading one.
      return `Cancelled the audit of ${workflow.target}. Its state was damaged: ${describeError(error)}`;
    }
  },
  summarise(project, { id, outcome, step }) {
    const { reportPath, findings, ended } = readAudit(project, id);
    const where = outcome ? (reportPath ? 'report written' : 'cancelled') : `phase ${step.phase}, ${step.phaseName}`;
    const reports = ['.html', '.md'].flatMap((ending) => reportPath?.replace(/\.json$/, ending) ?? []);
    return {
      progress: `${where}; ${plural(findings.length, 'finding')}`,
      done: ended.length,
      total: PHASES.length,
      report: reports.find(existsSync),
    };
  },
  resume: (context, workflow) => publishStatus(readAudit(context.project, workflow.id), context),
};
