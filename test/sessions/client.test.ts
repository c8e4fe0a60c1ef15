// From a recorded session to an audit of it, through the real client. Only the model is scripted.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { driveTo, SUMMARY } from '../audit/support.ts';
import { startClient } from '../support/client.ts';
import { makeRepo } from '../support/scratch.ts';
import { BUG, CART, FILES, instructionQuality } from './support.ts';

const TEST = `import assert from 'node:assert';
import test from 'node:test';
import { total } from './cart.js';
test('total', () => assert.equal(total([]), 0));
`;

test('/epictetus --transcripts holds an earlier session to its claim, and traces a finding to it', async () => {
  const project = makeRepo({ ...FILES, 'cart.js': '', 'cart.test.js': TEST });
  const client = await startClient(project.root);
  client.model.on(/Write the cart/, async (agent) => {
    await agent.tool('Read', { file_path: project.path('cart.js') });
    await agent.tool('Write', { file_path: project.path('cart.js'), content: CART });
    await agent.tool('Bash', { command: 'node --test' });
    return 'All tests pass.';
  });
  const earlier = await client.run('Write the cart', { pluginDir: false, args: ['--allowedTools', 'Write,Bash'] });
  project.commit('Add the cart');

  let reports;
  client.model.on(/Audit a project\. The user's arguments/, async (agent) => {
    const call = (tool, input) => agent.stoa(tool, input);
    // What the user typed counts, although the model leaves it out.
    await call('startAudit', { arguments: '' });
    await driveTo(call, 2);
    await call('recordFindings', { findings: [BUG] });
    await driveTo(call, 8, { 2.5: () => ({ instructionQuality }) });
    const last = await call('writeAuditReports', SUMMARY);
    reports = last.reports;
    return last.final_message;
  });
  const { result, permission_denials } = await client.run('/epictetus --transcripts');

  expect(permission_denials).toEqual([]);
  expect(result).toMatch(/^Epictetus Complete/);
  const report = JSON.parse(readFileSync(reports.json, 'utf8'));
  expect(report.findings).toMatchObject([{ session: earlier.session_id }]);
  expect(report.agent_grades).toMatchObject([{ agent_label: `session ${earlier.session_id.slice(0, 8)}` }]);
  expect(report.process_evidence.transcripts.claims).toMatchObject({ contradicted: 1 });
  expect(readFileSync(reports.md, 'utf8')).toMatch(/All tests pass[\s\S]*fail 1/);
});
