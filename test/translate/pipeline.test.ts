import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { connect, stoa } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';
import { DOCS, lockDocs } from './docs-folder.ts';

const OUT = 'docs/learn/fr/docs';
const GUIDE = DOCS['docs/guide.md'];
const LEDGER_HEADER = 'source_path\tsection\tkind\tchange\treason\n';
const named = (items, name) => items.find((item) => item.source_path === `docs/${name}`);

test('ids that links need are asked for, and links that would break are rebased', async () => {
  const { repo, call, locked, claim, submit, sound, finish } = await lockDocs();
  expect(locked).toMatchObject({ files: 2, folders: 0 });
  expect(locked.excluded).toContainEqual({ source_path: 'docs/nav.json', reason: 'not Markdown or MDX' });
  const items = await claim();
  const guide = named(items, 'guide.md');
  expect(await submit(guide, sound(guide).replace(' <a id="setup"></a>', ''))).toMatchObject({
    mark: '[ ]',
    problems: [{ kind: 'anchor', line: 5, message: expect.stringMatching(/docs\/index.md.*<a id="setup"><\/a>/) }],
  });
  for (const item of items) expect(await submit(item, sound(item))).toMatchObject({ mark: '[_]' });
  await finish();

  expect(repo.read(`${OUT}/index.md`).match(/(?<=\]\().*?(?=\))/g)).toEqual([
    'guide.md#setup',
    '../../../../img/c.png',
    '../../../../LICENSE.md',
    '#welcome',
    '?q=1',
  ]);
  expect(await call('learnStatus')).toMatchObject({ complete: true, accepted: 2 });
  expect(repo.git('status', '--porcelain')).toBe('?? docs/learn/');
  expect(await call('validateTranslation', { source: 'docs/index.md', target: `${OUT}/index.md` })).toMatchObject({
    ok: true,
  });

  repo.write({ [`${OUT}/invented.md`]: '# Inventé\n' });
  expect(await call('learnStatus')).toMatchObject({ complete: false, problems: [{ kind: 'stray_artifact' }] });
});

test('addresses in definitions, tags, imports and front matter are rebased, and code that looks like one is not', async () => {
  const page = `---\nimage: ../img/c.png\n---\n\nimport C from '../img/c.png';\n\n[../img/c.png][r] <img src="../img/c.png" /> \`[x](../img/c.png)\` [y](../gone.png)\n\n[r]: <../img/c.png> "C"\n`;
  const { repo, finish } = await lockDocs(
    { 'docs/page.mdx': page },
    { contract: { sourceRoot: 'docs', outputRoot: 'i18n/fr' } },
  );
  await finish();
  expect(repo.read('i18n/fr/page.mdx')).toBe(page.replace(/(?<=: |'|"|<)\.\.\/img/g, '../../img'));
});

test('the glossary is in the brief and enforced; a deliberate change needs the ledger, which the master sees', async () => {
  const { repo, call, claim, submit, sound } = await lockDocs({
    'docs/learn/glossary_fr.tsv': 'term\ttranslation\nAcme Translator\t\n',
  });
  const index = named(await claim(), 'index.md');
  expect(index.brief).toContain('`Acme Translator`: keep as it is');
  const text = sound(index).replace('Acme Translator', 'Acme Traduction');
  expect((await submit(index, text)).problems).toMatchObject([{ kind: 'glossary', line: 7 }]);

  const ledger = /^Ledger.*`(.*)`$/m.exec(index.brief)[1];
  const kindsWith = async (rows, draft = text) => {
    repo.write({ [ledger]: rows });
    return (await submit(index, draft)).problems.map(({ kind }) => kind);
  };
  const row = (kind) => `docs/index.md\tWelcome\t${kind}\tThe French product name\tIt is sold as that\n`;
  expect(await kindsWith('I changed the name.')).toEqual(['ledger', 'glossary']);
  expect(await kindsWith(LEDGER_HEADER + row('glossary') + row('heading'), text.replace('# Bien', '## Bien'))).toEqual([
    'ledger',
    'heading',
  ]);
  expect(await kindsWith(LEDGER_HEADER + row('glossary'))).toEqual([]);
  expect(JSON.stringify((await call('listReviews')).items)).toContain('It is sold as that');
  expect((await call('listReviews')).instructions).toContain('glossary_fr.tsv');
});

test('after an edit, in another clone, only the changed sections are translated again', async () => {
  const first = await lockDocs();
  await first.finish();
  first.repo.write({
    [`${OUT}/guide.md`]: first.repo.read(`${OUT}/guide.md`).replace('chaque fichier', 'tous les fichiers'),
  });
  await first.call('refreshManifest');
  await first.finish();
  first.repo.commit('Translate');
  const repo = makeRepo();
  repo.git('pull', '-q', first.repo.root, 'main');
  const { call } = await connect(repo.root);
  const accepted = repo.read(`${OUT}/guide.md`);

  repo.write({ 'docs/guide.md': `${GUIDE}\nThe host is an option too.\n` });
  await call('refreshManifest');
  const { items } = await call('claimWork', { worker: 'w' });
  expect(items).toHaveLength(1);
  expect(items[0].brief).toContain('Translate only these sections again:\n- `Options`, source lines 14-18\nLinks');
  const wanted = `${accepted}\nL’hôte est aussi une option.\n`;
  const submitReworded = async () => {
    repo.write({ [`${OUT}/guide.md`]: wanted.replace('tous les fichiers', 'les documents') });
    expect(await call('submitWork', { worker: 'w', sourceId: 'docs/guide.md' })).toMatchObject({ mark: '[_]' });
    return repo.read(`${OUT}/guide.md`);
  };
  expect(await submitReworded()).toBe(wanted);
  expect(JSON.stringify((await call('listReviews')).items)).toMatch(/changed in the source.*`Options`/);

  // The master may ask for a change anywhere in the page.
  await call('reviewWork', { sourceId: 'docs/guide.md', accept: false, reason: 'Say documents in the first section.' });
  await call('claimWork', { worker: 'w' });
  expect(await submitReworded()).toContain('les documents');
});

test('a new link to a heading that was accepted without its id follows the new id', async () => {
  const { repo, call, finish } = await lockDocs({ 'docs/index.md': '# Welcome\n' });
  await finish();
  repo.write({ 'docs/index.md': '# Welcome\n\n[the setup](guide.md#setup)\n' });
  await call('refreshManifest');
  expect(await finish()).toHaveLength(1);
  expect(repo.read(`${OUT}/index.md`)).toContain('(guide.md#installation)');
});

test('a moved source takes its translation and records along, and a deleted one leaves none', async () => {
  const { repo, call, finish } = await lockDocs({
    'docs/old.md': '# Welcome\n\n![A chart](../img/c.png)\n',
    'docs/img/c.png': DOCS['img/c.png'],
  });
  await finish();
  repo.write({ 'docs/more/.keep': '', 'docs/index.md': null });
  renameSync(repo.path('docs/old.md'), repo.path('docs/more/new.md'));
  await call('refreshManifest');
  expect(await finish()).toEqual([]);
  expect(repo.read(`${OUT}/more/new.md`)).toBe('# Bienvenue\n\n![Un graphique](../../../../img/c.png)\n');
  const hasRecord = (name) => repo.has(`docs/learn/translation/sections/docs/${name}.tsv`);
  expect(['more/new.md', 'old.md', 'index.md'].map(hasRecord)).toEqual([true, false, false]);
  expect(await call('learnStatus')).toMatchObject({ complete: true });
});

test('a long page goes out in chunks that are joined, and a small edit to it does not', async () => {
  const long = Array.from(
    { length: 24 },
    (_, n) => `## Setup ${n}\n\nThe server reads every file first.\n\n\`\`\`sh\n# ${n}\n\nserve\n\`\`\`\n`,
  ).join('\n');
  const files = { '.stoa.json': '{"learn": {"chunkKiB": 1}}', 'docs/long.md': long };
  const { repo, call, finish } = await lockDocs(files, { scope: ['docs/long.md'] });
  expect((await finish()).map(({ kind }) => kind)).toEqual(['chunk', 'chunk', 'file']);
  const french = long
    .replaceAll('Setup', 'Installation')
    .replaceAll('The server reads every file first.', 'Le serveur lit d’abord chaque fichier.');
  expect(repo.read(`${OUT}/long.md`)).toBe(french);

  repo.write({ 'docs/long.md': `${long}\nThe host is an option too.\n` });
  await call('refreshManifest');
  expect(await finish()).toMatchObject([{ kind: 'file', brief: expect.stringContaining('`Setup 23`') }]);
});

test('the cheap route gives way to high reasoning for legal text, and after repeated failure', async () => {
  const { repo, call, submit, sound } = await lockDocs(
    { 'docs/privacy.md': '# Welcome\n' },
    { scope: ['docs/guide.md'] },
  );
  const routes = [];
  for (let attempt = 0; attempt < 3; attempt++) {
    const { route, items } = await call('claimWork', { worker: 'w', limit: 1 });
    routes.push(route);
    await submit(items[0], sound(items[0]));
    await call('reviewWork', { sourceId: 'docs/guide.md', accept: false, reason: 'It reads badly.' });
  }
  expect(routes).toEqual(['cheap_translation', 'cheap_translation', 'high_reasoning']);
  await call('lockManifest', { mode: 'translate', scope: ['docs/privacy.md'], targetLanguage: 'fr' });
  expect(repo.read('docs/learn/route_decision.md')).toContain('high-stakes meaning');
});

test('sources that do not parse are parked with the cause, untouched, and come back once mended', async () => {
  const broken = { 'docs/a.mdx': '# Welcome\n\nIf a <b then\n', 'docs/b.md': '---\ntitle: a: b\n---\n' };
  const { repo, call, finish } = await lockDocs(broken);
  expect(await finish()).toHaveLength(2);
  expect((await call('learnStatus')).problems.map(({ message }) => message)).toEqual([
    expect.stringMatching(/docs\/a.mdx is parked.*line 3: Mend the source first: the MDX does not parse/),
    expect.stringMatching(/docs\/b.md is parked.*line 2: .*not valid YAML/),
  ]);
  expect(repo.git('diff', '--stat')).toBe('');

  repo.write({ 'docs/a.mdx': '# Welcome\n', 'docs/b.md': '---\ntitle: Welcome\n---\n' });
  await call('refreshManifest');
  await finish();
  expect(await call('learnStatus')).toMatchObject({ complete: true, accepted: 4 });
});

test('a contract that cannot work is refused, and nothing is written', async () => {
  const repo = makeRepo({ ...DOCS, 'terms.tsv': 'word\tmot\n' });
  const { call } = await connect(repo.root);
  const lock = (request) =>
    call('lockManifest', { mode: 'translate', scope: ['docs/**'], targetLanguage: 'fr', ...request });
  for (const [request, message] of [
    [{ targetLanguage: undefined }, /which language/],
    [{ targetLanguage: '../x' }, /no language/],
    [{ contract: { code: 'free' } }, /code/],
    [{ contract: { outputRoot: '.' } }, /overlaps/],
    [{ contract: { outputRoot: 'docs', sourceRoot: 'docs' } }, /overlaps/],
    [{ contract: { outputRoot: 'docs' } }, /overlaps/],
    [{ contract: { outputRoot: '../out' } }, /outside/],
    [{ contract: { glossary: 'none.tsv' } }, /none.tsv does not exist/],
    [{ contract: { glossary: 'terms.tsv' } }, /terms.tsv has no column term/],
  ]) {
    await expect(lock(request)).rejects.toThrow(message);
  }
  expect(repo.git('status', '--porcelain')).toBe('');

  await lock({});
  await expect(lock({ contract: { code: 'loose' } })).rejects.toThrow(/already writes to docs\/learn\/fr/);
  const other = await stoa(repo.root, ['learn', 'init', 'translate', 'docs/**', '--to', 'Welsh', '--json']);
  expect(JSON.parse(other.stdout)).toMatchObject({ root: 'docs/learn/runs/translate-welsh', files: 2 });
});

test("a new glossary row reopens the accepted pages that break it, and parks a person's", async () => {
  const { repo, call, claim, submit, finish } = await lockDocs();
  await finish();
  const setGlossary = (rows) => repo.write({ 'docs/learn/glossary_fr.tsv': `term\ttranslation\n${rows}` });
  setGlossary('Acme Translator\t\n');
  expect(await call('learnStatus')).toMatchObject({ complete: true });

  setGlossary('Acme Translator\t\nsetting\tparamètre\n');
  expect(await call('learnStatus')).toMatchObject({
    accepted: 1,
    stale: 1,
    problems: [{ kind: 'artifact_outdated', path: 'docs/guide.md' }],
  });
  expect((await call('refreshManifest')).outdated.paths).toEqual(['docs/guide.md']);
  const [guide, ...others] = await claim();
  expect([guide.brief, others]).toEqual([expect.stringMatching(/breaks the glossary here:\n- line 7: /), []]);
  await submit(guide, repo.read(guide.target_artifact).replace('réglages', 'paramètres'));
  await finish();
  expect(await call('learnStatus')).toMatchObject({ complete: true });

  const byPerson = repo.read(guide.target_artifact).replace('chaque fichier', 'tous les fichiers');
  repo.write({ [guide.target_artifact]: byPerson });
  await call('refreshManifest');
  await finish();
  setGlossary('server\thôte\n');
  await call('refreshManifest');
  expect(await claim()).toEqual([]);
  expect((await call('learnStatus')).problems).toMatchObject([
    { kind: 'parked', message: expect.stringContaining('By the glossary') },
  ]);
  expect(repo.read(guide.target_artifact)).toBe(byPerson);
});

test("a translator's own remark is refused, and a length in words is not taken", async () => {
  const { call, claim, submit, sound } = await lockDocs();
  const guide = named(await claim(), 'guide.md');
  const chatty = sound(guide).replace('seule option.', 'seule option. I hope this helps.');
  expect((await submit(guide, chatty)).problems).toMatchObject([{ kind: 'prose', line: 16 }]);
  const request = { mode: 'translate', scope: ['docs/**'], targetLanguage: 'de', targetWords: 200 };
  await expect(call('lockManifest', request)).rejects.toThrow('the source decides the length');
});

test('the closing report says where the pages are, what to commit, and how to name the run', async () => {
  const { call, finish } = await lockDocs({}, { contract: { sourceRoot: 'docs', outputRoot: 'i18n/fr' } });
  await finish();
  await call('lockManifest', { scope: ['LICENSE.md'] });
  const { report } = await call('cleanupLearn', { run: 'main' });
  expect(report).toContain('The results are in `i18n/fr/`.\n\nCommit `docs/learn/` and `i18n/fr/`.');
  expect(report).toContain('`/learn-cron-builder translate --to fr` with no scope');
});
