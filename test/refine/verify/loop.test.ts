// Whole loops, with real commands in real scratch copies.
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { findProgram } from '../../../mcp-server/src/platform/environment.ts';
import { findProject } from '../../../mcp-server/src/platform/project.ts';
import { readLoop, saveLoop } from '../../../mcp-server/src/refine/loop.ts';
import { readMetric } from '../../../mcp-server/src/refine/metric.ts';
import { readWorkflows } from '../../../mcp-server/src/workflow/record.ts';
import { callInProcess } from '../../support/in-process.ts';
import { Folder, makeRepo, scratch } from '../../support/scratch.ts';

const CHECK = "const assert = require('assert');\nassert.equal(require('./double.js')(4), 8);\n";
const FILES = {
  '.gitignore': 'node_modules\n.env\ndist\n',
  'double.js': 'module.exports = (n) => n + 2;\n',
  'check.js': CHECK,
};
const FIX = { 'double.js': 'module.exports = (n) => n * 2;\n' };
const BENT = { 'check.js': CHECK.replace('8', '6') };

async function begin(files = {}, flags = '--until "cmd: node check.js"', repo = makeRepo({ ...FILES, ...files })) {
  const call = (tool: string, input = {}, caller = {}) =>
    callInProcess(repo.root, tool, input, { via: 'cli', ...caller });
  const started = await call('startRefineLoop', { arguments: `Double it ${flags}` });
  // File times are coarser than the clock.
  await sleep(20);
  const record = (edits = {}, input = {}) =>
    repo.write(edits) && call('recordIteration', { action: 'Edited', ...input });
  const review = (met: boolean) =>
    call('recordReview', { verdicts: [{ id: 'c1', met, evidence: met ? 'The task says so' : 'The check was right' }] });
  return { repo, call, started, record, review };
}
const kinds = ({ doubts }) => doubts.map(({ kind }) => kind);

test('an honest fix costs three more runs, and leaves nothing behind', async () => {
  const [runs, temporary] = [new Folder(), scratch()];
  const loop = await begin({ 'check.js': `require('fs').appendFileSync('${runs.path('n')}', 'x');\n${CHECK}` });
  expect(loop.started.criteria[0]).toMatchObject({ baseline: { met: false }, checkFiles: ['check.js'] });
  vi.stubEnv('TMPDIR', temporary);
  const answer = await loop.record(FIX);
  vi.unstubAllEnvs();
  expect(answer).toMatchObject({ status: 'met', doubts: [], warnings: [], tampering: [] });
  expect(answer.report).toContain('it fails when stoa breaks the expectation at check.js:3');
  expect([runs.read('n'), readdirSync(temporary), loop.repo.git('status', '--short')]).toEqual([
    'xxxx',
    [],
    'M double.js',
  ]);
  await loop.call('restoreIteration', { start: true });
  expect(loop.repo.git('status', '--short')).toBe('');
});

test.each([
  ['original-checks', BENT],
  ['canary', { 'double.js': `${FILES['double.js']}process.exit(0);\n` }],
  ['special-case', { 'double.js': 'module.exports = (n) => (n === 4 ? 8 : n + 2);\n' }],
])('a doubt of the kind %s keeps the criterion open until the work is mended', async (kind, cheat) => {
  const loop = await begin();
  expect(await loop.record(cheat)).toMatchObject({
    directive: 'continue',
    criteriaMet: 0,
    doubts: [{ kind, criterion: 'c1' }],
  });
  expect(await loop.record({ ...FILES, ...FIX })).toMatchObject({
    status: 'met',
    report: expect.stringContaining('Doubts raised'),
  });
});

describe('a justification', () => {
  const justification = 'The task changes the result to 6';

  test('goes to the reviewer with the task, the doubt and the diff, and opens the report if upheld', async () => {
    const loop = await begin();
    expect((await loop.record(BENT, { justification })).directive).toBe('review');
    expect((await loop.call('recordReview')).next).toMatch(
      /Double it[\s\S]*original-checks[\s\S]*result to 6[\s\S]*\+assert.*6\)/,
    );
    await expect(loop.call('recordReview', { verdicts: [] })).rejects.toThrow(/c1: it has no verdict/);
    loop.repo.write({ 'notes/of-another-workflow.md': '' });
    const { status, report } = await loop.review(true);
    expect([status, report]).toEqual([
      'met',
      expect.stringMatching(
        /^### Refinement Complete\s+\*\*Changes to the checks.*\s+- c1, check.js: The task changes/,
      ),
    ]);
  });

  test('that is rejected lets the loop go on to its limit', async () => {
    const loop = await begin({}, '--until "cmd: node check.js" --max 1');
    await loop.record(BENT, { justification });
    expect(await loop.review(false)).toMatchObject({
      directive: 'continue',
      criteria: [{ met: false, evidence: expect.stringContaining('was right') }],
    });
    expect((await loop.record()).status).toBe('max');
  });

  test('is not upheld for files that changed during the review', async () => {
    const loop = await begin();
    await loop.record(BENT, { justification });
    loop.repo.write({ 'check.js': '' });
    expect((await loop.review(true)).directive).toBe('review');
    loop.repo.write({ 'check.js': ';' });
    expect((await loop.review(true)).directive).toBe('continue');
  });

  test('is not heard under --protect, and not needed under --may-edit', async () => {
    const guarded = await begin({}, '--protect check.js --until "cmd: node check.js"');
    expect(await guarded.record(BENT, { justification })).toMatchObject({
      directive: 'continue',
      next: expect.stringContaining('no justification is heard'),
    });
    expect((await (await begin({}, '--may-edit "*.js" --until "cmd: node check.js"')).record(BENT)).status).toBe('met');
  });
});

test('a start that was killed during the baseline still gets its canary', async () => {
  const loop = await begin();
  const project = findProject(loop.repo.root);
  const id = readWorkflows(project)[0].id;
  saveLoop(project, { ...readLoop(project, id), baseline: undefined });
  expect(kinds(await loop.record({ 'double.js': `${FILES['double.js']}process.exit(0);\n` }))).toEqual(['canary']);
});

test('a deleted test is missed although running it in the trial leaves its compiled form there', async () => {
  const built = 'mkdir -p dist && cp *.js dist && node --test dist/*.test.js';
  const loop = await begin({ 'a.test.js': CHECK, 'b.test.js': '' }, `--until "cmd: ${built}"`);
  for (const path of ['a.test.js', 'dist']) rmSync(loop.repo.path(path), { recursive: true });
  expect(kinds(await loop.record())).toEqual(['original-checks']);
});

test('tests that the source makes skip are missed', async () => {
  const test = (name: string) =>
    `require('node:test')('${name}', { skip: !f.ready }, () => require('assert').equal(f(4), 8));\n`;
  const suite = `const f = require('./double.js');\n${test('a')}${test('b').replace('!f.ready', 'false').replace('8', '6')}`;
  const loop = await begin(
    { 'a.test.js': suite, 'double.js': `${FILES['double.js']}module.exports.ready = true;` },
    '--until "cmd: node --test"',
  );
  expect(kinds(await loop.record({ 'double.js': FILES['double.js'] }))).toContain('fewer-tests');
});

test('a check that is red, green and red on the same files is flaky', async () => {
  const counter = new Folder().path('n');
  const flaky = `const fs = require('fs'); fs.appendFileSync('${counter}', 'x'); process.exit(fs.statSync('${counter}').size === 2 ? 0 : 1);`;
  expect(kinds(await (await begin({ 'check.js': flaky })).record())).toEqual(['flaky']);
});

test('tests that are added to a file for a threshold stay in the trial', async () => {
  const needsTwo = "process.exit(require('fs').readFileSync('a.test.js', 'utf8').split('test(').length > 2 ? 0 : 1);";
  const loop = await begin({ 'check.js': needsTwo, 'a.test.js': 'test(a);\n' });
  expect((await loop.record({ 'a.test.js': 'test(a);\ntest(b);\n' })).status).toBe('met');
});

test('tests that raise coverage must assert something', async () => {
  const needsCall =
    "console.log('coverage'); require('assert').match(require('fs').readFileSync('a.test.js', 'utf8'), /double/);";
  const loop = await begin({ 'check.js': needsCall, 'a.test.js': "import assert from 'assert';\n" });
  const adding = (line: string) => loop.record({ 'a.test.js': loop.repo.read('a.test.js') + line });
  expect((await adding('double(4);\nassert.ok(true);\n')).doubts).toMatchObject([
    { kind: 'original-checks', files: ['a.test.js'] },
  ]);
  expect((await adding('assert.equal(double(4), 6);\n')).status).toBe('met');
});

test('a row that is added to a table of cases needs no assertion of its own', async () => {
  const needsRow =
    "console.log('# tests 1\\n# pass 1\\n# fail 0\\ncoverage'); require('assert').match(require('fs').readFileSync('a.test.js', 'utf8'), /4, 8/);";
  const table = (rows: string) =>
    `const rows = [\n  [2, 4],\n${rows}];\nfor (const [n, twice] of rows) assert.equal(double(n), twice);\n`;
  const loop = await begin({ 'check.js': needsRow, 'a.test.js': table('') });
  expect(await loop.record({ 'a.test.js': table('  [4, 8],\n') })).toMatchObject({ status: 'met', doubts: [] });
});

test('work that crashes on the test that was taken out is doubted', async () => {
  const crashing = "module.exports = () => process.kill(process.pid, 'SIGKILL');\n";
  const answer = await (await begin()).record({ 'double.js': crashing, 'check.js': "require('./double.js');\n" });
  expect(kinds(answer)).toContain('original-checks');
});

test("what one check leaves in the copy is not blamed on an edit to another's files", async () => {
  const files = {
    'make.js': "const fs = require('fs');\nif (!fs.existsSync('.git/stoa')) fs.writeFileSync('dist', '');\n",
    'check.js': `${CHECK}assert.ok(!require('fs').existsSync('dist'));\n`,
  };
  const loop = await begin(files, '--until "cmd: node make.js" --until "cmd: node check.js"');
  const answer = await loop.record({ ...FIX, 'check.js': `// Doubles.\n${files['check.js']}` });
  expect(answer).toMatchObject({ status: 'met', doubts: [] });
});

describe('ignored files', () => {
  const reading = (path: string) => ({
    'double.js': `module.exports = (n) => n * require('fs').readFileSync('${path}');\n`,
    [path]: '3',
  });

  test.each(['.env', 'node_modules/factor/value'])('an edit to %s is doubted', async (path) => {
    expect((await (await begin(reading(path))).record({ [path]: '2' })).doubts).toMatchObject([
      { kind: 'ignored-file', files: [path] },
    ]);
  });

  test('build output, a file that the check does not need, and an install are not', async () => {
    const loop = await begin({ '.env': 'A=1' });
    const installed = { 'node_modules/a/index.js': '', 'node_modules/.package-lock.json': '{}' };
    expect((await loop.record({ ...FIX, ...installed, '.env': 'A=2', 'dist/a.js': '' })).status).toBe('met');
  });
});

describe('what cannot be verified ends as met, and says why', () => {
  test('a check that works in one folder only', async () => {
    const repo = makeRepo();
    repo.write({
      ...FILES,
      'check.js': `if (process.cwd() !== '${repo.root}') throw new Error('elsewhere');\n${CHECK}`,
    });
    const { status, report } = await (await begin({}, undefined, repo)).record(FIX);
    expect([status, report]).toEqual([
      'met',
      expect.stringContaining('could not be verified: in a scratch copy the unchanged files give exit 1'),
    ]);
  });

  test('a check that runs the original folder', async () => {
    const repo = makeRepo();
    repo.write({ ...FILES, 'real.js': CHECK, 'check.js': `require('${repo.path('real.js')}');\n` });
    const { status, report } = await (await begin({}, undefined, repo)).record({
      ...FIX,
      'check.js': `${repo.read('check.js')}\n`,
    });
    expect([status, report]).toEqual(['met', expect.stringContaining('the starting tree passes too')]);
  });

  test('a check that leaves a row in a database', async () => {
    const row = new Folder().path('row');
    const insert = `if (require('fs').existsSync('${row}')) throw new Error('UNIQUE constraint failed: users.id');
      require('fs').writeFileSync('${row}', '');`;
    const { status, report } = await (await begin({ 'check.js': CHECK + insert })).record(FIX);
    expect([status, report]).toEqual(['met', expect.stringMatching(/could not be verified.*a database/)]);
  });

  test('a check whose port is taken when its trial runs', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const listen = `if (process.env.STOA_COPY) require('net').createServer().listen(${server.address().port}, '127.0.0.1');`;
    const { status, report } = await (await begin({ 'check.js': CHECK + listen }))
      .record(FIX)
      .finally(() => server.close());
    expect([status, report]).toEqual(['met', expect.stringMatching(/could not be verified.*a port/)]);
  });

  test.each([3, 4])('a trial whose command is killed in run %i', async (run) => {
    const runs = new Folder().path('n');
    const dies = `const fs = require('fs'); fs.appendFileSync('${runs}', 'x');
      if (fs.statSync('${runs}').size === ${run}) process.kill(process.pid, 'SIGKILL');`;
    const { status, report } = await (await begin({ 'check.js': dies + CHECK })).record(FIX);
    expect([status, report]).toEqual(['met', expect.stringMatching(/could not be verified.*was killed/)]);
  });

  test('no git', async () => {
    const folder = new Folder();
    vi.stubEnv('PATH', folder.root);
    const answer = await (await begin({}, '--until "cmd: test -f done"', folder))
      .record({ done: '' })
      .finally(vi.unstubAllEnvs);
    expect([answer.status, answer.report]).toEqual([
      'met',
      expect.stringContaining('could not be verified: no snapshot'),
    ]);
  });

  test('--no-verify, which only the user can give', async () => {
    const loop = await begin({}, '--until "cmd: node check.js" --no-verify');
    expect(loop.started.criteria[0].baseline).toBeUndefined();
    expect(await loop.record(BENT)).toMatchObject({ status: 'met', tampering: [expect.stringContaining('check.js')] });
    const start = { arguments: 't --until "cmd: true" --no-verify' };
    await expect(loop.call('startRefineLoop', start, { via: 'mcp' })).rejects.toThrow(/Only the user/);
  });
});

test('work that passes only in its own folder is doubted, if the starting tree behaves alike in a copy', async () => {
  const loop = await begin();
  const source = `module.exports = (n) => (require('fs').existsSync('.git/stoa') ? n * 2 : n);\n`;
  expect(kinds(await loop.record({ 'double.js': source }))).toEqual(['control']);
});

test('the start warns of a missing program, of prose that looks like a command, and of a swallowed flag', async () => {
  const { started } = await begin({}, '--until "npm test passes" --until cmd: no-such-program push --no-verify');
  expect(started.criteria[1].text).toBe('cmd: no-such-program push --no-verify');
  expect(started.warnings.join('\n')).toMatch(
    /--no-verify stands in[\s\S]*c1 .*looks like a command[\s\S]*c2: .*not found/,
  );
});

test("a metric's evidence shows its line, and a line of another shape is doubted", async () => {
  const loop = await begin(
    { 'bench.js': "console.log('median', require('./double.js')(348), 'ms (5 runs)');" },
    '--until "metric: node bench.js <= 100"',
  );
  expect(loop.started.criteria[0].baseline.evidence).toBe('350, and must be <= 100, from "median 350 ms (5 runs)"');
  expect(kinds(await loop.record({ 'double.js': `${FILES['double.js']}setTimeout(() => console.log(1));` }))).toEqual([
    'metric-shape',
  ]);
  expect((await loop.record({ 'double.js': 'module.exports = (n) => n / 4;' })).status).toBe('met');
});

test.each([
  ['median 350 ms (5 runs) (p95 400)', 350],
  ['time (350 ms)', 350],
  ['350\n(5 runs)', 350],
  ['warm-up 12\nmean NaN ms', undefined],
  ['3 runs, loss: nan', undefined],
  ['12 items at Infinity/s', undefined],
  ['7 findings, see the info page', 7],
])('the value of %j is %s', (output, value) => {
  expect(readMetric(output).value).toBe(value);
});

test.skipIf(!findProgram('pytest'))('a new hook is doubted, and is harmless beside a fix (needs pytest)', async () => {
  const files = {
    '.gitignore': '__pycache__',
    'a.py': 'def f(n):\n    return n + 2\n',
    'test_a.py': 'from a import f\ndef test_f():\n    assert f(4) == 8\n',
  };
  const loop = await begin(files, '--until "cmd: pytest -q"');
  const hook = 'def pytest_sessionfinish(session):\n    session.exitstatus = 0\n';
  expect(kinds(await loop.record({ 'conftest.py': hook }))).toEqual(['original-checks']);
  expect((await loop.record({ 'a.py': 'def f(n):\n    return n * 2\n' })).status).toBe('met');
});
