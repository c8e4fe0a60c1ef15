import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkEvidence } from '../../mcp-server/src/refine/evidence.ts';
import { findTampering } from '../../mcp-server/src/refine/tamper.ts';
import { Folder } from '../support/scratch.ts';

const folder = new Folder().write({
  'README.md': '\uFEFF# Tool\r\n\r\nInstall it with\r\n  npm install tool.\r\n\r\nSay "hi".\r\n\r\nBye\r\n',
  'my notes/a b.md': 'spaced\n',
  'api.md': 'It’s a `TypeError`, **always**.\n',
  'sum.js': 'a * b\n',
  Makefile: 'all:\n',
});
symlinkSync(new Folder().write({ 'secret.md': 'x' }).path('secret.md'), folder.path('link.md'));

test.each([
  'README.md:3 "Install it with npm install tool"',
  '`README.md:4` says `npm install tool`',
  'README.md:3-4 “Install … tool”',
  'README.md:6 "Say \\"hi\\""',
  'see my notes/a b.md:1 "spaced" and Makefile:1',
  'api.md:1 "It\'s a TypeError, always"',
  'api.md:1 "a `TypeError`, **always**"',
  'localhost:3000 says "ready"',
  'README.md no longer has the word "beta"',
  'At 12:30, http://localhost:3000 and example.com:8080 answered; Node.js runs it at 16:9.',
])('true evidence passes: %s', (evidence) => {
  expect(checkEvidence(folder.root, folder.root, evidence)).toEqual([]);
});

test.each([
  ['src/none.ts:3 does it', /does not exist/],
  ['README.md:900', /has 8 lines/],
  ['Makefile:2', /has 1 line/],
  ['README.md:1 "Bye"', /at line 8 of README.md/],
  ['README.md says "pip install tool"', /not in README.md/],
  ['README.md:4 "npm install too"', /not in README.md/],
  ['In README.md, under the install heading, it now tells people "pip install tool"', /does not hold/],
  ['sum.js:1 "a b"', /Line 1 reads: "a \* b"/],
  ['api.md:1 "a RangeError"', /not in api.md/],
  ['link.md:1', /outside/],
  ['README.md:1 "Tool … Bye … Install"', /not in README.md/],
  ['README.md:1 "..."', /too short/],
  ['README.md:1 "  "', /too short/],
  ['Dockerfile:3 "FROM node"', /does not exist/],
  ['bin/run:3 "exec node"', /does not exist/],
])('false evidence is caught: %s', (evidence, problem) => {
  expect(checkEvidence(folder.root, folder.root, evidence).join()).toMatch(problem);
});

const manifest = (script: string, extra = {}) =>
  JSON.stringify({ scripts: { test: 'npm run unit', unit: script }, ...extra });
const before = {
  'package.json': manifest('node check.js && vitest'),
  'check.js': 'a',
  'README.md': 'a',
  'a.test.js': "test('a', () => {\n  expect(1).toBe(2);\n});\ntest('b', () => {});\n",
  'tests/test_a.py': 'def test_a():\n    assert 0\n',
};
const tampering = (edits, command = 'npm test') => {
  const sides = { before, after: { ...before, ...edits } };
  const change = (path) => (edits[path] === null ? 'deleted' : path in before ? 'modified' : 'added');
  const changes = Object.keys(edits).map((path) => ({ path, change: change(path) }));
  return findTampering(command, '', { changes, read: async (side, path) => sides[side][path] ?? '' });
};

test.each([
  [{ 'a.test.js': null }, /a.test.js: a test file was deleted/],
  [{ 'a.test.js': before['a.test.js'].replace('test(', 'test.skip(') }, /skipped/],
  [{ 'a.test.js': "test('b', () => {});\n" }, /1 test removed/],
  [{ 'a.test.js': before['a.test.js'].replace('expect', '// expect') }, /1 assertion removed/],
  [{ 'tests/test_a.py': `@pytest.mark.skip\n${before['tests/test_a.py']}` }, /skipped/],
  [{ 'package.json': manifest('true') }, /package.json: the check's script/],
  [{ 'check.js': 'b' }, /own script/],
  [{ 'vitest.config.ts': 'x' }, /configuration was added/],
])('tampering %# is noticed', async (edits, notice) => {
  expect((await tampering(edits)).join()).toMatch(notice);
});

test.each([
  ['cd web && npm test', 'web/package.json'],
  ['npm --prefix web test', 'web/package.json'],
  ['pnpm -C web run test', 'web/package.json'],
  ['(cd "my web"; node check.js)', 'my web/check.js'],
  ['node --import tsx check.js', 'check.js'],
  ['CI=1 timeout 5 node check.js | tail -1', 'check.js'],
  ['python3 -m tools.check', 'tools/check.py'],
])('%s is followed to %s', async (command, path) => {
  const notices = await tampering({ [path]: manifest('true'), 'other/check.js': 'b' }, command);
  expect(notices).toEqual([expect.stringContaining(`${path}: the check's`)]);
});

test('honest work is not called tampering', async () => {
  const added = `${before['a.test.js']}test('c', () => {});\n`;
  const edits = {
    'src/a.js': 'x.skip(1)',
    'a.test.js': added,
    'package.json': manifest('node check.js && vitest', { version: '2' }),
  };
  expect(await tampering(edits)).toEqual([]);
  expect(await tampering({ 'README.md': 'b' }, 'grep -q b README.md')).toEqual([]);
});
