import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../platform/errors.ts';
import { listFolder, makeFolder, refuseLinks, removePath, writeAtomic } from '../../platform/files.ts';
import { realPath, resolveInside } from '../../platform/paths.ts';
import { loadDiagramRenderer } from '../../view/diagram/svg.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { SITE_MARKER } from '../model/paths.ts';
import type { Run } from '../model/run.ts';
import { mapSystem } from '../modes/understand/system/map.ts';
import { Places } from '../modes/understand/system/places.ts';
import { Artifacts } from './artifacts.ts';
import { homeContent } from './home.ts';
import { asFirstPage, hrefOf } from './layout.ts';
import { LISTINGS_FOLDER, SiteLinks } from './links.ts';
import { canBeListed, listingPage } from './listing.ts';
import type { Counts } from './model.ts';
import { Overview } from './overview.ts';
import { coveragePages, filePage, flowPages, folderPages } from './pages.ts';
import { readSite } from './read-run.ts';
import { SearchIndex } from './search-index.ts';
import { SEARCH_SCRIPT } from './search-script.ts';
import { STYLE } from './style.ts';

const FOLDERS = ['pages', 'search', LISTINGS_FOLDER];

export interface SiteRequest {
  /** Absolute. By default `.site` in the run's root, which git ignores. */
  out?: string;
  /** Where the project's files are on the web, for a site that is published without them. */
  sourceUrl?: string;
}

export interface BuiltSite extends Counts {
  index: string;
  pages: number;
  /** The sources that the site holds a copy of. */
  listings: number;
}

/** Only a folder that is empty, or that an earlier build made, is written to. */
function prepare(out: string): void {
  if (existsSync(out) && !statSync(out).isDirectory()) throw new Refusal(`${out} is a file. Give --out a folder.`);
  if (!existsSync(join(out, SITE_MARKER)) && listFolder(out).some((name) => name !== '.git')) {
    throw new Refusal(`${out} holds files that are not a stoa site. Give --out an empty or a new folder.`);
  }
  writeAtomic(join(out, SITE_MARKER), `Made by \`stoa learn site\`. Each build replaces ${FOLDERS.join('/, ')}/.\n`);
  for (const folder of FOLDERS) {
    removePath(join(out, folder));
    makeFolder(join(out, folder));
  }
}

export async function buildSite(run: Run, request: SiteRequest, context: ToolContext): Promise<BuiltSite> {
  const { root } = run.project;
  const { sourceUrl } = request;
  const out = request.out ? realPath(request.out) : resolveInside(root, `${run.root}/.site`);
  const { site, codebase } = await readSite(run, context);
  const draw = await loadDiagramRenderer();
  prepare(out);
  const write = (name: string, content: string): void => {
    refuseLinks(join(out, name));
    writeFileSync(join(out, name), content);
  };
  if (!request.out) write('.gitignore', '*\n');

  const system = run.config.mode === 'understand' ? codebase : undefined;
  const copied = sourceUrl
    ? []
    : (system?.files ?? []).filter(({ path, secret }) => !secret && site.bySource.has(path));
  const listed = new Set(copied.map(({ path }) => path).filter((path) => canBeListed(root, path)));
  const links = new SiteLinks(site, listed, { root, out, sourceUrl });
  const places = system && new Places(system, run.base);
  const artifacts = new Artifacts(run, links, draw, places);
  const overview =
    system &&
    new Overview(
      site,
      mapSystem(system, (path) => site.bySource.has(path)),
      links,
      draw,
    );
  const search = new SearchIndex();
  let pages = 0;
  // A folder was made before its children, and shows their summaries.
  for (const [done, node] of site.nodes.toReversed().entries()) {
    if (done % 100 === 0) {
      context.progress('Writing pages', done, site.nodes.length);
      await setImmediate(undefined, { signal: context.signal });
    }
    const { body, summary, words } = artifacts.render(node);
    node.summary = summary;
    if (node.item) search.add(node.id, node.path, summary, words);
    const isHome = node === site.root;
    const content =
      isHome && overview ? homeContent(site, overview, artifacts.renderSections) : [body, overview?.parts(node)];
    const files =
      isHome || node.children.length > 0
        ? folderPages(site, node, content, links)
        : [filePage(site, node, body, links, places?.symbolsOf(node.path))];
    if (isHome) {
      write('index.html', asFirstPage(files[0]?.[1] ?? ''));
      files.push(...coveragePages(site), ...(overview?.hasFlowsPage ? flowPages(site, overview) : []));
    }
    for (const [name, markup] of files) write(join('pages', name), markup);
    if (listed.has(node.path)) write(join(LISTINGS_FOLDER, hrefOf(node.id)), listingPage(site, node, root, links));
    pages += files.length;
  }
  for (const [name, script] of search.files()) write(name, script);
  write('site.css', STYLE);
  write('search.js', SEARCH_SCRIPT);
  return { index: join(out, 'index.html'), pages, listings: listed.size, ...site.root.counts };
}
