import { readdirSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { renderNote } from '../../mcp-server/src/learn/site/note.ts';
import { finish, lockedProject, SOURCES } from '../learn/project.ts';
import { connect, stoa } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';
import { browserPath, openPage } from './browser.ts';

const SCRIPT = '<script>window.ran = true</script>';
const ODD_NAME = 'src/"><img src=x onerror=ran=1> #1%.txt';

async function projectWithNotes() {
  const repo = makeRepo({ ...SOURCES, [ODD_NAME]: 'A line.\n' });
  const { call } = await connect(repo.root);
  await call('lockManifest', { scope: ['README.md', 'src/**/*.ts'] });
  await finish(repo, call);
  await call('lockManifest', { scope: ['src/*.txt'] });
  const note = 'Docs/learn/files/src/cart.ts_learn.md';
  const extra = `${SCRIPT} It calls parseHTTPHeader. 注文の合計を返す。 ![x](https://example.com/x.png) [y](javascript:window.ran=1)`;
  repo.write({
    [note]: repo.read(note).replace('It adds up', `${extra} It adds up`),
    'src/tax/zone.ts': `${SOURCES['src/tax/zone.ts']}// Changed.\n`,
  });
  return repo;
}

test.skipIf(!browserPath)('from disk, a reader browses, follows imports and searches; markup stays text', async () => {
  const repo = await projectWithNotes();
  const before = repo.git('status', '--porcelain', '-uall');
  const { stdout } = await stoa(repo.root, ['learn', 'site']);
  expect(stdout).toContain('Files: 3 accepted, 0 awaiting review, 2 stale, 1 open.');
  expect(repo.git('status', '--porcelain', '-uall')).toBe(before);
  const { page, requests, errors } = await openPage(new URL(/file:.*/.exec(stdout)[0]));
  const shown = () => page.locator('article').innerText();
  const arrive = (name) => page.getByRole('heading', { level: 1, name, exact: true }).waitFor();
  const follow = async (within, name, heading = name) => {
    await page.locator(within).getByRole('link', { name }).first().click();
    await arrive(heading);
  };
  const finds = async (query, paths) => {
    await page.getByRole('searchbox').fill(query);
    await expect.poll(() => page.locator('.results a').allInnerTexts(), { timeout: 60_000 }).toEqual(paths);
  };
  expect(await shown()).toContain('3 of 6 files accepted (50%)');
  expect(requests).toHaveLength(3);

  await follow('nav', 'src/');
  await follow('.note', 'price.ts');
  await follow('[aria-label="Imported by"]', 'src/cart.ts', 'cart.ts');
  expect(await shown()).toContain(SCRIPT);
  expect(await shown()).toContain('edited since it was checked');
  expect(await page.locator('article script, article img, a[href^="javascript"]').count()).toBe(0);
  await follow('[aria-label="Imports"]', 'src/price.ts', 'price.ts');

  await finds('httpHead', []);
  await finds('parsehttp', ['src/cart.ts']);
  expect(await page.locator('.results').innerText()).toContain(SCRIPT);
  await finds('zoneLimit', ['src/tax/zone.ts']);
  await finds('合計', ['src/cart.ts']);
  await finds('header zoneLimit', []);
  await finds('header http', ['src/cart.ts']);
  await finds('onerror', [ODD_NAME]);
  await page.keyboard.press('Enter');
  await arrive(ODD_NAME.slice(4));
  const source = await page.getByRole('link', { name: 'Source' }).evaluate((link) => link.href);
  expect(statSync(new URL(source)).ino).toBe(statSync(repo.path(ODD_NAME)).ino);

  await follow('header', 'Coverage');
  expect(await shown()).toMatch(/src\/tax\/zone.ts\s+The source has changed/);
  expect(await page.evaluate('window.ran')).toBeUndefined();
  expect(errors).toEqual([]);
  expect(requests.filter((url) => !url.startsWith('file:'))).toEqual([]);
});

test('a wide folder is paged, every link resolves, and a rebuild drops old pages', async () => {
  const repo = makeRepo(Object.fromEntries(Array.from({ length: 230 }, (_, n) => [`f${n}.txt`, `${n}\n`])));
  const run = (...args) => stoa(repo.root, ['learn', ...args]);
  await run('init', '*.txt');
  const built = JSON.parse((await run('site', '--out', 'out', '--json')).stdout);
  expect(built).toMatchObject({ open: 230, index: repo.path('out/index.html') });
  expect(repo.read('out/index.html')).toContain('Page 1 of 3');
  const pages = readdirSync(repo.path('out/pages')).map((name) => `out/pages/${name}`);
  const links = ['out/index.html', ...pages].flatMap((name) =>
    [...repo.read(name).matchAll(/ (?:href|src)="([^"#]+)/g)].map(
      ([, to]) => `${new URL(to, pathToFileURL(repo.path(name)))}`,
    ),
  );
  expect([...new Set(links)].filter((url) => !statSync(new URL(url), { throwIfNoEntry: false }))).toEqual([]);
  expect(pages.filter((name) => !links.includes(`${pathToFileURL(repo.path(name))}`))).toEqual([]);

  repo.write({ 'f7.txt': null });
  await run('refresh');
  await run('site', '--out', 'out', '--source-url', 'https://example.com/blob/main/');
  expect(pages.filter((name) => !repo.has(name))).toHaveLength(1);
  expect(repo.read(pages.find((name) => name.includes('/f-') && repo.has(name)))).toMatch(
    /"https:\/\/example.com\/blob\/main\/f\d+.txt"/,
  );
});

test("a folder of the user's is never written to, and a missing run is named", async () => {
  const repo = makeRepo({ 'a.txt': 'a\n', 'web/pages/home.html': 'Mine' });
  const site = (...args) => stoa(repo.root, ['learn', 'site', ...args]);
  expect(await site()).toMatchObject({ code: 1, stderr: expect.stringContaining('No manifest is locked') });
  await stoa(repo.root, ['learn', 'init', 'a.txt']);
  expect(await site('--out', 'web')).toMatchObject({ code: 1, stderr: expect.stringContaining('not a stoa site') });
  expect(await site('--out', 'a.txt')).toMatchObject({ code: 1, stderr: expect.stringContaining('is a file') });
  expect(await site('--source-url', 'javascript:x')).toMatchObject({ code: 2 });
  expect(repo.git('diff', '--stat')).toBe('');
});

test.each([
  ['[a](b.md#Top)', '<a href="b.html#Top" rel="noreferrer">a</a>'],
  ['[a](/b.html)', '<a href="b.html" rel="noreferrer">a</a>'],
  ['## Titre {/*title*/}', '<h2 id="title">Titre</h2>'],
  ['<script>alert(1)</script>', '<p class="markup">&#60;script&#62;'],
  ['[a](../../../x)', '<p>a</p>'],
  ['[a](ftp://example.com)', '<p>a</p>'],
  ['`notes/b.md:12`', '<a href="b.html"><code>notes/b.md:12</code></a>'],
  ['## Mise en place <a id="setup"></a>', '<h2 id="setup">Mise en place</h2>'],
  ['## Titre {#"><b>}', '<h2 id="&#34;&#62;&#60;b&#62;">Titre</h2>'],
  ['```"><b>\n<i>\n```', 'language-&#34;&#62;&#60;b&#62;">&#60;i&#62;'],
])('%j is rendered safely', (text, markup) => {
  const links = { page: (path) => (path === 'notes/b.md' ? 'b.html' : undefined), file: (path) => path };
  expect(renderNote(text, 'notes/a.md', 'a', links).body.markup).toContain(markup);
});

test('a site built inside the scope adds no source to it', async () => {
  const { repo, call } = await lockedProject();
  await finish(repo, call);
  await stoa(repo.root, ['learn', 'site', '--out', 'public']);
  expect(await call('learnStatus')).toMatchObject({ complete: true });
  expect((await call('refreshManifest')).excluded).toContainEqual({
    source_path: 'public/',
    reason: 'pipeline_output',
  });
  const { candidates } = await call('proposeSubset', { query: 'search pages total' });
  expect(candidates.filter(({ source_path }) => source_path.startsWith('public/'))).toEqual([]);
});
