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
    .option('--fix', 'install the SQLite driver if none works (Node 20 may need a compiler)')
    .option('--json', 'print the result as JSON')
    .action(async ({ fix, json }: { fix?: boolean; json?: boolean }) => {
      if (fix && !(await sqliteStatus()).ok) {
        note('Installing the SQLite driver, which can take two minutes.');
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
