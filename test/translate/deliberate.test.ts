// What translators change on purpose is a warning, and the slip that resembles it stays an error.
import { expect, test } from 'vitest';
import { CART, checkIn, FREE, fenced, PANIER, problemsOf } from './support.ts';

const gravest = (problems) =>
  ['error', 'warning'].find((grade) => problems.some(({ severity }) => severity === grade)) ?? 'none';
const grade = async (source, target, options = FREE) =>
  gravest(await problemsOf(`${source}\n`, `${target}\n`, options));

test.each([
  ['Cat', 'Chat', 'warning'],
  ['files changed', 'fichiers modifiés', 'warning'],
  ['<em>text</em>', '<em>texte</em>', 'warning'],
  ['Vec<T>', 'Vec', 'warning'],
  ['a1..aN', 'a1...aN', 'warning'],
  ["'max_size'", '« max_size »', 'warning'],
  ['HOCON', 'hocon', 'warning'],
  ['www url encoded', 'www-url-encoded', 'warning'],
  ['helm repo add [NAME] [URL]', 'helm repo add', 'warning'],
  ['[…slug].astro', '[...slug].astro', 'warning'],
  ["boolean | 'auto'", "'auto' | boolean", 'warning'],
  ['release-1.10', 'release-1.9', 'warning'],
  ['0.5', '0.6', 'error'],
  ['myLongName', 'monLongNom', 'warning'],
  ['init -n "My app" [the link]', 'init -n "Mon appli" [le lien]', 'warning'],
  ['myLongName', 'myLognName', 'error'],
  ['git push', 'git pousser', 'error'],
  ['APP_PORT', 'PORT_APPLI', 'error'],
  ['APP_PORT', 'app_port', 'error'],
  ['npm run build', 'npm build', 'error'],
  ['rm -r cache', 'rm cache', 'error'],
  ['mode="fast"', 'mode="fst"', 'error'],
])('the code %s as %s: %s', async (was, is, severity) => {
  expect(await grade(`See \`${was}\`.`, `Voir \`${is}\`.`)).toBe(severity);
});

test('a name may be corrected to the one in the code, or replaced throughout', async () => {
  const corrected = [
    `Set \`whileList\`.\n\n${fenced('whiteList = 1')}`,
    `Réglez \`whiteList\`.\n\n${fenced('whiteList = 1')}`,
  ];
  expect(await grade(...corrected)).toBe('warning');
  expect(await grade(...corrected, {})).toBe('error');
  const source = 'Fill `userMap`.\n\nClear `userMap`.';
  expect(await grade(source, 'Remplissez `carteClients`.\n\nVidez `carteClients`.')).toBe('warning');
  expect(await grade(source, 'Remplissez `carteClients`.\n\nVidez `userMap`.')).toBe('error');
});

test.each([
  ['https://a.org/by-sa/4.0/', 'https://a.org/by-sa/4.0/deed.fr', 'warning'],
  ['https://a.org/egg-view', 'https://a.org/view', 'warning'],
  ['https://a.org/#file=https://b.org/x.ipynb', 'https://a.org/#file=https://b.org/fr/x.ipynb', 'warning'],
  ['/blog/our-network/', '/fr/blog/notre-reseau/', 'warning'],
  ['/blog/our-network/', '/blog/notre-reseau/', 'error'],
  ['https://a.org/#httpmethods', 'https://a.org/#http_http_methods', 'warning'],
  ['/en/guide#setup', '/fr/guide#setpu', 'error'],
  ['@en/shared/a.mdx', '@zh/shared/a.mdx', 'warning'],
  ['/guide#setup', '/fr/guide', 'warning'],
  ['https://a.org/guide', 'https://a.org/guides', 'error'],
  ['https://a.org/guide', 'https://a.org/guide/。', 'error'],
])('the address %s as %s: %s', async (was, is, severity) => {
  expect(await grade(`See [this](${was}).`, `Voyez [ceci](${is}).`)).toBe(severity);
});

test('a link may lead to a page that only the translation has', async () => {
  const files = { 'en/a.md': 'See [this](/cart/).\n', 'fr/a.md': 'Voyez [ceci](/fr/carts/).\n' };
  const check = async (more) =>
    gravest((await checkIn({ ...files, ...more }, 'en', 'fr', { ...FREE, allowMissing: true })).problems);
  expect(await check({ 'fr/carts.md': PANIER })).toBe('warning');
  expect(await check({})).toBe('error');
});

test.each([
  [
    'ids by the rules of an unknown site',
    '[See](#Set-Up)\n\n## Set Up',
    '[Voir](#Mise-en-route)\n\n## Mise en route',
    'warning',
  ],
  ['an id with capitals', '[See](#set-up)\n\n## Set Up', '[Voir](#Mise-en-route)\n\n## Mise en route', 'warning'],
  ['the only written id', '## One {#one}', '## Un {#un}', 'warning'],
  ['one written id of two', '## One {#one}\n\n## Two {#two}', '## Un {#un}\n\n## Deux {#two}', 'error'],
  [
    'a link that the section has twice',
    'See [a](a.md).\n\nThen [a](a.md).',
    'Voyez [a](a.md).\n\nEnsuite a.',
    'warning',
  ],
  ['a name as the words of a link', 'See [`max_size`](a.md).', 'Voyez [la taille](a.md).', 'warning'],
  ['a label with no quotes', '{% note tip Before you start %}', '{% note tip 始める前に %}', 'none'],
  ['a label in lower case', '{% note tip Before you start %}', '{% note tip avant de commencer %}', 'warning'],
  ['the word before a label', '{% note tip Before you start %}', '{% note astuce Avant tout %}', 'error'],
  ['a sentence in braces', '{{ This is shown as it is }}', '{{ そのまま表示されます }}', 'none'],
  ['a name in braces', '{{ total }}', '{{ 合計 }}', 'error'],
  [
    'a name that the code still has',
    `Set \`max_size\`.\n\n${fenced('max_size = 1')}`,
    `Réglez \`taille\`.\n\n${fenced('max_size = 1')}`,
    'error',
  ],
  ['a term as words', `${CART} See the \`paid cart item\`.`, `${PANIER} Voyez cet article payé.`, 'warning'],
  ['a command as words', `${CART} Run \`git add all\`.`, `${PANIER} Lancez la liste.`, 'error'],
  ['a key in other letters', `---\nTitle: The cart\n---\n${CART}`, `---\ntitle: Le panier\n---\n${PANIER}`, 'warning'],
  ['a placeholder in angle brackets', 'Write <key> here.', 'Écrivez la clé ici.', 'warning'],
  ['an image in the new language', '![](img/a.png)', '![](./img/a_fr.png)', 'warning'],
  [
    'a pointer put briefly',
    'For more information, refer to [the source code](https://a.org).',
    '详见 [源码](https://a.org)',
    'warning',
  ],
  [
    'words set as code',
    'func(ctx context.Context, c app.Request) { panic(c.Errors.Last()) }',
    '`func(ctx context.Context, c app.Request) { panic(c.Errors.Last()) }`',
    'none',
  ],
  ['a sentence said twice', CART, `${PANIER} ${PANIER}`, 'warning'],
  [
    'a note that its list item ends',
    `- Pay\n\n  :::note\n  ${CART}\n  :::`,
    `- Payez\n\n  :::note\n  ${PANIER}`,
    'warning',
  ],
  ['the title of a note', `:::note[Old]\n${CART}\n:::`, `:::note\n${PANIER}\n:::`, 'warning'],
  ['a slug that names its language', `---\nslug: news\n---\n${CART}`, `---\nslug: news-fr\n---\n${PANIER}`, 'warning'],
  ['a tag that shows nothing', `${CART} {% assign time="1:20" %}`, PANIER, 'warning'],
  [
    'a heading that repeats the title',
    `---\ntitle: Cart\n---\n# Cart\n\n## Use\n\n${CART}`,
    `---\ntitle: Panier\n---\n## Usage\n\n${PANIER}`,
    'warning',
  ],
  [
    'a section set as a bullet further up',
    `## A\n\n## B\n\n${fenced('pay all')}\n\n### Cart\n\n${CART}`,
    `## A\n\n- Panier : ${PANIER}\n- ${PANIER}\n- ${PANIER}\n\n## B\n\n${fenced('pay all')}`,
    'warning',
  ],
  ['a video in the new language', '{% youtube pfD6 %}', '{% youtube xvIR %}', 'warning'],
  [
    'an include that is written out',
    `${CART}\n\n{% include "a.md" %}`,
    `${PANIER}\n\n- Un article\n- Un prix`,
    'warning',
  ],
  ['an include that is gone', `${CART}\n\n{% include "a.md" %}`, PANIER, 'error'],
  ['a short lead-in', `${CART}\n\nFor example:\n\n${fenced('pay')}`, `${PANIER}\n\n${fenced('pay')}`, 'warning'],
  ['a page that is no longer a draft', `---\ndraft: true\n---\n${CART}`, PANIER, 'warning'],
  ['a page that became a draft', CART, `---\ndraft: true\n---\n${PANIER}`, 'error'],
  ['another next page', `---\nnext_link: /a\n---\n${CART}`, `---\nnext_link: /fr/b\n---\n${PANIER}`, 'warning'],
  ['a page that only embeds a file', '[html src="index.html"]', '[html src="index.html"]', 'none'],
  [
    'a page in both languages',
    `${CART}\n\n${CART}`,
    `${CART}\n\n${CART}\n\n> ${PANIER} ${PANIER} ${PANIER}`,
    'warning',
  ],
  ['bold that is never closed', '<b>Pay</b> now.', '<b>Payez maintenant.', 'warning'],
])('%s', async (_, source, target, severity) => {
  expect(await grade(source, target)).toBe(severity);
});

test("sections in another order are found by the source's ids", async () => {
  const source = `## Cart\n\nSee [it](cart.md).\n\n## Limit\n\nSee [it](limit.md).\n\n## Price\n\nSee [it](price.md).\n`;
  const target = `## Prix {#price}\n\nVoyez [ceci](price.md).\n\n## Panier {#cart}\n\nVoyez [ceci](cart.md).\n`;
  const errors = (await problemsOf(source, target)).filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ kind: 'section', message: expect.stringContaining('"Limit" is missing') }]);
});

test('a message says when only length tells which block is missing', async () => {
  const messageFor = async (second) => (await problemsOf(`${CART}\n\n${second}\n`, `${PANIER}\n`))[0].message;
  expect(await messageFor('The shop sends the goods on the next day.')).toContain('is missing, or else one beside it.');
  expect(await messageFor('The shop sends [the goods](goods.md) on the next day.')).toContain('is missing.');
});

test.each([
  [
    'in mid-sentence',
    `${CART} It is emptied after a month.`,
    "Le panier garde chaque article jusqu'à ce que le client",
  ],
  ['in a list item', `- ${CART.slice(0, -1)}`, '- Le panier garde chaque ar'],
  [
    'inside brackets',
    '- The cart keeps every item (until it has been paid for)',
    "- Le panier garde tout article (jusqu'à",
  ],
])('a short page that is cut off %s is noticed', async (_, source, target) => {
  expect(await problemsOf(`${source}\n`, `${target}\n`)).toMatchObject([{ kind: 'truncated' }]);
});

test('a section in capitals is untranslated if its words are ordinary ones, and not if they are names', async () => {
  const check = (cells) => {
    const table = `| ${cells} |\n| --- | --- |\n| 1 | 2 |\n`;
    return problemsOf(`${CART}\n\n## Sizes\n\n${table}`, `${PANIER}\n\n## Tailles\n\n${table}`);
  };
  expect(await check('Cart Item | Buyer')).toMatchObject([{ kind: 'untranslated', severity: 'warning' }]);
  expect(await check('Linux | Windows Server')).toEqual([]);
});

test('a baseline covers a problem that has become less grave, and not one that has become graver', async () => {
  const check = (severity, options) => {
    const known = { path: 'fr/a.md', kind: 'inline-code', severity, section: '(top)', message: '"Cat" "Chat"' };
    const files = { 'en/a.md': 'See `Cat`.\n', 'fr/a.md': 'Voir `Chat`.\n' };
    const baseline = JSON.stringify({ version: 1, problems: [known] });
    return checkIn({ ...files, 'known.json': baseline }, 'en', 'fr', { ...options, baseline: 'known.json' });
  };
  expect(await check('error', FREE)).toMatchObject({ ok: true, known: 1, staleBaseline: undefined });
  expect(await check('warning', {})).toMatchObject({ ok: false, known: 0 });
});

test('a bare component may go with its import, and not without it', async () => {
  const [line, options] = ["import Notice from './Notice.astro';", { ...FREE, name: 'a.mdx' }];
  const source = `${line}\n\n<Notice />\n\n${CART}`;
  expect(await grade(source, PANIER, options)).toBe('warning');
  expect(await grade(source, `${line}\n\n${PANIER}`, options)).toBe('error');
});

test("a link to an id that no heading has is not told to keep the source's", async () => {
  const [problem] = await problemsOf('[See](#cart)\n\n## Cart\n', '[Voir](#chariot)\n\n## Panier\n');
  expect(problem.message).toContain('No heading has that id. Use the id of the translated heading.');
});

test('a tag or a key that differs on five pages is a habit, unless the page breaks or the check is exact', async () => {
  const check = async (pages, [source, target], options = FREE) => {
    const files = Array.from({ length: pages }, (_, page) => [
      [`en/${page}.md`, `${source}\n`],
      [`fr/${page}.md`, `${target}\n`],
    ]);
    return (await checkIn(Object.fromEntries(files.flat()), 'en', 'fr', options)).problems;
  };
  const video = [`${CART}\n\n{{% signed a1 %}}`, PANIER];
  const [first] = await check(5, video);
  expect(first).toMatchObject({ severity: 'warning', message: expect.stringContaining('5 pages have the same') });
  expect(first).not.toHaveProperty('habit');
  expect(gravest(await check(4, video))).toBe('error');
  expect(gravest(await check(5, video, {}))).toBe('error');
  expect(gravest(await check(5, [`---\nslug: cart\n---\n${CART}`, `---\nslug: panier\n---\n${PANIER}`]))).toBe(
    'warning',
  );
  expect(gravest(await check(5, [`{{% note %}}\n${CART}\n{{% /note %}}`, `{{% note %}}\n${PANIER}`]))).toBe('error');
});
