import { expect, test } from 'vitest';
import { moduleNamed, noteFor } from '../learn/project.ts';
import { callInProcess } from '../support/in-process.ts';
import { makeRepo } from '../support/scratch.ts';

const MAIN = { session: 'S', transcriptPath: '/nowhere/S.jsonl' };
const HELPER = { ...MAIN, agentId: 'h', agentType: 'general-purpose' };
const WORKER = { ...MAIN, agentId: 'w', agentType: 'stoa:learn-worker' };
const MASTER = { ...MAIN, agentId: 'm', agentType: 'stoa:learn-master' };

async function submitted(claimer, submitter = claimer) {
  const repo = makeRepo({ 'a.ts': moduleNamed('a') });
  const call = (tool, input, caller) => callInProcess(repo.root, tool, input, caller);
  await call('lockManifest', { mode: 'understand', scope: ['.'] }, { via: 'cli' });
  const [item] = (await call('claimWork', { worker: 'x' }, claimer)).items;
  const write = (extra = '') => repo.write({ [item.target_artifact]: noteFor(item) + extra });
  write();
  await call('submitWork', { worker: 'x', sourceId: 'a.ts' }, submitter);
  return { call, write, accept: (caller) => call('reviewWork', { sourceId: 'a.ts', accept: true }, caller) };
}

test.each([
  ['the main agent', MAIN, MAIN],
  ['a subagent', HELPER, HELPER],
  ['the main agent, which had a worker submit it,', MAIN, WORKER],
])('%s may not accept its own note, and the master may', async (_who, author, submitter) => {
  const { accept } = await submitted(author, submitter);
  await expect(accept(author)).rejects.toThrow(/nobody accepts their own work.*stoa:learn-master/);
  expect((await accept(MASTER)).mark).toBe('[x]');
});

test("the main agent may accept a worker's note only as it was submitted", async () => {
  const { accept, write } = await submitted(WORKER);
  write('\nOne more remark.\n');
  await expect(accept(MAIN)).rejects.toThrow(/their own work/);
  write();
  expect((await accept(MAIN)).mark).toBe('[x]');
});

test('a verdict does not hold for a note that changed after the master was shown it', async () => {
  const { call, accept, write } = await submitted(WORKER);
  await call('listReviews', {}, MASTER);
  write('\nOne more remark.\n');
  expect(await accept(MASTER)).toMatchObject({ mark: '[_]', problems: [{ kind: 'artifact_changed' }] });
  expect((await accept(MASTER)).mark).toBe('[x]');
});

test("an author's process is refused on the command line too", async () => {
  const { accept } = await submitted(WORKER);
  await expect(accept({ via: 'cli', role: 'author' })).rejects.toThrow(/their own work/);
});
