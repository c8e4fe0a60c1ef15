import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { measureContribution } from '../../mcp-server/src/audit/team/contribution/measure.ts';
import { judgeShares } from '../../mcp-server/src/audit/team/contribution/verdict.ts';
import { call, connect, stoa } from '../support/product.ts';
import { Folder, scratch } from '../support/scratch.ts';
import { buildAgentHistory, historyBy, KNOWN, WORK } from './agent-history.ts';
import { moduleOfSize } from './styled-code.ts';

const MANIFEST = { 'package.json': '{"name":"x","bin":"main.js"}\n' };
const measure = ({ root }, entryPoints = []) => measureContribution(root, entryPoints, WORK);
const shares = ({ agent_contributions }, key = 'effective_pct') =>
  Object.fromEntries(agent_contributions.map((one) => [one.agent_label, one[key]]));

/** Ann writes `ann` reachable lines, Bo `bo`, and whatever else is in `extra`. */
function product(ann: number, bo: number, extra = {}) {
  const main = "import { a } from './a.js';\nimport { b } from './b.js';\na([]);\nb([]);\n";
  return historyBy([
    ['Ann', { ...MANIFEST, 'main.js': main, 'a.js': moduleOfSize('a', ann - 4) }],
    ['Bo', { 'b.js': moduleOfSize('b', bo), ...extra }],
  ]);
}

describe('verdicts', () => {
  test.each([
    ['balanced', 60, 40, {}, true],
    ['lopsided', 80, 20, {}, true],
    ['single_author_product', 95, 5, { 'unused.js': moduleOfSize('unused', 300) }, false],
    ['complementary', 95, 5, { 'test/a.test.js': moduleOfSize('check', 50) }, false],
  ])('%s', async (verdict, ann, bo, extra, multi_agency_effective) => {
    const section = await measure(product(ann, bo, extra));
    expect(section).toMatchObject({ verdict, multi_agency_effective, reachable_lines_total: 100, warnings: [] });
    expect(shares(section)).toEqual({ Ann: ann, Bo: bo });
  });

  test.each([
    [[700, 300], [0, 0], 'balanced', true],
    [[7001, 2999], [0, 0], 'lopsided', true],
    [[900, 100], [0, 0], 'lopsided', false],
    [[9001, 999], [0, 0], 'single_author_product', false],
    [[800, 100], [0, 100], 'complementary', true],
    [[800, 101], [0, 100], 'lopsided', true],
    [[800, 100], [100, 100], 'lopsided', true],
    [[800, 100], [300, 0], 'lopsided', true],
    [[600, 400], [0, 500], 'balanced', true],
    [[0, 0], [5, 5], 'balanced', false],
  ])('product %j and tests %j are %s', (lines, tests, verdict, multi_agency_effective) => {
    const holdings = lines.map((own, n) => ({ label: `c${n}`, product: own, tests: tests[n], all: own + tests[n] }));
    expect(judgeShares(holdings)).toMatchObject({ verdict, multi_agency_effective });
  });

  test('60/30/10 is balanced, and names the third', () => {
    const holdings = [60, 30, 10].map((own) => ({ label: `c${own}`, product: own, tests: 0, all: own }));
    expect(judgeShares(holdings).verdict_detail).toMatch(/At or under 10%: c10\.$/);
  });
});

describe('shares', () => {
  test('a Marcus run gives the figures that it was built with, over MCP', async () => {
    const server = await connect(buildAgentHistory().repo.root);
    expect(await server.call('analyzeContribution')).toMatchObject({
      ...KNOWN,
      set_apart: [{ label: 'Marcus', reason: 'orchestrator', commit_count: 6, blamed_lines: 4 }],
    });
  });

  test("an earlier audit's reports change no share, committed or not", async () => {
    const { repo } = buildAgentHistory();
    repo.write({ 'docs/audit-reports/notes.md': 'A line.\n'.repeat(50) });
    expect(await measure(repo)).toMatchObject({ ...KNOWN, warnings: [] });
    repo.commit('Keep the report', { author: 'Unicorn Developer 3 #1 <agent_unicorn_3_1@marcus.ai>' });
    expect(shares(await measure(repo), 'blame_pct')['Unicorn Developer 3']).toBe(7.7);
  });

  test('a run whose agents shared an identity gives the same figures', async () => {
    const section = await measure(buildAgentHistory(scratch(), { sharedIdentity: true }).repo);
    const expected = KNOWN.agent_contributions.map((one, n) => ({ ...one, agent_label: `agent_unicorn_${n + 1}` }));
    expect(section.agent_contributions).toMatchObject(expected);
  });

  test('an unused function in a reachable file is orphaned; other languages are not; data is not counted', async () => {
    const repo = product(50, 10, {
      'b.js': moduleOfSize('b', 10) + moduleOfSize('spare', 30),
      'tool.rb': 'puts 1\n'.repeat(20),
      'README.md': 'x\n'.repeat(15),
      Dockerfile: 'RUN x\n'.repeat(5),
      'test/b.test.js': moduleOfSize('check', 20),
      'test/fixture.json': '1\n'.repeat(500),
      'package-lock.json': '1\n'.repeat(500),
    });
    expect((await measure(repo)).agent_contributions[1]).toMatchObject({
      reachable_lines: 10,
      orphaned_lines: 30,
      not_analysed_lines: 20,
      blamed_lines: 100,
      contribution_categories: {
        product_code_pct: 60,
        test_code_pct: 20,
        infrastructure_pct: 5,
        documentation_pct: 15,
      },
    });
  });

  test('a product in another language is shared out whole, and says so', async () => {
    const section = await measure(
      historyBy([
        ['Ann', { 'a.rb': 'puts 1\n'.repeat(8) }],
        ['Bo', { 'b.rb': 'puts 2\n'.repeat(2) }],
      ]),
    );
    expect(section).toMatchObject({ verdict: 'lopsided', effective_basis: 'product_lines', orphaned_lines_total: 0 });
    expect(section.warnings).toEqual([expect.stringContaining('of all product code')]);
  });

  test('a history that lacks a deleted file loses the rewritten lines alone', async () => {
    const repo = product(60, 40, { 'old.js': 'gone\n' });
    const blob = repo.git('rev-parse', 'HEAD:old.js');
    repo.write({ 'old.js': null }).commit('Remove', { author: 'Ann <Ann@example.test>' });
    rmSync(repo.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`), { force: true });
    const section = await measure(repo);
    expect([shares(section), shares(section, 'rewritten_by_others')]).toEqual([{ Ann: 60, Bo: 40 }, {}]);
    expect(section.warnings).toEqual([expect.stringContaining('Rewritten lines are not counted')]);
  });

  test('many contributors come a page at a time', async () => {
    const { root } = historyBy(Array.from({ length: 22 }, (_, n) => [`c${n}`, { [`f${n}.rb`]: `puts ${n}\n` }]));
    const first = await call(root, 'analyzeContribution');
    const second = await call(root, 'analyzeContribution', { offset: first.next_offset });
    expect([
      first.contributor_count,
      Object.keys({ ...shares(first), ...shares(second) }).length,
      second.next_offset,
    ]).toEqual([22, 22, undefined]);
  });
});

describe('stoa audit contribution', () => {
  test('prints the verdict and a row for each contributor, and takes more entry points', async () => {
    const { repo } = buildAgentHistory();
    const { stdout } = await stoa(repo.root, ['audit', 'contribution']);
    expect(stdout).toMatch(/^balanced: /);
    expect(stdout).toMatch(/Unicorn Developer 2 +35\.0% +\S+ +42\.3% +25\.0% +35 +20 +5\n/);
    const more = await stoa(scratch(), ['audit', 'contribution', repo.root, '--entry', 'src/legacy.js', '--json']);
    expect(JSON.parse(more.stdout)).toMatchObject({ reachable_lines_total: 120, orphaned_lines_total: 0 });
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
  });

  test('says that the shares of a shallow clone are unreliable, until it is deepened', async () => {
    const clone = new Folder();
    clone.git('clone', '-q', '--depth=1', `file://${product(60, 40).root}`, '.');
    expect((await stoa(clone.root, ['audit', 'contribution'])).stdout).toMatch(/Warning: .*shallow clone.*unreliable/);
    clone.git('fetch', '-q', '--unshallow');
    const section = JSON.parse((await stoa(clone.root, ['audit', 'contribution', '--json'])).stdout);
    expect([shares(section), section.warnings]).toEqual([{ Ann: 60, Bo: 40 }, []]);
  });

  test.each([
    [[], /no git history/],
    [['nowhere'], /does not exist/],
  ])('refuses %j outside git', async (args, reason) => {
    expect(await stoa(scratch(), ['audit', 'contribution', ...args])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(reason),
    });
  });
});
