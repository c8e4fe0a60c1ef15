import { expect, test } from 'vitest';
import { stoa } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';

test('stoa call prints JSON, from a subfolder and from standard input too', async () => {
  const repo = makeRepo({ 'src/a': '' });
  const input = `\uFEFF${JSON.stringify({ skill: 'ship', story: 'a "story"', next_action: 'Test it' })}\r\n`;
  expect(await stoa(repo.path('src'), ['call', 'writeFailureState', '-'], { input })).toMatchObject({ code: 0 });
  const { stdout } = await stoa(repo.root, ['call', 'readFailureState']);
  expect(JSON.parse(stdout).state).toMatchObject({ skill: 'ship', story: 'a "story"' });
});

test.each([
  [['call', 'recordIteration', '{"action":"x"}'], 1, /no refine loop|not running|No /i],
  [['call', 'nothing'], 2, /no tool "nothing"/],
  [['call', 'readFailureState', '{'], 2, /not valid JSON/],
  [['call', 'readFailureState', '{"extra":1}'], 2, /extra/],
  [['call', 'recordIteration', '{"action":3}'], 2, /action/],
  [['call'], 2, /missing required argument/],
  [['refien'], 2, /Did you mean refine/],
])('stoa %j exits %i with a message and no stack trace', async (args, code, message) => {
  const run = await stoa(makeRepo().root, args);
  expect(run).toEqual({ code, stdout: '', stderr: expect.stringMatching(message) });
  expect(run.stderr).not.toMatch(/^\s+at /m);
});

test('stoa doctor runs the server and the hooks, and names the fix for what is missing', async () => {
  const { code, stdout } = await stoa(makeRepo().root, ['doctor']);
  expect(stdout).toMatch(/✓ Server .*\n✓ Hooks [\s\S]*! Claude Code +not found\n +Install it/);
  expect(code).toBe(0);
});

test.each(['refine', 'arc', 'learn', 'code', 'prices', 'other'])(
  'stoa doctor fails on a mistake in the %s section of .stoa.json',
  async (section) => {
    const repo = makeRepo({ '.stoa.json': JSON.stringify({ [section]: { misspelt: true } }) });
    const { code, stdout } = await stoa(repo.root, ['doctor']);
    expect([code, stdout]).toEqual([1, expect.stringMatching(new RegExp(`Settings .*${section}`))]);
  },
);
