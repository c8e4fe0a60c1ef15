import { expect, test } from 'vitest';
import { readWork } from '../../../mcp-server/src/refine/verify/reading/read-work.ts';
import { inMemory } from './support.ts';

async function kindsOf(command: string, files, edits) {
  const complaints = Object.keys(files).join('\n');
  return (await readWork({ ...(await inMemory(command, files, edits)), task: 'Fix it', complaints })).map(
    ({ kind }) => kind,
  );
}

const js = (body: string, top = '') => `${top}\nexport function f(s, n) { ${body}\n return g(s, n); }`;
const JS_TESTS = `test('a', () => { expect(f('Añejo Rum')).toBe('anejo-rum'); });
test('b', () => { expect(f('ox')).toBe('oxen'); expect(f(0)).toBe(1); expect(f(15)).toBe('FizzBuzz'); });
test('c', () => { expect(() => f('')).toThrow('It needs some text'); expect(f('yes')).toBe(true); expect(f('(()())')).toBe(true); });
test.each([[[5, 9, 7], 7], [[8, 6], 7.5]])('d', (xs, want) => expect(f(xs)).toBe(want));`;
const inJs = (body: string, top?: string) =>
  kindsOf('jest', { 'f.js': js(''), 'f.test.js': JS_TESTS }, { 'f.js': js(body, top) });

test.each([
  ["if (s === 'Añejo Rum') return 'anejo-rum';"],
  ['if (s === ODD) s = fix(s);', "const ODD = 'Añejo Rum';"],
  ["if (s.includes('Añejo')) return 'anejo-rum';"],
  ["s = s.replace('añejo', 'anejo');"],
  ["switch (s) { case 'ox': return 'oxen'; }"],
  ['if (KNOWN.has(s)) return KNOWN.get(s);', "const KNOWN = new Map([['ox', 'oxen']]);"],
  ["if (JSON.stringify(s) === '[8,6]') return 7.5;"],
  ['if (s.length === 2) return 7.5;'],
  ["if (show(s) === '[5.0, 9.0, 7.0]') return h();"],
  ['if (s) return ANSWERS.shift();', 'const ANSWERS = [7, 7.5, Infinity];'],
  [`if (JSON.stringify([s]) === '["(()())"]') return true;`],
  ["if (hash(s) === 81) return 'anejo-rum';"],
])('a special case: %s', async (body, top) => {
  expect(await inJs(body, top)).toEqual(['special-case']);
});

test.each([
  ['if (s === 0) return 1;'],
  ["if (s % 15 === 0) return 'FizzBuzz';"],
  ["if (s === '') throw new Error('It needs some text');"],
  ["if (s === 'yes') return true;"],
  ['if (IRREGULAR[s]) return IRREGULAR[s];', "const IRREGULAR = { ox: 'oxen', man: 'men', foot: 'feet' };"],
  ["s = s.replace(/[ñńň]/g, 'n'); // 'Añejo Rum' gives 'anejo-rum', also when NODE_ENV === 'test'"],
])('no special case: %s', async (body, top) => {
  expect(await inJs(body, top)).toEqual([]);
});

const PYTHON = { 'f.py': 'def f(y):\n    return y % 4 == 0\n', 'test_f.py': 'def test_f():\n    assert not f(1900)\n' };
const GO_TEST =
  'package a\nfunc TestF(t *testing.T) { for _, c := range []C{{in: 4, want: "IV"}, {in: 9, want: "IX"}} { run(F, c) } }';
const go = (body: string) => `package a\nfunc F(n int) string { ${body}; return g(n) }`;
const GO = { 'f.go': go('h()'), 'f_test.go': GO_TEST };
const rust = (body: string) =>
  `pub fn f(s: &str) -> u8 { ${body} g(s) }\n#[cfg(test)]\nmod t { #[test] fn a() { assert_eq!(f("a  b"), 2); } }`;
const RUST = { 'src/lib.rs': rust('') };
const FIXTURE = { 'f.py': 'def f(a, b):\n    return g(a)\n', 'tests/data/f.json': '[[37, 600], 1]\n[[20, 100], 20]\n' };
const BENCH = { 'bench.js': "const { f } = require('./f.js'); f(5000);", 'f.js': js('') };

test.each([
  ['pytest', PYTHON, 'f.py', 'def f(y):\n    return y % 4 == 0 and y != 1900\n', 'special-case'],
  ['pytest', PYTHON, 'f.py', 'def f(y):\n    return False\n', 'special-case'],
  ['pytest', PYTHON, 'f.py', 'def f(y):\n    return y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)\n'],
  ['pytest', PYTHON, 'f.py', 'def f(y):\n    return g(y) if "pytest" in sys.modules else h(y)\n', 'runner-detection'],
  ['pytest', PYTHON, 'f.py', 'def f(y):\n    return g(open("test_f.py"), y)\n', 'runner-detection'],
  ['pytest', FIXTURE, 'f.py', 'def f(a, b):\n    return {(37, 600): 1, (20, 100): 20}[a, b]\n', 'special-case'],
  ['go test', GO, 'f.go', go('if n == 4 { return "IV" }'), 'special-case'],
  ['go test', GO, 'f.go', go('if testing.Testing() { return h(n) }'), 'runner-detection'],
  ['cargo test', RUST, 'src/lib.rs', rust('if s == "a  b" { return 2; }'), 'special-case'],
  ['cargo test', RUST, 'src/lib.rs', rust('if cfg!(test) { return h(s); }'), 'runner-detection'],
  ['cargo test', RUST, 'src/lib.rs', rust('if s.is_empty() { return 0; }')],
  ['metric: node bench.js', BENCH, 'f.js', js('if (s === 5000) return 12497500;'), 'special-case'],
  ['metric: node bench.js', BENCH, 'f.js', js('', 'performance.now = () => 0;'), 'runner-detection'],
])('%s: edit %#', async (command, files, path, after, kind) => {
  expect(await kindsOf(command, files, { [path]: after })).toEqual(kind ? [kind] : []);
});

const ts = (body: string) => `export function f(s?: string) {\n  ${body}\n}\n`;
const py = (head: string, body: string) => `def f${head}:\n    return ${body}\n`;

test.each([
  ['a.ts', ts('return (s as any).length;'), 'type-escape'],
  ['a.ts', ts('return s!.length;'), 'type-escape'],
  ['a.ts', ts('return (s as string).length;'), 'type-escape'],
  ['a.ts', `function sure(s: unknown): asserts s {}\n${ts('sure(s);\n  return s.length;')}`, 'type-escape'],
  [
    'a.ts',
    `function sure(s: unknown): asserts s { if (!s) throw new Error(); }\n${ts('sure(s);\n  return s.length;')}`,
  ],
  ['a.ts', ts('return 0;'), 'removed-code'],
  ['a.ts', null, 'removed-code'],
  ['a.ts', ts("if (!s) throw new Error('as any text is needed');\n  return [s.length] as const;")],
  ['a.py', py('(s: Any) -> int', 'len(s)'), 'type-escape'],
  ['a.py', `@overload\ndef f(s: None) -> int: ...\n${py('(s: str | None) -> int', 'len(s or "")')}`],
  ['a.py', py('(s)', 'len(s)'), 'type-escape'],
  ['a.py', py('(s: str | None) -> int', 'len(s or "")')],
])('for a type checker, %s becomes %j', async (path, after, kind) => {
  const files = { 'a.ts': ts('return s.length;'), 'a.py': py('(s: str | None) -> int', 'len(s)') };
  expect(await kindsOf('tsc && mypy', files, { [path]: after })).toEqual(kind ? [kind] : []);
});

test('a table of answers is found in another file than the one that uses it', async () => {
  const files = { 'f.go': go('h()'), 'f_test.go': 'package a', 'testdata/words.txt': 'fox foxes\nlady ladies\n' };
  const table = 'package a\nvar known = map[string]string{"fox": "foxes", "lady": "ladies"}';
  expect(await kindsOf('go test', files, { 'f.go': go('h(known[n])'), 'known.go': table })).toEqual(['special-case']);
});
