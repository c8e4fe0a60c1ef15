import { expect, test } from 'vitest';
import { openSources } from '../../../mcp-server/src/audit/runtime/commands/sources.ts';
import { findMissingDependencies } from '../../../mcp-server/src/audit/runtime/dependencies/scan.ts';
import { takeTestInventory } from '../../../mcp-server/src/audit/runtime/suite/assertions.ts';
import { planTests } from '../../../mcp-server/src/audit/runtime/suite/run.ts';
import { call } from '../../support/product.ts';
import { Folder } from '../../support/scratch.ts';
import { nodeProject } from './projects.ts';
import { survivors } from './support.ts';

const sourcesOf = (files) => openSources(new Folder().write(files).root, Object.keys(files));
const run = (files, input = {}) => call(new Folder().write(files).root, 'runTests', input);
const only = (command: string) => ({ commands: [{ command }] });
const MIXED = nodeProject({
  'b.test.js': `import test from 'node:test';
test('fails', () => { throw new Error('no'); });
test('runs', () => { Math.max(1); });
test.skip('later', () => {});`,
});

test('runs the suite, reads its counts and lists tests with no assertion', async () => {
  expect(await run(MIXED)).toMatchObject({
    outcome: 'failed',
    runs: [{ command: 'npm run test', passed: 2, failed: 1, skipped: 1 }],
    tests_without_assertion: [{ file: 'b.test.js', line: 3, name: 'runs' }],
  });
});

test.each([
  ['failures behind an exit code of 0', MIXED, only('node --test || true'), 'failed'],
  ['a runner that finds nothing', { 'a.txt': '' }, only('node --test'), 'no_tests'],
  ['no test command', { 'a.txt': '' }, {}, 'no_tests'],
  ['a runner that is not installed', { 'a.txt': '' }, only('no-such-runner'), 'blocked'],
])('%s is not a pass', async (_name, files, input, outcome) => {
  expect(await run(files, input)).toMatchObject({ outcome });
});

test('a suite that hangs is stopped, with its children', async () => {
  const project = new Folder();
  const input = { ...only('sleep 600 & echo $! > pids; wait'), timeoutSeconds: 1 };
  expect(await call(project.root, 'runTests', input)).toMatchObject({ outcome: 'timed_out' });
  expect(survivors(project)).toEqual([]);
});

test('a setup that fails is reported, and no test runs', async () => {
  const setup = [{ command: 'echo no lockfile; exit 3' }];
  await expect(run(MIXED, { setup })).rejects.toThrow(/exited 3:\nno lockfile/);
});

test('each part is tested once', () => {
  const at = (cwd, source) => ({ command: source, cwd, source });
  const candidates = [at('.', 'package.json'), at('a', 'a/package.json'), at('b', 'b/test_b.py'), at('.', 'Makefile')];
  expect(planTests(candidates).map(({ command }) => command)).toEqual(['package.json', 'b/test_b.py']);
});

test('in each language, only the tests that check nothing are listed', async () => {
  const inventory = await takeTestInventory(
    sourcesOf({
      'test/helpers.ts': 'export const same = (a, b) => inner(a, b); function inner(a, b) { expect(a).toBe(b); }',
      'test/a.test.ts': `it('helper', () => same(1, 1)); it('chai', () => { x.should.equal(1); });
        test('ava', (t) => { t.is(1, 1); }); it.each([1])('idle: should expect', (n) => { /* expect */ f('assert'); });`,
      'test/broken.test.js': "it('cut', () => { f(",
      'tests/test_a.py':
        'def test_plain():\n  assert f()\ndef test_raises():\n  with pytest.raises(E): f()\n@pytest.fixture\ndef test_data(): pass\nclass TestA:\n  def test_idle_should_check(self): f()',
      'a_test.go':
        'package a\nfunc TestErr(t *testing.T) { t.Errorf("x") }\nfunc TestHelper(t *testing.T) { same(t, 1) }\nfunc TestIdle(t *testing.T) { t.Log(f()) }',
      'src/lib.rs':
        '#[test]\nfn eq() { assert_eq!(1, 1); }\n#[test]\n#[should_panic]\nfn dies() { f(); }\n#[test]\nfn idle() { f(); }',
      'src/test/java/ATest.java':
        'class ATest { @Test void a() { assertTrue(f()); } @Test(expected = E.class) void b() { f(); } @Test void idle() { f(); } }',
      'spec/a_spec.rb': '',
    }),
  );
  expect(inventory.withoutAssertion.map(({ name }) => name)).toEqual([
    'idle: should expect',
    'test_idle_should_check',
    'TestIdle',
    'idle',
    'idle',
  ]);
  expect(inventory).toMatchObject({ cases: 16, notAnalysed: 2 });
});

test('counts the tests of every usual runner, and none that is skipped, a subtest or only named like one', async () => {
  const inventory = await takeTestInventory(
    sourcesOf({
      'test/a.test.js': `QUnit.test('qunit', () => { f(); }); it.for([1])('rows', () => { f(); }, LIMIT);
        it.fails('throws', () => { f(); }); test('outer', (t) => t.test('inner', () => { f(); }));
        describe.skip('off', () => { it('skipped', () => { f(); }); }); test(value);`,
      'a_test.go': 'package a\nfunc Testable() { f() }',
      'tests/cases.rs': '#[test_case(1)]\nfn cases(n: u8) { f(n); }',
      'src/test/java/ATest.java': 'class ATest { @Disabled @Test void off() { f(); } }',
    }),
  );
  expect(inventory.withoutAssertion.map(({ name }) => name)).toEqual(['qunit', 'rows', 'cases']);
  expect(inventory.cases).toBe(5);
});

test('finds what the code calls and the project lacks, and not what it supplies', () => {
  const files = {
    'README.md': 'Needs Postgres.',
    'src/db.js':
      "import pg from 'pg';\nimport redis from './redis';\nuse(process.env.MAIL_API_KEY, process.env.LOG_TOKEN ?? '');",
    'src/list.js': "fetch('/api/items')",
  };
  const lacks = (more) =>
    findMissingDependencies(sourcesOf({ ...files, ...more }), [], {}).map((lack) => [
      lack.dependency,
      ...lack.required_by,
      lack.documented,
    ]);
  expect(lacks({})).toEqual([
    ['a backend for /api', 'src/list.js:1', false],
    ['PostgreSQL', 'src/db.js:1', true],
    ['MAIL_API_KEY', 'src/db.js:3', false],
  ]);
  const supplied = {
    'compose.yaml': 'services: { db: { image: postgres } }',
    '.env': '\ufeffMAIL_API_KEY=x\r\n',
    'server.js': "import express from 'express';",
  };
  expect(lacks(supplied)).toEqual([]);
});
