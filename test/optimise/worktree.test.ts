import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { isPlainNote } from '../../mcp-server/src/workflow/permissions.ts';
import { callInProcess } from '../support/in-process.ts';
import { Folder } from '../support/scratch.ts';
import { begin, costlyProject, GUARD, MINIMIZE, subjectsOf, work } from './project.ts';

const BRANCH = 'stoa/make-it-cheap';
const lanesOf = (path: string) => ['', '-2', '-3'].map((suffix) => new Folder(path + suffix));

describe('a worktree', () => {
  test("ends as a branch of the kept changes alone, and the user's tree stays theirs", async () => {
    const { repo } = costlyProject({ files: { '.gitignore': 'vendor/\n' } });
    repo.write({ 'vendor/lib.sh': 'true\n', 'notes.txt': 'unsaved\n' });
    const { started, folder, attempt, call } = await begin(
      repo,
      '--minimize ". vendor/lib.sh; sh bench.sh | tee out.txt" --worktree --max 2',
    );
    expect(started.warnings.join()).toMatch(/starts from your last commit.*notes.txt/);
    await attempt(work(800), 'Cache the total.');
    repo.write(work(7));
    await attempt(work(900), 'Sort first');
    folder.write({ ...work(400), 'helper.sh': '' });
    const { report } = await callInProcess(
      folder.root,
      'recordIteration',
      { action: 'Halve it' },
      { session: 'S', via: 'cli' },
    );

    expect(subjectsOf(repo, BRANCH)).toEqual(['Cache the total', 'Halve it']);
    expect(repo.git('log', '-1', '--format=%b', BRANCH)).toContain('40000 against 80000, 50.0% better');
    expect(repo.git('diff', '--name-only', 'main', BRANCH).trim().split('\n')).toEqual(['helper.sh', 'work.sh']);
    expect(report).toMatch(/`stoa\/make-it-cheap`, with 2 commits/);
    expect([existsSync(folder.root), repo.git('worktree', 'list').trim().split('\n').length]).toEqual([false, 1]);

    expect((await call('restoreIteration', { iteration: 1 })).folder).toBe(folder.root);
    expect(folder.read('work.sh')).toContain('cost=900');
    expect([repo.read('work.sh'), repo.read('notes.txt')]).toEqual([work(7)['work.sh'], 'unsaved\n']);
    expect(repo.git('status', '--porcelain').trim().split(/\n\s*/)).toEqual(['M notes.txt', 'M work.sh']);
  });

  test("a loop with no objective commits each iteration, through the user's filters and without an agent's commits", async () => {
    const { repo } = costlyProject({ files: { ...work(1, 40), '.gitattributes': 'secret.txt filter=upper\n' } });
    repo.git('config', 'filter.upper.clean', 'tr a-z A-Z');
    const { attempt, folder } = await begin(repo, `${GUARD} --branch fix`);
    folder.write(work(1, 41)).commit('wip');
    await attempt({ 'secret.txt': 'plain\n' }, 'Get closer');
    expect((await attempt(work(1), 'Get there')).status).toBe('met');
    expect([subjectsOf(repo, 'fix'), repo.git('show', 'fix:secret.txt').trim()]).toEqual([
      ['Get closer', 'Get there'],
      'PLAIN',
    ]);
  });

  test('a name that is taken is refused if the user chose it, and otherwise numbered', async () => {
    const { repo } = costlyProject();
    repo.git('branch', BRANCH);
    await expect(begin(repo, `${MINIMIZE} --branch ${BRANCH}`)).rejects.toThrow(/is taken/);
    const { warnings, worktree } = (await begin(repo, `${MINIMIZE} --worktree`)).started;
    expect([worktree.branch, warnings.join()]).toEqual([`${BRANCH}-2`, expect.stringContaining('is taken')]);
  });

  test('of parallel attempts only the best is kept, and all start again from it', async () => {
    const { repo } = costlyProject();
    const { folder, call } = await begin(repo, `${MINIMIZE} ${GUARD} --parallel 3`);
    const lanes = lanesOf(folder.root);
    for (const [at, files] of [work(900), work(700), work(100, 0)].entries()) lanes[at].write(files);
    const attempts = ['Small', 'Large', 'Wrong'].map((action) => ({ action }));
    const answer = await call('recordIteration', { action: 'Three ideas', attempts });
    expect(answer.objective).toMatchObject({ decision: 'kept', value: 70_000 });
    expect(answer.next).toMatch(/0: Small.*discarded.*worth trying on top[\s\S]*2: Wrong.*guard c1/);
    expect(lanes.map((lane) => lane.read('work.sh'))).toEqual(Array(3).fill(work(700)['work.sh']));
    expect(subjectsOf(repo, BRANCH)).toEqual(['Large']);
  });

  test('with no objective, the parallel attempt that meets most is the iteration', async () => {
    const { repo } = costlyProject({ files: work(1, 40) });
    const { folder, call } = await begin(repo, `${GUARD} --parallel 2`);
    lanesOf(folder.root)[1].write(work(1));
    const answer = await call('recordIteration', { action: 'Two', attempts: [{ action: 'Wait' }, { action: 'Mend' }] });
    expect([answer.status, subjectsOf(repo, BRANCH)]).toEqual(['met', ['Mend (Chosen over: Wait)']]);
  });
});

describe('steering', () => {
  test('a note reaches the agent, and a new criterion guards the next attempt', async () => {
    const { repo } = costlyProject();
    const { call, attempt } = await begin(repo, `${MINIMIZE} --budget 1h`);
    const { added } = await call('steerRefineLoop', {
      note: 'Try a table',
      until: ['cmd: sh check.sh'],
      budget: ['30min'],
    });
    expect(added.join('\n')).toMatch(/c1 is added[\s\S]*now 1.5h/);
    const answer = await attempt(work(5, 0));
    expect([answer.objective.decision, answer.next]).toEqual(['discarded', expect.stringContaining('- Try a table')]);
  });

  test('only a note is pre-approved, and an agent that stoa started may not steer', async () => {
    const { repo } = costlyProject();
    const { call } = await begin(repo, MINIMIZE);
    const approved = (input, session = 'S') =>
      isPlainNote(findProject(repo.root), session, 'mcp__plugin_stoa_stoa__steerRefineLoop', input);
    const inputs = [{ note: 'x' }, { note: 'x', until: ['cmd: x'] }, { budget: ['1h'] }, { max: 9 }];
    expect([...inputs.map((input) => approved(input)), approved({ note: 'x' }, 'other')]).toEqual([
      true,
      false,
      false,
      false,
      false,
    ]);
    await expect(call('steerRefineLoop', { budget: ['9h'] }, { via: 'cli', role: 'author' })).rejects.toThrow(
      /Only the user/,
    );
  });

  test('a loop that stopped goes on with more room, on a new branch if the user has taken the old one', async () => {
    const { repo } = costlyProject();
    const { call, attempt } = await begin(repo, `${MINIMIZE} --worktree --max 1`);
    await attempt(work(900), 'One');
    expect((await attempt(work(800), 'Two')).status).toBe('max');
    repo.git('switch', '-q', BRANCH);
    await call('restoreIteration', { iteration: 0 });
    expect((await call('steerRefineLoop', { note: 'More' })).next).toMatch(/cannot go on.*--max 1/);
    const typed = { name: 'refine-loop', arguments: '--steer --max 2' };
    expect((await call('startRefineLoop', { arguments: '' }, { typed })).next).toContain(`goes on in ${BRANCH}-2`);
    expect((await attempt(work(500), 'Three')).report).toContain('100000 → 50000');
    expect([subjectsOf(repo, BRANCH), subjectsOf(repo, `${BRANCH}-2`)]).toEqual([
      ['One', 'Two'],
      ['One', 'Two', 'Three'],
    ]);
  });

  test('a loop that was met goes on with a new criterion as its gap', async () => {
    const { repo } = costlyProject();
    const { call, attempt } = await begin(repo, GUARD);
    expect((await attempt({})).status).toBe('met');
    expect((await call('steerRefineLoop', { until: ['cmd: test -e done'] })).next).toContain('Close the gap in c2');
    expect(await attempt({ done: '' })).toMatchObject({ status: 'met', criteriaMet: 2 });
  });

  test("a stopped loop does not go on over the user's later work", async () => {
    const { repo } = costlyProject();
    const { call, attempt } = await begin(repo, `${MINIMIZE} --max 1`);
    await attempt({});
    await attempt({});
    repo.write({ 'notes.txt': 'a day of work\n' });
    expect((await call('steerRefineLoop', { max: 5 })).next).toMatch(/cannot go on.*notes.txt changed since/);
  });
});
