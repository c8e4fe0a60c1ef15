import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countFailures, failureExcerpt } from '../../mcp-server/src/evidence/failure-excerpt.ts';
import { decide, endsBelowBest, standingOf } from '../../mcp-server/src/refine/rules.ts';

const judged = ['c1', 'c2', 'c3'].map((id) => ({ id, kind: 'judged', text: id }));
const round = (outcomes, gap, index) => ({
  outcomes,
  gap: index ? gap : null,
  treeBefore: `t${index}`,
  treeAfter: `t${index}`,
});
const settings = { max: 50, autonomous: true, patience: 3 };

/** A loop in which the first `count` criteria are met at each iteration. */
const byCounts = (counts: number[], gaps: string[] = []) => ({
  ...settings,
  criteria: judged,
  iterations: counts.map((count, index) =>
    round(
      judged.map(({ id }, at) => ({ id, met: at < count, evidence: '' })),
      gaps[index] ?? 'c3',
      index,
    ),
  ),
});
const byMeasure = (criterion, key, values) => ({
  ...settings,
  criteria: [{ id: 'c1', ...criterion }],
  iterations: values.map((value, index) => round([{ id: 'c1', met: false, evidence: '', [key]: value }], 'c1', index)),
});
const metric = (values) => byMeasure({ kind: 'metric', comparison: '<=', bound: 100 }, 'value', values);
const decisions = (loop) =>
  loop.iterations.map((_, index) => {
    const decision = decide({ ...loop, iterations: loop.iterations.slice(0, index + 1) }, false);
    return decision.status ?? decision.directive;
  });

test('met wins over max and the budget', () => {
  expect(decide({ ...byCounts([0, 3]), max: 1 }, true)).toEqual({ directive: 'stop', status: 'met' });
  expect(decide({ ...byCounts([0, 2]), max: 1 }, true).status).toBe('max');
  expect(decide(byCounts([0, 2]), true).status).toBe('budget');
});

test('after the draft only success stops the loop', () => {
  expect(decide({ ...byCounts([0]), max: 1 }, true)).toEqual({ directive: 'continue' });
  expect(decide(byCounts([3]), false).status).toBe('met');
});

test('no change needs the same tree, verdicts, evidence and values', () => {
  const loop = metric([150, 150]);
  expect(decide(loop, false).directive).toBe('continue');
  loop.iterations[1].treeBefore = 't0';
  expect(decide(loop, false).status).toBe('no-change');
  loop.iterations[1].outcomes[0].value = 151;
  expect(decide(loop, false).directive).toBe('continue');
});

test('a plateau gets one shift, and a later plateau its own', () => {
  const go = 'continue';
  expect(decisions(byCounts([1, 1, 1, 1, 2, 2, 2, 2, 2]))).toEqual([
    go,
    go,
    go,
    'shift-strategy',
    go,
    go,
    go,
    'shift-strategy',
    'diminishing',
  ]);
  expect(decisions({ ...byCounts([1, 1, 1]), patience: 1 })).toEqual([go, 'shift-strategy', 'diminishing']);
  expect(new Set(decisions({ ...byCounts([1, 1, 1, 1, 1, 1]), autonomous: false }))).toEqual(new Set([go]));
});

test('progress is a new best', () => {
  expect(standingOf(byCounts([2, 1, 2]))).toMatchObject({ best: 0, dry: 2 });
  expect(standingOf(metric([150, 130, 140, 135]))).toMatchObject({ best: 1, dry: 2 });
  expect(standingOf(metric([undefined, 900])).best).toBe(1);
  expect(standingOf(byMeasure({ kind: 'command' }, 'failures', [12, 7, undefined, 7])).best).toBe(1);
});

test('two fruitless attempts flag a gap, and progress removes the flag', () => {
  expect(standingOf(byCounts([0, 0], ['', 'c1']))).toMatchObject({ flagged: [], nextGap: 'c1' });
  expect(standingOf(byCounts([0, 0, 0], ['', 'c1', 'c1']))).toMatchObject({ flagged: ['c1'], nextGap: 'c2' });
  const all = byCounts([1, 1, 1, 1, 1, 1], ['', 'c2', 'c2', 'c2', 'c3', 'c3']);
  expect(standingOf(all)).toMatchObject({ flagged: ['c2', 'c3'], nextGap: 'c3' });
  expect(standingOf(metric([150, 150, 150])).flagged).toEqual(['c1']);
  expect(standingOf(metric([150, 150, 150, 140])).flagged).toEqual([]);
});

test('regressions, and ending below the best', () => {
  expect(standingOf(byCounts([0, 2, 1])).regressions).toEqual(['c2']);
  expect([byCounts([0, 2, 1]), byCounts([2, 1, 2]), metric([130, 140]), metric([140, 130])].map(endsBelowBest)).toEqual(
    [true, false, true, false],
  );
});

test('an autonomous loop always ends within its max and its patience', () => {
  const counts = fc.array(fc.integer({ min: 0, max: 2 }), { minLength: 41, maxLength: 41 });
  fc.assert(
    fc.property(counts, fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 6 }), (series, max, patience) => {
      const made = decisions({ ...byCounts(series), max, patience });
      const end = made.findIndex((each) => each === 'max' || each === 'diminishing');
      expect(end).toBeGreaterThan(0);
      expect(end).toBeLessThanOrEqual(Math.min(max, 3 * (patience + 1)));
      if (made[end] === 'diminishing') expect(made[end - 1]).toBe('shift-strategy');
    }),
  );
});

test('the excerpt keeps the first failure and the summary', () => {
  const noise = 'ok a passing test about errors\n'.repeat(2000);
  const excerpt = failureExcerpt(`${noise}not ok 7 - trims\n  expected: b\n${noise}# fail 1\n`, 1000);
  expect(excerpt).toContain('not ok 7 - trims\n  expected: b');
  expect(excerpt).toMatch(/# fail 1$/);
  expect(excerpt.length).toBeLessThanOrEqual(1000);
});

test.each([
  ['12 failed', 12],
  ['Found 1,134 errors in 9 files.', 1134],
  ['boom', undefined],
])('the failures in %j', (output, count) => expect(countFailures(output)).toBe(count));

test('passing tests do not crowd the failures out of the excerpt', () => {
  const passing = '  ✓ parses 1ms\n'.repeat(300);
  const excerpt = failureExcerpt(`a.spec.ts (1 failed)\n${passing}  × trims\n${passing}expected b\n`, 1000);
  expect(excerpt).toBe('a.spec.ts (1 failed)\n  × trims\nexpected b');
});

test('a suite that turns green is progress though the reviewer overrules the author, which is no regression', () => {
  const history = (...verdicts) => ({
    criteria: [{ id: 'c1', kind: 'command' }, judged[1]],
    iterations: verdicts.map(([met, decidedBy], index) =>
      round(
        [index ? { id: 'c1', met: true } : { id: 'c1', met: false, failures: 3 }, { id: 'c2', met, decidedBy }],
        'c1',
        index,
      ),
    ),
  });
  expect(standingOf(history([true, 'author'], [false, 'reviewer']))).toMatchObject({ best: 1, regressions: [] });
  expect(standingOf(history([true, 'reviewer'], [false, 'reviewer'])).regressions).toEqual(['c2']);
});
