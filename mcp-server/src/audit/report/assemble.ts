import * as z from 'zod';
import { checked } from '../../platform/schema.ts';
import { stoaVersion } from '../../platform/version.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { dismissalsSlot, earlierSlot } from '../findings/earlier.ts';
import { entryPointsSlot, sourcesOf } from '../findings/for-audit.ts';
import { changesOf } from '../findings/memory/changes.ts';
import { hashesSlot } from '../findings/memory/start.ts';
import { readingOf } from '../findings/reading/batches.ts';
import { purposeSlot } from '../findings/reading/brief.ts';
import type { Coverage } from '../findings/reading/coverage.ts';
import { readLeads } from '../findings/reading/leads.ts';
import { withoutSecrets } from '../findings/secrets.ts';
import { bySeverity, markDismissed, recordsOf } from '../findings/store.ts';
import { readProjectId } from '../marcus/data/experiment.ts';
import { type Audit, slot } from '../model/audit.ts';
import { folderInRepository } from '../model/files.ts';
import { isOpen, provedBy } from '../model/listed-findings.ts';
import type { Finding, Issue } from '../model/schema/findings.ts';
import { type Report, report, SCHEMA_VERSION } from '../model/schema/report.ts';
import { evidenceOf, scoresOf } from '../scoring/evidence.ts';
import { scoresSection } from '../scoring/rules.ts';
import { surveyOf } from '../survey/kept.ts';
import { skipsOf, withoutBinaries } from '../survey/survey.ts';

export const originSlot = slot(
  'origin',
  z.object({ commit: z.string(), isEdited: z.boolean(), since: z.string(), orchestrator: z.string() }).partial(),
);

function issuesOf(findings: Finding[], apartFrontEnd: boolean): Report['issues'] {
  const where = (wanted: (finding: Finding) => unknown): Issue[] =>
    findings.filter(wanted).map(({ id, description, file, line, kind, severity }) => ({
      id,
      description,
      file,
      line,
      category: kind,
      severity,
    }));
  return {
    critical: where(({ severity }) => severity === 'critical'),
    ghost_code: where(({ kind }) => kind === 'ghost_code'),
    cross_agent: where(({ kind }) => kind === 'cross_agent'),
    front_end: apartFrontEnd ? where(({ front_end }) => front_end) : undefined,
  };
}

function metadataOf(audit: Audit, summary: string): Report['metadata'] {
  const { project_name, total_files, total_loc, total_commits, languages, has_dependencies } = surveyOf(audit);
  const { id } = readProjectId(audit.root);
  const origin = originSlot.get(audit);
  const evidence = audit.sections.process_evidence;
  return {
    project_name,
    audit_date: new Date().toISOString().slice(0, 10),
    skill_lens: audit.projectType,
    project_type: audit.projectType,
    total_files,
    total_loc,
    total_commits,
    project_id: id,
    project_path: audit.root,
    repository_folder: folderInRepository(audit.root) || undefined,
    languages,
    has_dependencies,
    tmux_session: audit.tmuxSession,
    orchestration_system: id ? 'marcus' : (origin?.orchestrator ?? 'none'),
    executive_summary: summary,
    process_evidence_available: evidence !== undefined && 'available' in evidence && evidence.available === true,
    mode: audit.mode,
    auditor: `stoa ${stoaVersion()}`,
    commit: origin?.commit,
    uncommitted_changes: origin?.isEdited || undefined,
    started_at: audit.startedAt,
    since: origin?.since,
  };
}

function filesOf(audit: Audit, { read }: Coverage): NonNullable<Report['code_read']>['files'] {
  const { read: purposes, carried = {} } = readingOf(audit);
  const scanned = audit.mode === 'mini' || undefined;
  return [
    ...Object.entries(carried).map(([file, purpose]) => ({ file, purpose })),
    ...read.map((file) => ({ file, purpose: purposes[file] ?? '', scanned })),
  ].sort((a, b) => (a.file < b.file ? -1 : 1));
}

function memoryOf(audit: Audit): Report['memory'] {
  const hashes = hashesSlot.get(audit);
  const history = earlierSlot.get(audit)?.history ?? [];
  const { issued: last_id } = recordsOf(audit);
  return (
    hashes && { last_id, hashes, purpose: purposeSlot.get(audit), entry_points: entryPointsSlot.get(audit), history }
  );
}

export async function assembleReport(
  audit: Audit,
  { summary, coverage }: { summary: string; coverage: Coverage },
  { project, signal }: ToolContext,
): Promise<Report> {
  const idleDismissals = markDismissed(audit);
  const dismissals = dismissalsSlot.get(audit) ?? [];
  const findings = bySeverity(audit.findings);
  const open = findings.filter(isOpen);
  const records = recordsOf(audit);
  const confirmed = findings.filter(({ status }) => status === 'confirmed').length;
  const sources = sourcesOf(audit, signal);
  const listing = await sources.listing();
  const assembled = {
    ...audit.sections,
    schema_version: SCHEMA_VERSION,
    metadata: metadataOf(audit, summary),
    scores: scoresSection(audit.projectType, scoresOf(audit), { ...evidenceOf(audit), findings: open }),
    issues: issuesOf(open, audit.projectType === 'fullstack'),
    code_read: {
      ...audit.sections.code_read,
      files: filesOf(audit, coverage),
    },
    findings,
    changes: changesOf(audit, sources, coverage.read),
    dismissals: dismissals.length > 0 ? dismissals : undefined,
    memory: memoryOf(audit),
    verification: {
      ...coverage.counts,
      findings_reproduced: findings.filter((each) => provedBy(each) === 'run').length,
      findings_confirmed: confirmed,
      findings_quote_checked: findings.length - confirmed,
      findings_rejected: records.rejected,
      findings_refuted: records.refuted.length,
      findings_merged: records.merged,
      refuted: records.refuted.map(({ finding: { id, file, line, description }, reason }) => ({
        id,
        file,
        line,
        description,
        reason,
      })),
      files_skipped: skipsOf(withoutBinaries(listing)),
      phases_skipped: audit.ended.flatMap(({ phase, name, reason }) => (reason ? { phase, name, reason } : [])),
      notes: [...audit.notes, ...idleDismissals],
    },
  };
  const suspects = [...findings, ...readLeads(project, audit).filter(({ kind }) => kind === 'likely_secret')];
  const texts = [...new Set(suspects.map(({ file }) => file))]
    .map((file) => sources.open(file))
    .flatMap((opened) => ('text' in opened ? opened.text : []));
  return checked(report, withoutSecrets(assembled, texts), 'The report breaks its own schema, which is a bug in stoa');
}
