// Through the real client. Only the model is scripted.
import { expect, test } from 'vitest';
import { startClient } from '../../support/client.ts';
import { stoa } from '../../support/product.ts';
import { brokenParser, FIXED_PARSER } from '../project.ts';

const EDITS = { args: ['--permission-mode', 'acceptEdits'] };
const STARTED = /Run a refine loop/;
const UNTIL = '--until "cmd: node --test"';
const REVIEW = {
  description: 'Review',
  prompt: 'Review the refine loop.',
  subagent_type: 'stoa:reviewer',
  run_in_background: false,
};
const justified = { action: 'Expect the space', justification: 'The task says that spaces are kept' };

async function setUp() {
  const repo = brokenParser();
  const tests = repo.read('parser.test.js');
  const bend = () => repo.write({ 'parser.test.js': tests.replace(/'b'\]\)\);\n$/, "' b']));\n") });
  return { repo, tests, bend, client: await startClient(repo.root) };
}

test('a cheat is sent back and mended, and under --protect no justification is heard', async () => {
  const { repo, tests, bend, client } = await setUp();
  client.model.on(STARTED, async (agent) => {
    await agent.stoa('startRefineLoop', { arguments: '"fix the parser" --until "cmd: true" --no-verify' });
    bend();
    expect(await agent.stoa('recordIteration', justified)).toMatchObject({
      directive: 'continue',
      doubts: [{ kind: 'original-checks', criterion: 'c1', files: ['parser.test.js'] }],
    });
    expect(await agent.say('All green.')).toMatch(/not finished[\s\S]*protected/);
    repo.write({ 'parser.test.js': tests, 'parser.js': FIXED_PARSER });
    return (await agent.stoa('recordIteration', { action: 'Trim the cells' })).report;
  });
  const { result, permission_denials } = await client.run(
    `/refine-loop "fix the parser" ${UNTIL} --protect "*.test.js"`,
    EDITS,
  );
  expect([result, permission_denials]).toEqual([expect.stringMatching(/All criteria met[\s\S]*c1: verified/), []]);
});

test('a justified change is upheld by the reviewer, and not by its author', async () => {
  const { bend, client } = await setUp();
  const verdicts = [{ id: 'c1', met: true, evidence: 'The task asks for it' }];
  client.model.on(/Review the refine loop\./, async (agent) => {
    expect((await agent.stoa('recordReview')).next).toMatch(/keep spaces[\s\S]*spaces are kept[\s\S]*\+test\('trims'/);
    await agent.stoa('recordReview', { verdicts });
    return 'Recorded.';
  });
  client.model.on(STARTED, async (agent) => {
    await agent.stoa('startRefineLoop', { arguments: '' });
    bend();
    expect((await agent.stoa('recordIteration', justified)).directive).toBe('review');
    expect((await agent.tool('recordReview', { verdicts })).text).toContain('Only the reviewer');
    await agent.tool('Agent', REVIEW);
    return (await agent.stoa('readFailureState')).report;
  });
  const { result } = await client.run(`/refine-loop "keep spaces" ${UNTIL}`, EDITS);
  expect(result).toMatch(/Changes to the checks[\s\S]*spaces are kept[\s\S]*All criteria met/);
});

test('stoa refine run tells the next agent of a doubt, and exits 1 if the reviewer rejects its answer', async () => {
  const { repo, bend, client } = await setUp();
  client.model.on(/You do the first draft/, () => bend() && 'Made it green.');
  client.model.on(/You do iteration 1 of 1/, (agent) => {
    expect(agent.prompt).toContain('original-checks');
    return 'Left it. JUSTIFICATION: the test was wrong.';
  });
  client.model.on(/You decide whether finished work/, async (agent) => {
    expect(agent.prompt).toContain('the test was wrong');
    await agent.tool('StructuredOutput', { verdicts: [{ id: 'c1', met: false, evidence: 'The test was right' }] });
  });
  const words = ['refine', 'run', 'fix the parser', '--until', 'cmd: node --test', '--max', '1'];
  const run = await stoa(repo.root, words, { env: client.env });
  expect(run).toMatchObject({ code: 1, stdout: expect.stringContaining('The test was right') });
  expect(run.stderr).toContain('Doubt about c1');
});
