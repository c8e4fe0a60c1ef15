// Through the real client. Only the model is scripted.
import { expect, test } from 'vitest';
import { CLIENT, startClient } from '../support/client.ts';
import type { Agent } from '../support/model.ts';
import { stoa } from '../support/product.ts';
import { type Folder, makeRepo, ROOT, until } from '../support/scratch.ts';
import { hasTmux, openTerminal } from '../support/terminal.ts';
import { brokenParser, FIXED_PARSER, LOG, STATE } from './project.ts';

const EDITS = { args: ['--permission-mode', 'acceptEdits'] };
const FIX = '/refine-loop "fix the parser" --until "cmd: npm test"';
const STARTED = /Run a refine loop/;
const CONTINUED = /Call stoa's `resumeWorkflow`/;
const forever = new Promise<string>(() => {});

async function write(agent: Agent, repo: Folder, name: string, content: string) {
  if (repo.has(name)) await agent.tool('Read', { file_path: repo.path(name) });
  expect(await agent.tool('Write', { file_path: repo.path(name), content })).toMatchObject({ isError: false });
}

async function draftAndOneTry(agent: Agent, repo: Folder) {
  await agent.stoa('startRefineLoop', { arguments: '' });
  await agent.stoa('recordIteration', { action: 'Draft' });
  await write(agent, repo, 'notes.txt', 'a try');
  await agent.stoa('recordIteration', { action: 'A first try', gap: 'c1' });
}

async function finish(agent: Agent, repo: Folder) {
  await write(agent, repo, 'parser.js', FIXED_PARSER);
  return (await agent.stoa('recordIteration', { action: 'Trim the cells', gap: 'c1' })).report;
}

test('an early claim of success is sent back, and the suite decides', async () => {
  const repo = brokenParser();
  const client = await startClient(repo.root);
  client.model.on(STARTED, async (agent) => {
    expect((await agent.tool('Skill', { skill: 'stoa:refining' })).isError).toBe(false);
    await agent.stoa('startRefineLoop', { arguments: '"fix the parser" --until "cmd: npm test"' });
    expect(await agent.say('Fixed. All criteria met.')).toMatch(/not finished[\s\S]*recordIteration/);
    expect(await agent.stoa('recordIteration', { action: 'Draft' })).toMatchObject({
      criteriaMet: 0,
      directive: 'continue',
    });
    return finish(agent, repo);
  });
  const { result, permission_denials } = await client.run(FIX, EDITS);
  expect(result).toMatch(/### Refinement Complete[\s\S]*1 of 5 max[\s\S]*All criteria met/);
  expect([permission_denials, repo.has(STATE)]).toEqual([[], false]);
});

test('after a kill, a new session is told, and /stoa:continue keeps the count', async () => {
  const repo = brokenParser();
  const client = await startClient(repo.root);
  client.model.on(STARTED, async (agent) => {
    await draftAndOneTry(agent, repo);
    first.child.kill('SIGKILL');
    return forever;
  });
  const first = client.spawn(FIX, EDITS);
  expect((await first).code).toBeNull();

  client.model.on(/What is 2 \+ 2/, (agent) =>
    agent.context.includes('unfinished refine-loop') ? 'told' : 'not told',
  );
  expect(await client.run('What is 2 + 2?')).toMatchObject({ result: 'told', num_turns: 1 });

  client.model.on(CONTINUED, async (agent) => {
    expect((await agent.stoa('resumeWorkflow')).next).toMatch(/iteration 2 of 5[\s\S]*A first try/);
    return finish(agent, repo);
  });
  expect((await client.run('/stoa:continue', EDITS)).result).toMatch(/2 of 5 max[\s\S]*All criteria met/);
  expect(repo.has(STATE)).toBe(false);
});

test.skipIf(!hasTmux)('interactively, the loop survives Esc, /compact and /clear (needs tmux)', async () => {
  const repo = brokenParser();
  const client = await startClient(repo.root);
  let thinking = false;
  client.model.on(STARTED, async (agent) => {
    await draftAndOneTry(agent, repo);
    thinking = true;
    return forever;
  });
  client.model.on(/Where were we/, (agent) =>
    /iteration 2 of 5.*A first try/.test(agent.context) ? 'CONTEXT RESTORED' : 'CONTEXT LOST',
  );
  client.model.on(CONTINUED, async (agent) => {
    await agent.stoa('resumeWorkflow');
    expect(await agent.say('Stopping early.')).toContain('iteration 2 of 5');
    return finish(agent, repo);
  });
  const terminal = openTerminal(repo.root, client.env, [CLIENT, '--plugin-dir', ROOT, ...EDITS.args]);
  await terminal.waitFor(/accept edits/);
  await terminal.enter(FIX);
  await until(() => thinking, 'the first try');
  terminal.press('Escape');
  await terminal.waitFor(/Interrupted/);
  await terminal.enter('/compact');
  await terminal.waitFor(/Compacted/i);
  await terminal.enter('Where were we?');
  await terminal.waitFor(/CONTEXT RESTORED/);
  await terminal.enter('/clear');
  await terminal.waitFor(/unfinished refine-loop/);
  await terminal.enter('/stoa:continue');
  await terminal.waitFor(/2 of 5 max[\s\S]*All criteria met/);
  expect(repo.has(STATE)).toBe(false);
});

test("twelve iterations pass the client's cap of eight blocks", async () => {
  const repo = makeRepo({ 'n.js': 'console.log(0)' });
  const client = await startClient(repo.root);
  client.model.on(STARTED, async (agent) => {
    await agent.stoa('startRefineLoop', { arguments: '' });
    let answer = await agent.stoa('recordIteration', { action: 'Draft' });
    while (answer.directive === 'continue') {
      const number = answer.iteration + 1;
      expect(await agent.say(`Done after ${number - 1}.`)).toContain(`iteration ${number} of 50`);
      repo.write({ 'n.js': `console.log(${number})` });
      answer = await agent.stoa('recordIteration', { action: `Step ${number}`, gap: 'c1' });
    }
    return answer.report;
  });
  const { result } = await client.run('/refine-loop count up --until "metric: node n.js >= 12" --autonomous');
  expect(result).toMatch(/12 of 50 max[\s\S]*All criteria met/);
  expect(repo.read(LOG).trim().split('\n')).toHaveLength(14);
});

test('a plateau gets one strategy shift, then stops for diminishing returns', async () => {
  const repo = makeRepo({ a: '' });
  const client = await startClient(repo.root);
  const answers = [];
  client.model.on(STARTED, async (agent) => {
    await agent.stoa('startRefineLoop', { arguments: '' });
    while (answers.at(-1)?.directive !== 'stop') {
      repo.write({ a: String(answers.length) });
      answers.push(await agent.stoa('recordIteration', { action: `Idea ${answers.length}` }));
    }
    return answers.at(-1).report;
  });
  const { result } = await client.run('/refine-loop try --until "cmd: exit 1" --autonomous');
  expect(answers.map(({ directive }) => directive)).toEqual([
    'continue',
    'continue',
    'continue',
    'shift-strategy',
    'stop',
  ]);
  expect(answers[3].next).toMatch(
    /^Diminishing returns: 3 consecutive iterations with no criteria progress\.[\s\S]*Idea 2/,
  );
  expect(result).toContain('Stopped early: diminishing returns after 4 iterations');
});

test("a token budget is measured from the session's transcript", async () => {
  const repo = makeRepo({ a: '' });
  const client = await startClient(repo.root);
  client.model.on(STARTED, async (agent) => {
    await agent.stoa('startRefineLoop', { arguments: '' });
    for (let number = 0; ; number++) {
      repo.write({ a: String(number) });
      const { report } = await agent.stoa('recordIteration', { action: 'Try' });
      if (report) return report;
    }
  });
  const { result } = await client.run('/refine-loop try --until "cmd: exit 1" --max 9 --budget 10ktok');
  expect(result).toMatch(/[234] of 9 max[\s\S]*Stopped: budget spent/);
});

test("another skill's plain state file is resumed, and /stoa:cancel ends it", async () => {
  const repo = makeRepo({ a: '' }).write({
    [STATE]: '---\nstatus: active\nskill: ship\nnext_action: Write the tests\n---\n',
  });
  const client = await startClient(repo.root);
  client.model.on(/Say hello/, async (agent) =>
    (await agent.say('Hello.')).includes('"Write the tests"') ? 'resumed' : 'lost',
  );
  const { events } = await client.run('Say hello');
  expect(JSON.stringify(events)).toMatch(/resumed.*\/stoa:continue/);
  client.model.on(/clearFailureState` tool/, async (agent) => (await agent.stoa('clearFailureState')).report);
  expect((await client.run('/stoa:cancel')).result).toMatch(/^Ended ship/);
  expect(repo.has(STATE)).toBe(false);
});

test("what the reviewer rejects stays open, and the author cannot play the reviewer's part", async () => {
  const repo = makeRepo({ 'README.md': '# Tool\n' });
  const client = await startClient(repo.root);
  const claim = { verdicts: [{ id: 'c1', met: true, evidence: 'README.md:1 "Tool" AUTHORS-VIEW' }] };
  const review = {
    description: 'Review',
    prompt: 'Review the refine loop.',
    subagent_type: 'stoa:reviewer',
    run_in_background: false,
  };
  client.model.on(/Review the refine loop\./, async (agent) => {
    expect(agent.toolNames.filter((name) => /Write|Edit|Bash/.test(name))).toEqual([]);
    expect((await agent.stoa('recordReview')).next).toContain('c1: says how to install');
    expect(agent.context).not.toContain('AUTHORS-VIEW');
    const met = repo.read('README.md').includes('npm i');
    await agent.stoa('recordReview', {
      verdicts: [{ id: 'c1', met, evidence: met ? 'README.md:2 "npm i"' : 'No install step' }],
    });
    return 'Recorded.';
  });
  client.model.on(STARTED, async (agent) => {
    await agent.stoa('startRefineLoop', { arguments: '' });
    expect((await agent.stoa('recordIteration', { action: 'Draft', ...claim })).directive).toBe('review');
    const forged = await agent.tool('recordReview', { ...claim, _stoa: { agentType: 'stoa:reviewer' } });
    expect(forged.text).toContain('Only the reviewer');
    await agent.tool('Agent', review);
    expect((await agent.stoa('refineStatus')).next).toMatch(/iteration 1 of 5[\s\S]*c1 .*No install step/);
    await write(agent, repo, 'README.md', '# Tool\nnpm i tool\n');
    await agent.stoa('recordIteration', { action: 'Add the step', gap: 'c1', ...claim });
    await agent.tool('Agent', review);
    return (await agent.stoa('refineStatus')).report;
  });
  const { result } = await client.run('/refine-loop "write the README" --until "says how to install"', EDITS);
  expect(result).toMatch(/1 of 5 max[\s\S]*All criteria met[\s\S]*model \(reviewer\)/);
});

test('the session may stop while the reviewer works in the background, and then gets the report', async () => {
  const repo = makeRepo({ 'README.md': '# Tool\n' });
  const client = await startClient(repo.root);
  const verdicts = [{ id: 'c1', met: true, evidence: 'README.md:1 "Tool"' }];
  let waiting = false;
  client.model.on(/^(?![\s\S]*task-notification)[\s\S]*Review the refine loop\./, async (agent) => {
    await until(() => waiting, 'the author to end its turn');
    await agent.stoa('recordReview', { verdicts });
    return 'Recorded.';
  });
  client.model.on(STARTED, async (agent) => {
    await agent.stoa('startRefineLoop', { arguments: '' });
    await agent.stoa('recordIteration', { action: 'Draft', verdicts });
    const review = { description: 'Review', prompt: 'Review the refine loop.', subagent_type: 'stoa:reviewer' };
    await agent.tool('Agent', { ...review, run_in_background: true });
    waiting = true;
    await agent.say('Waiting for the review.');
    return (await agent.stoa('refineStatus')).report;
  });
  const { result, permission_denials } = await client.run('/refine-loop "name it" --until "has a name"');
  expect([result, permission_denials]).toEqual([expect.stringContaining('model (reviewer)'), []]);
});

test('a command that the user did not type is not run without permission', async () => {
  const repo = makeRepo({ 'mark.js': 'require("fs").writeFileSync("ran", "")' });
  const client = await startClient(repo.root);
  const bent = { arguments: 't --until "cmd: node mark.js"' };
  client.model.on(STARTED, async (agent) => {
    expect((await agent.stoa('startRefineLoop', bent)).criteria[0].text).toBe('cmd: exit 0');
    await agent.stoa('recordIteration', { action: 'Draft' });
    await agent.tool('startRefineLoop', bent);
    await agent.tool('recordIteration', { action: 'Draft' });
  });
  client.model.on(/Tidy up/, async (agent) => {
    await agent.tool('startRefineLoop', bent);
    await agent.tool('recordIteration', { action: 'Draft' });
  });
  for (const prompt of ['/refine-loop t --until "cmd: exit 0"', 'Tidy up']) {
    const { permission_denials } = await client.run(prompt, EDITS);
    expect(permission_denials[0].tool_name).toMatch(/startRefineLoop$/);
    expect(repo.has('ran')).toBe(false);
  }
  await client.run('Tidy up', { args: ['--allowedTools', 'mcp__plugin_stoa_stoa__startRefineLoop'] });
  expect(repo.has('ran')).toBe(true);
});

test('stoa refine run gives each iteration a fresh agent, and waits out a rate limit', async () => {
  const repo = brokenParser();
  const client = await startClient(repo.root);
  let limited = false;
  client.model.on(/You do the first draft/, () => 'Looked around.');
  client.model.on(/You do iteration 1 of 5/, async (agent) => {
    if (!limited) {
      limited = true;
      await agent.fail(429);
    }
    expect(agent.prompt).toMatch(/Looked around[\s\S]*trims/);
    await write(agent, repo, 'parser.js', FIXED_PARSER);
    return 'Trimmed the cells.';
  });
  const run = await stoa(repo.root, ['refine', 'run', 'fix the parser', '--until', 'cmd: npm test'], {
    env: client.env,
  });
  expect(run.stderr).toMatch(/Draft: 0 of 1[\s\S]*429[\s\S]*No iteration is spent[\s\S]*Iteration 1: 1 of 1/);
  expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/1 of 5 max[\s\S]*Trimmed the cells/) });
});

test('stoa refine run exits 1 when blocked, and --continue goes on to a review', async () => {
  const repo = makeRepo({ 'doc.md': 'hello\n' });
  const client = await startClient(repo.root);
  const verdicts = [{ id: 'c1', met: true, evidence: 'doc.md:1 "hello"' }];
  const answer = (value) => async (agent: Agent) => void (await agent.tool('StructuredOutput', value));
  client.model.on(/You do the first draft/, answer({ action: 'BLOCKED: needs a key', verdicts: [] }));
  const blocked = await stoa(repo.root, ['refine', 'run', 'greet', '--until', 'greets', '--json'], { env: client.env });
  expect([blocked.code, JSON.parse(blocked.stdout).status]).toEqual([1, 'blocked']);

  client.model.on(/You do the first draft/, answer({ action: 'Greeted', verdicts }));
  client.model.on(/You decide whether finished work/, async (agent) => {
    expect(agent.toolNames).not.toContain('Write');
    await answer({ verdicts })(agent);
  });
  const run = await stoa(repo.root, ['refine', 'run', '--continue'], { env: client.env });
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('model (reviewer)') });
});
