import { describe, expect, test } from 'vitest';
import { CART, checkIn, ENGLISH, fenced, JAPANESE, PANIER, problemsOf } from './support.ts';

const verdictsOf = async (source, target, options?) =>
  (await problemsOf(source, target, options)).map(({ kind, severity }) => `${kind} ${severity}`);

test.each([
  ['a lost list item', '1. 設定ファイルを開きます。\n2.', '1.', 'list error'],
  ['a changed link', 'example.com/dash', 'example.com/board', 'link error'],
  ['a changed command', 'serve --watch', 'serve --wait', 'inline-code error'],
  ['a lost closing tag', '</div>', '', 'html error'],
  ['a lost title', 'title: はじめに\n', '', 'front-matter error'],
  ['a changed slug', 'slug: start', 'slug: hajime', 'front-matter error'],
  ['a link in the new language', 'example.com/dash', 'ja.example.com/board', 'link warning'],
  ['an image in the new language', 'shot.png', 'shot.ja.png', 'image warning'],
  ['code set as words', '`serve --watch`', 'serve --watch', 'inline-code warning'],
  ['an admonition that is never closed', '\n:::\n', '', 'admonition error'],
  ['a heading level', '## オプション', '### オプション', 'heading warning'],
  ['lost bold', '**すべての**', 'すべての', 'emphasis warning'],
  ['an added key', 'order: 2', 'order: 2\nreviewed: abc', 'front-matter warning'],
  ["a translator's note", '## オプション', '訳注です。\n\n## オプション', 'passage warning'],
  [
    'a sentence left',
    'まず設定のコピーを作成してください。',
    'Make a copy of your settings first.',
    'untranslated warning',
  ],
])('%s', async (_, from, to, verdict) => {
  expect(await verdictsOf(ENGLISH, JAPANESE.replace(from, to))).toEqual([verdict]);
});

test.each([
  ['`Page Title | Site`', '`Titre | Site`', ['inline-code warning']],
  ['`/USER_NAME/en/a`', '`/UTILISATEUR/fr/a`', ['inline-code warning']],
  ['`Pods`', '`Pod`', ['inline-code warning']],
  ['`APP_PORT`', '`WEB_PORT`', ['inline-code error']],
  ['`npm run build`', '`npm run construire`', ['inline-code error']],
  ['[x](other/)', '[x](/other)', []],
  ['[x](/other.md)', '[x](./other.md)', []],
  ['[x](/a/b.md)', '[x](/fr/docs/a/b/)', ['link warning']],
  ['{{< card\n  title="A card"\n>}}', '{{< card title="Une carte" >}}', []],
  ['[x](other/)', '[x](/else)', ['link error']],
])('%s as %s', async (was, is, verdicts) => {
  expect(await verdictsOf(`See ${was} now.\n`, `Voyez ${is} ici.\n`)).toEqual(verdicts);
});

test.each([
  ['src/data/authors/', 'src/data/auteurs/', 'warning'],
  ['alt="a short text"', 'alt="un texte"', 'warning'],
  ['max_retries', 'max_essais', 'warning'],
  ['npm install', 'npm installer', 'error'],
  ['localhost:80', 'localhost:81', 'error'],
])('under loose, the code %s as %s is graded %s', async (was, is, severity) => {
  expect(await verdictsOf(`See \`${was}\`.\n`, `Voir \`${is}\`.\n`, { code: 'loose' })).toEqual([
    `inline-code ${severity}`,
  ]);
});

test('what is moved or set another way is not lost', async () => {
  const [note, said] = ['The file is read only once.', 'Le fichier est lu une seule fois.'];
  expect(await verdictsOf(`> [!NOTE]\n> ${note}\n`, said)).toEqual(['admonition warning', 'passage warning']);
  expect(await verdictsOf(`${note}\n`, `# Titre\n\n${said}\n`)).toEqual(['section warning', 'passage warning']);
  const steps = (indent, first, second) =>
    `1. ${first}\n\n${indent}\`\`\`\n${indent}make\n${indent}\`\`\`\n\n2. ${second}\n`;
  expect(await verdictsOf(steps('   ', 'Build', note), steps('', 'Compilez', said))).toEqual(['list warning']);
  expect(await verdictsOf(`- The first step\n\n${note}\n`, `- La première étape\n${said}\n`)).toEqual([
    'passage warning',
  ]);
  expect(await verdictsOf(`- The first step\n\n${note}\n`, '- La première étape\n')).toEqual(['passage error']);
  const spread = await verdictsOf(
    `<aside>\n${note}\n<p>Ann</p>\n</aside>\n`,
    `<aside>\n\n${said}\n\n<p>Ann</p>\n</aside>\n`,
  );
  expect(spread.filter((verdict) => verdict.endsWith('error'))).toEqual([]);
  expect(await verdictsOf(`- A\n\n${note}\n`, `${said}\n\n- A\n`)).toEqual([expect.stringMatching(/warning$/)]);
  expect(await verdictsOf('See [x](a.md).\n\nThen stop.\n', 'Voyez x.\n\nPuis [arrêtez](a.md).\n')).toEqual([
    'link warning',
    'link warning',
  ]);
});

const table = (...rows) => rows.map((row) => `| ${row} |`).join('\n');

test.each([
  ['two code blocks as one', `${fenced('make all')}\n\n${fenced('all done')}`, fenced('$ make all\nall done')],
  ['a code block set inline', `Run it.\n\n${fenced('make all')}`, 'Lancez `make all`.'],
  ['both tags of a pair', `<details>\n\n${CART}\n\n</details>`, PANIER],
  ['the size of an image', '<img src="a.png" width="20">', '<img src="a.png" width="30">'],
  ['a usual type of admonition', `:::tip\n${CART}\n:::`, `:::note\n${PANIER}\n:::`],
  ['a lead-in joined to the passage above', `${CART}\n\nIt looks like this:`, `${PANIER.slice(0, -1)}, ainsi :`],
  ['a name that the page still has', 'Set `max_size` here.\n\n## `max_size`', 'Réglez-le ici.\n\n## `max_size`'],
  ['an example renamed with its code', `Call \`a_b\`.\n\n${fenced('a_b()')}`, `Appelez \`c_d\`.\n\n${fenced('c_d()')}`],
  ['another source', 'See [this](https://a.org/guide).', 'Voyez [ceci](https://b.net/docs/carnet).'],
  ['an import that nothing uses', "import { A, B } from 'x';\n\n<A />", "import { A } from 'x';\n\n<A />"],
  ['ids that nothing links to', '## One {#one}\n\n## Two {#two}', '## Un\n\n## Deux'],
  ['a list in local punctuation', 'Take `A, B` now.', 'Prenez `A、B` ici.'],
  ['a call spelled out', 'Call `a.push()` now.', 'Appelez `a.push(x)` ici.'],
  ['the same site in another country', 'See [this](https://a.com/x).', 'Voyez [ceci](https://a.cn/x).'],
  ['an old id that nothing links to', '<a id="old"></a>\n\n## One', '## Un'],
  ['an odd id', '## One\n\n## Two', '## Un {#one}\n\n## Deux {#tow}'],
])('%s is only a warning', async (name, source, target) => {
  const options = { code: 'loose', links: 'localized', name: name.includes('import') ? 'a.mdx' : 'a.md' };
  expect(new Set((await problemsOf(`${source}\n`, `${target}\n`, options)).map(({ severity }) => severity))).toEqual(
    new Set(['warning']),
  );
});

test.each([
  ['code', `${fenced('make all')}\n\n${fenced('all done')}`, fenced('make all'), 'all done'],
  ['admonition', `:::tip\n${CART}\n:::`, `:::astuce\n${PANIER}\n:::`, 'astuce'],
  ['html', 'Send the reply.', 'Envoyez la <abbr title="x">réponse.', 'closes it 0 times'],
  ['link', '[See](#one)\n\n## One [#one]', '[Voir](#un)\n\n## Un [#one]', '#un'],
  ['inline-code', 'Use `home` here.', 'Prenez `hoome` ici.', 'hoome'],
  ['link', 'See [this](https://a.org/guide).', 'Voyez [ceci](https://a.org/giude).', 'giude'],
  ['list', '- `a-top`\n- `a-end`\n- `b-top`\n- `b-end`', '- `a-top`\n- `b-top`\n- `b-end`', 'a-end'],
  ['table', table('Name | Size', '--- | ---', 'a | 1'), table('Nom', '--- | ---', 'a | 1'), 'show as text'],
  ['html', "import { A, B } from 'x';\n\n<B />", "import { A } from 'x';\n\n<B />", 'import'],
  ['section', `## Redis\n\nUse Redis.\n\n## Kafka\n\nUse Kafka.`, '## Avec Kafka\n\nPrenez Kafka.', '"Redis"'],
])('this loss of a %s is an error, and is named rightly', async (kind, source, target, words) => {
  const options = { code: 'loose', links: 'localized', name: words === 'import' ? 'a.mdx' : 'a.md' };
  const problems = await problemsOf(`${source}\n`, `${target}\n`, options);
  expect(problems.filter(({ severity }) => severity === 'error')).toMatchObject([
    { kind, message: expect.stringContaining(words) },
  ]);
});

test("Hugo's shortcodes need no blank lines, and an id may stand below its heading", async () => {
  const source = '## Setup\n{#set}\n\n{{% note %}}\nThe file is read once.\n{{% /note %}}\n';
  const target = '## Réglage {#set}\n\n{{% note %}}\n\nLe fichier est lu une fois.\n\n{{% /note %}}\n';
  expect(await verdictsOf(source, target)).toEqual([]);
  expect(await verdictsOf(source, target.replace('{{% /note %}}', ''))).toContain('html error');
});

test('bold beside CJK punctuation shows its stars, except in MkDocs', async () => {
  const pair = ['**Note:** save it\n', '**注意：**请保存\n'];
  expect(await verdictsOf(...pair)).toEqual(['emphasis warning']);
  expect(await verdictsOf(...pair, { files: { 'mkdocs.yml': '' } })).toEqual([]);
});

test('paragraphs that are merged or split lose nothing, and one that is dropped does', async () => {
  const english = ['Copy the folder to `disk` every week.', 'Keep the copy in another room of the house.'];
  const french = ['Copiez le dossier sur `disk` chaque semaine.', 'Gardez la copie dans une autre pièce.'];
  expect(await verdictsOf(english.join('\n\n'), french.join(' '))).toEqual(['passage warning']);
  expect(await verdictsOf(english.join(' '), french.join('\n\n'))).toEqual(['passage warning']);
  expect(await verdictsOf(english.join('\n\n'), french[0])).toEqual(['passage error']);
});

test.each([
  ['$v_m = d / t$', '$v_m=d/t$', []],
  ['$a_1 * b_2 * c$', '$a_1 * b_3 * c$', ['html error']],
  ['$x_{\\text{mean}} < \\{y\\}$', '$x_{\\text{moyen}} < \\{y\\}$', []],
  ['\\(x^2\\)', '\\(x^3\\)', ['html error']],
  ['$n$', 'n', ['html warning']],
  ['$n+1$', 'n', ['html error']],
  ['$4$', '$4$th', []],
  ['$5 or $10', '5 $ ou 10 $', []],
  ['$HOME/$USER', '$HOME ou $USER', []],
])('the formula or price %s as %s', async (was, is, verdicts) => {
  for (const name of ['a.md', 'a.mdx']) {
    expect(await verdictsOf(`It is ${was} today.\n`, `Il vaut ${is} ce jour.\n`, { name })).toEqual(verdicts);
  }
});

describe('a diagram under loose', () => {
  const flow = 'flowchart LR\n  subgraph Shop\n    A[Take order] -- paid --> B{Pack}\n  end\n  B -->|yes| C';
  const talk = 'sequenceDiagram\n  participant Ann\n  loop Each day\n    Ann->>Bob: Hello\n  end';
  const check = (was, is) =>
    verdictsOf(...[was, is].map((code) => `\`\`\`mermaid\n${code}\n\`\`\`\n`), { code: 'loose' });

  test('may have its labels and names translated', async () => {
    const labels = flow
      .replace('Shop', 'Boutique')
      .replace('Take order', '"Prendre (vite)"')
      .replace('paid', 'payé')
      .replace('yes', 'oui');
    expect(await check(flow, labels)).toEqual([]);
    expect(
      await check(talk, talk.replaceAll('Ann', 'アン').replace('Each day', '毎日').replace('Hello', 'やあ')),
    ).toEqual([]);
  });

  test.each([
    [flow, 'flowchart', 'organigramme'],
    [flow, 'end', 'fin'],
    [flow, 'end\n', 'end'],
    [flow, 'Take order', 'Prendre (vite)'],
    [flow, 'B -->', 'D -->'],
    [talk, 'loop', 'boucle'],
    [talk, ': Hello', '：やあ'],
  ])('is broken in case %#', async (code, from, to) => {
    expect(await check(code, code.replace(from, to))).toEqual(['code error']);
  });
});

test('text that repeats is an error, and text that was invented a warning', async () => {
  const [source, said] = ['Copy the folder to a second disk.\n', 'Copiez le dossier sur un second disque. '];
  const invented =
    'Notre offre est la meilleure du marché depuis des années. Abonnez-vous dès ce soir pour en profiter avec toute votre équipe.';
  expect(await verdictsOf(source, said.repeat(3))).toEqual(['passage error']);
  expect(await verdictsOf(source, `Copiez ${'le dossier et '.repeat(6)}le disque.`)).toEqual(['passage error']);
  expect(await verdictsOf(source, said + invented)).toEqual(['passage warning']);
});

test('a copy is an error however short, unless it has no words', async () => {
  expect(await verdictsOf('# Quick Start\n', '# Quick Start\r\n')).toEqual(['untranslated error']);
  expect(await verdictsOf('# `npm`\n', '# `npm`\n')).toEqual([]);
});

test('a page that only names a template in its language is no copy', async () => {
  const page = (template) => `---\ntemplate: ${template}\n---\n\n# Acme static plugin\n`;
  expect(await verdictsOf(page('home.html'), page('home.fr.html'))).toEqual(['front-matter warning']);
});

test('conflict markers are refused, in MDX and in code too, unless the source shows them', async () => {
  const conflict = '<<<<<<< HEAD\nun\n=======\ndeux\n>>>>>>> other\n';
  const refused = [{ kind: 'syntax', severity: 'error', message: expect.stringContaining('conflict marker') }];
  for (const name of ['a.md', 'a.mdx']) expect(await problemsOf('One\n', conflict, { name })).toMatchObject(refused);
  expect(await problemsOf(fenced('a\n'), fenced(conflict), { code: 'loose' })).toMatchObject(refused);
  expect(await problemsOf(fenced(conflict), fenced(conflict))).toEqual([]);
});

test('lists of terms in front matter and the labels of shortcodes are free, and their other arguments are not', async () => {
  const page = (title, tag) =>
    `---\ntitle: ${title}\ncSpell:ignore: pod node etcd\nkeywords: pod node etcd\n---\n\n${tag}\n`;
  const check = (was, is) => verdictsOf(page('Start', was), page('Début', is));
  expect(await check('{{% tab "Settings file" %}}', '{{% tab "Réglages" %}}')).toEqual([]);
  expect(await check('{{<tab name="First step" lang="go">}}', '{{< tab name="Étape" lang="go" >}}')).toEqual([]);
  expect(await check('{{< ref "My page" >}}', '{{< ref "Ma page" >}}')).toEqual(['html error']);
  expect(await check('{{% alert "warning" %}}', '{{% alert "attention" %}}')).toEqual(['html error']);
});

test.each([
  ['mkdocs.yml', 'site_name: A', '1. Prüfung & Co', '1-prufung-co'],
  ['mkdocs.yml', 'site_name: A', '設定', '_2'],
  [
    'mkdocs.yml',
    'markdown_extensions:\n- toc:\n    slugify: !!python/object/apply:pymdownx.slugs.slugify',
    'Prüfung',
    'prüfung',
  ],
  ['.vitepress/config.ts', '', '1. Prüfung & Co', '_1-prufung-co'],
  ['docusaurus.config.js', '', '1. Prüfung & Co', '1-prüfung--co'],
])('beside %s, ids are made as that site makes them (%#)', async (name, config, heading, id) => {
  const check = (to) =>
    verdictsOf('# Guide\n\n[See](#review)\n\n## Review\n', `# 案内\n\n[Siehe](#${to})\n\n## ${heading}\n`, {
      files: { [name]: config },
    });
  expect(await check(id)).toEqual([]);
  expect(await check(`${id}x`)).toEqual(['link error']);
});

test('an id in braces is refused where the site would show it as text', async () => {
  const check = (config) => verdictsOf('## Review\n', '## Prüfung {#review}\n', { files: { 'mkdocs.yml': config } });
  expect(await check('site_name: A')).toEqual(['anchor error']);
  expect(await check('markdown_extensions: [attr_list]')).toEqual([]);
});

test('one ledger row covers a glob, and only the key that it names', async () => {
  const added = JAPANESE.replace('order: 2', 'order: 2\nsource_commit: abc');
  const files = {
    'en/a.md': ENGLISH,
    'en/deep/b.md': ENGLISH,
    'ja/a.md': added,
    'ja/deep/b.md': added.replace('slug: start', 'slug: x').replace('example.com/dash', 'example.jp'),
    'l.tsv':
      'source_path\tsection\tkind\tchange\treason\nen/**\t(top)\tfront-matter\tAdds source_commit\tTracks drift\n**/b.md\t*\tlink\tLocal links\tThey are in Japanese\n',
  };
  expect(await checkIn(files, 'en', 'ja', { ledger: 'l.tsv' })).toMatchObject({
    excused: 3,
    problems: [{ path: 'ja/deep/b.md', message: expect.stringContaining('"slug"') }],
  });
});

test('a pattern finds the translations of several languages, and none of them is a source', async () => {
  const files = {
    'docs/a.md': ENGLISH,
    'docs/node.js.md': '# Node\n',
    'docs/a.ja.md': JAPANESE,
    'docs/a.de.md': '',
    'docs/old.ja.md': '',
  };
  expect(await checkIn(files, 'docs', 'docs/@stem.@lang.md', { to: 'ja', allowMissing: true })).toMatchObject({
    ok: true,
    missing: ['docs/node.js.md'],
    extra: ['docs/old.ja.md'],
  });
  expect((await checkIn(files, 'docs', 'docs/@stem.@lang.md', { to: 'ja,de' })).files).toBe(4);
  await expect(checkIn(files, 'docs', 'docs/@stem.@lang.md')).rejects.toThrow('which languages');
  await expect(checkIn(files, 'docs', 'docs/@stem.md')).rejects.toThrow('which is a source');
});
