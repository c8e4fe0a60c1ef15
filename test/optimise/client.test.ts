// Through the real client. Only the model is scripted.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startClient } from '../support/client.ts';
import { stoa } from '../support/product.ts';
import { LAUNCHER, until } from '../support/scratch.ts';
import { hasTmux, openTerminal } from '../support/terminal.ts';
import { costlyProject, GUARD, MINIMIZE, subjectsOf, work } from './project.ts';
import { AUTHOR, BRANCH, expectRightEnd, numberOf, RUN, scriptedLoop } from './script.ts';

test("three agents at once end on the right commits, and leave the user's edits alone", async () => {
  const { repo, prompts, env, args } = await scriptedLoop();
  expectRightEnd(repo, await stoa(repo.root, args, { env }));
  expect(new Set(prompts.slice(0, 3).map((prompt) => /So that they differ, .*/.exec(prompt)[0])).size).toBe(3);
  expect(prompts[6]).toMatch(
    /2: A regression.*120000.*discarded[\s\S]*3: A crash.*failed[\s\S]*4: A smaller workload.*in doubt/,
  );
});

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
