// Pages that link to one another, and where their translations are. All paths are absolute.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import {
  isExternal,
  isMarkdown,
  isRelative,
  resolveFrom,
  splitAddress,
  withoutLanguage,
} from '../../../code/markdown/address.ts';
import { MarkdownError } from '../../../code/markdown/parse.ts';
import { decodeExactText, NOT_UTF8 } from '../../../platform/encoding.ts';
import { readText } from '../../../platform/files.ts';
import { isInside, realPath } from '../../../platform/paths.ts';
import { toLf } from '../../../platform/text.ts';
import type { IdStyle, Site } from '../../generators/site.ts';
import type { Dialect } from './markdown/dialect.ts';
import type { Page } from './markdown/page.ts';
import { tryReadPage } from './markdown/read-page.ts';

const MAX_PAGE_MB = 16;
const KEPT_PAGES = 1000;
const PAGE_ENDINGS = ['.md', '.mdx', '/index.md', '/index.mdx', '/_index.md', '/README.md'];

/** A page in another encoding is refused: a site would show it garbled, and so would a model that reads it. */
export function readPageText(path: string): string | MarkdownError {
  const text = decodeExactText(readFileSync(path));
  if (text === null) return new MarkdownError(1, `it ${NOT_UTF8}`);
  return text.includes('\0') ? new MarkdownError(1, 'it is not text; save it as UTF-8') : toLf(text);
}

/** A translation is read in the dialect of its source. */
export function tryReadFile(path: string, dialect?: Dialect, ids?: IdStyle): Page | MarkdownError {
  if (statSync(path).size > MAX_PAGE_MB * 2 ** 20)
    return new MarkdownError(1, `it is over ${MAX_PAGE_MB} MB; split it`);
  const text = readPageText(path);
  if (text instanceof MarkdownError) return text;
  return tryReadPage(text, dialect ? [dialect] : { path }, ids);
}

export interface TreeLayout {
  /** The top of the sources. */
  root: string;
  /** No page outside these folders is read. */
  bounds: string[];
  site?: Site;
  isSource(path: string): boolean;
  counterpart(path: string): string | undefined;
}

export class PageTree {
  private readonly pages = new Map<string, Page | MarkdownError>();

  constructor(readonly layout: TreeLayout) {}

  read(path: string, dialect?: Dialect): Page | MarkdownError {
    const known = this.pages.get(path);
    if (known && (!dialect || (!(known instanceof MarkdownError) && known.dialect === dialect))) return known;
    const page = tryReadFile(path, dialect, this.layout.site?.ids);
    if (this.pages.size >= KEPT_PAGES) this.pages.clear();
    this.pages.set(path, page);
    return page;
  }

  /** A page that a link leads to. Its faults are not the linking page's, so it is simply absent if it has any. */
  neighbour(path: string | undefined): Page | undefined {
    if (!path || !isMarkdown(path) || !existsSync(path) || !statSync(path).isFile()) return undefined;
    if (!this.layout.bounds.some((folder) => isInside(realPath(folder), realPath(path)))) return undefined;
    const page = this.read(path);
    return page instanceof MarkdownError ? undefined : page;
  }

  /** The source page that an address leads to, as site generators resolve it: `a`, `a.html` and `a/` are `a.md`. */
  locate(from: string, path: string, exists = this.layout.isSource): string | undefined {
    if (path === '' || isExternal(path)) return undefined;
    const pageAt = (place: string): string | undefined => this.sourceAt(place, exists);
    // Many sites serve a.md as the folder a/, and their links climb out of it.
    if (isRelative(path))
      return pageAt(resolveFrom(from, path)) ?? (isMarkdown(path) ? undefined : pageAt(resolve(from, path)));
    // A site's root may be any folder above the page, such as `docs/`. The outermost wins.
    let site = this.layout.root;
    for (const step of ['', ...relative(site, dirname(from)).split(sep).filter(Boolean)]) {
      site = join(site, step);
      const page = pageAt(join(site, path)) ?? pageAt(join(site, withoutLanguage(path)));
      if (page) return page;
    }
    return undefined;
  }

  sourceAt(place: string, exists = this.layout.isSource): string | undefined {
    const stem = place.replace(/\.html$|[\\/]$/, '');
    const candidates = [place, ...PAGE_ENDINGS.map((ending) => join(stem + ending))];
    return candidates.find((candidate) => isMarkdown(candidate) && exists(candidate));
  }

  /** Whether an address leads to a source, or to a page that only the translation has. */
  leadsToPage(from: string, path: string): boolean {
    const { isSource, counterpart } = this.layout;
    return this.locate(from, path, (place) => isSource(place) || existsSync(counterpart(place) ?? '')) !== undefined;
  }

  /** The links of `from` that name an id on another source page. */
  linksToIds(from: string, page: Page): { to: string; id: string; line: number }[] {
    return page.links.flatMap(({ value, line }) => {
      const { path, fragment } = splitAddress(value);
      const to = fragment ? this.locate(from, path) : undefined;
      return to && to !== from ? [{ to, id: fragment, line }] : [];
    });
  }

  /** For each page, the ids that `sources` seem to link to, with those sources. Unparsed, so some may not. */
  likelyLinkers(sources: string[]): Map<string, Map<string, Set<string>>> {
    const linkers = new Map<string, Map<string, Set<string>>>();
    for (const from of sources) {
      if (statSync(from).size > MAX_PAGE_MB * 2 ** 20) continue;
      const text = readText(from) ?? '';
      for (const [, address = ''] of text.matchAll(/(?:\]\(<?|\]: *<?|=["'])([^\s()<>"'#]{1,500}#[^\s()<>"']+)/g)) {
        const { path, fragment } = splitAddress(address);
        const to = this.locate(from, path);
        if (!to || to === from) continue;
        const ids = linkers.get(to) ?? new Map<string, Set<string>>();
        linkers.set(to, ids.set(fragment, (ids.get(fragment) ?? new Set<string>()).add(from)));
      }
    }
    return linkers;
  }

  /** The page that an address leads to, with its translation, if both can be read. */
  linked(from: string, path: string): { source: Page; target: Page } | undefined {
    const file = this.locate(from, path);
    const target = file ? this.neighbour(this.layout.counterpart(file)) : undefined;
    const source = target && this.neighbour(file);
    return source && target && { source, target };
  }
}
