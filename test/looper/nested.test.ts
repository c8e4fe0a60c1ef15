import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { finish, marksOf, noteFor, submitReady } from '../learn/project.ts';
import { startClient } from '../support/client.ts';
import { type Agent, USAGE } from '../support/model.ts';
import { call, connect, stoa } from '../support/product.ts';
import type { Folder } from '../support/scratch.ts';
import { lockOf, PACKAGE, portOf } from '../transform/port.ts';
import { charged, grant, looped, rowsIn } from './parent.ts';

const LOCK = { scope: ['src/**'], parentLease: 'LEASE-1' };
const TOKENS_PER_REPLY = Object.values(USAGE).reduce((sum, count) => sum + count);
const marks = (repo: Folder) => [...new Set(Object.values(marksOf(repo)))].sort();
const replies = ({ model }) => model.requests.filter(({ tools }) => tools?.length).length;

function repliesOnDisk({ home }) {
  const transcripts = readdirSync(home, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.jsonl'),
  );
  return new Set(transcripts.flatMap((path) => readFileSync(join(home, path), 'utf8').match(/"id":"msg_\w+"/g) ?? []))
    .size;
}

async function learn(repo: Folder, args: string[], env = {}) {
  const roomy = { MIN_FREE_GB: '0', DANGER_FREE_GB: '0' };
  const { code, stdout } = await stoa(repo.root, ['learn', ...args, '--json'], { env: { ...roomy, ...env } });
  return { ...JSON.parse(stdout), code };
}

test('a refused lease locks nothing, and one that ends stops the work', async () => {
  const repo = looped({ status: 'released' });
  const server = await connect(repo.root);
  await expect(server.call('lockManifest', LOCK)).rejects.toThrow(/is released/);
  expect(repo.has('Docs')).toBe(false);
  grant(repo);
  await server.call('lockManifest', LOCK);
  const [item] = (await server.call('claimWork', { worker: 'w', limit: 1 })).items;
  repo.write({ [item.target_artifact]: noteFor(item) });

  grant(repo, {}, { status: 'paused' });
  await expect(server.call('claimWork', { worker: 'v' })).rejects.toThrow(/ENV-1 is paused/);
  await expect(server.call('submitWork', { worker: 'w', sourceId: item.source_id })).rejects.toThrow(/paused/);
  const tick = () => learn(repo, ['tick', '--runner', 'node --version {prompt_file}']);
  expect(await tick()).toMatchObject({ outcome: 'waiting', finished: false });
  grant(repo, { expires_at: '2020-01-01T00:00:00Z' });
  expect(await tick()).toMatchObject({ outcome: 'blocked', finished: true, message: expect.stringMatching(/expired/) });
  expect(await learn(repo, ['lease'])).toMatchObject({ code: 1, active: false });
  expect(marks(repo)).toEqual(['[ ]']);

  grant(repo);
  expect((await server.call('submitWork', { worker: 'w', sourceId: item.source_id })).mark).toBe('[_]');
  await submitReady(repo, server.call);
  expect(rowsIn(repo, 'nested_run_ledger').at(-1).event).toBe('finished');
});

test("it writes no [x], leaves evidence, and its parent's master takes it over", async () => {
  const repo = looped();
  const server = await connect(repo.root);
  await server.call('lockManifest', { ...LOCK, parentLease: { parent_lease_id: 'LEASE-1', nested_run_id: 'LEARN-7' } });
  const items = await submitReady(repo, server.call);
  const review = await server.call('reviewWork', { sourceId: 'src/cart.ts', accept: true });
  expect(review).toMatchObject({ mark: '[_]', problems: [{ kind: 'nested' }] });
  // A lock with no reference does not end the nesting.
  await server.call('lockManifest', { scope: ['src/**'] });
  expect((await server.call('reviewWork', { sourceId: 'src/cart.ts', accept: true })).mark).toBe('[_]');
  expect(marks(repo)).toEqual(['[_]']);

  const evidence = rowsIn(repo, 'evidence_ledger');
  const ids = (name: string, key: string) => rowsIn(repo, name).map((row) => row[key]);
  expect(evidence.map(({ changed_files }) => changed_files)).toEqual(items.map((item) => [item.target_artifact]));
  for (const row of evidence) {
    expect(row).toMatchObject({
      attempt_ref: 'ATTEMPT-1',
      lease_ref: 'LEASE-1',
      validation_result: 'passed',
      reward_candidates: ['actionable_handoff'],
      master_state: '[_]',
    });
    expect(ids('route_decisions', 'route_id')).toContain(row.route_ref);
    expect(ids('estimator_policy', 'estimate_id')).toContain(row.estimator_ref);
  }
  const bytes = items.reduce((sum, item) => sum + statSync(repo.path(item.target_artifact)).size, 0);
  expect(charged(repo, 'diff_kib')).toBeCloseTo(bytes / 1024, 6);
  expect(charged(repo, 'disk_gb') * 1e9).toBeCloseTo(bytes, 3);
  const ledger = rowsIn(repo, 'nested_run_ledger');
  const elapsed = Date.parse(ledger.at(-1).recorded_at) - Date.parse(ledger[0].recorded_at);
  expect(charged(repo, 'wall_clock_minutes') * 60_000).toBeCloseTo(elapsed, 1);

  expect((await stoa(repo.root, ['learn', 'adopt'], { env: { STOA_ROLE: 'worker' } })).code).toBe(1);
  expect(await learn(repo, ['adopt', '--review-minutes', '12'])).toMatchObject({ nested_run_id: 'LEARN-7' });
  expect(charged(repo, 'human_review_minutes')).toBe(12);
  await finish(repo, server.call);
  expect((await server.call('learnStatus')).complete).toBe(true);
});

test('output past max_diff_kib is not taken, and a new lease goes on from there', async () => {
  const repo = looped({ max_diff_kib: 2 });
  const server = await connect(repo.root);
  await server.call('lockManifest', LOCK);
  await expect(submitReady(repo, server.call)).rejects.toThrow(/of its max_diff_kib left/);
  expect(charged(repo, 'diff_kib')).toBeLessThanOrEqual(2);
  expect(marks(repo)).toEqual(['[ ]', '[_]']);
  expect(await learn(repo, ['lease'])).toMatchObject({ code: 1, refusal: expect.stringMatching(/diff_kib/) });
  const [stopped] = rowsIn(repo, 'nested_run_ledger').slice(-1);
  expect(stopped).toMatchObject({ event: 'stopped', looper_log_refs: [rowsIn(repo, 'looper_log')[0].log_id] });
  grant(repo, { lease_id: 'LEASE-2' });
  await server.call('lockManifest', { ...LOCK, parentLease: 'LEASE-2' });
  expect(await learn(repo, ['lease'])).toMatchObject({ code: 0, left: { diff_kib: 256 } });
});

test("a nested transform's commands are in the evidence", async () => {
  const repo = looped({}, PACKAGE);
  const server = await connect(repo.root);
  await server.call('lockManifest', { ...lockOf({ commands: ['node --version'] }), parentLease: 'LEASE-1' });
  for (const { source_path } of (await server.call('claimWork', { worker: 'w' })).items) {
    repo.write(portOf(source_path));
    await server.call('submitWork', { worker: 'w', sourceId: source_path });
  }
  expect(rowsIn(repo, 'evidence_ledger')).toContainEqual(
    expect.objectContaining({ commands_run: ['node --version'], validation_result: 'passed' }),
  );
});

async function hand(agent: Agent, repo: Folder, worker: string, items) {
  for (const item of items) {
    await agent.tool('Write', { file_path: repo.path(item.target_artifact), content: noteFor(item) });
    await agent.tool('submitWork', { worker, sourceId: item.source_id });
  }
}

const ONE_AT_A_TIME = { '.stoa.json': '{"learn":{"workers":1,"chunkKiB":1}}' };

test('through the real client, a tick stops within its tokens, and the ledger holds what was used', async () => {
  const max_tokens = 8 * TOKENS_PER_REPLY;
  const repo = looped({ max_tokens }, ONE_AT_A_TIME);
  await call(repo.root, 'lockManifest', LOCK);
  const client = await startClient(repo.root);
  client.model.on(/You are a learn worker/, async (agent) => {
    const [, source_path, source_id, target_artifact] = /^## (.*)\nsource_id: (.*)\ntarget: (.*)/m.exec(agent.prompt);
    const item = { source_path, source_id, target_artifact, kind: 'file', brief: agent.prompt };
    await hand(agent, repo, /worker "(.*?)"/.exec(agent.prompt)[1], [item]);
    return 'Submitted.';
  });
  const tick = await learn(repo, ['tick'], client.env);
  expect(tick).toMatchObject({ outcome: 'budget_spent', finished: true, message: expect.stringMatching(/LEASE-1/) });
  expect(marks(repo)).toEqual(['[ ]', '[_]']);
  expect(charged(repo, 'tokens')).toBe(client.model.requests.length * TOKENS_PER_REPLY);
  expect(charged(repo, 'tokens')).toBeLessThanOrEqual(max_tokens);
  expect(charged(repo, 'usd')).toBeCloseTo(tick.spent.usd, 9);
  expect(tick.spent.usd).toBeGreaterThan(0);
});

test('through the real client, a session is charged from its transcript and stops at its budget', async () => {
  const max_tokens = 16 * TOKENS_PER_REPLY;
  const repo = looped({ max_tokens }, ONE_AT_A_TIME);
  const client = await startClient(repo.root);
  client.model.on(/Do learn work/, async (agent) => {
    const input = JSON.parse(/claimWork with (\{.*\})/.exec(agent.prompt)[1]);
    const { text, isError } = await agent.tool('claimWork', input);
    if (!isError) await hand(agent, repo, input.worker, JSON.parse(text.split('\n')[0]).items);
    return 'Done.';
  });
  client.model.on(/Run the learn pipeline/, async (agent) => {
    await agent.stoa('startLearn', { arguments: 'src/**' });
    for (let input = {}; ; ) {
      // A script answers faster than the client saves its transcripts.
      await vi.waitUntil(() => repliesOnDisk(client) === replies(client) - 1, 30_000);
      const round = await agent.stoa('nextLearnRound', input);
      if (round.directive === 'stop') return round.report;
      await agent.tools(...round.agents.map((each) => ['Agent', each]));
      input = JSON.parse(/\{.*\}/.exec(round.next)[0]);
    }
  });
  const { result } = await client.run('/learn-cron-builder src/** --parent-lease LEASE-1');
  expect(result).toMatch(/blocked[\s\S]*The budget of LEASE-1 is spent \(tokens/);
  expect(marks(repo)).toEqual(['[ ]', '[_]']);
  // The first reply comes before the run, and the last after it. The one that ends it may not be on disk yet.
  expect([2, 3]).toContain(replies(client) - charged(repo, 'tokens') / TOKENS_PER_REPLY);
  expect(charged(repo, 'tokens')).toBeLessThanOrEqual(max_tokens);
});
