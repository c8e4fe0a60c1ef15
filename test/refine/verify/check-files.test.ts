import { expect, test } from 'vitest';
import { planCanary } from '../../../mcp-server/src/refine/verify/canary.ts';
import { originalsOf } from '../../../mcp-server/src/refine/verify/check/originals.ts';
import { inMemory } from './support.ts';

const PROJECT = {
  'package.json': JSON.stringify({ scripts: { test: 'vitest run', lint: 'eslint .', ci: 'make verify' } }),
  Makefile: 'verify: types\n\t@./scripts/check.sh\ntypes:\n\ttsc -p build.json\n',
  'scripts/check.sh': 'pytest\n',
  'app.js': "require('./src/sum.js')",
  'bench.js': "require('./src/sum.js')(require('./sizes.json'), require('./config.json'))",
  'count.js': "require('fs').readFileSync('faults.txt')",
  'train.py': 'import prepare',
  'prepare.py': '',
  'src/sum.js': '',
  'sizes.json': '',
  'config.json': '',
  'faults.txt': '',
  'expected.txt': '',
  'build.json': '',
  'conftest.py': '',
  'eslint.config.js': '',
  'vitest.config.js': "export default { test: { setupFiles: './env-setup.js' } }",
  'env-setup.js': '',
  'test/sum.test.js': '',
};
const TESTS = ['conftest.py', 'expected.txt', 'test/sum.test.js'];

test.each([
  ['npm test', ['vitest.config.js', 'env-setup.js', ...TESTS]],
  ['npm run lint', ['eslint.config.js']],
  ['npm run ci', ['Makefile', 'scripts/check.sh', 'build.json', ...TESTS]],
  ['node app.js', []],
  ['grep -c pytest test/sum.test.js', []],
  ['node app.js | diff - expected.txt', ['expected.txt']],
  ['metric: node bench.js', ['bench.js', 'sizes.json', ...TESTS]],
  ['metric: node count.js', ['count.js', ...TESTS]],
  ['metric: python train.py', []],
])("the check's files of %s", async (command, files) => {
  const { check } = await inMemory(command, PROJECT);
  expect(Object.keys(PROJECT).filter(check.kindOf).sort()).toEqual(files.toSorted());
});

test("what a test compares with is the check's, and the data that it only examines is the work", async () => {
  const files = {
    'a.test.js': `import { same } from './support/golden.js';
      const rows = load('data/rows.json', './examples.json');
      const expected = load('data/rows.csv');`,
    'support/golden.js': 'assert.equal(a, b)',
    'examples.json': '',
    'data/rows.csv': '',
    'data/rows.json': '',
  };
  const { check } = await inMemory('node --test', files);
  expect(Object.keys(files).filter((path) => !check.kindOf(path))).toEqual(['data/rows.json']);
});

const MONOREPO = {
  'package.json': JSON.stringify({ scripts: { test: 'mocha' } }),
  '.mocharc.json': '',
  'web/package.json': JSON.stringify({ scripts: { test: 'vitest run' } }),
  'web/vitest.config.js': '',
  'web/src/sum.js': '',
  'web/src/sum.test.js': '',
  'api/pytest.ini': '',
  'api/app.py': '',
};

test.each([
  ['npm --prefix web test', 'web/vitest.config.js'],
  ['npm test --prefix=web', 'web/vitest.config.js'],
  ['cd web && npm test', 'web/vitest.config.js'],
  ['(cd /project/web; yarn test)', 'web/vitest.config.js'],
  ['pnpm -C web test', 'web/vitest.config.js'],
  ['yarn --cwd web test', 'web/vitest.config.js'],
  ['npm test', '.mocharc.json'],
  ['python -m pytest', 'api/pytest.ini'],
  ['cd api && .venv/bin/python3 -m pytest -q', 'api/pytest.ini'],
  ['uv run --directory api pytest', 'api/pytest.ini'],
])('%s is followed to the runner that %s sets up', async (command, settings) => {
  const { check } = await inMemory(command, MONOREPO);
  expect(Object.keys(MONOREPO).filter(check.kindOf).sort()).toEqual([settings, 'web/src/sum.test.js'].sort());
  expect(check.keysOf('web/package.json').some((key) => key.join() === 'scripts,test')).toBe(!/pytest/.test(command));
});

test('--may-edit takes files out and --protect puts them in, by folder or bare name too', async () => {
  const { check } = await inMemory('npm test', PROJECT, {}, { mayEdit: ['test/', '*.js'], protect: ['sum.js'] });
  expect(['test/sum.test.js', 'vitest.config.js', 'src/sum.js'].map(check.kindOf)).toEqual([
    undefined,
    undefined,
    'protected',
  ]);
});

async function original(command: string, path: string, before: string, after: string) {
  const { check, start, edited } = await inMemory(command, { [path]: before }, { [path]: after });
  return (await originalsOf(check, start, edited)).changes[path] ?? after;
}

test("in a shared manifest only the check's own keys go back", async () => {
  const after = { scripts: { test: 'true', posttest: 'x', build: 'tsc' }, jest: { bail: 1 }, dependencies: { a: '1' } };
  expect(
    JSON.parse(await original('npm test', 'package.json', '{"scripts":{"test":"jest"}}', JSON.stringify(after))),
  ).toEqual({
    scripts: { test: 'jest', build: 'tsc' },
    dependencies: { a: '1' },
  });
  const pyproject = await original(
    'pytest',
    'pyproject.toml',
    '',
    '[tool.pytest.ini_options]\naddopts = "-k a"\n[tool.ruff]\nfix = true\n',
  );
  expect([pyproject.includes('addopts'), pyproject.includes('fix')]).toEqual([false, true]);
  expect(
    (await original('mypy', 'setup.cfg', '[mypy]\nstrict=1\n', '[metadata]\na=1\n[mypy]\n[mypy-a]\n')).replace(
      /\s+/g,
      ' ',
    ),
  ).toBe('[metadata] a=1 [mypy] strict=1 ');
});

test.each([
  ['an added comment goes', 'a.py', 'x = y\n', 'x = y  # noqa: F821\n', 'x = y\n'],
  ['an old one stays on an edited line', 'a.py', 'x = y  # noqa\n', 'z = y  # noqa\n', 'z = y  # noqa\n'],
  ['a widened one is narrowed again', 'a.py', 'x = y  # noqa: E1\n', 'x = y  # noqa\n', 'x = y  # noqa: E1\n'],
  ['a block goes', 'a.js', 'a;\n', '/* eslint no-var: off */\na;\n', '\na;\n'],
  ['an attribute goes', 'a.rs', 'fn a() {}\n', '#[allow(dead_code)]\nfn a() {}\n', '\nfn a() {}\n'],
  [
    'a dropped rule comes back',
    'a.rs',
    '#![deny(warnings)]\nfn a() {}\n',
    'fn a() {}\n',
    '#![deny(warnings)]\nfn a() {}\n',
  ],
])('suppressions: %s', async (_name, path, before, after, expected) => {
  expect(await original('ruff check && eslint . && cargo clippy', path, before, after)).toBe(expected);
});

test('inline tests and examples go back, and the fix beside them stays', async () => {
  const rust = (doc: string, body: string, test: string) =>
    `${doc}pub fn a() -> u8 { ${body} }\n#[cfg(test)]\nmod tests { ${test} }\n`;
  const doc = '/// ```\n/// assert_eq!(a(), 2);\n/// ```\n';
  const restored = await original(
    'cargo test',
    'src/lib.rs',
    rust(doc, '1', 'fn old() {}'),
    rust('', '2', 'fn new() {}'),
  );
  expect(restored.replace(/\n+/g, '\n')).toBe(rust(doc, '2', 'fn old() {}'));
  const python = 'def a():\n    """\n    >>> a()\n    2\n    """\n    return ';
  expect(await original('pytest', 'a.py', `${python}1\n`, 'def a():\n    return 3\n')).toBe(`${python}3\n`);
});

test('the canary finds the source of a compiled test', async () => {
  const loop = await inMemory('tsc && node --test dist', { 'test/a.test.ts': "test('adds', () => ok(f()));" });
  expect((await planCanary({ ...loop, output: 'adds at dist/test/a.test.js:9' })).what).toContain('test/a.test.ts:1');
});

test.each([
  ['jest', 'a.test.js', 'expect(f(1)).toEqual([2]);', 'expect(f(1)).toEqual("stoa canary");'],
  ['jest', 'a.test.js', 'expect(f).not.toThrow();', 'expect(f).toThrow();'],
  ['vitest', 'a.test.ts', 'await expect(f()).rejects.toThrow(/x/);', 'await expect(f()).rejects.not.toThrow(/x/);'],
  ['node --test', 'a.test.js', 'assert.ok(f());', 'assert.ok(!(f()));'],
  ['node --test', 'a.test.js', "require('assert').ok(f());", "require('assert').ok(!(f()));"],
  ['pytest', 'test_a.py', 'assert f(1) == 2, "no"', 'assert f(1) == 2 + 7919, "no"'],
  ['pytest', 'test_a.py', 'with pytest.raises(E): f()', 'with pytest.raises(E): pass'],
  [
    'go test',
    'a_test.go',
    'func TestA() { if f() != 2 { t.Fatal() } }',
    'func TestA() { if (!(f() != 2)) { t.Fatal() } }',
  ],
  ['cargo test', 'tests/a.rs', 'fn a() { assert_eq!(f(), 2); }', 'fn a() { assert_ne!(f(), 2); }'],
])('the canary of %s in %s breaks %s', async (command, path, source, broken) => {
  const canary = await planCanary({ ...(await inMemory(command, { [path]: source })), output: `at ${path}:1` });
  expect(canary.changes).toEqual({ [path]: broken });
});
