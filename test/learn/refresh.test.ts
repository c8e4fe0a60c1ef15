import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { connect, exec, stoa } from '../support/product.ts';
import { Folder, LAUNCHER, scratch } from '../support/scratch.ts';
import {
  finish,
  hashesUnder,
  kindsOf,
  lockedProject,
  marksOf,
  moduleNamed,
  noteFor,
  SOURCES,
  submitReady,
} from './project.ts';

const CHECKLIST = 'Docs/learn/learn_checklist.md';
const INDEX = 'Docs/learn/file_learn_index.tsv';
const MANIFEST = 'Docs/learn/source_manifest.tsv';
const noteOf = (path: string) => `Docs/learn/files/${path}_learn.md`;
const unaccepted = (repo: Folder) =>
  Object.fromEntries(Object.entries(marksOf(repo)).filter(([, mark]) => mark !== '[x]'));

async function finished(files = SOURCES) {
  const project = await lockedProject(files);
  await finish(project.repo, project.call);
  return project;
}

test('after an edit, a rename, an addition and a deletion, only those and their folders reopen', async () => {
  const paths = ['a/one', 'a/two', 'b/three', 'b/four', 'c/five', 'c/six', 'd/seven', 'd/eight', 'd/e/nine', 'ten'];
  const { repo, call } = await finished(
    Object.fromEntries(paths.map((path) => [`${path}.ts`, moduleNamed(path.split('/').at(-1))])),
  );
  const before = hashesUnder(repo);
  await call('refreshManifest');
  expect(hashesUnder(repo)).toEqual(before);

  const carried = repo.read(noteOf('b/three.ts'));
  repo.git('mv', 'b/three.ts', 'b/third.ts');
  repo.write({ 'a/one.ts': moduleNamed('first'), 'c/five.ts': null, 'a/new.ts': moduleNamed('fresh') });
  const check = await stoa(repo.root, ['learn', 'status', '--check']);
  expect(check).toMatchObject({ code: 1, stdout: expect.stringContaining('b/three.ts became b/third.ts') });
  expect(await call('learnStatus')).toMatchObject({ stale: 4, complete: false });
  await expect(call('cleanupLearn')).rejects.toThrow(/not complete.*4 stale/);

  expect(await call('refreshManifest')).toMatchObject({
    changed: { paths: ['a/one.ts'] },
    renamed: { paths: ['b/third.ts'] },
    added: { paths: ['a/new.ts'] },
    retired: { paths: ['c/five.ts'] },
  });
  expect(unaccepted(repo)).toEqual({
    'a/new.ts': '[ ]',
    'a/one.ts': '[ ]',
    'b/third.ts': '[_]',
    'a/': '[ ]',
    'b/': '[ ]',
    'c/': '[ ]',
    './': '[ ]',
  });
  expect(repo.read(noteOf('b/third.ts'))).toBe(carried.replaceAll('b/three.ts', 'b/third.ts'));
  expect(hashesUnder(repo)['Docs/learn/.retired/files/c/five.ts_learn.md']).toBe(before[noteOf('c/five.ts')]);

  expect((await finish(repo, call)).sort()).toEqual(['./', 'a/', 'a/new.ts', 'a/one.ts', 'b/', 'c/']);
  const after = hashesUnder(repo);
  const differing = Object.keys(before).filter((path) => path.endsWith('_learn.md') && after[path] !== before[path]);
  expect(differing.sort()).toEqual([
    ...['a/', 'b/', 'c/', ''].map((folder) => `Docs/learn/${folder}current_folder_learn.md`),
    ...['a/one.ts', 'b/three.ts', 'c/five.ts'].map(noteOf),
  ]);
  expect((await stoa(repo.root, ['learn', 'status', '--check'])).code).toBe(0);
});

test('a fresh clone goes on from the committed files, also one checked out with CRLF', async () => {
  const { repo, call } = await lockedProject();
  await submitReady(repo, call);
  await call('reviewWork', { sourceId: 'src/price.ts', accept: true });
  await call('reviewWork', { sourceId: 'src/cart.ts', accept: false, reason: 'It misses the import.' });
  await call('claimWork', { worker: 'left behind' });
  repo.commit('Half way');
  const clone = new Folder();
  clone.git('clone', '-q', '-c', 'core.autocrlf=true', repo.root, '.');
  const there = await connect(clone.root);
  expect(await there.call('learnStatus')).toMatchObject({
    accepted: 1,
    provisional: 3,
    open: 4,
    stale: 0,
    claimed: 0,
    problems: [],
  });
  expect(clone.git('status', '--porcelain')).toBe('');
  const [item] = (await there.call('claimWork', { worker: 'w' })).items;
  expect(item).toMatchObject({ source_path: 'src/cart.ts', brief: expect.stringContaining('It misses the import.') });
  await there.call('submitWork', { worker: 'w', sourceId: item.source_id });
  await finish(clone, there.call);
  expect(await there.call('cleanupLearn')).toMatchObject({ files: 5 });
});

test("a person's edit is reported, goes to the master as it is, and is parked if rejected", async () => {
  const { repo, call } = await finished();
  const edited = `${repo.read(noteOf('src/price.ts'))}\nAsk accounts before you change the limit.\n`;
  repo.write({ [noteOf('src/price.ts')]: edited });
  const status = await call('learnStatus');
  expect([status.accepted, status.complete, kindsOf(status)]).toEqual([7, false, ['artifact_changed']]);
  await call('refreshManifest');
  expect((await call('listReviews')).items).toMatchObject([{ source_path: 'src/price.ts', edited: true }]);
  expect(await call('reviewWork', { sourceId: 'src/price.ts', accept: false, reason: 'No.' })).toMatchObject({
    parked: true,
  });
  expect((await call('claimWork', { worker: 'w' })).items).toEqual([]);
  expect(repo.read(noteOf('src/price.ts'))).toBe(edited);

  repo.write({ [noteOf('src/price.ts')]: edited.replace('accounts', 'finance') });
  await call('refreshManifest');
  expect((await stoa(repo.root, ['learn', 'review', 'src/price.ts', '--accept'])).stdout).toBe('[x] src/price.ts\n');
  expect(await call('learnStatus')).toMatchObject({ complete: true });
});

test('a typed [x] counts in no file, and a stray or deleted note fails the coverage', async () => {
  const { repo, call } = await lockedProject();
  await submitReady(repo, call);
  for (const name of [CHECKLIST, INDEX, MANIFEST]) repo.write({ [name]: repo.read(name).replace(/\[[ _]\]/g, '[x]') });
  const status = await call('learnStatus');
  expect([status.accepted, status.provisional, kindsOf(status)]).toEqual([0, 5, ['typed_mark']]);
  await finish(repo, call);
  repo.write({ [noteOf('src/other.ts')]: 'Stray.\n', [noteOf('README.md')]: null });
  expect(kindsOf(await call('learnStatus'))).toEqual(['artifact_missing', 'stray_artifact']);
});

test('files that a spreadsheet or an editor saved again keep every mark', async () => {
  const { repo, call } = await finished({ ...SOURCES, 'café.txt': 'A menu.\n' });
  const clean = hashesUnder(repo);
  const rows = (name: string) =>
    repo
      .read(name)
      .normalize('NFD')
      .replace('\t8\t', '\t8.00E+00\t')
      .trimEnd()
      .split('\n')
      .map((line) => line.split('\t'));
  const asSheet = (name: string) => {
    const [header, ...body] = rows(name);
    const lines = [header.map((cell) => cell.toUpperCase()), ...body.reverse(), header.map(() => '')];
    return `\ufeff${lines.map((cells) => cells.map((cell) => `"${cell.replace(/^0+$/, '0')}"`).join('\t')).join('\r\n')}\r\n`;
  };
  repo.write({
    [INDEX]: Buffer.from(asSheet(INDEX), 'utf16le'),
    [MANIFEST]: asSheet(MANIFEST),
    [CHECKLIST]: repo.read(CHECKLIST).replaceAll('- [x]', '* [X]').replaceAll('\n', '  \r\n'),
  });
  expect(await call('learnStatus')).toMatchObject({ complete: true, accepted: 9 });
  await call('refreshManifest');
  expect(hashesUnder(repo)).toEqual(clean);

  repo.write({ [MANIFEST]: repo.read(MANIFEST).replaceAll('\t', ','), [CHECKLIST]: null });
  expect(await call('learnStatus')).toMatchObject({
    accepted: 9,
    problems: [{ message: expect.stringContaining('tab-separated') }],
  });
  await call('refreshManifest');
  expect(hashesUnder(repo)).toEqual(clean);

  repo.write({ [INDEX]: repo.read(INDEX).replace('\n', '\n<<<<<<< HEAD\n') });
  await expect(call('refreshManifest')).rejects.toThrow(/file_learn_index\.tsv, line 2: a merge conflict/);
});

test('a source that changes while it is claimed or waits is never accepted', async () => {
  const { repo, call } = await lockedProject(SOURCES, { scope: ['src/tax'] });
  const [rate, zone] = (await call('claimWork', { worker: 'w' })).items;
  repo.write({ [rate.target_artifact]: noteFor(rate), [zone.target_artifact]: noteFor(zone) });
  await call('submitWork', { worker: 'w', sourceId: zone.source_id });
  repo.write({ 'src/tax/rate.ts': moduleNamed('vat'), 'src/tax/zone.ts': moduleNamed('area') });
  const submitted = await call('submitWork', { worker: 'w', sourceId: rate.source_id });
  const reviewed = await call('reviewWork', { sourceId: zone.source_id, accept: true });
  expect([submitted.mark, ...kindsOf(submitted), reviewed.mark, ...kindsOf(reviewed)]).toEqual([
    '[ ]',
    'source_changed',
    '[_]',
    'source_changed',
  ]);
  expect(await call('claimWork', { worker: 'w' })).toMatchObject({ items: [], stale: ['src/tax/rate.ts'] });
  await call('refreshManifest');
  expect((await call('claimWork', { worker: 'w' })).items).toHaveLength(2);
});

test('a link in the place of a record leads no write out of the project', async () => {
  const { repo, call } = await lockedProject();
  const outside = new Folder().write({ 'own.txt': 'Mine.\n' });
  repo.write({ [CHECKLIST]: null });
  symlinkSync(outside.path('own.txt'), repo.path(CHECKLIST));
  await expect(call('refreshManifest')).rejects.toThrow(/learn_checklist\.md leads outside/);
  expect(outside.read('own.txt')).toBe('Mine.\n');
});

const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', scratch()]).status === 0;

test.skipIf(!canMount)('a full disk is named, and loses no accepted work', async () => {
  const { repo } = await finished();
  const script = `
    mount -t tmpfs -o size=2m tmpfs "$1" && cp -r . "$1" && cd "$1" || exit 9
    echo '// more' >> src/price.ts
    cat /dev/zero > .git/filler 2>/dev/null
    node "$2" learn refresh; echo "exit $?" >&2
    rm .git/filler
    node "$2" learn refresh > /dev/null && node "$2" learn status --json`;
  const { stdout, stderr } = await exec('unshare', ['-rm', 'sh', '-c', script, 'sh', scratch(), LAUNCHER], repo.root);
  expect(stderr).toMatch(/the disk is full.*\nexit 1\n$/);
  expect(JSON.parse(stdout)).toMatchObject({ files: { accepted: 4, open: 1 }, problems: [] });
});
