import { slug } from 'github-slugger';
import { Html, type HtmlValue, html } from '../../platform/html.ts';
import { printable } from '../../platform/text.ts';
import { type Blocks, cellsOf, type Source, type Table, type VisibleBlock, visible } from '../blocks.ts';
import { chartAsSvg, meterSvg } from '../charts/svg.ts';
import { type Inline, partsOf, plainText, textOf } from '../inline.ts';
import { diffLines, figureColumns, withSeparators } from '../layout.ts';
import { REPORT_STYLE } from './style.ts';

const SECTIONS_FOR_NAVIGATION = 4;
const [SHORT_CELL, LONG_CELL] = [22, 48];

function attribute(name: string, value: string | false | undefined): HtmlValue {
  return value && html` ${name}="${value}"`;
}

function showInline(inline: Inline): HtmlValue {
  return partsOf(inline).map((part) => {
    const text = textOf(part);
    if (typeof part === 'string') return text;
    if ('meter' in part) return meterSvg(part);
    if ('code' in part) return html`<code>${text}</code>`;
    if ('strong' in part) return html`<strong>${text}</strong>`;
    if ('link' in part) return html`<a href="${part.to}">${text}</a>`;
    return html`<span class="${'badge' in part && 'badge '}${part.tone}">${text}</span>`;
  });
}

function showLines(lines: Html[]): Html {
  return html`<pre class="lines" tabindex="0"><code>${lines}</code></pre>`;
}

function showSource({ source, firstLine, markedLine }: Source): Html {
  if (firstLine === undefined) return html`<pre tabindex="0"><code>${source}</code></pre>`;
  return showLines(
    printable(source)
      .split('\n')
      .map(
        (text, index) =>
          html`<span data-line="${firstLine + index}"${attribute('class', firstLine + index === markedLine && 'marked')}>${text}\n</span>`,
      ),
  );
}

function showTable(block: Table, depth: number): Html {
  const looks = figureColumns(block).map((isFigure, column) => {
    const longest = block.rows.reduce((most, row) => Math.max(most, plainText(cellsOf(row)[column]).length), 0);
    return attribute('class', isFigure ? 'figure' : longest <= SHORT_CELL ? 'short' : longest > LONG_CELL && 'long');
  });
  const rows = block.rows.map((row) => {
    const { id, details = [] } = Array.isArray(row) ? {} : row;
    const opens = visible(details, 'html').length > 0;
    // The style shows the next row while the first cell's <details> is open, so the page needs no script.
    const cells = looks.map((look, column) => {
      const cell = showInline(withSeparators(cellsOf(row)[column]));
      return html`<td${look}>${opens && column === 0 ? html`<details><summary>${cell}</summary></details>` : cell}</td>`;
    });
    const more =
      opens &&
      html`<tr class="more"><td colspan="${looks.length}"><div>${showBlocks(details, depth + 1)}</div></td></tr>`;
    return html`<tr${attribute('id', id)}>${cells}</tr>${more}\n`;
  });
  const header = block.table.map((title, column) => html`<th scope="col"${looks[column]}>${title}</th>`);
  return html`<div class="wide" tabindex="0"><table>${block.table.some(Boolean) && html`<thead><tr>${header}</tr></thead>`}<tbody>${rows}</tbody></table></div>`;
}

function showBlock(block: VisibleBlock, depth: number): Html {
  if ('chart' in block) return chartAsSvg(block);
  if ('title' in block) return html`<h1>${block.title}</h1>`;
  if ('section' in block) {
    const level = Math.min(6, depth + 2);
    return html`<section${attribute('id', depth === 0 && slug(block.section))}><h${level}>${block.section}</h${level}>\n${showBlocks(block.blocks, depth + 1)}</section>`;
  }
  if ('heading' in block) return html`<h3>${showInline(block.heading)}</h3>`;
  if ('paragraph' in block) {
    const look = block.tone === 'muted' ? 'muted' : block.tone && `callout ${block.tone}`;
    return html`<p${attribute('class', look)}>${showInline(block.paragraph)}</p>`;
  }
  if ('facts' in block)
    return html`<dl>${block.facts.map((fact) => fact && html`<dt>${fact[0]}</dt><dd>${showInline(fact[1])}</dd>`)}</dl>`;
  if ('list' in block) {
    const items = block.list.filter(plainText).map((item) => html`<li>${showInline(item)}</li>`);
    return block.start === undefined ? html`<ul>${items}</ul>` : html`<ol start="${block.start}">${items}</ol>`;
  }
  if ('table' in block) return showTable(block, depth);
  if ('source' in block) return showSource(block);
  if ('diff' in block)
    return showLines(
      diffLines(block.diff).map(({ text, tone }) => html`<span${attribute('class', tone)}>${text}\n</span>`),
    );
  if ('card' in block)
    return html`<div class="card${block.tone && ` toned ${block.tone}`}"${attribute('id', block.id)}>${showBlocks(block.card, depth + 1)}</div>`;
  // A browser opens a <details> when a link leads to something inside it.
  return html`<details${block.open && html` open`}><summary>${showInline(block.details)}</summary><div${attribute('id', block.id)}>${showBlocks(block.blocks, depth + 1)}</div></details>`;
}

function showBlocks(blocks: Blocks, depth: number): HtmlValue {
  return visible(blocks, 'html').map((block) => [showBlock(block, depth), '\n']);
}

/** One page that loads nothing and has no script. What comes before the first section is its header. */
export function renderHtml(blocks: Blocks): string {
  const shown = visible(blocks, 'html');
  const [title = 'stoa'] = shown.flatMap((block) => ('title' in block && !('chart' in block) ? block.title : []));
  const sections = shown.flatMap((block) => ('section' in block ? block.section : []));
  const start = Math.max(
    0,
    shown.findIndex((block) => 'section' in block),
  );
  const links = sections.map((section) => html`<a href="#${slug(section)}">${section}</a>`);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Html(REPORT_STYLE)}</style>
</head>
<body>
<header>${showBlocks(shown.slice(0, start), 0)}</header>
${links.length >= SECTIONS_FOR_NAVIGATION && html`<nav aria-label="Sections">${links}</nav>`}
<main>${showBlocks(shown.slice(start), 0)}</main>
</body>
</html>
`.markup;
}
