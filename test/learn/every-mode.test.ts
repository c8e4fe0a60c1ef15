// What holds in understand, transform and translate alike.
import { describe, expect, test } from 'vitest';
import { stoa } from '../support/product.ts';
import { lockedInProcess } from './in-process.ts';
import { kindsOf, noteFor } from './project.ts';

const PAGE = (name: string) =>
  `# The ${name} page\n\nThis page explains how the ${name} of the shop works for a new customer.\n`;
const FRENCH = '# La page du magasin\n\nCette page explique à un nouveau client comment fonctionne le magasin.\n';
const MODES = [
  { mode: 'understand', files: { 'src/a.txt': 'a\n', 'src/b.txt': 'b\n' }, write: noteFor },
  {
    mode: 'transform',
    targetLanguage: 'rb',
    files: { 'src/a.py': '_a = 1\n', 'src/b.py': '_b = 1\n' },
    write: () => 'a = 1\n',
  },
  {
    mode: 'translate',
    targetLanguage: 'fr',
    files: { 'src/a.md': PAGE('cart'), 'src/b.md': PAGE('till') },
    write: () => FRENCH,
  },
];

describe.each(MODES)('$mode', ({ files, write, ...request }) => {
  async function claimed() {
    const { repo, call } = await lockedInProcess(files, { ...request, scope: ['src'] });
    const { items } = await call('claimWork', { worker: 'w' });
    const submit = (item, text = write(item)) => {
      repo.write({ [item.target_artifact]: text });
      return call('submitWork', { worker: 'w', sourceId: item.source_id });
    };
    return { repo, call, items, submit };
  }

  test('conflict markers are refused at submission and at acceptance', async () => {
    const {
      repo,
      call,
      items: [item],
      submit,
    } = await claimed();
    const conflicted = `${write(item)}<<<<<<< HEAD\r\nb = 1\r\n=======\r\nb = 2\r\n>>>>>>> other\r\n`;
    expect(kindsOf(await submit(item, conflicted))).toEqual(['conflict_markers']);
    expect((await submit(item)).mark).toBe('[_]');
    repo.write({ [item.target_artifact]: conflicted });
    expect(kindsOf(await call('reviewWork', { sourceId: item.source_id, accept: true }))).toEqual(['conflict_markers']);
  });

  test("a rollback retires the run's work and record, and loses no edit of a person's", async () => {
    const { repo, call, items, submit } = await claimed();
    for (const item of items) await submit(item);
    const [own, edited] = items.map((item) => item.target_artifact);
    repo.write({ [edited]: 'Mine.\n' });
    const { removed, kept } = JSON.parse((await stoa(repo.root, ['learn', 'rollback', '--json'])).stdout);
    const isTransform = request.mode === 'transform';
    expect({ removed, kept }).toEqual(
      isTransform ? { removed: [own, edited], kept: [] } : { removed: [own], kept: [edited] },
    );
    expect([repo.has(own), repo.read(isTransform ? edited.replace('learn/', 'learn/.retired/') : edited)]).toEqual([
      false,
      'Mine.\n',
    ]);
    await expect(call('learnStatus')).rejects.toThrow(/No manifest is locked/);
  });
});

test('a rollback puts back the translation that a worker replaced', async () => {
  const files = { 'src/a.md': PAGE('cart'), 'fr/a.md': FRENCH };
  const request = {
    mode: 'translate',
    scope: ['src'],
    targetLanguage: 'fr',
    contract: { sourceRoot: 'src', outputRoot: 'fr' },
  };
  const { repo, call } = await lockedInProcess(files, request);
  await call('reviewWork', { sourceId: 'src/a.md', accept: true });
  repo.write({ 'src/a.md': PAGE('till') });
  await call('refreshManifest');
  await call('claimWork', { worker: 'w' });
  repo.write({ 'fr/a.md': FRENCH.replace('nouveau', 'futur') });
  expect((await call('submitWork', { worker: 'w', sourceId: 'src/a.md' })).mark).toBe('[_]');
  expect((await stoa(repo.root, ['learn', 'rollback'])).stdout).toContain('Restored fr/a.md');
  expect(repo.read('fr/a.md')).toBe(FRENCH);
});

test('a source that is about conflicts may have its markers carried over', async () => {
  const text = '=begin\n<<<<<<< HEAD\n=======\n>>>>>>> other\n=end\n';
  const { repo, call } = await lockedInProcess(
    { 'a.py': `"""\n${text}"""\n` },
    { mode: 'transform', targetLanguage: 'rb' },
  );
  const [item] = (await call('claimWork', { worker: 'w' })).items;
  repo.write({ [item.target_artifact]: text });
  expect((await call('submitWork', { worker: 'w', sourceId: 'a.py' })).problems).toEqual([]);
});
