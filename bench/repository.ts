// Projects for benchmarks to work on.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder, timed } from './measure.ts';

export function writeFiles(root: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

// Git packs a large commit, and must not go on with that in the background while something is timed.
const SETTINGS = ['user.name=Bench', 'user.email=bench@example.com', 'gc.autoDetach=false'].flatMap((each) => [
  '-c',
  each,
]);

export const gitIn = (cwd: string, ...args: string[]): string =>
  timed(['git', ...SETTINGS, ...args], { cwd }).stdout.trim();

export function makeRepository(files: Record<string, string>): string {
  const root = scratchFolder();
  writeFiles(root, files);
  gitIn(root, 'init', '-q');
  gitIn(root, 'add', '-A');
  gitIn(root, 'commit', '-qm', 'Start');
  return root;
}
