// Scores and summaries are held to the record.
import { describe, expect, test } from 'vitest';
import { checkStatements } from '../../mcp-server/src/audit/phases/statements.ts';
import { capsFrom } from '../../mcp-server/src/audit/scoring/caps.ts';
import { audited, BUG, begin, INJECTION, shop } from './shop.ts';
import { driveTo, inProcess, SUMMARY, scoresFor } from './support.ts';

test('perfect scores are capped, a verdict with no quote confirms nothing, and an unjudged major blocks nothing', async () => {
  const { repo, call } = await begin();
  await call('recordFindings', { findings: [BUG, { ...INJECTION, dimension: 'code_quality' }] });
  const { guidance, facts } = await driveTo(call, 6);
  expect(guidance).toContain('"Examine findings F1, F2."');
  const sceptic = inProcess(repo.root, { agentType: 'stoa:sceptic' });
  expect(await sceptic('judgeFinding', { findingId: 'F2', verdict: 'upheld', reason: 'Yes.' })).toMatchObject({
    status: 'quote_checked',
    awaiting: [],
    awaiting_major: ['F1'],
  });
  const perfect = Object.fromEntries(facts.dimensions.map((key) => [key, { score: 5, justification: 'Fine.' }]));
  const { capped } = await call('scoreAudit', { scores: scoresFor([], perfect) });
  expect(capped.map(({ dimension, score }) => `${dimension} ${score}`)).toEqual([
    'code_quality 2',
    'correctness_reliability 3.5',
    'security 2',
  ]);
  await call('completePhase', { phase: 6 });
  await driveTo(call, 8);
  await expect(call('writeAuditReports', { ...SUMMARY, summary: 'All 2 tests pass.' })).rejects.toThrow(
    'suite was not run',
  );
  const { final_message, reports } = await call('writeAuditReports', SUMMARY);
  for (const text of [final_message, repo.read(reports.md.slice(repo.root.length))]) {
    expect(text).toContain('Security is capped at 2, from 5, because the critical finding F2 is open.');
    expect(text).toMatch(/4 of 4 source files, on the reader's word/);
  }
});

test('a critical finding fails the audit, also where the lens gives its dimension no weight', async () => {
  const { repo, last, read, report } = await audited([INJECTION]);
  const failure = 'on 1 critical finding (F1), which the total does not count.';
  expect(report.scores).toMatchObject({ security: { score: 2, weight: 0 }, weighted_total: { score: 4 } });
  expect(last.final_message).toContain(`Epictetus Complete: shop scores 4.00 of 5 (B), but fails ${failure}`);
  expect(read('md')).toContain(`**Verdict:** **Fails** ${failure}`);
  expect(/## Test Suite[^#]*/.exec(read('md'))[0].match(/Not run/g)).toHaveLength(1);
  // Overlooking it the next time does not make it pass.
  expect((await audited([], { repo, typed: '--fresh' })).last.final_message).toContain(`but fails ${failure}`);
});

test('a failed suite and a broken feature each cap their dimension', () => {
  const test_suite = { ran: true, runs: [{ outcome: 'failed' }] };
  const runtime_smoke_test = { app_starts: true, features_verified: [{ feature: 'Total', status: 'broken' }] };
  expect(capsFrom([], { test_suite, runtime_smoke_test })).toMatchObject([
    { dimension: 'testing', limit: 3.5 },
    { dimension: 'correctness_reliability', limit: 3.5 },
  ]);
  expect(capsFrom([], { runtime_smoke_test: { ran: false, app_starts: false, features_verified: [] } })).toEqual([]);
});

describe('a summary of an audit whose suite had 10 passes and 2 failures', () => {
  const audit = {
    findings: [
      { id: 'F1', ...BUG },
      { id: 'F2', ...INJECTION },
    ],
    sections: { test_suite: { ran: true, passed: false, runs: [{ passed: 10, failed: 2 }] } },
    kept: {
      'runtime.suiteRuns': [{ output: 'Coverage: 61.4%' }],
      ledger: { refuted: [], rejectedClaims: ['Negative prices are accepted and refund the buyer.'] },
    },
  };
  const check = (text: string) => () => checkStatements(audit, [text], { read: 3, total: 4 });

  test.each([
    'All tests pass.',
    'It works, and the test suite is green.',
    '12 tests pass.',
    'The product is sound; 5 tests fail.',
    'It has 95% test coverage.',
    'Coverage stands at 90%.',
    'Every source file was read.',
    'There are no critical findings.',
    'It has three major bugs.',
    'It has no security issues.',
    'The search is open to SQL injection.',
    'The cache has a memory leak.',
    'See F7.',
    'Worse, negative prices are accepted and refund the buyer.',
  ])('may not say: %s', (text) => {
    expect(check(text)).toThrow('No record backs');
  });

  test.each([
    '10 tests pass and 2 tests fail.',
    '10 of 12 tests pass.',
    'Most tests pass, but the suite fails.',
    'The tests pass a mock to every function.',
    'Coverage is 61%.',
    'It has one critical finding, a command injection (F2).',
    'Bound parameters guard against SQL injection.',
    'No memory leak was found.',
  ])('may say: %s', (text) => {
    expect(check(text)).not.toThrow();
  });
});

test('CLAUDE.md and AGENTS.md count as specs', async () => {
  const { started } = await begin('', shop({ 'CLAUDE.md': 'Prices are whole.\n', 'src/AGENTS.md': 'No globals.\n' }));
  expect(started.guidance).toContain('README.md, CLAUDE.md, src/AGENTS.md');
});
