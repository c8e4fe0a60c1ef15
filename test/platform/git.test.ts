import { execFileSync } from 'node:child_process';
import { chmodSync, utimesSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { git } from '../../mcp-server/src/platform/git.ts';
import { changedSince, readLog } from '../../mcp-server/src/platform/git-log.ts';
import { readPatches } from '../../mcp-server/src/platform/git-patch.ts';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { currentBranch, readTree } from '../../mcp-server/src/workflow/tree.ts';
import { callInProcess } from '../support/in-process.ts';
import { Folder, makeRepo } from '../support/scratch.ts';

afterEach(() => vi.unstubAllEnvs());

function twoAuthors(repo = makeRepo(), folder = '') {
  repo.write({ [`${folder}.gitattributes`]: '*.js filter=f=1 diff=d\n', [`${folder}a.js`]: 'export const a = 1;\n' });
  repo.commit('One');
  repo.write({ [`${folder}a.js`]: 'export const a = 2;\n' }).commit('Two', { author: 'Other <other@example.org>' });
  return repo;
}

/** A program that only leaves a marker. */
function marker() {
  const folder = new Folder();
  folder.write({ run: `#!/bin/sh\ntouch ${folder.path('ran')}\n` });
  chmodSync(folder.path('run'), 0o755);
  return { program: folder.path('run'), ran: () => folder.has('ran'), folder };
}

async function readEverything(root: string) {
  await readTree(findProject(root));
  await changedSince(root, 'HEAD~1');
  await readPatches(root, ['log', '--format=%H'], () => {});
  return callInProcess(root, 'analyzeContribution');
}

describe('nothing from a repository runs by being read', () => {
  test.each([
    'filter.f=1.clean',
    'filter.f=1.process',
    'diff.d.textconv',
    'diff.d.command',
    'diff.external',
    'core.fsmonitor',
  ])('%s', async (key) => {
    const { program, ran } = marker();
    const repo = twoAuthors().write({ 'a.js': 'export const a = 3;\n' });
    repo.git('config', key, program);
    repo.git('config', 'filter.f=1.required', 'true');
    expect((await readEverything(repo.root)).agent_contributions).toHaveLength(2);
    expect(ran()).toBe(false);
  });

  test('a hook that git runs when it refreshes the index', async () => {
    const { program, ran, folder } = marker();
    const repo = twoAuthors();
    execFileSync('cp', [program, folder.path('post-index-change')]);
    repo.git('config', 'core.hooksPath', folder.root);
    utimesSync(repo.path('a.js'), 1, 1);
    await readEverything(repo.root);
    expect(ran()).toBe(false);
  });

  test("a submodule's own filter", async () => {
    const { program, ran } = marker();
    const repo = twoAuthors();
    const inner = makeRepo({ '.gitattributes': '* filter=inner\n', 'b.js': '1\n' }, repo.path('inner'));
    repo.commit('Add a submodule');
    inner.write({ 'b.js': '2\n' }).git('config', 'filter.inner.clean', program);
    await readEverything(repo.root);
    expect(ran()).toBe(false);
  });

  test('a committed git directory is an ordinary folder', async () => {
    const { program, ran } = marker();
    const repo = twoAuthors(makeRepo(), 'pkg/');
    const config = `[core]\nbare = false\nworktree = .\n[filter "f=1"]\nclean = ${program}\n`;
    repo.write({ 'pkg/HEAD': 'ref: refs/heads/main\n', 'pkg/objects/x': '', 'pkg/refs/x': '', 'pkg/config': config });
    const head = repo.commit('Add a git directory');
    expect((await git(repo.path('pkg'), ['rev-parse', '--show-prefix', 'HEAD'])).split('\n')).toEqual([
      'pkg/',
      head,
      '',
    ]);
    await readEverything(repo.path('pkg'));
    expect(ran()).toBe(false);
  });

  test('a partial clone downloads nothing', async () => {
    const origin = twoAuthors();
    origin.git('config', 'uploadpack.allowFilter', 'true');
    const clone = new Folder();
    clone.git('clone', '-q', '--filter=blob:none', `file://${origin.root}`, '.');
    const before = clone.git('count-objects', '-v');
    await expect(readLog(clone.root, ['--raw', '--numstat'])).rejects.toThrow();
    expect(clone.git('count-objects', '-v')).toBe(before);
  });
});

test('the log and the patches survive odd names and the settings that change them', async () => {
  const odd = '\x01:é "a"\n.txt';
  const repo = makeRepo({ 'old.txt': 'a\nb\nc\nd\ne\n', 'x.bin': Buffer.from([0, 1]) });
  const hash = repo
    .write({ 'old.txt': null, [odd]: 'a\nb\nc\nd\nE\n', 'x.bin': Buffer.from([0, 2]) })
    .commit('\x01A\n\nB');
  for (const key of ['color.diff', 'color.grep']) repo.git('config', key, 'always');
  repo.git('config', 'diff.noprefix', 'true');
  expect(await readLog(repo.root, ['-1', '--raw', '--numstat', '-M'])).toMatchObject([
    {
      hash,
      message: '\x01A\n\nB\n',
      files: [
        { path: odd, renamedFrom: 'old.txt', counts: { added: 1, removed: 1 } },
        { path: 'x.bin', status: 'M' },
      ],
    },
  ]);
  const patches = [];
  await readPatches(repo.root, ['log', '-1', '--format=%H', '-M', '-U0'], (_, files) => patches.push(...files));
  expect(patches[0]).toMatchObject({ path: odd, hunks: [{ lines: ['-e', '+E'] }] });
  expect(await git(repo.root, ['grep', '-hoI', 'E'])).toBe('E\n');
});

test("another user's repository is named as the cause, with the cure", async () => {
  const repo = twoAuthors();
  vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
  await expect(callInProcess(repo.root, 'analyzeContribution')).rejects.toThrow(/dubious ownership.*safe\.directory/);
  expect(JSON.stringify((await callInProcess(repo.root, 'surveyProject')).contributors)).toContain('safe.directory');
});

test('the branch of a reftable repository has its name', (context) => {
  const repo = new Folder();
  try {
    repo.git('init', '-q', '--ref-format=reftable', '-b', 'work');
  } catch {
    context.skip('reftables need git 2.45');
  }
  expect(currentBranch(findProject(repo.root))).toBe('work');
});
