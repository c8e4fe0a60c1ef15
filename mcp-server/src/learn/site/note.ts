// An artifact as HTML. Whatever markup it holds stays text, and nothing in it loads from elsewhere.
import { posix } from 'node:path';
import GithubSlugger from 'github-slugger';
import MarkdownIt from 'markdown-it';
import { escapeHtml, Html, html } from '../../platform/html.ts';
import { oneLine, truncate } from '../../platform/text.ts';
import { isExternal, isRelative, splitAddress } from '../modes/translate/markdown/address.ts';
import { isMarkdown } from '../modes/translate/markdown/dialect.ts';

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

const markdown = new MarkdownIt({ html: false });
type Token = ReturnType<typeof markdown.parse>[number];

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?:[\s\S]*?\n)?\1[ \t]*(\n|$)/;
const ONLY_MARKUP = /^(<.*>|import .* from .*)$/s;
const WRITTEN_ID = /\s*(?:\{(?: ?#|\/\*)([^\s{}*]+)(?: |\*\/)?\}|<a id="([^"]+)"><\/a>)\s*$/;

function textOf(tokens: Token[] | null): string {
  return (tokens ?? []).map(({ type, content }) => (type.endsWith('break') ? ' ' : content)).join('');
}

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

function setMarkup(token: Token, markup: Html): void {
  Object.assign(token, { type: 'html_inline', content: markup.markup });
}

function link(tokens: Token[], from: string, links: Links): void {
  let inLink = false;
  for (const token of tokens) {
    if (token.type === 'link_close') inLink = false;
    else if (token.type === 'link_open') {
      inLink = true;
      const address = addressOf(String(token.attrGet('href')), from, links);
      token.attrs = address
        ? [
            ['href', address],
            ['rel', 'noreferrer'],
          ]
        : null;
    } else if (token.type === 'image') {
      const address = inLink ? undefined : addressOf(String(token.attrGet('src')), from, links);
      const words = `Image: ${token.content || 'untitled'}`;
      setMarkup(token, address ? html`<a href="${address}" rel="noreferrer">${words}</a>` : html`${words}`);
    } else if (token.type === 'code_inline' && !inLink) {
      const page = links.page(token.content.replace(/:\d+(-\d+)?$/, ''));
      if (page) setMarkup(token, html`<a href="${page}"><code>${token.content}</code></a>`);
    }
  }
}

function nameHeading(opening: Token, inline: Token, slugger: GithubSlugger): void {
  const written = WRITTEN_ID.exec(inline.content);
  if (written) inline.children = markdown.parseInline(inline.content.slice(0, written.index), {})[0]?.children ?? [];
  opening.attrSet('id', written?.[1] ?? written?.[2] ?? slugger.slug(textOf(inline.children)));
}

/** `path` is the artifact's own. A first heading that only repeats `title` is dropped, as the page has one. */
export function renderNote(text: string, path: string, title: string, links: Links): Note {
  if (!isMarkdown(path))
    return { body: new Html(`<pre><code>${escapeHtml(text)}</code></pre>`), summary: '', words: text };
  const tokens = markdown.parse(text.replace(FRONT_MATTER, ''), {});
  if (tokens[0]?.tag === 'h1' && [title, posix.basename(title)].includes(textOf(tokens[1]?.children ?? null)))
    tokens.splice(0, 3);
  const slugger = new GithubSlugger();
  const words: string[] = [];
  let summary = '';
  for (const [index, token] of tokens.entries()) {
    if (token.tag === 'h1') token.tag = 'h2';
    const opening = tokens[index - 1];
    if (token.children && opening?.type === 'heading_open') nameHeading(opening, token, slugger);
    const said = token.children ? textOf(token.children) : token.content;
    words.push(said);
    if (opening?.type === 'paragraph_open') {
      if (ONLY_MARKUP.test(said)) opening.attrSet('class', 'markup');
      else summary ||= truncate(oneLine(said.replace(/^:::\s*\w+/, '')), 140);
    }
    if (token.children) link(token.children, path, links);
  }
  return { body: new Html(markdown.renderer.render(tokens, markdown.options, {})), summary, words: words.join('\n') };
}
