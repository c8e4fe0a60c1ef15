import { describe, expect, test } from 'vitest';
import { findTestCases } from '../../mcp-server/src/code/index.ts';
import { filesNamedBy } from '../../mcp-server/src/learn/modes/transform/case-files.ts';
import { freezeContract } from '../../mcp-server/src/learn/modes/transform/contract.ts';
import { planFor } from '../../mcp-server/src/learn/modes/transform/mapping.ts';
import { traceSymbols } from '../../mcp-server/src/learn/modes/transform/parity.ts';
import { formatRules, parseRules } from '../../mcp-server/src/learn/modes/transform/rules.ts';
import { qualified, surfaceOf } from '../../mcp-server/src/learn/modes/transform/symbols.ts';
import { findSyntaxFault } from '../../mcp-server/src/learn/modes/transform/syntax.ts';
import { traceTests } from '../../mcp-server/src/learn/modes/transform/test-parity.ts';
import { findProgram } from '../../mcp-server/src/platform/environment.ts';
import { scratch } from '../support/scratch.ts';

const project = { root: scratch(), gitDir: null };
const freeze = (contract, targetLanguage = 'typescript') =>
  freezeContract({ project, base: 'Docs/learn', targetLanguage, contract: { outputRoot: 'out', ...contract } });
const rule = (mapping, source, ...targets) => ({ mappings: [{ mapping, source, targets }] });

describe('mapping', () => {
  test.each([
    ['pkg/a/b.py', {}, 'TypeScript', 'one_to_one', ['out/pkg/a/b.ts']],
    ['pkg/a/__init__.py', { sourceRoot: './pkg/' }, 'ts', 'one_to_one', ['out/a/index.ts']],
    ['src/index.js', {}, 'Python 3.12', 'one_to_one', ['out/src/__init__.py']],
    ['http_client.py', {}, 'java', 'one_to_one', ['out/HttpClient.java']],
    ['a/HTTPClient.java', rule('one_to_one', 'a', '{snake_name}.rs'), 'rust', 'one_to_one', ['out/http_client.rs']],
    ['{name}.py', {}, 'go', 'one_to_one', ['out/{name}.go']],
    ['a.py', rule('One to many', '*.py', '{name}.h', '{name}.c'), 'c', 'one_to_many', ['out/a.h', 'out/a.c']],
    ['m/a.py', rule('many_to_one', 'm/*', '{dir}.ts'), 'ts', 'many_to_one', ['out/m.ts']],
    ['a.py', rule('generated_support', 'a.py', 'go.mod'), 'go', 'generated_support', ['out/a.go', 'out/go.mod']],
    ['a.toml', rule('generated_support', 'a.toml', 'package.json'), 'ts', 'generated_support', ['out/package.json']],
    ['api/a.json', {}, 'yaml', 'one_to_one', ['out/api/a.yaml']],
  ])('%s under %j to %s', (path, contract, to, mapping, targets) => {
    expect(planFor(path, freeze(contract, to))).toEqual({ mapping, targets });
  });

  test('only code becomes code', () => expect(planFor('README.md', freeze({}))).toBeUndefined());

  test('a table reads alike however it was saved', () => {
    const { mappings } = freeze(rule('one_to_many', 'src/*.py', '{name}.ts', '{name}.test.ts'));
    expect(parseRules(formatRules(mappings), 'm.tsv')).toEqual(mappings);
    const saved =
      'My rules\r\nTarget Pattern\tMapping Mode\tSource Pattern\r\n\t\t\r\n"{name}.ts"\tONE_TO_MANY \tsrc/*.py\r\n{name}.test.ts\tone_to_many\tsrc/*.py\r\n';
    expect(parseRules(saved, 'm.tsv')).toEqual(mappings);
  });

  test.each([
    [{ outputRoot: '.' }, /whole project/],
    [{ outputRoot: '../elsewhere' }, /leads outside/],
    [{ outputRoot: 'Docs' }, /pipeline's own files/],
    [{ outputRoot: 'docs/learn/files' }, /pipeline's own files/],
    [{ outputRoot: '.Claude/skills' }, /runs or grants permissions/],
    [{ outputDir: 'x' }, /no field "outputDir".*outputRoot/],
    [{ commands: ['true\nrm x'] }, /one line of visible text/],
    [rule('one_to_one', 'a', '../a.ts'), /inside the output root/],
    [rule('one_to_one', 'a', '{stem}.ts'), /no placeholder but/],
    [rule('one_to_many', 'a', 'a.ts'), /two targets or more/],
    [rule('many_to_many', 'a', 'a.ts'), /mappings\.0\.mapping.*many_to_one/],
    [{ mappings: 'rules.tsv' }, /no such file/],
  ])('refuses %j', (contract, message) => expect(() => freeze(contract)).toThrow(message));

  test('a target with no file type needs rules', () => {
    expect(() => freeze({}, 'OpenAPI 3.1')).toThrow(/names no file type/);
  });
});

test.each([
  ['a.ts', 'export type * from "./b";\nf<typeof import("a")>();\n', 'let a = 1;\nconst b = (;\n'],
  ['a.d.ts', 'export const a: number;\n', 'export const a: number;\nexport class {{\n'],
  ['a.js', 'const a = <b />;\n', 'let a;\nlet b: number;\n'],
  ['a.py', 'def f():\n    pass\n', 'x = 1\ndef f(:\n'],
  ['a.go', 'package a\n', 'package a\nfunc ) {}\n'],
  ['a.json', '{"a": "//"}', '{"a": 1,\n}'],
  ['tsconfig.json', '{ // c\n"a": ["//", ",]",], }', '{\n"a" 1}'],
  ['a.yaml', 'a: 1\n---\nb: 2\n', 'a: 1\ntitle: Guide : début\n'],
  ['a.toml', 'a = 1\n', 'a = 1\nb =\n'],
  ['a.md', '---\nsummary: "a.<id>.*"\n---\n', '---\ntitle: Guide : début\n---\n'],
  ['A.cs', 'class A { int B => 1; }', 'class A {\nint B => ; }'],
  ['a.rb', 'def a; end\n', 'a = 1\nb = )\n'],
])('%s parses only when it is right, and a fault has its line', async (path, good, bad) => {
  expect(await findSyntaxFault(path, good)).toBeUndefined();
  expect(await findSyntaxFault(path, bad)).toMatchObject({ line: 2 });
});

describe("a parser's doubt", () => {
  const refusal = async (path, text) => (await findSyntaxFault(path, text))?.certain ?? false;

  test.each([
    ['a.sh', 'case $1 in\n  a) x=${y//[^a-z]/} ;;& b) ;; esac\necho $((16#$x)) >&- <>/dev/null\n'],
    ['a.py', 'def f[T = int](x: T):\n    return t"{x}"\n'],
    ['a.py', 'try:\n    pass\nexcept A, B:\n    pass\nclass C[T = int]: pass\n'],
    [
      'A.java',
      'import module java.base;\nclass A { int f(Object o) { return switch (o) { case a.B(int x, _) -> 1; default -> 0; }; } }\n',
    ],
    ['a.rs', 'unsafe extern "C" {\n    pub safe fn abs(x: i32) -> i32;\n}\nfn f() { let p = &raw const X; }\n'],
    ['A.cs', 'static class A { extension(string s) { public int B => 1; } }\n'],
  ])('refuses no valid %s', async (path, text) => expect(await refusal(path, text)).toBe(false));

  test.each([
    ['A.java', 'class A {\n  void f() {\n    g();\n'],
    ['a.rs', 'fn f() {\n    g(1,\n'],
    ['A.cs', 'class A {\n  void F() {\n'],
  ])('a cut-off %s is refused', async (path, text) => expect(await refusal(path, text)).toBe(true));

  for (const [program, path, text] of [
    ['bash', 'a.sh', 'if true; then\n  echo a\n'],
    ['python3', 'a.py', 'def f()\n    return 1\n'],
    ['javac', 'A.java', 'class A {\n  int a = 1\n  int b = 2;\n}\n'],
  ]) {
    test.skipIf(!findProgram(program))(`counts when ${program} agrees`, async () =>
      expect(await refusal(path, text)).toBe(true),
    );
  }
});

describe('test parity', () => {
  const GO =
    'package a\nfunc TestParse(t *testing.T) { f() }\nfunc TestFormat(t *testing.T) { f() }\nfunc TestRound(t *testing.T) { f() }\nfunc BenchmarkRound(b *testing.B) { f() }\n';
  async function missing(text: string, table: string[][] = [], path = 'a.test.ts') {
    const rows = table.map(([sourceSymbol, targetSymbol, reason = '']) => ({
      line: 2,
      sourceSymbol,
      targetSymbol,
      reason,
    }));
    const targets = [{ path, text, tests: await findTestCases(path, text) }];
    const { problems } = traceTests(await findTestCases('a_test.go', GO), targets, { path: 't.tsv', rows });
    return problems.map(({ kind, message }) => `${kind} ${/`(\w+)`/.exec(message)[1]}`);
  }
  const tests = (...titles) => titles.map((title) => `test('${title}', () => { f(); });`).join('\n');

  test.each([
    [tests('format', 'rounds up', 'reads a number'), []],
    [tests('format'), ['missing_test TestParse', 'missing_test TestRound']],
    [`describe('parse', () => { ${tests('a', 'b', 'c')} });`, ['missing_test TestFormat', 'missing_test TestRound']],
    [
      `${tests('parse')} test.skip('format', () => { f(); }); test('round', () => {});`,
      ['missing_test TestFormat', 'missing_test TestRound'],
    ],
    [`${tests('parse', 'format')} test.each([1, 2])('round %d', (n) => f(n));`, []],
  ])('%s', async (text, problems) => expect(await missing(text)).toEqual(problems));

  test('a merged or dropped test needs a reason', async () => {
    const text = tests('parse', 'format');
    expect(await missing(text, [['TestRound', 'format']])).toEqual(['unexplained_drop TestRound']);
    expect(await missing(text, [['TestRound', 'format', 'one table holds both']])).toEqual([]);
    expect(await missing(text, [['TestRound', '', 'the runtime rounds']])).toEqual([]);
  });

  test.each([
    [
      'test_a.py',
      'def test_parse(): assert f()\nclass T:\n  def test_format(self): f()\n  @pytest.mark.skip\n  def test_round(self): f()\n',
    ],
    [
      'a_test.rs',
      '#[test]\nfn parse() { assert!(f()); }\n#[test]\nfn format() { f(); }\n#[test]\n#[ignore]\nfn round() { f(); }\n',
    ],
    ['ATest.java', 'class ATest { @Test void parse() { f(); } @Test void format() { f(); } void round() { f(); } }'],
    ['a_test.rb', 'def test_parse; end\ndef test_format; end\n'],
  ])('the tests of %s are found', async (path, text) =>
    expect(await missing(text, [], path)).toEqual(['missing_test TestRound']),
  );
});

describe('symbol parity', () => {
  async function trace([sourcePath, source], [path, target], table: string[][] = []) {
    const rows = table.map(([sourceSymbol, targetSymbol, reason = ''], at) => {
      return { line: at + 2, sourceSymbol, targetSymbol, reason };
    });
    const targets = [{ path, ...(await surfaceOf(path, target)) }];
    const { symbols } = await surfaceOf(sourcePath, source);
    const { traced, problems } = traceSymbols(symbols, targets, { path: 't.tsv', rows });
    return {
      pairs: traced.map((each) => `${each.sourceSymbol}>${each.targetSymbol}`),
      problems: problems.map(({ kind, message }) => `${kind}: ${message}`),
    };
  }
  const py = ['a.py', 'def parse_line(): pass\nclass Reader:\n  def read_all(self): pass\n  def _own(self): pass\n'];
  const ts = (text) => ['a.ts', text];
  const reader = 'export class Reader { readAll() {} }';

  test('names match across conventions', async () => {
    const pairs = ['parse_line>parseLine', 'Reader>Reader', 'Reader.read_all>Reader.readAll'];
    expect(await trace(py, ts(`export function parseLine() {}\n${reader}`))).toEqual({ pairs, problems: [] });
    const go = ['a.go', 'package a\nfunc ParseLine() {}\ntype Reader struct{}\nfunc (r *Reader) ReadAll() {}\n'];
    expect((await trace(py, go)).problems).toEqual([]);
  });

  test.each([
    [`function parseLine() {}\n${reader}`, /`parse_line` \(source line 1\).*has the name `parseLine`, but exports no/],
    [`// export function parseLine\nconst a = 'parseLine';\n${reader}`, /`parse_line`.* no counterpart\. Port/],
    ['export function parseLine() {}\nexport class Reader { private readAll() {} }', /`Reader.read_all`/],
    ['export function parseLine() {}', /`Reader` \(source line 2\)/],
  ])('%j lacks one export', async (target, message) => {
    expect((await trace(py, ts(target))).problems).toEqual([expect.stringMatching(message)]);
  });

  test.each([
    ['export const parseLine = 0;', 'plain value'],
    ['const zero = -1 as number;\nexport const parseLine = zero;', 'plain value'],
    ['export const parseLine = {};', 'collection'],
    ['export type parseLine = () => void;', 'type'],
  ])('%s is no function, whatever the table says', async (text, kind) => {
    for (const table of [[], [['parse_line', 'parseLine', 'it is simpler so']]]) {
      expect((await trace(py, ts(`${text}\n${reader}`), table)).problems).toEqual([
        expect.stringMatching(`^wrong_kind.*is a function.* is a ${kind}`),
      ]);
    }
  });

  test.each(['() => 1', 'memoize(parse)', 'parse'])('a constant that holds %s may be a function', async (value) => {
    expect((await trace(py, ts(`export const parseLine = ${value};\n${reader}`))).problems).toEqual([]);
  });

  test('a constant becomes a function only with a reason', async () => {
    const [source, target] = [['a.py', 'LIMIT = 3\n'], ts('export function limit() { return 3; }')];
    expect((await trace(source, target)).problems).toEqual([expect.stringMatching(/^wrong_kind/)]);
    expect((await trace(source, target, [['LIMIT', 'limit', 'it is read late']])).problems).toEqual([]);
  });

  test('one target symbol answers for one source symbol', async () => {
    const both = ['a.py', 'def token(): pass\nclass Token: pass\n'];
    expect((await trace(both, ts('export class Token {}'))).problems).toEqual([expect.stringMatching(/`token`/)]);
  });

  test('methods follow a renamed or dropped class, and may become fields', async () => {
    const drop = ['parse_line', '', 'the runtime has it'];
    const renamed = await trace(py, ts('export class Source { readAll() {} }'), [drop, ['Reader', 'Source']]);
    expect(renamed.pairs).toEqual(['parse_line>', 'Reader>Source', 'Reader.read_all>Source.readAll']);
    const dropped = await trace(py, ts('export {}'), [drop, ['Reader', '', 'streams replace it']]);
    expect(dropped).toEqual({ pairs: ['parse_line>', 'Reader>', 'Reader.read_all>'], problems: [] });
    const field = await trace(py, ts('export class Reader { all = [] }'), [drop, ['Reader.read_all', 'Reader.all']]);
    expect(field.problems).toEqual([]);
  });

  test.each([
    [['parse_line', '', 'n/a'], /^unexplained_drop/],
    [['parse_line', 'parse'], /^missing_symbol.*`parse`/],
    [['parse_lines', '', 'a slip'], /^unknown_symbol/],
  ])('the row %j is refused', async (row, message) => {
    expect((await trace(py, ts(reader), [row])).problems[0]).toMatch(message);
  });

  test('what a package passes on counts as exported', async () => {
    const barrel = ['p/__init__.py', 'import os\nfrom .a import (\n  b,  # c\n  d as e,\n)\n'];
    expect((await trace(barrel, ts("export { b } from './a';"))).problems).toEqual([expect.stringMatching(/`e`/)]);
    expect((await trace(barrel, ts("export * from './a';"))).problems).toEqual([]);
  });

  test.each([
    ['a.json', '{"$defs": {"Order": {}, "line-item": {}}}', ['Order', 'line-item']],
    ['a.yaml', 'components:\n  schemas:\n    Pet: {}\n', ['Pet']],
    ['a.proto', 'message Order {}\nservice Shop {}\n', ['Order', 'Shop']],
    ['a.sql', 'CREATE TABLE IF NOT EXISTS public."orders" (id int);', ['orders']],
    ['a.rs', 'pub use crate::a::{b, c as d};\npub fn e() {}\nfn f() {}\n', ['e', 'b', 'd']],
  ])('%s offers its definitions', async (path, text, names) => {
    expect((await surfaceOf(path, text)).symbols.map(qualified)).toEqual(names);
  });
});

test.each([
  ['python gen.py && cd out && node run.js', ['gen.py', 'out/run.js']],
  ['(cd out && node run.js) | python gen.py', ['gen.py', 'out/run.js']],
  ['cd out && node run.js; cd .. && python -m pkg.tool', ['out/run.js', 'pkg/tool.py']],
  [`sh -c 'cd out && node run.js'`, ['out/run.js']],
  ['python -c "import pkg.tool" < gen.py', ['gen.py', 'pkg/tool.py']],
  ['node out\\run.js {input}', ['out/run.js']],
])('each part of %s names files from the folder in which it runs', (command, named) => {
  const paths = ['gen.py', 'out/gen.py', 'out/run.js', 'pkg/tool.py', 'run.js'];
  expect(filesNamedBy({} as never, command, paths)).toEqual(named);
});
