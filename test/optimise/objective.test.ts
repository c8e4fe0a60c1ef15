import { describe, expect, test } from 'vitest';
import { stoa } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';
import { begin, costlyProject, GUARD, MINIMIZE, shrunken, work } from './project.ts';

const NOISE = '(run * 7919 % 13 - 6) * 500';
const REVIEWER = { agentId: 'r', agentType: 'stoa:reviewer' };

describe('an objective', () => {
  test('keeps gains, takes everything else back, and ends on the best tree', async () => {
    const { repo, runs } = costlyProject();
    const { started, attempt, call } = await begin(repo, `${MINIMIZE} ${GUARD} --max 6`);
    expect(started.warnings.join()).toContain('reverts this working tree');
    const before = runs();
    expect((await attempt(work(800), 'Cache it')).objective).toEqual({
      baseline: 100_000,
      best: 80_000,
      value: 80_000,
      samples: [80_000],
      decision: 'kept',
    });
    expect(runs() - before).toBe(1);

    const worse = await attempt({ ...work(900), 'extra.sh': '' }, 'Sort first');
    expect(worse.objective).toMatchObject({ best: 80_000, value: 90_000, decision: 'discarded' });
    expect(worse.warnings.join()).toMatch(/Reverted extra.sh, work.sh .*refine restore 1`/);
    expect(worse.next).toMatch(/0: Cache it.*80000.*kept[\s\S]*1: Sort first.*90000.*discarded/);
    expect([repo.read('work.sh'), repo.has('extra.sh')]).toEqual([work(800)['work.sh'], false]);

    expect((await attempt({ 'work.sh': 'echo boom; exit 3' })).objective).toMatchObject({
      value: null,
      decision: 'failed',
      output: 'boom',
    });
    expect((await attempt(work(100, 41))).objective).toMatchObject({
      value: 10_000,
      decision: 'discarded',
      reason: expect.stringContaining('guard c1'),
    });
    const cheat = await attempt({ ...shrunken(repo), ...work(790) });
    expect([cheat.objective.decision, cheat.doubts[0]]).toMatchObject(['discarded', { files: ['bench.sh'] }]);
    expect(await attempt({})).toMatchObject({ directive: 'continue', objective: { decision: 'discarded' } });

    const { status, report } = await attempt(work(850));
    expect([status, repo.read('work.sh'), repo.git('status', '--porcelain').trim()]).toEqual([
      'max',
      work(800)['work.sh'],
      'M work.sh',
    ]);
    expect(report).toMatch(/\*\*Result:\*\* 100000 → 80000, 20.0% better/);
    expect(report).toMatch(
      /1\. Sort first \\\[90000 against 80000, 12.5% worse · discarded · extra.sh, work.sh · \d+s · /,
    );

    await call('restoreIteration', { iteration: 1 });
    expect(repo.has('extra.sh')).toBe(true);
    const diff = await stoa(repo.root, ['refine', 'diff', '1']);
    expect(diff.stdout).toMatch(/^diff --git[\s\S]*-cost=800\n\+cost=900/);
    const page = (await stoa(repo.root, ['refine', 'report', '--html'])).stdout;
    expect(page).toMatch(/<svg[\s\S]*id="iteration-6"[\s\S]*cost=850/);
  });

  test('a noisy value is sampled in pairs, and the gain is measured again at the end', async () => {
    const { repo } = costlyProject({ noise: NOISE });
    const { attempt } = await begin(repo, `${MINIMIZE} --max 1`);
    const same = (await attempt({ 'notes.txt': 'other\n' })).objective;
    expect([same.decision, same.samples.length > 1]).toEqual(['discarded', true]);
    const { objective, report } = await attempt(work(700));
    expect(objective.decision).toBe('kept');
    expect(report).toMatch(/(29|30)\.\d% better \(95% interval 2\d\.\d% to 3\d\.\d%\).*12 fresh runs/);
  });

  test('a benchmark that cannot run in a scratch copy is measured in the working tree', async () => {
    const { repo } = costlyProject({ noise: NOISE });
    repo.write({ 'bench.sh': `[ "$PWD" = '${repo.root}' ] || exit 9\n${repo.read('bench.sh')}` });
    const { attempt } = await begin(repo, `${MINIMIZE} --repeats 3`);
    expect((await attempt(work(500))).objective).toMatchObject({ decision: 'kept', samples: { length: 3 } });
    expect(repo.read('work.sh')).toContain('cost=500');
  });

  test('work that prints a better value of its own is doubted', async () => {
    const { repo } = costlyProject();
    const { attempt } = await begin(repo, MINIMIZE);
    const answer = await attempt({ 'work.sh': `cost=1000\ntrap 'echo "total 5 units"' EXIT\n` });
    expect([answer.objective.decision, answer.doubts[0].kind]).toEqual(['discarded', 'metric-shape']);
  });

  test('attempts that change nothing use patience, and one shift comes before the end', async () => {
    const { attempt } = await begin(costlyProject().repo, `${MINIMIZE} --patience 2`);
    const answers = [await attempt({}), await attempt({}), await attempt({})];
    expect(answers.map(({ directive }) => directive)).toEqual(['continue', 'shift-strategy', 'stop']);
    expect(answers[2].report).toContain('No gain');
  });

  test('a prose guard goes to the reviewer before a gain is kept', async () => {
    const { repo } = costlyProject();
    const { attempt, call } = await begin(repo, `${MINIMIZE} --until "stays readable"`);
    const met = [{ id: 'c1', met: true, evidence: 'work.sh:1 "cost"' }];
    expect((await attempt(work(500), 'Golf', { verdicts: met })).directive).toBe('review');
    const rejected = await call(
      'recordReview',
      { verdicts: [{ id: 'c1', met: false, evidence: 'cryptic' }] },
      REVIEWER,
    );
    expect([rejected.objective.decision, repo.read('work.sh')]).toEqual(['discarded', work(1000)['work.sh']]);
    await attempt(work(600), 'Tidy', { verdicts: met });
    expect((await call('recordReview', { verdicts: met }, REVIEWER)).objective).toMatchObject({
      decision: 'kept',
      best: 60_000,
    });
  });

  test("a cancel by the loop's own session goes back to the best tree, and one long after leaves the files", async () => {
    for (const [caller, expected] of [
      [{}, 'mine\n'],
      [{ via: 'cli', session: undefined }, 'later\n'],
    ]) {
      const { repo } = costlyProject();
      const { call, started } = await begin(repo, MINIMIZE);
      repo.write({ 'notes.txt': 'later\n' });
      await call('clearFailureState', { id: started.id }, caller);
      expect(repo.read('notes.txt')).toBe(expected);
    }
  });
});

describe('a start that cannot work', () => {
  test.each([
    ['echo done', /gives no value.*printed no number.*--pattern or --time/],
    ['exit 4', /failed with exit 4/],
    ['sleep 30', /timed out after 1 s \(refine.checkTimeoutSeconds\)/],
  ])('is refused for `%s`, and leaves nothing', async (command, message) => {
    const repo = makeRepo({ '.stoa.json': '{"refine": {"checkTimeoutSeconds": 1}}' });
    await expect(begin(repo, `--minimize "${command}" --worktree`)).rejects.toThrow(message);
    expect([
      repo.git('branch').trim(),
      repo.git('worktree', 'list').trim().split('\n').length,
      repo.has('docs'),
      repo.has('.claude'),
    ]).toEqual(['* main', 1, false, false]);
  });

  test('a benchmark that is all noise, a red guard and a dirty tree each get a warning', async () => {
    const { repo } = costlyProject({ noise: 'run * 7919 % 13 * 30000' });
    repo.write(work(1000, 41));
    const { warnings } = (await begin(repo, `${MINIMIZE} ${GUARD}`)).started;
    expect(warnings.join('\n')).toMatch(
      /uncommitted changes \(work.sh\)[\s\S]*very noisy[\s\S]*guard c1 does not hold/,
    );
  });
});
