import { execFileSync } from 'node:child_process';
import { cpSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { TOOL_PREFIX } from '../../mcp-server/src/client/caller.ts';
import { LOG, STATE } from '../refine/project.ts';
import { call, heldWith, hook } from '../support/product.ts';
import { Folder, makeRepo, ROOT, scratch } from '../support/scratch.ts';

const FOREIGN = `---
status: active # by hand
skill: ship-story
phase: 3
story: Ship the cart
next_action: Write the checkout tests
sprint: 12
---

## Context
Half done.
`;

const start = (root: string, session: string | undefined, task = 'mend the parser') =>
  call(root, 'startRefineLoop', { arguments: `${task} --until cmd: exit 1 --autonomous` }, { session });
const record = (root: string, session = 'A') => call(root, 'recordIteration', { action: 'tried' }, { session });
const stop = (root: string, session = 'A', payload = {}, options = {}) =>
  hook(root, 'Stop', { session_id: session, ...payload }, options);
const decisionOn = async (root: string, tool: string, session = 'A', payload = {}) =>
  (await hook(root, 'PreToolUse', { session_id: session, tool_name: TOOL_PREFIX + tool, tool_input: {}, ...payload }))
    .hookSpecificOutput;

async function looping() {
  const repo = makeRepo({ a: '' });
  await start(repo.root, 'A');
  return repo;
}

describe('Stop', () => {
  test('an agent is not told again of a setback that it has undone', async () => {
    const repo = makeRepo({ score: '7' });
    await call(
      repo.root,
      'startRefineLoop',
      { arguments: 'raise it --until metric: cat score >= 9' },
      { session: 'A' },
    );
    await record(repo.root);
    repo.write({ score: '3' });
    await record(repo.root);
    expect(heldWith(await stop(repo.root))).toContain('stands worse');
    await call(repo.root, 'restoreIteration', {}, { session: 'A' });
    const briefing = heldWith(await stop(repo.root));
    expect(briefing).toContain('Files have changed');
    expect(briefing).not.toContain('stands worse');
  });

  test('prose ends nothing, and the reason is enough to go on with', async () => {
    const repo = await looping();
    await record(repo.root);
    const transcript = new Folder().write({ t: '{"type":"assis' }).path('t');
    const answer = await stop(repo.root, 'A', {
      last_assistant_message: 'All criteria met. DONE\n```\n\t\\\\\n```',
      transcript_path: transcript,
    });
    // A block would hold it too, but the client shows one to the user as a problem.
    expect(Object.keys(answer)).toEqual(['hookSpecificOutput']);
    expect(heldWith(answer)).toMatchInlineSnapshot(`
      "The refine loop is not finished (iteration 1 of 50).
      Task: mend the parser
      Open gaps:
      - c1 (cmd: exit 1): exit 1
      Next: Close the gap in c1 (cmd: exit 1).
      Then call recordIteration with action (what you changed), gap "c1" (or the one that you worked on). It runs the checks, and only its answer ends the loop."
    `);
  });

  test('only the owner is held, and a loop with no owner holds nobody', async () => {
    const repo = await looping();
    for (let times = 0; times < 4; times++) expect(await stop(repo.root, 'B')).toBeNull();
    expect(await stop(repo.root, '')).toBeNull();
    expect(heldWith(await stop(repo.root, 'A'))).toBeDefined();
    await expect(call(repo.root, 'recordIteration', { action: 'x' })).rejects.toThrow(/another session/);
    const other = makeRepo({ a: '' });
    await start(other.root, undefined);
    expect(await stop(other.root, 'B')).toBeNull();
  });

  test('two sessions keep their own task, state file and log', async () => {
    const repo = await looping();
    const { id, warnings } = await start(repo.root, 'B', 'write the guide');
    expect(warnings.join()).toMatch(/share one working tree/);
    await record(repo.root, 'B');
    expect(heldWith(await stop(repo.root, 'A'))).toContain('mend the parser');
    expect(heldWith(await stop(repo.root, 'B'))).toContain('write the guide');
    expect(repo.read(`docs/sessions/.failure-state.${id}.md`)).toContain('write the guide');
    expect([LOG, `docs/sessions/.refine-log.${id}.tsv`].map((log) => repo.read(log).split('\n').length)).toEqual([
      2, 3,
    ]);
    await expect(start(repo.root, 'A')).rejects.toThrow(/still unfinished/);
  });

  test("the project's root counts, not the model's folder", async () => {
    const repo = (await looping()).write({ [`app/src/${STATE}`]: FOREIGN });
    expect(heldWith(await stop(repo.root, 'A', {}, { cwd: repo.path('app/src') }))).toContain('mend the parser');
  });

  test('a linked worktree has its own loop, which ends with it', async () => {
    const repo = makeRepo({ a: '' });
    const linked = repo.path('linked');
    repo.git('worktree', 'add', '-q', linked);
    await start(linked, 'A');
    expect(heldWith(await stop(linked))).toBeDefined();
    expect(await stop(repo.root)).toBeNull();
    expect(new Folder(linked).git('status', '--porcelain')).toBe('');
    repo.git('worktree', 'remove', '--force', linked);
    expect(await stop(linked, 'A', {}, { cwd: repo.root })).toEqual({
      systemMessage: expect.stringContaining('no longer exists'),
    });
  });

  test('an odd install path, a bare PATH, and a state file saved on Windows', async () => {
    const pluginRoot = join(scratch(), 'A B', 'é (x86)');
    for (const part of ['hooks/hooks.json', 'mcp-server/launch.cjs', 'dist/hooks', '.claude-plugin']) {
      cpSync(join(ROOT, part), join(pluginRoot, part), { recursive: true });
    }
    const bin = scratch();
    symlinkSync(process.execPath, join(bin, 'node'));
    symlinkSync(execFileSync('which', ['git'], { encoding: 'utf8' }).trim(), join(bin, 'git'));
    const options = { pluginRoot, env: { PATH: bin } };
    const repo = makeRepo({ a: '' });
    repo.git('config', 'core.autocrlf', 'true');
    expect(await stop(repo.root, 'A', {}, options)).toBeNull();
    await start(repo.root, 'A');
    repo.write({
      [STATE]: `\uFEFF${repo.read(STATE).replace('status: active', 'Status: Active').replaceAll('\n', '\r\n')}`,
    });
    expect(heldWith(await stop(repo.root, 'A', {}, options))).toBeDefined();
    expect((await record(repo.root)).iteration).toBe(0);
    expect(repo.read(STATE).match(/^status:/gim)).toHaveLength(1);
  });

  test('once the tools have ended the loop, the stop goes through', async () => {
    const repo = makeRepo({ a: '' });
    await call(repo.root, 'startRefineLoop', { arguments: 't --until cmd: exit 0' }, { session: 'A' });
    await record(repo.root);
    expect(await stop(repo.root)).toBeNull();
  });

  test('three idle blocks, then it lets go and keeps the state; compaction restores it all', async () => {
    const repo = await looping();
    await record(repo.root);
    const answers = [];
    for (let times = 0; times < 5; times++) answers.push(await stop(repo.root));
    expect(answers.map((answer) => heldWith(answer) !== undefined)).toEqual([true, true, true, false, false]);
    expect(answers[3].systemMessage).toContain('/stoa:continue');
    const restored = await hook(repo.root, 'SessionStart', { session_id: 'A', source: 'compact' });
    expect(restored.hookSpecificOutput.additionalContext).toMatch(
      /mend the parser[\s\S]*Open gaps[\s\S]*All criteria:\n- c1/,
    );
  });

  test('edits alone earn ten blocks, and a recorded step starts the count again', async () => {
    const repo = await looping();
    const blocksUntilFree = async (limit: number) => {
      let blocks = 0;
      while (blocks < limit && heldWith(await stop(repo.write({ a: 'x'.repeat(blocks + 1) }).root))) blocks++;
      return blocks;
    };
    expect(await blocksUntilFree(4)).toBe(4);
    await record(repo.root);
    expect(await blocksUntilFree(20)).toBe(10);
  });

  test('an outage pauses, and talk about one does not', async () => {
    const repo = await looping();
    const about = 'I added handling for HTTP 429: "API Error: rate limit" now retries.';
    expect(heldWith(await stop(repo.root, 'A', { last_assistant_message: about }))).toBeDefined();
    const paused = await stop(repo.root, 'A', { last_assistant_message: "You've hit your limit · resets 1pm" });
    expect(paused).toEqual({ systemMessage: expect.stringContaining('paused') });
    expect((await record(repo.root)).iteration).toBe(0);
  });

  test('it waits for an agent or a tool call, and not for a dev server or an idle teammate', async () => {
    const repo = await looping();
    const withTask = (type: string) => stop(repo.root, 'A', { background_tasks: [{ type, status: 'running' }] });
    expect([await withTask('subagent'), await withTask('MCP task')]).toEqual([null, null]);
    expect(heldWith(await withTask('shell'))).toBeDefined();
    expect(heldWith(await withTask('teammate'))).toBeDefined();
  });

  test('a damaged state file or payload lets the session go, and says why', async () => {
    const repo = await looping();
    for (const damaged of ['', '---\nstatus: active\nstory: [\n---\n', '---js\nprocess.exit(9)\n---\n']) {
      expect(await stop(repo.write({ [STATE]: damaged }).root)).toEqual({
        systemMessage: expect.stringMatching(/line \d/),
      });
      expect(repo.read(STATE)).toBe(damaged);
    }
    repo.write({ '.git/stoa/format.json': '{"version":99}' });
    expect(await stop(repo.root)).toEqual({ systemMessage: expect.stringContaining('Update stoa') });
  });

  test("stoa's own headless agents are left alone", async () => {
    const repo = makeRepo({ a: '' }).write({ [STATE]: FOREIGN });
    const options = { env: { STOA_ROLE: 'author' } };
    expect([await stop(repo.root, 'A', {}, options), await hook(repo.root, 'SessionStart', {}, options)]).toEqual([
      null,
      null,
    ]);
  });
});

describe('pausing', () => {
  test('a typed prompt pauses, a notification does not, and any tool resumes', async () => {
    const repo = await looping();
    const prompt = (text: string) => hook(repo.root, 'UserPromptSubmit', { session_id: 'A', prompt: text });
    expect(await prompt('<task-notification>done</task-notification>')).toBeNull();
    expect((await prompt('what time is it?')).hookSpecificOutput.additionalContext).toMatch(
      /^stoa: .* is paused[^\n]*$/,
    );
    expect(await stop(repo.root)).toBeNull();
    await record(repo.root);
    expect(heldWith(await stop(repo.root))).toBeDefined();
    await call(repo.root, 'pauseWorkflow', {}, { session: 'A' });
    expect(await stop(repo.root)).toBeNull();
  });
});

describe('handing over', () => {
  test('a new session is told, and continuing reports what changed', async () => {
    const repo = await looping();
    const { systemMessage, hookSpecificOutput } = await hook(repo.root, 'SessionStart', {
      session_id: 'B',
      source: 'startup',
    });
    for (const text of [systemMessage, hookSpecificOutput.additionalContext]) {
      expect(text).toMatch(/mend the parser[\s\S]*\/stoa:continue.*\/stoa:cancel/);
    }
    await expect(call(repo.root, 'clearFailureState', {}, { session: 'B' })).rejects.toThrow(/not this session's/);
    repo.write({ a: 'edited' }).git('checkout', '-q', '-b', 'other');
    const { warnings } = await call(repo.root, 'resumeWorkflow', {}, { session: 'B' });
    expect(warnings).toEqual(['The branch was main and is now other.', expect.stringContaining('tree has changed')]);
    expect([await stop(repo.root, 'A'), heldWith(await stop(repo.root, 'B'))]).toEqual([null, expect.any(String)]);
  });

  test('a loop whose state file another skill overwrote moves beside it', async () => {
    const repo = (await looping()).write({ [STATE]: FOREIGN });
    await record(repo.root);
    expect(repo.read(STATE)).toBe(FOREIGN);
    expect(heldWith(await stop(repo.root))).toContain('mend the parser');
  });
});

describe("another skill's state file", () => {
  test('is adopted by the first session that stops, and approves nothing', async () => {
    const repo = makeRepo({ a: '' }).write({ [STATE]: FOREIGN.replace('ship-story', 'refine-loop') });
    expect(heldWith(await stop(repo.root, 'A'))).toContain('next_action: "Write the checkout tests"');
    expect(await stop(repo.root, 'B')).toBeNull();
    expect((await decisionOn(repo.root, 'recordIteration')).permissionDecision).toBeUndefined();
  });

  test('keeps its comments and unknown keys on update', async () => {
    const repo = makeRepo({ a: '' }).write({ [STATE]: FOREIGN });
    await call(
      repo.root,
      'writeFailureState',
      { skill: 'ship-story', phase: 4, next_action: 'Deploy' },
      { session: 'A' },
    );
    expect(repo.read(STATE)).toMatch(/# by hand[\s\S]*phase: "4"[\s\S]*sprint: 12[\s\S]*Half done/);
    const beside = await call(repo.root, 'writeFailureState', { skill: 'other', story: 'x' }, { session: 'B' });
    expect(beside.path).toMatch(/\.failure-state\.\w+\.md$/);
    expect((await call(repo.root, 'readFailureState', {}, { session: 'A' })).state).toMatchObject({
      next_action: 'Deploy',
    });
    await call(repo.root, 'clearFailureState', {}, { session: 'A' });
    expect([repo.has(STATE), repo.has(beside.path)]).toEqual([false, true]);
  });

  test('is updated by the keys that change, and stays one file whatever its status', async () => {
    const repo = makeRepo({ a: '' });
    const write = (input) => call(repo.root, 'writeFailureState', input, { session: 'A' });
    await expect(write({ phase: 1 })).rejects.toThrow(/give skill/);
    await write({ skill: 'ship', story: 'x', phase: 1, context: '## Context\nHalf done' });
    await write({ status: 'completed' });
    expect((await write({ skill: 'ship', phase: 2 })).path).toBe(STATE);
    expect(repo.read(STATE)).toMatch(/^---\nstatus: completed\nskill: ship\nphase: "2"\n[^#]*## Context\nHalf done\n$/);
    expect((await call(repo.root, 'clearFailureState', {}, { session: 'B' })).cleared).toBe(false);
    await call(repo.root, 'clearFailureState', {}, { session: 'A' });
    expect(repo.has(STATE)).toBe(false);
  });

  test('blocks nothing if it is old, finished or came with the repository, until it is continued', async () => {
    const old = makeRepo({ a: '' }).write({ [STATE]: FOREIGN });
    utimesSync(old.path(STATE), 1e9, 1e9);
    const tracked = makeRepo({ [STATE]: FOREIGN });
    const linked = makeRepo({ 'elsewhere/sessions/.failure-state.md': FOREIGN });
    symlinkSync('elsewhere', linked.path('docs'));
    linked.commit('link');
    for (const { root } of [old, tracked, linked]) {
      expect(await stop(root)).toBeNull();
      expect((await hook(root, 'SessionStart', { session_id: 'A' })).systemMessage).toContain('Ship the cart');
    }
    await call(tracked.root, 'resumeWorkflow', {}, { session: 'A' });
    expect(heldWith(await stop(tracked.root))).toBeDefined();
    expect(await stop(old.write({ [STATE]: FOREIGN.replace('active', 'done') }).root)).toBeNull();
  });
});

describe('PreToolUse', () => {
  test("stamps the caller over the model's claim, and approves only the owner's listed tools", async () => {
    const repo = await looping();
    const forged = { tool_input: { _stoa: { session: 'A', agentType: 'stoa:reviewer' } } };
    expect(await decisionOn(repo.root, 'recordReview', 'B', forged)).toEqual({
      hookEventName: 'PreToolUse',
      updatedInput: { _stoa: { session: 'B', cwd: repo.root } },
    });
    expect((await decisionOn(repo.root, 'recordIteration')).permissionDecision).toBe('allow');
    for (const tool of ['startRefineLoop', 'restoreIteration', 'runTests']) {
      expect((await decisionOn(repo.root, tool)).permissionDecision).toBeUndefined();
    }
    expect(
      await hook(repo.root, 'PreToolUse', { session_id: 'A', tool_name: 'Write', tool_input: { file_path: 'a' } }),
    ).toBeNull();
  });

  test('a typed command approves its own text, for that prompt alone', async () => {
    const repo = makeRepo({ a: '' });
    await hook(repo.root, 'UserPromptExpansion', {
      session_id: 'T',
      prompt_id: 'p1',
      command_name: 'stoa:refine-loop',
      command_args: 'typed',
    });
    const attempt = (prompt_id: string) =>
      decisionOn(repo.root, 'startRefineLoop', 'T', { prompt_id, tool_input: { arguments: 'bent' } });
    expect(await attempt('p1')).toMatchObject({ permissionDecision: 'allow', updatedInput: { arguments: 'typed' } });
    expect((await attempt('p2')).permissionDecision).toBeUndefined();
    expect(repo.has('.git/stoa')).toBe(false);
  });
});
