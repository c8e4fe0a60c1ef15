// An artifact as HTML. Whatever markup it holds stays text, and nothing in it loads from elsewhere.

import { posix } from 'node:path';
import GithubSlugger from 'github-slugger';
import type { Heading, Nodes, Root } from 'mdast';
import { isExternal, isMarkdown, isRelative, splitAddress } from '../../code/markdown/address.ts';
import { MarkdownError, parseMarkdown } from '../../code/markdown/parse.ts';
import { element, toHtml } from '../../code/markdown/to-html.ts';
import { descendants, textOf } from '../../code/markdown/tree.ts';
import { type Html, html } from '../../platform/html.ts';
import { oneLine, truncate } from '../../platform/text.ts';
import { asPath } from '../modes/understand/citations.ts';
import { isMermaid } from '../modes/understand/system/diagrams.ts';
import { linkCitations } from './citations.ts';

export interface Links {
  /** The page that shows a source or an artifact, if there is one. */
  page(path: string): string | undefined;
  /** Any file of the project, from the site. */
  file(path: string): string;
  /** Where a path, a line of one or a symbol that the note names is. */
  citation?(text: string): string | undefined;
  /** A line of the source that the note is about. */
  ownLine?(line: number): string;
  /** Draws a Mermaid diagram. */
  diagram?(source: string): Html;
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

/** Whole sentences where they fit. */
function summaryOf(paragraph: string): string {
  const said = oneLine(paragraph.replace(/^:::\s*\w+/, ''));
  return /^.{30,220}?(?<!\be\.g|\bi\.e)[.!?](?= |$)/.exec(said)?.[0] ?? truncate(said, 160);
}

/** The sections, from one second-level heading to the next, whose heading passes the test. */
function sectionsOf({ children }: Root, isWanted: (heading: string) => boolean): Root['children'] {
  let heading = '';
  return children.filter((node, at) => {
    if (at === 0 && node.type === 'heading' && node.depth === 1) return false;
    if (node.type === 'heading' && node.depth <= 2) heading = textOf(node);
    return node.type === 'definition' || isWanted(heading);
  });
}

/** Whether a passage names a file other than the note's own, to which its line numbers may then belong. */
function namesOtherFile(passage: Nodes, title: string): boolean {
  return textOf(passage)
    .split(/[\s,;()]+/)
    .some((word) => {
      const path = asPath(word.replace(/(?:'s|[.:])$/, ''))?.path;
      return path !== undefined && !`/${title}`.endsWith(`/${path}`);
    });
}

function renderTree(tree: Root, text: string, path: string, title: string, links: Links): Note {
  const slugger = new GithubSlugger();
  const passages = [...descendants(tree)].filter(({ type }) => /^(paragraph|tableRow|heading)$/.test(type));
  const passageAround = (inner: Nodes): Nodes =>
    passages.find(({ position }) => (position?.end.line ?? 0) >= (inner.position?.start.line ?? 0)) ?? inner;
  const body = toHtml(tree, {
    address: (url) => addressOf(url, path, links),
    replace(node, inner, inLink) {
      if (node.type === 'code' && isMermaid(node.lang)) return links.diagram?.(node.value);
      if (node.type === 'text' && !inLink && links.citation) {
        const hasOwnLines = /[Ll]ines? \d|L\d/.test(node.value) && !namesOtherFile(passageAround(node), title);
        return linkCitations(node.value, links.citation, hasOwnLines ? links.ownLine : undefined);
      }
      if (node.type === 'heading') {
        const id = takeId(node, text) ?? slugger.slug(textOf(node));
        return element(`h${Math.max(2, node.depth)}`, inner(), html` id="${id}"`);
      }
      if (node.type === 'paragraph' && ONLY_MARKUP.test(textOf(node))) return html`<p class="markup">${inner()}</p>`;
      if (node.type !== 'inlineCode' || inLink) return undefined;
      const page = links.citation?.(node.value) ?? links.page(node.value.replace(/:\d+(-\d+)?$/, ''));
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
      if (!ONLY_MARKUP.test(said)) summary ||= summaryOf(said);
    }
  }
  return { body, summary, words: words.join('\n') };
}

/** `path` is the artifact's own. A first heading that only repeats `title` is dropped, as the page has one. */
export function renderNote(
  text: string,
  path: string,
  title: string,
  links: Links,
  isWanted?: (heading: string) => boolean,
): Note {
  const asWritten = (remark?: Html): Note => ({
    body: isWanted?.('') === false ? html`` : html`${remark}<pre><code>${text}</code></pre>`,
    summary: '',
    words: text,
  });
  if (!isMarkdown(path)) return asWritten();
  try {
    const tree = parseMarkdown(text, SYNTAX);
    tree.children = tree.children.filter(({ type }) => !/^(yaml|toml)$/.test(type));
    const [first] = tree.children;
    if (
      first?.type === 'heading' &&
      first.depth === 1 &&
      [title, posix.basename(title), title.replace(/\/$/, '')].includes(textOf(first))
    ) {
      tree.children.shift();
    }
    if (isWanted) tree.children = sectionsOf(tree, isWanted);
    return renderTree(tree, text, path, title, links);
  } catch (error) {
    if (!(error instanceof MarkdownError)) throw error;
    return asWritten(html`<p class="remark open">This is shown as it was written: ${error.problem}.</p>`);
  }
}
