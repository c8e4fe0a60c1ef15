import { oneLine, truncate } from '../../platform/text.ts';
import type { Audit } from '../model/audit.ts';
import { isOpen } from '../model/listed-findings.ts';
import { bySeverity } from './store.ts';

const PAGE = 70;

/** One line for each finding, the gravest first. */
export function pageOfFindings(audit: Audit, offset = 0): { findings: string[]; more_findings?: string } {
  const all = bySeverity(audit.findings.filter(isOpen));
  const left = all.length - offset - PAGE;
  return {
    findings: all
      .slice(offset, offset + PAGE)
      .map(
        ({ id, severity, kind, dimension, file, line, description, reproduction }) =>
          `${id} ${severity} ${kind} [${dimension}] ${file}:${line} ${truncate(oneLine(description), 140)}${reproduction ? ` (${reproduction.outcome})` : ''}`,
      ),
    more_findings: left > 0 ? `${left} more: auditStatus {findingsFrom: ${offset + PAGE}}` : undefined,
  };
}
