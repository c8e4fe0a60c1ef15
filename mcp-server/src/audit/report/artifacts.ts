// Writes a report's files, and finds the ones that were written before.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, writeAtomic, writeJson } from '../../platform/files.ts';
import { sha256 } from '../../platform/hash.ts';
import { withLock } from '../../platform/lock.ts';
import { relativeTo, resolveInside } from '../../platform/paths.ts';
import { findProject } from '../../platform/project.ts';
import { openStore, storePath } from '../../platform/store.ts';
import { renderHtml } from '../../view/html/render.ts';
import { renderMarkdown } from '../../view/markdown/render.ts';
import { slot } from '../model/audit.ts';
import { REPORTS_FOLDER } from '../model/files.ts';
import type { Report } from '../model/schema/report.ts';
import { addToIndex, INDEX_NAME, indexEntry } from './audit-index.ts';
import { renderSarif } from './sarif.ts';
import { reportBlocks } from './sections/index.ts';

export const RENDERERS = {
  md: (report: Report): string => `${renderMarkdown(reportBlocks(report))}\n`,
  html: (report: Report): string => renderHtml(reportBlocks(report)),
  sarif: renderSarif,
};
export type Format = keyof typeof RENDERERS;

/** Absolute paths. */
export interface Written extends Partial<Record<Format, string>> {
  json: string;
  index?: string;
  warnings: string[];
}

export const writtenSlot = slot<Written>('written');

function fileStem({ metadata }: Report): string {
  const name = metadata.project_name
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '-')
    .replace(/^[.-]+|-+$/g, '');
  return `${[...name].slice(0, 60).join('') || 'project'}-${metadata.audit_date}`;
}

/** Where, in the store of the repository around `root`, its replaced reports are. */
function archiveOf(root: string): [string, string] {
  return ['audit-reports', sha256(relativeTo(findProject(root).root, root)).slice(0, 12)];
}

export function withIndexLocked<T>(root: string, work: () => T): Promise<T> {
  return withLock(openStore(findProject(root), 'audit-index'), work);
}

export function writeArtifacts(root: string, report: Report, formats: Format[]): Promise<Written> {
  const stem = fileStem(report);
  const pathOf = (name: string): string => resolveInside(root, join(REPORTS_FOLDER, name));
  return withIndexLocked(root, () => {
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

/** The project's JSON reports, replaced ones too, the oldest first. */
export function reportHistory(root: string): string[] {
  const folders = [storePath(findProject(root), ...archiveOf(root)), join(root, REPORTS_FOLDER)];
  return folders
    .flatMap((folder) =>
      listFolder(folder).flatMap((name) => {
        const [, date, replacedAt = 'now'] = /(\d{4}-\d\d-\d\d)(?:\.(\d+))?\.json$/.exec(name) ?? [];
        return date ? { path: join(folder, name), order: `${date} ${replacedAt}` } : [];
      }),
    )
    .sort((a, b) => a.order.localeCompare(b.order))
    .map(({ path }) => path);
}
