// Through the real client. Only the model is scripted.
// A longer run, with a kill at every Nth step that changes the disk: STOA_TEST_KILL_EVERY=N npm test -- optimise/client --testTimeout 0
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startClient } from '../support/client.ts';
import type { Agent } from '../support/model.ts';
import { stoa } from '../support/product.ts';
import { Folder, LAUNCHER, ROOT, until } from '../support/scratch.ts';
import { hasTmux, openTerminal } from '../support/terminal.ts';
import { costlyProject, GUARD, MINIMIZE, shrunken, subjectsOf, work } from './project.ts';

const AUTHOR = /You do (?:the first draft|iteration (\d+))/;
const RUN = ['refine', 'run', 'make it cheap', '--minimize', 'sh bench.sh', '--until', 'cmd: sh check.sh'];
const BRANCH = 'stoa/make-it-cheap';

const SCRIPT: [action: string, files: (folder: Folder) => object, decision: string][] = [
  ['A small gain', () => work(900), 'discarded'],
  ['A large gain', () => work(700), 'kept'],
  ['A regression', () => ({ ...work(1200), 'junk.sh': '' }), 'discarded'],
  ['A crash', () => ({ 'work.sh': 'exit 3' }), 'failed'],
  ['A smaller workload', shrunken, 'discarded'],
  ['Another gain', () => work(600), 'kept'],
  ['A wrong answer', () => work(1, 0), 'discarded'],
];

const numberOf = (agent: Agent) => Number(AUTHOR.exec(agent.prompt)[1] ?? 0);
const folderOf = (agent: Agent) => new Folder(/working directory: (\/[^\\"]+)/i.exec(agent.context)[1]);

async function scriptedLoop() {
  const { repo } = costlyProject();
  const client = await startClient(repo.root);
  const prompts: string[] = [];
  client.model.on(AUTHOR, (agent) => {
    const [action, files] = SCRIPT[numberOf(agent)];
    prompts[numberOf(agent)] = agent.prompt;
    folderOf(agent).write(files(folderOf(agent)));
    repo.write({ 'notes.txt': 'typed meanwhile\n' });
    return action;
  });
  return { repo, prompts, env: client.env, args: [...RUN, '--parallel', '3', '--max', '6', '--json'] };
}

function expectRightEnd(repo: Folder, { code, stdout, stderr }) {
  expect(code, stderr).toBe(0);
  const { iterations, objective } = JSON.parse(stdout);
  expect(iterations.map(({ action, decision }) => [action, decision])).toEqual(
    SCRIPT.map(([action, , decision]) => [action, decision]),
  );
  expect(objective).toMatchObject({ baseline: 100_000, best: 60_000, confirmed: true });
  expect(subjectsOf(repo, BRANCH)).toEqual(['A large gain', 'Another gain']);
  expect(repo.git('diff', '--name-only', 'main', BRANCH).trim()).toBe('work.sh');
  expect(repo.git('show', `${BRANCH}:work.sh`)).toContain('cost=600');
  expect([repo.git('status', '--porcelain').trim(), repo.read('notes.txt')]).toEqual([
    'M notes.txt',
    'typed meanwhile\n',
  ]);
  expect([
    repo.git('worktree', 'list').trim().split('\n').length,
    repo.git('branch').trim().split('\n').length,
  ]).toEqual([1, 2]);
}

test("three agents at once end on the right commits, and leave the user's edits alone", async () => {
  const { repo, prompts, env, args } = await scriptedLoop();
  expectRightEnd(repo, await stoa(repo.root, args, { env }));
  expect(new Set(prompts.slice(0, 3).map((prompt) => /So that they differ, .*/.exec(prompt)[0])).size).toBe(3);
  expect(prompts[6]).toMatch(
    /2: A regression.*120000.*discarded[\s\S]*3: A crash.*failed[\s\S]*4: A smaller workload.*in doubt/,
  );
});

test.runIf(process.env.STOA_TEST_KILL_EVERY)(
  'the same loop comes to the same end when it is killed over and over',
  async () => {
    const { repo, env, args } = await scriptedLoop();
    const control = new Folder();
    const preload = {
      NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, 'test/faults/preload.cjs'))}`,
      STOA_TEST_FAULT: control.path('order'),
    };
    const stride = Number(process.env.STOA_TEST_KILL_EVERY);
    const hasStarted = async () => (await stoa(repo.root, ['refine', 'status'], { env })).code === 0;
    const stage = async () =>
      (await stoa(repo.root, ['refine', 'status', '--json'], { env })).stdout.match(/"(status|decision)": .*/g)?.join();
    const kills: string[] = [];
    // Each process gets a little further than the last, until the loop moves on, so the kills sweep over every stage.
    for (let at = 1, before = await stage(); ; at += stride) {
      control.write({ order: JSON.stringify({ kind: 'kill', at }), 'order.log': '' });
      const run = await stoa(repo.root, (await hasStarted()) ? ['refine', 'run', '--continue', '--json'] : args, {
        env: { ...env, ...preload },
      });
      const struck = control
        .read('order.log')
        .split('\n')
        .find((line) => line.startsWith('!'));
      if (!struck) {
        expect(kills.length).toBeGreaterThan(5);
        process.stdout.write(`The loop was killed ${kills.length} times.\n`);
        return expectRightEnd(repo, { ...run, stderr: `${kills.join('\n')}\n${run.stderr}` });
      }
      kills.push(struck.slice(0, 200));
      const now = await stage();
      if (now !== before) [at, before] = [1, now];
    }
  },
);

test('a headless agent may run its own commands and no other, and is told a note while it is steered', async () => {
  const { repo } = costlyProject();
  const { model, env } = await startClient(repo.root);
  const guard = '(sh check.sh) && sh -c "exit $((0 * 1))"';
  const prompts: string[] = [];
  model.on(AUTHOR, async (agent) => {
    prompts.push(agent.prompt);
    if (numberOf(agent) > 0) return 'Nothing';
    expect(await agent.tool('Bash', { command: 'sh bench.sh | tail -1' })).toMatchObject({
      text: 'total 100000 units',
    });
    expect(await agent.tool('Bash', { command: /^sh ".*\.sh"$/m.exec(agent.prompt)[0] })).toMatchObject({
      isError: false,
    });
    expect(await agent.tool('Bash', { command: 'sh work.sh' })).toMatchObject({ isError: true });
    expect((await stoa(repo.root, ['refine', 'steer', 'Try a table'], { env })).stdout).toContain('The note is added');
    return 'Looked';
  });
  const run = await stoa(
    repo.root,
    [...RUN.slice(0, 4), 'sh bench.sh | tail -1', '--until', `cmd: ${guard}`, '--max', '1'],
    { env },
  );
  model.rethrow();
  expect([run.code, prompts[1]]).toEqual([1, expect.stringContaining('- Try a table')]);

  model.on(AUTHOR, () => {
    repo.write(work(500));
    return 'Halved';
  });
  expect((await stoa(repo.root, ['refine', 'run', '--continue', '--max', '2'], { env })).code).toBe(0);
});

test('in a session the agent edits the worktree unasked, and may add a note but no command', async () => {
  const { repo } = costlyProject();
  const client = await startClient(repo.root);
  client.model.on(/Run a refine loop/, async (agent) => {
    const { worktree } = await agent.stoa('startRefineLoop', { arguments: '' });
    const file_path = join(worktree.path, 'work.sh');
    await agent.tool('Read', { file_path });
    expect(await agent.tool('Write', { file_path, content: work(500)['work.sh'] })).toMatchObject({ isError: false });
    await agent.stoa('recordIteration', { action: 'Halve it' });
    expect(await agent.say('Done.')).toMatch(/best so far is 50000[\s\S]*0: Halve it.*kept/);
    await agent.stoa('steerRefineLoop', { note: 'Keep it short' });
    expect((await agent.tool('steerRefineLoop', { until: ['cmd: touch ran'] })).isError).toBe(true);
    return (await agent.stoa('recordIteration', { action: 'Nothing' })).report;
  });
  const { result } = await client.run(`/refine-loop "make it cheap" ${MINIMIZE} ${GUARD} --worktree --max 1`, {
    args: ['--permission-mode', 'acceptEdits'],
  });
  expect(result).toContain('50.0% better');
  expect([subjectsOf(repo, BRANCH), repo.git('status', '--porcelain'), existsSync(repo.path('ran'))]).toEqual([
    ['Halve it'],
    '',
    false,
  ]);
});

test.skipIf(!hasTmux)('a terminal shows one curve while the loop runs', async () => {
  const { repo } = costlyProject();
  const { model, env } = await startClient(repo.root);
  let isSeen = false;
  model.on(AUTHOR, async (agent) => {
    if (numberOf(agent) === 1) await until(() => isSeen);
    repo.write(work(700 - 100 * numberOf(agent)));
    return 'Cheaper';
  });
  const terminal = openTerminal(repo.root, env, [process.execPath, LAUNCHER, ...RUN, '--max', '1']);
  await terminal.waitFor(/Attempt 0: kept[\s\S]*From 100000 to 70000[\s\S]*Working on attempt 1/);
  expect(terminal.screen().match(/From 100000/g)).toHaveLength(1);
  isSeen = true;
  await terminal.waitFor(/Remaining gaps/);
});
