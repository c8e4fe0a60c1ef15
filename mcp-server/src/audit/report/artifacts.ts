// Writes a report's files, and finds the ones that were written before.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { writeAtomic, writeJson } from '../../platform/files.ts';
import { withLock } from '../../platform/lock.ts';
import { resolveInside } from '../../platform/paths.ts';
import { findProject } from '../../platform/project.ts';
import { openStore } from '../../platform/store.ts';
import { renderHtml } from '../../view/html/render.ts';
import { renderMarkdown } from '../../view/markdown/render.ts';
import { slot } from '../model/audit.ts';
import { REPORTS_FOLDER } from '../model/files.ts';
import type { Report } from '../model/schema/report.ts';
import { addToIndex, INDEX_NAME, indexEntry } from './audit-index.ts';
import { archiveOf, isPartial, readableReport } from './history.ts';
import { renderSarif } from './sarif.ts';
import { reportBlocks } from './sections/index.ts';

export const RENDERERS = {
  md: (report: Report): string => `${renderMarkdown(reportBlocks(report))}\n`,
  html: (report: Report): string => renderHtml(reportBlocks(report)),
  sarif: renderSarif,
};
export type Format = keyof typeof RENDERERS;

/** Absolute paths. */
const writtenFiles = z.object({
  json: z.string(),
  md: z.string().optional(),
  html: z.string().optional(),
  sarif: z.string().optional(),
  index: z.string().optional(),
  warnings: z.array(z.string()),
});
export type Written = z.infer<typeof writtenFiles>;

export const writtenSlot = slot('written', writtenFiles);

function fileStem({ metadata }: Report, mark = ''): string {
  const name = metadata.project_name
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '-')
    .replace(/^[.-]+|-+$/g, '');
  return `${[...name].slice(0, 60).join('') || 'project'}${mark}-${metadata.audit_date}`;
}

export function withIndexLocked<T>(root: string, work: () => T): Promise<T> {
  return withLock(openStore(findProject(root), 'audit-index'), work);
}

export function writeArtifacts(root: string, report: Report, formats: Format[]): Promise<Written> {
  const pathOf = (name: string): string => resolveInside(root, join(REPORTS_FOLDER, name));
  return withIndexLocked(root, () => {
    // A full report is never replaced by one that saw less.
    const ofToday = readableReport(pathOf(`${fileStem(report)}.json`));
    const standsBeside = isPartial(report) && ofToday !== undefined && !isPartial(ofToday);
    const stem = fileStem(report, standsBeside ? (report.metadata.since ? '-branch' : '-mini') : '');
    const json = pathOf(`${stem}.json`);
    const earlier = statSync(json, { throwIfNoEntry: false });
    // An identical one is this very audit, written again after a crash.
    if (earlier && readFileSync(json, 'utf8') !== `${JSON.stringify(report, null, 2)}\n`) {
      const name = `${stem}.${Math.round(earlier.mtimeMs)}.json`;
      writeAtomic(openStore(findProject(root), ...archiveOf(root), name), readFileSync(json));
    }
    writeJson(json, report);
    const written: Written = { json, warnings: [] };
    for (const format of Object.keys(RENDERERS) as Format[]) {
      const path = pathOf(`${stem}.${format}`);
      // A page left from an earlier audit of the day would contradict the new JSON.
      if (format !== 'md' && !formats.includes(format) && !existsSync(path)) continue;
      writeAtomic(path, RENDERERS[format](report));
      written[format] = path;
    }
    const index = pathOf(INDEX_NAME);
    const warning = addToIndex(join(root, REPORTS_FOLDER), indexEntry(report, stem));
    return warning ? { ...written, warnings: [warning] } : { ...written, index };
  });
}
