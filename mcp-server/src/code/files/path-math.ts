// Project paths have forward slashes on every system, and the root folder is ''.
import { posix } from 'node:path';

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function within(folder: string, path: string): string {
  const joined = folder ? `${folder}/${path}` : path;
  if (!/(^|\/)\.{0,2}(\/|$)/.test(joined)) return joined;
  return posix.normalize(`./${joined}`).replace(/^\.\/?$|\/$/, '');
}

/** Whether `path` is `folder` or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  return folder === '' || `${path}/`.startsWith(`${folder}/`);
}

/** `path` from `folder`, which holds it. */
export function below(folder: string, path: string): string {
  return folder ? path.slice(folder.length + 1) : path;
}

/** A folder and each one above it, ending with the root. */
export function upwardFrom(folder: string): string[] {
  return folder ? [folder, ...upwardFrom(folderOf(folder))] : [''];
}

/** `a/b/c`, `b/c`, `c`. */
export function tailsOf(path: string): string[] {
  const slash = path.indexOf('/');
  return slash < 0 ? [path] : [path, ...tailsOf(path.slice(slash + 1))];
}

export function withoutExtension(path: string): string {
  return path.replace(/\.\w+$/, '');
}
