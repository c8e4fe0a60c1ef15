import { afterEach, expect, test, vi } from 'vitest';
import { callInProcess } from '../support/in-process.ts';
import { makeRepo } from '../support/scratch.ts';
import { marksOf, moduleNamed, noteFor } from './project.ts';

afterEach(() => vi.useRealTimers());

async function startTeam() {
  const repo = makeRepo({ 'a.ts': moduleNamed('a'), 'b.ts': moduleNamed('b') });
  const call = (tool: string, input = {}, caller = {}) =>
    callInProcess(repo.root, tool, input, { session: 'A', ...caller });
  const { agents } = await call('startLearn', { arguments: '.' });
  const [first, second, master] = agents.map(({ prompt }) => JSON.parse(/\{.*\}/.exec(prompt)[0]));
  const submit = async ({ worker }, item) => {
    repo.write({ [item.target_artifact]: noteFor(item) });
    await call('submitWork', { worker, sourceId: item.source_id });
  };
  const list = () => call('listReviews', master, { agentType: 'stoa:learn-master' });
  return { repo, call, first, second, submit, list };
}

test('a master waits for the workers, and stops waiting for one that has gone silent', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { call, first, second, submit, list } = await startTeam();
  const waiting = list();
  const [[item]] = [(await call('claimWork', first)).items, (await call('claimWork', second)).items];
  await submit(first, item);
  vi.setSystemTime(Date.now() + 6 * 60_000);
  expect((await waiting).items).toMatchObject([{ source_path: 'a.ts' }]);
  const last = list();
  await new Promise((resolve) => setTimeout(resolve, 300));
  vi.setSystemTime(Date.now() + 6 * 60_000);
  expect(await last).toMatchObject({ items: [], next: expect.stringContaining('nothing more') });
});

test('a worker that asks for more is reminded of what it holds, and may then give it up', async () => {
  const { repo, call, first } = await startTeam();
  const [item] = (await call('claimWork', first)).items;
  expect(await call('claimWork', first)).toMatchObject({ items: [], held: [item.source_id] });
  expect(await call('claimWork', first)).toMatchObject({
    items: [],
    held: [],
    next: expect.stringContaining('nothing more'),
  });
  expect([(await call('learnStatus')).claimed, marksOf(repo)['a.ts']]).toEqual([0, '[ ]']);
});

test('cancelling ends the wait of every agent', async () => {
  const { call, list } = await startTeam();
  const waiting = list();
  await call('clearFailureState');
  expect((await waiting).items).toEqual([]);
});

test('the last agent of a complete run gets its report, and so does a main agent that asks all the same', async () => {
  const { call, first, second, submit, list } = await startTeam();
  async function work(input) {
    const { items, next } = await call('claimWork', input);
    for (const item of items) await submit(input, item);
    return items.length > 0 ? work(input) : next;
  }
  async function review() {
    const { items, next } = await list();
    for (const { source_id: sourceId } of items) await call('reviewWork', { sourceId, accept: true });
    return items.length > 0 ? review() : next;
  }
  const replies = await Promise.all([work(first), work(second), review()]);
  const { directive, report } = await call('nextLearnRound', { together: true });
  expect([directive, replies.filter((reply) => reply.endsWith(report)).length]).toEqual(['stop', 1]);
  expect(report).toContain('2 files and 1 folder accepted');
});
