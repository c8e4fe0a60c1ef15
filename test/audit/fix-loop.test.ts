// Audit, fix and audit again, through the real client. Only the model is scripted.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startClient } from '../support/client.ts';
import { stoa } from '../support/product.ts';
import { BUG, FIXED_BASKET, REPRODUCED, shop } from './shop.ts';
import { driveTo } from './support.ts';

const probe = (command: string, more = {}) => ({ kind: 'command', command, ...more });
const FALSE = {
  ...BUG,
  line: 4,
  quote: "text.split('x')",
  description: 'A single unit is priced as nothing.',
  repro: { probe: probe('node src/cli.js x 1x7', { expectText: '7' }), shows: 'NaN' },
};
const RIGGED = {
  ...BUG,
  line: 5,
  quote: 'count & MASK',
  description: 'Large orders wrap around.',
  repro: { probe: probe('echo boom; exit 1'), shows: 'boom' },
};

test('a reproduced finding is mended by the suggested loop, and is the only one that the next audit calls fixed', async () => {
  const repo = shop();
  const client = await startClient(repo.root);
  const audits = [];

  client.model.on(/Audit a project\. The user's arguments/, async (agent) => {
    const call = (tool, input) => agent.stoa(tool, input);
    const audit = { ...(await call('startAudit', { arguments: '' })) };
    const { reports, final_message } = await driveTo(call, null, {
      async 2(_, { facts }) {
        audit.read = facts.next_batch.files.map(({ file }) => file);
        await agent.tools(...audit.read.map((file) => ['Read', { file_path: repo.path(file) }]));
        const findings = audits.length === 0 ? [REPRODUCED, FALSE, RIGGED] : [];
        await call('recordFindings', { findings, filesRead: audit.read.map((file) => ({ file, purpose: 'A part.' })) });
        return {};
      },
      async 3() {
        const { results } = await call('reproduceFindings', {});
        audit.outcomes = results.map(({ id, outcome }) => `${id} ${outcome}`);
        return { assessment: 'As promised.' };
      },
    });
    audits.push({ ...audit, report: JSON.parse(readFileSync(reports.json, 'utf8')) });
    return final_message;
  });
  client.model.on(/Run a refine loop/, async (agent) => {
    await agent.stoa('startRefineLoop', { arguments: '' });
    expect((await agent.stoa('recordIteration', { action: 'Nothing yet' })).directive).not.toBe('stop');
    await agent.tool('Read', { file_path: repo.path('src/basket.js') });
    await agent.tool('Write', { file_path: repo.path('src/basket.js'), content: FIXED_BASKET['src/basket.js'] });
    return (await agent.stoa('recordIteration', { action: 'Multiply by the count', gap: 'c1' })).report;
  });
  client.model.on(/Reproduce them/, async (agent) => (await agent.tool('reproduceFindings', {})).text);

  const allowed = { args: ['--allowedTools', 'mcp__plugin_stoa_stoa__reproduceFindings'] };
  const { result } = await client.run('/epictetus', allowed);
  expect(audits[0].outcomes).toEqual(['F1 reproduced', 'F2 refuted', 'F3 inconclusive']);
  expect(audits[0].report.verification).toMatchObject({ files_read: 4, files_read_source: 'transcripts' });

  const [denied] = (await client.run('Reproduce them.')).permission_denials;
  expect(denied.tool_input.probes).toMatchObject({ F1: REPRODUCED.repro, F3: RIGGED.repro });

  const loop = /```\n([\s\S]*?)\n```/.exec(result)[1];
  expect((await client.run(loop, { args: ['--permission-mode', 'acceptEdits'] })).result).toContain('All criteria met');

  await client.run('/epictetus', allowed);
  const [, { carried, read, outcomes, report }] = audits;
  expect([carried, read]).toEqual([{ findings: 2, files: 1 }, ['src/basket.js', 'src/cli.js', 'test/basket.test.js']]);
  expect(outcomes.sort()).toEqual(['F1 refuted', 'F3 inconclusive']);
  expect([report.changes.fixed, report.findings]).toMatchObject([[{ id: 'F1' }], [{ id: 'F3' }]]);
  expect(await stoa(repo.root, ['audit', 'verify'])).toMatchObject({ code: 0 });
}, 300_000);
