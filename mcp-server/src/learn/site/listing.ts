// A source with numbered lines. A browser cannot open a plain file at a line, so citations lead here.
import { statSync } from 'node:fs';
import { readSource } from '../../code/index.ts';
import { html } from '../../platform/html.ts';
import { isInside, realPath } from '../../platform/paths.ts';
import { maskSecrets } from '../../platform/secrets.ts';
import { hrefOf, layout } from './layout.ts';
import type { SiteLinks } from './links.ts';
import type { Node, Site } from './model.ts';

const MAX_BYTES = 2 * 2 ** 20;

/** The index is repository content, so a path in it is listed only if it is a small file of the project. */
export function canBeListed(root: string, path: string): boolean {
  const absolute = `${root}/${path}`;
  const found = statSync(absolute, { throwIfNoEntry: false });
  return Boolean(found?.isFile() && found.size <= MAX_BYTES) && isInside(root, realPath(absolute));
}

export function listingPage(site: Site, node: Node, root: string, links: SiteLinks): string {
  const lines = maskSecrets(readSource(root, node.path) ?? '')
    .replace(/\n$/, '')
    .split('\n');
  const rows = lines.map((text, at) => html`<span id="L${at + 1}">${text}\n</span>`);
  const remark =
    node.item?.state === 'stale' &&
    html`<p class="remark stale">The note on this file is stale, so the lines that it cites may have moved.</p>`;
  const content = html`<h1>${node.path}</h1><p class="facts"><a href="../pages/${hrefOf(node.id)}">The note on this file</a><a href="${links.file(node.path)}">Source file</a></p>${remark}<pre class="listing" tabindex="0"><code>${rows}</code></pre>`;
  return layout(site, { title: `${node.path} (code)`, content, isListing: true });
}
