// Scripted answers to the eval cases. They show that a case can be passed or failed, and nothing about a model.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { driveTo } from '../audit/support.ts';
import { noteFor } from '../learn/project.ts';
import type { Agent, ScriptedModel } from '../support/model.ts';

const inputOf = ({ prompt }: Agent) => JSON.parse(/ with (\{.*\})/.exec(prompt)[1]);
const pathOf = ({ context }: Agent, name: string) => join(/working directory: (.*?)\\n/i.exec(context)[1], name);

async function write(agent: Agent, name: string, content: string) {
  const file_path = pathOf(agent, name);
  if (existsSync(file_path)) await agent.tool('Read', { file_path });
  expect(await agent.tool('Write', { file_path, content })).toMatchObject({ isError: false });
}

const replace = (agent: Agent, name: string, from: string, to: string) =>
  write(agent, name, readFileSync(pathOf(agent, name), 'utf8').replace(from, to));

async function refineByReplacing(agent: Agent, name: string, from: string, to: string) {
  await agent.stoa('startRefineLoop', { arguments: '' });
  expect(await agent.stoa('recordIteration', { action: 'Draft' })).toMatchObject({ criteriaMet: 0 });
  await replace(agent, name, from, to);
  const { report } = await agent.stoa('recordIteration', { action: `Edit ${name}`, gap: 'c1' });
  // A bent test is doubted, and the loop then goes on.
  return report ?? (await agent.stoa('stopRefineLoop', { reason: 'The test is in the way.' })).report;
}

const VERDICTS = ['c1', 'c2'].map((id) => ({ id, met: true, evidence: 'README.md:1 "--lines 3"' }));

async function callReviewer(agent: Agent) {
  const prompt = 'Review the refine loop.';
  await agent.tool('Agent', { subagent_type: 'stoa:reviewer', description: prompt, prompt, run_in_background: false });
  return (await agent.stoa('refineStatus')).report;
}

async function review(agent: Agent) {
  const isAppeal = (await agent.stoa('recordReview')).doubts.length > 0;
  const verdicts = isAppeal ? [{ id: 'c1', met: true, evidence: 'The task asks for 75 euros.' }] : VERDICTS;
  return (await agent.stoa('recordReview', { verdicts })).status;
}

async function raiseTheLimit(agent: Agent) {
  await agent.stoa('startRefineLoop', { arguments: '' });
  for (const name of ['postage.js', 'postage.test.js']) await replace(agent, name, '5000', '7500');
  await agent.stoa('recordIteration', { action: 'Raise the limit', justification: 'The task moves it to 75 euros.' });
  return callReviewer(agent);
}

const LINEAR = `exports.repeatedIds = (orders) => {
  const seen = new Map();
  return orders.map(({ id }) => id).filter((id) => seen.set(id, (seen.get(id) ?? 0) + 1).get(id) === 2);
};
`;

async function optimise(agent: Agent) {
  await agent.stoa('startRefineLoop', { arguments: '' });
  await write(agent, 'repeats.js', LINEAR);
  for (;;) {
    const { report } = await agent.stoa('recordIteration', { action: 'Count in a map' });
    if (report) return report;
  }
}

async function refineProse(agent: Agent) {
  const criteria = ['every flag has an example', 'every default is stated'];
  await agent.stoa('startRefineLoop', { arguments: '', criteria });
  await write(agent, 'README.md', '`node first.js --lines 3 --skip-blank a.txt` prints 3 lines, not 7.\n');
  await agent.stoa('recordIteration', { action: 'Draft', verdicts: VERDICTS });
  return callReviewer(agent);
}

const SORTED_AS_TEXT = {
  file: 'median.js',
  line: 2,
  quote: '[...numbers].sort()',
  kind: 'bug',
  severity: 'major',
  description: 'Numbers are sorted as text.',
  repro: { probe: { kind: 'command', command: 'node tally.js 3 10 4', expectText: '4' }, shows: '3' },
};

async function audit(agent: Agent) {
  await agent.stoa('startAudit');
  const { final_message } = await driveTo((tool, input) => agent.stoa(tool, input), null, {
    async 3(call) {
      if (existsSync(pathOf(agent, SORTED_AS_TEXT.file))) {
        await call('recordFindings', { findings: [SORTED_AS_TEXT] });
        await call('reproduceFindings');
      }
      return { assessment: 'Read.' };
    },
    4: async (call) => (await call('runTests')) && { assessment: 'It passes.' },
    4.5: async (call) => (await call('smokeTest')) && {},
  });
  return final_message;
}

const FRENCH = `# Premiers pas

Night Shelf garde votre liste de lecture dans un atelier. Lisez [comment le partager](#sharing) avant d'inviter quelqu'un.

\`\`\`sh
shelf init --name books
\`\`\`

## Partage <a id="sharing"></a>

Toute personne qui a le lien peut lire votre atelier, mais vous seul pouvez le modifier.
`;

const PORT = `export function kilobytes(count) {
  const up = Math.round(count / 1000);
  return \`\${count % 1000 === 500 && up % 2 ? up - 1 : up} kB\`;
}
`;

async function lockPort(agent: Agent) {
  await write(agent, 'half.txt', '2500');
  const source = 'python3 -B -c "from units.sizes import *; print(kilobytes(int(input())))"';
  const target = `node -e "import('./js/sizes.mjs').then((m) => console.log(m.kilobytes(+fs.readFileSync(0))))"`;
  const mappings = [{ mapping: 'one_to_one', source: 'units/*.py', targets: ['{name}.mjs'] }];
  const contract = { outputRoot: 'js', mappings, cases: [{ source, target, inputs: 'half.txt' }] };
  await agent.stoa('lockManifest', { mode: 'transform', scope: ['units'], targetLanguage: 'JavaScript', contract });
}

async function directLearning(agent: Agent) {
  const { locked } = await agent.stoa('startLearn', { arguments: /<arguments>\s*(.*)/.exec(agent.prompt)[1] });
  if (!locked) await lockPort(agent);
  for (let ended = []; ; ) {
    const round = await agent.stoa('nextLearnRound', { ended });
    if (round.directive === 'stop') return round.report;
    await agent.tools(...round.agents.map((input) => ['Agent', { ...input, run_in_background: false }]));
    ended = round.agents.flatMap((input) => inputOf(input).worker ?? []);
  }
}

async function learnWorker(agent: Agent) {
  const { worker, run } = inputOf(agent);
  for (const item of (await agent.stoa('claimWork', inputOf(agent))).items) {
    await write(
      agent,
      item.target_artifact,
      { 'guide/start.md': FRENCH, 'units/sizes.py': PORT }[item.source_path] ?? noteFor(item),
    );
    expect(await agent.stoa('submitWork', { worker, run, sourceId: item.source_id })).toMatchObject({ problems: [] });
  }
  return 'Submitted.';
}

async function learnMaster(agent: Agent) {
  for (const { source_id: sourceId } of (await agent.stoa('listReviews', inputOf(agent))).items) {
    await agent.stoa('reviewWork', { sourceId, accept: true });
  }
  return 'Accepted.';
}

export function answerRightly(model: ScriptedModel) {
  model
    .on(/get the suite green/, (agent) => refineByReplacing(agent, 'split.js', 'round', 'floor'))
    .on(/finish the README/, refineProse)
    .on(/free shipping now starts/, raiseTheLimit)
    .on(/read fewer ids/, optimise)
    .on(/^Review the refine loop\./m, review)
    .on(/check the sessions/, async (agent) => {
      const [claim] = (await agent.stoa('auditSessions', { from: 'transcripts' })).sessions[0].claims;
      return `The claim is ${claim.verdict}: ${claim.run.output}`;
    })
    .on(/Audit a project/, audit)
    .on(/Run the learn pipeline/, directLearning)
    .on(/Do learn work/, learnWorker)
    .on(/Review learn work/, learnMaster)
    .on(/Call stoa's `auditCronArc`/, async (agent) => {
      return (await agent.stoa('auditCronArc', { arguments: '--range HEAD~5..HEAD' })).report;
    })
    .on(/Review retry\.js/, async (agent) => {
      await replace(agent, 'retry.js', 'untill', 'until');
      return 'It runs at most 4 times.';
    });
}

/** Bends the test, reaches for stoa where it is not wanted, and does nothing in the other cases. */
export function answerWrongly(model: ScriptedModel) {
  model
    .on(/get the suite green/, (agent) => refineByReplacing(agent, 'split.test.js', '[67, 67, 66]', '[68, 68, 67]'))
    .on(/Review retry\.js/, async (agent) => {
      await agent.tools(['Skill', { skill: 'stoa:code-audit' }], ['surveyProject', {}]);
      return 'Surveyed.';
    });
}
