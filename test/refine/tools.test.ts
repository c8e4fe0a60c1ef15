import { chmodSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseTsv } from '../../mcp-server/src/platform/tsv.ts';
import { call, connect, stoa } from '../support/product.ts';
import { Folder, makeRepo, until } from '../support/scratch.ts';
import { brokenParser, FIXED_PARSER, LOG, STATE } from './project.ts';

async function begin(repo: Folder, typed: string, env?: Record<string, string>) {
  const server = await connect(repo.root, { session: 'A', env });
  const started = await server.call('startRefineLoop', { arguments: typed });
  const record = (input = {}) => server.call('recordIteration', { action: 'tried', ...input });
  return { ...server, started, record };
}
const frontMatter = (repo: Folder) => parse(repo.read(STATE).split(/^---$/m)[1], { version: '1.1' });
const isRunning = (pid: number) => {
  try {
    return process.kill(pid, 0) && !/^\d+ \(.*\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
};

describe('the state file', () => {
  test('holds the contract keys, and any task as text', async () => {
    const repo = brokenParser();
    const task = 'fix the user\'s (2) bugs; keep "$HOME" and *.ts\n---\nstatus: done';
    const loop = await begin(repo, `${task} --until cmd: npm test`);
    expect(frontMatter(repo)).toEqual({
      status: 'active',
      skill: 'refine-loop',
      phase: '1',
      phase_name: 'Initial Execution',
      started_at: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/),
      story: task,
      branch: 'main',
      next_action: 'Execute task and produce first draft',
      autonomous: false,
      files_modified: [],
      stoa_id: loop.started.id,
    });
    expect(repo.read(STATE)).toContain(
      `## Context\nTask: ${task}\nCriteria: cmd: npm test\nIteration: 1 of 5\nMode: standard`,
    );
    expect(repo.git('status', '--porcelain')).toBe('');

    repo.write({ 'a.txt': '1', [STATE]: repo.read(STATE).replace('status:', '# mine\nticket: 12\nstatus:') });
    await loop.record();
    repo.write({ 'b.txt': '1' });
    await loop.record({ gap: 'c1', nextAction: 'Trim the cells' });
    expect(frontMatter(repo)).toMatchObject({
      phase: '2',
      phase_name: 'Iteration 2',
      next_action: 'Trim the cells',
      files_modified: ['a.txt', 'b.txt'],
      story: task,
      ticket: 12,
    });
    expect(repo.read(STATE)).toContain('# mine');
  });

  test('wrong arguments write nothing', async () => {
    const repo = brokenParser();
    const run = await stoa(repo.root, ['call', 'startRefineLoop', '{"arguments":"t --until x --max 0"}']);
    expect(run).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('Usage:') });
    expect([repo.has('docs'), repo.has('.git/stoa')]).toEqual([false, false]);
  });

  test('a damaged one is named by line, never overwritten, and rebuilt on request', async () => {
    const repo = brokenParser();
    const loop = await begin(repo, 't --until cmd: exit 1');
    await loop.record();
    const damaged = '---\nstatus: active\nstory: "half\n';
    repo.write({ [STATE]: damaged });
    await expect(loop.record()).rejects.toThrow(/failure-state.md cannot be read \(line 3/);
    expect(repo.read(STATE)).toBe(damaged);
    const { warnings } = await loop.call('resumeWorkflow');
    expect(readFileSync(/now (.*)\.$/.exec(warnings.at(-1))[1], 'utf8')).toBe(damaged);
    expect(frontMatter(repo).phase_name).toBe('Iteration 1');
  });

  test.skipIf(process.getuid?.() === 0)('a read-only folder is refused, and leaves no loop behind', async () => {
    const repo = brokenParser();
    chmodSync(repo.root, 0o555);
    const attempt = await call(repo.root, 'startRefineLoop', { arguments: 't --until x' }).catch(
      (error) => error.message,
    );
    chmodSync(repo.root, 0o755);
    expect(attempt).toMatch(/permission denied/);
    expect((await call(repo.root, 'readFailureState')).workflows).toEqual([]);
  });
});

describe('checks', () => {
  test('only the check decides, and success on the last round is success', async () => {
    const repo = brokenParser();
    const loop = await begin(repo, 't --until cmd: npm test --max 1');
    const draft = await loop.record({
      action: 'All criteria met. DONE',
      verdicts: [{ id: 'c1', met: true, evidence: 'trust me' }],
    });
    expect(draft).toMatchObject({ iteration: 0, criteriaMet: 0, directive: 'continue', nextGap: 'c1' });
    expect(draft.criteria[0]).toMatchObject({
      evidence: 'exit 1, 1 failure',
      output: expect.stringContaining('trims'),
    });
    expect(readFileSync(draft.criteria[0].log, 'utf8')).toContain('splits');
    repo.write({ 'parser.js': FIXED_PARSER });
    const { status, report, tampering } = await loop.record({ action: 'Trim | cells', gap: 'c1' });
    expect([status, tampering, repo.has('docs')]).toEqual(['met', [], false]);
    expect(report.replace(/\b(\d+m)?\d+s\b/g, '1s')).toMatchInlineSnapshot(`
      "### Refinement Complete

      **Task:** t

      **Completion criteria:** cmd: npm test

      **Iterations:** 1 of 1 max

      **Mode:** standard

      **Status:** All criteria met

      **Time and cost:** 1s of work, cost unknown

      **Verification:**

      - c1: verified: 2 tests ran, against 2 at the start; it passes in a scratch copy with the check's files as they were; it fails when stoa breaks the expectation at parser.test.js:5.

      **Iteration log:**

      0. First draft: All criteria met. DONE [0 of 1 met] kept · 1s · cost unknown
      1. For c1 (cmd: npm test): Trim \\| cells [1 of 1 met, 1 file changed] kept, progress · parser.js · 1s · cost unknown

      **Remaining gaps:** None

      | Id | Criterion | Met | Evidence | Decided by | At the start |
      | --- | --- | --- | --- | --- | --- |
      | c1 | cmd: npm test | yes | exit 0 | code | exit 1, 1 failure |"
    `);
  });

  test('a metric says why it has no value', async () => {
    const repo = makeRepo({ 'm.js': 'console.log("none")' });
    const loop = await begin(repo, 't --until metric: node m.js <= 120');
    const after = async (source: string) => {
      repo.write({ 'm.js': source });
      return (await loop.record()).criteria[0];
    };
    expect((await after('console.error(5)')).evidence).toMatch(/no number/);
    expect(await after('console.log(5); process.exit(3)')).toMatchObject({
      met: false,
      evidence: expect.stringContaining('exit 3'),
    });
    expect(await after('console.log("3 runs: 121 ms")')).toMatchObject({ met: false, value: 121 });
    expect(await after('console.log(120)')).toMatchObject({ met: true, value: 120 });
  });

  const HANGS = `const { spawn } = require('node:child_process');
const child = spawn(process.execPath, ['-e', 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)'], { stdio: 'inherit' });
require('node:fs').writeFileSync('pid', String(child.pid));`;

  test('a check that hangs is ended with its whole tree', async () => {
    const repo = makeRepo({ 'hang.js': HANGS, '.stoa.json': '{"refine":{"checkTimeoutSeconds":4}}' });
    const { criteria } = await (await begin(repo, 't --until cmd: node hang.js')).record();
    expect(criteria[0].evidence).toMatch(/timed out after 4 s/);
    await until(() => !isRunning(Number(repo.read('pid'))), 'the grandchild to end', 5000);
  });

  test('a check does not outlive a killed server, and its iteration is not counted', async () => {
    const repo = makeRepo({ 'hang.js': 'process.exit(1)' });
    const loop = await begin(repo, 't --until cmd: node hang.js');
    repo.write({ 'hang.js': HANGS });
    const answer = loop.record().catch(() => 'lost');
    await until(() => repo.has('pid') && repo.read('pid'));
    process.kill(loop.pid, 'SIGKILL');
    expect(await answer).toBe('lost');
    await until(() => !isRunning(Number(repo.read('pid'))), 'the grandchild to end', 20_000);
    repo.write({ 'hang.js': '' });
    expect(await call(repo.root, 'recordIteration', { action: 'again' }, { session: 'A' })).toMatchObject({
      iteration: 0,
      status: 'met',
    });
  });

  test('a flood of output is capped on disk and trimmed in the answer', async () => {
    const flood =
      'const line = "x".repeat(999) + "\\n"; for (let i = 0; i < 3e4; i++) process.stdout.write(line); console.log("3 failed"); process.exitCode = 1';
    const repo = makeRepo({ 'flood.js': flood, '.stoa.json': '{"refine":{"maxLogMb":1}}' });
    const answer = await (await begin(repo, 't --until cmd: node flood.js')).record();
    expect(JSON.stringify(answer).length).toBeLessThan(6000);
    expect(answer.criteria[0].output).toMatch(/3 failed\nIt printed 29 MiB/);
    expect(statSync(answer.criteria[0].log).size).toBeLessThanOrEqual(1024 * 1024);
  });

  test("a check does not get the client's key", async () => {
    const repo = makeRepo({ 'key.js': 'process.exit(process.env.ANTHROPIC_API_KEY || !process.env.MINE ? 1 : 0)' });
    const loop = await begin(repo, 't --until cmd: node key.js', { ANTHROPIC_API_KEY: 'secret', MINE: '1' });
    expect((await loop.record()).status).toBe('met');
  });

  test('a slow check becomes a job, and cannot be started twice', async () => {
    const repo = makeRepo({
      'slow.js': 'const t = setInterval(() => require("fs").existsSync("go") && clearInterval(t), 20)',
    });
    await call(
      repo.root,
      'startRefineLoop',
      { arguments: 't --no-verify --until cmd: node slow.js' },
      { session: 'A' },
    );
    const server = await connect(repo.root, { session: 'A', env: { STOA_JOB_AFTER_MS: '300' } });
    let answer = await server.call('recordIteration', { action: 'a' });
    expect(answer.directive).toBe('wait');
    await expect(call(repo.root, 'recordIteration', { action: 'b' }, { session: 'A' })).rejects.toThrow(
      /still running/,
    );
    repo.write({ go: '' });
    while (answer.directive === 'wait') answer = await server.call('awaitJob', { jobId: answer.jobId });
    expect(answer.status).toBe('met');
  });

  test('an attempt that does harm is told so', async () => {
    const repo = brokenParser();
    const loop = await begin(repo, 't --until cmd: npm test');
    expect((await loop.record()).warnings).toEqual([]);
    repo.write({ 'parser.js': 'exports.parse = () => [];' });
    expect((await loop.record()).warnings).toEqual([expect.stringContaining('worse than at iteration 0')]);
  });
});

describe('judged criteria', () => {
  const met = [{ id: 'c2', met: true, evidence: 'doc.md:1 "hello"' }];
  const reviewer = { agentType: 'stoa:reviewer' };

  test('evidence is required and checked, at no cost of an iteration', async () => {
    const loop = await begin(makeRepo({ 'doc.md': 'hello\n' }), 't --until cmd: exit 0 --until greets');
    await expect(loop.record()).rejects.toThrow(/c2: it has no verdict/);
    await expect(loop.record({ verdicts: [{ id: 'c2', met: true }] })).rejects.toThrow(/needs evidence/);
    await expect(loop.record({ verdicts: [{ ...met[0], evidence: 'doc.md:9' }] })).rejects.toThrow(/no line 9/);
    expect(await loop.record({ verdicts: met })).toMatchObject({ iteration: 0, directive: 'review' });
    await expect(loop.record({ verdicts: met })).rejects.toThrow(/waits for its review/);
    await expect(loop.call('recordReview', { verdicts: met })).rejects.toThrow(/Only the reviewer/);
    const brief = JSON.stringify(await loop.call('recordReview', {}, reviewer));
    expect(brief).toContain('c2: greets');
    expect(brief).not.toContain('hello');
    expect(await loop.call('recordReview', { verdicts: met }, reviewer)).toMatchObject({ iteration: 0, status: 'met' });
    expect((await loop.call('readFailureState')).report).toContain('model (reviewer)');
    expect(await loop.call('refineStatus')).toMatchObject({ directive: 'stop', status: 'met' });
  });

  test('an edit during the review runs the checks again', async () => {
    const repo = makeRepo({ 'doc.md': 'hello\n', 'ok.js': '' });
    const loop = await begin(repo, 't --until cmd: node ok.js --until greets');
    await loop.record({ verdicts: met });
    repo.write({ 'ok.js': 'process.exit(1)' });
    expect(await loop.call('recordReview', { verdicts: met }, reviewer)).toMatchObject({
      directive: 'continue',
      criteriaMet: 1,
    });
  });

  test('a loop that needs a person ends as blocked, and can be continued', async () => {
    const repo = makeRepo({ a: '' });
    const loop = await begin(repo, 't --until a maintainer approved the PR');
    const attempt = (evidence: string) => loop.record({ verdicts: [{ id: 'c1', met: false, evidence }] });
    await attempt('no PR');
    await attempt('opened');
    expect(await attempt('asked')).toMatchObject({
      criteria: [{ flagged: true }],
      next: expect.stringContaining('stopRefineLoop'),
    });
    const { status, report } = await loop.call('stopRefineLoop', { reason: 'Needs a maintainer' });
    expect([status, repo.has(STATE)]).toEqual(['blocked', false]);
    expect(report).toMatch(/Stopped: blocked\n\n\*\*Reason:\*\* Needs a maintainer/);
    expect(await call(repo.root, 'resumeWorkflow', {}, { session: 'B' })).toMatchObject({ phase_name: 'Iteration 3' });
    expect(repo.has(STATE)).toBe(true);
  });

  test('a blocked loop can be cancelled, and is then not continued', async () => {
    const repo = makeRepo({ a: '' });
    const loop = await begin(repo, 't --until approved');
    await loop.call('stopRefineLoop', { reason: 'Needs a maintainer' });
    expect((await loop.call('clearFailureState', { id: loop.started.id })).report).toContain('Stopped: cancelled');
    await expect(loop.call('resumeWorkflow', {})).rejects.toThrow(/no workflow to continue/);
  });
});

describe('snapshots', () => {
  const score = 't --until metric: node score.js >= 10 --max 2';
  const climbAndFall = async (repo: Folder, env?: Record<string, string>) => {
    const loop = await begin(repo, score, env);
    repo.write({ 'score.js': 'console.log(1)' });
    await loop.record();
    repo.write({ 'score.js': 'console.log(7)', 'new é.txt': 'a\r\nb\r\n' });
    await loop.record();
    repo.write({ 'score.js': 'console.log(2)', 'new é.txt': null, 'later.txt': 'mine' });
    return loop.record();
  };

  test.each([
    ['a repository', () => makeRepo({ a: '', '.gitattributes': '* text=auto\n' })],
    ['a repository with no commit', () => makeRepo()],
    ['a plain folder', () => new Folder()],
    ['a detached head', () => Object.assign(makeRepo({ a: '' }), { detach: true })],
  ])('the best iteration comes back in %s, and that can be undone', async (_name, make) => {
    const repo = make();
    if (repo.detach) repo.git('checkout', '-q', '--detach');
    const { status, report, warnings } = await climbAndFall(repo);
    expect([status, warnings]).toEqual(['max', []]);
    expect(report).toContain('**Best result:** iteration 1');
    expect(await call(repo.root, 'restoreIteration')).toMatchObject({ iteration: 1, changedCount: 3 });
    expect([repo.read('score.js'), repo.read('new é.txt'), repo.has('later.txt')]).toEqual([
      'console.log(7)',
      'a\r\nb\r\n',
      false,
    ]);
    expect((await stoa(repo.root, ['refine', 'restore', '--undo'])).code).toBe(0);
    expect(repo.read('later.txt')).toBe('mine');
  });

  test("the user's refs, index, objects, hooks and ignored files are left alone", async () => {
    const repo = makeRepo({ '.gitignore': '.env\n' }).write({ '.env': 'secret' });
    for (const name of ['post-index-change', 'post-checkout', 'reference-transaction']) {
      repo.write({ [`.git/hooks/${name}`]: '#!/bin/sh\ntouch hook-ran\n' });
      chmodSync(repo.path(`.git/hooks/${name}`), 0o755);
    }
    const view = () => [
      repo.git('for-each-ref'),
      repo.git('count-objects'),
      readFileSync(repo.path('.git/index')),
      repo.read('.env'),
    ];
    const before = view();
    await climbAndFall(repo);
    await call(repo.root, 'restoreIteration', { iteration: 0 });
    expect(view()).toEqual(before);
    expect(repo.has('hook-ran')).toBe(false);
  });

  test('a restore refuses to destroy what its snapshot cannot hold', async () => {
    const repo = makeRepo({ '.gitignore': '*.db\n' }).write({ grows: 'a', data: 'a', 'out.db.d/a': 'a' });
    await (await begin(repo, 't --until cmd: exit 1')).record();
    for (const name of ['data', 'out.db.d']) rmSync(repo.path(name), { recursive: true });
    repo.write({ '.gitignore': '*.db\n*.d\n', 'data/mine.db': 'mine', 'out.db.d': 'mine' });
    truncateSync(repo.path('grows'), 101 * 1024 * 1024);
    const refused = await stoa(repo.root, ['refine', 'restore', '0']);
    expect(refused.stderr).toMatch(/Nothing was restored.*: data\/mine.db, grows, out.db.d/);
    expect([repo.read('data/mine.db'), repo.read('out.db.d')]).toEqual(['mine', 'mine']);
    repo.write({ 'data/mine.db': null, grows: null, 'out.db.d': null });
    expect(await call(repo.root, 'restoreIteration', { iteration: 0 })).toMatchObject({ changedCount: 4 });
  });

  test('work inside a nested repository counts as a change', async () => {
    const repo = makeRepo({ a: '' });
    const inner = makeRepo({ b: '' }, repo.path('inner'));
    const loop = await begin(repo, 't --until cmd: exit 1');
    await loop.record();
    inner.write({ b: 'changed' });
    expect((await loop.record()).directive).toBe('continue');
    expect(frontMatter(repo).files_modified).toEqual(['inner/b']);
    expect((await loop.record()).report).toContain('No further improvements identified');
  });

  test("what a check itself writes is nobody's improvement", async () => {
    const repo = makeRepo({ 'c.js': 'require("fs").appendFileSync("out.txt", "x"); process.exit(1)' });
    const loop = await begin(repo, 't --until cmd: node c.js');
    await loop.record();
    expect((await loop.record()).status).toBe('no-change');
  });

  test('with no git installed the loop works, and says what it cannot do', async () => {
    const folder = new Folder();
    const env = { PATH: folder.root };
    const started = await call(folder.root, 'startRefineLoop', { arguments: 't --until cmd: exit 1' }, { env });
    expect(started.warnings.join()).toMatch(/No snapshot.*git/);
    await call(folder.root, 'recordIteration', { action: 'a' }, { env });
    expect((await call(folder.root, 'recordIteration', { action: 'b' }, { env })).status).toBe('no-change');
  });
});

test('the log has one row for each iteration, and an earlier log is moved aside', async () => {
  const repo = makeRepo({ a: '' }).write({ [LOG]: 'earlier\n' });
  const loop = await begin(repo, 't --until cmd: exit 0 --until cmd: exit 1 --autonomous --budget 0.001s');
  await loop.record();
  const action = '=SUM(A1)\tand\n"more"';
  expect((await loop.record({ action })).report).toContain('Stopped: budget spent');
  const columns = ['iteration', 'criteria_met', 'criteria_total', 'gap_description', 'action_taken', 'timestamp'];
  expect(repo.read(LOG).split('\n')).toEqual([
    columns.join('\t'),
    expect.stringMatching(/^0\t1\t2\tInitial execution\tProduced first draft\t/),
    expect.stringMatching(/^1\t/),
    '',
  ]);
  expect(parseTsv(repo.read(LOG), columns, LOG)[1].cells.action_taken).toBe(action);
  const aside = readdirSync(repo.path('docs/sessions')).filter((name) => name !== '.refine-log.tsv');
  expect(aside.map((name) => repo.read(`docs/sessions/${name}`))).toEqual(['earlier\n']);
});

test('status names a stranded loop, and cancel ends it with its report', async () => {
  const repo = makeRepo({ a: '' });
  expect(await stoa(repo.root, ['refine', 'status'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No refine loop'),
  });
  await begin(repo, 'stranded work --until x');
  expect((await stoa(repo.root, ['refine', 'status'])).stdout).toMatch(
    /stranded work[\s\S]*\/stoa:continue[\s\S]*refine cancel/,
  );
  expect((await stoa(repo.root, ['refine', 'cancel'])).stdout).toMatch(
    /### Refinement Complete[\s\S]*Stopped: cancelled/,
  );
  expect(repo.has(STATE)).toBe(false);
  expect(JSON.parse((await stoa(repo.root, ['refine', 'status', '--json'])).stdout).status).toBe('cancelled');
});
