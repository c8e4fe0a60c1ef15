// The whole audit, with one source after another taken away.

import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { isLasting } from '../../support/checkout.ts';
import { connect } from '../../support/product.ts';
import { ROOT, scratch } from '../../support/scratch.ts';
import { KNOWN } from '../agent-history.ts';
import { type Call, driveTo, inProcess } from '../support.ts';
import { useEnv } from './databases.ts';
import { buildExperiment, KNOWN_COORDINATION, SESSION, STEPS } from './experiment.ts';
import { tmuxTest } from './tmux.ts';

async function audit({ repo, run, env }, call: Call = inProcess(repo.root)) {
  useEnv(env);
  await call('startAudit', { arguments: `--session ${SESSION}` });
  const { final_message: message } = await driveTo(call, null, STEPS);
  const stem = /^- (.*)\.json$/m.exec(message)[1].slice(repo.root.length);
  const report = JSON.parse(repo.read(`${stem}.json`));
  const progress = run.read('epictetus_progress.jsonl').trim().split('\n').map(JSON.parse);
  // Whatever is missing, the audit ends, and what rests on git alone is whole.
  expect([message, progress.length]).toEqual([expect.stringContaining('Epictetus Complete'), 14]);
  expect(report).toMatchObject({ contribution_distribution: KNOWN, verification: { notes: [] } });
  return {
    message,
    report,
    markdown: repo.read(`${stem}.md`),
    skipped: progress.flatMap(({ phase, status }) => (status === 'skipped' ? phase : [])),
    evidence: report.process_evidence,
    coordination: report.coordination_effectiveness,
  };
}

for (const [what, ...command] of [
  ['session', 'kill-session', '-t', `=${SESSION}`],
  ['server', 'kill-server'],
]) {
  tmuxTest(`with the tmux ${what} gone, the timelines and the board still serve`, async () => {
    const experiment = await buildExperiment();
    experiment.tmux.run(...command);
    const { report, evidence, coordination, markdown, skipped } = await audit(experiment);
    expect(evidence).toMatchObject({ panes_captured: [], api_log_discrepancies: [{ kind: 'estimate_missed' }] });
    expect(markdown).toMatch(/unavailable\. The tmux session marcus\\?_notes is gone/);
    expect(report.agent_grades.map((each) => each.interview_status)).toEqual(Array(3).fill('unavailable'));
    expect([coordination, skipped]).toMatchObject([KNOWN_COORDINATION, []]);
    expect(experiment.home.catoLookup()).toEqual(report);
  });
}

for (const [fault, reason] of [
  ['down', 'cannot be reached'],
  ['hangs', 'gave no answer within 5 s'],
  ['html', 'did not answer with JSON'],
  [404, 'answered 404'],
  [500, 'answered 500'],
]) {
  tmuxTest(`an API that ${reason} is replaced by the databases`, async () => {
    const { evidence, markdown } = await audit(await buildExperiment({ fault }));
    expect(evidence.evidence_sources).toMatchObject({
      marcus_api: { available: false, unavailable_reason: expect.stringContaining(reason) },
      marcus_databases: { available: true, tasks_retrieved: 4 },
    });
    expect(evidence.api_log_discrepancies).toHaveLength(5);
    expect(markdown).toContain(reason);
  });
}

for (const [reason, damage] of [
  ['does not exist', (home) => home.write({ 'data/marcus.db': null })],
  ['stayed locked', (home) => home.lock(home.marcusDb)],
  ['has no table persistence', (home) => home.sql(home.marcusDb, 'DROP TABLE persistence')],
]) {
  tmuxTest(`when marcus.db ${reason}, the API gives the times and nothing is stored`, async () => {
    const experiment = await buildExperiment();
    damage(experiment.home);
    const { message, coordination, skipped } = await audit(experiment);
    expect(message).toContain(`Not stored in marcus.db: ${experiment.home.marcusDb} ${reason}`);
    expect([coordination, skipped]).toMatchObject([KNOWN_COORDINATION, [8.5]]);
    expect(experiment.home.has('data/marcus.db')).toBe(reason !== 'does not exist');
  });
}

for (const [reason, damage] of [
  ['No kanban.db was found', (home) => home.write({ 'data/kanban.db': null })],
  ['stayed locked', (home) => home.lock(home.kanbanDb)],
  ['has no table tasks', (home) => home.sql(home.kanbanDb, 'DROP TABLE tasks')],
]) {
  tmuxTest(`without a board (${reason}), tasks are inferred and labelled so`, async () => {
    const experiment = await buildExperiment();
    damage(experiment.home);
    const { coordination, markdown, skipped } = await audit(experiment);
    expect(coordination).toMatchObject({ source: 'inferred_from_logs', tasks_total: 4, actual_speedup: 1.26 });
    expect(coordination).not.toHaveProperty('theoretical_speedup');
    expect(markdown).toMatch(new RegExp(`Tasks are inferred from logs.*${reason}`));
    expect(skipped).toEqual([]);
  });
}

tmuxTest('with no session, no API and no databases, commit messages are all that is left', async () => {
  const experiment = await buildExperiment({ fault: 'down' });
  experiment.tmux.run('kill-server');
  experiment.home.write({ data: null });
  const { report, markdown, skipped } = await audit(experiment);
  expect([report.metadata.process_evidence_available, skipped]).toEqual([false, [7.7, 8.5]]);
  expect(markdown).toContain('process evidence from commit messages only');
});

/** The plugin as it is where its optional packages were not installed. */
function pluginWithoutDriver() {
  const plugin = scratch();
  for (const name of [
    '.claude-plugin',
    'package.json',
    'package-lock.json',
    'tsconfig.json',
    'mcp-server',
    'hooks',
    'dist',
  ]) {
    cpSync(join(ROOT, name), join(plugin, name), { recursive: true, preserveTimestamps: true, filter: isLasting });
  }
  mkdirSync(join(plugin, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((each) => !each.includes('sqlite'))) {
    symlinkSync(join(ROOT, 'node_modules', name), join(plugin, 'node_modules', name));
  }
  return join(plugin, 'mcp-server', 'launch.cjs');
}

tmuxTest('with no SQLite driver and no API, the logs alone serve, and the cure is named', async () => {
  const experiment = await buildExperiment({ fault: 'down' });
  const { repo, env } = experiment;
  const { call } = await connect(repo.root, { env, session: 'one', launcher: pluginWithoutDriver() });
  const { message, markdown, evidence, coordination, skipped } = await audit(experiment, call);
  expect(message).toMatch(/Not stored in marcus\.db: No SQLite driver .*stoa doctor --fix/);
  expect(markdown).toContain('Marcus API unavailable — process evidence from tmux logs only');
  expect(evidence.process_findings).toHaveLength(4);
  expect([coordination.source, skipped]).toEqual(['inferred_from_logs', [8.5]]);
});
