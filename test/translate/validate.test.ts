import { describe, expect, test } from 'vitest';
import { checkIn, ENGLISH, JAPANESE, kindsOf, problemsOf } from './support.ts';

test('a sound translation passes, however its words and attributes are ordered', async () => {
  expect(await problemsOf(ENGLISH, JAPANESE)).toEqual([]);
});

test.each([
  ['with CRLF and a byte order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['with spaces at the ends of lines', (text) => text.replaceAll('\n', ' \n')],
  ['with no final line end', (text) => text.trimEnd()],
])('a translation saved %s reads like a clean one', async (_, save) => {
  expect(await problemsOf(ENGLISH, save(JAPANESE))).toEqual([]);
});

test.each([
  ['a heading level', '## オプション', '### オプション', 'heading', 13],
  ['a written id', '{#options}', '{#opts}', 'anchor', 13],
  ['a link', 'example.com/dash', 'example.com/board', 'link', 9],
  ['an image', './shot.png', './ja.png', 'image', 11],
  ['inline code', 'serve --watch', 'serve --監視', 'inline-code', 9],
  ['bold text', '**すべての**', 'すべての', 'emphasis', 9],
  ['a comment in code', '// Start the server', '// 起動', 'code', 29],
  ['the language of code', '```js', '```ts', 'code', 28],
  ['an admonition type', ':::tip', ':::info', 'admonition', 15],
  ['an alert type', '[!WARNING]', '[!NOTE]', 'admonition', 35],
  ['a list item', '1. 設定ファイルを開きます。\n2.', '1.', 'list', 21],
  ['a table alignment', ':-:', '---', 'table', 24],
  ['a table cell', '| サーバーの待ち受け先 |', '|', 'table', 26],
  ['a class', 'class="note"', 'class="注"', 'html', 33],
  ['a closing tag', '</div>', '', 'html', 35],
  ['a front matter number', 'order: 2', 'order: 3', 'front-matter', 4],
  ['an added paragraph', '## オプション', '以上が翻訳です。\n\n## オプション', 'passage', 13],
  [
    'one sentence left',
    'サーバーは応答する前に**すべての**ファイルを読み込みます。',
    'The server reads **every** file before it answers. ',
    'untranslated',
    9,
  ],
  ['a cut sentence', 'まず設定のコピーを作成してください。', 'まず設定の', 'truncated', 17],
])('%s is refused, with its line', async (_, from, to, kind, line) => {
  expect(await problemsOf(ENGLISH, JAPANESE.replace(from, to))).toMatchObject([{ kind, line }]);
});

test('loose frees the inside of code blocks, and nothing else about them', async () => {
  const loosely = (from, to) => kindsOf(ENGLISH, JAPANESE.replace(from, to), { code: 'loose' });
  expect(await loosely('// Start the server', '// 起動')).toEqual([]);
  expect(await loosely('```js', '```ts')).toEqual(['code']);
  expect(await loosely(/\/\/ Start[^`]*/, '')).toEqual(['code']);
  expect(await loosely(/```js[^`]*```/, '')).toEqual(['code']);
});

describe('truncation', () => {
  const english = (n) => `The step ${n} reads the file and then writes it back.`;
  const french = (n) => `L'étape ${n} lit le fichier, puis le réécrit.`;
  const page = (word, count, body) =>
    Array.from({ length: count }, (_, n) => `## ${word} ${n + 1}\n\n${body(n + 1)}\n`).join('\n');

  test.each([
    ['ends after six sections', page('Partie', 6, french), 'section'],
    ['has four empty bodies', page('Partie', 10, (n) => (n > 6 ? '' : french(n))), 'section'],
    ['has four bodies in English', page('Partie', 10, (n) => (n > 6 ? english(n) : french(n))), 'untranslated'],
  ])('an output that %s is refused, naming each section', async (_, target, kind) => {
    expect(await problemsOf(page('Part', 10, english), target)).toMatchObject(
      [7, 8, 9, 10].map((n) => ({ kind, message: expect.stringContaining(`"Part ${n}"`) })),
    );
  });

  test('a section dropped from the middle is the one that is named', async () => {
    const target = page('Partie', 10, french).replace(/## Partie 4[^#]*/, '');
    expect(await problemsOf(page('Part', 10, english), target)).toMatchObject([{ kind: 'section', section: 'Part 4' }]);
  });

  test('a copy of the source is refused, from a language with no spaces too', async () => {
    const chinese = '# 安装\n\n服务器会先读取整个文件，然后再作出响应。\n';
    expect(await kindsOf(chinese, chinese)).toEqual(['untranslated']);
    expect(await kindsOf(chinese, '# Install\n\nThe server reads the whole file before it answers.\n')).toEqual([]);
  });

  test('a heading or a short label needs no full stop', async () => {
    const source = '# What are effects, and how are they different from events?\n\nSee more examples below.\n';
    expect(await kindsOf(source, '# エフェクトとイベントはどう異なるのか\n\nさらに例を見る\n')).toEqual([]);
  });

  test('names, and the titles of other sites, may stay', async () => {
    const kept = '- Visual Studio Code\n- [How to write a parser in one day](https://example.com)\n';
    expect(await kindsOf(`# Tools\n\n${kept}`, `# Outils\n\n${kept}`)).toEqual([]);
  });
});

describe('anchors', () => {
  const source = '## Setup\n\n[a](#setup-1)\n\n## Setup\n';
  const linker = '[b][r]\n\n[r]: x.md#setup\n';
  const tree = (x, y = linker) => ({ 'en/x.md': source, 'en/y.md': linker, 'ja/x.md': x, 'ja/y.md': y });
  const translated = '## 設定\n\n[a](#setup-1)\n\n## 設定\n';

  test('unchanged links to translated headings fail, from whichever page is checked', async () => {
    const both = [
      { kind: 'anchor', line: 1, message: expect.stringMatching(/ja\/y.md:1.*<a id="setup"><\/a>/) },
      { kind: 'anchor', line: 5, message: expect.stringContaining('<a id="setup-1"></a>') },
    ];
    expect((await checkIn(tree(translated), 'en', 'ja')).problems).toMatchObject(both);
    expect((await checkIn(tree(translated), 'en/x.md', 'ja/x.md')).problems).toMatchObject(both);
    expect((await checkIn(tree(translated), 'en/y.md', 'ja/y.md')).problems).toMatchObject([{ kind: 'anchor' }]);
  });

  test.each([
    ['in braces', (id) => `## 設定 {#${id}}`],
    ['in the heading', (id) => `## 設定 <a id="${id}"></a>`],
    ['above the heading', (id) => `<a name="${id}"></a>\n\n## 設定`],
    ['just above the heading', (id) => `<span id="${id}"></span>\n## 設定`],
  ])('the old ids may be kept %s, but not swapped', async (_, heading) => {
    const page = (first, second) => tree(`${heading(first)}\n\n[a](#setup-1)\n\n${heading(second)}\n`);
    expect((await checkIn(page('setup', 'setup-1'), 'en', 'ja')).problems).toEqual([]);
    expect((await checkIn(page('setup-1', 'setup'), 'en', 'ja')).problems).toHaveLength(2);
  });

  test('links may follow the new ids, to the same headings only', async () => {
    const follow = (here, there) =>
      checkIn(tree(translated.replace('setup-1', here), linker.replace('setup', there)), 'en', 'ja');
    expect((await follow('設定-1', encodeURIComponent('設定'))).problems).toEqual([]);
    expect((await follow('設定', '設定-1')).problems).toMatchObject([{ kind: 'link' }, { kind: 'link' }]);
  });

  test('an id that no link needs, or that only a code sample names, may change', async () => {
    const sample = '```\n[b](x.md#setup)\n```\n';
    const files = { 'en/x.md': '## Setup\n', 'ja/x.md': '## 設定\n', 'en/y.md': sample, 'ja/y.md': sample };
    expect((await checkIn(files, 'en', 'ja')).ok).toBe(true);
  });
});

test('an address from the root of a site is followed, wherever that root is', async () => {
  const [page, link] = ['docs/guide/x.md', 'docs/y.md'];
  const files = {
    [`en/${page}`]: '## Setup\n',
    [`ja/${page}`]: '## 設定\n',
    [`en/${link}`]: '[b](/guide/x#setup)\n',
    [`ja/${link}`]: '[b](/guide/x#setup)\n',
  };
  expect((await checkIn(files, 'en', 'ja')).problems).toMatchObject([{ kind: 'anchor', path: `ja/${page}` }]);
});

test('a host is the same with and without its slash, and a repeat that is lost is named as one', async () => {
  expect(await kindsOf('[a](https://example.com/)\n', '[b](https://example.com)\n')).toEqual([]);
  expect(await problemsOf('`a`, `a`\n', '`a`\n')).toMatchObject([{ message: expect.stringContaining('less often') }]);
});

test('a link is the source’s, or the same target rebased', async () => {
  const page = (c, d, b = '?q=1') => `[a](#x) [b](${b}) ![c](${c}) [d](${d})\n`;
  const check = async (target) =>
    (
      await checkIn(
        { 'docs/a.md': page('../img/c.png', 'other.md'), 'out/ja/docs/a.md': target },
        'docs/a.md',
        'out/ja/docs/a.md',
      )
    ).ok;
  expect(await check(page('../img/c.png', 'other.md'))).toBe(true);
  expect(await check(page('../../../img/c.png', '../../../docs/other.md'))).toBe(true);
  expect(await check(page('../../img/c.png', 'other.md'))).toBe(false);
  expect(await check(page('../img/c.png', 'other.md', '../../../docs/?q=1'))).toBe(false);
});

test('an address in another language passes only when links are localized', async () => {
  const [source, target] = [
    '[a](/en/guide/) [b](https://example.org/x)\n',
    '[a](/fr/guide/) [b](https://fr.example.org/x)\n',
  ];
  expect(await kindsOf(source, target)).toEqual(['link', 'link']);
  expect(await kindsOf(source, target, { links: 'localized' })).toEqual([]);
  expect(await kindsOf(source, target.replace('guide', 'tour'), { links: 'localized' })).toEqual(['link']);
});

test('marks that CJK punctuation undoes are refused, with the way out', async () => {
  const source = 'This is **[it](a.md)** now\n';
  expect(await problemsOf(source, 'これは**[設定](a.md)**です\n')).toMatchObject([
    { kind: 'emphasis', message: expect.stringContaining('<strong>') },
  ]);
  expect(await kindsOf(source, 'これは<strong>[設定](a.md)</strong>です\n')).toEqual([]);
  expect(await problemsOf('[Docs](a.md)\n', '[文档]（a.md）\n')).toMatchObject([
    { kind: 'link', message: expect.stringContaining('ASCII') },
  ]);
});

describe('MDX', () => {
  const name = 'a.mdx';
  const source = `---\nsummary: "a.<id>.*"\n---\nimport Card from './card.js';\n\n## Errors {#errors}\n\n<!-- a note -->\n\n:::note[Mind this]{.wide}\n<Card title="Read on" size={2} kind="wide" />\n:::\n\n<table><tr><td>{'{errors}'}</td></tr></table>\n`;
  const target = source
    .replace('## Errors', '## Erreurs')
    .replace('Mind this', 'Attention')
    .replace('Read on', 'Suite');

  test('front matter is not MDX, and ids, comments and directives parse', async () => {
    expect(await problemsOf(source, target, { name })).toEqual([]);
  });

  test.each([
    ['an expression', '{errors}', '{erreurs}', 'html'],
    ['a property', 'kind="wide"', 'kind="large"', 'html'],
    ['a computed property', '{2}', '{3}', 'html'],
    ['an import', './card.js', './carte.js', 'link'],
    ['a stray brace', 'Attention', 'a {b', 'syntax'],
  ])('%s is refused when altered, under loose too', async (_, from, to, kind) => {
    expect(await kindsOf(source, target.replace(from, to), { name, code: 'loose' })).toEqual([kind]);
  });

  test('a .md file with JSX in it is MDX, and a terminal block is code', async () => {
    const page = (title, command = 'npm install the whole thing') =>
      `## ${title} {/*setup*/}\n\n{/* not to be shown to the reader */}\n\n<img src="/a.png" style={{ margin: 0 }} />\n\n<TerminalBlock>\n${command}\n</TerminalBlock>\n`;
    expect(await problemsOf(page('Setup'), page('設定'))).toEqual([]);
    expect(await problemsOf(page('Setup'), page('設定', 'npm インストール'))).toMatchObject([
      { kind: 'code', line: 8 },
    ]);
    expect(await kindsOf('# If a <b {/* c\n', '# Si a <b {/* c\n')).toEqual([]);
  });

  test('a source that does not parse is named as the cause', async () => {
    expect(await problemsOf('# A\n\nIf a <b then\n', '# A\n', { name })).toMatchObject([
      { kind: 'source', path: 'en/a.mdx', line: 3, message: expect.stringContaining('MDX does not parse') },
    ]);
  });
});

test('MkDocs, Hugo and Vue syntax is kept, and the prose in it is translated', async () => {
  const source =
    '+++\ntitle = "Hello there"\nweight = 1\n+++\n\n!!! note "Mind this"\n\n    The file is read once.\n\nSee {{< ref "a.md" >}} and {{ count }} now.\n';
  const target = source
    .replace('Hello there', 'Bonjour')
    .replace('Mind this', 'Attention')
    .replace('The file is read once.', 'Le fichier est lu une fois.')
    .replace('See', 'Voir')
    .replace('and', 'et');
  expect(await problemsOf(source, target)).toEqual([]);
  const altered = target.replace('weight = 1', 'weight = 2').replace('note', 'remarque').replace('count', 'nombre');
  expect(await kindsOf(source, altered)).toEqual(['front-matter', 'admonition', 'html']);
});

describe('front matter', () => {
  const page = (yaml) => `---\n${yaml}\n---\n`;
  const source = page('title: Guide\nslug: guide\nhero:\n  image: a.png');

  test.each([
    ['an unquoted colon', 'title: Guide : début\nslug: guide\nhero:\n  image: a.png', 2, /not valid YAML/],
    ['a translated key', 'titre: Guide\nslug: guide\nhero:\n  image: a.png', 1, /"title" is missing/],
    ['a changed slug', 'title: Guide\nslug: debut\nhero:\n  image: a.png', 3, /"slug"/],
    ['a changed nested value', 'title: Guide\nslug: guide\nhero:\n  image: b.png', 5, /"hero.image"/],
  ])('%s is refused', async (_, yaml, line, message) => {
    expect((await problemsOf(source, page(yaml)))[0]).toMatchObject({
      kind: 'front-matter',
      line,
      message: expect.stringMatching(message),
    });
  });

  test('a quoted translated title passes', async () => {
    expect(await kindsOf(source, source.replace('Guide', '"Guide : début"'))).toEqual([]);
  });

  test('front matter that is never closed is named, and an opening rule is none', async () => {
    expect(await problemsOf('---\ntitle: A\n\n# A\n', '# A\n')).toMatchObject([
      { kind: 'source', message: expect.stringContaining('no closing') },
    ]);
    expect(await kindsOf('---\n\n# One\n', '---\n\n# Un\n')).toEqual([]);
  });
});

describe('glossary', () => {
  const files = {
    'terms.tsv':
      '\uFEFFTranslation\tTerm\tNote\r\n\r\n\tAcme Translator\ta name\r\nアクメ\tAcme\r\n設定|構成\tsetting\r\n',
  };
  const check = (target) =>
    problemsOf('# A\n\nOpen Acme Translator.\n\nSettings, not `setting` or resetting.\n', `# A\n\n${target}\n`, {
      files,
      glossary: 'terms.tsv',
    });

  test('a kept name that is translated is refused with the line', async () => {
    expect(await check('Acme 翻訳を開きます。\n\n構成です。`setting` や再開ではありません。')).toMatchObject([
      { kind: 'glossary', line: 3 },
    ]);
  });

  test('a term takes one of its translations, and the longest term wins', async () => {
    expect(await check('Acme Translatorを開きます。\n\n構成です。`setting` や再開ではありません。')).toEqual([]);
    expect(await check('Acme Translatorを開きます。\n\n環境です。`setting` や再開ではありません。')).toMatchObject([
      { kind: 'glossary', line: 5 },
    ]);
  });
});

describe('legacy encodings', () => {
  const withTerms = (row) => ({
    files: { 'terms.tsv': Buffer.from(`term\ttranslation\n${row}\n`, 'latin1') },
    glossary: 'terms.tsv',
  });

  test.each([
    ['Windows-1252 that is valid Shift-JIS too', 'repeat\trépéter', 'Répéter'],
    ['Windows-1252 beyond Latin-1', 'repeat\tman\x9cuvre', 'Manœuvre'],
    ['Shift-JIS with no kana', 'repeat\t\x94\xbd\x95\x9c', '反復'],
    ['Shift-JIS with a backslash as a second byte', 'repeat\t\x95\x5c', '表'],
  ])('a glossary in %s is applied', async (_, row, word) => {
    expect(await kindsOf('# Repeat\n', `# ${word}\n`, withTerms(row))).toEqual([]);
    expect(
      await kindsOf('# Repeat\n', `# ${word.replace(/\p{L}$/u, /[a-z]/.test(word) ? 'x' : 'の')}\n`, withTerms(row)),
    ).toEqual(['glossary']);
  });

  test('a glossary in another encoding is named as the cause', async () => {
    const [problem] = await problemsOf('# Repeat\n', '# Да\n', withTerms('repeat\t\xe4\xe0'));
    expect(problem.message).toMatch(/terms\.tsv is not UTF-8 and was read as Windows-1252/);
    await expect(problemsOf('# Repeat\n', '# 反復\n', withTerms('repeat\t\xff'))).rejects.toThrow(
      /neither UTF-8 nor Shift_JIS/,
    );
  });

  test('a page in Latin-1 is refused by name, on either side', async () => {
    const page = Buffer.from('# Répéter\n', 'latin1');
    const message = expect.stringContaining('is not UTF-8');
    expect(await problemsOf('# Repeat\n', page)).toMatchObject([{ kind: 'syntax', message }]);
    expect(await problemsOf(page, '# Repeat\n')).toMatchObject([{ kind: 'source', message }]);
  });
});

test('the ledger excuses one kind of difference in one section, given a reason', async () => {
  const target = JAPANESE.replace('example.com/dash', 'example.jp').replace('#start)', '#options)');
  const withRow = (row) =>
    kindsOf(ENGLISH, target, {
      ledger: 'l.tsv',
      files: { 'l.tsv': `source_path\tsection\tkind\tchange\treason\n${row}\n` },
    });
  expect(await withRow('en/a.md\tGetting started\tlink\tThe local site\tIt is in Japanese')).toEqual(['link']);
  expect(await withRow('en/a.md\t# getting started {#start}\tLink\tThe local site\tIt is in Japanese')).toEqual([
    'link',
  ]);
  expect(await withRow('en/b.md\tGetting started\tlink\tThe local site\tIt is in Japanese')).toEqual(['link', 'link']);
  expect(await withRow('en/a.md\tGetting started\tlink\tThe local site\t')).toEqual(['ledger', 'link', 'link']);
  expect(await withRow('en/a.md\tElsewhere\tlink\tThe local site\tIt is in Japanese')).toEqual([
    'ledger',
    'link',
    'link',
  ]);
});

test("a code block's no-break spaces may become plain ones", async () => {
  const tree = (space) => `\`\`\`\n│${space}${space} └── a.png\n\`\`\`\n`;
  expect(await problemsOf(tree('\u00a0'), tree(' '))).toEqual([]);
});

test.each([
  ['```\nls -l\n```', '```\nls\u00a0-l\n```', 'at character 3 it has a no-break space in place of a space'],
  ['```\na\n\tb\n```', '```\na\n  b\n```', 'at character 1 it has a space in place of a tab'],
  [
    `\`\`\`\n${'a'.repeat(99)}b\n\`\`\``,
    `\`\`\`\n${'a'.repeat(99)}c\n\`\`\``,
    'at character 100 it has c in place of b',
  ],
  ['See `limit`.', 'Voir `li\u200bmit`.', 'at character 3 it has U+200B in place of m'],
])('a difference that its quotations would hide is named: %j', async (source, target, named) => {
  expect(await problemsOf(`${source}\n`, `${target}\n`)).toMatchObject([{ message: expect.stringContaining(named) }]);
});
