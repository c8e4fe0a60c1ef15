import { expect, test } from 'vitest';
import { DeadlineExceeded, sharedDeadline, withDeadline } from '../../mcp-server/src/platform/deadline.ts';

const backtrack = () => /^(a+)+$/.test(`${'a'.repeat(60)}!`);

test('work that ends in time gives its result, or its own error', () => {
  expect(withDeadline('Adding', () => 1 + 1)).toBe(2);
  expect(() => withDeadline('Parsing', () => JSON.parse('{'))).toThrow(SyntaxError);
});

test('a pattern that backtracks is stopped, and the next call works', () => {
  const stopped = () => withDeadline('Matching x', backtrack, { ms: 50, advice: 'Simplify it.' });
  expect(stopped).toThrow(DeadlineExceeded);
  expect(stopped).toThrow('Matching x took more than 0.05 s and was stopped. Simplify it.');
  expect(withDeadline('Adding', () => 3)).toBe(3);
});

test('of two nested deadlines, the one that passes is named', () => {
  const nested = (outer: number, inner: number) => () =>
    withDeadline('Outer', () => withDeadline('Inner', backtrack, { ms: inner }), { ms: outer });
  expect(nested(60_000, 30)).toThrow(/^Inner/);
  expect(nested(30, 60_000)).toThrow(/^Outer/);
});

test('pieces of work share one allowance', () => {
  const limited = sharedDeadline('Matching', { ms: 60 });
  const spin = () => {
    for (const end = performance.now() + 20; performance.now() < end; );
  };
  expect(() => Array.from({ length: 10 }, () => limited(spin))).toThrow(DeadlineExceeded);
  expect(() => limited(() => 1)).toThrow(DeadlineExceeded);
});
