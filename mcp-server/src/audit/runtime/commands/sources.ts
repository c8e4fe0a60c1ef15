import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { classifyPath, listPaths } from '../../../code/index.ts';
import { readText } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';

/** A project's files. Paths are relative, with forward slashes. */
export interface Sources {
  root: string;
  files: readonly string[];
  /** On disk, whether or not git ignores it. */
  exists(path: string): boolean;
  /** Empty for a file that is absent, unreadable, outside the project or over 1 MB. */
  read(path: string): string;
}

const LARGEST_FILE = 1024 * 1024;

export function openSources(root: string, files: readonly string[]): Sources {
  const sizeOf = (path: string): number | null => {
    try {
      return statSync(resolveInside(root, path)).size;
    } catch {
      return null;
    }
  };
  const read = (path: string): string => {
    try {
      return (sizeOf(path) ?? Infinity) > LARGEST_FILE ? '' : (readText(resolveInside(root, path)) ?? '');
    } catch {
      return '';
    }
  };
  return { root, files, read, exists: (path) => sizeOf(path) !== null };
}

export async function loadSources(root: string, signal?: AbortSignal): Promise<Sources> {
  const { files } = await listPaths(root, { signal });
  return openSources(
    root,
    files.map(({ path }) => path),
  );
}

export function isProductFile(path: string): boolean {
  const { role } = classifyPath(path);
  // Manifests count as infrastructure; hidden folders and examples hold those of other products.
  return (
    !['test', 'generated', 'vendored'].includes(role) &&
    !/(^|\/)(\.[^/]+|examples?|samples?|([\w-]+[-_])?docs?)\//i.test(path)
  );
}

/** The product's files whose name fits, down to `depth` folders deep, the shallowest first. */
export function filesNamed({ files }: Sources, name: RegExp, depth = 2): string[] {
  const depthOf = (path: string): number => path.split('/').length - 1;
  return files
    .filter((path) => name.test(posix.basename(path)) && depthOf(path) <= depth && isProductFile(path))
    .sort((a, b) => depthOf(a) - depthOf(b) || (a < b ? -1 : 1));
}

/** The files below `folder`, relative to it. */
export function filesBelow({ files }: Sources, folder: string): readonly string[] {
  if (folder === '.') return files;
  return files.filter((path) => path.startsWith(`${folder}/`)).map((path) => path.slice(folder.length + 1));
}
