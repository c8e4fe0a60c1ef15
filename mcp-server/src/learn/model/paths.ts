// Where a run keeps things. The write hook loads this, so it imports nothing heavy.
import { resolveInside } from '../../platform/paths.ts';
import type { Project } from '../../platform/project.ts';
import { storePath } from '../../platform/store.ts';
import type { Run } from './run.ts';

export const MAIN_RUN = 'main';
export const CONFIG_FILE = 'learn_run.json';
export const MANIFEST_FILE = 'source_manifest.tsv';
export const CHECKLIST_FILE = 'learn_checklist.md';
export const FILE_INDEX = 'file_learn_index.tsv';
export const FOLDER_INDEX = 'folder_learn_index.tsv';
export const EXCLUDED_FILE = 'excluded_sources.tsv';
export const ROUTES_FILE = 'route_decision.md';
export const PENDING_FOLDER = '.pending';
export const RETIRED_FOLDER = '.retired';
/** Says where in `.retired/` the artifact of each source that left the scope is. */
export const RETIRED_ENTRIES = `${RETIRED_FOLDER}/.entries`;
/** What stood at a target's place before the run. */
export const ORIGINALS_FOLDER = '.originals';
export const SITE_MARKER = '.stoa-site';
export const ROOT_FOLDER = './';

/** The absolute path of one of a run's committed files. A link in its place must not lead a write out of the project. */
export function runFile({ project, root }: Run, name: string): string {
  resolveInside(project.root, `${root}/${name}`);
  return `${project.root}/${root}/${name}`;
}

/** An intermediate file: committed, so that another clone can go on, and gone after cleanup. */
export function pendingPath({ root }: Run, name: string): string {
  return `${root}/${PENDING_FOLDER}/${name}`;
}

export function originalPath({ root }: Run, target: string): string {
  return `${root}/${ORIGINALS_FOLDER}/${target}`;
}

/** The private folder that holds one folder for each run. */
export function runtimeRoot(project: Project): string {
  return storePath(project, 'learn');
}

/** Claims, logs and workspaces. */
export function runtimeDir({ project, id }: Pick<Run, 'project' | 'id'>): string {
  return storePath(project, 'learn', id);
}

/** The folder around a file or a folder; undefined for the root. */
export function parentOf(path: string): string | undefined {
  if (path === ROOT_FOLDER) return undefined;
  return path.slice(0, path.lastIndexOf('/', path.length - 2) + 1) || ROOT_FOLDER;
}

/** A file's name, or a folder's with its slash. */
export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/', path.length - 2) + 1);
}

/** A path on one line, exactly: in JSON quotes if it holds anything that would not show. */
export function showPath(path: string): string {
  if (!/^["\s]|\s$|[\p{Cc}\u2028\u2029]/u.test(path)) return path;
  return JSON.stringify(path).replace(/[\p{Cc}\u2028\u2029]/gu, (unseen) => {
    return `\\u${unseen.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}
