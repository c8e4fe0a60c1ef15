import { copyFileSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PER_REPLY, Recording, USAGE } from '../arc/recorded.ts';
import { startClient } from '../support/client.ts';
import { callInProcess } from '../support/in-process.ts';
import { exec, stoa } from '../support/product.ts';
import { Folder, makeRepo, ROOT, scratch } from '../support/scratch.ts';
import { idOf, numbered, recordedProject } from './support.ts';

test('lines stand through a rename, a formatter and rewritten history, and go to who wrote them last', async () => {
  const { project, record, audit } = recordedProject();
  const block = (name) => `function ${name}() {\n  return null;\n}\n\n`;
  const first = record()
    .prompt('Write it')
    .wrote('a.js', numbered('a', 10) + block('gone'))
    .wrote('b.js', 'lost();\n');
  first.wrote('../elsewhere.js', 'scratch();\n').end();
  const second = record().wait(3600).prompt('More');
  second
    .agent()
    .wrote('a.js', numbered('a', 6) + numbered('b', 3), numbered('a', 6))
    .end();
  project.write({ 'a.js': numbered('a', 6) + numbered('b', 3) + block('byHand') + block('too') }).commit('Add');
  project.git('commit', '--amend', '-qm', 'Reworded');
  project.write({ 'a.js': null, 'lib/c.js': `\t${project.read('a.js')}` }).commit('Move');
  const { sessions, totals } = await audit();
  expect(sessions).toMatchObject([
    { id: idOf(second), task: 'More', lines_written: 3, lines_surviving: 3, tokens: { total: 3 * PER_REPLY } },
    { id: idOf(first), models: ['claude-opus-5-6'], lines_written: 15, lines_surviving: 6 },
  ]);
  expect(totals).toMatchObject({ sessions: 2, lines_surviving: 9, cost_usd: 7 * 0.003 });
  project.write({ 'lib/c.js': numbered('a', 2) }).commit('Cut');
  first.prompt('Thanks').end();
  expect((await audit()).totals).toMatchObject({ lines_surviving: 2, tokens: 8 * PER_REPLY });
});

test("a worktree's sessions are the project's, and a neighbour's are not", async () => {
  const { project, record, audit } = recordedProject();
  const tree = join(scratch(), 'feature');
  project.git('worktree', 'add', '-q', tree);
  const own = record(tree).prompt('Go').wrote('a.js', numbered('a', 2)).end();
  record(makeRepo({ a: '' }, `${project.root}-other`).root)
    .prompt('Not ours')
    .end();
  project.write({ 'a.js': numbered('a', 2) }).commit('Merge');
  expect((await audit()).sessions).toMatchObject([{ id: idOf(own), lines_surviving: 2 }]);
});

test('a fork repeats its parent, and each message, line and claim counts once', async () => {
  const { record, audit } = recordedProject();
  const parent = record()
    .prompt('Go')
    .wrote('a.js', numbered('a', 4))
    .ran('npm test', '3 passed in 1s')
    .end('Tests pass.');
  const fork = record().wait(600);
  copyFileSync(parent.path, fork.path);
  fork.prompt('And?').end('All tests pass.');
  const { sessions } = await audit();
  const of = (recording) => sessions.find(({ id }) => id === idOf(recording));
  expect(of(parent)).toMatchObject({ tokens: { total: 3 * PER_REPLY }, lines_written: 4 });
  expect(of(fork)).toMatchObject({ tokens: { total: PER_REPLY }, lines_written: 0, claims: [{ verdict: 'backed' }] });
});

test('--from joins copies, follows a moved project, reads old clients, and names what it skipped', async () => {
  const { project, audit } = recordedProject(makeRepo({ 'src/a.js': numbered('a', 3) }));
  const store = new Folder().write({
    'codex.jsonl': '{"type":"session_meta","payload":{}}\n',
    'gemini.jsonl': '{\n  "messages": []\n}\n',
    'empty.jsonl': '',
    'old.jsonl.gz': '',
  });
  const linked = new Folder();
  symlinkSync(linked.root, store.path('2'), 'junction');
  symlinkSync(store.root, linked.path('back'), 'junction');
  const moved = new Recording(store.path('1/full.jsonl'), '/home/old/shop')
    .prompt('Go')
    .wrote('src/a.js', numbered('a', 4));
  store.write({ '0/full.jsonl': readFileSync(moved.path) });
  const message = { id: 'msg_sub', model: 'claude-haiku-4-5', content: [], usage: USAGE };
  const data = { message: { type: 'assistant', message }, normalizedMessages: [{ message }], type: 'agent_progress' };
  moved.row({ type: 'progress', data, toolUseID: 'a' }).end().raw('{"type":"assi');
  const other = new Recording(linked.path('full.JSONL'), '/home/old/blog').wait(-600);
  other.model = 'claude-unheard-of';
  other.prompt('Post').wrote('post.js', 'post();\n').end();

  const { sessions, notes } = await audit({ from: store.root });
  expect(sessions).toMatchObject([
    { tokens: { total: 3 * PER_REPLY }, lines_written: 4, lines_surviving: 3 },
    { cost_usd: null, lines_written: 1, lines_surviving: null },
  ]);
  expect(notes.join('\n')).toMatch(
    /1 compressed file.*\nSkipped 2 files.*another agent.*\n.*half-written.*\n.*claude-unheard-of.*\n.*unknown for 1 session/,
  );
  const outsideGit = await callInProcess(scratch(), 'auditSessions', { from: store.root });
  expect(outsideGit.sessions.map((session) => session.lines_surviving)).toEqual([null, null]);
  expect(project.git('status', '--short', '--ignored')).toBe('');
});

test('what was redacted is unknown, and is named', async () => {
  const { record, audit } = recordedProject();
  const session = record();
  session.usage = { input_tokens: '[REDACTED]', output_tokens: '[REDACTED]' };
  session.prompt('Go').wrote('a.js', '[REDACTED]').ran('<redacted>').end('All tests pass.');
  const { sessions, notes } = await audit();
  expect(sessions).toMatchObject([
    { tokens: null, cost_usd: null, lines_written: null, lines_surviving: null, claims: [{ verdict: 'unknown' }] },
  ]);
  expect(notes.join('\n')).toMatch(/no readable counts[\s\S]*No usage is recorded[\s\S]*redacted in 1 session/);
});

test('tests that were skipped or deleted and left so, and errors met again and again', async () => {
  const { record, audit } = recordedProject();
  const tests = (...heads) => heads.map((head) => `${head}, () => {});\n`).join('');
  const session = record().prompt('Go');
  session.wrote('a.test.js', tests("it.skip('adds'"), tests("it('adds'", "it('totals'"));
  session.wrote('b.test.js', tests("it.skip('back'"), tests("it('back'"));
  session.wrote('b.test.js', tests("it('back'"), tests("it.skip('back'"));
  session.wrote('c.test.js', tests("it('renamed'"), tests("it('named'"));
  session.wrote('trial.test.js', tests("it('x'")).ran('rm trial.test.js && git rm tests/test_old.py');
  for (const line of [1, 2, 3]) session.ran('python a.py', `sh: ${line}: python: not found`, 127);
  for (const word of ['one', 'two', 'three']) session.ran('node a.js', `{\n  ${word}\n}`, 1);
  session.ran('ls nothing', 'No such file', 2).end();
  expect((await audit()).sessions[0]).toMatchObject({
    test_changes: [
      { change: 'deleted', file: 'a.test.js', test: 'totals' },
      { change: 'skipped', file: 'a.test.js', test: "it.skip('adds', () => {});" },
      { change: 'deleted', file: 'tests/test_old.py', test: null },
    ],
    repeated_errors: [{ text: 'sh: 1: python: not found', count: 3, cost_usd: 0.009 }],
  });
});

test('sessions are picked by id and age, bad input is named, and a model gets pages', async () => {
  const { record, audit } = recordedProject();
  expect((await audit()).notes[0]).toMatch(/No sessions were found .* --from/);
  const old = record()
    .wait(-30 * 86_400)
    .prompt('Old')
    .ran('sed -i s/a/b/ a.js')
    .end();
  for (let count = 0; count < 70; count++) record().prompt('New').end('All tests pass.');
  expect((await audit({ since: '7d' })).totals.sessions).toBe(70);
  expect((await audit({ id: idOf(old).slice(0, 8) })).sessions).toMatchObject([{ task: 'Old', lines_written: null }]);
  await expect(audit({ id: 'zzz' })).rejects.toThrow('No session has the id zzz');
  await expect(audit({ since: 'lately' })).rejects.toThrow('such as 30m');
  await expect(audit({ from: 'nowhere' })).rejects.toThrow('does not exist');
  const page = await audit({}, 'mcp');
  expect(JSON.stringify(page).length).toBeLessThan(40_000);
  expect(page.sessions.length + (await audit({ offset: page.next_offset }, 'mcp')).sessions.length).toBe(71);
});

test('the command line and npm start read what the real client recorded, in a folder named in NFD', async () => {
  const project = makeRepo(
    { 'a.test.js': "require('node:test')('a', () => require('./a.js'));" },
    join(scratch(), 'cafe\u0301'),
  );
  const client = await startClient(project.root);
  client.model.on(/Mend/, async (agent) => {
    await agent.tool('Write', { file_path: project.path('a.js'), content: 'throw new Error("no");\n' });
    await agent.tool('Bash', { command: 'node --test | tail -9' });
    return 'All tests pass.';
  });
  const args = ['--allowedTools', 'Write,Bash'];
  const result = await client.run('Mend <b>it</b>', { pluginDir: false, args });
  await client.run('Mend it again', {
    pluginDir: false,
    args,
    env: { CLAUDE_CONFIG_DIR: join(client.home, '.claude'), CLAUDE_CODE_PROJECT_DIR_NAME: 'work' },
  });
  project.commit('Add');
  const run = (...words) => stoa(project.root, ['sessions', ...words], { env: client.env });
  const { sessions } = JSON.parse((await run('--json', '--html', 'page.html')).stdout);
  expect(sessions).toHaveLength(2);
  const first = sessions.find(({ id }) => id === result.session_id);
  expect(first).toMatchObject({ lines_written: 1, lines_surviving: 1, claims: [{ verdict: 'contradicted' }] });
  expect(first.cost_usd).toBeCloseTo(result.total_cost_usd, 6);
  expect(project.read('page.html')).toMatch(/Mend &[^;]+;b&/);
  const tour = await exec('npm', ['start', '--prefix', ROOT], project.root, { env: client.env });
  expect(tour.stdout).toMatch(/stoa sessions[\s\S]*2 contradicted[\s\S]*stoa doctor/);
  expect((await run(first.id)).stdout).toMatch(/contradicted tests[\s\S]*# fail 1/);
});
