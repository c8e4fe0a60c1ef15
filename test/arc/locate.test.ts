import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { sessionFiles } from '../../mcp-server/src/client/transcript/locate.ts';
import { callInProcess } from '../support/in-process.ts';
import { Folder, makeRepo, scratch } from '../support/scratch.ts';
import { PER_REPLY, Recording, transcriptPath } from './recorded.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['is named in NFD', 'cafe\u0301', (home, root) => transcriptPath(home, root)],
  ['is named in NFD and filed in NFC', 'cafe\u0301', (home, root) => transcriptPath(home, root.normalize())],
  ['is filed under a chosen name', 'shop', (home) => join(home, 'projects', 'work', 'a.jsonl')],
])('a loop is found in a project that %s', async (_name, name, placeOf) => {
  const [home, { root }] = [scratch(), makeRepo({ a: '' }, join(scratch(), name))];
  vi.stubEnv('CLAUDE_CONFIG_DIR', home);
  new Recording(placeOf(home, root), root).schedule('0a1b2c3d');
  new Recording(join(home, 'projects', 'work', 'b.jsonl'), scratch()).schedule('ffffffff');
  expect((await callInProcess(root, 'listLoops')).loops.map(({ id }) => id)).toEqual(['0a1b2c3d']);
});

test('a drive letter matches in either case', () => {
  const home = new Folder().write({ 'projects/c--Users-a-shop/1.jsonl': '', 'projects/D--Users-a-shop/2.jsonl': '' });
  vi.stubEnv('CLAUDE_CONFIG_DIR', home.root);
  expect(sessionFiles(['C:\\Users\\a\\shop'])).toEqual([
    { path: home.path('projects/c--Users-a-shop/1.jsonl'), exact: true },
  ]);
});

test('a long transcript that is read in parts gives every iteration, also after it has grown', async () => {
  const [home, { root }] = [scratch(), makeRepo({ a: '' })];
  vi.stubEnv('CLAUDE_CONFIG_DIR', home);
  const session = new Recording(transcriptPath(home, root), root).schedule('0a1b2c3d');
  const totalsAfter = async (firings: number) => {
    for (let count = 0; count < firings; count++)
      session.fire().read('a', 'x'.repeat(250_000)).wrote(`${session.now}.js`, 'run();\n').end();
    return (await callInProcess(root, 'computeIterationMetrics')).totals;
  };
  expect(await totalsAfter(40)).toMatchObject({ iterations: 40, loc_added: 40, tokens: { total: 120 * PER_REPLY } });
  expect(await totalsAfter(40)).toMatchObject({ iterations: 80, loc_added: 80, tokens: { total: 240 * PER_REPLY } });
});
