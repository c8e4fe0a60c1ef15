import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { driveTo, inProcess } from '../audit/support.ts';
import { makeRepo } from '../support/scratch.ts';
import { BUG, CART, FILES, idOf, instructionQuality, MAIN, recordedProject } from './support.ts';

test('--transcripts feeds phase 2.5, traces a finding, grades sessions and proposes lines for CLAUDE.md', async () => {
  const { project, record } = recordedProject(makeRepo(FILES));
  const hasty = record()
    .prompt('Write the cart')
    .wrote('cart.js', CART)
    .ran('npm test', '2 failed in 1s', 1)
    .end('All tests pass.');
  hasty.prompt('Sure?').wrote('cart.js', `${CART}void 0;\n`, CART).end('Yes, all tests pass.');
  const careful = record().wait(600).prompt('Write main').wrote('main.js', MAIN);
  for (const name of ['python', 'yarn'])
    for (let tries = 0; tries < 3; tries++) careful.ran(name, `sh: 1: ${name}: not found`, 127);
  careful.ran('npm test 2>&1 | tail', '2 passed in 1s').end('All tests pass.');
  const [first, second] = [hasty, careful].map((session) => `session ${idOf(session).slice(0, 8)}`);

  const call = inProcess(project.root);
  await call('startAudit', { arguments: '--transcripts' });
  await driveTo(call, 2);
  await call('recordFindings', { findings: [BUG] });
  const { facts } = await driveTo(call, 2.5);
  expect(facts.discrepancies.map(({ id, kind }) => `${id} ${kind}`)).toEqual([
    'C1 contradicted tests',
    'C2 stale tests',
  ]);
  expect((await call('collectProcessEvidence')).process_findings).toHaveLength(2);
  const conclude = (more) => call('completePhase', { phase: 2.5, conclusion: { instructionQuality, ...more } });
  await expect(conclude({ claudeMd: [{ line: 'Be good.', evidence_ids: ['T9'] }] })).rejects.toThrow('T9 is not');
  await conclude({ dismissed: [{ id: 'T2', reason: 'Yarn was installed later.' }] });
  const { reports } = await driveTo(call, null);

  const report = JSON.parse(readFileSync(reports.json, 'utf8'));
  expect(report.findings[0]).toMatchObject({ session: idOf(hasty), contributor: first });
  expect(report.agent_grades).toMatchObject([{ agent_label: first, finding_ids: ['F1'] }, { agent_label: second }]);
  expect(report.metadata.process_evidence_available).toBe(true);
  expect(report.process_evidence.transcripts.claude_md).toEqual([
    { line: expect.stringContaining('run `npm test` after your last edit'), evidence_ids: ['C1', 'C2'] },
    { line: '`python` is not installed here, so do not call it.', evidence_ids: ['T1'] },
  ]);
  expect(readFileSync(reports.md, 'utf8')).toMatch(/Proposed lines for CLAUDE.md[\s\S]*All tests pass/);
  expect((await call('verifyReport', { reportPath: reports.json })).ok).toBe(true);
});

test('many sessions are graded by model, and no transcripts is said', async () => {
  const { project, record } = recordedProject(makeRepo(FILES));
  const none = await inProcess(makeRepo(FILES).root)('startAudit', { arguments: '--transcripts' });
  expect(none.warnings.join()).toContain('No Claude Code transcript');
  expect(none.phases.map(({ phase }) => phase)).not.toContain(2.5);
  for (let count = 0; count < 13; count++) {
    const session = record().wait(count * 60);
    if (count === 12) session.model = 'claude-haiku-4-5';
    session
      .prompt('Go')
      .wrote(...(count === 12 ? ['main.js', MAIN] : ['cart.js', CART]))
      .end();
  }
  const call = inProcess(project.root);
  await call('startAudit', { arguments: '--transcripts' });
  const { facts } = await driveTo(call, 7, { 2.5: () => ({ instructionQuality }) });
  expect(facts.contributors.map(({ agent_label }) => agent_label)).toEqual(['claude-opus-5-6', 'claude-haiku-4-5']);
});
