// Ticks through the real client. The model is scripted, so these show the plumbing and nothing about quality.
import { expect, test } from 'vitest';
import { TOOL_PREFIX } from '../../mcp-server/src/client/caller.ts';
import { headerOf, type Item, marksOf, moduleNamed, noteFor, SOURCES } from '../learn/project.ts';
import { CLIENT, startClient } from '../support/client.ts';
import { type Agent, USAGE } from '../support/model.ts';
import { exec, stoa } from '../support/product.ts';
import { Folder, scratch, until } from '../support/scratch.ts';
import { attemptsOf, copyPlugin, learn, lockedRepo, programs, ROOMY } from './project.ts';
import { acceptAll, itemsIn } from './prompts.ts';

const WORKER = /You are a learn worker/;
const MASTER = /You are the learn master/;
const TOKENS_PER_REPLY = Object.values(USAGE).reduce((sum, count) => sum + count);
const WORKER_TOOLS = ['Edit', 'Glob', 'Grep', 'Read', 'Write', `${TOOL_PREFIX}awaitJob`, `${TOOL_PREFIX}submitWork`];
const ONE_FILE = { 'a.ts': moduleNamed('a') };

// The client adds a placeholder of its own, which cannot be called.
const toolsOf = (agent: Agent) => agent.toolNames.filter((name) => name !== 'DeferredToolPlaceholder').sort();
const nameOf = (agent: Agent) => /worker "(.*?)"/.exec(agent.prompt)[1];

async function hand(agent: Agent, repo: Folder, item: Item, content = noteFor(item)) {
  const file_path = repo.path(item.target_artifact);
  if (repo.has(item.target_artifact)) await agent.tool('Read', { file_path });
  const written = await agent.tool('Write', { file_path, content });
  expect(written.isError, `${file_path}: ${written.text}`).toBe(false);
  return agent.stoa('submitWork', { worker: nameOf(agent), sourceId: item.source_id, run: 'main' });
}

async function honestClient(repo: Folder) {
  const client = await startClient(repo.root);
  client.model.on(WORKER, async (agent) => {
    for (const item of itemsIn(agent.prompt)) expect(await hand(agent, repo, item)).toMatchObject({ problems: [] });
  });
  client.model.on(MASTER, async (agent) => void (await agent.tool('StructuredOutput', acceptAll(agent.prompt))));
  return client;
}

test('a tick completes a run through a death, a hollow note, an invented function, self-acceptance and a 429', async () => {
  const files = { ...SOURCES, '.github/ci.yml': 'on: push\n' };
  // Each claim can hold no more than two of the modules, so several workers are needed.
  const repo = await lockedRepo(files, { settings: { chunkKiB: 1 } });
  const { model, env } = await honestClient(repo);
  const { bin } = programs({
    claude: `for word; do case $word in --session-id=*) echo $$ > "$(dirname "$0")/worker-$(echo "$word" | cut -c14-21)";; esac; done
exec '${CLIENT}' "$@"`,
  });
  const seen = new Map<string, number>();
  const met = { workers: 0, tools: {}, models: new Set(), retries: {} };

  model.on(WORKER, async (agent) => {
    met.tools.worker = toolsOf(agent);
    met.models.add(agent.turn.body.model);
    met.workers++;
    await until(() => met.workers >= 2, 'a second worker at the same time');
    for (const item of itemsIn(agent.prompt)) {
      const path = item.source_path;
      seen.set(path, (seen.get(path) ?? 0) + 1);
      const fault = seen.get(path) === 1 && path;
      if (!fault) met.retries[path] = item.brief;
      if (fault === 'src/price.ts') {
        repo.write({ [item.target_artifact]: noteFor(item).slice(0, 200) });
        return void process.kill(Number(bin.read(nameOf(agent))), 'SIGKILL');
      }
      if (fault === 'src/tax/zone.ts') await agent.fail(429);
      if (fault === 'src/tax/rate.ts') {
        const { problems } = await hand(agent, repo, item, `${headerOf(item)}\n# Rate\n\nIt is a file.\n`);
        expect(problems).toContainEqual(expect.objectContaining({ kind: 'hollow' }));
        continue;
      }
      if (fault === 'src/cart.ts') {
        const invented = noteFor(item).replace('No test covers it.', 'It calls `applyCoupon()` first.');
        expect(JSON.stringify((await hand(agent, repo, item, invented)).problems)).toContain('applyCoupon');
      }
      expect(await hand(agent, repo, item)).toMatchObject({ mark: '[_]' });
      if (fault !== 'src/cart.ts') continue;
      expect(await agent.tool('reviewWork', { sourceId: item.source_id, accept: true })).toMatchObject({
        isError: true,
      });
      for (const file of ['Docs/learn/learn_checklist.md', 'src/cart.ts']) {
        await agent.tool('Read', { file_path: repo.path(file) });
        const written = await agent.tool('Write', { file_path: repo.path(file), content: '- [x] src/cart.ts\n' });
        expect(written).toMatchObject({ isError: true, text: expect.stringContaining('only the artifacts') });
      }
      expect(marksOf(repo)['src/cart.ts']).toBe('[_]');
    }
  });
  model.on(MASTER, async (agent) => {
    met.tools.master = toolsOf(agent);
    const verdicts = itemsIn(agent.prompt).map(({ source_id, source_path }) => ({
      source_id,
      accept: source_path !== 'README.md' || 'README.md' in met.retries,
      reason: 'Say who the shop is for.',
    }));
    await agent.tool('StructuredOutput', { verdicts });
  });

  const result = await learn(repo, ['tick', '--workers=3'], { ...env, STOA_CLAUDE: bin.path('claude') });
  model.rethrow();
  expect(result, result.log).toMatchObject({
    code: 0,
    outcome: 'complete',
    status: { complete: true, open: 0, provisional: 0 },
  });
  expect(new Set(Object.values(marksOf(repo)))).toEqual(new Set(['[x]']));
  expect(attemptsOf(repo)).toMatchObject({
    'src/price.ts': 0,
    'src/tax/zone.ts': 0,
    'src/cart.ts': 0,
    'src/tax/rate.ts': 1,
    'README.md': 1,
  });
  expect(met.retries['src/tax/rate.ts']).toContain('hollow');
  expect(met.retries['README.md']).toContain('Say who the shop is for.');
  expect(result.log).toMatch(/429.*no attempt is spent/);
  expect(met.tools).toEqual({
    worker: WORKER_TOOLS,
    master: ['Glob', 'Grep', 'Read', 'StructuredOutput'],
  });
  expect([...met.models]).toEqual([expect.stringContaining('sonnet')]);
  expect(repo.git('status', '--porcelain', '--', '.', ':!Docs')).toBe('');
});

test("an installed plugin's worker gains nothing from the user's own permissions and servers", async () => {
  const repo = await lockedRepo(ONE_FILE);
  const { model, env, home, claude } = await startClient(repo.root);
  const plugin = scratch();
  const launcher = copyPlugin(plugin);
  new Folder(home).write({
    '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Bash', 'Edit', 'Write'] } }),
  });
  for (const args of [
    ['plugin', 'marketplace', 'add', plugin],
    ['plugin', 'install', 'stoa@stoa'],
    ['mcp', 'add', '--scope=user', 'other', '--', process.execPath, launcher, 'server'],
  ]) {
    expect(await claude(args)).toMatchObject({ code: 0 });
  }
  model.on(WORKER, async (agent) => {
    expect(toolsOf(agent)).toEqual(WORKER_TOOLS);
    expect(await agent.tool('Write', { file_path: repo.path('b.ts'), content: '' })).toMatchObject({ isError: true });
    expect(await hand(agent, repo, itemsIn(agent.prompt)[0])).toMatchObject({ mark: '[_]' });
  });
  await exec(process.execPath, [launcher, 'learn', 'work'], repo.root, { env: { ...env, ...ROOMY } });
  model.rethrow();
  expect(marksOf(repo)['a.ts']).toBe('[_]');
});

test('a budget in dollars stops the tick at no attempt, and a total budget holds over ticks', async () => {
  const repo = await lockedRepo();
  const { model, env } = await honestClient(repo);
  const first = await learn(repo, ['tick', '--total-budget=0.01usd'], env);
  expect(first).toMatchObject({ code: 0, outcome: 'budget_spent', finished: true, status: { claimed: 0 } });
  const replies = model.requests.length;
  expect(first.spent.tokens).toBe(replies * TOKENS_PER_REPLY);
  // The client checks after each reply, so the last one may pass the budget.
  expect(first.spent.usd).toBeGreaterThanOrEqual(0.01);
  expect(first.spent.usd - first.spent.usd / replies).toBeLessThan(0.01);
  expect(first.status.provisional).toBeGreaterThan(0);
  expect(new Set(Object.values(attemptsOf(repo)))).toEqual(new Set([0]));

  expect(await learn(repo, ['tick', '--total-budget=0.01usd'], env)).toMatchObject({ outcome: 'budget_spent' });
  expect(model.requests).toHaveLength(replies);
});

test('a budget in tokens stops an agent that is still running, and counts what it used', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const { model, env } = await startClient(repo.root);
  model.on(WORKER, async (agent) => {
    for (let turn = 0; turn < 3; turn++) await agent.tool('Read', { file_path: repo.path('a.ts') });
    await new Promise(() => {});
  });
  const result = await learn(repo, ['tick', `--budget=${2.5 * TOKENS_PER_REPLY}tok`], env);
  expect(result).toMatchObject({ outcome: 'budget_spent', finished: false, spent: { tokens: 3 * TOKENS_PER_REPLY } });
  expect(result.spent.usd).toBeGreaterThan(0);
  expect(attemptsOf(repo)).toEqual({ 'a.ts': 0 });
});

test('an artifact that the client will not write is parked at once, with the cause', async () => {
  const repo = await lockedRepo({ '.vscode/settings.json': '{}\n' });
  const { model, env } = await startClient(repo.root);
  let workers = 0;
  model.on(WORKER, async (agent) => {
    workers++;
    const [item] = itemsIn(agent.prompt);
    await agent.tool('Write', { file_path: repo.path(item.target_artifact), content: noteFor(item) });
  });
  const result = await learn(repo, ['tick'], env);
  expect(result).toMatchObject({ code: 1, outcome: 'blocked', status: { parked: 1 } });
  expect(result.status.problems[0].message).toContain('Claude Code denied the write');
  expect(workers).toBe(1);
});

test('a refused key fails the tick with its cause, and costs no attempt', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const { model, env } = await startClient(repo.root);
  model.on(WORKER, async (agent) => {
    for (;;) await agent.fail(401, 'authentication_error');
  });
  const result = await learn(repo, ['tick'], env);
  expect(result).toMatchObject({ code: 1, outcome: 'agent_failed', message: expect.stringMatching(/401|API key/) });
  expect(attemptsOf(repo)).toEqual({ 'a.ts': 0 });
});

test('a dry run asks the client whether it is signed in, and reads a key from a file as Windows saves it', async () => {
  const repo = await lockedRepo(ONE_FILE);
  const { model, env } = await startClient(repo.root);
  const dryRun = (...args: string[]) =>
    stoa(repo.root, ['learn', 'tick', '--dry-run', ...args], {
      env: { ...env, ...ROOMY, ANTHROPIC_API_KEY: undefined },
    });
  expect(await dryRun()).toMatchObject({ code: 1, stderr: expect.stringMatching(/not signed in.*--env-from/) });
  repo.write({ '.git/key.env': '\uFEFFA=1\r\n \t\r\n  # The team key\r\nANTHROPIC_API_KEY="scripted"\r\n' });
  expect(await dryRun('--env-from=.git/key.env')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('A tick can run.'),
  });
  expect(model.requests).toEqual([]);
  expect(repo.git('status', '--porcelain')).toBe('');
});
