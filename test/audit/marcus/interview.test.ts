import { expect, test } from 'vitest';
import { answerText, readAnswer, splitAnswer } from '../../../mcp-server/src/audit/marcus/interview/message.ts';
import { until } from '../../support/scratch.ts';
import { TASKS } from '../agent-history.ts';
import { driveTo, inProcess } from '../support.ts';
import { useEnv } from './databases.ts';
import { ANSWER, buildExperiment, SESSION, STEPS } from './experiment.ts';
import { type FakeAgent, tmuxTest } from './tmux.ts';

/** An audit in phase `phase`. Each of `extra` is one more pane of the agent that built the command line. */
async function interviewing(extra: FakeAgent[] = [], phase = 7.5) {
  const experiment = await buildExperiment();
  const { repo, tmux, env, commits } = experiment;
  const more = [];
  for (const agent of extra) more.push(await tmux.agent(SESSION, TASKS.cli.agentName, agent));
  useEnv(env);
  const call = inProcess(repo.root);
  await call('startAudit', { arguments: `--session ${SESSION}` });
  await driveTo(call, phase, STEPS);
  const ask = (pane: string, question = 'Why does this commit touch two modules?', waitSeconds = 60) =>
    call('interviewAgent', { pane, questions: [{ question, commit: commits.cli }], waitSeconds });
  return { ...experiment, more, call, ask };
}

tmuxTest('quotes, newlines, key names and escapes arrive as text, in one paste and one Enter', async () => {
  const { tmux, panes, ask } = await interviewing();
  const question =
    'Why "a" and \'b\'?\nEnter\r\nC-c Escape; #{pane_id} $(touch x) `y` \\; \u001b[201~\u0003\u0004done?';
  expect(await ask(panes.talker, question)).toMatchObject({ status: 'completed', response: ANSWER });
  const keys = tmux.keysOf(panes.talker);
  const message = keys.slice('\u001b[200~'.length, -'\u001b[201~\r'.length);
  expect(keys).toBe(`\u001b[200~${message}\u001b[201~\r`);
  expect(message).toMatch(/^EPICTETUS AUDIT INTERVIEW: \P{Cc}+$/u);
  expect(message).toContain('Why "a" and \'b\'? Enter C-c Escape; #{pane_id} $(touch x) `y` \\; done?');
  await expect(ask(panes.talker)).rejects.toThrow(/asked once/);
  expect(tmux.run('list-buffers')).toBe('');
});

tmuxTest('nothing is typed where no agent would read it', async () => {
  const { tmux, panes, more, call, ask } = await interviewing([
    { headless: true },
    { log: 'Do you trust this folder?\n❯ 1. Yes, proceed\nEnter to confirm' },
    { log: `${'─'.repeat(20)}\n! ` },
    {},
  ]);
  const [headless, dialog, shellMode, respawned] = more;
  tmux.run('respawn-pane', '-k', '-t', respawned, 'exec sh');
  const logged = (pane: string) =>
    call('interviewAgent', {
      pane,
      questions: [{ question: 'What did you do next?', logLine: 2, quote: 'Assigned task' }],
    });
  const shellBefore = tmux.screen(panes.shell);
  const outcomes = [await logged(panes.dead), await logged(panes.shell)];
  for (const pane of more) outcomes.push(await ask(pane));
  const reasons = [/is dead/, /back to a shell/, /headless/, /dialog/, /shell mode/, /has closed/];
  expect(outcomes).toMatchObject(
    reasons.map((reason) => ({ status: 'unavailable', reason: expect.stringMatching(reason) })),
  );
  expect([headless, dialog, shellMode].map((pane) => tmux.keysOf(pane))).toEqual(['', '', '']);
  expect([tmux.screen(panes.shell), tmux.screen(headless)]).toEqual([shellBefore, 'Ready.']);
  expect(tmux.screen(respawned)).not.toContain('EPICTETUS');
});

tmuxTest('an agent that quits as the message arrives leaves its shell no Enter to run it with', async () => {
  const { tmux, more, ask } = await interviewing([{ quitsOnPaste: true }]);
  const { status } = await ask(more[0], 'Why is this here; touch typed; and there?', 1);
  await until(() => /[$#]$/m.test(tmux.screen(more[0])), 'the shell');
  expect([status, tmux.folder.has('typed')]).toEqual([expect.stringMatching(/^un/), false]);
  expect(tmux.screen(more[0])).not.toContain('not found');
});

tmuxTest('synchronized panes do not pass an interview on to a shell', async () => {
  const { tmux, panes, ask } = await interviewing();
  const beside = tmux.run('split-window', '-d', '-P', '-F', '#{pane_id}', '-t', panes.talker, 'exec sh');
  tmux.run('set-option', '-w', '-t', panes.talker, 'synchronize-panes', 'on');
  expect((await ask(panes.talker)).status).toBe('completed');
  expect(tmux.screen(beside)).toMatch(/^[$#]?$/);
});

tmuxTest(
  'silence is unresponsive, a second wait sends nothing, and a forgotten closing word loses nothing',
  async () => {
    const { tmux, more, call, ask } = await interviewing([{}, { answer: 'It needed both.', closes: false }]);
    expect(await ask(more[0], undefined, 1)).toMatchObject({ status: 'unresponsive' });
    const sent = tmux.keysOf(more[0]);
    expect(await call('interviewAgent', { pane: more[0], waitSeconds: 1 })).toMatchObject({ status: 'unresponsive' });
    expect(tmux.keysOf(more[0])).toBe(sent);
    expect(await ask(more[1], undefined, 8)).toMatchObject({ status: 'completed', response: 'It needed both.' });
  },
);

tmuxTest("a question must be open, and tied to the agent's own work", async () => {
  const { tmux, panes, commits, call } = await interviewing();
  const own = { question: 'Why is this done here?', commit: commits.cli };
  const inFile = (file, line, quote) => ({ question: own.question, file, line, quote });
  for (const [questions, refusal] of [
    [[], /one to five/],
    [Array(6).fill(own), /5/],
    [[{ question: own.question }], /Tie it to one place/],
    [[{ ...own, question: "Didn't you skip the tests here?" }], /suggests its own answer/],
    [[{ ...own, question: 'What challenges did you face?' }], /asked of anyone/],
    [[own, { ...own, commit: commits.format }], /Question 2: .* is not a commit of/],
    [[{ ...own, commit: commits.store }], /is not a commit of/],
    [[inFile('src/legacy.js', 1, 'export function legacy')], /Unicorn Developer 2 wrote it/],
    [[inFile('src/store.js', 1, 'export function store')], /another spawn wrote it/],
    [[inFile('src/main.js', 1, 'format(steps);')], /line 8/],
    [[{ question: own.question, logLine: 4, quote: 'steps.push is not a function' }], /not in pane/],
  ]) {
    await expect(call('interviewAgent', { pane: panes.talker, questions })).rejects.toThrow(refusal);
  }
  await expect(call('interviewAgent', { pane: panes.stranger, questions: [own] })).rejects.toThrow(/not a worker's/);
  expect(tmux.keysOf(panes.talker)).toBe('');
});

tmuxTest('no interview comes before the grades, and phases 7.5 and 7.7 take nothing unproved', async () => {
  const { panes, call, ask } = await interviewing([], 7);
  await expect(ask(panes.talker)).rejects.toThrow(/belongs to phase 7\.5/);
  await driveTo(call, 7.5);
  const refuses = (phase, conclusion, why) => expect(call('completePhase', { phase, conclusion })).rejects.toThrow(why);
  const modifier = { agent: 'Unicorn Developer 2', adjustment: -1, reason: 'It ignored the task.' };
  await refuses(7.5, { modifiers: [modifier] }, /confirmed nothing/);
  await refuses(7.5, { modifiers: [{ ...modifier, agent: 'Nobody' }] }, /There is no agent/);
  await refuses(7.5, { answers: [{ pane: panes.talker, question: 1, contradictsLog: true }] }, /No question 1/);
  const cause = { problem: 'A crash', rootCause: 'bad_spec', blame: 'spec', evidence: ['S99'] };
  await refuses(7.5, { rootCauses: [cause] }, /"S99" is no finding/);

  await driveTo(call, 7.7, STEPS);
  const failure = { failure: 'A wait', evidence: 'Task c', durationMinutes: 90, rootCause: 'slow', fixable: true };
  await refuses(7.7, { ...STEPS[7.7](), failures: [failure] }, /the run took 50/);
  await call('completePhase', {
    phase: 7.7,
    conclusion: { ...STEPS[7.7](), failures: [{ ...failure, durationMinutes: 9, canRecur: true }] },
  });
  await driveTo(call, 8, STEPS);
  await refuses(8, { summary: 'It works.', recommendations: [{ description: 'Tidy.', scope: 'project' }] }, /"global"/);
});

test('an answer that scrolls past is pieced together from its screens', () => {
  const first = readAnswer(['> ask [k]', '● 1. One', '  two', '  three', '✻ Thinking… (esc to interrupt)'], [], 'k');
  const whole = readAnswer(['  two', '  three', '  2. Four', '  END-k', '─'.repeat(20), '❯'], [], 'k', first);
  expect([first.closed, whole.closed, whole.headless]).toEqual([false, true, false]);
  expect(splitAnswer(answerText(whole), 2)).toEqual(['1. One\ntwo\nthree', '2. Four']);
});
