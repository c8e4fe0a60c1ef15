import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isMissing, Refusal } from './errors.ts';

export function toPosix(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/');
}

/** `path` as the project names it: relative to `root`, with forward slashes. */
export function relativeTo(root: string, path: string): string {
  return toPosix(relative(root, path));
}

export function isInside(root: string, path: string): boolean {
  const steps = relative(root, path);
  return steps !== '..' && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}

/** What a symbolic link holds; null for any other path. */
export function linkTarget(path: string): string | null {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : null;
  } catch {
    return null;
  }
}

/** Where a path really leads, also when its end does not exist yet or is a dangling link. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (!isMissing(error) || dirname(path) === path) throw error;
    const parent = realPath(dirname(path));
    const target = linkTarget(path);
    return target === null ? join(parent, basename(path)) : realPath(resolve(parent, target));
  }
}

/** The absolute form of a path from a model or a file. Refused if it leaves `root`, through a link too. */
export function resolveInside(root: string, path: string): string {
  if (path.includes('\0')) throw new Refusal(`${JSON.stringify(path)} is not a valid path.`);
  const absolute = resolve(root, path);
  if (!isInside(realPath(root), realPath(absolute))) {
    throw new Refusal(`${path} leads outside ${root}. Give a path inside it.`);
  }
  return absolute;
}

/** A path from any system, in a form that can be compared: forward slashes, and a drive letter in lower case. */
export const withSlashes = (path: string): string =>
  path.replaceAll('\\', '/').replace(/^[A-Z]:/, (drive) => drive.toLowerCase());

/** Whether an absolute path lies in this machine's temporary folder, or in the usual one of any system. */
export function isTemporary(path: string): boolean {
  const plain = withSlashes(path);
  return (
    /^(\/private)?\/(tmp|var\/(tmp|folders))\/|\/AppData\/Local\/Temp\//.test(plain) ||
    plain.startsWith(`${withSlashes(tmpdir())}/`)
  );
}
