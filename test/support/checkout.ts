// Copies of stoa itself, as users get it.
import { execFileSync } from 'node:child_process';
import { cpSync, lstatSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Folder, ROOT, scratch } from './scratch.ts';

/** The files that git would ship, as they are now. */
export function sourceFiles() {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  return execFileSync('git', ['-c', 'safe.directory=*', ...listing], { cwd: ROOT, encoding: 'utf8' })
    .split('\0')
    .filter((name) => name && lstatSync(join(ROOT, name), { throwIfNoEntry: false }));
}

/** An unbuilt copy. With `packages`, it borrows this checkout's node_modules. */
export function copyOfStoa({ packages = false } = {}) {
  const copy = new Folder(join(scratch(), 'stoa copy'));
  for (const name of sourceFiles()) cpSync(join(ROOT, name), copy.path(name), { verbatimSymlinks: true });
  if (packages) symlinkSync(join(ROOT, 'node_modules'), copy.path('node_modules'), 'junction');
  return copy;
}

/** Lets npm in this home install stoa's packages with no network, from the cache that `npm test` filled. */
export function useOfflineNpm(home: string) {
  new Folder(home).write({ '.npmrc': process.env.STOA_TEST_NPMRC ?? 'offline=true\n' });
}

/** False for the marks in a build, which come and go with other tests' processes while it is being copied. */
export const isLasting = (path: string) => !path.includes('/in-use-');
