import { expect, test } from 'vitest';
import { startClient } from '../support/client.ts';
import { call } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';
import { DOCS, translated } from './docs-folder.ts';

const inputOf = ({ prompt }) => JSON.parse(/ with (\{.*\})/.exec(prompt)[1]);

test('through the real client, a docs folder is translated, and faulty first attempts come back with reasons', async () => {
  const glossary = 'term\ttranslation\nAcme Translator\t\n';
  const repo = makeRepo({ ...DOCS, 'docs/learn/glossary_fr.tsv': glossary, '.stoa.json': '{"learn": {"workers": 1}}' });
  const { model, run } = await startClient(repo.root);
  const refusals = {};
  const briefs = [];
  let hasRejected = false;

  model.on(/Run the learn pipeline/, async (agent) => {
    await agent.stoa('startLearn', { arguments: 'translate docs/** --to fr' });
    for (let ended = []; ; ) {
      const round = await agent.stoa('nextLearnRound', { ended });
      if (round.directive === 'stop') return round.report;
      await agent.tools(...round.agents.map((input) => ['Agent', { ...input, run_in_background: false }]));
      ended = round.agents.flatMap((input) => inputOf(input).worker ?? []);
    }
  });
  model.on(/Do learn work/, async (agent) => {
    const claim = inputOf(agent);
    const { items, instructions } = await agent.stoa('claimWork', claim);
    expect(instructions).toContain('into French (fr)');
    for (const item of items) {
      const file_path = repo.path(item.target_artifact);
      const submit = async (content) => {
        if (repo.has(item.target_artifact)) await agent.tool('Read', { file_path });
        expect(await agent.tool('Write', { file_path, content })).toMatchObject({ isError: false });
        return agent.stoa('submitWork', { worker: claim.worker, run: claim.run, sourceId: item.source_id });
      };
      const sound = translated(DOCS[item.source_path], item.brief);
      const faulty = sound
        .replace('Acme Translator', 'Acme Traduction')
        .replace('# start', '# début')
        .split('## Options')[0];
      refusals[item.source_path] ??= (await submit(faulty)).problems;
      briefs.push(item.brief);
      expect(await submit(sound)).toMatchObject({ mark: '[_]' });
    }
    return 'Submitted.';
  });
  model.on(/Review learn work/, async (agent) => {
    for (const { source_id: sourceId } of (await agent.stoa('listReviews', inputOf(agent))).items) {
      await agent.stoa('reviewWork', { sourceId, accept: hasRejected, reason: 'The first sentence is stiff.' });
      hasRejected = true;
    }
    return 'Reviewed.';
  });

  const { result, permission_denials } = await run('/learn-cron-builder translate docs/** --to fr');
  expect(result).toContain('Learn (translate): complete');
  expect(permission_denials).toEqual([]);
  expect(refusals).toMatchObject({
    'docs/guide.md': [
      { kind: 'section', message: expect.stringContaining('The section "Options" is missing') },
      { kind: 'code', line: 10, message: expect.stringContaining('"# start" became "# début". Copy code exactly') },
    ],
    'docs/index.md': [
      { kind: 'glossary', line: 7, message: expect.stringContaining('"Acme Translator" stays as it is') },
    ],
  });
  expect(briefs).toHaveLength(3);
  expect(briefs[2]).toContain('The first sentence is stiff.');
  expect(repo.read('docs/learn/fr/docs/index.md')).toContain('![Un graphique](../../../../img/c.png)');
  expect(await call(repo.root, 'learnStatus')).toMatchObject({ complete: true, accepted: 2 });
  expect(repo.git('diff', '--stat')).toBe('');
});
