import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { runCommand } from '../../mcp-server/src/evidence/command.ts';
import { readFailedTests } from '../../mcp-server/src/evidence/failed-tests.ts';
import { failureExcerpt } from '../../mcp-server/src/evidence/failure-excerpt.ts';
import { USER_ALLOWED } from '../../mcp-server/src/evidence/permit.ts';
import { findProgram } from '../../mcp-server/src/platform/environment.ts';
import { Folder, ROOT } from '../support/scratch.ts';

const run = (command: string, files: Record<string, string>) =>
  runCommand({ command, cwd: new Folder().write(files).root, signal: new AbortController().signal }, USER_ALLOWED);
const brief = (tests) => tests.map(({ name, file, line }) => `${name} ${basename(file)}:${line}`).sort();

const suite = (runner: string) => `import assert from 'node:assert'; ${runner}
it('passes', () => {}); it.skip('later', () => {});
it('adds # two', () => {
  assert.equal(1, 2); });
describe('cart', () => { it('totals', () => { assert.deepEqual([1], [2]); }); });`;
const NODE = { 'a.test.mjs': suite("import { describe, it } from 'node:test';") };
const IN_JS = ['adds # two a.test.mjs:4', 'totals a.test.mjs:5'];
const PYTHON = {
  'test_a.py':
    'import unittest\nclass Cart(unittest.TestCase):\n  def test_totals(self): self.assertEqual(1, 2)\n  def test_ok(self): pass\n  def test_adds(self): raise ValueError("x")\n',
};
const IN_PYTHON = ['test_adds test_a.py:5', 'test_totals test_a.py:3'];
const VITEST = join(ROOT, 'test/node_modules/vitest/vitest.mjs');

test.for([
  ['node --test --test-reporter=tap', NODE, IN_JS],
  ['node --test --test-reporter=spec', NODE, IN_JS],
  [`node "${VITEST}" run --globals`, { 'a.test.mjs': suite('') }, IN_JS],
  ['pytest -q', PYTHON, IN_PYTHON],
  ['python3 -m unittest', PYTHON, IN_PYTHON],
])('names the failed tests of a real run of %s', async ([command, files, expected], { skip }) => {
  const program = command.split(' ')[0];
  skip(!findProgram(program), `${program} is not installed`);
  const { failedTests, tests } = await run(command, files);
  expect(brief(failedTests)).toEqual(expected);
  expect(failedTests.every(({ message }) => message)).toBe(true);
  expect(tests).toMatchObject({ passed: 1, failed: 2 });
});

const JEST = 'FAIL ./a.test.js\n  ● cart › totals\n\n    no\n\n      at Object.toBe (a.test.js:7:55)\n';
test.each([
  [
    'jest',
    `PASS c.test.js\n  ● Console\n${JEST}FAIL web b.test.js (5.1 s)\n  ● Test suite failed to run\n\n      at Object.require (b.test.js:1:1)\n${JEST}`,
    ['b.test.js b.test.js:1', 'totals a.test.js:7'],
  ],
  [
    'mocha',
    '  1) adds\n  1 passing (6ms)\n  2 failing\n\n  1) adds:\n      Error: no\n      at Context.<anonymous> (a.js:1:59)\n\n  2) cart\n       totals:\n     Error: no\n      at sum (lib.js:9:1)\n      at Context.<anonymous> (a.js:2:9)\n      at process.processImmediate (node:internal/timers:483:21)',
    ['adds a.js:1', 'totals a.js:2'],
  ],
  [
    'go',
    '--- FAIL: TestA (0.00s)\n    a_test.go:3: got 1\n--- FAIL: TestB (0.00s)\n    --- FAIL: TestB/x (0.00s)\n        a_test.go:4: no\nFAIL',
    ['TestA a_test.go:3', 'TestB/x a_test.go:4'],
  ],
  [
    'go -v',
    '=== RUN   TestA\n    a_test.go:3: got 1\n--- FAIL: TestA (0.00s)\n=== RUN   TestB\n    b_test.go:4: note\n--- PASS: TestB (0.00s)',
    ['TestA a_test.go:3'],
  ],
  [
    'cargo',
    "test tests::adds ... FAILED\n\n---- tests::adds stdout ----\n\nthread 'tests::adds' (40) panicked at src/lib.rs:8:44:\nassertion failed",
    ['adds lib.rs:8'],
  ],
  ['a log', 'ERROR: no route (retrying later)\n  1) step one:\nnot ok at all', []],
])('names the failed tests of %s', (_name, output, expected) => {
  expect(brief(readFailedTests(output))).toEqual(expected);
});

test('an excerpt of TAP output leads with every failure', async () => {
  const names = ['one', 'two', 'three', 'four', 'five'];
  const tests = names.map((name) => `test('${name}', () => assert.deepEqual([...'${name.repeat(9)}'], []));`);
  const files = { 'a.test.mjs': `import test from 'node:test'; import assert from 'node:assert';${tests.join('\n')}` };
  const excerpt = failureExcerpt((await run('node --test --test-reporter=tap', files)).output, 1500);
  expect(excerpt.split('\n', 5).map((line) => line.split(' ')[1])).toEqual(names);
  expect(excerpt).toContain('# fail 5');
  expect(excerpt.length).toBeLessThanOrEqual(1500);
});
