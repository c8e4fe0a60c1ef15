import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Ignore } from 'ignore';
import { DEADLINE_MS, DeadlineExceeded, sharedDeadline } from '../../platform/deadline.ts';
import { describeError, isMissing, Refusal } from '../../platform/errors.ts';
import { readText } from '../../platform/files.ts';
import { splitNul, tryGit } from '../../platform/git.ts';
import type { PathListing, Skip } from '../types.ts';

// Installed packages and tool caches are nobody's source, even where no ignore file says so.
const NEVER_SOURCE = [
  'node_modules',
  '.venv',
  'venv',
  '__pycache__',
  '.tox',
  '.mypy_cache',
  '.pytest_cache',
  '.ruff_cache',
];

interface Found {
  paths: string[];
  skipped: Skip[];
}

function ignoredSkip(path: string): Skip {
  return { path, reason: 'ignored', detail: 'matched by an ignore rule' };
}

async function askGit(root: string, withIgnored: boolean, signal?: AbortSignal): Promise<Found | null> {
  const list = [
    'ls-files',
    '-z',
    '--others',
    '--exclude-standard',
    ...NEVER_SOURCE.map((name) => `--exclude=${name}/`),
  ];
  const [kept, ignored] = await Promise.all([
    tryGit(root, [...list, '--cached'], { signal }),
    withIgnored ? tryGit(root, [...list, '--ignored', '--directory'], { signal }) : '',
  ]);
  // An empty answer may mean that an enclosing repository ignores this whole folder.
  if (!kept) return null;
  return { paths: [...new Set(splitNul(kept))], skipped: splitNul(ignored ?? '').map(ignoredSkip) };
}

async function walk(root: string, withIgnored: boolean): Promise<Found> {
  const { default: ignore } = await import('ignore');
  const found: Found = { paths: [], skipped: [] };
  type Rules = { folder: string; rules: Ignore }[];
  const isIgnored = (path: string, stack: Rules): boolean => {
    const verdicts = stack.map(({ folder, rules }) => rules.test(path.slice(folder.length)));
    return verdicts.findLast((verdict) => verdict.ignored || verdict.unignored)?.ignored ?? false;
  };
  const compile = (text: string): Ignore => ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  const limited = sharedDeadline('Matching the patterns of .gitignore files', {
    ms: 2 * DEADLINE_MS,
    advice: 'Simplify those with many wildcards.',
  });
  const visit = (folder: string, outer: Rules): void => {
    try {
      const entries = readdirSync(join(root, folder), { withFileTypes: true });
      const hasRules = entries.some((entry) => entry.name === '.gitignore' && entry.isFile());
      const own = hasRules ? readText(join(root, folder, '.gitignore')) : null;
      const stack = own ? [...outer, { folder, rules: compile(own) }] : outer;
      const paths = entries
        .filter(({ name }) => !['.git', '.hg', '.svn'].includes(name))
        .map((entry) => folder + entry.name + (entry.isDirectory() ? '/' : ''));
      const ignored = limited(() => paths.map((path) => isIgnored(path, stack)));
      for (const [index, path] of paths.entries()) {
        if (ignored[index]) {
          if (withIgnored) found.skipped.push(ignoredSkip(path));
        } else if (path.endsWith('/')) visit(path, stack);
        else found.paths.push(path);
      }
    } catch (error) {
      if (error instanceof DeadlineExceeded) throw error;
      found.skipped.push({ path: folder || './', reason: 'unreadable', detail: describeError(error) });
    }
  };
  visit('', [{ folder: '', rules: compile(NEVER_SOURCE.map((name) => `${name}/`).join('\n')) }]);
  return found;
}

/**
 * The files under `root`, with none opened: in git the tracked and the unignored ones, elsewhere all that
 * `.gitignore` files allow. Links are never followed. `withIgnored` lists what is ignored among the skips.
 */
export async function listPaths(
  root: string,
  { withIgnored = false, signal }: { withIgnored?: boolean; signal?: AbortSignal } = {},
): Promise<PathListing> {
  if (!existsSync(root)) throw new Refusal(`${root} does not exist. Give the path of a project's folder.`);
  if (!statSync(root).isDirectory()) throw new Refusal(`${root} is a file. Give the path of a project's folder.`);
  const { paths, skipped } = (await askGit(root, withIgnored, signal)) ?? (await walk(root, withIgnored));
  const files: PathListing['files'] = [];
  for (const path of paths.sort()) {
    try {
      const stats = lstatSync(`${root}/${path}`);
      if (stats.isFile()) files.push({ path, bytes: stats.size, modifiedMs: stats.mtimeMs, changedMs: stats.ctimeMs });
      else if (stats.isSymbolicLink()) skipped.push({ path, reason: 'symlink', detail: 'links are not followed' });
      else if (!stats.isDirectory()) skipped.push({ path, reason: 'unreadable', detail: 'not a regular file' });
      else skipped.push({ path: path.replace(/\/?$/, '/'), reason: 'submodule', detail: 'a repository of its own' });
    } catch (error) {
      // git still lists a tracked file that was deleted. It also lists names that are not UTF-8, which cannot be opened.
      if (!isMissing(error)) skipped.push({ path, reason: 'unreadable', detail: describeError(error) });
      else if (path.includes('\ufffd')) skipped.push({ path, reason: 'unreadable', detail: 'its name is not UTF-8' });
    }
  }
  return { files, skipped };
}
