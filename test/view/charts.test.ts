import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitScale } from '../../mcp-server/src/view/charts/scale.ts';
import { render } from '../../mcp-server/src/view/render.ts';
import { progressChart, SCORES } from './samples.ts';

test('the curve steps only at kept attempts, and a crash has no place on the scale', () => {
  const attempts = [
    { at: 0, value: 30, kept: true },
    { at: 1, value: 20, kept: false, decision: 'tests failed', tone: 'warn', spread: [15, 25] },
    { at: 2, value: null, kept: false },
    { at: 3, value: 10, kept: true },
    { at: 4, value: 15, kept: false },
  ];
  expect(render([{ chart: 'progress', title: 'Time', attempts }], 'terminal')).toMatchInlineSnapshot(`
    "Time
    30 ┤●─────────────────┐
       │                  │
       │                  │
    25 ┤      ┊           │
       │      ┊           │
       │      ┊           │
    20 ┤      ○           │
       │      ┊           │
       │      ┊           │
    15 ┤      ┊           │     ·
       │                  │
       │                  │
    10 ┤                  ●──────
       └────────────×────────────
        0                       4
    ● kept 2  ○ tests failed 1  × no value 1  · discarded 1
    From 30 to 10, reached at 3; 5 attempts."
  `);
});

test.each([50, 80, 200])('500 attempts fit %i columns, and a wild one does not flatten the curve', (width) => {
  const lines = render([progressChart(500)], 'terminal', { width }).split('\n');
  expect(lines.slice(0, -1).filter((line) => line.length > width)).toEqual([]);
  expect(lines.length).toBeLessThan(24);
  expect(lines[1]).toMatch(/^160 ms ┤.*▲/);
  expect(lines.at(-1)).toBe('From 120 ms to 39 ms, reached at 478; 500 attempts.');
});

test('close values get labels that tell them apart', () => {
  const attempts = [0.99791, 0.99784].map((value, at) => ({ at, value, kept: true }));
  expect(render([{ chart: 'progress', title: 'Loss', attempts }], 'markdown')).toContain('From 0.99791 to 0.99784');
});

test('scores over time are their ends and a trend, with a gap where one is unknown', () => {
  expect(render([SCORES], 'markdown')).toContain('| Total | 2.4 | 4.2 | ▃▅▅▇ |\n| Testing | 1 | 5 | ▁·▅█ |');
});

const value = fc.oneof(
  fc.constantFrom(0, 1, -1, 0.1 + 0.2, 0.3, 1e-9, 1e15),
  fc.integer().map((each) => each / 1000),
);

test('a scale covers its values with a few distinct ticks', () => {
  fc.assert(
    fc.property(fc.array(value), (values) => {
      const { ticks, place } = fitScale(values);
      expect(new Set(ticks).size).toBe(ticks.length);
      expect(ticks.length >= 2 && ticks.length <= 10).toBe(true);
      expect(values.filter((each) => !(Math.abs(place(each) - 0.5) < 0.501))).toEqual([]);
    }),
  );
});

test('no values break a chart: equal, negative, missing or not finite', () => {
  const values = fc.array(fc.oneof(value, fc.constantFrom(null, Number.NaN, Infinity)), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(values, fc.boolean(), (values, kept) => {
      const scaled = { title: 'T', labels: values.map((_, at) => `${at}`), series: [{ name: 'a', values }] };
      const blocks = [
        {
          chart: 'progress',
          title: 'T',
          attempts: values.map((value, at) => ({ at, value, kept, spread: [value, 2] })),
        },
        { chart: 'lines', ...scaled },
        { chart: 'columns', step: 'n', ...scaled },
        { chart: 'bars', rows: values.filter(Number.isFinite).map((value) => ({ label: 'a', value })) },
      ];
      for (const format of ['terminal', 'markdown', 'html'])
        expect(render(blocks, format).match(/.{0,40}(NaN|undefined|Infinity|∞|null)/)?.[0]).toBeUndefined();
    }),
    { numRuns: 60 },
  );
});
