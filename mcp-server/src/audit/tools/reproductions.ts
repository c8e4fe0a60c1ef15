// Which reproductions a call is about. The hook that shows them to the user asks this too.
import { dirname } from 'node:path';
import { Refusal } from '../../platform/errors.ts';
import { resolveInside } from '../../platform/paths.ts';
import { findProject, worktreesOf } from '../../platform/project.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { hasRepro, type Reproducible, reproducibleIn } from '../findings/repro.ts';
import type { Audit } from '../model/audit.ts';
import { requireFolder } from '../model/files.ts';
import { isOpen } from '../model/listed-findings.ts';
import type { ProjectType } from '../model/schema/common.ts';
import type { Finding } from '../model/schema/findings.ts';
import type { Report } from '../model/schema/report.ts';
import { homeOf, newestReport } from '../report/history.ts';
import { loadReport } from '../report/load.ts';
import { openTarget, permittedPath, type Target } from './target.ts';

export interface Selection extends Target {
  type: ProjectType;
  findings: Reproducible[];
}

function reproducibleOf({ findings = [], changes }: Report): Reproducible[] {
  const all: Finding[] = [...findings, ...(changes?.not_rechecked ?? []), ...(changes?.fixed ?? [])];
  return all.filter(hasRepro);
}

/** Those of the audit under way, unless a report is named; with no audit, those of the newest report. */
export function selectReproductions(
  context: Pick<ToolContext, 'cwd' | 'project' | 'caller'>,
  { ids, path, reportPath }: { ids?: string[]; path?: string; reportPath?: string },
): Selection {
  const target = openTarget(context, path);
  const audit: Audit | undefined = reportPath ? undefined : target.audit;
  const report = audit
    ? undefined
    : loadReport(reportPath ? permittedPath(context, reportPath) : newestReport(target.root));
  const all = audit ? reproducibleIn(audit) : report ? reproducibleOf(report) : [];
  const unknown = ids?.filter((id) => !all.some((finding) => finding.id === id)) ?? [];
  if (unknown.length > 0) {
    const known = all.map(({ id }) => id).join(', ') || 'none';
    throw new Refusal(`There is no finding ${unknown.join(', ')} with a reproduction. Those that have one: ${known}.`);
  }
  const isDue = (finding: Finding): boolean => isOpen(finding) && !('proof' in finding);
  return {
    root:
      report && reportPath && !path ? treeFor(context.cwd, report, permittedPath(context, reportPath)) : target.root,
    audit,
    type: audit?.projectType ?? report?.metadata.project_type ?? 'other',
    findings: all.filter((finding) => (ids ? ids.includes(finding.id) : isDue(finding))),
  };
}

/** The audited folder in the caller's own worktree, if the report belongs to that clone; else the report's own. */
function treeFor(cwd: string, { metadata }: Report, reportPath: string): string {
  const [here, there] = [findProject(cwd), findProject(dirname(reportPath))];
  const isSameClone = worktreesOf(here).some(({ root }) => root === there.root);
  const home = isSameClone ? undefined : homeOf(reportPath);
  return requireFolder(home ?? resolveInside(here.root, metadata.repository_folder ?? '.'));
}
