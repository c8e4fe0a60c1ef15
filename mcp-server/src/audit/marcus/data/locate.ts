// Where Marcus keeps its databases.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { childEnvironment, findProgram } from '../../../platform/environment.ts';
import { listFolder } from '../../../platform/files.ts';
import { pluginRoot } from '../../../platform/plugin-root.ts';

export const NO_MARCUS_DB = 'No marcus.db was found. Set MARCUS_DB to it, or MARCUS_ROOT to the Marcus folder.';
export const NO_KANBAN_DB = 'No kanban.db was found. Give its path, or set MARCUS_ROOT to the Marcus folder.';

// `find_spec` locates the package without running it.
const PRINT_PACKAGE_FOLDER =
  "import importlib.util as u; print(list(u.find_spec('marcus_mcp').submodule_search_locations)[0])";

export function isBoardFile(path: string): boolean {
  return /^kanban.*\.db$/.test(basename(path));
}

function upward(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...upward(dirname(folder))];
}

function installedPackageRoots(): string[] {
  const python = findProgram('python3') ?? findProgram('python');
  if (!python) return [];
  // Python imports from the current folder first, so that is never the audited one.
  const found = spawnSync(python, ['-c', PRINT_PACKAGE_FOLDER], {
    cwd: pluginRoot(),
    env: childEnvironment(),
    encoding: 'utf8',
    timeout: 10_000,
    windowsHide: true,
  });
  return found.status === 0 ? upward(dirname(found.stdout.trim())).slice(0, 2) : [];
}

function findDataFolder(target: string, fits: (folder: string) => boolean): string | undefined {
  const among = (roots: string[]): string | undefined => roots.map((root) => join(root, 'data')).find(fits);
  const named = process.env.MARCUS_ROOT ? [resolve(process.env.MARCUS_ROOT)] : [];
  return among([...named, ...upward(target)]) ?? among(installedPackageRoots());
}

/** `MARCUS_DB` is taken at its word, whether or not the file exists. */
export function findMarcusDb(target: string): string | undefined {
  if (process.env.MARCUS_DB) return resolve(process.env.MARCUS_DB);
  const folder = findDataFolder(target, (each) => existsSync(join(each, 'marcus.db')));
  return folder && join(folder, 'marcus.db');
}

function boardsIn(folder: string): string[] {
  try {
    return listFolder(folder).flatMap((name) => (isBoardFile(name) ? join(folder, name) : []));
  } catch {
    // A `data` folder on the way up may be someone else's, and unreadable.
    return [];
  }
}

/** Every board that may hold the project: parallel runs each have their own. */
export function findBoards(target: string): string[] {
  const marcusDb = findMarcusDb(target);
  const folder = marcusDb ? dirname(marcusDb) : findDataFolder(target, (each) => boardsIn(each).length > 0);
  const named = process.env.SQLITE_KANBAN_DB_PATH ? [resolve(process.env.SQLITE_KANBAN_DB_PATH)] : [];
  return [...new Set([...named, ...(folder ? boardsIn(folder) : [])])];
}
