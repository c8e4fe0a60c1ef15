import type { Command } from 'commander';
import { buildSqliteDriver, sqliteStatus } from '../platform/sqlite.ts';
import { withContext } from './context.ts';
import { checkHealth, type Health } from './doctor/checks.ts';
import { note, paint, print, printJson } from './output.ts';

function show({ name, status, detail, fix }: Health): void {
  const mark = { ok: paint('green', '✓'), missing: paint('yellow', '!'), failed: paint('red', '✗') }[status];
  print(`${mark} ${name.padEnd(12)} ${detail}`);
  if (fix) print(`  ${' '.repeat(12)} ${paint('dim', fix)}`);
}

export function register(command: Command): void {
  command
    .option('--fix', 'build the SQLite driver if none works (needs a compiler or the network)')
    .option('--json', 'print the result as JSON')
    .action(async ({ fix, json }: { fix?: boolean; json?: boolean }) => {
      if (fix && !(await sqliteStatus()).ok) {
        note('Building the SQLite driver, which can take two minutes.');
        await buildSqliteDriver();
      }
      const checks = await withContext(({ project, progress }) =>
        checkHealth(project.root, (name) => progress(`Checking ${name}`)),
      );
      const ok = checks.every(({ status }) => status !== 'failed');
      if (json) printJson({ ok, checks });
      else checks.forEach(show);
      if (!ok) process.exitCode = 1;
    });
}
