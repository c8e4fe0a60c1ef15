import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { manifestOf, marksOf, moduleNamed, SOURCES } from '../learn/project.ts';
import { call, exec } from '../support/product.ts';
import { Folder, makeRepo, ROOT } from '../support/scratch.ts';
import { CHECK, COMMANDS, lockOf, PACKAGE } from '../transform/port.ts';
import { lockDocs } from '../translate/docs-folder.ts';
import { learn, lockedRepo, programs, ROOMY, runner } from './project.ts';

const hasActionlint = spawnSync('actionlint', ['-version']).status === 0;
const FILES = { ...SOURCES, 'lib/big.ts': ['one', 'two', 'three'].map((name) => moduleNamed(name)).join('\n') };

function cloneOf(origin: string) {
  const clone = new Folder();
  clone.git('clone', '-q', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', origin, '.');
  return clone;
}

/** Runs each shard in a clone of its own, merges them in git, and gives what each changed. */
async function runShards(repo: Folder, count: number, env = {}) {
  const clones = Array.from({ length: count }, () => cloneOf(repo.root));
  const changes = await Promise.all(
    clones.map(async (clone, at) => {
      const result = await learn(clone, ['work', `--shard=${at + 1}/${count}`, `--runner=${runner()}`], env);
      expect(result, result.log).toMatchObject({ code: 0, outcome: 'submitted' });
      clone.commit(`Shard ${at + 1}`);
      return clone.git('diff', '--name-only', 'HEAD~').split('\n').filter(Boolean);
    }),
  );
  for (const clone of clones) repo.git('pull', '-q', '--no-rebase', '--no-edit', clone.root, 'main');
  return changes;
}

test('three shards in three clones merge without a conflict, and the master completes the run', async () => {
  const repo = await lockedRepo(FILES, { settings: { chunkKiB: 1 } });
  const changes = await runShards(repo, 3);
  const all = changes.flat();
  expect(new Set(all).size).toBe(all.length);
  const notes = changes.map((paths) => paths.filter((path) => path.endsWith('_learn.md')));
  expect(notes.flat().sort()).toEqual(
    manifestOf(repo)
      .map((row) => row.target_artifact)
      .sort(),
  );
  expect(notes.map((paths) => paths.length)).toEqual([1, 2, 3]);
  expect(await call(repo.root, 'learnStatus')).toMatchObject({ files: { open: 0, provisional: 6, accepted: 0 } });

  const result = await learn(repo, ['tick', `--runner=${runner()}`]);
  expect(result).toMatchObject({ outcome: 'complete', log: expect.stringContaining('Took in 6 submissions') });
  expect(repo.git('status', '--porcelain', '--', 'Docs/learn/files')).toBe('');
});

test("a shard that fails on a reopened file puts the old note back, and the master's tick does that file", async () => {
  const repo = await lockedRepo({ 'a.ts': moduleNamed('a'), 'b.ts': moduleNamed('b') });
  expect((await learn(repo, ['tick', `--runner=${runner()}`])).outcome).toBe('complete');
  repo.write({ 'a.ts': moduleNamed('first'), 'b.ts': moduleNamed('second') });
  await call(repo.root, 'refreshManifest');
  repo.commit('Rename');
  const changes = await runShards(repo, 3, { HOLLOW: 'a.ts' });
  expect(changes.flat().filter((path) => path.endsWith('.md'))).toEqual(['Docs/learn/files/b.ts_learn.md']);
  expect((await learn(repo, ['tick', `--runner=${runner()}`])).outcome).toBe('complete');
  expect(repo.read('Docs/learn/files/a.ts_learn.md')).toContain('firstTotal');
});

test('a translation is split over shards too', async () => {
  const { repo } = await lockDocs();
  repo.commit('Lock');
  const changed = (await runShards(repo, 2, { MODE: 'translate' })).flat();
  expect(new Set(changed).size).toBe(changed.length);
  expect(await learn(repo, ['tick', `--runner=${runner()}`], { MODE: 'translate' })).toMatchObject({
    outcome: 'complete',
    log: expect.stringContaining('Took in 2 submissions'),
  });
});

test('a shard whose agents cannot run fails its job', async () => {
  const repo = await lockedRepo({ 'a.ts': moduleNamed('a') });
  expect(await learn(repo, ['work', '--shard=1/1', '--runner=false'])).toMatchObject({
    code: 1,
    outcome: 'agent_failed',
  });
  expect(repo.git('status', '--porcelain')).toBe('');
});

async function workflowOf(repo: Folder, ...args: string[]): Promise<string> {
  const { text, log } = await learn(repo, ['schedule', '--via=ci', '--shards=3', ...args]);
  expect(log).toBe('');
  return text;
}

test.skipIf(!hasActionlint)('the workflow passes actionlint', async () => {
  const repo = await lockedRepo();
  for (const args of [['--budget=5usd'], [`--runner=agent --say "it's 100%: #1" < {prompt_file}`]]) {
    repo.write({ '.github/workflows/learn.yml': await workflowOf(repo, ...args) });
    expect(await exec('actionlint', [], repo.root)).toMatchObject({ code: 0, stdout: '' });
  }
});

test('a run that is not committed gets no workflow', async () => {
  const repo = makeRepo(SOURCES);
  await call(repo.root, 'lockManifest', { mode: 'understand', scope: ['.'] });
  expect(await learn(repo, ['schedule', '--via=ci'])).toMatchObject({
    code: 1,
    log: expect.stringContaining('not committed'),
  });
});

/**
 * Runs the three jobs, and gives a clone of the results. GitHub's own actions are played by git and by copying.
 * Every other step runs as written, but for the two installations, which only go through `bash -n`.
 */
async function playWorkflow(repo: Folder, text: string) {
  const workflow = parse(text);
  const uploads = new Folder();
  const { bin, env: path } = programs({ gh: 'echo "$@" >> "$(dirname "$0")/calls"' });

  async function runJob(name: string, ref: string, extra = {}) {
    const [clone, temp] = [cloneOf(repo.root), new Folder()];
    clone.git('checkout', '-q', ref);
    symlinkSync(ROOT, temp.path('stoa'));
    const env = {
      ...path,
      ...ROOMY,
      ...workflow.env,
      ...extra,
      RUNNER_TEMP: temp.root,
      GITHUB_OUTPUT: temp.path('output'),
      GITHUB_WORKFLOW: workflow.name,
    };
    for (const { run, uses = '', name: title = '' } of workflow.jobs[name].steps) {
      if (uses.includes('download-artifact')) cpSync(uploads.root, temp.path('shards'), { recursive: true });
      if (uses.includes('upload-artifact')) {
        for (const file of readdirSync(temp.root).filter((each) => each.endsWith('.patch')))
          cpSync(temp.path(file), uploads.path(file));
      }
      if (!run) continue;
      const only = title.startsWith('Install') ? ['-n'] : [];
      const step = await exec('bash', [...only, '-eo', 'pipefail', '-c', run], clone.root, { env });
      expect(step.code, `${title}: ${step.stderr}`).toBe(0);
    }
    return temp;
  }

  const prepare = async () => /commit=(\w+)/.exec((await runJob('prepare', 'main')).read('output'))[1];
  const commit = await prepare();
  const { shard: shards } = workflow.jobs.shard.strategy.matrix;
  await Promise.all(shards.map((shard) => runJob('shard', commit, { SHARD: `${shard}` })));
  await runJob('master', commit);
  const results = new Folder();
  results.git('clone', '-q', '--branch', workflow.env.RESULTS, repo.root, '.');
  return { results, prepare, ghCalls: bin.read('calls') };
}

test("the workflow's scripts complete the run on its branch, and then end the schedule", async () => {
  const repo = await lockedRepo();
  const text = await workflowOf(repo, `--runner=${runner()}`);
  repo.write({ 'src/late.ts': moduleNamed('late') }).commit('Add a file after the lock');
  const { results, prepare, ghCalls } = await playWorkflow(repo, text);
  expect(ghCalls).toMatch(/workflow disable stoa-learn-main\n$/);
  expect(marksOf(results)['src/late.ts']).toBe('[x]');
  expect(await call(results.root, 'learnStatus')).toMatchObject({ complete: true });
  // A later run starts from these results.
  expect(await prepare()).toBe(results.git('rev-parse', 'HEAD'));
});

test("a transform's workflow runs the contract's commands on the merged shards", async () => {
  const repo = makeRepo({ ...PACKAGE, ...CHECK });
  await call(repo.root, 'lockManifest', lockOf({ commands: COMMANDS }));
  repo.commit('Lock');
  const { results } = await playWorkflow(repo, await workflowOf(repo, `--runner=MODE=transform ${runner()}`));
  expect(await call(results.root, 'learnStatus')).toMatchObject({ complete: true, accepted: 3 });
});
