// The artifacts, and verify, compare and render.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import AjvDraft4 from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { beforeAll, describe, expect, test } from 'vitest';
import { RENDERERS } from '../../mcp-server/src/audit/report/artifacts.ts';
import { stoa } from '../support/product.ts';
import { Folder, ROOT } from '../support/scratch.ts';
import { audited, BUG, GHOST, INJECTION, NOT_BUILT, SHOP, shop } from './shop.ts';
import { SUMMARY } from './support.ts';

const INDEX = 'docs/audit-reports/audit-index.json';
const ALL_FORMATS = { 8: () => ({ ...SUMMARY, strengths: ['Short.'], formats: ['html', 'sarif'] }) };
const headings = (markdown: string) => [...markdown.matchAll(/^## (.*)/gm)].map((match) => match[1]);

function errorsOf(validator, schema, value) {
  const validate = addFormats(validator).compile(schema);
  return validate(value) ? [] : validate.errors;
}

let full: Awaited<ReturnType<typeof audited>>;
let mini: typeof full;
beforeAll(async () => {
  const smells = ['Naming', 'Rounding', 'Nesting'].map((description) => ({ ...BUG, kind: 'smell', description }));
  const recommendations = [1, 2, 3, 4].map((number) => ({ description: `Step ${number}.`, scope: 'project' }));
  full = await audited([BUG, GHOST, NOT_BUILT, INJECTION], { steps: ALL_FORMATS });
  mini = await audited([BUG, GHOST, ...smells, INJECTION], {
    typed: '--mini',
    steps: { 8: () => ({ ...SUMMARY, recommendations }) },
  });
});

test('the JSON passes the published schema, which can fail, and holds no null', async () => {
  const schema = JSON.parse((await stoa(ROOT, ['audit', 'schema'])).stdout);
  const check = (report) => errorsOf(new Ajv({ strict: false }), schema, report);
  expect([check(full.report), check(mini.report)]).toEqual([[], []]);
  expect(check({ ...full.report, scores: {} })).not.toEqual([]);
  expect(full.read('json')).not.toMatch(/: null/);
});

test('every finding is under its dimension, and the grave and the dead in issues too', () => {
  const { scores, issues } = full.report;
  const listed = Object.entries(scores).flatMap(([key, { findings = [] }]) =>
    findings.map(({ id, severity }) => `${key} ${id} ${severity}`),
  );
  expect(listed).toEqual([
    'code_quality F2 info',
    'correctness_reliability F1 warning',
    'completeness F3 warning',
    'security F4 error',
  ]);
  expect(issues).toMatchObject({ critical: [{ id: 'F4' }], ghost_code: [{ id: 'F2' }], cross_agent: [] });
});

test('the SARIF passes the 2.1.0 schema', () => {
  const path = join(ROOT, 'test/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const check = (log) =>
    errorsOf(new AjvDraft4({ strict: false, unicodeRegExp: false }), JSON.parse(readFileSync(path, 'utf8')), log);
  const log = JSON.parse(full.read('sarif'));
  expect(check(log)).toEqual([]);
  expect(check({ ...log, runs: [{}] })).not.toEqual([]);
  expect(log.runs[0].results.map(({ level }) => level)).toEqual(['error', 'warning', 'warning', 'note']);
});

test.each(['md', 'html', 'sarif'])('the %s is a function of the JSON alone', async (format) => {
  const elsewhere = new Folder().write({ 'r.json': full.read('json') });
  await stoa(elsewhere.root, ['audit', 'render', 'r.json', '-o', `r.${format}`], { env: { TZ: 'Asia/Tokyo' } });
  expect(elsewhere.read(`r.${format}`)).toBe(full.read(format));
});

test("the order of a report's keys changes nothing", async () => {
  const report = structuredClone(full.report);
  const details = { Zed: 'tabs', Ann: 'mixed', 7: 'mixed', Bo: 'spaces' };
  report.metadata.project_type = 'data_pipeline';
  Object.assign(report.scores, { reliability: report.scores.testing, observability: report.scores.testing });
  Object.assign(report.authorship_cohesiveness, {
    assessed: true,
    signals: [
      { signal_name: 'whitespace_formatting', divergent: true, details, furthest_apart: ['Zed', 'Bo'] },
      { signal_name: 'comment_style', divergent: false, details },
    ],
  });
  const reversed = JSON.parse(JSON.stringify(report), (_key, value) =>
    value.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
  expect(RENDERERS.md(reversed)).toBe(RENDERERS.md(report));
  expect(RENDERERS.md(report)).toContain('**Zed**: tabs; **Bo**: spaces |');
});

test('a critical security finding leads the report, though the lens gives security no weight', () => {
  expect(full.report.scores.security.weight).toBe(0);
  expect(full.read('md').split('\n## ')[0]).toMatch(
    /Critical security finding:\*\* F4[\s\S]*Commit[\s\S]*\| F4 .*src\/cli.js:6/,
  );
  expect(full.read('md')).toContain('gives Security no weight');
  expect(mini.read('md').split('\n## ')[0]).toContain('**Critical security finding:** F6');
  expect(/\*\*F\d\*\*/.exec(mini.read('md'))[0]).toBe('**F6**');
});

test('the full Markdown has its sections in order', () => {
  expect(headings(full.read('md'))).toEqual([
    'Executive Summary',
    'Proved Findings',
    'Argued Findings',
    'Recommendations',
    'Scores',
    'Runtime Smoke Test',
    'Test Suite',
    'Code and Spec Review',
    'Notable Strengths',
    'Agent/Developer Grades',
    'How This Audit Was Checked',
  ]);
  expect(full.read('md')).toMatch(/## Proved Findings[\s\S]*F2\*\*[\s\S]*## Argued Findings[\s\S]*F1\*\*/);
  expect(full.read('md').split(INJECTION.quote)).toHaveLength(2);
  expect(full.read('md')).not.toMatch(/marcus|tmux|None found/i);
});

test('a mini report leaves out what it did not assess, and shows five findings and three recommendations', () => {
  const markdown = mini.read('md');
  expect(headings(markdown)).toEqual(['Scores', 'Runtime Smoke Test', 'Top Findings', 'Recommendations']);
  expect([markdown.match(/\*\*F\d\*\*/g).length, markdown.match(/Step \d/g).length]).toEqual([5, 3]);
  expect(Object.keys(mini.report)).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/^(authorship|agent_grades)/)]),
  );
});

test('a fullstack report lists front-end issues apart', async () => {
  const repo = shop({ 'web/App.jsx': 'export const App = () => <img src="a.png" />;\n' });
  const page = { ...BUG, file: 'web/App.jsx', line: 1, quote: '<img src="a.png" />' };
  const { report, read } = await audited([BUG, page], { repo, typed: '--type fullstack' });
  expect(report.issues.front_end).toMatchObject([{ id: 'F2' }]);
  expect(read('md')).toMatch(/## Front-End Issues\s+.*: F2\./);
});

test('text from the project or the model stays text', () => {
  const text = '</pre><script>alert(1)</script> | a\n## Forged\n```\n[x](y)';
  const report = structuredClone(full.report);
  report.metadata.project_name = text;
  report.scores.testing.justification = text;
  Object.assign(report.findings[0], { description: text, file: text, excerpt: { first_line: 1, text } });
  expect(RENDERERS.html(report)).not.toMatch(/<script|<link|src=|href="[^#]/);
  const markdown = RENDERERS.md(report);
  expect(headings(markdown)).toEqual(headings(full.read('md')));
  expect(markdown).toMatch(/^\| Testing .*\\<script>.* \\\| a ## Forged .* \|$/m);
});

test("the model's backticks mark code, and each finding that the page cites is a link to its card", () => {
  const report = structuredClone(full.report);
  Object.assign(report.scores.testing, { justification: 'No test of `a<b|c`.', cited_findings: ['F1'] });
  expect(RENDERERS.md(report)).toContain('| No test of `a<b\\|c`. (F1) |');
  const page = RENDERERS.html(report);
  expect(page).toContain('No test of <code>a&#60;b|c</code>. (<a href="#F1">F1</a>)');
  for (const [, id] of page.matchAll(/href="#([^"]+)"/g)) expect(page.split(` id="${id}"`)).toHaveLength(2);
});

describe('the index', () => {
  test('has an entry with every key', () => {
    const date = full.report.metadata.audit_date;
    expect(JSON.parse(full.repo.read(INDEX))).toEqual([
      {
        project_name: 'shop',
        audit_date: date,
        report_json: `shop-${date}.json`,
        report_md: `shop-${date}.md`,
        project_type: 'cli_tool',
        inferred_contributors: 1,
        parallel_work: false,
        orchestration_system: 'none',
        weighted_score: 3.8,
        weighted_grade: 'B',
        cohesiveness_verdict: 'not_assessed',
        total_loc: 30,
        total_files: 6,
        languages: ['JavaScript'],
        critical_issue_count: 1,
        ghost_code_count: 1,
        process_evidence_available: false,
        instruction_quality_issues: 0,
        root_cause_attributions: 0,
      },
    ]);
  });

  test.each(['[{"project_name": "shop",', '{"audits": []}'])(
    'that is corrupt (%s) is kept, and can be caught up',
    async (text) => {
      const { repo, last } = await audited([], { repo: shop({ [INDEX]: text }), typed: '--mini' });
      expect(repo.read(INDEX)).toBe(text);
      expect(last.final_message).toMatch(/is corrupt.*stoa.* audit render --format index/);
      repo.write({ [INDEX]: '\ufeff[\r\n{"audit_date": "2020-01-01"}\r\n]\r\n' });
      expect((await stoa(repo.root, ['audit', 'render', '--format', 'index'])).code).toBe(0);
      expect(JSON.parse(repo.read(INDEX))).toMatchObject([{ audit_date: '2020-01-01' }, { project_name: 'shop' }]);
    },
  );
});

test('a second audit replaces the first, and compare matches their findings by content', async () => {
  const { repo } = await audited([BUG, GHOST, INJECTION]);
  await expect(stoa(repo.root, ['audit', 'compare'])).resolves.toMatchObject({ code: 1, stderr: /no audit before/ });
  repo.write({ 'src/basket.js': `\n\n\n${SHOP['src/basket.js'].split('export function legacy')[0]}` });
  const moved = { ...BUG, line: 13, description: 'Quantities have no effect on the sum.' };
  const { call } = await audited([moved, NOT_BUILT], { repo, typed: '--fresh' });
  expect(JSON.parse(repo.read(INDEX))).toMatchObject([{ critical_issue_count: 0 }]);
  const compared = await call('compareAudits');
  expect(compared).toMatchObject({
    new: [{ file: 'README.md' }],
    standing: [{ line: 13 }],
    fixed: [{ kind: 'ghost_code' }],
    not_rechecked: [{ kind: 'security', still_in_tree: true }],
  });
  expect(compared.score_changes.at(-1)).toEqual({
    dimension: 'weighted_total',
    before: 3.89,
    after: 3.8,
    change: -0.09,
  });
  expect((await stoa(repo.root, ['audit', 'compare'])).stdout).toMatch(/New \(1\)[\s\S]*Fixed \(1\)[\s\S]*unchanged/);
});

describe('verify', () => {
  async function problemsOf(change: (report) => unknown) {
    const report = structuredClone(full.report);
    change(report);
    const reportPath = new Folder().write({ 'r.json': JSON.stringify(report) }).path('r.json');
    return (await full.call('verifyReport', { reportPath })).problems.map(({ kind, where }) => `${kind} ${where}`);
  }

  test.each([
    [[], () => {}],
    [['arithmetic scores.weighted_total'], (report) => Object.assign(report.scores.weighted_total, { score: 4.1 })],
    [['arithmetic scores.testing'], (report) => Object.assign(report.scores.testing, { grade: 'B+' })],
    [['arithmetic issues.critical'], (report) => report.issues.critical.pop()],
    [['citation findings.1'], (report) => Object.assign(report.findings[1], { quote: 'sum *= 2' })],
    [['schema recommendations.0.scope'], (report) => Object.assign(report.recommendations[0], { scope: undefined })],
  ])('finds %j', async (expected, change) => expect(await problemsOf(change)).toEqual(expected));

  test("checks another auditor's report, which has no quotes", async () => {
    const problems = await problemsOf((report) => {
      Object.assign(report, { findings: undefined, verification: undefined });
      report.metadata.auditor = undefined;
      report.scores.testing.grade = 'B+';
      report.issues.critical.push({ file: 'src/cli.js:900', description: 'Crashes.', severity: 'critical' });
      report.issues.ghost_code.push(
        { file: 'src/basket.js', description: 'parse() is never called', severity: 'minor' },
        { file: 'src/old.js', description: 'Orphaned module', severity: 'minor' },
      );
    });
    expect(problems).toEqual(['citation issues.critical.1', 'ghost_code issues.ghost_code.1']);
  });

  test('exits 1 once the tree contradicts the report', async () => {
    const { repo } = await audited([GHOST, NOT_BUILT], { typed: '--mini' });
    repo.write({ 'src/cli.js': "import { legacyTotal } from './basket.js';\nlegacyTotal(['--export-csv']);\n" });
    const { code, stdout } = await stoa(repo.root, ['audit', 'verify']);
    expect(code).toBe(1);
    expect(stdout).toMatch(/It may be built after all[\s\S]*legacyTotal is not unused[\s\S]*2 mismatches/);
  });

  test.each([
    ['none.json', 'There is no report'],
    ['package.json', 'is not an Epictetus report'],
    ['README.md', 'Give the .json report'],
    ['src/old.js', 'JSON'],
  ])('refuses %s', async (reportPath, message) => {
    await expect(full.call('verifyReport', { reportPath })).rejects.toThrow(message);
  });
});
