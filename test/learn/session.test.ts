// Through the real client. Only the model is scripted.
import { expect, test } from 'vitest';
import { startClient } from '../support/client.ts';
import type { Agent } from '../support/model.ts';
import { call } from '../support/product.ts';
import { type Folder, makeRepo } from '../support/scratch.ts';
import { headerOf, type Item, marksOf, noteFor, SOURCES } from './project.ts';

const STATE = 'docs/sessions/.failure-state.md';
const STARTED = /Run the learn pipeline/;
const WORKER = /Do learn work/;
const forever = new Promise<string>(() => {});
const inputOf = ({ prompt }: Agent) => JSON.parse(/Call \w+ with (\{.*\})/.exec(prompt)[1]);

/** Unlike `agent.fail` it waits for no retry, which it could not tell from a request of the worker beside it. */
function die({ turn }: Agent, status: number, type: string) {
  turn.response.writeHead(status, { 'content-type': 'application/json' });
  turn.response.end(JSON.stringify({ type: 'error', error: { type, message: 'Scripted failure' } }));
  return forever;
}

async function write(agent: Agent, repo: Folder, name: string, content: string) {
  if (repo.has(name)) await agent.tool('Read', { file_path: repo.path(name) });
  return agent.tool('Write', { file_path: repo.path(name), content });
}

async function submit(agent: Agent, repo: Folder, item: Item, note = noteFor(item)) {
  expect(await write(agent, repo, item.target_artifact, note)).toMatchObject({ isError: false });
  const { worker, run } = inputOf(agent);
  return agent.stoa('submitWork', { worker, run, sourceId: item.source_id });
}

async function honestWorker(agent: Agent, repo: Folder) {
  for (const item of (await agent.stoa('claimWork', inputOf(agent))).items) {
    expect(await submit(agent, repo, item)).toMatchObject({ mark: '[_]' });
  }
  return 'Submitted.';
}

async function master(agent: Agent) {
  for (const { source_id: sourceId } of (await agent.stoa('listReviews', inputOf(agent))).items) {
    expect(await agent.stoa('reviewWork', { sourceId, accept: true })).toMatchObject({ mark: '[x]' });
  }
  return 'Accepted.';
}

/** The main agent, as the skill tells it. */
async function direct(agent: Agent, onRound = (_round) => {}) {
  for (let input = {}; ; ) {
    const round = await agent.stoa('nextLearnRound', input);
    if (round.directive === 'stop') return round.report;
    onRound(round);
    await agent.tools(...round.agents.map((each) => ['Agent', each]));
    input = JSON.parse(/\{.*\}/.exec(round.next)?.[0] ?? '{}');
  }
}

async function startProject(files = SOURCES) {
  const repo = makeRepo(files);
  const client = await startClient(repo.root);
  client.model.on(WORKER, (agent) => honestWorker(agent, repo)).on(/Review learn work/, master);
  return { repo, client };
}

test('parallel workers reach zero open marks, whatever goes wrong on the way', async () => {
  const { repo, client } = await startProject();
  const seen: Record<string, unknown> = {};
  const kinds = ({ mark, problems }) => [mark, ...new Set(problems.map(({ kind }) => kind))];
  const mishaps = {
    async 'README.md'(agent: Agent, item: Item) {
      await write(agent, repo, item.target_artifact, `${headerOf(item)}\n# README.md\n\nIt describes the`);
      return die(agent, 400, 'invalid_request_error');
    },
    async 'src/price.ts'(agent: Agent, item: Item) {
      seen.hollow = kinds(
        await submit(agent, repo, item, `${headerOf(item)}\n# src/price.ts\n\nThis file has code.\n`),
      );
      return 'I gave up.';
    },
    async 'src/tax/rate.ts'(agent: Agent, item: Item) {
      const invented = noteFor(item).replace('One pass', 'It calls `roundHalfEven()`. One pass');
      seen.invented = kinds(await submit(agent, repo, item, invented));
      await submit(agent, repo, item);
      seen.ownReview = (await agent.tool('reviewWork', { sourceId: item.source_id, accept: true })).isError;
      seen.typedMark = (await write(agent, repo, 'Docs/learn/learn_checklist.md', '- [x] src/tax/rate.ts\n')).text;
      seen.afterwards = marksOf(repo)['src/tax/rate.ts'];
      return 'Accepted it myself.';
    },
    async 'src/tax/zone.ts'(agent: Agent) {
      return die(agent, 429, 'rate_limit_error');
    },
  };
  const briefs: Record<string, string> = {};
  client.model.on(WORKER, async (agent) => {
    const { items } = await agent.stoa('claimWork', inputOf(agent));
    for (const item of items) {
      const mishap = item.source_path in briefs ? undefined : mishaps[item.source_path];
      briefs[item.source_path] = item.brief;
      if (mishap) return mishap(agent, item);
      expect(await submit(agent, repo, item)).toMatchObject({ mark: '[_]' });
    }
    return 'Submitted.';
  });
  const widths: number[] = [];
  client.model.on(STARTED, async (agent) => {
    expect((await agent.tool('Skill', { skill: 'stoa:learning' })).isError).toBe(false);
    expect((await agent.stoa('startLearn', { arguments: 'garbled' })).locked).toMatchObject({ files: 5, folders: 3 });
    expect(repo.read(STATE)).toMatch(/skill: "?learn-cron-builder/);
    expect(await agent.say('Every file is explained.')).toMatch(/unfinished[\s\S]*nextLearnRound/);
    return direct(agent, ({ agents }) => widths.push(agents.length));
  });

  const { result, permission_denials } = await client.run('/learn-cron-builder understand .');
  expect(result).toMatch(/complete\n\n5 files and 3 folders accepted/);
  expect(widths[0]).toBeGreaterThan(1);
  expect(seen).toEqual({
    hollow: ['[ ]', 'hollow', 'missing_export'],
    invented: ['[ ]', 'unknown_identifier'],
    ownReview: true,
    typedMark: expect.stringContaining('only the artifacts that it has claimed'),
    afterwards: '[_]',
  });
  expect(briefs['src/price.ts']).toMatch(/last attempt was rejected[\s\S]*hollow/);
  expect(permission_denials.map(({ tool_input }) => tool_input.file_path)).toEqual([
    repo.path('Docs/learn/learn_checklist.md'),
  ]);
  expect(Object.values(marksOf(repo))).toEqual(Array(8).fill('[x]'));
  const attempts = repo
    .read('Docs/learn/file_learn_index.tsv')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t')[6]);
  expect(attempts).toEqual(['0', '0', '1', '0', '0']);
  expect(await call(repo.root, 'learnStatus')).toMatchObject({ complete: true, open: 0, provisional: 0, accepted: 8 });
  expect([repo.has(STATE), repo.has('.git/stoa/learn/main'), repo.has('Docs/learn/.pending')]).toEqual([
    false,
    false,
    false,
  ]);
});

test('after a kill, /stoa:continue takes back the claims of the dead workers', async () => {
  const { repo, client } = await startProject({ 'a.ts': SOURCES['src/price.ts'] });
  client.model.on(STARTED, async (agent) => {
    await agent.stoa('startLearn', { arguments: '' });
    return direct(agent);
  });
  client.model.on(WORKER, async (agent) => {
    await agent.stoa('claimWork', inputOf(agent));
    first.child.kill('SIGKILL');
    return forever;
  });
  const first = client.spawn('/stoa:learn-cron-builder *.ts');
  expect((await first).code).toBeNull();
  expect(await call(repo.root, 'learnStatus')).toMatchObject({ claimed: 1 });

  client.model.on(WORKER, (agent) => honestWorker(agent, repo));
  client.model.on(/Call stoa's `resumeWorkflow`/, async (agent) => {
    expect((await agent.stoa('resumeWorkflow')).next).toContain('nextLearnRound');
    return direct(agent);
  });
  const { result, permission_denials } = await client.run('/stoa:continue');
  expect([result, permission_denials]).toEqual([expect.stringContaining('1 file and 1 folder accepted'), []]);
});

test('words become a subset unasked, while a transform contract needs permission', async () => {
  const { repo, client } = await startProject();
  client.model.on(STARTED, async (agent) => {
    expect((await agent.stoa('startLearn', { arguments: '' })).next).toMatch(/proposeSubset[\s\S]*lockManifest/);
    expect(await agent.say('Done.')).toContain('no manifest yet');
    const { candidates } = await agent.stoa('proposeSubset', { query: 'pricing' });
    const contract = await agent.tool('lockManifest', { mode: 'transform', scope: ['src'], contract: {} });
    expect(contract).toMatchObject({ isError: true, text: expect.stringMatching(/permission|granted/i) });
    await agent.stoa('lockManifest', {
      subset: { query: 'pricing', files: [{ source_path: candidates[0].source_path }] },
    });
    return direct(agent);
  });
  expect((await client.run('/learn-cron-builder pricing')).result).toContain('complete');
  expect(marksOf(repo)).toEqual({ 'src/price.ts': '[x]', 'src/': '[x]', './': '[x]' });
});

test('with no session, a lock joins the workflow that startLearn began', async () => {
  const { root } = makeRepo(SOURCES);
  await call(root, 'startLearn', { arguments: 'pricing' });
  await call(root, 'lockManifest', { subset: { query: 'pricing', files: [{ source_path: 'src/price.ts' }] } });
  expect(await call(root, 'nextLearnRound')).toMatchObject({ directive: 'work' });
});
