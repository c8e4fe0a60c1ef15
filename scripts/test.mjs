import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { install, installAndBuild, root, run, testTool } from './setup.mjs';

const LOOPBACK_UP = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up';

/** @returns {string[]} The prefix that runs a command with loopback as its only network, where that can be had. */
function networkNamespace() {
  const asRoot = process.getuid?.() === 0;
  const unshare = asRoot ? ['--net'] : ['--user', '--map-current-user', '--keep-caps', '--net'];
  // The capabilities that bring loopback up would also let tests write to read-only folders.
  const drop = asRoot ? '' : 'setpriv --inh-caps=-all --ambient-caps=-all';
  const prefix = [...unshare, 'sh', '-c', `${LOOPBACK_UP} && exec ${drop} "$@"`, 'sh'];
  if (spawnSync('unshare', [...prefix, 'true']).status === 0) return ['unshare', ...prefix];
  console.error('No network namespace can be made here; the tests still talk only to loopback.');
  return [];
}

/** @returns {Promise<void>} Builds the driver as `stoa doctor --fix` does, while there is still a network. */
async function prepareSqlite() {
  const { build } = await import('esbuild');
  const outfile = join(root, `.build-sqlite-${process.pid}.mjs`);
  const entryPoints = [join(root, 'mcp-server', 'src', 'platform', 'sqlite.ts')];
  await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  const { sqliteStatus, buildSqliteDriver } = await import(pathToFileURL(outfile).href);
  rmSync(outfile);
  if ((await sqliteStatus()).ok) return;
  console.error('Installing the SQLite driver, once. That can take a few minutes.');
  // The tests that need it then fail and name the cause; the others still run.
  await buildSqliteDriver().catch((/** @type {Error} */ error) => console.error(error.message));
}

/** @returns {string} An .npmrc that lets the install tests take, from npm's cache, the packages installed above. */
function offlineNpmSettings() {
  const { stdout } = spawnSync('npm config get cache registry', { shell: true, encoding: 'utf8' });
  return `${stdout}offline=true\n`;
}

installAndBuild();
install('test');
if (!process.argv.includes('vitest.quick.config.ts')) await prepareSqlite();
const [program = '', ...args] = [...networkNamespace(), process.execPath, testTool('vitest/vitest.mjs'), 'run'];
const env = { ...process.env, STOA_TEST_NPMRC: offlineNpmSettings() };
run(program, [...args, ...process.argv.slice(2)], { cwd: join(root, 'test'), env });
