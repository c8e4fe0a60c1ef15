import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkQuote, locateQuote } from '../../mcp-server/src/evidence/quote.ts';
import { decodeText } from '../../mcp-server/src/platform/encoding.ts';

describe('quotes', () => {
  test.each([
    ['limit = 10', 'limit = 1', []],
    ['unlimit = 1', 'limit = 1', []],
    ['limit = 1.5', 'limit = 1', []],
    ['limit = 1,000', 'limit = 1', []],
    ['limit = 1_000', 'limit = 1', []],
    ['waits 0.5 seconds', '5 seconds', []],
    ['x = -5 * y', '5 * y', []],
    ['x = a-5 * y', '5 * y', [[1, 1]]],
    ['The limit is 1. Next', 'limit is 1', [[1, 1]]],
    ['f(1,2)', 'f(1', [[1, 1]]],
    ['Limit = 1', 'limit = 1', []],
    ['a\n\n\tlimit  =\t1;', 'limit = 1', [[3, 3]]],
    ['if (a) {\n\n  b();\n}', 'if (a) {\r\nb();', [[1, 3]]],
    [
      'x = 1\ny\nx = 1',
      'x = 1',
      [
        [1, 1],
        [3, 3],
      ],
    ],
    ['cafe\u0301 = 1', 'caf\u00e9 = 1', [[1, 1]]],
    ['商品を書き出せます', '書き出せ', [[1, 1]]],
  ])('in %j, %j is at %j', (text, quote, spans) => {
    expect(locateQuote({ name: 'a.js', text }, quote).map(({ line, endLine }) => [line, endLine])).toEqual(spans);
  });

  test('every line that is not blank is found where it stands', () => {
    fc.assert(
      fc.property(fc.array(fc.string(), { minLength: 1 }), fc.nat(), (lines, pick) => {
        const line = (pick % lines.length) + 1;
        fc.pre(lines[line - 1].trim() !== '');
        expect(locateQuote({ name: 'a.js', text: lines.join('\n') }, lines[line - 1])).toContainEqual({
          line,
          endLine: line,
        });
      }),
    );
  });
});

describe('checkQuote', () => {
  const code = { name: 'a.js', text: 'const limit = 10;\nrun(`a`, limit);\n' };
  const prose = { name: 'README.md', text: 'It’s **always** a `TypeError`.\n' };

  test.each([
    [code, { quote: 'limit = 10', line: 1 }, { line: 1 }],
    [code, { quote: 'limit = 10', line: 2, slack: 1 }, { line: 1 }],
    [code, { quote: 'limit = 10', line: 2 }, { cause: 'elsewhere' }],
    [code, { quote: 'run(a, limit)' }, { cause: 'absent' }],
    [code, { quote: ');' }, { cause: 'too_short' }],
    [code, { quote: 'const … = 10' }, { cause: 'absent' }],
    [code, { quote: 'const … = 10', elisions: true }, { line: 1 }],
    [code, { quote: 'const … = 1', elisions: true }, { cause: 'absent' }],
    [prose, { quote: "It's always a TypeError" }, { line: 1 }],
  ])('in %j, %j gives %j', (source, quote, result) => {
    expect(checkQuote(source, quote)).toMatchObject(result);
  });

  test('a file that is not UTF-8 is named as the cause', () => {
    const text = decodeText(Buffer.from('café = 1', 'latin1'));
    expect(checkQuote({ name: 'a.py', text }, { quote: 'café = 1', line: 1 }).problem).toContain('not UTF-8');
  });
});
