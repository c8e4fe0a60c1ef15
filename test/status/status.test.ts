import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withLock } from '../../mcp-server/src/platform/lock.ts';
import { Recording } from '../arc/recorded.ts';
import { callInProcess } from '../support/in-process.ts';
import { connect, stoa } from '../support/product.ts';
import { Folder, makeRepo, scratch, until } from '../support/scratch.ts';

const loop = (task: string) => ({ arguments: `${task} --until "cmd: test -f done"` });
const status = (folder: Folder) => callInProcess(folder.root, 'status');

/** A finished loop, a paused audit, a learn run that nobody works on, and a running loop in a worktree. */
async function busyProject() {
  const repo = makeRepo({ 'src/a.js': 'export const a = 1;\n', '.gitignore': 'side\n' });
  const call = (session: string, tool: string, input = {}) => callInProcess(repo.root, tool, input, { session });
  await call('A', 'startRefineLoop', loop('finish <b>it</b>'));
  repo.write({ done: '' });
  await call('A', 'recordIteration', { action: 'made the file' });
  await call('B', 'startAudit', { arguments: '--mini' });
  await call('B', 'pauseWorkflow', { reason: 'may I run the tests?' });
  await callInProcess(repo.root, 'lockManifest', { mode: 'understand', scope: ['src'] }, { via: 'cli' });
  repo.git('worktree', 'add', '-q', 'side');
  const side = new Folder(repo.path('side'));
  await callInProcess(side.root, 'startRefineLoop', loop('work aside'), { session: 'C' });
  return { repo, side };
}

test('every workflow of every worktree is listed with its state and next step, while their locks are held', async () => {
  const { repo, side } = await busyProject();
  const locked = (name: string, work) => withLock(repo.path(`.git/stoa/${name}`), work, { waitMs: 0 });
  const { workflows, problems } = await locked('workflows', () => locked('learn/main', () => status(side)));
  expect(problems).toEqual([]);
  expect(workflows).toMatchObject([
    { kind: 'refine', state: 'running', task: 'work aside', worktree: side.root, tokens: null },
    { kind: 'learn', state: 'waiting', done: 0, next: expect.stringContaining('stoa learn tick') },
    { kind: 'audit', state: 'waiting', next: expect.stringMatching(/may I run the tests\?.*\/stoa:continue/) },
    { kind: 'refine', state: 'finished', progress: expect.stringContaining('All criteria met') },
  ]);
  expect((await locked('learn/.tick-main', () => status(repo))).workflows).toContainEqual(
    expect.objectContaining({ kind: 'learn', state: 'running' }),
  );
});

test('the line, the JSON and the page tell the same, and the page leads to each report', async () => {
  const { repo } = await busyProject();
  expect((await stoa(repo.root, ['status', '--line'])).stdout).toMatch(
    /^stoa: audit ".*": waits for you · refine "work aside": [^\n]+\n$/,
  );
  const { stdout } = await stoa(repo.root, ['status', '--json', '--html', 'out/status.html']);
  expect(JSON.parse(stdout).workflows).toHaveLength(4);
  const page = repo.read('out/status.html');
  expect(page).toContain('href="../Docs/learn/learn_checklist.md"');
  expect(page).toContain('made the file');
  expect(page).not.toContain('<b>it');
});

test('a workflow whose session has ended waits, with what that session spent on it', async () => {
  const repo = makeRepo({ a: '' });
  const transcriptPath = join(scratch(), 'session.jsonl');
  const server = await connect(repo.root, { session: 'A' });
  await server.call('startRefineLoop', loop('go on'), { transcriptPath });
  Object.assign(new Recording(transcriptPath, repo.root), { now: Date.now() }).prompt('Go').end('Working.');
  expect((await status(repo)).workflows).toMatchObject([{ state: 'running', tokens: expect.any(Number) }]);
  await server.client.close();
  await until(async () => (await status(repo)).workflows[0].state === 'waiting', 'the server to end');
  expect((await status(repo)).workflows[0].next).toMatch(/has ended.*\/stoa:continue/);
});

test('a damaged record is named, and hides no other workflow', async () => {
  const { repo } = await busyProject();
  const { id } = (await status(repo)).workflows.at(-1);
  const { workflows, problems } = await status(repo.write({ [`.git/stoa/workflows/${id}/loop.json`]: '{}' }));
  expect([workflows.length, problems]).toEqual([4, [expect.stringContaining('loop.json is damaged')]]);
  expect((await stoa(repo.root, ['status', '--html', join(scratch(), 'a.html')])).code).toBe(0);
});

test('--watch prints each change, and a project with no workflow is left as it was', async () => {
  const repo = makeRepo({ a: '' });
  const watching = stoa(repo.root, ['status', '--watch']);
  onTestFinished(() => void watching.child.kill());
  let shown = '';
  watching.child.stdout.on('data', (text) => {
    shown += text;
  });
  await until(() => shown.includes('No workflow is under way'));
  expect(repo.has('.git/stoa')).toBe(false);
  await callInProcess(repo.root, 'startRefineLoop', loop('a new task'), { session: 'A' });
  await until(() => shown.includes('a new task'));
});
