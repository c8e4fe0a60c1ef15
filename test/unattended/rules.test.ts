import { mkdirSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { parseInterval } from '../../mcp-server/src/learn/runners/schedule/interval.ts';
import { partition } from '../../mcp-server/src/learn/runners/shards/partition.ts';
import { findVerdicts } from '../../mcp-server/src/learn/runners/tick/master.ts';
import { guardSpace, judgeDisk } from '../../mcp-server/src/learn/runners/tick/space.ts';
import { processToken } from '../../mcp-server/src/platform/liveness.ts';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { Folder, makeRepo } from '../support/scratch.ts';

afterEach(() => vi.unstubAllEnvs());

describe('the space guard', () => {
  test.each([
    [31, 1000, 'ok'],
    [29, 1000, 'low'],
    [14, 1000, 'blocked'],
    [14, 72, 'ok'],
    [1.9, 20, 'low'],
    [0.9, 20, 'blocked'],
  ])('%d GB free of %d is %s', (free, total, level) => expect(judgeDisk('/', free, total).level).toBe(level));

  test('a floor that the user set is not scaled', () => {
    vi.stubEnv('DANGER_FREE_GB', '15');
    expect(judgeDisk('/', 14, 20).level).toBe('blocked');
  });

  function runtime(files: Record<string, string>, hoursOld: Record<string, number>) {
    vi.stubEnv('DANGER_FREE_GB', '0');
    const repo = makeRepo();
    const run = new Folder(repo.path('.git/stoa/learn/main')).write(files);
    for (const [name, hours] of Object.entries(hoursOld)) {
      const then = new Date(Date.now() - hours * 3_600_000);
      utimesSync(run.path(name), then, then);
    }
    return { run, guard: () => guardSpace(findProject(repo.root)), list: (name) => readdirSync(run.path(name)).sort() };
  }

  test('old logs and dead workspaces go, a long log keeps its end, and a live workspace stays at any age', () => {
    const live = `live@${processToken()}`;
    const lines = Array.from({ length: 200_000 }, (_, at) => `line ${at}\n`).join('');
    const { run, guard, list } = runtime(
      {
        'logs/old.log': 'x',
        'logs/long.log': lines,
        'workspaces/old/prompt.md': 'x',
        'workspaces/recent/prompt.md': 'x',
        [`workspaces/${live}/prompt.md`]: 'x',
      },
      {
        'logs/old.log': 73,
        'workspaces/old/prompt.md': 49,
        'workspaces/old': 49,
        'workspaces/recent': 49,
        [`workspaces/${live}/prompt.md`]: 999,
        [`workspaces/${live}`]: 999,
      },
    );
    vi.stubEnv('MAX_LOG_MB', '1');
    guard();
    expect(list('logs')).toEqual(['long.log']);
    expect(list('workspaces')).toEqual([live, 'recent']);
    expect(statSync(run.path('logs/long.log')).size).toBeLessThan(1024 ** 2);
    expect(run.read('logs/long.log')).toMatch(/^line \d+\n[\s\S]*line 199999\n$/);
  });

  test('over the cap the oldest go first, links are not followed, and what is in use blocks', () => {
    const live = `live@${processToken()}`;
    const megabyte = 'x'.repeat(1024 ** 2);
    const { run, guard, list } = runtime(
      { 'workspaces/a/out': megabyte, 'workspaces/b/out': megabyte, [`workspaces/${live}/out`]: megabyte },
      { 'workspaces/b/out': 2, 'workspaces/b': 2 },
    );
    vi.stubEnv('MAX_CRON_ROOT_GB', String(2.5 / 1024));
    expect(guard().level).not.toBe('blocked');
    expect(list('workspaces')).toEqual(['a', live]);

    const outside = new Folder().write({ 'kept.txt': 'x' });
    mkdirSync(run.path('workspaces/c'));
    symlinkSync(outside.root, run.path('workspaces/c/link'));
    vi.stubEnv('MAX_CRON_ROOT_GB', String(0.5 / 1024));
    expect(guard()).toMatchObject({ level: 'blocked', message: expect.stringContaining('MAX_CRON_ROOT_GB') });
    expect(list('workspaces')).toEqual([live]);
    expect(outside.has('kept.txt')).toBe(true);
  });
});

test('shards cover each file once, in any order of input, and differ by no more than the largest unit', () => {
  const file = fc.record({
    path: fc.string(),
    bytes: fc.nat(100_000),
    groupId: fc.constantFrom('', 'g-1', 's-1', 's-2'),
  });
  fc.assert(
    fc.property(
      fc.uniqueArray(file, { selector: ({ path }) => path, maxLength: 60 }),
      fc.integer({ min: 1, max: 9 }),
      (files, count) => {
        const shards = partition(files, count);
        const paths = (some) => some.map(({ path }) => path).sort();
        const weight = (some) => some.reduce((sum, { bytes }) => sum + Math.max(1, bytes), 0);
        expect(paths(shards.flat())).toEqual(paths(files));
        expect(partition(files.toReversed(), count).map(paths)).toEqual(shards.map(paths));
        const shared = ['s-1', 's-2'].map((id) => files.filter(({ groupId }) => groupId === id));
        for (const group of shared) {
          expect(shards.filter((shard) => shard.some((each) => group.includes(each))).length).toBeLessThan(2);
        }
        const largest = Math.max(...shared.map(weight), ...files.map((each) => weight([each])));
        expect(Math.max(...shards.map(weight)) - Math.min(...shards.map(weight))).toBeLessThanOrEqual(largest);
      },
    ),
  );
});

test.each([
  ['15min', '*/15 * * * *'],
  ['1m', '* * * * *'],
  ['120min', '0 */2 * * *'],
  ['1d', '0 0 * * *'],
  [' 5  2 * * Mon-Fri ', '5 2 * * Mon-Fri'],
])('%s is %s', (text, cron) => expect(parseInterval(text).cron).toBe(cron));

test.each([
  '7min',
  '0min',
  '5h',
  '2d',
  '* * * *',
  '61 * * * *',
  '0 0 31 2 *',
  '0 0 L * *',
  '* * * * * date',
  '@reboot',
  '',
])('%j is no schedule', (text) => expect(() => parseInterval(text)).toThrow(/is no schedule/));

test("a runner's verdicts are its last ones, whatever their reasons hold", () => {
  const verdicts = [{ source_id: 'f-1', accept: false, reason: 'It returns {"a": []} and ]} too.' }];
  const earlier = '{"verdicts": [{"source_id": "f-1", "accept": true}]}';
  expect(findVerdicts(`${earlier}\nOn second thoughts:\n${JSON.stringify({ verdicts })}\n[done]}`)).toEqual(verdicts);
  expect(findVerdicts('{"verdicts": [{"source_id": "f-1", "accept": "yes"}]}')).toEqual([]);
  expect(findVerdicts('All fine.')).toEqual([]);
});
