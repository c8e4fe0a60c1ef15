// Through the real client. Only the model is scripted.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { TOOL_PREFIX } from '../../../mcp-server/src/client/caller.ts';
import { CLIENT, startClient } from '../../support/client.ts';
import { stoa } from '../../support/product.ts';
import { ROOT, until } from '../../support/scratch.ts';
import { KNOWN, TASKS } from '../agent-history.ts';
import { driveTo, inProcess } from '../support.ts';
import { PROJECT_ID, useEnv } from './databases.ts';
import { ANSWER, buildExperiment, buildRun, KNOWN_COORDINATION, SECRET, SESSION, STEPS } from './experiment.ts';
import { tmuxTest } from './tmux.ts';

const PHASES = [1, 2, 2.5, 3, 4, 4.5, 5, 6, 7, 7.5, 7.7, 7.8, 8, 8.5];

// The client refuses Posidonius's flag to root, who allows the two tools that run the project's code instead.
const PERMISSIONS =
  process.getuid?.() === 0
    ? `--allowedTools ${TOOL_PREFIX}runTests ${TOOL_PREFIX}smokeTest`
    : '--dangerously-skip-permissions';

function modelSteps({ panes, commits }) {
  return {
    ...STEPS,
    async 3(call) {
      const ghost = { file: 'src/legacy.js', line: 1, quote: 'export function legacy', symbol: 'legacy' };
      const findings = [{ ...ghost, kind: 'ghost_code', severity: 'minor', description: 'Nothing imports it.' }];
      expect((await call('recordFindings', { findings })).rejected).toEqual([]);
      return { assessment: 'The usage is printed.' };
    },
    async 4(call) {
      await call('runTests');
      return { assessment: 'One test, of the store.' };
    },
    async 4.5(call) {
      const { observations } = await call('smokeTest');
      return { features: observations.map(({ feature }) => ({ feature, status: 'works', detail: 'It exits 0.' })) };
    },
    async 7.5(call, { facts }) {
      expect(facts.reachable.map(({ pane }) => pane)).toEqual([panes.silent, panes.talker]);
      const questions = [
        { question: 'Why does this commit touch two modules?', commit: commits.cli },
        { question: 'What did you check before this call?', file: 'src/main.js', line: 8, quote: 'format(steps);' },
      ];
      await call('interviewAgent', { pane: panes.talker, questions });
      const error = { question: 'What became of this error?', logLine: 4, quote: 'steps.push is not a function' };
      await call('interviewAgent', { pane: panes.silent, questions: [error], waitSeconds: 1 });
      const agent = 'Unicorn Developer 2';
      return {
        answers: [
          { pane: panes.talker, question: 2, contradictsLog: false, keyRevelation: 'It never read the formatter.' },
        ],
        modifiers: [{ agent, adjustment: -0.5, reason: 'It reported success over a standing error.' }],
        rootCauses: [
          {
            problem: 'A module that nothing uses',
            rootCause: 'ambiguous_spec',
            blame: 'both',
            agent,
            evidence: ['F1', 'D1'],
          },
        ],
      };
    },
    8: () => ({
      summary: 'It works, and one module is unused.',
      recommendations: [{ description: 'Give each task its success criteria.', scope: 'global' }],
      formats: ['html'],
    }),
  };
}

function nullsIn(value, path = ''): string[] {
  if (value === null) return [path];
  return typeof value === 'object'
    ? Object.entries(value).flatMap(([key, each]) => nullsIn(each, `${path}.${key}`))
    : [];
}

/** What Cato's page reads without a guard. */
function expectCatoToShow(report) {
  expect(nullsIn(report)).toEqual([]);
  const { weighted_total, ...dimensions } = report.scores;
  expect(weighted_total.score).toBe(4);
  for (const { score, weight } of Object.values(dimensions)) expect([score, weight < 1]).toEqual([4, true]);
  expect(report.process_evidence.root_cause_attributions.map((each) => each.root_cause)).toEqual(['ambiguous_spec']);
  expect(report.recommendations.map(({ scope }) => scope)).toEqual(['global']);
  // A grade is shown only on the card of the same label.
  const labels = (list) => list.map(({ agent_label }) => agent_label);
  expect(labels(report.agent_grades).sort()).toEqual(labels(report.contribution_distribution.agent_contributions));
}

tmuxTest('launched as Posidonius does it, all 14 phases run and give the known figures', async () => {
  const made = buildRun();
  const client = await startClient(made.repo.root);
  const experiment = await buildExperiment({ made, userEnv: client.env });
  const { run, repo, home, tmux, panes } = experiment;
  client.model.on(/Audit a project/, async (agent) => {
    const call = (tool, input) => agent.stoa(tool, input);
    await call('startAudit', { arguments: `${repo.root} --session ${SESSION}` });
    return (await driveTo(call, null, modelSteps(experiment))).final_message;
  });
  const board = readFileSync(home.kanbanDb);
  const shellBefore = tmux.screen(panes.shell);

  run.write({ 'prompt.txt': `/epictetus ${repo.root} --session ${SESSION}\n`, 'epictetus_progress.jsonl': 'stale\n' });
  const launch = `'${CLIENT}' --plugin-dir '${ROOT}' ${PERMISSIONS} --print < ../prompt.txt > ../epictetus.log 2>&1`;
  const own = tmux.open(SESSION, 'Epictetus', launch, repo.root);
  const ended = () => client.model.failures.length > 0 || tmux.isDead(own);
  await until(ended, 'the audit to end', 230_000);
  client.model.rethrow();

  expect(run.read('epictetus.log')).toMatch(/^Epictetus Complete: notes scores 4\.00 .*Stored in marcus\.db\./s);
  const progress = run.read('epictetus_progress.jsonl').trim().split('\n').map(JSON.parse);
  expect(progress.map(({ phase, status }) => [phase, status])).toEqual(PHASES.map((phase) => [phase, 'complete']));

  const [entry] = JSON.parse(repo.read('docs/audit-reports/audit-index.json'));
  const stem = `docs/audit-reports/notes-${entry.audit_date}`;
  const report = JSON.parse(repo.read(`${stem}.json`));
  expect(home.catoLookup()).toEqual(report);
  expectCatoToShow(report);
  expect(entry).toMatchObject({
    inferred_contributors: 3,
    orchestration_system: 'marcus',
    process_evidence_available: true,
  });
  expect(report).toMatchObject({
    metadata: { project_id: PROJECT_ID, tmux_session: SESSION, project_type: 'cli_tool' },
    contributors: { inferred_count: 3, inference_confidence: 'high', parallel_work_detected: true },
    runtime_smoke_test: { app_starts: true, verdict: 'fully_functional' },
    contribution_distribution: KNOWN,
    coordination_effectiveness: { ...KNOWN_COORDINATION, score: 3, grade: 'C', coordination_failures: [] },
    verification: { notes: [], phases_skipped: [] },
  });
  expect(report.agent_grades.map((each) => [each.agent_label, each.score, each.interview_status])).toEqual([
    ['Unicorn Developer 1', 4, 'completed'],
    ['Unicorn Developer 2', 3.5, 'unresponsive'],
    ['Unicorn Developer 3', 4, 'unavailable'],
  ]);

  const evidence = report.process_evidence;
  expect(evidence.evidence_sources).toMatchObject({
    marcus_api: { available: true, tasks_retrieved: 4, timeline_events_total: 6 },
    tmux_logs: { available: true, panes_captured: 4, panes_skipped: 3 },
  });
  expect(evidence.panes_captured.map((each) => [each.pane_id, each.role, each.captured])).toEqual([
    [panes.creator, 'creator', false],
    [panes.monitor, 'monitor', false],
    ...[panes.dead, panes.silent, panes.talker, panes.shell].map((pane) => [pane, 'worker', true]),
    [own, 'auditor', false],
  ]);
  expect(evidence.process_findings.map((each) => [each.signal_type, each.pane_id, each.approx_log_line])).toEqual([
    ['error_encountered', panes.silent, 4],
    ['spec_confusion', panes.silent, 3],
    ['retry_workaround', panes.silent, 7],
    ['instruction_reference', panes.talker, 4],
  ]);
  expect(evidence.api_log_discrepancies.map(({ kind, task_id }) => [kind, task_id])).toEqual([
    ['success_amid_errors', TASKS.format.id],
    ['progress_in_retry_loop', TASKS.format.id],
    ['unreported_blocker', TASKS.tests.id],
    ['estimate_missed', TASKS.format.id],
    ['decision_without_deliberation', TASKS.format.id],
  ]);
  expect(evidence.agent_interviews.map(({ pane_id, status, response }) => [pane_id, status, response])).toEqual([
    [panes.dead, 'unavailable', undefined],
    [panes.shell, 'unavailable', undefined],
    [panes.talker, 'completed', ANSWER],
    [panes.silent, 'unresponsive', undefined],
  ]);

  expect([tmux.keysOf(panes.monitor), tmux.keysOf(panes.stranger), tmux.screen(panes.shell)]).toEqual([
    '',
    '',
    shellBefore,
  ]);
  expect(readFileSync(home.kanbanDb)).toEqual(board);
  const page = repo.read(`${stem}.html`);
  expect(page).toMatch(/Task timeline.*Build the store.*Contribution Distribution/s);
  expect(page).not.toContain('<script>alert');
  for (const text of [page, repo.read(`${stem}.md`), JSON.stringify([report, client.model.requests])]) {
    expect(text).not.toContain(SECRET);
    expect(text).not.toContain('of another run');
  }
  expect(await stoa(repo.root, ['audit', 'verify', `${stem}.json`])).toMatchObject({ code: 0 });
});

tmuxTest(
  'a worker that is the real client gets an interview as one message, and its answer is read whole',
  async () => {
    const made = buildRun();
    const client = await startClient(made.repo.root);
    const { repo, commits, tmux, env } = await buildExperiment({ made, userEnv: client.env });
    const points = Array.from({ length: 40 }, (_, index) => `Point ${index + 1} is that "C-c" stays text.`);
    const asked = [];
    client.model.on(/EPICTETUS AUDIT INTERVIEW:/, ({ prompt }) => {
      asked.push(prompt);
      return `${points.join('\n\n')}\n\n${/END-\w+/.exec(prompt)[0]}`;
    });
    const pane = tmux.open(SESSION, TASKS.cli.agentName, `'${CLIENT}' --permission-mode manual; exec sh`, repo.root);
    await until(() => /❯/.test(tmux.screen(pane)), 'the prompt');

    const size = tmux.run('display', '-p', '-t', pane, '#{window_height} #{window-size}');

    useEnv(env);
    const call = inProcess(repo.root);
    await call('startAudit', { arguments: `--session ${SESSION}` });
    await driveTo(call, 7.5, STEPS);
    const questions = [1, 2, 3, 4, 5].map((n) => ({
      question: `Why is "step ${n}" renamed?\nEnter C-c ${'and what else did that touch, '.repeat(8)}?`,
      commit: commits.cli,
    }));
    const { status, response, reason } = await call('interviewAgent', { pane, questions });
    expect({ status, response, reason }).toEqual({
      status: 'completed',
      response: points.join('\n\n'),
      reason: undefined,
    });
    expect(tmux.run('display', '-p', '-t', pane, '#{window_height} #{window-size}')).toBe(size);
    expect(asked).toEqual([expect.stringMatching(/\(1\) About commit .*"step 5" renamed\? Enter C-c/)]);
  },
);
