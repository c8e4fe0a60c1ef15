// `npm run test:quick`: the test files that call stoa in process. They may still run git and small commands.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import whole from './vitest.config.ts';

const STARTS_A_PROCESS = /support\/(product|client|terminal)\.ts|playwright/;
const SLOW = [
  // These start stoa through a helper, or need tmux, SQLite or a compiler.
  ...['faults/', 'looper/', 'compat/record', 'audit/marcus/', 'platform/sqlite'],
  // These start many processes, or wait for a time limit.
  ...['evidence/trial', 'evidence/trees', 'evidence/command', 'refine/verify/loop', 'optimise/worktree'],
  ...['audit/blame', 'code/deadlines'],
];

const folders = readdirSync(import.meta.dirname, { withFileTypes: true }).filter(
  (entry) => entry.isDirectory() && entry.name !== 'node_modules',
);
const include = folders
  .flatMap(({ name }) =>
    readdirSync(join(import.meta.dirname, name), { recursive: true }).map((path) =>
      `${name}/${path}`.replaceAll('\\', '/'),
    ),
  )
  .filter((file) => file.endsWith('.test.ts') && !SLOW.some((start) => file.startsWith(start)))
  .filter((file) => !STARTS_A_PROCESS.test(readFileSync(join(import.meta.dirname, file), 'utf8')));

// Loading the source is most of a short file's time, so the files share their modules.
export default defineConfig({ ...whole, test: { ...whole.test, include, isolate: false } });
