import { describe, expect, test } from 'vitest';
import { callInProcess } from '../support/in-process.ts';
import { stoa } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';
import { translated } from './docs-folder.ts';

const INDEX = '# Welcome\n\n[the setup](guide.md#setup) ![A chart](./c.png)\n';
const GUIDE = '# Guide\n\nThe server reads every file first.\n\n## Setup\n\nThe port is the only option.\n';
const MKDOCS = 'plugins:\n  - i18n:\n      languages:\n        - {locale: en, default: true}\n        - locale: fr\n';
const pagesIn = (folder) => ({
  [`${folder}/index.md`]: INDEX,
  [`${folder}/guide.md`]: GUIDE,
  [`${folder}/c.png`]: 'x',
});

function project(files) {
  const repo = makeRepo(files);
  const call = (tool, input = {}, caller?) => callInProcess(repo.root, tool, input, caller);
  const lock = (contract, request?) =>
    call('lockManifest', { mode: 'translate', scope: ['docs/**'], targetLanguage: 'fr', contract, ...request });
  /** Translates and accepts what is open in the default run, and gives the paths that were written. */
  async function finish(run?) {
    const { items } = await call('claimWork', { worker: 'w', limit: 20, run });
    for (const { source_id, source_path, target_artifact, brief } of items) {
      repo.write({ [target_artifact]: translated(repo.read(source_path), brief) });
      expect((await call('submitWork', { worker: 'w', sourceId: source_id, run })).problems).toEqual([]);
    }
    for (const { source_id } of (await call('listReviews', { run })).items)
      await call('reviewWork', { sourceId: source_id, accept: true, run });
    return items.map(({ target_artifact }) => target_artifact).sort();
  }
  return { repo, call, lock, finish };
}

const STARLIGHT =
  "import starlight from '@astrojs/starlight';\nstarlight({ locales: { root: {}, fr: { label: 'F' } } });";
const DOCUSAURUS =
  "export default { i18n: { locales: ['en', 'fr'] }, presets: [['classic', { docs: { path: '../docs' } }]] };";

test.each([
  ['MkDocs', { 'mkdocs.yml': MKDOCS }, 'docs', 'docs/NAME.fr.md', './c.png', '<a id="setup"></a>'],
  [
    'MkDocs by folder',
    { 'mkdocs.yml': `${MKDOCS}      docs_structure: folder\nmarkdown_extensions: [attr_list]\n` },
    'docs/en',
    'docs/fr/NAME.md',
    './c.png',
    '{#setup}',
  ],
  [
    'Docusaurus',
    { 'website/docusaurus.config.ts': DOCUSAURUS },
    'docs',
    'website/i18n/fr/docusaurus-plugin-content-docs/current/NAME.md',
    '../../../../../docs/c.png',
    '{#setup}',
  ],
  [
    'Docusaurus with strict MDX',
    { 'website/docusaurus.config.ts': DOCUSAURUS.replace('{ i18n', '{ future: { v4: true }, i18n') },
    'docs',
    'website/i18n/fr/docusaurus-plugin-content-docs/current/NAME.md',
    '../../../../../docs/c.png',
    '\\{#setup}',
  ],
  [
    'Starlight',
    { 'astro.config.mjs': STARLIGHT },
    'src/content/docs',
    'src/content/docs/fr/NAME.md',
    '../c.png',
    '<a id="setup"></a>',
  ],
  [
    'VitePress',
    { 'docs/.vitepress/config.mts': 'export default { locales: { fr: {} } }' },
    'docs',
    'docs/fr/NAME.md',
    '../c.png',
    '{#setup}',
  ],
  ['Hugo', { 'hugo.toml': '[languages.en]\n[languages.fr]\n' }, 'content', 'content/NAME.fr.md', './c.png', '{#setup}'],
  [
    'Hugo by folder',
    {
      'config/_default/hugo.yaml':
        'languages:\n  en: {contentDir: content/english}\n  fr: {contentDir: content/french}\n',
    },
    'content/english',
    'content/french/NAME.md',
    './c.png',
    '{#setup}',
  ],
])('%s gets its own layout and ids, and publishes no record', async (_, config, folder, place, image, anchor) => {
  const { repo, call, lock, finish } = project({ ...config, ...pagesIn(folder) });
  const { root, warnings } = await lock({ site: true }, { scope: [] });
  expect([warnings, root.startsWith(`${folder.split('/')[0]}/`)]).toEqual([[], false]);
  const [guide, index] = ['guide', 'index'].map((name) => place.replace('NAME', name));
  expect(await finish()).toEqual([guide, index]);
  expect(repo.read(index)).toContain(`(guide.md#setup) ![Un graphique](${image})`);
  expect(repo.read(guide)).toContain(`## Installation ${anchor}`);
  expect((await call('refreshManifest')).added.count).toBe(0);
  expect(await call('learnStatus')).toMatchObject({ complete: true, accepted: 2 });
  expect(repo.git('diff', '--stat')).toBe('');
});

test('a Docusaurus lock names the pages outside its scope whose links would break', async () => {
  const config = "export default { i18n: { locales: ['en', 'fr'] } };";
  const { lock } = project({
    'docusaurus.config.js': config,
    'docs/guide.md': GUIDE,
    'docs/a.md': '[Go](./guide.md)',
    'docs/b.md': '[Go](guide)',
  });
  const { warnings } = await lock({ site: true }, { scope: ['docs/guide.md'] });
  expect(warnings).toEqual([expect.stringMatching(/to the scope: docs\/a\.md\.$/)]);
});

test('on Docusaurus, a link follows a page that is translated later', async () => {
  const { repo, lock, finish, call } = project({ 'docusaurus.config.js': '', ...pagesIn('docs') });
  const index = 'i18n/fr/docusaurus-plugin-content-docs/current/index.md';
  await lock({ site: true }, { scope: ['docs/index.md'] });
  await finish();
  expect(repo.read(index)).toContain('(../../../../docs/guide.md#setup)');
  await lock({ site: true }, { scope: ['docs/guide.md'] });
  await finish();
  expect(await call('learnStatus')).toMatchObject({ complete: false, stale: 1 });
  await call('refreshManifest');
  expect(await finish()).toEqual([index]);
  expect(repo.read(index)).toContain('(guide.md#setup)');
  expect(await call('learnStatus')).toMatchObject({ complete: true });
});

test("a link from a VitePress site's root names the language, if its page is translated", async () => {
  const { repo, lock, finish } = project({
    'docs/.vitepress/config.js': '',
    ...pagesIn('docs'),
    'docs/index.md': '# Welcome\n\n[a](/guide#setup) [b](/logo.svg)\n',
  });
  expect((await lock({ site: true })).warnings).toEqual([
    expect.stringMatching(/may not build fr yet.*add fr to locales/),
  ]);
  await finish();
  expect(repo.read('docs/fr/index.md')).toContain('[a](/fr/guide#setup) [b](/logo.svg)');
});

test('translations are no sources, a copy is open work, and pages of the project in docs/learn are translated', async () => {
  const { lock, finish, call } = project({
    ...pagesIn('docs'),
    'docs/guide.de.md': '# Anleitung\n',
    'docs/guide.fr.md': GUIDE.replaceAll('\n', '\r\n'),
    'docs/learn/intro.md': '# Welcome\n',
    'docs/node.js.md': '# Welcome\n',
    'docs/os.en.md': '# Welcome\n',
  });
  const { excluded, root } = await lock({ targetPattern: 'docs/@stem.@lang.md' });
  expect([root, excluded]).toEqual([
    'docs/learn',
    expect.arrayContaining([{ source_path: 'docs/guide.de.md', reason: 'a translation into de' }]),
  ]);
  expect(await finish()).toEqual(
    ['guide', 'index', 'learn/intro', 'node.js', 'os'].map((name) => `docs/${name}.fr.md`),
  );
  expect(await call('learnStatus')).toMatchObject({ complete: true, accepted: 5 });
});

test("a rollback takes the run's pages out of the site, and leaves the sources and earlier translations", async () => {
  const { repo, lock, finish } = project({
    'mkdocs.yml': MKDOCS,
    ...pagesIn('docs'),
    'docs/guide.fr.md': translated(GUIDE),
  });
  await lock({ site: true });
  expect(await finish()).toEqual(['docs/index.fr.md']);
  expect((await stoa(repo.root, ['learn', 'rollback'])).code).toBe(0);
  expect(repo.git('status', '--porcelain', 'docs')).toBe('');
});

test('a run whose records a site would publish says so, in any mode', async () => {
  const { call, lock } = project({ 'mkdocs.yml': MKDOCS, ...pagesIn('docs') });
  const published = expect.stringMatching(/MkDocs publishes docs\/learn.*add \/learn\/ to exclude_docs/);
  expect((await call('lockManifest', { scope: ['docs/guide.md'] })).warnings).toEqual([published]);
  expect((await lock()).warnings).toEqual([expect.stringContaining('--site'), published]);
});

test.each([
  [{ targetPattern: 'fr/all.md' }, /guide.md and docs\/index.md would both be translated to fr\/all.md/],
  [{ targetPattern: '@path' }, /would be docs\/guide.md, which is a source/],
  [{ targetPattern: 'docs/@stem.md', sourceRoot: 'docs' }, /which is a source/],
  [{ targetPattern: 'docs/new/@path', sourceRoot: 'docs' }, /among the sources/],
  [{ targetPattern: 'docs/@name.@lang.md' }, /has @name/],
  [{ targetPattern: 'docs/@stem.@lang' }, /must end in/],
  [{ targetPattern: '../@lang/@path' }, /outside/],
  [{ targetPattern: '.git/@lang/@path' }, /\.git/],
  [{ targetPattern: '@lang/@path', outputRoot: 'fr' }, /not both/],
  [{ site: true }, /No Docusaurus, .* site was found/],
  [{ baseline: 'docs/guide.md' }, /not valid JSON/],
])('%j is refused, and nothing is written', async (contract, message) => {
  const { repo, lock } = project(pagesIn('docs'));
  await expect(lock(contract)).rejects.toThrow(message);
  expect(repo.git('status', '--porcelain')).toBe('');
});

describe('an existing translation', () => {
  const french = translated(GUIDE);
  const withWarning = french.replace('Le port est la seule option.', 'The port is the only option.');
  const withError = french.replace('\nLe port est la seule option.\n', '');
  const accept = async (text, contract, prepare?) => {
    const { repo, call, lock } = project({ 'docs/guide.md': GUIDE, 'fr/guide.md': text });
    await prepare?.(repo);
    await lock({ sourceRoot: 'docs', outputRoot: 'fr', ...contract });
    const shown = JSON.stringify(await call('listReviews'));
    const { mark } = await call('reviewWork', { sourceId: 'docs/guide.md', accept: true });
    expect(repo.read('fr/guide.md')).toBe(text);
    return { mark, shown };
  };

  test('is adopted with its warnings, which the master is shown', async () => {
    expect(await accept(withWarning, {})).toEqual({
      mark: '[x]',
      shown: expect.stringContaining("still in the source's language"),
    });
    expect((await accept(withWarning, { failOn: 'warning' })).mark).toBe('[ ]');
  });

  test("with an error is adopted only if the baseline or the team's ledger holds it", async () => {
    expect((await accept(withError, {})).mark).toBe('[ ]');
    const record = ({ root }) =>
      stoa(root, ['learn', 'check-translation', 'docs', 'fr', '--write-baseline', 'known.json']);
    expect((await accept(withError, { baseline: 'known.json' }, record)).mark).toBe('[x]');
    const explain = (repo) =>
      repo.write({
        'l.tsv': 'source_path\tsection\tkind\tchange\treason\n**\tSetup\tsection\tNo body\tNot sold here\n',
      });
    expect((await accept(withError, { ledger: 'l.tsv' }, explain)).mark).toBe('[x]');
  });
});

describe('several languages', () => {
  test('are locked together, worked on in turn, and refreshed together', async () => {
    const { repo, call, lock, finish } = project(pagesIn('docs'));
    await expect(lock({ outputRoot: 'out' }, { targetLanguage: 'fr,de' })).rejects.toThrow('Put @lang in it');
    await expect(lock(undefined, { targetLanguage: 'fr,../x' })).rejects.toThrow('no language');
    expect(repo.git('status', '--porcelain')).toBe('');
    const locked = await lock({ targetPattern: 'docs/@stem.@lang.md' }, { targetLanguage: 'fr, de' });
    expect(locked).toMatchObject({
      files: 2,
      otherRuns: [{ run: 'translate-de', files: 2, targets: 'docs/**/*.de.md' }],
    });
    expect(await finish()).toEqual(['docs/guide.fr.md', 'docs/index.fr.md']);
    expect(await call('learnStatus')).toMatchObject({ complete: false, run: 'translate-de' });
    expect(await finish()).toEqual(['docs/guide.de.md', 'docs/index.de.md']);
    repo.write({ 'docs/new.md': '# Welcome\n' });
    expect(await call('refreshManifest')).toMatchObject({ files: 3, otherRuns: [{ files: 3 }] });
  });

  test('the slash command finds the site, and its session ends only after the last language', async () => {
    const { call, finish } = project({ 'mkdocs.yml': MKDOCS, ...pagesIn('docs') });
    const session = { session: 's' };
    const { locked, warnings } = await call('startLearn', { arguments: 'translate docs/** --to fr,de' }, session);
    expect([locked.root, warnings]).toEqual(['.stoa/learn', [expect.stringContaining('add "locale: de"')]]);
    await finish('main');
    expect(await call('nextLearnRound', {}, session)).toMatchObject({ directive: 'work' });
    await finish('translate-de');
    const { directive, report } = await call('nextLearnRound', {}, session);
    expect([directive, report]).toEqual(['stop', expect.stringMatching(/fr\): complete.*\*\.fr\.md.*de\): complete/s)]);
    expect((await call('startLearn', { arguments: 'translate docs/guide.md --to de' }, session)).locked.run).toBe(
      'translate-de',
    );
  });
});
