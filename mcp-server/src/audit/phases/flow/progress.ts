import { join } from 'node:path';
import { appendWhole, readText, writeAtomic } from '../../../platform/files.ts';
import type { Project } from '../../../platform/project.ts';
import { timestamp } from '../../../platform/text.ts';
import { type Audit, auditDir } from '../../model/audit.ts';

export function progressPath(project: Project, audit: Audit): string {
  return join(audit.runFolder ?? auditDir(project, audit), 'epictetus_progress.jsonl');
}

function progressLines({ startedAt, ended }: Audit): string {
  const seconds = (from: string, to: string): number =>
    Math.max(0, Math.round((Date.parse(to) - Date.parse(from)) / 1000));
  const lines = ended.map(({ phase, name, status, endedAt }, index) => ({
    phase,
    name,
    status,
    completed_at: timestamp(new Date(endedAt)),
    duration_seconds: seconds(ended[index - 1]?.endedAt ?? startedAt, endedAt),
    elapsed_seconds: seconds(startedAt, endedAt),
  }));
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** Brings the file up to date with the audit. It only grows, for readers that follow it, unless it is another run's. */
export function syncProgress(project: Project, audit: Audit): void {
  const path = progressPath(project, audit);
  const wanted = progressLines(audit);
  const found = readText(path);
  if (found !== null && wanted.startsWith(found)) appendWhole(path, wanted.slice(found.length));
  else writeAtomic(path, wanted);
}
