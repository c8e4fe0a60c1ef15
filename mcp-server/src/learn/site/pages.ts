import type { CodeSymbol } from '../../code/index.ts';
import { type Html, type HtmlValue, html } from '../../platform/html.ts';
import { plural, withCommas } from '../../platform/text.ts';
import { bar, hrefOf, layout, nodeLink, ROWS_PER_PAGE } from './layout.ts';
import type { SiteLinks } from './links.ts';
import { ancestorsOf, isFolderNode, type Node, type Site, STATE_WORDS, STATES, total } from './model.ts';
import { FLOWS_PAGE, type Overview } from './overview.ts';

export type PageFile = [name: string, markup: string];

const LINKS_UNFOLDED = 25;

function coverage({ counts }: Node): Html {
  const files = total(counts);
  const others = STATES.filter((state) => state !== 'accepted' && counts[state] > 0);
  return html`${bar(counts)}<p class="facts"><span class="dot accepted">${withCommas(counts.accepted)} of ${plural(files, 'file')} accepted (${Math.floor((100 * counts.accepted) / (files || 1))}%)</span>${others.map((state) => html`<span class="dot ${state}">${counts[state].toLocaleString('en-US')} ${STATE_WORDS[state]}</span>`)}</p>`;
}

function stateOf({ item }: Node): HtmlValue {
  return item && html`<span class="dot ${item.state}">${STATE_WORDS[item.state]}</span>`;
}

function row(node: Node, name: string, words: string): Html {
  return html`<tr><td><a href="${hrefOf(node.id)}">${name}</a></td><td class="muted">${words}</td><td>${stateOf(node)}</td></tr>`;
}

function folderRow(node: Node): Html {
  return html`<tr><td><a href="${hrefOf(node.id)}">${node.name}</a></td><td class="muted">${node.summary}</td><td>${node.counts.accepted} of ${total(node.counts)}${bar(node.counts)}</td></tr>`;
}

function listTable(header: string[]): (rows: Html[]) => Html {
  return (rows) => html`<table class="list"><tr>${header.map((title) => html`<th>${title}</th>`)}</tr>${rows}</table>`;
}

/** `rows` over as many pages as they need; `frame` gets one page's rows, as `wrap` has put them together. */
function paged(
  id: string,
  rows: Html[],
  wrap: (shown: Html[]) => HtmlValue,
  frame: (table: HtmlValue, part: number) => string,
): PageFile[] {
  const count = Math.max(1, Math.ceil(rows.length / ROWS_PER_PAGE));
  return Array.from({ length: count }, (_, part) => {
    const step = (to: number, words: string): HtmlValue =>
      to >= 0 && to < count && to !== part && html`<a href="${hrefOf(id, to)}#contents">${words}</a>`;
    const steps =
      count > 1 &&
      html`<p class="facts">${step(0, 'First')}${step(part - 1, 'Previous')}<span>Page ${part + 1} of ${count}</span>${step(part + 1, 'Next')}${step(count - 1, 'Last')}</p>`;
    const shown = rows.slice(part * ROWS_PER_PAGE, (part + 1) * ROWS_PER_PAGE);
    const table = html`${steps}${wrap(shown)}${steps}`;
    return [hrefOf(id, part), frame(rows.length > 0 && table, part)];
  });
}

function foldedList(title: string, rows: Html[]): HtmlValue {
  const list = (shown: Html[]): Html => html`<ul>${shown.map((each) => html`<li>${each}</li>`)}</ul>`;
  const rest = rows.slice(LINKS_UNFOLDED);
  const folded = rest.length > 0 && html`<details><summary>${rest.length} more</summary>${list(rest)}</details>`;
  return (
    rows.length > 0 &&
    html`<section aria-label="${title}"><h2>${title}</h2>${list(rows.slice(0, LINKS_UNFOLDED))}${folded}</section>`
  );
}

function heading(node: Node, links: SiteLinks): Html {
  const { item } = node;
  const crumbs = ancestorsOf(node).map(
    (above) => html`<a href="${hrefOf(above.id)}">${above.name.replace(/\/$/, '')}</a> / `,
  );
  const listing = links.listing(node.path);
  const source = !isFolderNode(node) && [
    listing && html`<a href="${listing}">Read the code</a>`,
    html`<a href="${links.file(node.path)}">Source file</a>`,
  ];
  const facts =
    !isFolderNode(node) || (item?.state !== 'accepted' && (node.parent || item?.state !== 'open'))
      ? html`<p class="facts">${stateOf(node)}${source}</p>`
      : '';
  return html`${node.parent && html`<p class="crumbs">${crumbs}</p>`}<h1>${node.name}</h1>${item && facts}${item?.remark && html`<p class="remark ${item.state}">${item.remark}</p>`}`;
}

function symbolList(path: string, symbols: CodeSymbol[], links: SiteLinks): HtmlValue {
  const rows = symbols.map(
    ({ name, parent, nameLine }) =>
      html`<a href="${links.line(path, nameLine)}"><code>${parent && `${parent}.`}${name}</code></a>`,
  );
  return foldedList('Declares', rows);
}

export function filePage(
  site: Site,
  node: Node,
  note: HtmlValue,
  links: SiteLinks,
  symbols: CodeSymbol[] = [],
): PageFile {
  const linksTo = (nodes: Node[]): Html[] => nodes.map((other) => nodeLink(other, other.path));
  const lists = [
    symbolList(node.path, symbols, links),
    foldedList('Imports', linksTo(node.imports)),
    foldedList('Imported by', linksTo(node.importedBy)),
  ];
  const content = html`${heading(node, links)}${note}${lists.some(Boolean) && html`<div class="links">${lists}</div>`}`;
  return [hrefOf(node.id), layout(site, { title: node.path, node, content })];
}

/** A folder's children must have their summaries by now. */
export function folderPages(site: Site, node: Node, opening: HtmlValue, links: SiteLinks): PageFile[] {
  const title = node.parent ? node.path : site.title;
  const rows = node.children.map((child) =>
    isFolderNode(child) ? folderRow(child) : row(child, child.name, child.summary),
  );
  return paged(node.id, rows, listTable(['Name', 'Summary', 'Coverage']), (table, part) => {
    const content = html`${heading(node, links)}${part === 0 && opening}<h2 id="contents">In this folder</h2>${coverage(node)}${table}`;
    return layout(site, { title, node, content });
  });
}

export function flowPages(site: Site, overview: Overview): PageFile[] {
  const rows = overview.flows.map((flow) => overview.flow(flow, false));
  return paged(
    FLOWS_PAGE,
    rows,
    (shown) => shown,
    (flows) => layout(site, { title: 'Entry points', content: html`<h1 id="contents">Entry points</h1>${flows}` }),
  );
}

export function coveragePages(site: Site): PageFile[] {
  const unfinished = (['stale', 'provisional', 'open'] as const).flatMap((state) =>
    site.nodes.filter(({ item }) => item?.state === state),
  );
  const rows = unfinished.map((node) => row(node, node.path, node.item?.remark ?? ''));
  return paged('coverage', rows, listTable(['Path', 'Why', 'State']), (table) => {
    const list = table
      ? html`<h2 id="contents">Not accepted</h2>${table}`
      : html`<p>Everything is accepted and up to date.</p>`;
    return layout(site, { title: 'Coverage', content: html`<h1>Coverage</h1>${coverage(site.root)}${list}` });
  });
}
