// A tree of sources and the tree of their translations. All paths are absolute.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isWithin, withoutExtension } from '../../../code/files/path-math.ts';
import { isMarkdown, splitAddress } from '../../../code/markdown/address.ts';
import { asRecord } from '../../../platform/collections.ts';
import { relativeTo } from '../../../platform/paths.ts';
import type { Project } from '../../../platform/project.ts';
import { siteOf } from '../../generators/find.ts';
import { isUsualLanguage } from '../../generators/languages.ts';
import { isRunPage } from '../../queue/scope/run-pages.ts';
import { listRuns } from '../../queue/store/locate.ts';
import type { Surroundings } from './check/links.ts';
import { isPattern, Layout } from './layout.ts';
import { PageTree } from './page-tree.ts';

export function filesUnder(folder: string, wanted: (name: string) => boolean, except?: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return wanted(entry.name) && (entry.isFile() || isFile(path)) ? [path] : [];
      return /^(\.git|\.stoa|node_modules)$/.test(entry.name) || path === except
        ? []
        : filesUnder(path, wanted, except);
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

/** The source root and the pattern that a request implies. Two files may imply none. */
function placesOf({ source, target }: Pairing): [sourceRoot: string, pattern: string] | undefined {
  if (isPattern(target)) return [source, target];
  if (!isFile(source)) return [source, join(target, '@path')];
  const roots = rootsOf(source, target);
  if (roots) return [roots[0], join(roots[1], '@path')];
  const stem = withoutExtension(source);
  return target.startsWith(`${stem}.`)
    ? [dirname(source), join(dirname(source), `@stem${target.slice(stem.length)}`)]
    : undefined;
}

export interface Pairing {
  source: string;
  /** A file, a folder, or a pattern with `@path` or `@stem`. */
  target: string;
  language?: string;
  /** All that are being checked. */
  languages?: string[];
}

export class Mirror {
  readonly tree: PageTree;
  readonly folders: boolean;
  private readonly layout: Layout | undefined;
  private listed?: string[];
  private linkers?: ReturnType<PageTree['likelyLinkers']>;

  constructor(
    private readonly request: Pairing,
    private readonly project: Project,
    private readonly cwd: string,
  ) {
    const { source } = request;
    const site = siteOf(project.root, source);
    const places = placesOf(request);
    const [sourceRoot, pattern] = places?.map((path) => relativeTo(project.root, path)) ?? [];
    const language = request.language ?? pattern?.split(/[/.]/).findLast(isUsualLanguage) ?? '';
    const languages = {
      language,
      sourceLanguage: site?.defaultLanguage,
      languages: [...(site?.languages ?? []), ...(request.languages ?? [])],
    };
    this.layout =
      pattern === undefined
        ? undefined
        : new Layout({ root: project.root, sourceRoot: sourceRoot ?? '', pattern, ...languages });
    this.folders = !isFile(source);
    const bounds = places ? [places[0], this.targetFolder] : [];
    const isSource = (path: string): boolean => this.counterpart(path) !== undefined && isFile(path);
    const counterpart = (path: string): string | undefined => this.counterpart(path);
    this.tree = new PageTree({ root: bounds[0] ?? dirname(source), bounds, site, isSource, counterpart });
  }

  /** The folder that holds every translation. */
  private get targetFolder(): string {
    return resolve(this.project.root, this.layout?.glob.replace(/[^/]*\*\*.*/s, '') ?? '');
  }

  counterpart(path: string): string | undefined {
    if (path === this.request.source && !this.folders) return this.request.target;
    const target = this.layout?.targetOf(relativeTo(this.project.root, path));
    return target === undefined ? undefined : resolve(this.project.root, target);
  }

  /** The pages of the source tree, without translations and the records of learn runs, which often lie among them. */
  sources(): string[] {
    const { layout, project } = this;
    if (this.listed || !layout) return this.listed ?? [];
    const top = resolve(project.root, layout.spec.sourceRoot);
    const runs = listRuns(project);
    const outputs = runs.flatMap(({ base, config }) => {
      const { outputRoot } = asRecord(config.options);
      return typeof outputRoot === 'string' &&
        isWithin(base, outputRoot) &&
        !isWithin(outputRoot, layout.spec.sourceRoot)
        ? outputRoot
        : [];
    });
    this.listed = filesUnder(top, isMarkdown, this.targetFolder).filter((file) => {
      const path = relativeTo(project.root, file);
      return !isRunPage(path, runs) && !outputs.some((folder) => isWithin(folder, path)) && !layout.languageOf(path);
    });
    return this.listed;
  }

  /** The files that stand where a translation would, and translate no source. */
  strays(): string[] {
    const { layout, project, targetFolder } = this;
    if (!layout || !existsSync(targetFolder)) return [];
    const known = new Set(this.sources().flatMap((path) => [path, this.counterpart(path)]));
    const isInPlace = (path: string): boolean =>
      !isPattern(this.request.target) || layout.languageOf(relativeTo(project.root, path)) === layout.spec.language;
    return filesUnder(targetFolder, isMarkdown, this.request.source).filter(
      (path) => !known.has(path) && isInPlace(path),
    );
  }

  /** A source that links to the id, unless its own translation has moved on to a new one. */
  private linkerOf(page: string, id: string): ReturnType<Surroundings['linkerOf']> {
    let untranslated: ReturnType<Surroundings['linkerOf']>;
    this.linkers ??= this.tree.likelyLinkers(this.sources());
    for (const from of this.linkers.get(page)?.get(id) ?? []) {
      const source = this.tree.neighbour(from);
      const link = source && this.tree.linksToIds(from, source).find((each) => each.to === page && each.id === id);
      if (!link) continue;
      const translatedPath = this.counterpart(from) ?? from;
      const translated = this.tree.neighbour(translatedPath);
      if (!translated) untranslated ??= { where: `${relativeTo(this.cwd, from)}:${link.line}`, isUntranslated: true };
      const kept = translated?.links.find(({ value }) => {
        const { path, fragment } = splitAddress(value);
        return fragment === id && this.tree.locate(from, path) === page;
      });
      if (kept) return { where: `${relativeTo(this.cwd, translatedPath)}:${kept.line}` };
    }
    return untranslated;
  }

  around(sourcePath: string, targetPath: string): Surroundings {
    return {
      sourcePath,
      targetPath,
      sourceRoot: this.tree.layout.root,
      counterpart: (path) => this.counterpart(path),
      linked: (path) => this.tree.linked(sourcePath, path),
      leadsToPage: (path) => this.tree.leadsToPage(sourcePath, path),
      linkerOf: (id) => this.linkerOf(sourcePath, id),
      checksLinkedPages: !this.folders,
      site: this.tree.layout.site,
    };
  }
}
