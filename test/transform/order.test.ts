import { expect, test } from 'vitest';
import { lockedInProcess } from '../learn/in-process.ts';

const REQUEST = {
  mode: 'transform',
  scope: ['pkg'],
  targetLanguage: 'ts',
  contract: { sourceRoot: 'pkg', outputRoot: 'ts' },
};
const go = (body: string) => `package pkg\n\n${body}\n`;
const PACKAGE = {
  'pkg/bytes.go': go('func Bytes(n int) string { return FormatFloat(float64(n), 2) }'),
  'pkg/bytes_test.go': go('func TestBytes(t *testing.T) { check(t, Bytes(1)) }'),
  'pkg/common_test.go': go('func check(t *testing.T, s string) {}'),
  'pkg/ftoa.go': go('func FormatFloat(n float64, digits int) string { return "" }'),
  'pkg/ftoa_test.go': go('func TestFormatFloat(t *testing.T) { FormatFloat(1, 1) }'),
  'pkg/words.go': go('func Plural() {}'),
};
const pathsOf = ({ items }) => items.map(({ source_path }) => source_path.replace('pkg/', ''));

test('the files of a package go out after those that they use, each with its tests', async () => {
  const { call } = await lockedInProcess(PACKAGE, REQUEST);
  const claims = [];
  for (let turn = 0; turn < 4; turn++) claims.push(pathsOf(await call('claimWork', { worker: 'w', limit: 1 })));
  expect(claims).toEqual([
    ['ftoa.go', 'ftoa_test.go'],
    ['common_test.go'],
    ['bytes.go', 'bytes_test.go'],
    ['words.go'],
  ]);
});

test("a file waits for another worker's, and its brief then has the signatures that were chosen", async () => {
  const { repo, call } = await lockedInProcess(PACKAGE, REQUEST);
  await call('claimWork', { worker: 'first', limit: 1 });
  expect(pathsOf(await call('claimWork', { worker: 'second' }))).toEqual(['common_test.go', 'words.go']);
  repo.write({
    'ts/ftoa.ts':
      'export function toDigits(\n  n: number,\n  digits = 6,\n): string {\n  return n.toFixed(digits);\n}\n',
    'Docs/learn/symbols/pkg/ftoa.go.tsv': 'source_symbol\ttarget_symbol\treason\nFormatFloat\ttoDigits\t\n',
  });
  await call('submitWork', { worker: 'first', sourceId: 'pkg/ftoa.go' });
  const [{ brief }, { brief: testBrief }] = (await call('claimWork', { worker: 'second' })).items;
  expect(brief).toMatch(
    /FormatFloat became toDigits\n +export function toDigits\( ?n: number, digits = 6, ?\): string$/,
  );
  expect(testBrief).toContain('Tests to carry over: TestBytes.');
});

test('a long chain of imports goes out from its far end, and a cycle goes out too', async () => {
  const name = (at: number) => `m${String(at).padStart(2, '0')}`;
  const chain = Array.from({ length: 40 }, (_, at) => [
    `pkg/${name(at)}.py`,
    `from . import ${name(at === 39 ? 38 : at + 1)}\n`,
  ]);
  const { call } = await lockedInProcess(Object.fromEntries(chain), REQUEST);
  expect(pathsOf(await call('claimWork', { worker: 'w', limit: 3 }))).toEqual(['m39.py', 'm38.py', 'm37.py']);
});

test('the master hears of a build that fails', async () => {
  const commands = [`node -e "console.log('ts/a.ts:1: error: no'); process.exit(1)"`];
  const files = { 'pkg/a.py': 'A = 1\n', 'pkg/b.py': 'B = 1\n' };
  const { repo, call } = await lockedInProcess(files, { ...REQUEST, contract: { ...REQUEST.contract, commands } });
  await call('claimWork', { worker: 'w' });
  repo.write({ 'ts/a.ts': 'export const A = 1;\n', 'ts/b.ts': 'export const B = 1;\n' });
  for (const sourceId of Object.keys(files)) await call('submitWork', { worker: 'w', sourceId });
  const { items, instructions } = await call('listReviews');
  expect([items.length, instructions]).toEqual([
    1,
    expect.stringMatching(/failed when it last ran[\s\S]*ts\/a.ts:1: error: no/),
  ]);
});
