import { checkPaths } from '../../mcp-server/src/learn/modes/translate/check-paths.ts';
import { Folder } from '../support/scratch.ts';

/** Checks `source` against `target` among `files`, in this process. */
export async function checkIn(files, source, target, { glossary, ledger, ...options } = {}) {
  const folder = new Folder().write(files);
  const request = {
    code: 'exact',
    links: 'exact',
    ...options,
    source: folder.path(source),
    target: folder.path(target),
    glossary: glossary && folder.path(glossary),
    ledger: ledger && folder.path(ledger),
    baseline: options.baseline && folder.path(options.baseline),
  };
  const project = { root: folder.root, gitDir: null };
  return checkPaths(request, { cwd: folder.root, project, signal: new AbortController().signal, progress() {} });
}

export async function problemsOf(source, target, { name = 'a.md', files = {}, ...options } = {}) {
  const all = { [`en/${name}`]: source, [`to/${name}`]: target, ...files };
  return (await checkIn(all, `en/${name}`, `to/${name}`, options)).problems;
}

export async function kindsOf(source, target, options?) {
  return (await problemsOf(source, target, options)).map(({ kind }) => kind);
}

export const fenced = (code, language = '') => `\`\`\`${language}\n${code}\n\`\`\``;

export const FREE = { code: 'loose', links: 'localized' };
export const CART = 'The cart keeps every item until the buyer has paid for it.';
export const PANIER = "Le panier garde chaque article jusqu'à ce que le client l'ait payé.";

export const ENGLISH = `---
title: Getting started
slug: start
order: 2
---

# Getting started {#start}

The server reads **every** file before it answers. Run \`serve --watch\` and open the [dashboard](https://example.com/dash).

![The dashboard after a first run](./shot.png)

## Options {#options}

:::tip Before you begin
Make a copy of your settings first.
:::

1. Open the settings file.
2. Change the port, as the [first section](#start) explains.

| Name | Meaning |
| --- | :-: |
| \`port\` | Where the server listens |

\`\`\`js
// Start the server
serve({ port: 80 });
\`\`\`

<div class="note" title="A note">

> [!WARNING]
> Nothing is saved until you stop it.[^1]

</div>

[^1]: The cache is the one exception.
`;

export const JAPANESE = `---
title: はじめに
slug: start
order: 2
---

# はじめに {#start}

サーバーは応答する前に**すべての**ファイルを読み込みます。[ダッシュボード](https://example.com/dash)を開く前に \`serve --watch\` を実行してください。

![初回実行後のダッシュボード](./shot.png)

## オプション {#options}

:::tip 始める前に

まず設定のコピーを作成してください。

:::

1. 設定ファイルを開きます。
2. [最初の節](#start)の説明どおりにポートを変更します。

| 名前 | 意味 |
| --- | :-: |
| \`port\` | サーバーの待ち受け先 |

\`\`\`js
// Start the server
serve({ port: 80 });
\`\`\`

<div title="注記" class="note">

> [!WARNING]
> 停止するまで何も保存されません。[^1]

</div>

[^1]: キャッシュだけは例外です。
`;
