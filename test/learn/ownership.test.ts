import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { callInProcess } from '../support/in-process.ts';
import { makeRepo } from '../support/scratch.ts';
import { lockedInProcess } from './in-process.ts';
import { finish, hashesUnder, marksOf, moduleNamed, noteFor, submitReady } from './project.ts';

const FILES = { 'src/cart.ts': moduleNamed('cart'), 'src/price.ts': moduleNamed('price') };
const NOTE = 'Docs/learn/files/src/cart.ts_learn.md';
const KEPT = 'Docs/learn/.retired/files/src/cart.ts_learn.md';

describe.skipIf(process.platform === 'win32')('a committed link', () => {
  test.each([
    ['Docs/learn/excluded_sources.tsv', '../../mine/file'],
    ['Docs/learn/route_decision.md', '../../mine/file'],
    ['Docs/learn/looper_log.jsonl', '../../mine/file'],
    ['Docs/learn/files', '../../mine'],
    ['Docs/learn/.pending', '../../mine'],
    ['Docs/learn', '../mine'],
  ])('at %s leads no write anywhere', async (link, target) => {
    const repo = makeRepo({ ...FILES, 'mine/file': 'Mine.\n', [link.replace(/[^/]*$/, '.gitkeep')]: '' });
    symlinkSync(target, repo.path(link));
    const before = hashesUnder(repo, 'mine');
    const call = (tool, input = {}) => callInProcess(repo.root, tool, input);
    const work = async () => {
      await call('lockManifest', { scope: ['src'] });
      await submitReady(repo, call);
      await call('reviewWork', { sourceId: 'src/cart.ts', accept: false });
      repo.write({ 'Docs/learn/files/src/price.ts_learn.md': null });
      await call('refreshManifest');
    };
    await expect(work()).rejects.toThrow(`${link} is a symbolic link to ${target}`);
    expect(hashesUnder(repo, 'mine')).toEqual(before);
  });
});

test("a file that already has the name of one of the run's own is kept", async () => {
  const { repo } = await lockedInProcess({ ...FILES, 'Docs/learn/excluded_sources.tsv': 'Mine.\n' });
  expect(repo.read('Docs/learn/.retired/excluded_sources.tsv')).toBe('Mine.\n');
});

describe("a person's work on an open item", () => {
  test.each(['refreshManifest', 'learnStatus'])('goes to the master and to no worker, after %s', async (tool) => {
    const { repo, call } = await lockedInProcess(FILES);
    repo.write({ [NOTE]: 'Mine.\n' });
    await call(tool);
    expect((await submitReady(repo, call)).map((item) => item.source_path)).toEqual(['src/price.ts']);
    expect([repo.read(NOTE), marksOf(repo)['src/cart.ts']]).toEqual(['Mine.\n', '[_]']);
  });

  test("is told from a worker's rejected draft", async () => {
    const { repo, call } = await lockedInProcess(FILES);
    await submitReady(repo, call);
    for (const sourceId of Object.keys(FILES)) await call('reviewWork', { sourceId, accept: false });
    repo.write({ [NOTE]: 'Mine.\n' });
    expect((await submitReady(repo, call)).map((item) => item.source_path)).toEqual(['src/price.ts']);
    expect([repo.read(NOTE), repo.has('Docs/learn/.retired')]).toEqual(['Mine.\n', false]);
  });

  test('is copied before a worker gets it, where its author cannot be told', async () => {
    const { repo, call } = await lockedInProcess(FILES);
    await submitReady(repo, call);
    await call('reviewWork', { sourceId: 'src/cart.ts', accept: false });
    repo.write({ [NOTE]: 'Mine.\n', '.git/stoa/learn/main/runtime.json': null });
    const [item] = await submitReady(repo, call);
    expect([repo.read(NOTE), repo.read(`Docs/learn/.retired/.drafts/${NOTE}`)]).toEqual([noteFor(item), 'Mine.\n']);
  });
});

test('claims that were cut short are forgotten, and damaged ones are named', async () => {
  const { repo, call } = await lockedInProcess(FILES);
  const path = '.git/stoa/learn/main/runtime.json';
  const whole = repo.read(path);
  repo.write({ [path]: JSON.stringify({ ...JSON.parse(whole), claims: [{ worker: 7 }] }) });
  await expect(call('claimWork', { worker: 'w' })).rejects.toThrow(/runtime\.json is damaged \(claims\.0/);
  repo.write({ [path]: whole.slice(0, 20) });
  expect((await call('claimWork', { worker: 'w' })).items).not.toEqual([]);
});

describe('a retired note', () => {
  async function retired() {
    const project = await lockedInProcess(FILES);
    await finish(project.repo, project.call);
    const note = project.repo.read(NOTE);
    project.repo.write({ 'src/cart.ts': null });
    await project.call('refreshManifest');
    expect([project.repo.has(NOTE), project.repo.read(KEPT)]).toEqual([false, note]);
    return { ...project, note };
  }

  test('comes back with its source, and needs no worker', async () => {
    const { repo, call, note } = await retired();
    repo.write(FILES);
    await call('refreshManifest');
    expect([repo.read(NOTE), repo.has('Docs/learn/.retired')]).toEqual([note, false]);
    expect(await finish(repo, call)).not.toContain('src/cart.ts');
    expect((await call('learnStatus')).complete).toBe(true);
  });

  test('comes back as a draft if its source has changed meanwhile', async () => {
    const { repo, call, note } = await retired();
    repo.write({ 'src/cart.ts': moduleNamed('cart', 'price') });
    await call('refreshManifest');
    expect([repo.read(NOTE), marksOf(repo)['src/cart.ts']]).toEqual([note, '[ ]']);
  });

  test('stays retired if a person has written another', async () => {
    const { repo, call, note } = await retired();
    repo.write({ ...FILES, [NOTE]: 'Mine.\n' });
    await call('refreshManifest');
    expect([repo.read(NOTE), repo.read(KEPT)]).toEqual(['Mine.\n', note]);
  });
});
