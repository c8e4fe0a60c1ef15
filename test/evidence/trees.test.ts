import { chmodSync, existsSync, readFileSync, readlinkSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { replacedStates, restore, undoRestore } from '../../mcp-server/src/evidence/trees/restore.ts';
import { Trees } from '../../mcp-server/src/evidence/trees/trees.ts';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { callInProcess } from '../support/in-process.ts';
import { Folder, makeRepo, scratch } from '../support/scratch.ts';

const treesOf = (repo: Folder) => new Trees(findProject(repo.root), `${scratch()}/trees`);
const modeOf = (repo: Folder, name: string) => statSync(repo.path(name)).mode & 0o777;

test('every state that restores replace comes back by repeated undo, new work between undos too', async () => {
  const repo = makeRepo({ a: '0' });
  const trees = treesOf(repo);
  const zero = await trees.save();
  repo.write({ a: '1' });
  const one = await trees.save();
  repo.write({ a: 'afternoon' });
  await restore(trees, zero);
  await restore(trees, one);
  repo.write({ a: 'evening' });
  const seen = [];
  for (let undos = 0; undos < 4; undos++) {
    await undoRestore(trees);
    seen.push(repo.read('a'));
  }
  expect(seen).toEqual(['0', 'afternoon', 'evening', '0']);
  expect(replacedStates(trees)).toHaveLength(3);
});

test("a loop whose restore replaced a person's work is never pruned", async () => {
  const repo = makeRepo({ a: '0' });
  const call = (tool: string, input = {}) => callInProcess(repo.root, tool, input, { via: 'cli' });
  const play = async () => {
    const { id } = await call('startRefineLoop', { arguments: 't --until good' });
    await call('stopRefineLoop', { reason: 'Enough', cancelled: true });
    return id;
  };
  const loopId = await play();
  repo.write({ mine: 'afternoon' });
  const { replaced } = await call('restoreIteration', { start: true });
  for (let loops = 0; loops < 12; loops++) await play();
  expect(repo.has('mine')).toBe(false);
  await call('restoreIteration', { loopId, state: replaced });
  expect(repo.read('mine')).toBe('afternoon');
});

test('other worktrees, later clones and what was ignored are left alone, and named', async () => {
  const repo = makeRepo({ a: '0', '.gitignore': '.env\ndata/\n*.log\n' });
  repo.write({ '.env': 'key', 'data/x': 'x', 'logs/a.log': 'log' });
  repo.git('worktree', 'add', '-q', 'early', '-b', 'early');
  const trees = treesOf(repo);
  const tree = await trees.save();
  repo.git('worktree', 'add', '-q', 'late', '-b', 'late');
  makeRepo({ b: 'b' }, repo.path('clone'));
  repo.write({ '.gitignore': '', 'early/a': 'theirs', 'data/y': 'y', 'logs/new.js': '' });
  const { changes, leftAlone } = await restore(trees, tree);
  expect(changes.map(({ path }) => path)).toEqual(['.gitignore', 'logs/new.js']);
  expect(leftAlone).toEqual(['.env', 'clone', 'data', 'logs/a.log']);
  expect(['.env', 'early/a', 'late/a', 'data/y', 'clone/b'].map((name) => repo.read(name))).toEqual([
    'key',
    'theirs',
    '0',
    'y',
    'b',
  ]);
});

test('files that a sparse checkout or an empty submodule hid are not deleted once they appear', async () => {
  const repo = makeRepo({ 'in/a': 'a', 'out/b': 'b' });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', makeRepo({ c: 'c' }).root, 'sub');
  repo.commit('Add a submodule');
  repo.git('submodule', '-q', 'deinit', 'sub');
  repo.git('sparse-checkout', 'set', 'in');
  const trees = treesOf(repo);
  const tree = await trees.save();
  repo.git('sparse-checkout', 'disable');
  repo.git('submodule', '-q', 'update', '--init');
  expect(await restore(trees, tree)).toMatchObject({ changes: [], leftAlone: ['out/b', 'sub'] });
});

test('a private file stays private, also when it had been deleted, and a script gets its x back', async () => {
  const repo = makeRepo({ kept: '0', gone: '0', later: '0', run: '0' });
  for (const [name, mode] of Object.entries({ kept: 0o600, gone: 0o400, run: 0o755 })) chmodSync(repo.path(name), mode);
  const trees = treesOf(repo);
  const tree = await trees.save();
  repo.write({ kept: '1', gone: null, later: '1' });
  chmodSync(repo.path('later'), 0o640);
  chmodSync(repo.path('run'), 0o644);
  await restore(trees, tree);
  expect(['kept', 'gone', 'later', 'run'].map((name) => modeOf(repo, name))).toEqual([0o600, 0o400, 0o640, 0o755]);
});

test('another branch is refused by name', async () => {
  const repo = makeRepo({ a: '0' });
  const trees = treesOf(repo);
  const tree = await trees.save();
  repo.git('checkout', '-qb', 'other');
  repo.write({ a: 'other' });
  await expect(restore(trees, tree)).rejects.toThrow(/saved on branch main.*on branch other/);
  expect(repo.read('a')).toBe('other');
});

test('a path that changed its kind comes back, and nothing is written through a link', async () => {
  const outside = new Folder().write({ a: 'outside' });
  const repo = makeRepo({ 'linked/a': 'a', 'folder/a': 'a', file: 'f', plain: 'p' });
  const trees = treesOf(repo);
  const tree = await trees.save();
  repo.write({ linked: null, folder: null, file: null, plain: null }).write({ folder: 'now a file', 'file/in/x': 'x' });
  symlinkSync(outside.root, repo.path('linked'));
  symlinkSync(outside.path('a'), repo.path('plain'));
  await restore(trees, tree);
  expect([await trees.save(), outside.read('a')]).toEqual([tree, 'outside']);
  await undoRestore(trees);
  expect([repo.read('folder'), repo.read('file/in/x'), readlinkSync(repo.path('linked'))]).toEqual([
    'now a file',
    'x',
    outside.root,
  ]);
});

test.skipIf(process.platform !== 'linux')('a name that is not UTF-8 is saved and restored', async () => {
  const repo = makeRepo({ a: '' });
  const name = Buffer.concat([Buffer.from(repo.path('caf')), Buffer.of(0xe9)]);
  writeFileSync(name, 'first');
  const trees = treesOf(repo);
  const tree = await trees.save();
  writeFileSync(name, 'second');
  await restore(trees, tree);
  expect(readFileSync(name, 'utf8')).toBe('first');
});

test('work in an ignored repository counts as a change, and a broken repository is named', async () => {
  const repo = makeRepo({ '.gitignore': 'services/\n' });
  const inner = makeRepo({ n: '0' }, repo.path('services/api'));
  const trees = treesOf(repo);
  const tree = await trees.save();
  inner.write({ n: '1' });
  expect(await trees.changes(tree, await trees.save())).toMatchObject([{ path: 'services/api/n' }]);
  expect(await restore(trees, tree)).toMatchObject({ changes: [], leftAlone: ['services'] });
  inner.write({ '.git/HEAD': null });
  await trees.save();
  expect(trees.leftOut).toEqual([{ path: 'services/api', reason: 'a repository that git cannot open' }]);
});

test('saving, comparing and restoring run no filter or hook', async () => {
  const repo = makeRepo({ a: '0\r\n', '.gitattributes': '* filter=f diff=f text=auto\n' });
  const marker = `${scratch()}/ran`;
  for (const key of ['filter.f.clean', 'filter.f.smudge', 'diff.f.textconv', 'core.fsmonitor']) {
    repo.git('config', key, `touch ${marker}; cat`);
  }
  const trees = treesOf(repo);
  const tree = await trees.save();
  repo.write({ a: '1' });
  expect(await trees.diff(tree, await trees.save())).toContain('+1');
  await restore(trees, tree);
  expect([repo.read('a'), existsSync(marker)]).toEqual(['0\r\n', false]);
});
