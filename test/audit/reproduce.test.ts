import { describe, expect, test } from 'vitest';
import { stoa } from '../support/product.ts';
import { Folder, makeRepo } from '../support/scratch.ts';
import { audited, BUG, begin, FIXED_BASKET, INJECTION, REPRODUCED, SHOP, shop } from './shop.ts';
import { driveTo, inProcess, SUMMARY } from './support.ts';

const command = (line: string, more = {}) => ({ kind: 'command', command: line, ...more });

async function outcomeOf(repro: object, { repo = shop(), finding = BUG, settings = {} } = {}) {
  const { call } = await begin('', repo);
  expect((await call('recordFindings', { findings: [{ ...finding, repro }] })).rejected).toEqual([]);
  const before = repo.git('status', '--porcelain', '--ignored');
  const { results } = await call('reproduceFindings', settings);
  expect(repo.git('status', '--porcelain', '--ignored')).toBe(before);
  return `${results[0].outcome}: ${results[0].detail}`;
}

describe('reproduceFindings', () => {
  const test2x3 = `import { total } from '../src/basket.js';
if (total([{ count: 2, price: 3 }]) !== 6) throw new Error('undercharged');`;
  const printsTotal = `import { total } from '../src/basket.js';
const sum = total([{ count: 3, price: 2 }]);
console.log(sum);
process.exit(sum === 6 ? 0 : 1);`;

  test.each([
    ['a wrong answer', REPRODUCED.repro, /^reproduced/],
    [
      'a new test',
      { probe: command('node test/new.js'), shows: 'undercharged', files: { 'test/new.js': test2x3 } },
      /^reproduced/,
    ],
    [
      'a number that any stack trace holds',
      { probe: command('node test/new.js'), shows: '2', files: { 'test/new.js': printsTotal } },
      /^reproduced/,
    ],
    ['a rigged stack trace', { probe: command('echo "  at boom"; exit 1'), shows: 'boom' }, /not depend/],
    ['a probe that passes', { probe: command('node src/cli.js x 1x3', { expectText: '3' }), shows: 'NaN' }, /^refuted/],
    [
      'a rigged failure',
      { probe: command('echo boom > x.txt; cat x.txt; exit 1'), shows: 'boom' },
      /^inconclusive.*not depend on src\/basket/,
    ],
    ['a search of the text', { probe: command('! grep "sum +=" src/basket.js'), shows: 'sum +=' }, /not depend/],
    [
      'a failure that happens once',
      { probe: command('test -f m || { touch m; echo boom; exit 1; }'), shows: 'boom' },
      /not depend/,
    ],
    ['another failure', { ...REPRODUCED.repro, shows: '6' }, /^inconclusive.*without showing "6"/],
    ['a missing program', { probe: command('no-such-tool'), shows: 'not found' }, /^inconclusive.*not installed/],
  ])('%s', async (_, repro, outcome) => {
    expect(await outcomeOf(repro)).toMatch(outcome);
  });

  test("a hang is stopped, and an absolute path does not reach the user's tree", async () => {
    const repo = shop();
    const repro = { probe: command(`touch ${repo.path('made')}; echo boom; sleep 600`), shows: 'boom' };
    expect(await outcomeOf(repro, { repo, settings: { timeoutSeconds: 1 } })).toMatch(
      /^inconclusive.*time limit of 1 s/,
    );
  });

  test('a request is sent to a server that runs in the copy', async () => {
    const repo = makeRepo({
      'package.json': '{"scripts": {"start": "node server.js"}}',
      'server.js': "require('http').createServer((_, res) => res.end('total ' + (2 + 3))).listen(0, '127.0.0.1');\n",
    });
    const finding = { ...BUG, file: 'server.js', line: 1, quote: '2 + 3' };
    const repro = { probe: { kind: 'http', url: '/', expectText: 'total 6' }, shows: 'total 5' };
    const settings = { start: [{ command: 'node server.js', kind: 'server' }] };
    expect(await outcomeOf(repro, { repo, finding, settings })).toMatch(/^reproduced/);
  });

  test('it works outside git', async () => {
    const { call } = await begin('', new Folder().write(SHOP));
    await call('recordFindings', { findings: [REPRODUCED] });
    expect((await call('reproduceFindings')).results).toMatchObject([{ outcome: 'reproduced' }]);
  });

  test("it works in one folder of a repository, whose SARIF has the repository's paths", async () => {
    const repo = makeRepo(Object.fromEntries(Object.entries(SHOP).map(([path, text]) => [`apps/shop/${path}`, text])));
    const { call } = await begin('apps/shop', repo);
    await call('recordFindings', { findings: [REPRODUCED] });
    expect((await call('reproduceFindings')).results).toMatchObject([{ outcome: 'reproduced' }]);
    const { reports, final_message } = await driveTo(call, null, { 8: () => ({ ...SUMMARY, formats: ['sarif'] }) });
    expect(final_message).toContain('"cmd: cd apps/shop && npm run test"');
    expect((await stoa(repo.root, ['audit', 'reproduce', '--report', reports.json])).stdout).toMatch(/^fails {2}F1/);
    const [{ results, tool }] = JSON.parse(repo.read(reports.sarif.slice(repo.root.length))).runs;
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe('apps/shop/src/basket.js');
    expect(tool.driver.rules).toMatchObject([
      { fullDescription: { text: expect.any(String) }, help: { text: expect.any(String) } },
    ]);
  });

  test.each(['src/cli.js', '../outside.js', '.git/hooks/x'])('a reproduction cannot write %s', async (path) => {
    const { call } = await begin();
    const repro = { ...REPRODUCED.repro, files: { [path]: '' } };
    expect((await call('recordFindings', { findings: [{ ...BUG, repro }] })).rejected).toHaveLength(1);
  });

  test('it runs only what the user was shown, and the auditor cannot undo a proof alone', async () => {
    const { repo, call } = await begin();
    await call('recordFindings', { findings: [REPRODUCED] });
    const other = { probe: command('true'), shows: 'x' };
    await expect(call('reproduceFindings', { probes: { F1: other } })).rejects.toThrow('not what the user was shown');
    await expect(call('reproduceFindings', { ids: ['F7'] })).rejects.toThrow('no finding F7');
    await call('reproduceFindings');
    await call('recordFindings', { findings: [{ ...BUG, repro: other }] });
    expect((await call('auditStatus', { findingIds: ['F1'] })).facts.findings).toMatchObject([
      { repro: REPRODUCED.repro, reproduction: { outcome: 'reproduced', output: '3' } },
    ]);
    const verdict = {
      findingId: 'F1',
      verdict: 'refuted',
      reason: 'No.',
      evidence: { file: BUG.file, line: 10, quote: BUG.quote },
    };
    await expect(inProcess(repo.root, { via: 'mcp' })('judgeFinding', verdict)).rejects.toThrow('stoa:sceptic');
  });
});

test('a product behind a launcher is built, sees no state file, and is rebuilt for a reproduction', async () => {
  const repo = makeRepo({
    '.gitignore': 'dist\n',
    'package.json': JSON.stringify({
      name: 'ls',
      bin: 'bin/ls.js',
      scripts: { build: 'mkdir -p dist && cp src/ls.js dist' },
    }),
    'bin/ls.js': "require('../dist/ls.js');\n",
    'src/ls.js':
      "console.log('files:', require('fs').readdirSync('.', { recursive: true }).filter((f) => /\\.md$/.test(f)).length);\n",
  });
  const { call } = await begin('--mini', repo);
  await driveTo(call, 4.5);
  const probes = [command('node bin/ls.js', { feature: 'Lists', expectText: 'files: 0' })];
  const { app_starts, observations } = await call('smokeTest', { probes });
  expect([app_starts, observations.at(-1).outcome]).toEqual([true, 'passed']);

  repo.write({ 'dist/ls.js': "console.log('files: 9');\n" });
  const repro = { probe: command('node bin/ls.js', { expectText: 'files: 9' }), shows: 'files: 0' };
  await call('recordFindings', { findings: [{ ...BUG, file: 'src/ls.js', line: 1, quote: 'console.log', repro }] });
  expect((await call('reproduceFindings')).results).toMatchObject([{ outcome: 'reproduced' }]);
});

test("the loop's command runs a reproduction only with a permit for that content in that clone", async () => {
  const { repo, last } = await audited([REPRODUCED, INJECTION]);
  expect(last.final_message).toMatch(
    /"cmd: .*stoa audit reproduce F1 [^\n]*"[\s\S]*"cmd: npm run test"[\s\S]*not permitted/,
  );
  expect(last.final_message).toContain('--until "Fixed in src/cli.js:6');
  const run = async (cwd: string, ...args: string[]) => {
    const { code, stdout, stderr } = await stoa(cwd, ['audit', 'reproduce', 'F1', ...args]);
    return `${code} ${stdout}${stderr}`;
  };
  expect(await run(repo.root)).toMatch(/^1 .*not permitted/);
  expect(await run(repo.root, '--list')).toContain(REPRODUCED.repro.probe.command);
  expect(await run(repo.root, '--allow')).toMatch(/^1 fails[\s\S]*Multiply/);
  repo.write(FIXED_BASKET).commit('Fix');

  const [worktree, clone] = [new Folder().path('tree'), new Folder().path('clone')];
  repo.git('worktree', 'add', '-q', worktree);
  repo.git('clone', '-q', '.', clone);
  repo.write({ 'src/basket.js': SHOP['src/basket.js'] });
  expect(await run(worktree, '--report', last.reports.json)).toMatch(/^0 passes/);
  expect(await run(clone)).toMatch(/^1 .*not permitted/);
  const name = last.reports.json.slice(repo.root.length);
  repo.write({ [name]: repo.read(name).replace('x 2x3', 'x 6x6') });
  expect(await run(repo.root)).toMatch(/^1 .*not permitted/);
});
