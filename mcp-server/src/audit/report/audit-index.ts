import { join } from 'node:path';
import { describeError } from '../../platform/errors.ts';
import { readExactText, writeJson } from '../../platform/files.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { oneLine } from '../../platform/text.ts';
import type { Report } from '../model/schema/report.ts';
import { isPartial } from './history.ts';

export const INDEX_NAME = 'audit-index.json';

function verdictOf(authorship: Report['authorship_cohesiveness']): string {
  return authorship && authorship.assessed !== false ? authorship.verdict : 'not_assessed';
}

export function indexEntry(report: Report, stem: string): Record<string, unknown> {
  const { metadata, contributors, scores, issues, process_evidence } = report;
  const ratings = Object.values(process_evidence?.instruction_quality ?? {});
  return {
    project_name: metadata.project_name,
    audit_date: metadata.audit_date,
    report_json: `${stem}.json`,
    report_md: `${stem}.md`,
    project_type: metadata.project_type,
    inferred_contributors: contributors.inferred_count,
    parallel_work: contributors.parallel_work_detected ?? false,
    orchestration_system: metadata.orchestration_system ?? 'none',
    mode: isPartial(report) ? (metadata.since ? 'branch' : 'mini') : undefined,
    weighted_score: scores.weighted_total.score,
    weighted_grade: scores.weighted_total.grade,
    cohesiveness_verdict: verdictOf(report.authorship_cohesiveness),
    total_loc: metadata.total_loc,
    total_files: metadata.total_files,
    languages: metadata.languages ?? [],
    critical_issue_count: issues.critical.length,
    ghost_code_count: issues.ghost_code.length,
    process_evidence_available: metadata.process_evidence_available ?? false,
    instruction_quality_issues: ratings.filter(({ rating }) => rating !== 'clear').length,
    root_cause_attributions: process_evidence?.root_cause_attributions.length ?? 0,
  };
}

/** Adds an entry, in place of the one for the same report. Gives a warning if the index cannot be read. */
export function addToIndex(folder: string, entry: Record<string, unknown>): string | undefined {
  const path = join(folder, INDEX_NAME);
  let entries: unknown;
  try {
    entries = JSON.parse(readExactText(path)?.trim() || '[]');
    if (!Array.isArray(entries)) throw new Error('it is not an array');
  } catch (error) {
    return `${path} is corrupt (${oneLine(describeError(error))}), so it was left as it is and this audit is not in it. Mend it or move it away, then run: ${stoaCommand('audit render --format index')}`;
  }
  const at = entries.findIndex((each) => each?.report_json === entry.report_json);
  writeJson(path, at < 0 ? [...entries, entry] : entries.with(at, entry));
  return undefined;
}
