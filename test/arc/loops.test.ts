import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { call, hook } from '../support/product.ts';
import { Folder, makeRepo } from '../support/scratch.ts';
import { JOB, makeProject, text } from './project.ts';
import { PER_REPLY, Recording, transcriptPath, USAGE } from './recorded.ts';

const replies = (result) => result.column('tokens').map(({ total }) => total / PER_REPLY);
const signal = (result, kind) => result.signals.find((each) => each.kind === kind);

describe('finding the arc', () => {
  test('with no loop it says how to name one, and exits 1', async () => {
    const { arc, session } = makeProject();
    session.prompt('Remind me').create('11111111', '0 9 1 1 *', 'Once', false).end();
    const { code, stderr } = await arc();
    expect(code).toBe(1);
    expect(stderr).toMatch(/No active loop found\. Pass --cron-id[\s\S]*--range/);
  });

  test('the job created last is the default, and an unknown id lists the known ones', async () => {
    const { arc, audit, session, repo, env } = makeProject();
    session.schedule('aaaaaaaa').schedule('bbbbbbbb').fire('aaaaaaaa').end().fire('aaaaaaaa').end();
    expect(await audit()).toMatchObject({
      id: 'bbbbbbbb',
      iterations: [],
      rationale: expect.stringContaining('too early'),
    });
    expect((await audit('--cron-id=AAAAAAAA')).iterations).toHaveLength(2);
    expect(await arc('--cron-id=nope')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/bbbbbbbb[\s\S]*aaaaaaaa/),
    });
    expect((await call(repo.root, 'listLoops', {}, { env })).loops).toMatchObject([
      { id: 'bbbbbbbb', iterations: 0 },
      { id: 'aaaaaaaa', schedule: '*/10 * * * *', prompt: 'Keep going', iterations: 2 },
    ]);
  });

  test("durable jobs and other tooling's are listed; a broken entry is named", async () => {
    const { arc, repo, home } = makeProject();
    const task = { id: 'dddddddd', cron: '0 * * * *', prompt: 'Durable', createdAt: Date.UTC(2026, 1) };
    repo.write({ '.claude/scheduled_tasks.json': JSON.stringify({ tasks: [task, { cron: 5 }] }) });
    new Folder(home).write({ 'loops/active.json': '\ufeff{"jobs":[{"id":"other","created_at":"2026-03-01"}]}\r\n' });
    const { stdout, stderr } = await arc('--list');
    expect(stdout).toMatch(/other[\s\S]*dddddddd +0 \* \* \* \*/);
    expect(stderr).toContain('Skipped entry 2 of');
  });

  test("a subfolder's loop is this project's, and a neighbour's with a like name is not", async () => {
    const parent = new Folder();
    const { arc, repo, home } = makeProject(makeRepo({ 'web/a.txt': 'a' }, parent.path('app')));
    const neighbour = makeRepo({ a: 'a' }, parent.path('app-web')).root;
    new Recording(transcriptPath(home, repo.path('web')), repo.path('web')).schedule('aaaaaaaa');
    new Recording(transcriptPath(home, neighbour), neighbour).schedule('bbbbbbbb');
    expect(JSON.parse((await arc('--list', '--json')).stdout).loops).toMatchObject([{ id: 'aaaaaaaa' }]);
  });

  test('a self-paced loop is one arc, first pass included, under any of its ids', async () => {
    const { audit, session } = makeProject();
    const prompt = '/loop watch the build';
    const sleep = () => session.tool('ScheduleWakeup', { delaySeconds: 600, prompt }, {}).end().wait(595);
    session.typeLoop('watch the build');
    for (const id of ['11111111', '22222222', '33333333']) sleep().wake(id, prompt);
    sleep();
    const result = await audit('--cron-id', '22222222');
    expect(result).toMatchObject({ loop: { schedule: 'self-paced', iterations: 4 }, new_schedule: '*/20 * * * *' });
    expect((await audit()).id).toBe(result.id);
  });
});

describe('measuring', () => {
  test("the first pass counts, and a person's turn and a bot's commit between firings do not", async () => {
    const { audit, session, repo } = makeProject();
    session.typeLoop('10m Keep going').create(JOB).write('a.md', text(210)).commit('One').end();
    session.prompt('Mine').write('mine.ts', text(999)).commit('Mine').end();
    session.fire().tool('TaskCreate', {}, {}).write('b.md', text(380)).commit('Two', { quiet: true }).end();
    const date = new Date(session.wait(60).now).toISOString();
    repo.write({ 'bot.ts': text(77) }).commit('Bump', { author: 'renovate[bot] <bot@example.com>', date });
    session.wait(60).fire().write('a.md', text(20)).write('CHANGELOG.md', text(85)).commit('Three').end();
    session.fire().write('c.md', text(45)).end();
    const result = await audit();
    expect(result.column('loc_delta')).toEqual([210, 380, -105, 45]);
    expect(result.column('loc_effective')).toEqual([210, 380, 190, 45]);
    expect(result.column('files_created')).toEqual([1, 1, 1, 1]);
    expect(result.column('task_count')).toEqual([0, 1, 0, 0]);
    expect(replies(result)).toEqual([4, 4, 4, 2]);
    expect(result.iterations[3]).toMatchObject({ tools_used: ['Write'], duration_s: 5, commits: [] });
    expect(result).toMatchObject({ arc_type: 'DOCTRINAL', verdict: 'converging', new_schedule: '*/20 * * * *' });
    expect(signal(result, 'rework').value).toBeCloseTo(190 / 635);
  });

  test('a line counts where it was edited, however late it is committed; a commit adds what a script did', async () => {
    const { audit, session, repo } = makeProject();
    session.schedule(JOB).fire().write('a.md', text(10)).end();
    session.fire().write('a.md', text(14)).end();
    session.fire().ran('python generate.py');
    repo.write({ 'a.md': text(17), 'b.md': text(5, 'other') });
    session.commit('All of it').end();
    repo.git('mv', 'b.md', 'c.md');
    session.fire().ran('git mv b.md c.md').commit('Rename').end();
    const result = await audit();
    expect(result.column('loc_added')).toEqual([10, 4, 8, 0]);
    expect(result.column('files_created')).toEqual([1, 0, 1, 0]);
  });

  test('outside git, edits count, and a shell write is unknown and breaks the streak', async () => {
    const { audit, session } = makeProject(new Folder());
    session.schedule(JOB).fire().write('a.md', text(400)).end().fire().write('b.md', text(200)).end();
    session.fire().ran("sed -i 's/a/b/' a.md").end();
    session.fire().ran('npm test > /tmp/test.log').write('c.md', text(9)).end();
    const result = await audit();
    expect(result.column('loc_effective')).toEqual([400, 200, null, 9]);
    expect(result.verdict).toBe('still-runway');
    expect(result.report).toMatch(/\| 3 +\| 0 +\| \? +\| \? /);
    expect(result.notes).toEqual([expect.stringContaining('(3): lines unknown')]);
  });

  test('going back to an earlier content is not effective, and doing it again is oscillation', async () => {
    const { audit, session } = makeProject();
    session.schedule(JOB);
    for (const word of ['tabs', 'spaces', 'tabs', 'spaces', 'tabs']) session.fire().write('a.md', text(5, word)).end();
    const result = await audit();
    expect(result.column('loc_effective')).toEqual([5, 10, 0, 0, 0]);
    expect(result).toMatchObject({ verdict: 'saturated', recommendation: 'delete-cron' });
    expect(result.advice).toContain('git status');
    expect(signal(result, 'oscillation').message).toContain('a.md (3 times)');
  });

  test('a subagent that ends after the turn belongs to its firing, with the turn that its end starts', async () => {
    const { audit, session } = makeProject();
    const agent = session.schedule(JOB).fire().agent();
    session.end().prompt('Mine').end();
    agent.wait(100).wrote('late.md', text(7)).end();
    session.notifiedOf(agent).write('after.md', text(2)).end().fire().end();
    const result = await audit();
    expect(result.iterations[0]).toMatchObject({ loc_added: 9, task_count: 1, duration_s: 112 });
    expect(replies(result)).toEqual([6, 1]);
  });

  test('findings come from commands and never from a file that was read; a new dry validator ends it', async () => {
    const { audit, session } = makeProject();
    const lint = (count) => session.ran('npm run lint | tail', `${count} problems`, Math.min(count, 1));
    session.schedule(JOB).fire().read('old.log', '99 errors').ran('cat old.log', '99 errors');
    lint(12).write('a.ts', text(3));
    lint(5).end('Fixed 700 problems.').fire().write('a.ts', text(90));
    for (let pass = 0; pass < 3; pass++) lint(0).end().fire();
    const result = await audit();
    expect(result.column('new_findings')).toEqual([12, 0, 0, 0, null]);
    expect(result.column('findings_patched')).toEqual([7, 5, 0, 0, null]);
    expect(result).toMatchObject({ arc_type: 'BUG-FIXING', verdict: 'saturated', recommendation: 'rotate-validator' });
    expect(result.iterations[1].finding_sources).toMatchObject([{ validator: 'npm lint', quote: '0 problems' }]);
    session.ran('npx tsc --noEmit').end();
    expect(await audit()).toMatchObject({ recommendation: 'delete-cron' });
  });

  test('an ordinary coding loop that ran out of work saturates, and says what it has spent since', async () => {
    const { audit, session } = makeProject();
    session.schedule(JOB).fire().write('a.ts', text(30)).commit('Add a feature').end();
    for (let pass = 0; pass < 7; pass++) session.fire().end('Nothing to do.');
    const result = await audit();
    expect(result).toMatchObject({ arc_type: 'MIXED', verdict: 'saturated', recommendation: 'delete-cron' });
    expect(signal(result, 'spent-since-saturation').message).toMatch(
      /iteration 4\. Since then: 4 iterations and \$0\.01/,
    );
    expect(signal(result, 'tokens-per-line').value).toBe(Math.round((10 * PER_REPLY) / 30));
  });

  test('rate-limited and running iterations are shown, and are no evidence', async () => {
    const { audit, session } = makeProject();
    session.schedule(JOB).fire().write('a.md', text(10)).end().fire().write('b.md', text(20)).end();
    for (let pass = 0; pass < 5; pass++) session.fire().dieOfRateLimit();
    session.fire().write('c.md', text(1));
    const result = await audit();
    expect(result.column('status')).toEqual(['finished', 'finished', ...Array(5).fill('failed'), 'running']);
    expect(result.report).toContain('5 iterations (3, 4, 5, 6, 7): died');
    expect(result.verdict).toBe('still-runway');
    expect(signal(result, 'repeated-error').message).toContain('API Error: 429');
  });

  test('slow decay is a signal, and does not change the verdict', async () => {
    const { audit, session } = makeProject();
    session.schedule(JOB);
    for (const lines of [100, 88, 77, 68, 60, 53]) session.fire().write(`${lines}.md`, text(lines)).end();
    const result = await audit();
    expect([result.verdict, signal(result, 'slow-decay').value]).toEqual(['still-runway', 0.47]);
  });

  test('a collapse into small, uneven passes is slow decay too', async () => {
    const { audit, session } = makeProject();
    session.schedule(JOB);
    for (const [pass, lines] of [90, 120, 80, 100, 110, 3, 9, 2, 7, 5].entries())
      session
        .fire()
        .write(`${pass}.md`, text(lines, `p${pass}`))
        .end();
    expect(signal(await audit(), 'slow-decay').value).toBe(0.95);
  });

  test('after history is rewritten, a commit is found by its date, or said to be lost', async () => {
    const { audit, session, repo } = makeProject();
    session.schedule(JOB);
    for (const name of ['a.md', 'b.md']) {
      repo.write({ [name]: text(10, name) });
      session.fire().ran('./generate').commit(name).end();
    }
    repo.git('reset', '-q', '--hard', 'HEAD~1');
    repo.git('commit', '-q', '--amend', '-m', 'Reworded');
    repo.git('reflog', 'expire', '--expire=now', '--all');
    repo.git('gc', '-q', '--prune=now');
    const result = await audit();
    expect(result.column('loc_added')).toEqual([10, null]);
    expect(result.notes.join()).toContain('1 commit of the loop cannot be found');
  });
});

describe('cost', () => {
  test('a file that replays the firings of another adds only its own, and a subagent counts once', async () => {
    const { audit, session, newSession } = makeProject();
    session.schedule(JOB).fire().agent().end();
    session.end().fire().end().fire().end();
    const resumed = newSession().raw(readFileSync(session.path, 'utf8'));
    resumed.now = session.now;
    for (let pass = 0; pass < 2; pass++) resumed.fire(JOB, { cron: '*/10 * * * *', prompt: 'Keep going' }).end();
    expect(replies(await audit())).toEqual([3, 1, 1, 1, 1]);
  });

  test('usage that was redacted is unknown, and not zero', async () => {
    const { audit, session } = makeProject();
    session.usage = { input_tokens: '[REDACTED]' };
    session.schedule(JOB).fire().ran('ls').end();
    expect((await audit()).totals).toMatchObject({ tokens: null, cost_usd: null, unpriced_models: [] });
  });

  test('an unknown model is unpriced until the settings price it', async () => {
    const { audit, session, repo } = makeProject();
    session.model = 'other-model';
    session.schedule(JOB).fire().end();
    const result = await audit();
    expect(result.totals).toMatchObject({ cost_usd: null, unpriced_models: ['other-model'] });
    expect(result.report).toContain('**Total cost:** unpriced');
    repo.write({ '.stoa.json': JSON.stringify({ prices: { 'other-model': { input: 1, output: 10 } } }) });
    expect((await audit()).totals.cost_usd).toBe((100 + 200 * 1.25 + 3000 * 0.1 + 50 * 10) / 1e6);
  });

  test('an idle loop leads with its cost so far and per further day', async () => {
    const { audit, session } = makeProject();
    session.now = Date.now() - 40 * 600_000;
    session.schedule(JOB);
    for (let pass = 1; pass <= 40; pass++) {
      session.usage = { ...USAGE, cache_read_input_tokens: 2000 * pass };
      session.fire().end('Still deploying.').wait(596);
    }
    const result = await audit();
    // At $4, $5, $0.20 and $20 a million, a firing is $0.0024 and $0.0004 for each 2,000 tokens read.
    expect(result.totals.cost_usd).toBeCloseTo(40 * 0.0024 + 820 * 0.0004, 6);
    expect(result.totals.cost_per_day_usd).toBeCloseTo(144 * (0.0024 + 39 * 0.0004), 6);
    expect(result).toMatchObject({ verdict: 'idle', recommendation: 'lengthen-interval' });
    expect(signal(result, 'idle-streak').value).toBe(40);
    expect(result.report.split('\n')[2]).toMatch(/cost \$0\.42 so far.*will cost about \$2\.59 per further day/);
  });

  test('firings that defy the schedule, or its deletion, are all counted and flagged', async () => {
    const { audit, session } = makeProject();
    session.schedule(JOB, '*/30 * * * *');
    for (let pass = 0; pass < 6; pass++) {
      session.fire().end().wait(16);
      if (pass === 3) session.delete(JOB);
    }
    const result = await audit();
    expect(result.iterations).toHaveLength(6);
    expect(signal(result, 'schedule-mismatch').message).toMatch(/every 30m.*20s apart\. 2 firings came after/);
  });
});

describe('the guard', () => {
  const stop = ({ repo, env, session }) => {
    const payload = { session_id: 's', transcript_path: session.path, session_crons: [{ id: JOB }] };
    return hook(repo.root, 'Stop', { ...payload, last_assistant_message: 'Done.' }, { env });
  };
  /** The hook runs before the client has written the end of the turn. */
  function nearlySaturated(settings: string) {
    const project = makeProject(makeRepo({ '.stoa.json': settings }));
    project.session.schedule(JOB).fire().write('a.md', text(9)).end().fire().end().fire();
    return project;
  }

  test('speaks once, at the end of the firing that saturates the loop', async () => {
    const project = nearlySaturated('{"arc": {"guard": true}}');
    expect(await stop(project)).toBeNull();
    project.session.end().fire();
    expect(await stop(project)).toEqual({ systemMessage: expect.stringContaining(`loop ${JOB} has saturated`) });
    project.session.end().fire();
    expect(await stop(project)).toBeNull();
  });

  test("is silent unless asked for, and after a person's own turn", async () => {
    const project = nearlySaturated('{"arc": {"guard": false}}');
    project.session.end().fire();
    expect(await stop(project)).toBeNull();
    project.repo.write({ '.stoa.json': '{"arc": {"guard": true}}' });
    project.session.end().prompt('Mine');
    expect(await stop(project)).toBeNull();
  });
});
