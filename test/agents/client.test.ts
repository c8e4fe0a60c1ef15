// Headless agents through the real client, with a scripted model.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { moduleNamed, noteFor } from '../learn/project.ts';
import { startClient } from '../support/client.ts';
import type { Agent } from '../support/model.ts';
import { stoa } from '../support/product.ts';
import { Folder, makeRepo, until } from '../support/scratch.ts';
import { attemptsOf, learn, lockedRepo } from '../unattended/project.ts';
import { itemsIn } from '../unattended/prompts.ts';

const RUN = ['refine', 'run', 'tidy', '--until', 'cmd: exit 1', '--json'];

function spendingIn(repo: Folder) {
  const [id] = readdirSync(repo.path('.git/stoa/workflows')).filter((name) => /^\w{8}$/.test(name));
  return JSON.parse(repo.read(`.git/stoa/workflows/${id}/loop.json`)).spending;
}

/** An author that spends one reply and then works until its connection is cut. */
async function busyAuthor() {
  const repo = makeRepo({ 'a.txt': 'a\n' });
  const { model, env, home } = await startClient(repo.root);
  const seen = { isWorking: false, isGone: false };
  model.on(/You do the first draft/, async (agent: Agent) => {
    await agent.tool('Read', { file_path: repo.path('a.txt') });
    agent.turn.response.on('close', () => Object.assign(seen, { isGone: true }));
    const projects = new Folder(`${home}/.claude/projects`);
    const transcripts = () => readdirSync(projects.root, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
    await until(() => projects.has('.') && transcripts().some((name) => projects.read(name).includes('"usage"')));
    seen.isWorking = true;
    await until(() => seen.isGone);
  });
  const run = stoa(repo.root, RUN, { env });
  await until(() => seen.isWorking, 'the agent to be at work');
  return { repo, model, env, run, seen };
}

test('cancelling from another terminal ends the agent, and books what it spent', async () => {
  const { repo, env, run, seen } = await busyAuthor();
  expect((await stoa(repo.root, ['refine', 'cancel'], { env })).stdout).toContain('Stopped: cancelled');
  expect(seen.isGone).toBe(true);
  const { code, stdout } = await run;
  expect([code, JSON.parse(stdout).status]).toEqual([1, 'cancelled']);
  expect(spendingIn(repo).usd).toBeGreaterThan(0);
});

test('an agent that died with its driver is booked when the loop goes on', async () => {
  const { repo, model, env, run, seen } = await busyAuthor();
  run.child.kill('SIGKILL');
  await until(() => seen.isGone, 'the agent to end');
  model.on(/You do the first draft/, () => 'BLOCKED: enough');
  await stoa(repo.root, ['refine', 'run', '--continue'], { env });
  expect(spendingIn(repo).tokens).toBeGreaterThan(6000);
});

test('a file that the model refuses is parked, and the others of its group lose no attempt', async () => {
  const repo = await lockedRepo({ 'a.ts': moduleNamed('a'), 'b.ts': moduleNamed('b') }, { settings: { parkAfter: 1 } });
  const { model, env } = await startClient(repo.root);
  model.on(/You are a learn worker/, async (agent) => {
    const items = itemsIn(agent.prompt);
    if (items.some(({ source_path }) => source_path === 'a.ts')) return agent.refuse();
    repo.write({ [items[0].target_artifact]: noteFor(items[0]) });
  });
  // The client tries once more before it gives up.
  model.on(/stopped by a safety classifier/, (agent) => agent.refuse());
  const result = await learn(repo, ['work'], env);
  expect(result.log).not.toContain('Waiting');
  expect([result.status.parked, attemptsOf(repo)]).toEqual([1, { 'a.ts': 1, 'b.ts': 0 }]);
});

test('with hooks disabled a tick names that setting, and parks nothing', async () => {
  const repo = await lockedRepo({ 'a.ts': moduleNamed('a') });
  const { model, env, home } = await startClient(repo.root);
  new Folder(home).write({ '.claude/settings.json': '{ "disableAllHooks": true }' });
  model.on(/You are a learn worker/, async (agent) => {
    const [item] = itemsIn(agent.prompt);
    await agent.tool('Write', { file_path: repo.path(item.target_artifact), content: noteFor(item) });
  });
  const result = await learn(repo, ['tick'], env);
  expect(result).toMatchObject({ code: 1, message: expect.stringContaining('disableAllHooks'), status: { parked: 0 } });
  expect(attemptsOf(repo)).toEqual({ 'a.ts': 0 });
});
