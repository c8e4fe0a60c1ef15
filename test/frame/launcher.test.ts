import { chmodSync, readdirSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { stoaCommand } from '../../mcp-server/src/platform/plugin-root.ts';
import { stoaVersion } from '../../mcp-server/src/platform/version.ts';
import { copyOfStoa } from '../support/checkout.ts';
import { exec, hook } from '../support/product.ts';
import { cleanEnv, Folder, makeRepo, scratch } from '../support/scratch.ts';

const STATE = { 'docs/sessions/.failure-state.md': '---\nstatus: active\nskill: ship\n---\n' };

async function serve(copy: Folder, env = {}) {
  const client = new Client({ name: 'test', version: '0' });
  const args = [copy.path('mcp-server/launch.cjs'), 'server'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: { ...cleanEnv(), ...env } }));
  onTestFinished(() => client.close());
  return client;
}

test('the server and a hook that start together on unbuilt source both work', async () => {
  const copy = copyOfStoa({ packages: true });
  const project = makeRepo({ a: '' }).write(STATE);
  const [server, answer] = await Promise.all([
    serve(copy),
    hook(project.root, 'SessionStart', { session_id: 's', source: 'startup' }, { pluginRoot: copy.root }),
  ]);
  expect((await server.listTools()).tools.map(({ name }) => name)).toContain('startRefineLoop');
  expect(answer.systemMessage).toContain('unfinished');
  expect(readdirSync(copy.root).filter((name) => name.startsWith('.build'))).toEqual([]);
});

test('changed source is built again, past the lock of a build that was killed', async () => {
  const copy = copyOfStoa({ packages: true });
  const help = () => exec(process.execPath, [copy.path('mcp-server/launch.cjs'), '--help'], copy.root);
  const first = help();
  expect((await first).stdout).toContain('Usage: stoa');
  const program = 'mcp-server/src/cli/program.ts';
  copy.write({
    [program]: copy.read(program).replace(".name('stoa')", ".name('porch')"),
    '.build-lock/pid': String(first.child.pid),
  });
  expect((await help()).stdout).toContain('Usage: porch');
});

test('source that does not build leaves a server that explains the repair', async () => {
  const copy = copyOfStoa({ packages: true }).write({ 'mcp-server/src/mcp/server.ts': 'this is not ( TypeScript' });
  const server = await serve(copy);
  expect(server.getInstructions()).toMatch(/stoa is not ready[\s\S]*server\.ts[\s\S]*npm run build/);
  expect(await server.callTool({ name: 'startRefineLoop' })).toMatchObject({ isError: true });
  await server.close();
  expect(readdirSync(copy.root).filter((name) => name.startsWith('.build'))).toEqual([]);
});

test.skipIf(process.platform === 'win32')('with no packages, only the server tries to install them', async () => {
  const copy = copyOfStoa();
  const bin = new Folder().write({ npm: '#!/bin/sh\necho x > "$0.ran"; echo "no network" >&2; exit 1\n' });
  chmodSync(bin.path('npm'), 0o755);
  const env = { PATH: bin.root + delimiter + cleanEnv().PATH };
  const project = makeRepo({ a: '' }).write(STATE);
  const fire = (event) => hook(project.root, event, { session_id: 's' }, { pluginRoot: copy.root, env });

  expect((await fire('SessionStart')).systemMessage).toContain('its packages are not installed');
  expect([await fire('Stop'), bin.has('npm.ran')]).toEqual([null, false]);
  expect((await serve(copy, env)).getInstructions()).toContain('npm ci failed: no network');
});

test('an update in place leaves a running server whole, and its build goes once it has ended', async () => {
  const copy = copyOfStoa({ packages: true });
  const project = makeRepo({ 'a.js': 'export const a = 1;\n' });
  const builds = () => readdirSync(copy.path('dist')).filter((name) => name.startsWith('build-'));
  const update = (mark: string) => {
    const source = 'mcp-server/src/platform/paths.ts';
    copy.write({ [source]: `${copy.read(source)}globalThis.${mark} = 1;\n` });
    return exec(process.execPath, [copy.path('mcp-server/launch.cjs'), 'build'], copy.root);
  };
  const server = await serve(copy, { CLAUDE_PROJECT_DIR: project.root });
  await update('first');
  expect(builds()).toHaveLength(2);
  expect((await server.callTool({ name: 'proposeSubset', arguments: { query: 'a' } })).isError).toBeUndefined();
  await server.close();
  await update('second');
  expect(builds()).toHaveLength(1);
});

test.skipIf(process.platform === 'win32')('a suggested command works with no stoa on the PATH', async () => {
  vi.stubEnv('PATH', dirname(process.execPath));
  onTestFinished(() => void vi.unstubAllEnvs());
  const command = stoaCommand('--version');
  expect(command).toMatch(/^node .*stoa"? --version$/);
  expect(await exec('/bin/sh', ['-c', command], scratch())).toMatchObject({ code: 0, stdout: `${stoaVersion()}\n` });
});
