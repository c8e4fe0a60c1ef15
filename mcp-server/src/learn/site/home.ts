// The first page of a run of notes: the top folder's note, with what code works out placed between its sections.
import { type Html, type HtmlValue, html } from '../../platform/html.ts';
import type { Node, Site } from './model.ts';
import type { Overview } from './overview.ts';

/** The sections of a node's note whose headings pass the test. What precedes any heading has an empty one. */
export type SectionRenderer = (node: Node, isWanted: (heading: string) => boolean) => HtmlValue;

const PLACES = { opening: /^$|purpose|overview|what it is/i, flows: /flow/i, parts: /together|architecture/i };

function placeOf(heading: string): string {
  return Object.entries(PLACES).find(([, pattern]) => pattern.test(heading))?.[0] ?? 'rest';
}

/** A folder that only leads to another says nothing of its own. */
function topOf(node: Node): Node {
  const [child, other] = node.children;
  return child && !other && child.path.endsWith('/') ? topOf(child) : node;
}

export function homeContent(site: Site, overview: Overview, renderSections: SectionRenderer): Html {
  const top = topOf(site.root);
  const written = (place: string): HtmlValue => {
    const body = top.item?.state !== 'open' && renderSections(top, (heading) => placeOf(heading) === place);
    return body && html`<div class="note" dir="auto">${body}</div>`;
  };
  const unwritten = html`<p class="remark open">The account of the whole system is written last, once the notes below it are accepted.</p>`;
  const [parts, story, reading] = [overview.parts(site.root), written('flows'), overview.readingOrder()];
  const entryPoints = overview.entryPoints(Boolean(story));
  const flows = (story || entryPoints) && html`<section id="site-flows">${story}${entryPoints}</section>`;
  const jump = (section: HtmlValue, id: string, words: string): HtmlValue =>
    section && html`<a href="#${id}">${words}</a>`;
  const jumps = [
    jump(parts, 'site-parts', 'Parts'),
    jump(flows, 'site-flows', 'Main flows'),
    jump(reading, 'site-reading', 'Reading order'),
  ];
  const opening = top.item?.state === 'open' ? unwritten : written('opening');
  return html`<p class="facts">${jumps}<a href="#contents">All files</a></p>${opening}${parts}${written('parts')}${flows}${reading}${written('rest')}`;
}
