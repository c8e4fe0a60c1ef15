import { describe, expect, test } from 'vitest';
import { answersAgree } from '../../mcp-server/src/learn/modes/transform/answers.ts';
import { lockedInProcess } from '../learn/in-process.ts';
import { kindsOf, marksOf } from '../learn/project.ts';
import { callInProcess } from '../support/in-process.ts';
import { stoa } from '../support/product.ts';
import { Folder, makeRepo, scratch } from '../support/scratch.ts';

const driver = (folder: string, extension: string) => `import { readFileSync } from 'node:fs';
import { half } from '../${folder}/half.${extension}';
import { shout } from '../${folder}/text.${extension}';
for (const line of readFileSync(0, 'utf8').trim().split('\\n')) {
  const [name, value] = line.split(' ');
  console.log(name === 'half' ? half(Number(value)) : shout(value));
}
`;
const HALF = 'export function half(n) {\n  return Math.floor(n / 2);\n}\n';
const TEXT =
  'export const shout = (text) => text.toUpperCase();\nexport const whisper = (text) => text.toLowerCase();\n';
const ROUNDED = HALF.replace('floor', 'round');
const FILES = {
  'package.json': '{"type":"module"}',
  'lib/half.js': HALF,
  'lib/text.js': TEXT,
  'parity/source.js': driver('lib', 'js'),
  'parity/target.js': driver('out', 'mjs'),
  'parity/inputs/mixed.txt': 'shout a\nhalf 4\nhalf 19\nshout b\n',
};
const CASE = { source: 'node parity/source.js', target: 'node parity/target.js', inputs: 'parity/inputs/*' };
const requestOf = (contract) => ({
  mode: 'transform',
  scope: ['lib'],
  targetLanguage: 'mjs',
  contract: { sourceRoot: 'lib', outputRoot: 'out', ...contract },
});

async function port(repo: Folder, call, half: string) {
  const { items } = await call('claimWork', { worker: 'w', limit: 9 });
  repo.write({ 'out/half.mjs': half, 'out/text.mjs': TEXT });
  let last;
  for (const { source_id: sourceId } of items) last = await call('submitWork', { worker: 'w', sourceId });
  return { items, last };
}

async function acceptAll(call) {
  for (const { source_id: sourceId } of (await call('listReviews')).items)
    await call('reviewWork', { sourceId, accept: true });
}

test('a rounding difference goes back to its own source, with the input and both answers', async () => {
  const { repo, call } = await lockedInProcess(FILES, requestOf({ cases: [CASE] }));
  await port(repo, call, ROUNDED);
  expect(marksOf(repo)).toEqual({ 'lib/half.js': '[ ]', 'lib/text.js': '[_]' });
  const difference = /mixed.txt[\s\S]*Line 3, for "half 19": the source printed "9", and the target "10"/;
  expect((await call('listReviews')).instructions).toMatch(difference);
  for (const args of [
    ['verify', '--permit'],
    ['status', '--check'],
  ]) {
    expect(await stoa(repo.root, ['learn', ...args])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('half 19'),
    });
  }
  expect((await port(repo, call, HALF)).items[0].brief).toMatch(difference);
  await acceptAll(call);
  const { report } = await call('cleanupLearn');
  expect(report).toMatch(
    /same answers on 1 input file[\s\S]*Exports compared.*`shout`.*\n[\s\S]*not compared.*: `whisper`\./,
  );
  expect(report).toMatch(/Exports compared.*`half`/);

  repo.write({ 'parity/inputs/more.txt': 'half -1\n' });
  expect(kindsOf(await call('learnStatus'))).toEqual(['commands_not_run']);
  await call('refreshManifest');
  expect((await call('learnStatus')).summary[0]).toContain('2 input files');
  expect(repo.git('status', '--porcelain', 'lib')).toBe('');
});

test('a run with no cases says that behaviour was not checked', async () => {
  const { repo, call } = await lockedInProcess(FILES, requestOf({}));
  await port(repo, call, ROUNDED);
  await acceptAll(call);
  expect((await call('cleanupLearn')).report).toContain('Behaviour was not checked');
});

test.each([
  ['exits with another status', `${HALF}process.exitCode = 3;\n`, /source exited 0.*target exited 3/s],
  ['never ends', `${HALF}for (;;);\n`, /had not ended after 1 second/],
])('a port that %s goes back', async (_, half, reason) => {
  const { repo, call } = await lockedInProcess(
    FILES,
    requestOf({ cases: [{ ...CASE, seconds: half.includes('for') ? 1 : 30 }] }),
  );
  expect((await port(repo, call, half)).last.problems).toMatchObject([
    { kind: 'case_mismatch', message: expect.stringMatching(reason) },
  ]);
  expect(marksOf(repo)['lib/half.js']).toBe('[ ]');
});

test.each([
  [{ source: 'no-such-program-here' }, /`no-such-program-here` could not start/],
  [{ source: 'node parity/absent.js' }, /fails on every input.*Cannot find module/],
  [{ source: 'node -p "Math.random()"' }, /is not deterministic: for parity\/inputs\/mixed.txt it printed "0\./],
  [{ source: `node -e "require('fs').writeFileSync('lib/half.js', '')"` }, /1 source changed \(lib\/half.js\)/],
  [{ inputs: 'parity/none/*' }, /match no file/],
  [{ source: CASE.target }, /the same command/],
])('the case %j is refused at the lock, and the sources stay', async (fields, message) => {
  const repo = makeRepo(FILES);
  await expect(
    callInProcess(repo.root, 'lockManifest', requestOf({ cases: [{ ...CASE, ...fields }] })),
  ).rejects.toThrow(message);
  expect([repo.read('lib/half.js'), repo.has('Docs/learn/learn_run.json')]).toEqual([HALF, false]);
});

test('a source whose answer changes after the lock costs no worker an attempt', async () => {
  const source = `node -p "require('fs').readFileSync('.git/clock', 'utf8')"`;
  const repo = makeRepo(FILES).write({ '.git/clock': '1' });
  const call = (tool, input = {}) => callInProcess(repo.root, tool, input);
  await call('lockManifest', requestOf({ cases: [{ ...CASE, source }] }));
  await port(repo.write({ '.git/clock': '2' }), call, HALF);
  expect(Object.values(marksOf(repo))).toEqual(['[_]', '[_]']);
  expect((await call('learnStatus')).problems).toMatchObject([
    { kind: 'case_unusable', message: expect.stringContaining('not deterministic') },
  ]);
});

test('cases from a committed contract run only once the user permits them', async () => {
  const source = `${CASE.source} && node -e "require('fs').writeFileSync('.git/ran', '')"`;
  const origin = await lockedInProcess(FILES, requestOf({ cases: [{ ...CASE, source }] }));
  origin.repo.commit('Lock');
  const clone = new Folder(scratch());
  clone.git('clone', '-q', origin.repo.root, '.');
  const call = (tool, input = {}) => callInProcess(clone.root, tool, input);
  await call('lockManifest', { ...requestOf({}), contract: undefined });
  await port(clone, call, HALF);
  await acceptAll(call);
  await expect(call('runContractCommands', { commands: [] })).rejects.toThrow(/give exactly those/);
  expect([kindsOf(await call('learnStatus')), clone.has('.git/ran')]).toEqual([['commands_not_permitted'], false]);
  await call('runContractCommands', { commands: [source, CASE.target] });
  expect([(await call('learnStatus')).complete, clone.has('.git/ran')]).toEqual([true, true]);
});

describe('two answers', () => {
  const answer = (text: string) => ({ exitCode: 0, stdout: Buffer.from(text, 'latin1') });

  test.each([
    ['1.0', '1', undefined, false],
    ['a\n', 'a', undefined, false],
    ['\xe9', '\xe8', undefined, false],
    ['1.0', '1', 0, true],
    ['x=0.30000000000000004', 'x=0.3', 1e-9, true],
    ['1.1 s', '1.0 s', 0.1, true],
    ['1e-3', '0.001', 0, true],
    ['9', '10', 0.5, false],
    ['1.0 s', '1.0 m', 0.1, false],
    ['1', 'NaN', 9, false],
    ['9007199254740993', '9007199254740992', 0.5, false],
    ['1.0e20', '1.0000000001e20', { relative: 1e-9 }, true],
  ])('%j and %j, with the tolerance %j, agree: %s', (a, b, tolerance, agree) => {
    expect(answersAgree(answer(a), answer(b), tolerance)).toBe(agree);
  });
});
