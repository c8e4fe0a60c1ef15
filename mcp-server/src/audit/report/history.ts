// The reports that earlier audits left.

import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { memoized } from '../../platform/collections.ts';
import { describeError, Refusal } from '../../platform/errors.ts';
import { listFolder } from '../../platform/files.ts';
import { sha256 } from '../../platform/hash.ts';
import { realPath, relativeTo, toPosix } from '../../platform/paths.ts';
import { findProject } from '../../platform/project.ts';
import { storePath } from '../../platform/store.ts';
import { truncate } from '../../platform/text.ts';
import { REPORTS_FOLDER, requireFolder } from '../model/files.ts';
import type { Report } from '../model/schema/report.ts';
import { loadReport } from './load.ts';

/** Where, in the store of the repository around `root`, its replaced reports are. */
export function archiveOf(root: string): [string, string] {
  return ['audit-reports', sha256(relativeTo(findProject(root).root, root)).slice(0, 12)];
}

export function readableReport(path: string): Report | undefined {
  try {
    return loadReport(path);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** A mini audit and an audit of one branch each look at a part of the project. */
export function isPartial({ metadata }: Report): boolean {
  return metadata.mode === 'mini' || metadata.since !== undefined;
}

/** The folder whose reports folder holds this report, if one does. */
export function homeOf(reportPath: string): string | undefined {
  const folder = dirname(reportPath);
  return toPosix(folder).endsWith(`/${REPORTS_FOLDER}`) ? dirname(dirname(folder)) : undefined;
}

/** The project's JSON reports, replaced ones too, the oldest first. */
export function reportHistory(root: string): string[] {
  const folders = [storePath(findProject(root), ...archiveOf(root)), join(root, REPORTS_FOLDER)];
  const reports = folders.flatMap((folder) =>
    listFolder(folder).flatMap((name) => {
      const [, date, replacedAt = 'now'] = /(\d{4}-\d\d-\d\d)(?:\.(\d+))?\.json$/.exec(name) ?? [];
      return date ? { path: join(folder, name), date, replacedAt } : [];
    }),
  );
  // Only reports of one day have to be opened to be put in order.
  const startOf = memoized((path: string) => readableReport(path)?.metadata.started_at ?? '');
  return reports
    .sort(
      (a, b) =>
        a.date.localeCompare(b.date) ||
        startOf(a.path).localeCompare(startOf(b.path)) ||
        a.replacedAt.localeCompare(b.replacedAt),
    )
    .map(({ path }) => path);
}

/** The reports that are in the project now. A replaced one does not stand in for one that the user has deleted. */
function currentReports(root: string): string[] {
  return reportHistory(root).filter((path) => homeOf(path) !== undefined);
}

export function newestReport(root: string): string {
  const newest = reportHistory(root).at(-1);
  if (newest) return newest;
  throw new Refusal(`${root} has no report in ${REPORTS_FOLDER}. Give a report's path, or run /stoa:epictetus first.`);
}

/** The audited folder and its report. With neither named, a folder with no reports stands for its repository. */
export function locateReport(given: string | undefined, folder: string | undefined): { root: string; path: string } {
  const path = given && realPath(resolve(given));
  const here = realPath(process.cwd());
  const nearest = existsSync(join(here, REPORTS_FOLDER)) ? here : findProject(here).root;
  const root = requireFolder(folder ? realPath(resolve(folder)) : (path && homeOf(path)) || nearest);
  return { root, path: path || newestReport(root) };
}

/** The report that a new audit starts from, and a note if it cannot be used in full. */
export function lastReport(root: string): { last?: Report; note?: string } {
  const path = currentReports(root).at(-1);
  if (!path) return {};
  const name = `The last report, ${relativeTo(root, path)},`;
  try {
    const last = loadReport(path);
    if (!last.findings)
      return { note: `${name} has an older schema, with no quotes or ids, so this audit starts afresh.` };
    return last.memory
      ? { last }
      : { last, note: `${name} does not record what its files held, so all are read again.` };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { note: `${name} cannot be read, so this audit starts afresh: ${truncate(describeError(error), 300)}` };
  }
}
