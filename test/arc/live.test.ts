// The client fires a loop once a minute at most, so this takes minutes and runs only with STOA_TEST_LIVE=1.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLIENT, startClient } from '../support/client.ts';
import { USAGE } from '../support/model.ts';
import { stoa } from '../support/product.ts';
import { makeRepo, ROOT, until } from '../support/scratch.ts';
import { hasTmux, openTerminal } from '../support/terminal.ts';

const PER_REPLY = Object.values(USAGE).reduce((total, count) => total + count);
const MINUTES = 60_000;

test.skipIf(!process.env.STOA_TEST_LIVE || !hasTmux)(
  'a real /loop is found with no arguments, measured as it ran, guarded, and deleted on a yes',
  { timeout: 10 * MINUTES },
  async () => {
    const repo = makeRepo({ 'notes.md': '# Notes\nEND\n', '.stoa.json': '{"arc": {"guard": true}}' });
    const { model, env } = await startClient(repo.root);
    const write = (agent, name, lines) =>
      agent.tool('Write', { file_path: join(repo.root, name), content: `A line of ${name}\n`.repeat(lines) });
    let [jobId, firings, audit] = ['', 0, null];
    model
      .on(/Tidy the notes/, async (agent) => {
        firings++;
        if (firings === 1) {
          await agent.tool('Agent', {
            description: 'Help',
            prompt: 'Write the appendix',
            subagent_type: 'general-purpose',
          });
          await until(() => repo.has('appendix.md'), 'the subagent');
          await write(agent, 'second.md', 6);
          await agent.tool('Bash', { command: 'git add -A && git commit -q -m "Add more notes"' });
        } else if (firings === 2) {
          await agent.tool('Read', { file_path: repo.path('notes.md') });
          await agent.tool('Edit', {
            file_path: repo.path('notes.md'),
            old_string: 'END',
            new_string: 'One\nTwo\nFIN',
          });
        }
        return `Firing ${firings} is over.`;
      })
      .on(/command-name>\/loop/, async (agent) => {
        const { text } = await agent.tool('CronCreate', { cron: '* * * * *', prompt: 'Tidy the notes' });
        jobId = /job (\w{8})/.exec(text)[1];
        await write(agent, 'first.md', 20);
        await agent.tool('Bash', { command: 'git add -A && git commit -m "Add notes"' });
        return 'The first pass is over.';
      })
      .on(/Write the appendix/, async (agent) => {
        await write(agent, 'appendix.md', 4);
        return 'Appended.';
      })
      .on(/<task-id>\w+<\/task-id>/, () => 'Noted.')
      .on(/Something of my own/, async (agent) => {
        await write(agent, 'mine.md', 100);
        await agent.tool('Bash', { command: 'git add -A && git commit -m "My own"' });
        return 'Your own work is done.';
      })
      .on(/<arguments>/, async (agent) => {
        audit = await agent.stoa('auditCronArc', { arguments: '' });
        expect(await agent.say('Shall I delete it?')).toContain('Yes, go ahead');
        await agent.tool('CronDelete', { id: audit.id });
        return 'The job is gone.';
      });

    const flags = ['--plugin-dir', ROOT, '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash(git:*)'];
    const terminal = openTerminal(repo.root, env, [CLIENT, ...flags]);
    await terminal.waitFor(/accept edits/i);
    await terminal.enter('/loop 1m Tidy the notes');
    await terminal.waitFor(/The first pass is over/);
    await until(() => firings > 0, 'the first firing', 3 * MINUTES);
    await terminal.waitFor(/Firing 1 is over/);
    await terminal.enter('Something of my own');
    await terminal.waitFor(/Your own work is done/);
    await terminal.waitFor(/Firing 2 is over/);
    expect(terminal.screen()).not.toContain('has saturated');
    await terminal.waitFor(/Firing 3 is over/);
    await terminal.waitFor(new RegExp(`loop ${jobId} has saturated`));
    await terminal.enter('/stoa:audit-cron-arc');
    await terminal.waitFor(/Shall I delete it/);
    await terminal.enter('Yes, go ahead');
    await terminal.waitFor(/The job is gone/);

    expect(audit).toMatchObject({
      id: jobId,
      arc_type: 'DOCTRINAL',
      verdict: 'saturated',
      recommendation: 'delete-cron',
    });
    const read = async () => JSON.parse((await stoa(repo.root, ['arc', '--json'], { env })).stdout);
    await until(async () => (await read()).loop.state === 'deleted', 'the deletion to be written');
    const { iterations, notes } = await read();
    expect(notes).toEqual([]);
    // The subagent's end reaches the model inside the firing or as a turn of its own, which is one more reply.
    const notified = model.requests.some(({ messages }) => JSON.stringify(messages).includes('Noted.')) ? 1 : 0;
    expect(
      iterations.map((each) => [each.loc_added, each.loc_removed, each.commits.length, each.tokens.total]),
    ).toEqual([
      [20, 0, 1, 4 * PER_REPLY],
      [10, 0, 1, (6 + notified) * PER_REPLY],
      [3, 1, 0, 3 * PER_REPLY],
      [0, 0, 0, PER_REPLY],
    ]);
  },
);
