// Documented limits, at their value and just past it, where no workflow's own tests reach them.
import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseSettings } from '../../mcp-server/src/refine/settings.ts';
import { connect } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';

const MIB = 2 ** 20;

async function project(files = {}) {
  const repo = makeRepo({ 'a.txt': 'A text.\n' }).write(files);
  return { repo, ...(await connect(repo.root, { session: 's' })) };
}

test('a state too large to be read again is not written over the last one', async () => {
  const { call } = await project();
  await call('writeFailureState', { skill: 'deploy', context: 'Half way.' });
  await expect(call('writeFailureState', { context: 'x'.repeat(4 * MIB) })).rejects.toThrow(/4 MiB/);
  expect((await call('readFailureState')).context).toContain('Half way.');
});

test('a loop takes 50 criteria', () => {
  expect(parseSettings(`Go${' --until x'.repeat(50)}`).criteria).toHaveLength(50);
  expect(() => parseSettings(`Go${' --until x'.repeat(51)}`)).toThrow(/at most 50 criteria/);
});

test('a file over 100 MiB is left out of snapshots, by name', async () => {
  const { repo, call } = await project({ 'big.bin': '' });
  truncateSync(repo.path('big.bin'), 100 * MIB + 1);
  const { warnings } = await call('startRefineLoop', { arguments: 'Go --until "cmd: true"' });
  expect(warnings).toEqual([expect.stringMatching(/big\.bin \(over 100 MiB\)/)]);
});

test("a source is left out past its size, and refused past the length of its note's name", async () => {
  const name = 'n'.repeat(230 - '_learn.md'.length);
  const text = 'A line.\n'.repeat(MIB / 8);
  const files = { '.stoa.json': '{"learn": {"maxFileMiB": 1}}', [name]: text, 'over.txt': `${text}\n` };
  const { repo, call } = await project(files);
  const { excluded } = await call('lockManifest', { scope: ['.'] });
  expect(excluded.filter(({ reason }) => reason === 'too_large')).toMatchObject([{ source_path: 'over.txt' }]);
  repo.write({ [`${name}n`]: 'A text.\n' });
  await expect(call('refreshManifest')).rejects.toThrow(/too long a name/);
});
