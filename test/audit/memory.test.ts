// A later audit starts from the last report.
import { describe, expect, test } from 'vitest';
import { stoa } from '../support/product.ts';
import { Folder } from '../support/scratch.ts';
import { audited, BUG, begin, FIXED_BASKET, GHOST, INJECTION, REPRODUCED, SHOP, shop } from './shop.ts';
import { driveTo, inProcess } from './support.ts';

const SMELL = {
  ...BUG,
  line: 1,
  quote: 'MASK = 0xFF',
  kind: 'smell',
  severity: 'minor',
  description: 'An unexplained mask.',
};
const ids = (findings) => findings.map(({ id }) => id);
const filesToRead = async (call) => (await driveTo(call, 2)).facts.next_batch?.files.map(({ file }) => file) ?? [];
const reproducing = { 3: async (call) => (await call('reproduceFindings')) && { assessment: 'As promised.' } };

describe('a second audit', () => {
  test('reads what changed and what imports it, keeps ids, and calls only the mended finding fixed', async () => {
    const { repo } = await audited([BUG, INJECTION, GHOST, SMELL]);
    repo.write({ 'src/basket.js': `// Baskets.\n${FIXED_BASKET['src/basket.js']}` });
    const { call, started } = await begin('', repo);
    expect(started.carried).toEqual({ findings: 4, files: 1 });
    expect(await filesToRead(call)).toEqual(['src/basket.js', 'src/cli.js', 'test/basket.test.js']);
    const added = { ...SMELL, line: 5, quote: "text.split('x')", description: 'The separator is a bare letter.' };
    expect((await call('recordFindings', { findings: [added] })).accepted).toMatchObject([{ id: 'F5' }]);
    const { reports, final_message } = await driveTo(call, null);
    expect(final_message).toContain('1 fixed (F1), 1 new (F5)');
    const compared = await call('compareAudits');
    expect([compared.fixed, compared.new, compared.standing].map(ids)).toEqual([['F1'], ['F5'], ['F2', 'F3', 'F4']]);
    expect(await call('verifyReport')).toMatchObject({ problems: [] });
    expect((await stoa(repo.root, ['audit', 'render', reports.json, '--format', 'html'])).stdout).toContain(
      'Scores over time',
    );
  });

  test('lets the reproduction decide, whether or not the quoted line was touched', async () => {
    const { repo } = await audited([REPRODUCED], { steps: reproducing });
    const basket = SHOP['src/basket.js'];
    repo.write({ 'src/basket.js': basket.replace('sum += item.price', 'sum = sum + item.price') });
    const reworded = await audited([], { repo, steps: reproducing });
    expect(reworded.report.findings).toMatchObject([{ id: 'F1', line: 10, reproduction: { outcome: 'reproduced' } }]);
    expect(await reworded.call('verifyReport')).toMatchObject({ problems: [] });

    repo.write({ 'src/basket.js': repo.read('src/basket.js').replace('MASK, price', 'MASK, price: price * count') });
    const { call } = await begin('', repo);
    expect((await call('recordFindings', { fixed: [{ id: 'F1', reason: 'Trust me.' }] })).not_fixed).toHaveLength(1);
    expect((await driveTo(call, 6)).guidance).toContain('call reproduceFindings');
    expect((await call('reproduceFindings')).results).toMatchObject([{ id: 'F1', outcome: 'refuted', fixed: true }]);
    await driveTo(call, null);
    expect((await call('compareAudits')).fixed).toMatchObject([{ id: 'F1', why: 'Its reproduction passes.' }]);
  });

  test('keeps the spec review, and the verdict on a reproduced finding, but no other in a changed file', async () => {
    const evidence = { file: BUG.file, line: BUG.line, quote: BUG.quote };
    const repo = shop();
    const sceptic = inProcess(repo.root, { agentType: 'stoa:sceptic' });
    async function judge(call) {
      await call('reproduceFindings');
      for (const findingId of ['F1', 'F2'])
        await sceptic('judgeFinding', { findingId, verdict: 'upheld', reason: 'It holds.', evidence });
      return { assessment: 'The count is a broken promise.' };
    }
    await audited([REPRODUCED, { ...SMELL, severity: 'major' }], { repo, steps: { 3: judge } });
    const { call, started } = await begin('', repo.write({ [BUG.file]: `${SHOP[BUG.file]}// Changed.\n` }));
    expect(started.facts.to_read).toEqual(['src/basket.js', 'src/cli.js', 'test/basket.test.js']);
    expect((await driveTo(call, 6, { 3: () => ({}) })).guidance).toContain('"Examine findings F2."');
    const { reports } = await driveTo(call, null);
    expect(repo.read(reports.md.slice(repo.root.length))).toContain('The count is a broken promise.');
  });

  test("takes a reader's word for a fix only where code changed, and follows a renamed file", async () => {
    const old = { ...SMELL, file: 'src/old.js', quote: 'rate = 0.2', description: 'An unexplained rate.' };
    const { repo } = await audited([INJECTION, old]);
    repo.git('mv', 'src/old.js', 'src/rates.js');
    const { call } = await begin('', repo);
    const fixed = [{ id: 'F1', reason: 'The name is checked first.' }];
    expect((await call('recordFindings', { fixed })).not_fixed[0]).toContain('cannot be fixed');
    await driveTo(call, null);
    repo.write({ 'src/cli.js': `${SHOP['src/cli.js']}// Checked.\n` });
    const steps = { 1: async (next) => (await next('recordFindings', { fixed })) && {} };
    const { report } = await audited([], { repo, steps });
    expect([ids(report.changes.fixed), report.findings]).toMatchObject([['F1'], [{ id: 'F2', file: 'src/rates.js' }]]);
  });

  test('--fresh reads everything, and what it does not report is not rechecked', async () => {
    const { repo } = await audited([BUG, INJECTION]);
    const { call, started } = await begin('--fresh', repo);
    expect([started.carried, (await filesToRead(call)).length]).toEqual([{ findings: 0, files: 0 }, 4]);
    expect((await call('recordFindings', { findings: [INJECTION] })).accepted).toMatchObject([{ id: 'F2' }]);
    await driveTo(call, null);
    expect(await call('compareAudits')).toMatchObject({
      fixed: [],
      not_rechecked: [{ id: 'F1', still_in_tree: true }],
    });
  });

  test('a mini audit stands beside a full one, and proves no fix in a file that it did not read', async () => {
    const { repo, read } = await audited([BUG]);
    const full = read('json');
    const mini = await audited([], { typed: '--mini', repo: repo.write(FIXED_BASKET) });
    expect([read('json'), JSON.parse(read('index')).length]).toEqual([full, 2]);
    expect(mini.report.changes).toMatchObject({ fixed: [], not_rechecked: [{ id: 'F1' }] });
    const { report } = await audited([], { repo });
    expect([ids(report.changes.fixed), report.verification]).toMatchObject([
      ['F1'],
      { files_read: 3, files_carried: 1 },
    ]);
  });

  test.each([
    [
      'an older schema',
      ({ findings: _, memory: __, ...report }) => ({ ...report, schema_version: '1.0' }),
      0,
      'older schema',
    ],
    ['no hashes', ({ memory: _, ...report }) => report, 1, 'all are read again'],
    ['damage', ({ metadata }) => ({ metadata }), 0, 'cannot be read'],
  ])('after a report with %s says so', async (_, change, findings, note) => {
    const { repo, last, report } = await audited([BUG]);
    repo.write({ [last.reports.json.slice(repo.root.length)]: JSON.stringify(change(report)) });
    const { started } = await begin('', repo);
    expect([started.carried, started.warnings.join()]).toEqual([{ findings, files: 0 }, expect.stringContaining(note)]);
  });
});

test("--since reads a branch's changes, in a worktree that keeps the project's name", async () => {
  const repo = shop();
  const tree = new Folder(new Folder().path('feature'));
  repo.git('worktree', 'add', '-q', tree.root);
  repo.write({ 'src/cli.js': '// Changed on main.\n' }).commit('Main moves on');
  await expect(begin('--since main', tree)).rejects.toThrow('Nothing in');
  tree.write({ 'src/old.js': 'export const rate = 0.3;\n' }).commit('Raise the rate');
  for (const ref of ['nowhere', '"--output=x"'])
    await expect(begin(`--since ${ref}`, tree)).rejects.toThrow('names no commit');
  const { report } = await audited([], { typed: '--since main', repo: tree });
  expect(report).toMatchObject({
    metadata: { project_name: 'shop', since: 'main' },
    code_read: { files: [{ file: 'src/old.js' }] },
    verification: { files_read: 1, files_total: 4 },
  });
});

test('a dismissal survives moved lines, shows in SARIF, ends on its date, and cannot pass a new finding', async () => {
  const { repo, read } = await audited([BUG]);
  const base = new Folder().write({ 'base.json': read('json') }).path('base.json');
  await audited([INJECTION], { repo });
  const run = async (line: string, env = {}) => {
    const { code, stdout, stderr } = await stoa(repo.root, ['audit', ...line.split(' ')], { env });
    return `${code} ${stdout}${stderr}`;
  };
  expect(await run('gate --fail-on major')).toMatch(/^1 F2 critical src\/cli.js:6.*\nF1 major src\/basket.js:10/);
  expect(await run('dismiss F9 --reason x')).toMatch(/^1 .*F9 matches no finding/);
  expect(await run('dismiss F2 --reason x --until 2031-02-30')).toMatch(/^2 .*not a date/);
  expect(await run('dismiss F2 --reason x', { CLAUDECODE: '1' })).toMatch(/^1 .*Only the user/);
  expect(await run('dismiss F2 --reason Trusted --until 2999-01-01')).toMatch(/^0 Dismissed/);
  const { results } = JSON.parse((await run('render --format sarif')).slice(2)).runs[0];
  expect(results.map(({ suppressions }) => suppressions?.[0].justification)).toEqual(['Trusted', undefined]);

  repo.write({ 'src/cli.js': `// Moved.\n\n${SHOP['src/cli.js']}` });
  const { report, call } = await audited([], { repo });
  expect([report.issues.critical, report.scores.security.score]).toEqual([[], 4]);
  expect(report.findings[0]).toMatchObject({ id: 'F2', line: 8, dismissal: { reason: 'Trusted' } });
  expect(await call('verifyReport')).toMatchObject({ problems: [] });
  expect(await run('gate --fail-on critical')).toMatch(/^0 No open finding.*1 dismissed/);
  const onBranch = await run(`gate --fail-on minor --new-since ${base}`);
  expect(onBranch).toMatch(/^1 F2 critical[\s\S]*not honoured:\n.*Trusted\n1 new open finding/);

  const file = 'docs/audit-reports/dismissals.json';
  const [entry] = JSON.parse(repo.read(file));
  repo.write({
    [file]: JSON.stringify([
      { ...entry, until: '2001-01-01' },
      { ...entry, id: 'F8', file: 'gone.js' },
    ]),
  });
  expect(await run('gate --fail-on critical')).toMatch(
    /^1 F2[\s\S]*ended on 2001-01-01[\s\S]*F8 \(gone.js\) matches no finding/,
  );
});
