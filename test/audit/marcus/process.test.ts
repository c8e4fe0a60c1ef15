import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { captureSession } from '../../../mcp-server/src/audit/marcus/process/capture.ts';
import { checkAgainstLog } from '../../../mcp-server/src/audit/marcus/process/cross-check.ts';
import { taskIdsIn } from '../../../mcp-server/src/audit/marcus/process/log.ts';
import { findHits } from '../../../mcp-server/src/audit/marcus/process/signals.ts';
import { at, TASKS } from '../agent-history.ts';
import { driveTo, inProcess } from '../support.ts';
import { useEnv } from './databases.ts';
import { buildExperiment, INSTRUCTION_QUALITY, SECRET, SESSION, STEPS } from './experiment.ts';
import { Tmux, tmuxTest } from './tmux.ts';

function ownTmux() {
  const tmux = new Tmux();
  useEnv(tmux.env);
  return tmux;
}

describe('panes', () => {
  tmuxTest('a title is skipped for a whole word, and never for part of one', async () => {
    const tmux = ownTmux();
    const titles = ['run_MONITOR', 'cato-2', 'Status: ok', 'Indicator Dev', 'Locator', 'Dev #{pane_id}; kill-server'];
    for (const title of titles) tmux.open('s', title.replace('#', '##'));
    const { panes } = await captureSession('s');
    expect(panes.map(({ name }) => name)).toEqual(titles);
    expect(panes.map(({ role }) => role)).toEqual([...Array(3).fill('monitor'), ...Array(3).fill('worker')]);
  });

  tmuxTest('a session is found by its exact name alone', async () => {
    ownTmux().open('marcus_one', 'Dev');
    for (const name of ['marcus', 'marcus_*', '$0', '%0', '-a', 'marcus_one:0', 'marcus_one; kill-server', '']) {
      expect(await captureSession(name)).toEqual({ panes: [], problem: expect.stringContaining('is gone') });
    }
    expect((await captureSession('marcus_one')).panes).toHaveLength(1);
  });

  tmuxTest('the whole scrollback is read with wrapped lines joined, and a full one is said to be', async () => {
    const tmux = ownTmux();
    const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}`);
    const wrapped = `${'é'.repeat(90)} ${SECRET}`;
    await tmux.agent('s', 'Short', { log: [...numbered(900), wrapped].join('\n') });
    await tmux.agent('s', 'Long', { log: numbered(5000).join('\n') });
    const [short, long] = (await captureSession('s')).panes;
    expect(short).toMatchObject({ lines: [...numbered(900), `${'é'.repeat(90)} [masked]`], loss: undefined });
    expect([long.lines.at(-1), long.loss]).toEqual(['line 5000', expect.stringContaining('start may be lost')]);
  });

  tmuxTest('an agent that has retitled its pane and taken the screen is known by the banner under it', async () => {
    const tmux = ownTmux();
    const banner = `${'='.repeat(40)}\nUNICORN DEVELOPER 1 #12 OF MANY\nID: agent_unicorn_1_12`;
    await tmux.agent('s', '✳ Add a status page', { log: `${banner}\n\u001b[?1049hWorking` });
    expect((await captureSession('s')).panes).toMatchObject([
      { role: 'worker', agentId: 'agent_unicorn_1_12', loss: expect.stringContaining('full-screen') },
    ]);
  });

  test('without tmux there are no panes, and that is the reason', async () => {
    useEnv({ PATH: '' });
    expect(await captureSession('s')).toEqual({ panes: [], problem: 'tmux is not installed.' });
  });
});

describe('logs', () => {
  test.each([
    ['error_encountered', 'src/a.ts(3,1): error TS2304: Cannot find name'],
    ['error_encountered', 'Tests: 2 failed, 9 passed'],
    ['retry_workaround', 'Let me try a different approach'],
    ['time_sink', 'Command timed out after 2m'],
    ['instruction_reference', '● Read(/runs/one/project_spec.md)'],
    ['spec_confusion', "I'll assume that ids are numbers"],
    ['ignored_instruction', 'git commit -m x --no-verify'],
    ['copy_paste_artifact', 'I copied this helper from the other module'],
    ['tool_misuse', 'Error: File has not been read yet'],
    [undefined, 'Tests: 0 failed, 9 passed'],
    [undefined, 'Added error handling to the parser'],
    [undefined, "    12→  throw new Error('Error: bad input');"],
  ])('%s: %s', (type, line) => {
    expect(findHits([line])[0]?.type).toBe(type);
  });

  test('ten silent minutes are a time sink', () => {
    const hits = findHits([`${at(0)} a`, `${at(9)} b`, 'no time', `${at(21)} c`]);
    expect(hits).toMatchObject([{ type: 'time_sink', line: 4, text: expect.stringContaining('12 minutes') }]);
  });

  test('a bare id is a task only if the board has it', () => {
    const [a, b, c] = [...'abc'].map((digit) => digit.repeat(32));
    expect(taskIdsIn(`"task_id": "${a}_sub_2", md5 ${b}, after ${c}`, new Set([c]))).toEqual([`${a}_sub_2`, c]);
  });

  const FAILS = 'Error: no such column';
  test.each([
    [['success_amid_errors'], [FAILS], []],
    [[], [FAILS, '12 passed'], []],
    [['progress_in_retry_loop'], [FAILS, 'report_task_progress(progress: 50)', FAILS, FAILS, 'PASS'], ['progress']],
    [[], [FAILS, FAILS, FAILS, 'PASS', 'report_task_progress(progress: 50)'], ['progress']],
    [['decision_without_deliberation'], ['log_decision(SQLite, because it is small)'], ['decision']],
    [[], ['SQLite rather than Postgres'], ['decision']],
    [['unreported_blocker'], ['I cannot proceed without the schema'], []],
    [[], ['I cannot proceed without the schema'], ['blocker']],
  ])('%j from the log %j and the reports %j', (kinds, lines, types) => {
    const timeline = { taskId: 't', status: 'done', entries: types.map((type) => ({ type, text: '50%' })) };
    const found = checkAgainstLog(timeline, { lines, whole: true }, { from: 1, to: lines.length }, findHits(lines));
    expect(found.map(({ kind }) => kind)).toEqual(kinds);
  });
});

tmuxTest('phase 2.5 keeps what it collected, checks what the model adds, and lists what it dismisses', async () => {
  const { repo, env, tmux, panes } = await buildExperiment();
  useEnv(env);
  const call = inProcess(repo.root);
  await call('startAudit', { arguments: `--session ${SESSION}` });
  await expect(call('collectProcessEvidence')).rejects.toThrow(/belongs to phase 2\.5/);
  await driveTo(call, 2.5);
  const complete = (more) =>
    call('completePhase', { phase: 2.5, conclusion: { instructionQuality: INSTRUCTION_QUALITY, ...more } });
  await expect(complete({})).rejects.toThrow(/Call collectProcessEvidence first/);

  const overview = await call('collectProcessEvidence');
  expect(overview.totals).toEqual({ panes: 6, tasks: 4, signals: 4, discrepancies: 5 });
  expect(overview.panes_captured[2]).toMatchObject({ pane_id: panes.dead, log_lines: 4, task_ids: [TASKS.store.id] });
  expect(overview.process_findings[0]).toMatchObject({
    agent_label: 'Unicorn Developer 2',
    severity: 'error',
    occurrences: 3,
    timestamp: '2026-05-01T12:04:00Z',
  });
  tmux.run('kill-server');
  const show = async (what, fromLine?) => (await call('collectProcessEvidence', { show: what, fromLine })).page.text;
  expect(await show(panes.silent, 7)).toBe(
    `7\t[${at(9)}] Pushing with [masked] as a workaround <script>alert(1)</script>\n`,
  );
  expect(await show('tasks')).toContain(`Depends on: ${TASKS.cli.id}`);
  for (const pane of [panes.monitor, panes.stranger, '../audit.json']) {
    await expect(show(pane)).rejects.toThrow(/is not a worker's pane/);
  }

  const place = {
    pane: panes.talker,
    line: 5,
    quote: 'Wired both modules in',
    severity: 'info',
    description: 'Quick.',
  };
  const signal = { ...place, type: 'time_sink' };
  await expect(complete({ signals: [{ ...signal, line: 3 }] })).rejects.toThrow(/is at line 5/);
  await expect(complete({ signals: [{ ...signal, quote: 'Never said this' }] })).rejects.toThrow(/not in pane/);
  const discrepancy = { ...place, taskId: TASKS.cli.id, reported: 'Progress: 75% - nearly there' };
  await expect(complete({ discrepancies: [discrepancy] })).rejects.toThrow(/No entry in the timeline/);
  await expect(complete({ dismissed: [{ id: 'S9', reason: 'No.' }] })).rejects.toThrow(/S9 is not the id/);
  await complete({ signals: [signal], dismissed: [{ id: 'S4', reason: 'Once is diligence.' }] });

  const { final_message } = await driveTo(call, null, STEPS);
  const { process_evidence: section } = JSON.parse(readFileSync(/^- (.*\.json)$/m.exec(final_message)[1], 'utf8'));
  expect(section.process_findings.map(({ id }) => id)).toEqual(['S1', 'S2', 'S3', 'S5']);
  expect(section.dismissed).toMatchObject([{ id: 'S4', reason: 'Once is diligence.' }]);
});
