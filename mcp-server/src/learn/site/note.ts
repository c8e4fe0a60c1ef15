// An artifact as HTML. Whatever markup it holds stays text, and nothing in it loads from elsewhere.

import { posix } from 'node:path';
import GithubSlugger from 'github-slugger';
import type { Heading, Root } from 'mdast';
import { isExternal, isMarkdown, isRelative, splitAddress } from '../../code/markdown/address.ts';
import { MarkdownError, parseMarkdown } from '../../code/markdown/parse.ts';
import { element, toHtml } from '../../code/markdown/to-html.ts';
import { descendants, textOf } from '../../code/markdown/tree.ts';
import { type Html, html } from '../../platform/html.ts';
import { oneLine, truncate } from '../../platform/text.ts';

export interface Links {
  /** The page that shows a source or an artifact, if there is one. */
  page(path: string): string | undefined;
  /** Any file of the project, from the site. */
  file(path: string): string;
}

export interface Note {
  body: Html;
  summary: string;
  /** What search finds it by. */
  words: string;
}

const SYNTAX = { without: ['htmlFlow', 'htmlText'] };
const ONLY_MARKUP = /^(<.*>|import .* from .*)$/s;
const WRITTEN_ID = /(?:\{(?: ?#|\/\*)([^\s{}*]+)(?: |\*\/)?\}|<a id="([^"]+)"><\/a>)$/;

function addressOf(url: string, from: string, links: Links): string | undefined {
  const { path, fragment } = splitAddress(url);
  if (isExternal(path)) return /^(https?|mailto):/i.test(path) ? url : undefined;
  const hash = fragment ? `#${encodeURIComponent(fragment)}` : '';
  if (path === '') return hash;
  const folders = posix.dirname(from).split('/');
  // An address that starts with a slash starts at the root of a site, which may be any folder above.
  const targets = isRelative(path)
    ? [posix.join(...folders, path)]
    : [0, ...folders.map((_, at) => at + 1)].map((depth) => posix.join('.', ...folders.slice(0, depth), path));
  const [first = ''] = targets;
  if (first === '..' || first.startsWith('../')) return undefined;
  const pages = targets.map((target) => links.page(target) ?? links.page(`${target.replace(/\.html$/, '')}.md`));
  return (pages.find(Boolean) ?? links.file(first)) + hash;
}

/** Takes a written id off the end of a heading. It is read from the text, since the parser sees emphasis in a comment. */
function takeId(heading: Heading, text: string): string | undefined {
  const line = text.slice(heading.position?.start.offset, heading.position?.end.offset).trimEnd();
  const written = WRITTEN_ID.exec(line);
  if (!written) return undefined;
  const [rest] = parseMarkdown(line.slice(0, written.index), SYNTAX).children;
  if (rest?.type === 'heading') heading.children = rest.children;
  return written[1] ?? written[2];
}

function renderTree(tree: Root, text: string, path: string, links: Links): Note {
  const slugger = new GithubSlugger();
  const body = toHtml(tree, {
    address: (url) => addressOf(url, path, links),
    replace(node, inner, inLink) {
      if (node.type === 'heading') {
        const id = takeId(node, text) ?? slugger.slug(textOf(node));
        return element(`h${Math.max(2, node.depth)}`, inner(), html` id="${id}"`);
      }
      if (node.type === 'paragraph' && ONLY_MARKUP.test(textOf(node))) return html`<p class="markup">${inner()}</p>`;
      if (node.type !== 'inlineCode' || inLink) return undefined;
      const page = links.page(node.value.replace(/:\d+(-\d+)?$/, ''));
      return page ? html`<a href="${page}"><code>${node.value}</code></a>` : undefined;
    },
  });
  const words: string[] = [];
  let summary = '';
  for (const node of descendants(tree)) {
    if (node.type === 'code') words.push(node.value);
    else if (node.type === 'heading' || node.type === 'tableCell') words.push(textOf(node));
    else if (node.type === 'paragraph') {
      const said = textOf(node);
      words.push(said);
      if (!ONLY_MARKUP.test(said)) summary ||= truncate(oneLine(said.replace(/^:::\s*\w+/, '')), 140);
    }
  }
  return { body, summary, words: words.join('\n') };
}

/** `path` is the artifact's own. A first heading that only repeats `title` is dropped, as the page has one. */
export function renderNote(text: string, path: string, title: string, links: Links): Note {
  const asWritten = (remark?: Html): Note => ({
    body: html`${remark}<pre><code>${text}</code></pre>`,
    summary: '',
    words: text,
  });
  if (!isMarkdown(path)) return asWritten();
  try {
    const tree = parseMarkdown(text, SYNTAX);
    tree.children = tree.children.filter(({ type }) => !/^(yaml|toml)$/.test(type));
    const [first] = tree.children;
    if (first?.type === 'heading' && first.depth === 1 && [title, posix.basename(title)].includes(textOf(first))) {
      tree.children.shift();
    }
    return renderTree(tree, text, path, links);
  } catch (error) {
    if (!(error instanceof MarkdownError)) throw error;
    return asWritten(html`<p class="remark open">This is shown as it was written: ${error.problem}.</p>`);
  }
}
