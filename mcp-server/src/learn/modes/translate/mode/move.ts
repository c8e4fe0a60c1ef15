// Where the addresses in a source must lead from its translation.
import { existsSync } from 'node:fs';
import { isMarkdown } from '../../../../code/markdown/address.ts';
import { isInside, relativeTo } from '../../../../platform/paths.ts';
import type { Site } from '../../../generators/site.ts';
import type { Work } from '../../../model/mode.ts';
import type { Section } from '../markdown/page.ts';
import type { PageTree } from '../page-tree.ts';
import type { Move } from '../rebase.ts';
import { absolute, hostSiteOf, optionsOf, placingOf } from './places.ts';

const PAGE_ENDINGS = ['.md', '.mdx', '/index.md', '/index.mdx'];
const MODULE_ENDINGS = ['.js', '.jsx', '.ts', '.tsx'];

function existsWith(place: string, endings: string[]): boolean {
  return endings.some((ending) => existsSync(place.replace(/\.html$/, '') + ending));
}

/** Whether the site itself finds what an address among its pages means, in whatever language it is built. */
function isLeftToSite(keeps: Site['keeps'], place: string): boolean {
  if (keeps === 'all' || keeps === 'none') return keeps === 'all';
  return isMarkdown(place) ? keeps === 'pages' : existsWith(place, PAGE_ENDINGS);
}

export function moveOf({ run, entry, manifest }: Work, tree: PageTree): Move {
  const [sourcePath, targetPath] = [absolute(run, entry.path), absolute(run, entry.targets[0] ?? '')];
  const site = hostSiteOf(run);
  return {
    sourcePath,
    targetPath,
    destination(place) {
      if (site && isInside(tree.layout.root, place) && isLeftToSite(site.keeps, place)) return undefined;
      if (tree.sourceAt(place)) return tree.layout.counterpart(place);
      return existsSync(place) || existsWith(place, [...PAGE_ENDINGS, ...MODULE_ENDINGS]) ? place : undefined;
    },
    localize(url, path) {
      if (!site?.prefixesLinks || optionsOf(run).links !== 'localized' || !tree.locate(sourcePath, path)) return url;
      const rest = url.startsWith(`/${site.defaultLanguage}/`) ? url.slice(site.defaultLanguage.length + 1) : url;
      const prefix = `/${placingOf(run).layout.spec.language}`;
      return rest.startsWith(`${prefix}/`) ? rest : prefix + rest;
    },
    // A link that was added after the page that it names had been accepted without that id.
    newId(path, id) {
      const file = tree.locate(sourcePath, path);
      const accepted = file && manifest.byPath(relativeTo(run.project.root, file))?.mark === '[x]';
      const other = accepted ? tree.linked(sourcePath, path) : undefined;
      if (!other || other.target.anchors.has(id)) return undefined;
      return other.target.sections[other.source.sections.indexOf(other.source.anchors.get(id) as Section)]?.heading?.id;
    },
  };
}
