import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Refusal } from './errors.ts';
import { readJson, writeJson } from './files.ts';
import { sha256 } from './hash.ts';
import { realPath } from './paths.ts';
import type { Project } from './project.ts';

const STORE_FORMAT = 1;

/** stoa's folder for this user: for what belongs to no repository, and for caches of read-only commands. */
export function userStateDir(): string {
  const windowsBase = process.platform === 'win32' ? process.env.LOCALAPPDATA : undefined;
  return realPath(resolve(process.env.XDG_STATE_HOME || windowsBase || join(homedir(), '.local', 'state'), 'stoa'));
}

function folderKey(root: string): string {
  return `${basename(root)
    .replace(/[^\w.-]/g, '_')
    .slice(0, 40)}-${sha256(root).slice(0, 12)}`;
}

/** Where a project's rebuildable caches go: outside it, because only starting a workflow may write there. */
export function cacheDir(root: string, name: string): string {
  return join(userStateDir(), 'cache', folderKey(root), name);
}

function storeRoot(project: Project): string {
  return project.gitDir
    ? realPath(join(project.gitDir, 'stoa'))
    : join(userStateDir(), 'projects', folderKey(project.root));
}

function hasFormat(root: string): boolean {
  const marker = readJson(join(root, 'format.json'));
  if (marker === undefined) return false;
  const version = marker instanceof Object && 'version' in marker ? marker.version : 'unknown';
  if (version === STORE_FORMAT) return true;
  throw new Refusal(`${root} has format ${version}, and this stoa reads format ${STORE_FORMAT}. Update stoa.`);
}

/** A path in the private store, for reading. Creates nothing. */
export function storePath(project: Project, ...parts: string[]): string {
  const root = storeRoot(project);
  hasFormat(root);
  return join(root, ...parts);
}

/** A path in the private store, for writing. Creates the store, though not the path's own folders. */
export function openStore(project: Project, ...parts: string[]): string {
  const root = storeRoot(project);
  if (!hasFormat(root)) writeJson(join(root, 'format.json'), { version: STORE_FORMAT });
  return join(root, ...parts);
}
