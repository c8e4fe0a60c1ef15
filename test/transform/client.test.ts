// The real client, with a scripted model.
import { expect, test } from 'vitest';
import { TOOL_PREFIX } from '../../mcp-server/src/client/caller.ts';
import { startClient } from '../support/client.ts';
import { call } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';
import { CHECK, COMMANDS, lockOf, PACKAGE, PORT, portOf } from './port.ts';

const TYPED = 'transform shop/** --to TypeScript';
const inputIn = (prompt: string) => JSON.parse(/(?:claimWork|listReviews) with (\{.*\})/.exec(prompt)[1]);

test('a Python package is ported to TypeScript, and faulty attempts come back with their reasons', async () => {
  const repo = makeRepo({ ...PACKAGE, ...CHECK, '.stoa.json': '{"learn":{"workers":1}}' });
  const client = await startClient(repo.root);
  const attempts = {
    'shop/money.py': [
      { 'ts/money.ts': PORT['ts/money.ts'] },
      { ...portOf('shop/money.py'), 'ts/money.ts': PORT['ts/money.ts'].replace('Math.floor', 'Math.ceil') },
    ],
    'shop/cart.py': [{ 'ts/cart.ts': PORT['ts/cart.ts'].replace(/\}\n$/, '') }],
  };
  const reasons: string[] = [];
  let sourceWrite: { isError: boolean };
  client.model.on(/Do learn work/, async (agent) => {
    const { worker, ...rest } = inputIn(agent.prompt);
    const write = async (path: string, content: string) => {
      if (repo.has(path)) await agent.tool('Read', { file_path: repo.path(path) });
      return agent.tool('Write', { file_path: repo.path(path), content });
    };
    for (const { source_path: sourceId, brief } of (await agent.stoa('claimWork', { worker, ...rest })).items) {
      sourceWrite ??= await write(sourceId, '# Ported.\n');
      if (brief.includes('rejected')) reasons.push(brief);
      for (let mark = '[ ]'; mark === '[ ]'; ) {
        for (const [path, content] of Object.entries<string>(attempts[sourceId]?.shift() ?? portOf(sourceId))) {
          expect(await write(path, content)).toMatchObject({ isError: false });
        }
        const answer = await agent.stoa('submitWork', { worker, sourceId });
        reasons.push(...answer.problems.map(({ message }) => message));
        mark = answer.mark;
      }
    }
    return 'Submitted.';
  });
  client.model.on(/Review learn work/, async (agent) => {
    for (const { source_id: sourceId } of (await agent.stoa('listReviews', inputIn(agent.prompt))).items) {
      await agent.stoa('reviewWork', { sourceId, accept: true });
    }
    return 'Reviewed.';
  });
  client.model.on(/Plan this port/, async (agent) => {
    expect((await agent.stoa('startLearn', { arguments: TYPED })).next).toContain('Give `cases`');
    await agent.stoa('lockManifest', lockOf({ commands: COMMANDS }));
    return 'Locked.';
  });
  client.model.on(/Run the learn pipeline/, async (agent) => {
    const prompt = `Plan this port: ${TYPED}`;
    await agent.tool('Agent', {
      subagent_type: 'general-purpose',
      description: 'Plan',
      prompt,
      run_in_background: false,
    });
    for (let ended = []; ; ) {
      const { directive, agents, report } = await agent.stoa('nextLearnRound', { ended });
      if (directive === 'stop') return report;
      await agent.tools(...agents.map((input): [string, object] => ['Agent', input]));
      ended = agents.flatMap(({ prompt }) => inputIn(prompt).worker ?? []);
    }
  });

  const run = await client.run(`/learn-cron-builder ${TYPED}`, { args: [`--allowedTools=${TOOL_PREFIX}lockManifest`] });
  expect(run.result).toContain('Learn (transform): complete');
  expect(reasons).toEqual([
    expect.stringMatching(/`to_unicode` \(source line 13\) has no counterpart/),
    expect.stringMatching(/ts\/cart.ts does not parse: Expected .* but found end of file/),
    expect.stringMatching(/`node check.cjs` exited 1[\s\S]*splitEvenly\(100, 3\) loses a cent/),
  ]);
  expect(repo.read('build/money.js')).toContain('Math.floor');
  expect(JSON.parse(repo.read('Docs/learn/command_results.json')).results).toMatchObject([
    { passed: true },
    { command: 'node check.cjs', passed: true },
  ]);
  expect(sourceWrite.isError).toBe(true);
  expect(repo.git('status', '--porcelain', 'shop')).toBe('');
  expect((await call(repo.root, 'learnStatus')).complete).toBe(true);
});

test("the typed command approves neither a contract nor a committed contract's commands", async () => {
  const repo = makeRepo(PACKAGE);
  const client = await startClient(repo.root);
  const commands = ['node --version'];
  client.model.on(/Run the learn pipeline/, async (agent) => {
    await agent.stoa('startLearn', { arguments: TYPED });
    await agent.tool('lockManifest', lockOf({ commands }));
    await agent.tool('runContractCommands', { commands });
    await agent.stoa('pauseWorkflow', { reason: 'The contract needs permission.' });
  });
  const { permission_denials: denials } = await client.run(`/learn-cron-builder ${TYPED}`);
  expect(denials.map(({ tool_name }) => tool_name.replace(TOOL_PREFIX, ''))).toEqual([
    'lockManifest',
    'runContractCommands',
  ]);
  expect(repo.has('Docs/learn')).toBe(false);
});
