// What a run's scope holds now.

import { listPaths } from '../../../code/files/paths.ts';
import { isMarkdown } from '../../../code/markdown/address.ts';
import type { PathListing } from '../../../code/types.ts';
import { isSessionFile } from '../../../workflow/state-names.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { currentBranch } from '../../../workflow/tree.ts';
import type { Mode } from '../../model/mode.ts';
import { SITE_MARKER } from '../../model/paths.ts';
import type { Run, Subset } from '../../model/run.ts';
import { modeOf } from '../../model/run.ts';
import { readSettings } from '../../model/settings.ts';
import { otherRuns } from '../store/locate.ts';
import { isFrozen, readFrozenPaths } from '../store/subset-files.ts';
import { touchedFiles } from './branch.ts';
import { isRunPage } from './run-pages.ts';
import type { Candidate, Scanned } from './screen.ts';
import { screenAll } from './screen-all.ts';
import { isBranchTerm, type Matcher, reachesInto, scopeMatcher } from './terms.ts';

export type CallControl = Pick<ToolContext, 'signal' | 'progress'> & Partial<Pick<ToolContext, 'caller'>>;

export interface Excluded {
  /** A folder's ends in `/`. */
  source_path: string;
  reason: string;
}

export interface Scan {
  sources: Scanned[];
  excluded: Excluded[];
  /** The paths of each frozen subset. */
  frozen: Map<string, Set<string>>;
  listing: PathListing;
}

/** The folders that this project's runs write to, each with its slash. */
export async function outputFolders(base: string, runs: Run[]): Promise<string[]> {
  const roots = await Promise.all(runs.map(async (each) => (await modeOf(each)).outputRoots?.(each) ?? []));
  return [base, '.b3ehive', ...roots.flat()].map((root) => root.replace(/\/?$/, '/'));
}

/** The folders that `stoa learn site --out` made, each with its slash. */
export function siteFolders(files: { path: string }[]): string[] {
  const ending = `/${SITE_MARKER}`;
  return files.filter(({ path }) => path.endsWith(ending)).map(({ path }) => path.slice(0, -SITE_MARKER.length));
}

async function frozenPaths(run: Run, subset: Subset, given: string[] | undefined): Promise<Set<string>> {
  const paths = given ?? readFrozenPaths(run, subset);
  // After a merge the branch has touched nothing, so the list only ever grows.
  const mayGrow = subset.branch === currentBranch(run.project);
  const touched = mayGrow ? touchedFiles(run.project) : Promise.resolve([]);
  return new Set([...paths, ...(await (given ? touched : touched.catch(() => [])))]);
}

/** `decided` gives the paths of frozen subsets whose lists are not on disk, or no longer right there. */
export async function scanScope(
  run: Run,
  mode: Mode,
  control: CallControl,
  decided = new Map<string, string[]>(),
): Promise<Scan> {
  const { project, config } = run;
  const runs = [run, ...otherRuns(run)];
  const [listing, outputs] = await Promise.all([
    listPaths(project.root, { withIgnored: true, signal: control.signal }),
    outputFolders(run.base, runs),
  ]);
  outputs.push(...siteFolders(listing.files));
  const scan: Scan = { sources: [], excluded: [], frozen: new Map(), listing };
  const subsets: { id: string; matches: Matcher }[] = [];
  for (const subset of config.subsets) {
    const listed = isFrozen(subset) ? await frozenPaths(run, subset, decided.get(subset.id)) : undefined;
    if (listed) scan.frozen.set(subset.id, listed);
    const matches = scopeMatcher(subset.scope);
    subsets.push({ id: subset.id, matches: listed ? (path) => listed.has(path) && matches(path) : matches });
  }
  const subsetOf = (path: string): string | undefined => subsets.find(({ matches }) => matches(path))?.id;
  const open = config.subsets.filter((subset) => !isFrozen(subset) && !subset.scope.some(isBranchTerm));
  const isReached = (folder: string): boolean =>
    open.some(({ scope }) => reachesInto(scope, folder)) || subsetOf(folder.slice(0, -1)) !== undefined;
  const [baseFolder, ...otherFolders] = outputs;
  const isUsersPage = (path: string): boolean =>
    isMarkdown(path) && !isRunPage(path, runs) && !otherFolders.some((folder) => path.startsWith(folder));
  const outputOf = (path: string): string | undefined => {
    const found = outputs.find((folder) => path.startsWith(folder));
    return found === baseFolder && isUsersPage(path) ? undefined : found;
  };

  const ownOutput = new Set([`${run.base}/`].filter(isReached));
  for (const { path, reason } of listing.skipped) {
    if (outputOf(path) || isSessionFile(path)) continue;
    if (path.endsWith('/') ? isReached(path) : subsetOf(path)) scan.excluded.push({ source_path: path, reason });
  }
  const candidates: Candidate[] = [];
  for (const { path, bytes } of listing.files) {
    const subsetId = subsetOf(path);
    if (subsetId === undefined || isSessionFile(path)) continue;
    const output = outputOf(path);
    if (output) ownOutput.add(output);
    else candidates.push({ path, bytes, subsetId });
  }
  const maxBytes = readSettings(project.root).maxFileMiB * 1024 * 1024;
  for (const [index, result] of (await screenAll({ run, maxBytes, candidates }, mode, control)).entries()) {
    if (typeof result === 'string') scan.excluded.push({ source_path: candidates[index]?.path ?? '', reason: result });
    else scan.sources.push(result);
  }
  for (const folder of ownOutput) scan.excluded.push({ source_path: folder, reason: 'pipeline_output' });
  scan.excluded.sort((a, b) => (a.source_path < b.source_path ? -1 : 1));
  return scan;
}
