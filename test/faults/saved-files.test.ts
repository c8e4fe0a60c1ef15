// Files as editors, Windows and spreadsheets save them: each is read rightly, or refused with the cause.
import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { addToIndex } from '../../mcp-server/src/audit/report/audit-index.ts';
import { readSettings } from '../../mcp-server/src/learn/model/settings.ts';
import { parseRules } from '../../mcp-server/src/learn/modes/transform/rules.ts';
import { parseLedger } from '../../mcp-server/src/learn/modes/translate/check/allowed-changes.ts';
import { Glossary } from '../../mcp-server/src/learn/modes/translate/check/glossary.ts';
import { parseData } from '../../mcp-server/src/platform/data.ts';
import { finish, hashesUnder, lockedProject } from '../learn/project.ts';
import { connect } from '../support/product.ts';
import { Folder, makeRepo } from '../support/scratch.ts';

const ansi = (text: string) => Buffer.from(text, 'latin1');

describe('a table', () => {
  const choicesIn = (text: string) =>
    new Glossary(text, 'terms.tsv').termsIn('Open the file in a tab.').map(({ translations }) => translations);

  test.each([
    ['a line break in a cell', 'term\ttranslation\n"open the\nfile"\touvrir\ntab\tonglet\n'],
    ['a tab in a cell', 'term\ttranslation\n"open the\tfile"\touvrir\ntab\tonglet\n'],
    ['a title that names a column', 'Translation\nterm\ttranslation\nopen the file\touvrir\ntab\tonglet\n'],
  ])('with %s', (_, text) => {
    expect(choicesIn(text)).toEqual([['ouvrir'], ['onglet']]);
  });

  test.each([
    ['term\ttranslation\n"a\nb"\tc\ntab    onglet\n', /terms\.tsv, line 4: spaces stand where a tab should/],
    ['term\ttranslation\tTranslation\ntab\tTab\tonglet\n', /two columns named translation/],
  ])('%j is refused', (text, cause) => {
    expect(() => choicesIn(text)).toThrow(cause);
  });

  test("in a Markdown fence, with Windows' paths", () => {
    const ledger = '```tsv\nsource_path\tsection\tkind\tchange\treason\ndocs\\new\\tour.md\tA\tlink\tb\tc\n```\n';
    expect(parseLedger(ledger, 'ledger.tsv')).toMatchObject([{ source_path: 'docs/new/tour.md' }]);
    const rules = 'mapping_mode\tsource_pattern\ttarget_pattern\none_to_one\tsrc\\test\\*.py\tts\\run\\{name}.ts\n';
    expect(parseRules(rules, 'rules.tsv')).toMatchObject([{ source: 'src/test/*.py', targets: ['ts/run/{name}.ts'] }]);
  });
});

test.each([
  ['{"learn": {"workers": 8},\n"arc": {}, "learn": {"parkAfter": 3}}', /has "learn" twice/],
  ['{\n"learn": {"workers": 8},\n}', /^[^\n]*not valid JSON \(.* on line 3\)/],
  [ansi('{"arc": {"bookkeeping": ["PROGRÈS.md"]}}'), /\.stoa\.json is not UTF-8/],
])('settings that would be misread are refused: %s', (content, cause) => {
  expect(() => readSettings(new Folder().write({ '.stoa.json': content }).root)).toThrow(cause);
});

test('like keys in different places of the settings are no repeat', () => {
  const settings = { prices: { a: { input: 1 }, b: { input: '"b": {' } }, learn: { workers: 8 } };
  expect(readSettings(new Folder().write({ '.stoa.json': JSON.stringify(settings) }).root).workers).toBe(8);
});

test.each([
  ['keep: *.md', /port\.yaml .*starts with \* in quotes/],
  ['source: a\ncommands:\n  - !grep -r TODO ts', /port\.yaml, line 3: .*starts with ! in quotes/],
  ['commands:\n  - ! grep -r TODO ts', /port\.yaml, line 2: .*starts with ! in quotes/],
])('a contract with %j is refused', (text, cause) => {
  expect(() => parseData(text, 'port.yaml')).toThrow(cause);
});

test('an audit index or a state file in another encoding keeps its bytes', async () => {
  const state = 'docs/sessions/.failure-state.md';
  const files = {
    'audit-index.json': ansi('[{"project_name": "café"}]'),
    [state]: ansi('---\nstatus: active\nskill: menu\nstory: café\n---\n'),
  };
  const repo = makeRepo().write(files);
  expect(addToIndex(repo.root, { project_name: 'shop' })).toMatch(/not UTF-8/);
  const { call } = await connect(repo.root, { session: 's' });
  await expect(call('readFailureState')).rejects.toThrow(/not UTF-8/);
  await call('writeFailureState', { skill: 'menu', phase: '2' });
  for (const [name, bytes] of Object.entries(files)) expect(readFileSync(repo.path(name))).toEqual(bytes);
});

test("a path that a spreadsheet changed in a run's record is refused, and no note is retired", async () => {
  const files = { '007': 'An agent.\n', 'café.txt': 'A menu.\n' };
  const subset = { query: 'all', files: Object.keys(files).map((source_path) => ({ source_path, reason: 'asked' })) };
  const { repo, call } = await lockedProject(files, { scope: [], subset });
  await finish(repo, call);
  const clean = hashesUnder(repo);
  const list = `Docs/learn/subsets/${readdirSync(repo.path('Docs/learn/subsets'))}/source_manifest.tsv`;
  for (const name of ['Docs/learn/file_learn_index.tsv', list]) {
    const text = repo.read(name);
    repo.write({ [name]: text.replace('\t007', '\t7') });
    await expect(call('refreshManifest')).rejects.toThrow(/\.tsv: the row of f-\w+ has the path "7"/);
    repo.write({ [name]: ansi(text) });
    await expect(call('refreshManifest')).rejects.toThrow(/\.tsv is not UTF-8/);
    repo.write({ [name]: text.normalize('NFD') });
    await call('refreshManifest');
    expect(hashesUnder(repo)).toEqual(clean);
  }
});

test('a note in Windows-1252 keeps its bytes when its source is renamed', async () => {
  const { repo, call } = await lockedProject({ 'menu.txt': 'A menu.\n' });
  await finish(repo, call);
  const note = 'Docs/learn/files/menu.txt_learn.md';
  repo.write({ [note]: ansi(`${repo.read(note)}It is the café's.\n`) });
  renameSync(repo.path('menu.txt'), repo.path('card.txt'));
  await call('refreshManifest');
  expect(readFileSync(repo.path('Docs/learn/files/card.txt_learn.md'), 'latin1')).toContain("the café's");
});
