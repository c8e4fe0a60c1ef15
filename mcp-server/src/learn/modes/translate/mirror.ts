// A tree of sources and the tree of their translations. All paths are absolute.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { isMarkdown, splitAddress } from '../../../code/markdown/address.ts';
import { isInside, relativeTo } from '../../../platform/paths.ts';
import { CONFIG_FILE } from '../../model/paths.ts';
import type { Surroundings } from './check/links.ts';
import { PageTree } from './page-tree.ts';

export function filesUnder(folder: string, wanted: (name: string) => boolean, except?: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return wanted(entry.name) && (entry.isFile() || isFile(path)) ? [path] : [];
      // A run's record often lies among the sources, in docs/learn.
      const isForeign = /^(\.git|node_modules)$/.test(entry.name) || existsSync(join(path, CONFIG_FILE));
      return isForeign || path === except ? [] : filesUnder(path, wanted, except);
    })
    .sort();
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** The two trees that a pair of files mirror: `docs/a/b.md` and `ja/a/b.md` give `docs` and `ja`. */
function rootsOf(source: string, target: string): [string, string] | undefined {
  if (basename(source) !== basename(target)) return undefined;
  const parents: [string, string] = [dirname(source), dirname(target)];
  return parents.some((folder) => existsSync(join(folder, '.git'))) ? parents : (rootsOf(...parents) ?? parents);
}

export class Mirror {
  readonly tree: PageTree;
  private readonly roots: [string, string] | undefined;
  private listed?: string[];
  private linkers?: ReturnType<PageTree['likelyLinkers']>;

  constructor(
    private readonly request: { source: string; target: string },
    readonly folders: boolean,
    private readonly cwd: string,
  ) {
    const { source, target } = request;
    this.roots = folders ? [source, target] : rootsOf(source, target);
    const bounds = this.roots ?? [];
    const isSource = (path: string): boolean => this.counterpart(path) !== undefined && isFile(path);
    const counterpart = (path: string): string | undefined => this.counterpart(path);
    this.tree = new PageTree({ root: bounds[0] ?? dirname(source), bounds, isSource, counterpart });
  }

  counterpart(path: string): string | undefined {
    if (path === this.request.source) return this.request.target;
    const [from, to] = this.roots ?? [];
    return from && to && isInside(from, path) ? join(to, relative(from, path)) : undefined;
  }

  sources(): string[] {
    this.listed ??= this.roots ? filesUnder(this.roots[0], isMarkdown, this.roots[1]) : [];
    return this.listed;
  }

  /** A source that links to the id, unless its own translation has moved on to a new one. */
  private linkerOf(page: string, id: string): string | undefined {
    this.linkers ??= this.tree.likelyLinkers(this.sources());
    for (const from of this.linkers.get(page)?.get(id) ?? []) {
      const source = this.tree.neighbour(from);
      const link = source && this.tree.linksToIds(from, source).find((each) => each.to === page && each.id === id);
      if (!link) continue;
      const translatedPath = this.counterpart(from) ?? from;
      const translated = this.tree.neighbour(translatedPath);
      if (!translated) return `${relativeTo(this.cwd, from)}:${link.line}`;
      const kept = translated.links.find(({ value }) => {
        const { path, fragment } = splitAddress(value);
        return fragment === id && this.tree.locate(from, path) === page;
      });
      if (kept) return `${relativeTo(this.cwd, translatedPath)}:${kept.line}`;
    }
    return undefined;
  }

  around(sourcePath: string, targetPath: string): Surroundings {
    return {
      sourcePath,
      targetPath,
      counterpart: (path) => this.counterpart(path),
      linked: (path) => this.tree.linked(sourcePath, path),
      linkerOf: (id) => this.linkerOf(sourcePath, id),
      checksLinkedPages: !this.folders,
    };
  }
}
