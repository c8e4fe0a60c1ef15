// What every page has around its content. No part grows with the size of the site.
import { type Html, type HtmlValue, html } from '../../platform/html.ts';
import { ancestorsOf, type Counts, isFolderNode, type Node, type Site, STATE_WORDS, STATES } from './model.ts';

const SIBLINGS_SHOWN = 30;
export const ROWS_PER_PAGE = 100;
const POLICY = "default-src 'none'; script-src 'self' file:; style-src 'self' file: 'unsafe-inline'";

export function hrefOf(id: string, part = 0): string {
  return `${id}${part > 0 ? `-${part + 1}` : ''}.html`;
}

export function nodeLink(node: Node, words: string): Html {
  const state = isFolderNode(node) ? 'folder' : node.item?.state;
  return html`<a class="dot ${state}" href="${hrefOf(node.id)}">${words}</a>`;
}

export function bar(counts: Counts): Html {
  const shown = STATES.filter((state) => counts[state] > 0);
  const label = shown.map((state) => `${counts[state]} ${STATE_WORDS[state]}`).join(', ');
  const parts = shown.map((state) => html`<i class="${state}" style="flex:${counts[state]}"></i>`);
  return html`<div class="bar" role="img" aria-label="${label}">${parts}</div>`;
}

/** The folders along `trail` unfolded, each showing the children near it. An only child is unfolded too. */
function branch(folder: Node, trail: Node[]): Html {
  const [next, ...deeper] = trail;
  const { children } = folder;
  const first = Math.max(0, Math.min((next?.position ?? 0) - SIBLINGS_SHOWN / 2, children.length - SIBLINGS_SHOWN));
  const end = Math.min(children.length, first + SIBLINGS_SHOWN);
  const more = (count: number, position: number): HtmlValue =>
    count > 0 &&
    html`<li><a class="muted" href="${hrefOf(folder.id, Math.floor(position / ROWS_PER_PAGE))}#contents">… ${count} more</a></li>`;
  const rows = children.slice(first, end).map((child) => {
    if (child !== next && children.length > 1) return html`<li>${nodeLink(child, child.name)}</li>`;
    const state = isFolderNode(child) ? 'folder unfolded' : child.item?.state;
    const current = child === next && deeper.length === 0 && html` aria-current="page"`;
    return html`<li><a class="dot ${state}" href="${hrefOf(child.id)}"${current}>${child.name}</a>${isFolderNode(child) && branch(child, deeper)}</li>`;
  });
  return html`<ul>${more(first, first - 1)}${rows}${more(children.length - end, end)}</ul>`;
}

export function layout(site: Site, page: { title: string; node?: Node; content: Html; isListing?: boolean }): string {
  const trail = page.node?.parent ? [...ancestorsOf(page.node).slice(1), page.node] : [];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${page.title === site.title ? site.title : `${page.title} · ${site.title}`}</title>
<link rel="stylesheet" href="../site.css">
<script defer src="../search.js"></script>
</head>
<body${page.isListing && html` class="wide"`}>
<header><a class="home" href="../index.html">${site.title}</a><a href="../pages/coverage.html">Coverage</a><input type="search" placeholder="Search the notes (/)" aria-label="Search the notes" hidden></header>
<main><section class="results" hidden></section><article>
${page.content}
</article></main>
${!page.isListing && html`<nav class="tree" aria-label="Folders">${branch(site.root, trail)}</nav>`}
</body>
</html>
`.markup;
}

/** The root's page as `index.html`, one folder above the others. Only our own markup has quotes in it. */
export function asFirstPage(markup: string): string {
  return markup.replace(
    / (href|src)="(?!#|https?:|mailto:)(\.\.\/)?/gi,
    (_, name: string, up?: string) => ` ${name}="${up ? '' : 'pages/'}`,
  );
}
