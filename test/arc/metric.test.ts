import { describe, expect, test } from 'vitest';
import { readProse } from '../../mcp-server/src/arc/findings/readings.ts';
import { seriesFromLog } from '../../mcp-server/src/arc/metric/from-log.ts';
import { summarise } from '../../mcp-server/src/arc/metric/series.ts';
import { judgeMetric } from '../../mcp-server/src/arc/metric/verdict.ts';
import { callInProcess } from '../support/in-process.ts';
import { Folder, makeRepo } from '../support/scratch.ts';
import { JOB, makeProject, text } from './project.ts';

const RUNS = [
  ['2.5', 'keep'],
  ['2.25', 'keep'],
  ['0', 'crash'],
  ['1.5', 'keep'],
  ['1.75', 'discard'],
];
const FIGURES = { first: 2.5, best: 1.5, best_iteration: 4, since_best: 1, crashed: 1, keep_rate: 0.6 };
const TSV = `loss\tstatus\n${RUNS.map((row) => row.join('\t')).join('\n')}\n`;
const audit = (folder: Folder, input) => callInProcess(folder.root, 'auditCronArc', input);

describe('a log', () => {
  test.each(
    Object.entries({
      'results.tsv': TSV,
      'saved.tsv': `\uFEFFNight run\r\n\r\n${TSV.toUpperCase().replaceAll('\n', '\r\n\r\n')}`,
      'comma.csv': `note,loss,status\n${RUNS.map((row) => `"a, b",${row.join(',')}`).join('\n')}`,
      'semicolon.csv': TSV.replaceAll('\t', ';').replaceAll('.', ','),
      'runs.jsonl': `${RUNS.map(([loss, status]) => JSON.stringify({ m: { loss: Number(loss) }, status })).join('\n')}\n{"m":`,
    }),
  )('%s gives its figures, and a crash has no value', async (name, content) => {
    const result = await audit(new Folder().write({ [name]: content }), { metric: `${name}:loss` });
    expect(result.metric).toMatchObject(FIGURES);
    expect(result.report).toMatch(/Best loss so far[\s\S]*## Verdict/);
  });

  test('is read upwards with maximize, by its own numbers, and never bests with what it discarded', () => {
    const log = 'run,score,status\n0,"1,200",keep\n1,"1,300",keep\n2,"9,000",discard\n';
    const figures = summarise(seriesFromLog(log, 'a.csv', 'score'), true);
    expect(figures).toMatchObject({ first: 1200, best: 1300, best_iteration: 1, since_best: 1 });
  });

  test.each([
    [{ metric: 'results.tsv:speed' }, /has no column speed\. It has loss, status/],
    [{ metric: 'results.tsv:status' }, /holds no number/],
    [{ metric: 'results.tsv' }, /names no column/],
    [{ metric: 'gone.tsv:loss' }, /gone\.tsv, which does not exist/],
    [{ metric: '../results.tsv:loss' }, /outside/],
    [{ metric: 'units.csv:time' }, /line 3: 2s has another unit than 900ms/],
    [{ metric: 'loss=(' }, /neither FILE:COLUMN nor a valid pattern/],
    [{ metric: 'loss' }, /finds no number in the commit messages/],
    [{ maximize: true }, /needs a --metric/],
    [{ author: 'nobody' }, /No commit in HEAD has an author/],
  ])('%j is refused with its cause', async (input, message) => {
    const repo = makeRepo({ 'results.tsv': TSV, 'units.csv': 'time\n900ms\n2s\n' });
    await expect(audit(repo, input)).rejects.toThrow(message);
  });

  test('is suggested, and is read from the end of a range that is not checked out', async () => {
    const repo = makeRepo({ a: '' });
    repo.git('checkout', '-q', '-b', 'night');
    repo.write({ 'results.tsv': TSV }).commit('Log the runs');
    await expect(audit(repo, {})).rejects.toThrow(/No active loop[\s\S]*--metric results.tsv:loss/);
    repo.git('checkout', '-q', 'main');
    expect((await audit(repo, { range: 'main..night' })).notes[0]).toContain('--metric results.tsv:loss');
    expect((await audit(repo, { range: 'main..night', metric: 'results.tsv:loss' })).metric).toMatchObject(FIGURES);
  });
});

test.each([
  ['steady gains', [9, 8, 7, 6, 5], 'still-runway'],
  ['half of its patience gone', [9, 8, 8, 8, 8, 8], 'converging'],
  ['gains that fade', [900, 500, 200, 100, 99, 98, 97, 96, 95], 'converging'],
  ['eight runs with no gain', [9, 5, ...Array(8).fill(6)], 'saturated'],
  ['the same after a longer dry spell that ended', [9, ...Array(20).fill(9), 5, ...Array(8).fill(6)], 'still-runway'],
  ['never a gain', Array(9).fill(3), 'saturated'],
])('the verdict on %s', (_, values, verdict) => {
  expect(judgeMetric(seriesFromLog(`v\n${values.join('\n')}`, 'a.tsv', 'v'), false).verdict).toBe(verdict);
});

test('a pattern reads the commit messages of one author', async () => {
  const repo = makeRepo({ a: '' });
  for (const [at, [value, status]] of RUNS.entries()) {
    const message = `Try ${at}\n\nResult: {"status":"${status}","total_µs":${value}}`;
    repo.write({ a: message }).commit(message, { author: 'Loop <loop@x.test>' });
    repo.commit('Hand edit, total_µs=0.1');
  }
  for (const metric of ['total_µs', 'total_µs":([\\d.]+)'])
    expect((await audit(repo, { author: 'LOOP', metric })).metric).toMatchObject(FIGURES);
  expect((await audit(repo, { author: 'loop' })).notes[0]).toContain('--metric total_µs');
});

test("a pattern reads the last value in each firing's command output", async () => {
  const { session, audit } = makeProject();
  session.schedule(JOB);
  for (const score of [10, 30, 20]) session.fire().ran('./eval', 'score: 99').ran('./eval', `score: ${score}`).end();
  const { metric } = await audit('--metric', 'score', '--maximize');
  expect(metric).toMatchObject({ first: 10, best: 30, best_iteration: 2, since_best: 1 });
});

test('a loop that only keeps its own notes has saturated, and one that is long silent has ended', async () => {
  const repo = makeRepo();
  for (let pass = 1; pass <= 5; pass++) {
    const date = `2020-01-01T00:0${pass}:00Z`;
    repo.write({ 'agent/TODO.md': text(pass * 9) }).commit(`Check ${pass}: reviewed 20 open issues`, { date });
  }
  const result = await audit(repo, { range: 'HEAD' });
  expect(result).toMatchObject({ verdict: 'saturated', recommendation: 'delete-cron', ended: true });
  expect(result.advice).toMatch(/^The loop has ended: its last iteration was on 2020-01-01/);
  expect(result.report).toMatch(
    /\| Iter +\| Commit +\| Date +\| Files\+ .*Subject[\s\S]*\| [\da-f]{7} \| 2020-01-01 00:05 .*Check 5/,
  );
  expect(result.report).not.toMatch(/\| (Tasks|Tools|Duration)/);
  repo.commit('Today');
  expect((await audit(repo, { range: 'HEAD~1' })).ended).toBe(false);
});

test.each(['Reviewed 20 open issues', 'Triaged all 12 issues', 'Showing 30 of 45 open issues', 'Read 3 findings'])(
  '%s is no count of findings',
  (line) => expect(readProse(line)).toBeNull(),
);
