import { type Html, type HtmlValue, html, htmlPage } from '../../platform/html.ts';
import { printable } from '../../platform/text.ts';
import type { Report } from '../model/schema/report.ts';
import { type Block, type Blocks, type Inline, present } from './document.ts';
import { sectionsOf } from './sections/index.ts';
import { headerBlocks, titleOf } from './sections/overview.ts';

const STYLE = `
header ul{list-style:none;padding:0;margin:1rem 0;columns:2 22rem;column-gap:2rem}header li{break-inside:avoid;padding:.1rem 0}
header p{border-left:4px solid var(--bad);background:var(--panel);padding:.6rem .9rem;border-radius:0 6px 6px 0}
nav{display:flex;flex-wrap:wrap;gap:.2rem 1.1rem;font-size:.9rem;padding:.75rem 0;border-block:1px solid var(--line)}
.badge{border:1px solid;border-radius:1em;padding:.05em .6em;font-size:.85em;font-weight:600;white-space:nowrap}
.good{color:var(--good)}.warn{color:var(--warn)}.bad{color:var(--bad)}
.card{border:1px solid var(--line);border-radius:8px;padding:.25rem 1rem;margin:.9rem 0}
.card:target{border-color:var(--accent)}
.card p,.card ul,.card pre{margin:.6rem 0}.card ul{padding-left:1.2rem;color:var(--muted);font-size:.92rem}
.wide{overflow-x:auto}p code,li code{overflow-wrap:anywhere}
pre.numbered{padding:.6rem 0}pre.numbered code{display:block;width:max-content;min-width:100%}
pre.numbered span{display:block;padding-right:1rem}
pre.numbered span::before{content:attr(data-line);display:inline-block;width:5ch;margin:0 2ch 0 .5ch;text-align:right;color:var(--muted)}
.marked{background:color-mix(in srgb,var(--warn) 20%,transparent)}
.bars{display:grid;grid-template-columns:fit-content(55%) 1fr auto;gap:.35rem .9rem;align-items:center;margin-bottom:1.25rem}
.track{background:var(--panel);border-radius:3px}.track span{display:block;height:12px;border-radius:3px}
@media print{nav{display:none}.card{break-inside:avoid}}
`;

function showInline(inline: Inline): HtmlValue {
  if (Array.isArray(inline)) return inline.map(showInline);
  if (typeof inline === 'string') return printable(inline);
  if (typeof inline !== 'object') return inline;
  if ('code' in inline) return html`<code>${printable(inline.code)}</code>`;
  if ('finding' in inline) return html`<a href="#${inline.finding}">${printable(inline.finding)}</a>`;
  if ('strong' in inline) return html`<strong>${printable(inline.strong)}</strong>`;
  return html`<span class="badge ${inline.tone}">${printable(inline.badge)}</span>`;
}

function showSource({ source, firstLine, markedLine }: Extract<Block, { source: string }>): Html {
  if (firstLine === undefined) return html`<pre tabindex="0"><code>${printable(source)}</code></pre>`;
  const lines = printable(source)
    .split('\n')
    .map(
      (text, index) =>
        html`<span data-line="${firstLine + index}" class="${firstLine + index === markedLine && 'marked'}">${text}\n</span>`,
    );
  return html`<pre class="numbered" tabindex="0"><code>${lines}</code></pre>`;
}

function showBlock(block: Block): Html {
  if ('heading' in block) return html`<h3>${showInline(block.heading)}</h3>`;
  if ('paragraph' in block) return html`<p>${showInline(block.paragraph)}</p>`;
  if ('list' in block)
    return html`<ul>${block.list.map((item) => item !== false && item !== undefined && html`<li>${showInline(item)}</li>`)}</ul>`;
  if ('source' in block) return showSource(block);
  if ('card' in block)
    return html`<div class="card"${block.id && html` id="${block.id}"`}>${showBlocks(block.card)}</div>`;
  if ('figure' in block) return block.figure;
  const rows = block.rows.map((row) => html`<tr>${row.map((cell) => html`<td>${showInline(cell)}</td>`)}</tr>\n`);
  return html`<div class="wide"><table><thead><tr>${block.table.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

function showBlocks(blocks: Blocks): HtmlValue {
  return present(blocks).map((block) => [showBlock(block), '\n']);
}

export function renderHtml(report: Report): string {
  const title = titleOf(report);
  const sections = sectionsOf(report).map((section) => ({
    ...section,
    id: section.title.toLowerCase().replace(/\W+/g, '-'),
  }));
  const body = html`<header><h1>${title}</h1>${showBlocks(headerBlocks(report))}</header>
<nav aria-label="Sections">${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
<main>${sections.map(({ id, title, blocks }) => html`<section id="${id}"><h2>${title}</h2>\n${showBlocks(blocks)}</section>\n`)}</main>`;
  return htmlPage({ title, body, style: STYLE });
}
