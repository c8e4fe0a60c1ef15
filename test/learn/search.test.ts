import { expect, test } from 'vitest';
import { startClient } from '../support/client.ts';
import { callInProcess } from '../support/in-process.ts';
import { stoa } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';
import { lockedInProcess } from './in-process.ts';
import { finish, noteFor, SOURCES } from './project.ts';

const RISKS = {
  'src/price.ts': 'Prices are rounded down to whole cents by `priceTotal`. 注文の合計を返す。',
  'src/tax/zone.ts': 'An unknown country is charged no tax.',
};

async function projectWithNotes({ accept = true } = {}) {
  const { repo, call } = await lockedInProcess(SOURCES);
  for (const item of (await call('claimWork', { worker: 'w', limit: 100 })).items) {
    const note = noteFor(item).replace(/Positions past.*/, (stock) => RISKS[item.source_path] ?? stock);
    repo.write({ [item.target_artifact]: note });
    await call('submitWork', { worker: 'w', sourceId: item.source_id });
  }
  if (accept) await finish(repo, call);
  const first = async (query: string) => (await call('searchNotes', { query })).passages[0];
  return { repo, call, first };
}

async function startSession(root: string, env = {}) {
  const input = JSON.stringify({ session_id: 's', cwd: root, source: 'startup' });
  const { stdout } = await stoa(root, ['hook', 'SessionStart'], { input, env });
  return stdout && JSON.parse(stdout);
}

test('a question finds its passage, with the line in the note', async () => {
  const { repo, call, first } = await projectWithNotes();
  const found = await first('What happens when rounding a price?');
  expect(found).toMatchObject({ source_path: 'src/price.ts', heading: 'Risks', accepted: true, stale: false });
  expect(repo.read(found.note).split('\n')[found.line - 1]).toBe(RISKS['src/price.ts']);
  expect(found.text).toBe(RISKS['src/price.ts']);
  expect(await first('which countries are charged')).toMatchObject({ source_path: 'src/tax/zone.ts' });
  expect(await first('zoneLimit')).toMatchObject({
    source_path: 'src/tax/zone.ts',
    heading: 'Exports and entry points',
  });
  expect(await first('priceTotal')).toMatchObject({
    source_path: 'src/price.ts',
    text: expect.stringContaining('priceTotal'),
  });
  expect(await first('合計はどこで計算する')).toMatchObject({ source_path: 'src/price.ts' });
  expect(await call('searchNotes', { query: 'giraffe (' })).toEqual({ passages: [], notes: 8, unwritten: 0 });
  await expect(call('searchNotes', { query: '?!' })).rejects.toThrow('holds no word');
});

test('a passage is stale when its source, a source below its folder, or the note changes', async () => {
  const { repo, call, first } = await projectWithNotes();
  const { note } = await first('rounded');
  repo.write({ [note]: `${repo.read(note)}More.\n`, 'src/tax/zone.ts': 'export const zoneLimit = 1;\n' });
  repo.write({ 'src/cart.ts': SOURCES['src/cart.ts'].replaceAll('\n', '\r\n') });
  expect(await first('rounded')).toMatchObject({ stale: true, staleBecause: expect.stringContaining('edited') });
  expect(await first('countries')).toMatchObject({
    stale: true,
    staleBecause: expect.stringContaining('source has changed'),
  });
  expect(await first('tax hands total')).toMatchObject({ source_path: 'src/tax/', stale: true });
  expect(await first('cartLimit')).toMatchObject({ source_path: 'src/cart.ts', stale: false });
  const { stdout } = await stoa(repo.root, ['learn', 'search', 'unknown', 'country', '--limit', '1']);
  expect(stdout).toMatch(/src\/tax\/zone.ts.*Risks[\s\S]*Stale\. The source has changed[\s\S]*charged no tax/);
  await call('refreshManifest');
  expect(await first('countries')).toMatchObject({ stale: true, accepted: false });
});

test('a note under review is marked, a rejected one is not found, and a project without notes is told so', async () => {
  const { repo, call, first } = await projectWithNotes({ accept: false });
  expect(await first('rounded')).toMatchObject({ accepted: false, stale: false });
  await call('reviewWork', { sourceId: 'src/price.ts', accept: false, reason: 'It rounds nothing.' });
  expect(await call('searchNotes', { query: 'rounded' })).toMatchObject({ passages: [], unwritten: 4 });
  await expect(callInProcess(makeRepo({ a: '' }).root, 'searchNotes', { query: 'a' })).rejects.toThrow('no notes');

  const index = 'Docs/learn/file_learn_index.tsv';
  expect(await startSession(repo.root)).toBe('');
  repo.write({ [index]: repo.read(index).replaceAll('[_]', '[x]') });
  expect(await startSession(repo.root)).toBe('');
  repo.write({ [index]: '<<<<<<< HEAD\n[x]\n' });
  expect(await startSession(repo.root)).toBe('');
});

test('a session hears of accepted notes in one line, beside any unfinished work, and can search them', async () => {
  const { repo, call } = await projectWithNotes();
  const { hookSpecificOutput, systemMessage } = await startSession(repo.root);
  const line = hookSpecificOutput.additionalContext;
  expect(line).toMatch(/^[^\n]*Docs\/learn\/[^\n]*searchNotes[^\n]*$/);
  expect(systemMessage).toBeUndefined();
  expect(await startSession(repo.root, { STOA_ROLE: 'worker' })).toBe('');

  const client = await startClient(repo.root);
  let heard = '';
  client.model.on(/How are prices rounded/, async (agent) => {
    heard = agent.context;
    return (await agent.stoa('searchNotes', { query: 'prices rounded' })).passages[0].text;
  });
  const { result } = await client.run('How are prices rounded?', {
    args: ['--allowedTools', 'mcp__plugin_stoa_stoa__searchNotes'],
  });
  expect(heard).toContain(line);
  expect(heard).not.toContain('whole cents');
  expect(result).toBe(RISKS['src/price.ts']);

  await call('startRefineLoop', { arguments: 'work --until "cmd: exit 1"' }, { session: 'other' });
  const both = (await startSession(repo.root)).hookSpecificOutput.additionalContext;
  expect(both).toContain('refine');
  expect(both).toContain(line);
});
