import { chmodSync, cpSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { build } from 'esbuild';
import { parseTsv } from '../../mcp-server/src/platform/tsv.ts';
import { SOURCES } from '../learn/project.ts';
import { isLasting } from '../support/checkout.ts';
import { call, stoa } from '../support/product.ts';
import { cleanEnv, Folder, makeRepo, ROOT, scratch } from '../support/scratch.ts';

/** So that no test depends on how full this machine's disk is. */
export const ROOMY = { MIN_FREE_GB: '0', DANGER_FREE_GB: '0' };

export async function lockedRepo(files: Record<string, string> = SOURCES, { root = scratch(), settings = {} } = {}) {
  const repo = makeRepo({ ...files, '.stoa.json': JSON.stringify({ learn: settings }) }, root);
  await call(repo.root, 'lockManifest', { mode: 'understand', scope: ['.', '!.stoa.json'] });
  repo.commit('Lock');
  return repo;
}

const standIn = await build({
  entryPoints: [join(import.meta.dirname, 'stand-in.ts')],
  bundle: true,
  write: false,
  platform: 'node',
  format: 'esm',
  plugins: [
    {
      // The stand-in needs only the stock answers, and vitest does not load outside a test.
      name: 'no-test-support',
      setup: ({ onResolve }) =>
        onResolve({ filter: /\/support\/product|^vitest$/ }, () => ({ external: true, sideEffects: false })),
    },
  ],
});

/** A runner template whose agent writes stock notes and accepts everything. */
export function runner(folder = scratch()) {
  const script = new Folder(folder).write({ 'stand-in.mjs': standIn.outputFiles[0].text }).path('stand-in.mjs');
  return `node '${script}' {role} {prompt_file}`;
}

/** `stoa learn <args> --json`, with its exit code and what it logged. */
export async function learn(repo: Folder, args: string[], env = {}) {
  const { code, stdout, stderr } = await stoa(repo.root, ['learn', ...args, '--json'], { env: { ...ROOMY, ...env } });
  return { ...(stdout ? JSON.parse(stdout) : {}), code, log: stderr };
}

/** The plugin as it ships built, in another folder. Gives its launcher. */
export function copyPlugin(folder: string) {
  for (const part of ['.claude-plugin', 'dist', 'hooks/hooks.json', 'package.json', 'mcp-server']) {
    cpSync(join(ROOT, part), join(folder, part), {
      recursive: true,
      filter: (path) => isLasting(path) && !path.endsWith('mcp-server/src'),
    });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  return join(folder, 'mcp-server/launch.cjs');
}

export function attemptsOf(repo: Folder): Record<string, number> {
  const rows = parseTsv(repo.read('Docs/learn/file_learn_index.tsv'), ['source_path', 'attempts'], 'the index');
  return Object.fromEntries(rows.map(({ cells }) => [cells.source_path, Number(cells.attempts)]));
}

/** Shell scripts that come first on the PATH of `env`. */
export function programs(scripts: Record<string, string>) {
  const bin = new Folder();
  for (const [name, script] of Object.entries(scripts)) {
    bin.write({ [name]: `#!/bin/sh\n${script}\n` });
    chmodSync(bin.path(name), 0o755);
  }
  return { bin, env: { PATH: bin.root + delimiter + cleanEnv().PATH } };
}

/** A `crontab` that keeps its table in a file of the test's own, and a home for the schedule's script. */
export function ownCrontab(home = scratch()) {
  const { bin, env } = programs({
    crontab: `table="$(dirname "$0")/table"
if [ -e "$table.broken" ]; then echo 'crontabs/: Permission denied' >&2; exit 1; fi
if [ "$1" = - ]; then cat > "$table"; elif [ -e "$table" ]; then cat "$table"; else echo 'no crontab for test' >&2; exit 1; fi`,
  });
  const table = () => (bin.has('table') ? readFileSync(bin.path('table'), 'latin1') : '');
  return { bin, table, env: { ...env, HOME: home } };
}

/** The command of a crontab's stoa line as cron hands it to the shell: cut at the first bare %, and \% made %. */
export function commandIn(table: string) {
  const line = Buffer.from(table, 'latin1')
    .toString()
    .split('\n')
    .findLast((each) => each.includes('# stoa-learn-'));
  return line
    .replace(/^(\S+ ){5}/, '')
    .split(/(?<!\\)%/)[0]
    .replaceAll('\\%', '%');
}

export const CRON_ENV = { PATH: '/usr/bin:/bin', SHELL: '/bin/sh' };
