import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../platform/errors.ts';
import { listFolder, makeFolder, readText, refuseLinks, removePath, writeAtomic } from '../../platform/files.ts';
import { type HtmlValue, html } from '../../platform/html.ts';
import { realPath, relativeTo, resolveInside } from '../../platform/paths.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { SITE_MARKER } from '../model/paths.ts';
import type { Run } from '../model/run.ts';
import { asFirstPage, hrefOf } from './layout.ts';
import type { Counts, Node, Site } from './model.ts';
import { type Links, type Note, renderNote } from './note.ts';
import { coveragePages, nodePages } from './pages.ts';
import { readSite } from './read-run.ts';
import { SearchIndex } from './search-index.ts';
import { SEARCH_SCRIPT } from './search-script.ts';
import { STYLE } from './style.ts';

const MAX_ARTIFACT_MB = 16;

export interface SiteRequest {
  /** Absolute. By default `.site` in the run's root, which git ignores. */
  out?: string;
  /** Where the project's files are on the web, for a site that is published without them. */
  sourceUrl?: string;
}

export interface BuiltSite extends Counts {
  index: string;
  pages: number;
}

/** Only a folder that is empty, or that an earlier build made, is written to. */
function prepare(out: string): void {
  if (existsSync(out) && !statSync(out).isDirectory()) throw new Refusal(`${out} is a file. Give --out a folder.`);
  if (!existsSync(join(out, SITE_MARKER)) && listFolder(out).some((name) => name !== '.git')) {
    throw new Refusal(`${out} holds files that are not a stoa site. Give --out an empty or a new folder.`);
  }
  writeAtomic(join(out, SITE_MARKER), 'Made by `stoa learn site`, which replaces pages/ and search/ at each build.\n');
  for (const folder of ['pages', 'search']) {
    removePath(join(out, folder));
    makeFolder(join(out, folder));
  }
}

function linksOf(site: Site, root: string, out: string, sourceUrl?: string): Links {
  const encode = (path: string): string => path.split('/').map(encodeURIComponent).join('/');
  const base = sourceUrl?.replace(/\/$/, '') ?? encode(relativeTo(join(out, 'pages'), root));
  return {
    page(path) {
      const node =
        site.byTarget.get(path) ??
        site.bySource.get(path) ??
        (path.includes('/') ? site.bySource.get(`${path}/`) : undefined);
      return node && hrefOf(node.id);
    },
    file: (path) => `${base}/${encode(path)}`,
  };
}

function notesOf({ project: { root } }: Run, node: Node, links: Links): (Note & { target: string })[] {
  return (node.item?.targets ?? []).flatMap((target) => {
    const path = resolveInside(root, target);
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found?.isFile()) return [];
    if (found.size <= MAX_ARTIFACT_MB * 2 ** 20)
      return { target, ...renderNote(readText(path) ?? '', target, node.path, links) };
    const body = html`<p><a href="${links.file(target)}">${target}</a> is over ${MAX_ARTIFACT_MB} MB, so it is not shown or searched.</p>`;
    return { target, body, summary: '', words: '' };
  });
}

function bodyOf(run: Run, { item }: Node, notes: ReturnType<typeof notesOf>): HtmlValue {
  if (item && notes.length === 0) return html`<p class="muted">Nothing has been written for it yet.</p>`;
  const earlier = item?.state === 'open' && html`<p class="remark open">This is an earlier or a rejected draft.</p>`;
  return [
    earlier,
    notes.map(({ target, body }) => [run.config.mode === 'transform' && html`<h2>${target}</h2>`, body]),
  ];
}

export async function buildSite(run: Run, request: SiteRequest, context: ToolContext): Promise<BuiltSite> {
  const { root } = run.project;
  const out = request.out ? realPath(request.out) : resolveInside(root, `${run.root}/.site`);
  const site = await readSite(run, context);
  prepare(out);
  const write = (name: string, content: string): void => {
    refuseLinks(join(out, name));
    writeFileSync(join(out, name), content);
  };
  if (!request.out) write('.gitignore', '*\n');
  const links = linksOf(site, root, out, request.sourceUrl);
  const search = new SearchIndex();
  let pages = 0;
  // A folder was made before its children, and shows their summaries.
  for (const [done, node] of site.nodes.toReversed().entries()) {
    if (done % 100 === 0) {
      context.progress('Writing pages', done, site.nodes.length);
      await setImmediate(undefined, { signal: context.signal });
    }
    const notes = notesOf(run, node, links);
    node.summary = notes[0]?.summary ?? '';
    if (node.item) search.add(node.id, node.path, node.summary, notes.map(({ words }) => words).join('\n'));
    const files = nodePages(site, node, bodyOf(run, node, notes), links);
    if (node === site.root) {
      write('index.html', asFirstPage(files[0]?.[1] ?? ''));
      files.push(...coveragePages(site));
    }
    for (const [name, markup] of files) write(join('pages', name), markup);
    pages += files.length;
  }
  for (const [name, script] of search.files()) write(name, script);
  write('site.css', STYLE);
  write('search.js', SEARCH_SCRIPT);
  return { index: join(out, 'index.html'), pages, ...site.root.counts };
}
