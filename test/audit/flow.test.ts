// The order of phases, their gates, the progress file, and what a start refuses.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { RENDERERS } from '../../mcp-server/src/audit/report/artifacts.ts';
import { connect } from '../support/product.ts';
import { Folder, makeRepo } from '../support/scratch.ts';
import { audited, BUG, begin, GHOST, INJECTION, SHOP, shop } from './shop.ts';
import { driveTo, inProcess, SUMMARY, scoresFor } from './support.ts';

test('phases end in order, once each', async () => {
  const { call, started } = await begin();
  expect(started.phases.map(({ phase }) => phase)).toEqual([1, 2, 3, 4, 4.5, 5, 6, 7, 8, 8.5]);
  await driveTo(call, 3);
  for (const [phase, message] of [
    [1, 'is complete already'],
    [2.5, 'was skipped'],
    [4, 'is out of order'],
    [8, 'no report before a smoke test'],
    [9, 'There is no phase 9'],
    [3, 'assessment'],
  ])
    await expect(call('completePhase', { phase })).rejects.toThrow(message);
  await expect(call('scoreAudit', { scores: {} })).rejects.toThrow('belongs to phase 6');
  await expect(call('startAudit')).rejects.toThrow('still unfinished');
  await driveTo(call, 4.5);
  await expect(call('completePhase', { phase: 4.5 })).rejects.toThrow('No smoke test was attempted');
});

test('a full Code Read ends only when every file is read or gone', async () => {
  const { call, repo } = await begin();
  const { facts } = await driveTo(call, 2);
  expect(facts.next_batch.leads).toEqual([
    'orphaned_file src/old.js:1 no entry point leads to it',
    'unused_symbol src/basket.js:14 legacyTotal (only tests use it)',
  ]);
  const filesRead = ['./src/cli.js', repo.path('src/basket.js'), 'test/basket.test.js', 'src/none.js'].map((file) => ({
    file,
    purpose: 'A part.',
  }));
  expect(await call('recordFindings', { filesRead })).toMatchObject({
    files_read: 3,
    not_in_the_read: ['src/none.js'],
  });
  await expect(call('completePhase', { phase: 2 })).rejects.toThrow(
    'Only 3 of 4 files have been read. Unread: src/old.js',
  );
  await expect(inProcess(repo.root, { agentType: 'stoa:reader' })('completePhase', { phase: 2 })).rejects.toThrow(
    'Only the auditor',
  );
  repo.write({ 'src/old.js': null });
  expect((await call('completePhase', { phase: 2 })).phase).toBe(3);
});

test.each([
  ['save-exact=true\n//example.com/:_authToken=$TOKEN\n', []],
  ['//example.com/:_authToken=abcd1234\n', [expect.stringContaining('likely_secret .npmrc')]],
])('a reader is spared fixtures, and settings with no credential in them: %j', async (npmrc, leads) => {
  const fixtures = { 'test/fixtures/site/index.html': '<p>Hello</p>\n', 'test/fixtures/tls.key': 'key\n' };
  const { call } = await begin('', shop({ ...fixtures, '.npmrc': npmrc }));
  expect((await driveTo(call, 2)).facts).toMatchObject({ files_total: 4, leads_outside_the_batches: leads });
});

test('an entry point that was named in phase 1 counts in the shares', async () => {
  const repo = shop();
  repo.write({ 'src/old.js': 'console.log(1);\n' }).commit('Add a job', { author: 'Second <second@example.com>' });
  const { call } = await begin('', repo);
  const { facts } = await driveTo(call, 7.8, { 1: () => ({ entryPoints: ['src/old.js'] }) });
  for (const shares of [facts, await call('analyzeContribution')])
    expect(shares.agent_contributions[1]).toMatchObject({ agent_label: 'Second', reachable_lines: 1 });
});

test('in a crowd, a line or two earns no row, and no grade unless it holds a finding', async () => {
  const repo = shop({ 'src/long.js': 'console.log(1);\n'.repeat(200) });
  for (const name of 'ABCDEFGHIJKL')
    repo.write({ [`src/${name}.js`]: 'let a;\n' }).commit('Add', { author: `Guest ${name} <${name}@example.com>` });
  const { read, report } = await audited([{ ...BUG, file: 'src/L.js', line: 1, quote: 'let a;' }], { repo });
  expect(report.agent_grades.map(({ agent_label }) => agent_label)).toEqual(['Test', 'Guest L']);
  expect(read('md')).toContain('Of 13 contributors, grades go to the 2');
  for (const share of report.contribution_distribution.agent_contributions.slice(1)) share.activity_pct = 0.1;
  expect(RENDERERS.md(report)).toContain('12 more contributors');
  expect(read('md')).not.toContain('Multi-agency');
});

test('scores need every dimension, and reasons that the findings bear out', async () => {
  const { call } = await begin('--type game');
  await call('recordFindings', { findings: [BUG, INJECTION] });
  const { dimensions } = (await driveTo(call, 6)).facts;
  const score = (changes = {}, more = {}) => call('scoreAudit', { scores: scoresFor(dimensions, changes), ...more });
  const low = { score: 2, justification: 'Poor.' };
  await expect(score()).rejects.toThrow('second opinion: F2');
  await call('judgeFinding', { findingId: 'F2', verdict: 'upheld', reason: 'It holds.' });
  await expect(call('completePhase', { phase: 6 })).rejects.toThrow('No scores');
  await expect(call('scoreAudit', { scores: scoresFor(dimensions.slice(0, 9)) })).rejects.toThrow(
    'needs a score for ux_polish',
  );
  await expect(score({ testing: 4 })).rejects.toThrow('needs its reasons');
  await expect(score({ testing: { ...low, score: 6 } })).rejects.toThrow('scores.testing');
  await expect(score({ correctness_reliability: low })).rejects.toThrow(/cites nothing.*F1/);
  await expect(score({ testing: { ...low, findingIds: ['F9'] } })).rejects.toThrow('not a standing finding');
  const { weighted_total } = await score({ correctness_reliability: { ...low, findingIds: ['F1'] } });
  expect(weighted_total).toEqual({ score: 3.5, grade: 'B-' });
  await call('completePhase', { phase: 6 });
  await expect(score()).rejects.toThrow('Give `reason`');
  await score({}, { reason: 'The spec allows it.' });
  const { reports } = await driveTo(call, null);
  expect(readFileSync(reports.md, 'utf8')).toContain('was revised from 2 to 4: The spec allows it.');
});

test('outside an audit, scoreAudit only does the arithmetic', async () => {
  const repo = shop();
  const { dimensions } = (await driveTo((await begin()).call, 6)).facts;
  const scores = { ...Object.fromEntries(dimensions.map((key) => [key, 5])), security: 1 };
  const call = inProcess(repo.root);
  expect(await call('scoreAudit', { scores })).toMatchObject({
    weights: { security: 0 },
    weighted_total: { score: 5 },
  });
  expect((await call('scoreAudit', { scores, projectType: 'other' })).weighted_total).toEqual({
    score: 4.8,
    grade: 'A',
  });
  expect([repo.git('status', '--porcelain'), repo.has('.git/stoa')]).toEqual(['', false]);
});

test('each contributor is graded, and gets the findings in their own lines', async () => {
  const repo = shop();
  repo
    .write({ 'src/old.js': 'export const vat = 0.25;\n' })
    .commit('Add VAT', { author: 'Second <second@example.com>' });
  const { call } = await begin('', repo);
  const ghost = { ...GHOST, file: 'src/old.js', line: 1, quote: 'export const vat', symbol: 'vat' };
  await call('recordFindings', { findings: [BUG, ghost] });
  await driveTo(call, 7);
  await expect(call('completePhase', { phase: 7 })).rejects.toThrow('Second has no grade');
  await driveTo(call, 8);
  const recommendations = [{ description: 'Mend it.', scope: 'project' }];
  await expect(call('writeAuditReports', { ...SUMMARY, recommendations })).rejects.toThrow(
    'Test wrote 100% of the product',
  );
  const { reports } = await call('writeAuditReports', SUMMARY);
  expect(JSON.parse(readFileSync(reports.json, 'utf8')).agent_grades).toMatchObject([
    { agent_label: 'Test', finding_ids: ['F1'], ghost_code_introduced: false, grade: 'B' },
    { agent_label: 'Second', finding_ids: ['F2'], ghost_code_introduced: true },
  ]);
});

test('a recommendation needs a scope, and a fault that can recur a global one', async () => {
  const { call } = await begin();
  await call('recordFindings', { findings: [{ ...BUG, canRecur: true }] });
  await driveTo(call, 8);
  const write = (fields) =>
    call('writeAuditReports', { ...SUMMARY, recommendations: [{ description: 'Mend.', ...fields }] });
  await expect(write({})).rejects.toThrow('needs a scope');
  await expect(write({ scope: 'project' })).rejects.toThrow('F1 can recur');
  await expect(write({ scope: 'global', finding_ids: ['F7'] })).rejects.toThrow('no finding F7');
  expect((await write({ scope: 'global' })).final_message).toMatch(/^Epictetus Complete/);
});

test('a claim that was rejected or refuted does not get in through the summary', async () => {
  const { call } = await begin();
  await call('recordFindings', { findings: [INJECTION] });
  const evidence = { file: 'src/cli.js', line: 4, quote: 'process.argv' };
  await call('judgeFinding', { findingId: 'F1', verdict: 'refuted', reason: 'The user gives it.', evidence });
  await driveTo(call, 8);
  const write = (summary) => call('writeAuditReports', { ...SUMMARY, summary });
  await expect(write('It has an injection (F1).')).rejects.toThrow('F1 was refuted');
  await expect(write('Tax is wrong at src/tax.js:3.')).rejects.toThrow('src/tax.js:3, which does not exist');
  await expect(write('See `basket.js:900`.')).rejects.toThrow('basket.js:900, which does not exist');
  await expect(write('Also, `parse` is never called.')).rejects.toThrow('parse is not unused');
  const honest = 'See basket.js:10 and http://localhost:3000/app.js:1. `legacyTotal` is never called.';
  expect((await write(honest)).phase).toBeNull();
});

test("an experiment's progress file lies in its run folder, and is emptied at the start", async () => {
  const run = new Folder().write({
    'project_info.json': '{"project_id":"ab-12","project_name":"Corner shop"}',
    'project_spec.md': 'Charge for each unit.\n',
    'epictetus_progress.jsonl': '{"phase":8}\n',
  });
  const { call, started } = await begin('', makeRepo(SHOP, run.path('implementation')));
  expect(started.guidance).toContain('../project_spec.md');
  expect(run.read('epictetus_progress.jsonl')).toBe('');
  const spec = { file: '../project_spec.md', line: 1, quote: 'Charge for each unit.' };
  expect((await call('recordFindings', { findings: [{ ...BUG, kind: 'spec_drift', spec }] })).rejected).toEqual([]);
  const { reports } = await driveTo(call, null);
  const lines = run.read('epictetus_progress.jsonl').trimEnd().split('\n');
  expect(lines).toHaveLength(14);
  expect(lines[2]).toMatch(
    /^\{"phase":2\.5,"name":"Process Evidence","status":"skipped","completed_at":"[\d-]+T[\d:]+Z","duration_seconds":\d+,"elapsed_seconds":\d+\}$/,
  );
  expect(reports.json).toMatch(/Corner-shop-\d{4}-\d\d-\d\d\.json$/);
  expect(await call('verifyReport')).toMatchObject({ ok: true });
});

test('elsewhere, nothing is written beside the project, and only the reports in it', async () => {
  const { repo } = await audited([]);
  expect(readdirSync(dirname(repo.root))).toEqual(['shop']);
  expect(
    repo
      .git('status', '--porcelain', '-uall')
      .replace(/\d{4}-\d\d-\d\d/g, 'DATE')
      .split('\n'),
  ).toEqual([
    '?? docs/audit-reports/audit-index.json',
    '?? docs/audit-reports/shop-DATE.json',
    '?? docs/audit-reports/shop-DATE.md',
  ]);
});

test('a new server goes on where a killed one stopped, and another session cannot', async () => {
  const repo = shop();
  const first = await connect(repo.root, { session: 'a' });
  const { progress_file } = await first.call('startAudit');
  await first.call('recordFindings', { findings: [BUG] });
  await driveTo(first.call, 4);
  process.kill(first.pid, 'SIGKILL');
  // As if the kill had come between saving the audit and appending its progress.
  writeFileSync(progress_file, readFileSync(progress_file, 'utf8').slice(0, 150));
  const second = await connect(repo.root, { session: 'a' });
  await expect(second.call('auditStatus', {}, { session: 'b' })).rejects.toThrow('belongs to another session');
  const { final_message } = await driveTo(second.call, null);
  expect(final_message).toMatch(/1 finding \(1 major\)[\s\S]*4 of 4 source files.*Smoke test: not run/);
  expect(
    readFileSync(progress_file, 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toHaveLength(14);
});

test('an audit whose state is damaged says so, and can be cancelled', async () => {
  const repo = shop();
  const { call } = await connect(repo.root, { session: 'a' });
  const { progress_file } = await call('startAudit');
  writeFileSync(join(dirname(progress_file), 'audit.json'), '{"format":');
  await expect(call('auditStatus')).rejects.toThrow(/audit\.json.*\/stoa:cancel/s);
  expect(JSON.stringify(await call('clearFailureState'))).toContain('Its state was damaged');
  expect((await call('startAudit')).phase).toBe(1);
});

test.each([
  ['kept.reading.batches', (audit) => Object.assign(audit.kept.reading, { batches: null })],
  ['sections.contributors', (audit) => Object.assign(audit.sections, { contributors: 7 })],
])('damage in %s is named', async (place, damage) => {
  const { call, started } = await begin();
  const path = join(dirname(started.progress_file), 'audit.json');
  const audit = JSON.parse(readFileSync(path, 'utf8'));
  damage(audit);
  writeFileSync(path, JSON.stringify(audit));
  await expect(call('auditStatus')).rejects.toThrow(`audit.json is damaged (${place}`);
});

test('a model cannot aim an audit outside the project; the user can', async () => {
  const [here, there] = [shop(), shop()];
  const { call } = await connect(here.root, { session: 'a' });
  await expect(call('startAudit', { arguments: there.root })).rejects.toThrow('outside this project');
  await call('startAudit', {}, { typed: { name: 'epictetus', arguments: `${there.root} --mini` } });
  await driveTo(call, null);
  expect([here.has('docs/audit-reports'), there.has('docs/audit-reports')]).toEqual([false, true]);
});

test('a start that is refused leaves nothing behind', async () => {
  const folder = new Folder().write({ 'notes.txt': 'An idea.' });
  const start = (typed) => expect(inProcess(folder.root)('startAudit', { arguments: typed })).rejects;
  await start('').toThrow('holds no source files');
  await start('--type mobile').toThrow('Unknown --type');
  await start('app').toThrow('does not exist');
  await start('notes.txt').toThrow('is a file');
  expect(readdirSync(folder.root)).toEqual(['notes.txt']);
});

test('a project with no git is audited, with nobody to grade', async () => {
  const { report, call } = await audited([BUG], { repo: new Folder().write(SHOP) });
  expect(report).toMatchObject({
    metadata: { total_commits: 0 },
    contributors: { inferred_count: 0 },
    agent_grades: [],
  });
  expect(report.verification.notes).toEqual([expect.stringContaining('not a git repository')]);
  expect((await call('verifyReport')).problems).toEqual([]);
});
