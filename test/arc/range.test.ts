import { readdirSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { stoa } from '../support/product.ts';
import { Folder, makeRepo, scratch } from '../support/scratch.ts';
import { makeProject, text } from './project.ts';

function threeCommits() {
  const repo = makeRepo({ 'a.md': text(40) });
  repo.write({ 'b.md': text(20, 'second') }).commit('pass-2');
  repo.write({ 'c.md': text(5, 'third') }).commit('pass-3');
  return repo;
}

test('a drain counted in subjects is BUG-FIXING and converging, whatever its changelog adds', async () => {
  const { repo, audit } = makeProject();
  const subjects = ['pass-7: the detector finds 270 hits', 'pass-8: 270 → 226 hits', 'pass-9: mop up: 226 → 0'];
  for (const [index, subject] of subjects.entries()) {
    repo.write({ [`guide-${index}.md`]: text(10, subject), 'CHANGELOG.md': text(85 * (index + 1)) }).commit(subject);
    repo.write({ 'sync.json': text(500, subject) }).commit('Sync');
  }
  repo.write({ 'guide-2.md': text(12, subjects[2]) }).commit('pass-9 again');
  const result = await audit('--range', 'HEAD~7..HEAD', '--match', 'pass-(\\d+)');
  expect(result.iterations).toMatchObject([
    { iteration: 7, backlog: 270, loc_added: 95, loc_effective: 10, tokens: null, duration_s: null, task_count: null },
    { iteration: 8, backlog: 226, findings_patched: 44 },
    { iteration: 9, backlog: 0, loc_effective: 12 },
  ]);
  expect(result).toMatchObject({
    arc_type_rationale: '3 of 3 modified files match bug-fix patterns across iters 7–9',
    verdict: 'converging',
    recommendation: 'keep-cron',
    notes: ['Left out 3 commits whose subject does not match.'],
  });
});

test('merges, renames, odd names, binary and generated files and submodules are counted as git counts them', async () => {
  const { repo, audit } = makeProject(makeRepo({ 'a.md': text(30), '.gitattributes': 'api.ts linguist-generated\n' }));
  repo.git('switch', '-qc', 'side');
  repo.write({ 'ünï "q"\tname.md': text(4, 'odd') }).commit('Side');
  repo.write({ 'logo.bin': Buffer.from([0, 1, 2]), 'api.ts': text(100, 'generated') }).commit('More');
  repo.git('switch', '-q', 'main');
  repo.git('merge', '-q', '--no-ff', 'side');
  repo.write({ 'a.md': null, 'b.md': text(31) }).commit('Rename');
  repo.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},library`);
  repo.git('commit', '-qm', 'Add a submodule');
  const result = await audit('--range', 'HEAD');
  expect(result.column('loc_effective')).toEqual([31, 4, 1, 0]);
  expect(result.column('files_created')).toEqual([2, 3, 0, 1]);
});

test('the edge of a shallow clone is unknown, and a range beyond it says how to deepen', async () => {
  const clone = new Folder();
  clone.git('clone', '-q', '--depth=2', pathToFileURL(threeCommits().root).href, '.');
  const { audit, arc } = makeProject(clone);
  const result = await audit('--range', 'HEAD');
  expect(result.column('loc_added')).toEqual([null, 5]);
  expect(result.notes.join()).toContain('shallow');
  expect((await arc('--range', 'HEAD~20..HEAD')).stderr).toContain('git fetch --unshallow');
});

test('a commit whose content the clone lacks is unknown, and the others are still counted', async () => {
  const { repo, audit } = makeProject(threeCommits());
  const blob = repo.git('rev-parse', 'HEAD:b.md');
  rmSync(repo.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
  expect((await audit('--range', 'HEAD')).column('loc_added')).toEqual([40, null, 5]);
});

test.each([
  [['--range', 'HEAD~20..HEAD'], 1, 'HEAD has 3 commits'],
  [['--range', 'HEAD..HEAD~1'], 1, 'holds no commits'],
  [['--range', 'a.md'], 1, 'Cannot read the range a.md'],
  [['--range=--output=x'], 2, 'is not a range'],
  [['--range', ' '], 2, '--range needs a value'],
  [['--match', '('], 2, 'not a valid pattern'],
  [['--match', 'pass-\\d+'], 2, 'needs a capture group'],
  [['--match', '(pass)'], 1, 'captures no number'],
  [['--match', 'iter (\\d+)'], 1, 'The latest is "pass-3"'],
  [['--range', 'HEAD', '--cron-id', 'a'], 2, 'not both'],
  [['--range', 'HEAD', '--html', 'a.md/page.html'], 1, 'a.md'],
])('%j exits %i with "%s"', async (args, code, message) => {
  expect(await stoa(threeCommits().root, ['arc', ...args])).toEqual({
    code,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('no repository and no commits are refused; one commit is too early', async () => {
  await expect(makeProject(new Folder()).audit('--range', 'HEAD')).rejects.toThrow('not in a git repository');
  await expect(makeProject(makeRepo()).audit('--range', 'HEAD')).rejects.toThrow('no commits yet');
  expect((await makeProject().audit('--range', 'HEAD')).rationale).toContain('too early');
});

test('more commits start no more git processes', async () => {
  const repo = threeCommits();
  async function processes(range: string) {
    const traces = scratch();
    await stoa(repo.root, ['arc', '--range', range], { env: { GIT_TRACE2: traces } });
    return readdirSync(traces).length;
  }
  const one = await processes('HEAD~1..HEAD');
  expect(one).toBeGreaterThan(0);
  expect(await processes('HEAD')).toBe(one);
});
