import { describe, expect, test } from 'vitest';
import { NOISES, seededRandom } from '../../bench/refine/noise.ts';
import { compare, compareOnce, measureGain, ofOneTree } from '../../mcp-server/src/refine/objective/keep-rule.ts';
import { criticalT } from '../../mcp-server/src/refine/objective/statistics.ts';
import { readValue } from '../../mcp-server/src/refine/objective/value.ts';
import { parseSettings } from '../../mcp-server/src/refine/settings.ts';
import { freeName } from '../../mcp-server/src/refine/worktree/folders.ts';

const MINIMIZE = { direction: 'minimize' } as const;

test.each([
  [0.025, 1, 12.706],
  [0.025, 2, 4.303],
  [0.025, 11, 2.201],
  [0.005, 20, 2.845],
])("Student's t exceeds with chance %d, at %d degrees of freedom, %d", (tail, degrees, expected) =>
  expect(criticalT(tail, degrees)).toBeCloseTo(expected, 2),
);

describe('the keep rule', () => {
  async function keptShare(noiseName: string, factor: number, rule = MINIMIZE) {
    const noise = NOISES[noiseName](seededRandom(1), 0.05);
    const history = [ofOneTree(Array.from({ length: 8 }, noise))];
    for (let at = 0; at < 400; at++)
      history.push(
        await compare(rule, history.slice(-8), async (side) => noise() * (side === 'candidate' ? factor : 1)),
      );
    return history.filter(({ finding }) => finding === 'better').length / 400;
  }

  test.each(Object.keys(NOISES))('on %s noise keeps gains and not chance', async (name) => {
    expect(await keptShare(name, 1)).toBeLessThan(0.03);
    expect(await keptShare(name, 0.9)).toBeGreaterThan(0.9);
  });

  test('keeps a rise only when maximizing, and no gain well below the least', async () => {
    expect(await keptShare('normal', 1.2)).toBe(0);
    expect(await keptShare('normal', 1.2, { direction: 'maximize' })).toBeGreaterThan(0.98);
    expect(await keptShare('normal', 0.9, { ...MINIMIZE, minGain: 0.25 })).toBe(0);
  });

  test('coarse or repeating noise is not taken for a gain', async () => {
    for (let step = 1; step < 13; step++) {
      let run = step;
      const noise = () => 100 + ((run++ * step) % 13);
      const baseline = ofOneTree(Array.from({ length: 8 }, noise));
      expect((await compare(MINIMIZE, [baseline], async () => noise())).finding).not.toBe('better');
    }
  });

  test.each([
    ['hide a gain', [90, 140, 91, 89], [100, 101, 99, 100], 'better'],
    ['make one', [100, 101, 99, 100], [150, 99, 101, 100], 'unclear'],
  ])('one disturbed run does not %s', async (_, candidate, reference, finding) => {
    const [runs, baseline] = [{ candidate, reference }, ofOneTree([100, 101, 99, 150, 100, 102, 98, 100])];
    const result = await compare(MINIMIZE, [baseline], async (side) => runs[side].shift());
    expect(result.finding).toBe(finding);
  });

  test('a machine that only speeds up is no gain', async () => {
    let speed = 100;
    expect((await compare(MINIMIZE, [], async () => (speed *= 0.97))).finding).toBe('unclear');
  });

  test.each([
    [{}, 100, 99, 'better'],
    [{}, 100, 100, 'unclear'],
    [{}, -5, -6, 'better'],
    [{}, 3, 0, 'better'],
    [{}, 0, 1, 'worse'],
    [{ minGain: 0.02 }, 100, 98, 'better'],
    [{ minGain: 0.02 }, 100, 99, 'too-small'],
    [{ direction: 'maximize' }, -0.1, 0.1, 'better'],
  ])('with %j, one run that goes from %d to %d is %s', (rule, before, after, finding) =>
    expect(compareOnce({ ...MINIMIZE, ...rule }, before, after).finding).toBe(finding),
  );

  test('the final interval holds the true gain about 95 times in 100', async () => {
    const noise = NOISES.normal(seededRandom(2), 0.05);
    let held = 0;
    for (let at = 0; at < 500; at++) {
      const { interval } = await measureGain(MINIMIZE, 12, async (side) => noise() * (side === 'candidate' ? 0.8 : 1));
      if (interval[0] < 0.2 && interval[1] > 0.2) held++;
    }
    expect(held / 500).toBeGreaterThan(0.91);
    expect(held / 500).toBeLessThan(0.98);
  });
});

test.each([
  [{}, undefined, 'median 350 ms (5 runs)', 350],
  [{}, 'ms', 'METRIC ms=12.5\r\nMETRIC rss=900\r\ndone in 3 s', 12.5],
  [{}, 'ms', 'METRIC ms=NaN\n7', undefined],
  [{}, 'ms', '7', undefined],
  [{ pattern: 'loss: (\\S+)' }, undefined, 'loss: 0.9\nloss: 1e-2\nstep 40', 0.01],
  [{ pattern: 'loss: (\\S+)' }, undefined, 'step 40', undefined],
  [{ time: true }, undefined, '', 77],
])('with %j and the metric %s, %j has the value %s', (objective, name, stdout, value) =>
  expect(readValue(objective, name, { unmasked: { stdout, output: stdout }, durationMs: 77 }).value).toBe(value),
);

test('an objective implies autonomy and patience, and a budget lifts the default limit', () => {
  expect(parseSettings('t --minimize node b.js --min-gain 2.5%')).toMatchObject({
    objective: { direction: 'minimize', command: 'node b.js', minGain: 0.025 },
    autonomous: true,
    patience: 20,
    max: 50,
    criteria: [],
  });
  expect(parseSettings('t --maximize `b` --budget 8h --parallel 3')).toMatchObject({ max: 1000, inWorktree: true });
  expect(parseSettings('t --maximize b --budget 8h --max 7').max).toBe(7);
});

test.each([
  ['t --minimize a --maximize b', /not both/],
  ['t --minimize a --time --pattern x', /not both/],
  ['t --minimize a --pattern "("', /not a regular expression/],
  ['t --minimize a --min-gain 2', /percentage/],
  ['t --minimize a --repeats 0', /whole number/],
  ['t --until "x" --time', /--time needs --minimize/],
  ['t --minimize a --parallel 99', /1 to 16/],
])('%s is refused', (typed, message) => expect(() => parseSettings(typed)).toThrow(message));

test.each([
  [[], 'stoa/a'],
  [['stoa/A', 'stoa/a-2'], 'stoa/a-3'],
  [['stoa/a/b'], 'stoa/a-2'],
  [['stoa'], 'stoa-a'],
])('beside the branches %j, the name is %s', (taken, name) => expect(freeName('stoa/a', taken)).toBe(name));
