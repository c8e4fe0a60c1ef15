import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { measureAuthorship } from '../../mcp-server/src/audit/team/authorship/measure.ts';
import { sampleStyle } from '../../mcp-server/src/audit/team/authorship/sample.ts';
import { authorshipSection } from '../../mcp-server/src/audit/team/authorship/section.ts';
import { classifyPath, listPaths, readSource } from '../../mcp-server/src/code/index.ts';
import { call } from '../support/product.ts';
import { Folder, makeRepo, ROOT } from '../support/scratch.ts';
import { historyBy, WORK } from './agent-history.ts';
import { SWITCHES, styledModule } from './styled-code.ts';

const profile = (commits: [string, Record<string, string>][]) => measureAuthorship(historyBy(commits).root, WORK);
const against = (switches: string[]) =>
  profile([
    ['Ann', { 'a.js': styledModule('a') }],
    ['Bo', { 'b.js': styledModule('b', switches) }],
  ]);
const divergent = ({ signals }) => signals.filter((signal) => signal.divergent).map(({ signal_name }) => signal_name);

describe('verdicts', () => {
  test('two in one style are suspiciously uniform, on all ten signals', async () => {
    const section = await against([]);
    expect(section).toMatchObject({ assessed: true, verdict: 'suspiciously_uniform', divergent_signal_count: 0 });
    expect(section.signals.map(({ signal_name, compared }) => compared && signal_name)).toEqual(SWITCHES);
  });

  test.each(SWITCHES)('a difference in %s moves that signal alone', async (signal) => {
    const section = await against([signal]);
    expect([section.verdict, ...divergent(section)]).toEqual(['mildly_varied', signal]);
  });

  test('two signals are mildly varied, and three distinctly multi-author', async () => {
    expect((await against(SWITCHES.slice(0, 2))).verdict).toBe('mildly_varied');
    expect((await against(SWITCHES.slice(0, 3))).verdict).toBe('distinctly_multi_author');
  });

  test.each([
    ['between their files', (one, other) => ({ 'b.js': one, 'c.js': other })],
    ['inside one file', (one, other) => ({ 'b.js': one + other })],
  ])('a contributor whose conventions change %s is jarringly inconsistent', async (_, lay) => {
    const files = lay(styledModule('b'), styledModule('c', ['naming_conventions', 'whitespace_formatting']));
    const section = await profile([
      ['Ann', { 'a.js': styledModule('a') }],
      ['Bo', files],
    ]);
    expect(section).toMatchObject({ verdict: 'jarringly_inconsistent', inconsistent_contributors: ['Bo'] });
  });

  test('the tool cites a line of each side', async () => {
    const repo = historyBy([
      ['Ann', { 'a.js': styledModule('a') }],
      ['Bo', { 'b.js': styledModule('b', ['variable_declarations']) }],
    ]);
    const { examples } = await call(repo.root, 'profileAuthorship');
    const lineOf = (file, line) => repo.read(file).split('\n')[line - 1].trim().split(' ')[0];
    const [{ file_a, line_a, file_b, line_b }] = examples;
    expect([lineOf(file_a, line_a), lineOf(file_b, line_b)].sort()).toEqual(['const', 'var']);
  });

  test("a file's lines count for whoever wrote each", async () => {
    const [first, second] = [styledModule('a'), styledModule('b', ['naming_conventions'])];
    const section = await profile([
      ['Ann', { 'a.js': first }],
      ['Bo', { 'a.js': first + second }],
    ]);
    expect(section.signals[0].details).toEqual({
      Ann: '100% camelCase (48 names of several words)',
      Bo: '100% snake_case (48 names of several words)',
    });
  });
});

describe('what is not assessed', () => {
  const python = Array.from({ length: 30 }, (_, index) => `def add_part${index}(a):\n    return a\n`).join('');
  test.each([
    ['one contributor', [['Ann', { 'a.js': styledModule('a'), 'b.js': styledModule('b', SWITCHES) }]]],
    [
      'too little code',
      [
        ['Ann', { 'a.js': styledModule('a') }],
        ['Bo', { 'b.js': styledModule('b', SWITCHES, 2) }],
      ],
    ],
    [
      'two languages',
      [
        ['Ann', { 'a.js': styledModule('a') }],
        ['Bo', { 'b.py': python }],
      ],
    ],
    [
      'a product and its tests',
      [
        ['Ann', { 'a.js': styledModule('a') }],
        ['Bo', { 'a.test.js': styledModule('b') }],
      ],
    ],
  ])('%s', async (_, commits) => {
    const section = await profile(commits);
    expect(section).toMatchObject({ assessed: false, signals: [] });
    expect(section.assessment).toContain('one voice, not assessed');
  });

  test('a folder with no history', async () => {
    for (const { root } of [new Folder(), makeRepo()])
      expect((await measureAuthorship(root, WORK)).assessed).toBe(false);
  });
});

describe('thresholds', () => {
  const samples = (label: string, total: number, rethrows: number) =>
    Array.from({ length: total }, (_, line) => ({
      label,
      field: 'Java',
      habit: 'handler',
      choice: line < rethrows ? 'rethrow' : 'log',
      file: label,
      line,
    }));

  test.each([
    [20, 12, 1],
    [100, 59, 0],
    [19, 19, undefined],
  ])('%i samples of which %i differ from 20%%', (total, rethrows, expected) => {
    const section = authorshipSection([...samples('Ann', 20, 4), ...samples('Bo', total, rethrows)]);
    expect(section.assessed ? section.divergent_signal_count : undefined).toBe(expected);
  });

  test("one author's real code, dealt out at random to two, is never called multi-author", async () => {
    const root = `${ROOT}/mcp-server/src`;
    const paths = (await listPaths(root)).files
      .map(({ path }) => path)
      .filter((path) => /^(platform|workflow|client)\//.test(path) && classifyPath(path).isCode);
    const styles = [];
    for (const file of paths) styles.push({ file, ...(await sampleStyle(file, readSource(root, file))) });
    const halves = fc.shuffledSubarray(styles, { minLength: styles.length });
    fc.assert(
      fc.property(halves, (shuffled) => {
        const section = authorshipSection(
          shuffled.flatMap(({ file, language, samples: found }, index) =>
            found.map(([habit, choice, line]) => ({
              label: `half ${index % 2}`,
              field: language,
              habit,
              choice,
              file,
              line,
            })),
          ),
        );
        expect(section.assessed).toBe(true);
        expect(['suspiciously_uniform', 'mildly_varied']).toContain(section.verdict);
      }),
      { numRuns: 50 },
    );
  });
});

describe('languages', () => {
  const choices = async (path: string, text: string) =>
    (await sampleStyle(path, text)).samples.map(([habit, choice, line]) => `${line} ${habit}: ${choice}`);

  test.each([
    [
      'a.ts',
      `import b from './b'
import { a } from "a"
interface Shape { size: number }
/** Loads. */
const load_all = (path: string): void => {
    if (!path) return
    let n = 0
    read(path).catch(stop)
    try { go() } catch {}
}`,
      [
        '1 importForm: whole-module',
        '2 importOrder: out of order',
        '2 quotes: double-quoted',
        '3 shapes: interfaces',
        '4 commentForm: doc comments',
        '5 nameCase: snake_case',
        '5 functionForm: arrows',
        '5 returnType: with a return type',
        '5 documented: documented',
        '5 checks: check their input',
        '6 indent: 4 spaces',
        '6 branching: early exits',
        '7 declaration: let',
        '7 nameLength: up to 3 letters',
        '8 semicolons: without a semicolon',
        '8 caught: promise chains',
        '9 handler: swallow',
      ],
    ],
    [
      'a.py',
      `from os import *
class Store:
  @cached
  def loadAll(self, path) -> list:
    """Loads."""
    if path is None:
      raise ValueError('no path')
    try:
      rows: list = [row for row in path]
    except Exception:
      logger.warning("failed")
`,
      [
        '1 importForm: wildcard',
        '4 nameCase: camelCase',
        '4 home: methods',
        '4 documented: documented',
        '4 returnType: with a return type',
        '4 checks: check their input',
        '5 indent: 2 spaces',
        '6 branching: early exits',
        '7 quotes: single-quoted',
        '9 declaration: annotated',
        '9 iteration: comprehensions',
        '10 caught: catch everything',
        '10 handler: log',
      ],
    ],
    [
      'a.go',
      `package a
import (
\t"os"
\t"fmt"
)
// Load loads.
func (s *Store) loadAll(path *Path) error {
\tif path == nil {
\t\treturn nil
\t}
\tvar rowCount int
\tif err := read(); err != nil {
\t\treturn fmt.Errorf("read: %w", err)
\t}
\tfor _, row := range rows {}
}`,
      [
        '3 importForm: in a block',
        '4 importOrder: out of order',
        '6 commentForm: line comments',
        '7 home: methods',
        '7 documented: documented',
        '7 checks: check their input',
        '8 indent: tabs',
        '8 branching: early exits',
        '11 declaration: with var',
        '11 nameCase: camelCase',
        '12 handler: wrap the error',
        '15 iteration: range loops',
      ],
    ],
    [
      'a.rs',
      `use std::{fs, io};
/// Loads.
#[inline]
fn load_all(path: &str) -> Rows {
    assert!(path.len() > 0);
    let text: String = read(path)?;
    if text.len() > 9 { return none(); }
    text.lines().next().unwrap().chars().collect()
}`,
      [
        '1 importForm: grouped',
        '2 commentForm: doc comments',
        '4 nameCase: snake_case',
        '4 home: free functions',
        '4 documented: documented',
        '4 checks: check their input',
        '5 indent: 4 spaces',
        '6 declaration: annotated',
        '6 handler: pass the error on',
        '7 branching: early exits',
        '8 handler: abort',
        '8 iteration: iterator chains',
      ],
    ],
    [
      'A.java',
      `import java.util.*;
class A {
  /* Loads. */
  static void loadAll(Path path)
  {
    Objects.requireNonNull(path);
    var rows = path.stream();
    try { go(); } catch (IOException e) { throw new Failure(e); }
    if (rows.any()) { go(); } else { stop(); }
  }
}`,
      [
        '1 importForm: wildcard',
        '3 commentForm: block comments',
        '4 home: static methods',
        '4 checks: check their input',
        '5 braces: on their own line',
        '6 indent: 2 spaces',
        '7 declaration: with var',
        '7 iteration: streams',
        '8 handler: rethrow',
        '8 caught: name their errors',
        '9 branching: with an else',
      ],
    ],
  ])('%s', async (path, text, expected) => {
    const found = await choices(path, text);
    expect(expected.filter((choice) => !found.includes(choice))).toEqual([]);
  });

  test('code in a string or a comment is not code, and another language is not read', async () => {
    expect(await choices('a.js', '`var snake_case = 1; for (;;) {}`\n// var x_y = 2')).toEqual([
      '1 semicolons: without a semicolon',
      '2 commentForm: line comments',
    ]);
    expect(await sampleStyle('a.rb', 'x = 1')).toBeNull();
  });
});
