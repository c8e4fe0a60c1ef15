import { expect, test } from 'vitest';
import { CLIENT, startClient } from '../support/client.ts';
import { callInProcess } from '../support/in-process.ts';
import { cleanEnv, LAUNCHER, makeRepo, ROOT } from '../support/scratch.ts';
import { hasTmux, openTerminal } from '../support/terminal.ts';

test.skipIf(!hasTmux)('a loop that is sent back reads as no problem, and /stoa:status then shows it', async () => {
  const repo = makeRepo({ a: '' });
  const client = await startClient(repo.root);
  client.model.on(/Run a refine loop/, async (agent) => {
    await agent.stoa('startRefineLoop', { arguments: '' });
    expect(await agent.say('I think that is all.')).toContain('is not finished');
    repo.write({ done: '' });
    return (await agent.stoa('recordIteration', { action: 'Made the file' })).report;
  });
  client.model.on(/stoa's `status` tool/, async (agent) => (await agent.stoa('status')).report);
  const terminal = openTerminal(repo.root, client.env, [
    CLIENT,
    '--plugin-dir',
    ROOT,
    '--permission-mode',
    'acceptEdits',
  ]);
  await terminal.waitFor(/accept edits/);
  await terminal.enter('/refine-loop "make it" --until "cmd: test -f done"');
  await terminal.waitFor(/All criteria met/);
  expect(terminal.screen()).not.toMatch(/hook (error|reported)|problem/i);
  await terminal.enter('/stoa:status');
  await terminal.waitFor(/finished refine: make it[\s\S]*Spent/);
});

test.skipIf(!hasTmux)('bare stoa shows the status above the help', async () => {
  const repo = makeRepo({ a: '' });
  await callInProcess(repo.root, 'startRefineLoop', { arguments: 'make it --until "cmd: exit 1"' }, { session: 'A' });
  const terminal = openTerminal(repo.root, cleanEnv(), [process.execPath, LAUNCHER]);
  await terminal.waitFor(/running.*refine: make it[\s\S]*Usage: stoa/);
});
