// Each way of getting stoa ends with a finished refine loop, through the real client.
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { brokenParser, FIXED_PARSER } from '../refine/project.ts';
import { copyOfStoa, useOfflineNpm } from '../support/checkout.ts';
import { startClient } from '../support/client.ts';
import { exec } from '../support/product.ts';
import { Folder, makeRepo, ROOT } from '../support/scratch.ts';

const FIX = '/refine-loop "fix the parser" --until "cmd: npm test"';
const FINISHED = /1 of 5 max[\s\S]*All criteria met/;

async function newUser() {
  const repo = brokenParser();
  const client = await startClient(repo.root);
  useOfflineNpm(client.home);
  client.model.on(/Run a refine loop/, async (agent) => {
    await agent.stoa('startRefineLoop', { arguments: '' });
    await agent.stoa('recordIteration', { action: 'Draft' });
    expect(await agent.say('Done.')).toContain('not finished');
    repo.write({ 'parser.js': FIXED_PARSER });
    return (await agent.stoa('recordIteration', { action: 'Trim the cells' })).report;
  });
  return { repo, client };
}

test('installed as a plugin from a git source, it works the first time', async () => {
  const { client } = await newUser();
  const source = makeRepo({}, copyOfStoa().root);
  const plugins = [{ name: 'stoa', source: { source: 'url', url: pathToFileURL(source.root).href } }];
  const market = new Folder().write({
    '.claude-plugin/marketplace.json': JSON.stringify({ name: 'market', owner: { name: 'Test' }, plugins }),
  });
  expect(await client.claude(['plugin', 'marketplace', 'add', market.root])).toMatchObject({ code: 0 });
  expect(await client.claude(['plugin', 'install', 'stoa@market'])).toMatchObject({ code: 0 });

  const versions = join(client.home, '.claude/plugins/cache/market/stoa');
  const installed = new Folder(join(versions, readdirSync(versions)[0]));
  expect([installed.has('node_modules/esbuild'), installed.has('dist')]).toEqual([true, false]);
  expect((await client.run(FIX, { pluginDir: false })).result).toMatch(FINISHED);
});

test.each(['.claude-plugin/plugin.json', '.claude-plugin/marketplace.json'])('%s is valid', async (manifest) => {
  const { client } = await newUser();
  const { code, stdout } = await client.claude(['plugin', 'validate', copyOfStoa().path(manifest)]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/Validation passed\s*$/m)]);
});

test("npm pack's tarball is built, and holds all that the plugin and the command line need", async () => {
  const { repo, client } = await newUser();
  const out = new Folder();
  const packed = await exec('npm', ['pack', '--pack-destination', out.root], copyOfStoa({ packages: true }).root);
  expect(packed.code, packed.stderr).toBe(0);
  await exec('tar', ['-xzf', readdirSync(out.root)[0]], out.root);
  symlinkSync(join(ROOT, 'node_modules'), out.path('node_modules'), 'junction');
  expect([out.has('package/dist/stamp'), out.has('package/mcp-server/src')]).toEqual([true, false]);

  expect((await client.run(FIX, { pluginDir: out.path('package') })).result).toMatch(FINISHED);
  const survey = await exec('node', [out.path('package/mcp-server/launch.cjs'), 'audit', 'survey'], repo.root);
  expect(survey).toMatchObject({ code: 0, stdout: expect.stringContaining('JavaScript') });
});

test('npm start hands its arguments to the client, in the folder that it was called from', async () => {
  const { repo, client } = await newUser();
  const run = await exec('npm', ['start', '--prefix', ROOT, '--', '-p', FIX], repo.root, { env: client.env });
  expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(FINISHED) });
});

test('npm start with no client shows the doctor, the arc and the survey, and writes nothing', async () => {
  const repo = brokenParser();
  repo.write({ 'parser.js': FIXED_PARSER }).commit('Trim the cells');
  const { code, stdout } = await exec('npm', ['start', '--prefix', ROOT], repo.root);
  expect(stdout).toMatch(/not installed[\s\S]*stoa doctor[\s\S]*stoa arc[\s\S]*stoa audit survey[\s\S]*JavaScript/);
  expect([code, repo.git('status', '--porcelain', '--ignored'), repo.has('.git/stoa')]).toEqual([0, '', false]);
});
