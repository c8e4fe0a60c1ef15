import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UsageError } from '../../mcp-server/src/platform/errors.ts';
import { lastNumber } from '../../mcp-server/src/refine/criteria.ts';
import { LOOP_FLAGS, parseSettings, toSettings } from '../../mcp-server/src/refine/settings.ts';
import { Arguments } from '../../mcp-server/src/workflow/arguments.ts';

describe('arguments as people type them', () => {
  test.each([
    ['"fix it" --until "cmd: npm test"', 'fix it', ['cmd: npm test']],
    ['“fix it” —until “it works”', 'fix it', ['it works']],
    ["'don't break it' --until 'it's fine'", "don't break it", ["it's fine"]],
    ["fix the user's bug --until cmd: pytest --maxfail=1 --max 3", "fix the user's bug", ['cmd: pytest --maxfail=1']],
    ['--max 2 --until "a" "task last"', 'task last', ['a']],
    ['--autonomous task first --until=done', 'task first', ['done']],
    ['fix it — then rest --until a — b', 'fix it — then rest', ['a — b']],
    ['"add a --max flag" --until "--max works"', 'add a --max flag', ['--max works']],
    ['line one\nline two\n--until `x` costs $5 #12', 'line one\nline two', ['`x` costs $5 #12']],
    ['説明を直す --until 読みやすい --until "短い"', '説明を直す', ['読みやすい', '短い']],
    ['"a" and "b" must agree --until x', '"a" and "b" must agree', ['x']],
    ['t --until "cmd: grep -q "ok" --count f" --max 2', 't', ['cmd: grep -q "ok" --count f']],
    ['t --until "cmd: node -e \\"run()\\"" --max 2', 't', ['cmd: node -e "run()"']],
    ['t --until "cmd: test -n "$X"" --until b', 't', ['cmd: test -n "$X"', 'b']],
    ['"fix C:\\new\\" --until "x"', 'fix C:\\new\\', ['x']],
    ['"the 5" disk" --until "x"', 'the 5" disk', ['x']],
    ['"mend the users\' list" --UNTIL x', "mend the users' list", ['x']],
    ['"say "hi" to them" --until "x"', 'say "hi" to them', ['x']],
    ['"handle the " character" --until "x"', 'handle the " character', ['x']],
    ['"handle a lone "quote" --until "x"', 'handle a lone "quote', ['x']],
    ['"t" --until "cmd: test "$A" = """', 't', ['cmd: test "$A" = ""']],
  ])('%j', (typed, task, until) => {
    expect(parseSettings(typed)).toMatchObject({ task, until });
  });

  test('the task is kept byte for byte', () => {
    const task = 'fix the user\'s (2) bugs; keep "$HOME" and *.ts\n---\nstatus: done';
    expect(parseSettings(`${task} --until x`).task).toBe(task);
    expect(parseSettings(`"${task}" --until "x"`).task).toBe(task);
  });

  test.each(['--max=3', '--max 3', '—max 3', '--max "3"'])('%s caps at 3', (flag) => {
    expect(parseSettings(`"t" --until "x" ${flag}`).max).toBe(3);
  });

  test.each([
    ['"t" --until "x" --max abc', /--max must be/],
    ['"t" --until "x" --max 0', /--max must be/],
    ['"t" --until "x" --max 1001', /--max must be/],
    ['"t" --until "x" --max 2.5', /--max must be/],
    ['"t" --until "x" --max', /needs a value/],
    ['"t" --until "x" --mx 3', /Unknown flag --mx/],
    ['t --mx 3 --until x', /Unknown flag --mx/],
    ['"t" --until "x" --max 3 --max 4', /twice/],
    ['"t" --until "x" --max 3 4', /neither/],
    ['"t" --until "x" --budget 5', /--budget must be/],
    ['"t" --until "metric: node b.js"', /plain number/],
    ['"t" --until "cmd:"', /needs a command/],
    ['"t"', /--until is missing/],
    ['--until "x"', /task is missing/],
    ['', /task is missing/],
    [`${'t'.repeat(20_000)} --until x`, /20,000 characters/],
    [`t ${'--until x '.repeat(51)}`, /at most 50/],
  ])('refusal %#', (typed, cause) => {
    expect(() => parseSettings(typed)).toThrow(cause);
    expect(() => parseSettings(typed)).toThrow(/Usage: /);
  });

  test('defaults and budgets', () => {
    expect(parseSettings('t --until x')).toMatchObject({ max: 5, patience: 3, autonomous: false });
    expect(parseSettings('t --until x --autonomous').max).toBe(50);
    expect(parseSettings('t --autonomous --max 5 --until x').max).toBe(5);
    const { budgets } = parseSettings('t --until x --budget 30min --budget $5 --budget 2Mtok');
    expect(budgets.map(({ unit, amount }) => [unit, amount])).toEqual([
      ['ms', 1_800_000],
      ['usd', 5],
      ['tokens', 2e6],
    ]);
  });

  test('any quoted text without double quotes comes back unchanged', () => {
    const piece = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom(' --max ', '\n', '$HOME', "'", ' — '));
    const text = fc.array(piece).map((parts) => `a${parts.join('').replace(/["“”]/g, '')}z`);
    fc.assert(
      fc.property(text, text, (task, until) => {
        expect(parseSettings(`"${task}" --until "${until}" --max 7`)).toMatchObject({ task, until: [until], max: 7 });
      }),
    );
  });

  test('any input gives bounded settings or the usage', () => {
    const piece = fc.constantFrom(
      '"',
      "'",
      '“',
      '”',
      ' ',
      '\\',
      '--until',
      '--max',
      '=',
      '3',
      'x',
      'metric:',
      '<',
      '\n',
      '—',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        try {
          expect(parseSettings(pieces.join('')).max).toBeLessThanOrEqual(1000);
        } catch (error) {
          expect(error).toBeInstanceOf(UsageError);
        }
      }),
    );
  });

  test("a shell's words follow the same rules", () => {
    const parse = (...words: string[]) => toSettings(new Arguments(words, LOOP_FLAGS));
    expect(parse('fix', 'it', '--until', 'cmd:', 'pytest', '--maxfail=1', '--max=2')).toMatchObject({
      task: 'fix it',
      until: ['cmd: pytest --maxfail=1'],
      max: 2,
    });
    expect(parse('--until', 'cmd: npm test', 'fix it').task).toBe('fix it');
    expect(() => parse('t', '--until', 'cmd: npm test', '--mx', '3')).toThrow(/Unknown flag --mx/);
  });
});

describe('criteria', () => {
  test('each kind', () => {
    expect(
      parseSettings('t --until "CMD: `npm test`" --until "metric: wc -l < a.txt <= 1,200" --until clear').criteria,
    ).toMatchObject([
      { id: 'c1', kind: 'command', command: 'npm test' },
      { id: 'c2', kind: 'metric', command: 'wc -l < a.txt', comparison: '<=', bound: 1200 },
      { id: 'c3', kind: 'judged' },
    ]);
  });

  test.each([
    'cmd: npm test; metric: wc -l a <= 9',
    'cmd: a && cmd: b',
    'it is clear and cmd: npm test',
    'cmd: a\ncmd: b',
  ])('two criteria in one value are refused: %j', (until) =>
    expect(() => parseSettings(`t --until "${until}"`)).toThrow(/its own --until/),
  );

  test('a command may quote the word "cmd:"', () => {
    expect(parseSettings(`t --until cmd: grep 'a; cmd: b' notes; echo ok`).criteria).toHaveLength(1);
  });

  test('prose may be split, but no command can be slipped in', () => {
    const typed = 't --until "short and clear" --until "cmd: true"';
    expect(parseSettings(typed, ['short', 'clear', 'cmd: true']).criteria.map(({ text }) => text)).toEqual([
      'short',
      'clear',
      'cmd: true',
    ]);
    expect(() => parseSettings(typed, ['cmd: touch x'])).toThrow(/only splits up prose/);
    expect(() => parseSettings('t --until a --until b', ['a'])).toThrow(/cover all 2/);
  });

  test.each([
    ['took 118.5ms\n', 118.5],
    ['12 runs, 1,234 ops', 1234],
    ['\u001b[32m-3\u001b[0m', -3],
    ['41 at p95', 41],
    ['1e-3', 0.001],
    ['none', null],
    ['−5', -5],
    ['0,5', null],
    ['0,500 s', null],
    ['took 1.234,56 ms', null],
    ['1,234,567', 1_234_567],
    ['[1,2,3]', 3],
    ['p95,41', 41],
  ])('the last number of %j', (output, value) => expect(lastNumber(output)).toBe(value));
});
