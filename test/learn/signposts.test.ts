// Folders that only lead to another.
import { expect, test } from 'vitest';
import { connect } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';
import { marksOf, moduleNamed, noteFor } from './project.ts';

const SOURCE = 'src/main/my shop/price.ts';
const ROOT_NOTE = 'Docs/learn/current_folder_learn.md';

async function startProject() {
  const repo = makeRepo({ [SOURCE]: moduleNamed('price') });
  const { call } = await connect(repo.root);
  /** Plays every role, and gives what each agent was handed. */
  async function play(args: string, accepts = (_sourceId: string, _next: string) => true) {
    const agents: string[] = [];
    await call('startLearn', { arguments: args });
    for (let round = await call('nextLearnRound'); round.directive !== 'stop'; round = await call('nextLearnRound')) {
      const input = JSON.parse(/\{.*\}/.exec(round.agents[0].prompt)[0]);
      const [item] = (await call(round.directive === 'work' ? 'claimWork' : 'listReviews', input)).items;
      agents.push(`${round.directive} ${item.source_path}`);
      if (round.directive === 'work') {
        repo.write({ [item.target_artifact]: noteFor(item) });
        await call('submitWork', { worker: input.worker, sourceId: item.source_id });
        continue;
      }
      for (let [sourceId, next] = [item.source_id, '']; sourceId; sourceId = /for (d-\w+) too/.exec(next)?.[1]) {
        next = (await call('reviewWork', { sourceId, accept: accepts(sourceId, next), follow: true })).next ?? '';
      }
    }
    return agents;
  }
  return { repo, play };
}

const FOUR_AGENTS = [`work ${SOURCE}`, `review ${SOURCE}`, 'work src/main/my shop/', 'review src/main/my shop/'];

test('they cost no agent of their own, at first or after an edit, and quote the note that they lead to', async () => {
  const { repo, play } = await startProject();
  expect(await play('src')).toEqual(FOUR_AGENTS);
  expect(Object.values(marksOf(repo))).toEqual(Array(5).fill('[x]'));
  expect(repo.read(ROOT_NOTE)).toMatch(
    /\[src\/\]\(src\/current_folder_learn.md\), which leads to \[my shop\/\]\(src\/main\/my%20shop\/[^>]*> It adds up/,
  );
  repo.write({ [SOURCE]: `${moduleNamed('price')}// Changed.\n` });
  expect(await play('')).toEqual(FOUR_AGENTS);
});

test('a note that the master rejects, or that a person edited, goes to a worker', async () => {
  const { repo, play } = await startProject();
  const rejected = await play('src', (_, next) => !next.includes('learn/src/current'));
  expect(rejected).toEqual([...FOUR_AGENTS, 'work src/', 'review src/']);
  repo.write({ [ROOT_NOTE]: `${repo.read(ROOT_NOTE)}\nThe shop opened in May.\n` });
  expect(await play('')).toEqual(['review ./']);
  repo.write({ [SOURCE]: `${moduleNamed('price')}// Changed.\n` });
  expect(await play('')).toEqual([...FOUR_AGENTS, 'work ./', 'review ./']);
});
