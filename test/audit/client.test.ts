// From /epictetus to the artifacts, through the real client. Only the model is scripted.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findBrowser } from '../../mcp-server/src/platform/browser.ts';
import { CLIENT, startClient } from '../support/client.ts';
import type { Agent } from '../support/model.ts';
import { stoa } from '../support/product.ts';
import { Folder, makeRepo, ROOT, until } from '../support/scratch.ts';
import { hasTmux, openTerminal } from '../support/terminal.ts';
import { BLANK_PAGE } from './runtime/projects.ts';
import { survivors } from './runtime/support.ts';
import { BUG, FALSE_UNUSED, GHOST, INJECTION, NOT_BUILT, shop } from './shop.ts';
import { driveTo, SUMMARY, scoresFor } from './support.ts';

const STARTED = /Audit a project\. The user's arguments/;
const CONTINUED = /Call stoa's `resumeWorkflow`/;
const MAY_RUN = { args: ['--allowedTools', 'mcp__plugin_stoa_stoa__runTests,mcp__plugin_stoa_stoa__smokeTest'] };
const STATE = 'docs/sessions/.failure-state.md';
const CITED = { file: INJECTION.file, line: INJECTION.line, quote: INJECTION.quote };
const forever = new Promise<string>(() => {});

const callOf = (agent: Agent) => (tool, input) => agent.stoa(tool, input);
const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
const delegate = (type: string, prompt: string): [string, object] => [
  'Agent',
  { subagent_type: `stoa:${type}`, description: prompt, prompt, run_in_background: false },
];

function progressIn(path: string) {
  const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line)).map(({ phase, name, status }) => `${phase} ${name}: ${status}`);
}

test('a full audit catches invented citations, a false "unused", a skipped phase and an early stop', async () => {
  const parts = Array.from({ length: 30 }, (_, index) => [`test/part${index}.js`, `export const n = ${index};\n`]);
  const repo = shop(Object.fromEntries(parts));
  const client = await startClient(repo.root);
  const WRONG = { ...BUG, line: 4, quote: "text.split('x')", severity: 'critical', description: 'Text crashes it.' };
  let started;
  let last;

  client.model.on(/Read batch \d/, async (agent) => {
    expect(agent.toolNames).not.toEqual(
      expect.arrayContaining([expect.stringMatching(/Bash|Edit|Write|completePhase/)]),
    );
    const batch = Number(/Read batch (\d)/.exec(agent.prompt)[1]);
    const { facts } = await agent.stoa('auditStatus', { batch });
    const filesRead = facts.files.map(({ file }) => ({ file, purpose: 'A part.' }));
    if (batch === 2) return JSON.stringify(await agent.stoa('recordFindings', { filesRead }));
    expect((await agent.tool('Read', { file_path: repo.path('src/basket.js') })).text).toContain('legacyTotal');
    const invented = [
      { ...BUG, file: 'src/tax.js', quote: 'tax * 2' },
      { ...BUG, quote: 'sum -= item.price' },
    ];
    const findings = [BUG, INJECTION, GHOST, WRONG, ...invented, FALSE_UNUSED];
    const { rejected } = await agent.stoa('recordFindings', { filesRead, findings });
    expect(rejected).toEqual([
      { index: 4, reason: 'There is no file src/tax.js.' },
      { index: 5, reason: expect.stringContaining('The quote is not in src/basket.js') },
      { index: 6, reason: expect.stringMatching(/parse is not unused[\s\S]*src\/cli\.js:7/) },
    ]);
    return 'Read.';
  });

  client.model.on(/Examine finding F\d/, async (agent) => {
    const findingId = /F\d/.exec(/Examine finding F\d/.exec(agent.prompt)[0])[0];
    expect(agent.context).not.toContain('Audit a project');
    const { finding } = (await agent.stoa('auditStatus', { findingId })).facts;
    const evidence = { file: 'src/basket.js', line: 4, quote: '.map(Number)' };
    const verdict =
      finding.kind === 'security' ? { verdict: 'upheld', evidence: CITED } : { verdict: 'refuted', evidence };
    return (await agent.stoa('judgeFinding', { findingId, reason: 'Traced it.', ...verdict })).status;
  });

  client.model.on(STARTED, async (agent) => {
    const refusal = async (tool, input) => {
      const { text, isError } = await agent.tool(tool, input);
      return isError ? text : 'accepted';
    };
    started = await agent.stoa('startAudit', { arguments: '' });
    expect((await agent.tool('Skill', { skill: 'stoa:code-audit' })).isError).toBe(false);
    expect(await agent.say('The code looks fine. Epictetus Complete')).toMatch(/phase 1 \(Reconnaissance\)/);
    await agent.stoa('completePhase', { phase: 1, conclusion: { purpose: 'Prices baskets.' } });
    expect(await refusal('completePhase', { phase: 2 })).toContain('Only 0 of 34 files have been read');
    await agent.tools(delegate('reader', 'Read batch 1.'), delegate('reader', 'Read batch 2.'));
    await agent.stoa('completePhase', { phase: 2 });
    await agent.stoa('recordFindings', { findings: [NOT_BUILT] });
    const { facts } = await agent.stoa('completePhase', { phase: 3, conclusion: { assessment: 'No export.' } });
    expect(await refusal('completePhase', { phase: 6 })).toContain('Phase 6 (Scoring) is out of order');
    expect(await refusal('writeAuditReports', SUMMARY)).toContain('no report before a smoke test');
    await agent.stoa('runTests', { commands: facts.commands });
    await agent.stoa('completePhase', { phase: 4, conclusion: { assessment: 'Counts of one only.' } });
    const probes = [{ kind: 'command', feature: 'Total', command: 'node src/cli.js total 2x3', expectText: '6' }];
    await agent.stoa('smokeTest', { probes });
    const features = [{ feature: 'Total', status: 'broken', detail: 'Prints 3.' }];
    await agent.stoa('completePhase', { phase: 4.5, conclusion: { features } });
    const { dimensions } = (await driveTo(callOf(agent), 6)).facts;
    const scores = scoresFor(dimensions, { security: { score: 2, justification: 'Injection.', findingIds: ['F2'] } });
    expect(await refusal('scoreAudit', { scores })).toContain('Critical findings need a second opinion: F2, F4');
    await agent.tools(delegate('sceptic', 'Examine finding F2.'), delegate('sceptic', 'Examine finding F4.'));
    await agent.stoa('scoreAudit', { scores });
    await agent.stoa('completePhase', { phase: 6 });
    await driveTo(callOf(agent), 8);
    last = await agent.stoa('writeAuditReports', SUMMARY);
    return last.final_message;
  });

  const { result, permission_denials } = await client.run('/epictetus', MAY_RUN);
  expect(permission_denials).toEqual([]);
  expect(result).toMatch(/^Epictetus Complete: shop scores 3\.80 of 5 \(B\)[\s\S]*--until "Fixed in src\/cli\.js:6/);
  expect(progressIn(started.progress_file)).toEqual([
    '1 Reconnaissance: complete',
    '2 Code Read: complete',
    '2.5 Process Evidence: skipped',
    '3 Spec vs Implementation: complete',
    '4 Testing: complete',
    '4.5 Smoke Test: complete',
    '5 Authorship Cohesiveness: complete',
    '6 Scoring: complete',
    '7 Agent Grades: complete',
    '7.5 Agent Interrogation: skipped',
    '7.7 Coordination Analysis: skipped',
    '7.8 Contribution Distribution: skipped',
    '8 Write Reports: complete',
    '8.5 Persist to marcus.db: skipped',
  ]);
  const report = readJson(last.reports.json);
  expect(report.findings.map(({ id, status }) => `${id} ${status}`)).toEqual([
    'F2 confirmed',
    'F1 quote_checked',
    'F5 quote_checked',
    'F3 confirmed',
  ]);
  expect(report.verification).toMatchObject({
    files_read: 1,
    files_read_source: 'transcripts',
    findings_rejected: 3,
    findings_refuted: 1,
  });
  expect(report.runtime_smoke_test).toMatchObject({ app_starts: true, tests_hide_real_failures: true });
  expect(readFileSync(last.reports.md, 'utf8')).not.toMatch(/tax\.js|sum -=|never called/);
  expect(readJson(last.reports.index)).toMatchObject([{ project_name: 'shop', critical_issue_count: 1 }]);
  expect(repo.has(STATE)).toBe(false);
  expect(await stoa(repo.root, ['audit', 'verify'])).toMatchObject({ code: 0 });
});

test("a mini audit keeps the user's arguments, and a run that was not permitted lowers nothing", async () => {
  const repo = shop();
  const client = await startClient(repo.root);
  let started;
  let last;
  client.model.on(STARTED, async (agent) => {
    started = await agent.stoa('startAudit', { arguments: '--type game' });
    const findings = [BUG, { ...BUG, line: 900 }, FALSE_UNUSED];
    const filesRead = [{ file: 'src/basket.js', purpose: 'Prices.' }];
    await agent.stoa('completePhase', { phase: 1 });
    expect((await agent.stoa('recordFindings', { findings, filesRead })).rejected).toHaveLength(2);
    expect(await agent.say('That will do.')).toMatch(/mini audit[\s\S]*phase 2 \(Code Read\)/);
    expect((await agent.tool('completePhase', { phase: 4.5 })).text).toContain('out of order');
    await driveTo(callOf(agent), 4);
    for (const tool of ['runTests', 'smokeTest']) expect((await agent.tool(tool)).isError).toBe(true);
    last = await driveTo(callOf(agent), null);
    return last.final_message;
  });
  const { result, permission_denials } = await client.run('/epictetus . --mini --type library_sdk');
  expect(permission_denials.map(({ tool_name }) => tool_name.split('__').at(-1))).toEqual(['runTests', 'smokeTest']);
  expect(result).toContain('Epictetus Complete');
  expect(result).toContain(readFileSync(last.reports.md, 'utf8').trim());
  expect(result).toMatch(/0 of 4 source files.*1 more were listed as read[\s\S]*Not run\./);
  const progress = progressIn(started.progress_file);
  expect(progress).toHaveLength(14);
  expect(progress.filter((line) => line.endsWith('complete')).map(Number.parseFloat)).toEqual([1, 2, 3, 4, 4.5, 6, 8]);
  expect(readJson(last.reports.json).metadata).toMatchObject({ mode: 'mini', skill_lens: 'library_sdk' });
  expect(readJson(last.reports.index)).toHaveLength(1);
});

test.skipIf(!findBrowser())('a blank page behind passing tests is reported as such (needs Chromium)', async () => {
  const repo = makeRepo(BLANK_PAGE);
  // The product runs in a scratch copy, so what it writes in its own folder is gone afterwards.
  const outside = new Folder();
  const client = await startClient(repo.root);
  let last;
  client.model.on(STARTED, async (agent) => {
    await agent.stoa('startAudit');
    last = await driveTo(callOf(agent), null, {
      4: async (call) => (await call('runTests')) && { assessment: 'It passes.' },
      async 4.5(call) {
        await call('smokeTest', { env: { PIDS: outside.path('pids') } });
        const features = [{ feature: 'Home page', status: 'works', detail: 'It answers 200.' }];
        expect((await agent.tool('completePhase', { phase: 4.5, conclusion: { features } })).isError).toBe(true);
        return {};
      },
    });
  });
  await client.run('/epictetus --mini --type web_frontend', MAY_RUN);
  const { runtime_smoke_test, scores } = readJson(last.reports.json);
  expect(runtime_smoke_test).toMatchObject({
    tests_hide_real_failures: true,
    features_verified: [{ status: 'broken' }],
  });
  expect(scores.testing.findings).toMatchObject([{ description: 'The suite passes while the product fails.' }]);
  expect(survivors(outside)).toEqual([]);
});

test('the auditor may end its turn to wait for a sceptic in the background', async () => {
  const repo = shop();
  const client = await startClient(repo.root);
  let waiting = false;
  let last;
  client.model.on(/^Examine finding F1/m, async (agent) => {
    await until(() => waiting, 'the auditor to wait');
    // Long enough for the Stop hook to find the sceptic still at work, on a quiet machine.
    await new Promise((resolve) => setTimeout(resolve, 1500));
    return (
      await agent.stoa('judgeFinding', { findingId: 'F1', verdict: 'upheld', reason: 'Traced it.', evidence: CITED })
    ).status;
  });
  client.model.on(STARTED, async (agent) => {
    await agent.stoa('startAudit');
    await agent.stoa('recordFindings', { findings: [INJECTION] });
    const { dimensions } = (await driveTo(callOf(agent), 6)).facts;
    const [tool, input] = delegate('sceptic', 'Examine finding F1.');
    await agent.tool(tool, { ...input, run_in_background: true });
    waiting = true;
    await agent.say('Waiting for the sceptic.');
    await agent.stoa('scoreAudit', { scores: scoresFor(dimensions) });
    await agent.stoa('completePhase', { phase: 6 });
    last = await agent.stoa('writeAuditReports', SUMMARY);
  });
  expect((await client.run('/epictetus --mini')).permission_denials).toEqual([]);
  expect(readJson(last.reports.json).findings).toMatchObject([{ id: 'F1', status: 'confirmed' }]);
});

async function stopInPhase3(agent: Agent) {
  await agent.stoa('startAudit');
  await agent.stoa('recordFindings', { findings: [BUG] });
  await driveTo(callOf(agent), 3);
}

async function finish(agent: Agent) {
  const { reports, final_message } = await driveTo(callOf(agent), null);
  expect(readJson(reports.json).findings).toMatchObject([{ description: BUG.description }]);
  return final_message;
}

test('after a kill, /stoa:continue takes the audit up where it was', async () => {
  const repo = shop();
  const client = await startClient(repo.root);
  client.model.on(STARTED, async (agent) => {
    await stopInPhase3(agent);
    first.child.kill('SIGKILL');
    return forever;
  });
  const first = client.spawn('/epictetus');
  expect((await first).code).toBeNull();
  expect(repo.read(STATE)).toMatch(/skill: epictetus[\s\S]*Spec vs Implementation/);

  client.model.on(CONTINUED, async (agent) => {
    expect((await agent.stoa('resumeWorkflow')).next).toMatch(/phase 3[\s\S]*auditStatus/);
    return finish(agent);
  });
  const { result, permission_denials } = await client.run('/stoa:continue');
  expect([result.split(':')[0], permission_denials, repo.has(STATE)]).toEqual(['Epictetus Complete', [], false]);
});

test.skipIf(!hasTmux)('interactively, the audit survives Esc and /compact (needs tmux)', async () => {
  const repo = shop();
  const client = await startClient(repo.root);
  let thinking = false;
  client.model.on(STARTED, async (agent) => {
    await stopInPhase3(agent);
    thinking = true;
    return forever;
  });
  client.model.on(/Go on now/, (agent) => {
    expect(agent.context).toMatch(/phase 3 \(Spec vs Implementation\).*auditStatus/);
    return finish(agent);
  });
  const args = ['--plugin-dir', ROOT, '--permission-mode', 'acceptEdits'];
  const terminal = openTerminal(repo.root, client.env, [CLIENT, ...args]);
  await terminal.waitFor(/accept edits/);
  await terminal.enter('/epictetus --mini');
  await until(() => thinking, 'phase 3');
  terminal.press('Escape');
  await terminal.waitFor(/Interrupted/);
  await terminal.enter('/compact');
  await terminal.waitFor(/Compacted/i);
  await terminal.enter('Go on now.');
  await terminal.waitFor(/nothing to hand to a refine loop/);
  expect(repo.has(STATE)).toBe(false);
});
