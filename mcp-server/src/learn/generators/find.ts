// Which site a project has, and which of its folders a page or a scope belongs to.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isWithin } from '../../code/files/path-math.ts';
import { listFolder } from '../../platform/files.ts';
import { relativeTo } from '../../platform/paths.ts';
import { readHugo } from './hugo.ts';
import { readDocusaurus, readStarlight, readVitePress } from './javascript.ts';
import { readMkDocs } from './mkdocs.ts';
import { type Site, SiteFolder, type SiteSection } from './site.ts';

const READERS = [readDocusaurus, readStarlight, readVitePress, readMkDocs, readHugo];
const USUAL_FOLDERS = ['', 'docs', 'doc', 'documentation', 'website', 'site', 'www', 'apps/docs', 'packages/docs'];

/** The folder or file that a glob starts from. */
function fixedPart(term: string): string {
  return term.replace(/(^|\/)[^/]*[*?{=].*$/s, '').replace(/^\.$|\/$/, '');
}

export function scopePlaces(scope: string[]): string[] {
  return scope.filter((term) => !term.startsWith('!')).map(fixedPart);
}

/** The sites in the usual folders and above `places`, the innermost first. Paths are from `root`. */
export function findSites(root: string, places: string[] = []): Site[] {
  const above = places.flatMap((place) => place.split('/').map((_, at, steps) => steps.slice(0, at + 1).join('/')));
  return [...new Set([...above, ...USUAL_FOLDERS])]
    .sort((a, b) => b.length - a.length)
    .flatMap((path) => {
      const folder = new SiteFolder(root, path, listFolder(join(root, path)));
      return READERS.flatMap((read) => read(folder) ?? []);
    });
}

/** The site that would publish a folder. Letter case is ignored, as some systems do. */
export function publisherOf(root: string, folder: string): Site | undefined {
  if (/(^|\/)\./.test(folder)) return undefined;
  return findSites(root).find(({ published }) =>
    published.some((top) => isWithin(top.toLowerCase(), folder.toLowerCase())),
  );
}

/** The first section of a site that the scope lies in, or else reaches into. */
export function findSection(
  root: string,
  scope: string[],
  language: string,
): { site: Site; section: SiteSection } | undefined {
  const places = scopePlaces(scope);
  const found = findSites(root, places).flatMap((site) =>
    site.sections(language).flatMap((section) => {
      const isUsable = !section.sourceRoot.startsWith('..') && existsSync(join(root, section.sourceRoot));
      return isUsable ? { site, section } : [];
    }),
  );
  return (
    found.find(({ section }) => places.some((place) => isWithin(section.sourceRoot, place))) ??
    found.find(({ section }) => places.some((place) => isWithin(place, section.sourceRoot)))
  );
}

/**
 * The site of a page or a folder of pages, both paths being absolute. Pages outside a site's folders, such as a
 * README, are not its own, unless it has no such folder.
 */
export function siteOf(projectRoot: string, path: string): Site | undefined {
  let root = projectRoot;
  if (relativeTo(root, path).startsWith('..')) {
    for (root = path; !existsSync(join(root, '.git')) && dirname(root) !== root; ) root = dirname(root);
  }
  const place = relativeTo(root, path);
  const sites = findSites(root, [place]);
  return (
    sites.find(({ published }) => published.some((top) => isWithin(top, place))) ??
    sites.find(({ published }) => published.some((top) => isWithin(place, top) || !existsSync(join(root, top))))
  );
}
