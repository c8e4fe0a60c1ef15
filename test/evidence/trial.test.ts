import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test, vi } from 'vitest';
import { Trees } from '../../mcp-server/src/evidence/trees/trees.ts';
import { describeMismatch } from '../../mcp-server/src/evidence/trial/control.ts';
import { TrialUnavailable, withTrial } from '../../mcp-server/src/evidence/trial/trial.ts';
import { findProgram } from '../../mcp-server/src/platform/environment.ts';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { Folder, makeRepo, ROOT, scratch, until } from '../support/scratch.ts';

const run = (trial, command: string) =>
  execFileSync('sh', ['-c', command], {
    cwd: trial.root,
    env: { ...process.env, ...trial.env },
    encoding: 'utf8',
  }).trim();

test("a workspace's links lead into the copy, and the original's packages are not written", async () => {
  const repo = makeRepo({ '.gitignore': 'node_modules\n.env\n', 'packages/lib/index.js': 'module.exports = "real"' });
  repo.write({
    '.env': 'KEY=1',
    'node_modules/.modules.yaml': 'mine',
    'node_modules/.vite/stale': '',
    'node_modules/dep/index.js': 'module.exports = "dep"',
  });
  symlinkSync('../packages/lib', repo.path('node_modules/lib'));
  symlinkSync(repo.path('packages/lib'), repo.path('node_modules/absolute'));
  const changes = { 'packages/lib/index.js': 'module.exports = "trial"' };
  const root = await withTrial(findProject(repo.root), changes, async (trial) => {
    expect(run(trial, `node -p "['lib', 'absolute', 'dep'].map(require).join()"`)).toBe('trial,trial,dep');
    expect(run(trial, 'cat .env; ls -A node_modules')).not.toContain('.vite');
    expect(run(trial, 'git status --short; git log --format=%s')).toBe('M packages/lib/index.js\nStart');
    run(
      trial,
      'echo x | tee node_modules/.modules.yaml node_modules/dep/index.js; echo x > .env; git commit -qam x --author "a <a@example.com>" || true',
    );
    await trial.reset();
    expect(run(trial, `node -p "require('lib')"`)).toBe('real');
    return trial.root;
  });
  expect([repo.read('node_modules/.modules.yaml'), repo.read('.env'), repo.git('log', '--format=%s')]).toEqual([
    'mine',
    'KEY=1',
    'Start',
  ]);
  expect(repo.read('node_modules/dep/index.js')).toBe('module.exports = "dep"');
  expect([existsSync(dirname(dirname(root))), repo.has('.git/stoa')]).toEqual([false, false]);
});

test.skipIf(!findProgram('python3')).each(['inside', 'outside'])(
  'an editable install %s the project runs the copy (needs python3)',
  async (place) => {
    const repo = makeRepo({ '.gitignore': '.venv\n', 'src/lib.py': 'where = "real"' });
    const venv = place === 'inside' ? repo.path('.venv') : join(scratch(), 'venv');
    execFileSync('python3', ['-m', 'venv', '--without-pip', venv]);
    const [version] = readdirSync(join(venv, 'lib'));
    new Folder(venv).write({ [`lib/${version}/site-packages/__editable__.lib.pth`]: repo.path('src') });
    await withTrial(findProject(repo.root), { 'src/lib.py': 'where = "trial"' }, async (trial) => {
      expect(run(trial, trial.translate(`${venv}/bin/python -c "import lib; print(lib.where)"`))).toBe('trial');
    });
    expect(repo.has('src/__pycache__')).toBe(false);
  },
);

test('a saved tree is laid out with files of another, in a folder that is no repository', async () => {
  const folder = new Folder().write({ a: 'old', b: 'old', c: 'old' });
  const trees = new Trees(findProject(folder.root), `${scratch()}/trees`);
  const old = await trees.save();
  folder.write({ a: 'new', b: 'new', d: 'new' });
  const changes = { a: { tree: old }, c: null, d: { tree: old } };
  await withTrial({ trees, tree: await trees.save() }, changes, async (trial) => {
    expect(run(trial, 'ls; cat a b')).toBe('a\nb\noldnew');
  });
});

test('with no git it says why there can be no trial', async () => {
  const project = findProject(new Folder().root);
  vi.stubEnv('PATH', project.root);
  const error = await withTrial(project, {}, async () => {}).catch((caught) => caught);
  vi.unstubAllEnvs();
  expect([error instanceof TrialUnavailable, error.message]).toEqual([true, expect.stringMatching(/git/)]);
});

test('a killed process leaves no copy behind', async () => {
  const [repo, work] = [makeRepo({ a: '' }), new Folder()];
  const contents = `import { withTrial } from './evidence/trial/trial.ts';
    withTrial({ root: process.cwd(), gitDir: process.cwd() + '/.git' }, {}, () => new Promise(() => { console.log('in'); setInterval(() => {}, 1000); }));`;
  const stdin = { contents, resolveDir: join(ROOT, 'mcp-server/src') };
  buildSync({ stdin, bundle: true, platform: 'node', outfile: work.path('trial.cjs'), logLevel: 'error' });
  mkdirSync(work.path('tmp'));
  const child = spawn(process.execPath, [work.path('trial.cjs')], {
    cwd: repo.root,
    env: { ...process.env, TMPDIR: work.path('tmp') },
  });
  await once(child.stdout, 'data');
  expect(readdirSync(work.path('tmp'))).toHaveLength(1);
  child.kill('SIGKILL');
  await until(() => readdirSync(work.path('tmp')).length === 0, 'the copy to go', 20_000);
});

test('a control fails where the copy behaves otherwise', async () => {
  const repo = makeRepo({ 'a.js': '' });
  await withTrial(findProject(repo.root), {}, async (trial) => {
    const control = (command: string) =>
      describeMismatch(
        trial,
        { exitCode: 0 },
        { exitCode: spawnSync(command, { shell: true, cwd: trial.root }).status },
      );
    expect(control('node a.js')).toBeUndefined();
    expect(control(`test "$(pwd)" = ${repo.root}`)).toMatch(/give exit 1, and in place exit 0/);
  });
});
