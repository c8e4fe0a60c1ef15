// The driver for Node 20 has to be compiled, so no install brings it.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { copyOfStoa, useOfflineNpm } from '../../support/checkout.ts';
import { startClient } from '../../support/client.ts';
import { exec } from '../../support/product.ts';
import { Folder, makeRepo } from '../../support/scratch.ts';
import { buildRun, KNOWN_COORDINATION } from './experiment.ts';

const prebuilt = Number(process.versions.napi) >= 10;

test(`in a plugin installed from git, SQLite ${prebuilt ? 'works at once' : 'asks for its build'}`, async () => {
  const { repo, home } = buildRun();
  const client = await startClient(repo.root);
  useOfflineNpm(client.home);
  const source = { source: 'url', url: pathToFileURL(makeRepo({}, copyOfStoa().root).root).href };
  const manifest = { name: 'market', owner: { name: 'Test' }, plugins: [{ name: 'stoa', source }] };
  const market = new Folder().write({ '.claude-plugin/marketplace.json': JSON.stringify(manifest) });
  expect(await client.claude(['plugin', 'marketplace', 'add', market.root])).toMatchObject({ code: 0 });
  expect(await client.claude(['plugin', 'install', 'stoa@market'])).toMatchObject({ code: 0 });

  const versions = join(client.home, '.claude/plugins/cache/market/stoa');
  const launcher = join(versions, readdirSync(versions)[0], 'mcp-server', 'launch.cjs');
  const env = { MARCUS_DB: home.marcusDb };
  const run = await exec(process.execPath, [launcher, 'audit', 'coordination', '--json'], repo.root, { env });
  if (prebuilt) expect(JSON.parse(run.stdout)).toMatchObject(KNOWN_COORDINATION);
  else
    expect(run).toMatchObject({ code: 1, stderr: expect.stringMatching(/not installed for Node .*stoa doctor --fix/) });
});
