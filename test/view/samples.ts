import type { Blocks } from '../../mcp-server/src/view/blocks.ts';
import type { Attempt, Chart } from '../../mcp-server/src/view/charts/model.ts';

export const DIFF = `diff --git a/a.sql b/a.sql
--- a/a.sql
+++ b/a.sql
@@ -1,3 +1,3 @@
 select 1;
--- a comment
+++ a counter
 select 2;
--- a/b.sql
+++ b/b.sql
`;

/** A made-up search for a shorter time, with crashes and one wild attempt. */
export function attemptsOf(count: number): Attempt[] {
  let best = 120;
  return Array.from({ length: count }, (_, at) => {
    if (at % 23 === 5) return { at, value: null, kept: false, decision: 'crashed' };
    const noise = ((at * 7919) % 101) / 101;
    const value = at === 0 ? best : at === 7 ? 9000 : best * (noise < 3 / Math.sqrt(count * 8) ? 0.95 : 1 + noise / 5);
    const kept = value <= best;
    if (kept) best = value;
    return { at, value, kept, spread: [value * 0.98, value * 1.02], id: `attempt-${at}` };
  });
}

export function progressChart(count: number): Chart {
  const format = (value: number) => `${Math.round(value)} ms`;
  return { chart: 'progress', title: 'Best so far', attempts: attemptsOf(count), format };
}

export const SCORES: Chart = {
  chart: 'lines',
  title: 'Scores over time',
  labels: ['2026-01-05', '2026-02-02', '2026-03-09', '2026-04-06'],
  range: [1, 5],
  series: [
    { name: 'Total', values: [2.4, 3.1, 3, 4.2] },
    { name: 'Testing', values: [1, null, 3, 5] },
  ],
};

export function sessionTable(count: number): Blocks {
  const rows = Array.from({ length: count }, (_, index) => ({
    id: `row-${index}`,
    cells: [
      `s${index}`,
      index * 1234,
      { badge: index % 3 ? 'held' : 'contradicted', tone: index % 3 ? 'good' : 'bad' },
      { link: `#${index}`, to: `https://example.com/${index}` },
      '修复解析器 so that a long request has to wrap in a narrow column of the table',
    ],
    details: [{ paragraph: `The claims of session ${index}.` }, { diff: DIFF }],
  }));
  return [{ table: ['Session', 'Tokens', 'Claims', 'Change', 'Request'], rows }];
}
