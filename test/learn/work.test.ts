import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { connect, heldWith, hook, stoa } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';
import { finish, kindsOf, lockedProject, manifestOf, moduleNamed, noteFor, SOURCES, submitReady } from './project.ts';

const STATE = 'docs/sessions/.failure-state.md';
const ONE = { 'a.ts': moduleNamed('a') };
const WORKER = { agentId: 'agent-1', agentType: 'stoa:learn-worker' };
const settings = (learn: object) => ({ '.stoa.json': JSON.stringify({ learn }) });
const inputOf = ({ prompt }) => JSON.parse(/\{.*\}/.exec(prompt)[0]);

async function inSession(typed: string, files: Record<string, string> = SOURCES) {
  const repo = makeRepo(files);
  const { call } = await connect(repo.root, { session: 'S' });
  return { repo, call, started: await call('startLearn', { arguments: typed }) };
}

test('work goes out in import order with the notes on its imports, and folders follow accepted contents', async () => {
  const { repo, call } = await lockedProject(SOURCES, { scope: ['src/*.ts'] });
  const [price] = (await call('claimWork', { worker: 'w', limit: 1 })).items;
  expect(price).toMatchObject({
    source_path: 'src/price.ts',
    target_artifact: 'Docs/learn/files/src/price.ts_learn.md',
  });
  repo.write({ [price.target_artifact]: noteFor(price) });
  await call('submitWork', { worker: 'w', sourceId: price.source_id });
  expect(await submitReady(repo, call)).toMatchObject([{ brief: expect.stringContaining(price.target_artifact) }]);
  for (const sourceId of ['src/price.ts', 'src/cart.ts']) await call('reviewWork', { sourceId, accept: true });
  const [folder] = (await call('claimWork', { worker: 'w' })).items;
  expect(folder.target_artifact).toBe('Docs/learn/src/current_folder_learn.md');
  repo.write({ [folder.target_artifact]: noteFor(folder).replace(/^- \[cart.*\n/m, '') });
  expect(kindsOf(await call('submitWork', { worker: 'w', sourceId: folder.source_id }))).toEqual(['missing_child']);
});

test('a large file goes out in chunks cut between functions, and ends as one note', async () => {
  const source = ['a', 'b', 'c', 'd', 'e'].map((name) => moduleNamed(name)).join('');
  const { repo, call } = await lockedProject({ 'big.ts': source, ...settings({ chunkKiB: 1 }) }, { scope: ['big.ts'] });
  const [first, second] = [await call('claimWork', { worker: 'v' }), await call('claimWork', { worker: 'w' })].map(
    ({ items }) => items[0],
  );
  expect([first.kind, second.kind, manifestOf(repo)[0].chunk_set_id]).toEqual([
    'chunk',
    'chunk',
    expect.stringMatching(/^c-/),
  ]);
  const start = Number(/lines (\d+)-/.exec(second.brief)[1]);
  expect(source.split('\n')[start - 1]).toMatch(/^export /);
  for (const [worker, item] of [
    ['v', first],
    ['w', second],
  ]) {
    repo.write({ [item.target_artifact]: noteFor(item) });
    expect(await call('submitWork', { worker, sourceId: item.source_id })).toMatchObject({ mark: '[ ]', problems: [] });
  }
  const merge = (await submitReady(repo, call)).at(-1);
  expect(merge).toMatchObject({ kind: 'file', brief: expect.stringContaining(first.target_artifact) });
  await finish(repo, call);
  expect(repo.has(first.target_artifact)).toBe(false);
  expect(await call('learnStatus')).toMatchObject({ complete: true, accepted: 2 });
});

test('a folder with more children than a worker can describe still links to each', async () => {
  const { repo, call } = await lockedProject(
    Object.fromEntries(Array.from({ length: 62 }, (_, at) => [`${at}.txt`, `${at}\n`])),
  );
  await finish(repo, call);
  expect(repo.read('Docs/learn/current_folder_learn.md').match(/\]\(files\//g)).toHaveLength(62);
});

test('a copy of another note is refused, unless the sources are identical', async () => {
  const { repo, call } = await lockedProject({
    'a.ts': moduleNamed('a'),
    'b.ts': moduleNamed('a'),
    'c.ts': `${moduleNamed('a')}// c\n`,
  });
  const { items } = await call('claimWork', { worker: 'w' });
  const kinds = [];
  for (const item of items) {
    repo.write({ [item.target_artifact]: noteFor({ ...item, source_id: 'same' }) });
    kinds.push(kindsOf(await call('submitWork', { worker: 'w', sourceId: item.source_id })));
  }
  expect(kinds).toEqual([[], [], ['copy']]);
});

test('acceptance validates again, and the server and the command line both refuse it to a worker', async () => {
  const { repo, call } = await lockedProject(ONE);
  const [item] = await submitReady(repo, call);
  const verdict = { sourceId: item.source_id, accept: true };
  await expect(call('reviewWork', verdict, WORKER)).rejects.toThrow(/master's tool/);
  expect(
    await stoa(repo.root, ['learn', 'review', 'a.ts', '--accept'], { env: { STOA_ROLE: 'worker' } }),
  ).toMatchObject({ code: 1 });
  repo.write({ [item.target_artifact]: noteFor(item).replace('`aLimit`, ', '') });
  expect(await call('reviewWork', verdict)).toMatchObject({ mark: '[ ]', problems: [{ kind: 'missing_export' }] });
});

test('complex code takes the stronger route, and each decision is recorded', async () => {
  const branches = Array.from({ length: 200 }, (_, at) => `  if (n === ${at}) return ${at};\n`).join('');
  const { repo, call, locked } = await lockedProject({
    ...ONE,
    'hard.ts': `export function hard(n) {\n${branches}}\n`,
  });
  expect(locked.estimate).toMatchObject({ files: 2, routes: { high_reasoning: 1, standard: 2 } });
  const fields =
    'learn_mode source_kind target_kind selected_route model_class budget_reason risk_reason validator_reason fallback_route sources';
  expect(repo.read('Docs/learn/route_decision.md')).toMatch(
    new RegExp(`${fields.replaceAll(' ', ': .+\\n- ')}: hard\\.ts`),
  );
  expect(await call('claimWork', { worker: 'w', route: 'high_reasoning' })).toMatchObject({
    model: 'opus',
    items: [{ source_path: 'hard.ts' }],
  });
});

test('repeated rejection escalates, then parks, and the session ends as blocked until a person acts', async () => {
  const { repo, call } = await inSession('a.ts', ONE);
  const models = [];
  let round = await call('nextLearnRound');
  for (; round.directive === 'work'; round = await call('nextLearnRound')) {
    models.push(round.agents[0].model);
    await submitReady(repo, call);
    await call('reviewWork', { sourceId: 'a.ts', accept: false, reason: 'The limit is wrong.' });
  }
  expect(models).toEqual(['sonnet', 'sonnet', 'opus', 'opus']);
  expect(round.report).toMatch(/blocked\n\n1 item is parked[\s\S]*The limit is wrong/);
  expect(repo.read('Docs/learn/route_decision.md')).toContain('escalated after 2 failed attempts');
  expect(await hook(repo.root, 'Stop', { session_id: 'S' })).toBeNull();
  await call('refreshManifest', { retryParked: true });
  await call('resumeWorkflow');
  expect(await call('nextLearnRound')).toMatchObject({ directive: 'work', agents: [{ model: 'sonnet' }] });
});

test('a round waits for running workers, takes in edits, and gives up when nothing moves', async () => {
  const { repo, call } = await inSession('understand a.ts --route high-reasoning', ONE);
  const claim = inputOf((await call('nextLearnRound')).agents[0]);
  expect(claim.route).toBe('high_reasoning');
  await call('claimWork', claim, WORKER);
  expect(await call('nextLearnRound')).toMatchObject({
    directive: 'hold',
    next: expect.stringContaining(claim.worker),
  });
  repo.write({ 'a.ts': moduleNamed('b') });
  const directives = [];
  for (let round = 0; round < 3; round++)
    directives.push((await call('nextLearnRound', { ended: [claim.worker] })).directive);
  expect(directives).toEqual(['work', 'work', 'stop']);
  expect(await call('learnStatus')).toMatchObject({ stale: 0, claimed: 0, open: 2 });
});

test('cancel releases the claims and keeps the work, and the bare command goes on with it', async () => {
  const { repo, call } = await inSession('src');
  await call('claimWork', { worker: 'w' });
  expect(heldWith(await hook(repo.root, 'Stop', { session_id: 'S' }))).toBeDefined();
  expect(await hook(repo.root, 'Stop', { session_id: 'other' })).toBeNull();
  expect((await call('clearFailureState')).report).toMatch(/cancelled[\s\S]*7 open/);
  expect([repo.has(STATE), (await call('learnStatus')).claimed]).toEqual([false, 0]);
  expect((await call('startLearn', { arguments: '' })).locked.files).toBe(4);
  await finish(repo, call);
  expect(await call('nextLearnRound')).toMatchObject({
    directive: 'stop',
    report: expect.stringContaining('complete'),
  });
  expect(repo.has(STATE)).toBe(false);
});

test('wrong arguments are named, and start nothing', async () => {
  const repo = makeRepo(SOURCES);
  const { call } = await connect(repo.root, { session: 'S' });
  const refusals = {
    '': /Give a scope/,
    'src --route fast': /--route cannot be "fast"/,
    'src --force': /Unknown flag --force/,
    'src --to German': /use translate/,
    'the cart --to German': /use translate/,
    'src --route custom': /learn\.models\.custom/,
    'lib/**': /matches no source file/,
  };
  for (const [typed, cause] of Object.entries(refusals))
    await expect(call('startLearn', { arguments: typed }), typed).rejects.toThrow(cause);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('the hook allows a write only to the agent that holds the claim, and only while it does', async () => {
  const { repo, call } = await inSession('a.ts', ONE);
  const [item] = (await call('claimWork', { worker: 'w' }, WORKER)).items;
  const decide = async (path: string, who = {}) => {
    const payload = { session_id: 'S', agent_id: WORKER.agentId, agent_type: WORKER.agentType, ...who };
    const output = await hook(repo.root, 'PreToolUse', {
      ...payload,
      tool_name: 'Write',
      tool_input: { file_path: repo.path(path) },
    });
    return output?.hookSpecificOutput.permissionDecision;
  };
  const target = item.target_artifact;
  expect(
    await Promise.all([
      decide(target),
      decide('a.ts'),
      decide(target, { agent_id: 'agent-2' }),
      decide(target, { agent_id: undefined, agent_type: undefined }),
    ]),
  ).toEqual(['allow', 'deny', 'deny', undefined]);
  symlinkSync(repo.path('a.ts'), repo.path(target));
  expect(await decide(target)).toBe('deny');
  repo.write({ [target]: null }).write({ [target]: noteFor(item) });
  await call('submitWork', { worker: 'w', sourceId: item.source_id }, WORKER);
  expect(await decide(target)).toBe('deny');
});
