// Every finding of a report in one shape, whichever program wrote it.
import { type Finding, type Issue, severity } from './schema/findings.ts';
import type { Report } from './schema/report.ts';

export type Listed = Partial<Omit<Finding, 'severity' | 'kind'>> &
  Pick<Issue, 'file' | 'description' | 'severity'> & { kind: string };

const SEARCH_PROOF = /^No (reachable product code|entry point leads)/;
const SEVERITIES = { error: 'critical', warning: 'major', info: 'minor' } as const;

export function isSecurityFinding({ kind, dimension }: Pick<Listed, 'kind' | 'dimension'>): boolean {
  return kind === 'security' || dimension === 'security';
}

export function isOpen({ dismissal }: Pick<Listed, 'dismissal'>): boolean {
  return dismissal === undefined;
}

/** 0 is the gravest. */
export function rankOf(finding: Pick<Listed, 'severity'>): number {
  return [...severity.options, 'info'].indexOf(finding.severity);
}

/** What proves a finding, as against arguing for it. */
export function provedBy({ reproduction, kind, checks = [] }: Listed): 'run' | 'search' | undefined {
  if (reproduction?.outcome === 'reproduced') return 'run';
  return kind === 'ghost_code' && checks.some((check) => SEARCH_PROOF.test(check)) ? 'search' : undefined;
}

/** stoa's reports list their findings whole. Others hold them under the issues and the dimensions, often twice. */
export function listedFindings({ findings, issues, scores }: Pick<Report, 'findings' | 'issues' | 'scores'>): Listed[] {
  if (findings) return findings;
  const all: Listed[] = [
    ...issues.ghost_code.map((issue) => ({ ...issue, kind: 'ghost_code' })),
    ...issues.cross_agent.map((issue) => ({ ...issue, kind: 'cross_agent' })),
    ...issues.critical.map((issue): Listed => ({ ...issue, severity: 'critical', kind: issue.category ?? 'bug' })),
    ...Object.entries(scores).flatMap(([dimension, scored]) =>
      ('findings' in scored ? (scored.findings ?? []) : []).flatMap(({ file, line, description, severity = 'info' }) =>
        file && description
          ? { file, line, description, dimension, kind: dimension, severity: SEVERITIES[severity] }
          : [],
      ),
    ),
  ];
  const merged = new Map<string, Listed>();
  for (const each of all) {
    const key = JSON.stringify([each.file, each.line, each.description]);
    const first = merged.get(key) ?? each;
    merged.set(key, {
      ...first,
      dimension: first.dimension ?? each.dimension,
      severity: each.severity === 'critical' ? 'critical' : first.severity,
    });
  }
  return [...merged.values()];
}

/** A finding that was not rechecked has not been shown to be fixed, so it is still unresolved. */
export function unresolvedIn(report: Report): Listed[] {
  return [...listedFindings(report), ...(report.changes?.not_rechecked ?? [])];
}
