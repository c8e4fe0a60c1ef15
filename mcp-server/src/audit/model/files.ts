import { statSync } from 'node:fs';
import { type Listing, listFiles, type ProjectFile } from '../../code/index.ts';
import { Refusal } from '../../platform/errors.ts';
import { relativeTo } from '../../platform/paths.ts';
import { findProject } from '../../platform/project.ts';

export const REPORTS_FOLDER = 'docs/audit-reports';
const OWN_OUTPUT = new RegExp(`(^|/)(${REPORTS_FOLDER}|docs/sessions)/`);
const FIXTURE_PAGE = /(^|\/)(_*fixtures?_*|testdata)\/.*\.(html?|s?css|less)$/i;

export function requireFolder(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) return path;
  throw new Refusal(`${path} ${found ? 'is a file' : 'does not exist'}. Give the folder of a project.`);
}

export function isOwnOutput(path: string): boolean {
  return OWN_OUTPUT.test(path);
}

/** The project without stoa's own output, which quotes its code and would count as evidence about it. */
export async function listProject(root: string, signal?: AbortSignal): Promise<Listing> {
  const { files, skipped } = await listFiles(root, { signal });
  const isTheirs = ({ path }: { path: string }): boolean => !isOwnOutput(path);
  return { files: files.filter(isTheirs), skipped: skipped.filter(isTheirs) };
}

export function isOwnWork({ role }: ProjectFile): boolean {
  return role !== 'generated' && role !== 'vendored';
}

/** What a Code Read must cover: the product, its tests and its scripts. */
export function isSourceFile({ path, isCode, role, lines }: ProjectFile): boolean {
  if (role === 'test' && FIXTURE_PAGE.test(path)) return false;
  return isCode && lines > 0 && (role === 'source' || role === 'test' || role === 'infrastructure');
}

/** Empty at the top of a repository, and outside git. */
export function folderInRepository(root: string): string {
  const top = findProject(root).root;
  return top === root ? '' : relativeTo(top, root);
}
