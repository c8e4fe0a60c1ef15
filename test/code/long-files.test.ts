// With work that grows faster than the file, each of these passes the parser's deadline and is refused.
import { expect, test } from 'vitest';
import { sampleStyle } from '../../mcp-server/src/audit/team/authorship/sample.ts';
import { findReachability, loadCodebase, parseSource } from '../../mcp-server/src/code/index.ts';
import { Folder } from '../support/scratch.ts';

const repeat = (count: number, part: (index: number) => string, joint = '') =>
  Array.from({ length: count }, (_, index) => part(index)).join(joint);

test.each([
  ['concatenation.js', `const a = ${repeat(30_000, (index) => `'${index}'`, '+')};`],
  ['branches.js', repeat(8000, () => 'if(a){var b}', 'else ')],
  ['imports.go', `package a\nimport (\n${repeat(8000, (index) => `"a${index}"\n`)})`],
])('the style of %s is sampled', async (path, text) => {
  expect((await sampleStyle(path, text))?.samples.length).toBeGreaterThan(10);
});

test.each([
  ['comments.py', `def f():\n${repeat(20_000, (index) => `  # ${index}\n`)}  pass`],
  ['spaces.py', `import a${' '.repeat(200_000)}.b\ndef f(): pass`],
  ['tags.vue', `${'<script '.repeat(30_000)}<script>function f() {}</script>`],
])('%s is read to its end', async (path, text) => {
  expect((await parseSource(path, text))?.symbols).toMatchObject([{ name: 'f' }]);
});

test('every load of one long chain is read', async () => {
  const facts = await parseSource('a.js', `x = ${repeat(3000, (index) => `require('./${index}')`, '+')};`);
  expect(facts?.imports.map(({ specifier }) => specifier)).toEqual(Array.from({ length: 3000 }, (_, at) => `./${at}`));
});

test('skimming tests gives the findings that parsing them does', async () => {
  const { root } = new Folder().write({
    'index.js': "import './a.js';",
    'a.js': 'export function tested() {}\nexport function lost() {}',
    'old.js': 'export default 1;',
    'a.test.js': "import { tested } from './a.js';\nconst old = require('./old');",
    'main.py': 'import shop',
    'shop/__init__.py': 'def checked(): pass',
    'shop/fakes.py': 'def clock(): pass',
    'tests/test_shop.py': 'from shop import (  # both\n  checked,\n  fakes,\n)',
  });
  const parsed = findReachability(await loadCodebase(root));
  const skimmed = findReachability(await loadCodebase(root, { skimTests: true }));
  expect(parsed.unusedSymbols.filter(({ usedByTests }) => usedByTests)).toHaveLength(2);
  expect([skimmed.files, skimmed.unusedSymbols]).toEqual([parsed.files, parsed.unusedSymbols]);
});

test('import lists are read in each of their forms', async () => {
  const facts = await parseSource(
    'a.ts',
    `import a, { b as c, type D, type E as F, /* g, */ type, default as h, } from 'x';
     import type I from 'x'; import j, * as k from 'x'; import type { L } from 'x'; import 'x';
     import { "m-n" as o } from 'x'; export { p as q } from 'x'; export * as r from 'x';`,
  );
  expect(facts?.imports.map(({ names }) => names.join())).toEqual([
    'default,b,D,E,type,default',
    'default',
    'default',
    'L',
    '',
    'm-n',
    'p',
    '',
  ]);
});
