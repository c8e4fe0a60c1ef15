import { builtinModules } from 'node:module';
import { join } from 'node:path';
import { asRecord, memoized, stringsIn } from '../../../platform/collections.ts';
import { relativeTo } from '../../../platform/paths.ts';
import { folderOf, nameOf, upwardFrom, within } from '../../files/path-math.ts';
import type { ImportFact, Target } from '../language.ts';
import type { ProjectView } from '../project-view.ts';
import type { Package, Packages } from './packages.ts';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.vue', '.svelte', '.d.ts'];
const SCRIPT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
const BUILD_FOLDER =
  /^(?:dist|build|lib|out|es|esm|cjs|types|\.output)\/(?:(?:esm?|cjs|types|umd|commonjs|prod|dev)\/)?/;
const BUILTIN = new Set(builtinModules);

type PathsMatcher = (specifier: string) => string[];

function isConfig(path: string): boolean {
  return /(^|\/)[jt]sconfig[\w.-]*\.json$/.test(path);
}

/** The targets of `key` in an `exports` or `imports` map, under every condition: any of them may be the one in use. */
function mapped(map: unknown, key: string): string[] {
  const entries = Object.entries(asRecord(map)).filter(([pattern]) => /^[.#]/.test(pattern));
  if (entries.length === 0) return key === '.' ? stringsIn(map) : [];
  return entries.flatMap(([pattern, value]) => {
    const [before = '', after] = pattern.split('*');
    if (after === undefined) return pattern === key ? stringsIn(value) : [];
    if (!key.startsWith(before) || !key.endsWith(after)) return [];
    return stringsIn(value).map((target) =>
      target.split('*').join(key.slice(before.length, key.length - after.length)),
    );
  });
}

export class Resolver {
  private readonly known = new Map<string, Target[]>();
  /** The nearest folder with a manifest or compiler settings. Only a path means something else further down. */
  private readonly settingsAt: (folder: string) => string = memoized((folder) =>
    !folder || this.project.inFolder(folder).some((path) => isConfig(path) || nameOf(path) === 'package.json')
      ? folder
      : this.settingsAt(folderOf(folder)),
  );

  private constructor(
    private readonly project: ProjectView,
    private readonly packages: Packages,
    private readonly matchersAt: (folder: string) => PathsMatcher[],
  ) {}

  static async create(project: ProjectView, packages: Packages): Promise<Resolver> {
    const mayAlias = project
      .under('')
      .some((path) => isConfig(path) && /"(paths|baseUrl|extends)"/.test(project.read(path)));
    const library = mayAlias ? await import('get-tsconfig') : undefined;
    const matcherOf = (config: string): PathsMatcher | [] => {
      const path = join(project.root, config);
      try {
        const match = library?.createPathsMatcher({ path, config: library.parseTsconfig(path) });
        return match ? (specifier) => match(specifier).map((found) => relativeTo(project.root, found)) : [];
      } catch {
        // It extends a package that is not installed. Its aliases are then found by their ends.
        return [];
      }
    };
    const matchersAt: (folder: string) => PathsMatcher[] = memoized((folder) => [
      ...project.inFolder(folder).filter(isConfig).flatMap(matcherOf),
      ...(folder ? matchersAt(folderOf(folder)) : []),
    ]);
    return new Resolver(project, packages, matchersAt);
  }

  resolve(from: string, { specifier }: Pick<ImportFact, 'specifier'>): Target[] {
    const folder = folderOf(from);
    const key = `${/(^|!)[./]/.test(specifier) ? folder : this.settingsAt(folder)}\0${specifier}`;
    const targets = this.known.get(key) ?? this.search(from, specifier.replace(/^.*!|\?.*$/g, ''));
    this.known.set(key, targets);
    return targets;
  }

  /** A string that may be a specifier, in a settings file, a page or a language that is not analysed. */
  mention(from: string, token: string): Target[] {
    if (token.includes('*')) return [];
    if (!token.includes('/')) return this.byHandlerName(token);
    const isPath = /^(\.\.?|[@~]|\$lib)\//.test(token);
    const handler = this.handlerFile(from, token);
    if (handler) return [{ file: handler, whole: true }];
    if (this.project.languageOf(from) && !isPath && this.project.isSource(from)) return [];
    const bases = isPath ? [] : [folderOf(from), this.packages.around(from).folder];
    const files = bases.flatMap((base) => this.withExtension(within(base, token)) ?? []);
    const specifier = token.replace(/:[\w$]+$/, '');
    const isSpecifier = isPath || token[0] === '@' || this.packages.byName.has(token.slice(0, token.indexOf('/')));
    const targets =
      files.length > 0 || !isSpecifier ? files.map((file) => ({ file })) : this.resolve(from, { specifier });
    // In a string, `@scope/name` is far more often a package than an alias that only its last word gives away.
    const isPackageName = /^@[\w-]+\/[\w.-]+$/.test(specifier) && this.exactly(from, specifier).length === 0;
    const likely = targets.filter(({ file }) => !isPackageName || file.includes(specifier.slice(1)));
    return likely.filter(({ file }) => this.project.languageOf(file)).map((target) => ({ ...target, whole: true }));
  }

  /** `src/handler.main` is how a serverless platform names a file and its export. */
  private handlerFile(from: string, token: string): string | undefined {
    const [, path, name] = /^([\w./-]+)\.(\w+)$/.exec(token) ?? [];
    if (!path) return undefined;
    const files = upwardFrom(folderOf(from)).flatMap((base) => this.withExtension(within(base, path)) ?? []);
    return files.find((file) => {
      const { symbols = [], uses = '', imports = [] } = this.project.analyses.get(file) ?? {};
      const isPassedOn = imports.some(({ passesOn }) => passesOn);
      return (
        isPassedOn ||
        name === 'default' ||
        name === 'handler' ||
        uses.includes('exports') ||
        symbols.some((symbol) => symbol.name === name)
      );
    });
  }

  /** `charge.run`, from a folder that is given elsewhere. */
  private byHandlerName(token: string): Target[] {
    const [, stem = '', name] = /^([\w-]+)\.(\w+)$/.exec(token) ?? [];
    const offers = (file: string): boolean =>
      !!this.project.analyses.get(file)?.symbols.some(({ exportedAs }) => exportedAs?.includes(name ?? ''));
    return this.project
      .endingIn(stem)
      .flatMap((file) => (name !== 'default' && offers(file) ? { file, guess: true } : []));
  }

  /** The source of a path that a package's manifest gives, which often names built output. */
  sourcesOf({ folder }: Package, path: string): string[] {
    const inside = within('', path);
    const unbuilt = inside.replace(BUILD_FOLDER, '');
    const places = [
      ...(unbuilt === inside ? [] : [`src/${unbuilt}`, `source/${unbuilt}`, `lib/${unbuilt}`, unbuilt]),
      inside,
      `src/${inside}`,
    ];
    for (const place of places) {
      const files = this.at(within(folder, place));
      if (files.length > 0) return files;
    }
    return [];
  }

  private withExtension(path: string): string | undefined {
    const stem = path.replace(SCRIPT_EXTENSION, '');
    if (this.project.files.has(path)) return path;
    const extension = EXTENSIONS.find((each) => this.project.files.has(stem + each));
    return extension && stem + extension;
  }

  private at(path: string): string[] {
    if (path.includes('*')) {
      const patterns = [path, `${path.replace(SCRIPT_EXTENSION, '')}.*`];
      const files = new Set(patterns.flatMap((pattern) => this.project.matching(pattern)));
      return [...files].filter((file) => this.project.languageOf(file));
    }
    const file = this.withExtension(path) ?? this.withExtension(within(path, 'index'));
    return file ? [file] : [];
  }

  private inPackage(found: Package, subpath: string): string[] {
    const { exports, source, module, main } = found.manifest;
    const fallbacks = subpath === '.' ? [...stringsIn([source, module, main]), 'index'] : [subpath];
    const exported = mapped(exports, subpath).flatMap((path) => this.sourcesOf(found, path));
    return [...new Set(exported.length > 0 ? exported : fallbacks.flatMap((path) => this.sourcesOf(found, path)))];
  }

  private search(from: string, specifier: string): Target[] {
    const files = this.exactly(from, specifier);
    if (files.length > 0) return files.map((file) => ({ file }));
    const name = /^(@[^/]+\/)?[^/]*/.exec(specifier)?.[0] ?? '';
    const isForeign = specifier.includes(':') || BUILTIN.has(name) || this.packages.around(from).dependencies.has(name);
    if (specifier.startsWith('.') || (isForeign && !this.packages.byName.has(name))) return [];
    return this.byUnknownAlias(from, specifier);
  }

  private exactly(from: string, specifier: string): string[] {
    const [folder, own] = [folderOf(from), this.packages.around(from)];
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const path = within(folder, specifier);
      const files = this.at(path);
      if (files.length > 0) return files;
      const owner = this.packages.around(`${path}/`);
      return owner.folder === path
        ? this.inPackage(owner, '.')
        : this.sourcesOf(owner, path.slice(owner.folder.length).replace(/^\//, ''));
    }
    const candidates = this.matchersAt(folder).flatMap((match) => match(specifier));
    if (specifier.startsWith('/')) candidates.push(...upwardFrom(folder).map((base) => within(base, specifier)));
    // An import takes the first of an alias's targets, and a glob takes them all.
    const matches = specifier.includes('*') ? candidates.flatMap((candidate) => this.at(candidate)) : [];
    if (matches.length > 0) return [...new Set(matches)];
    for (const candidate of candidates) {
      const files = this.at(candidate);
      if (files.length > 0) return files;
    }
    if (specifier.startsWith('#'))
      return mapped(own.manifest.imports, specifier).flatMap((path) => this.sourcesOf(own, path));
    const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const workspace = this.packages.byName.get(name);
    return workspace ? this.inPackage(workspace, `.${subpath}`) : [];
  }

  /** Bundlers define aliases in code. The usual ones stand for `src`; for the rest, the end of the path must do. */
  private byUnknownAlias(from: string, specifier: string): Target[] {
    const { folder } = this.packages.around(from);
    const rest = specifier.replace(/^(?:[@~#$]|~~|@@)\/|^[@~#$]/, '');
    const usual = ['src', '', 'app']
      .map((base) => this.at(within(folder, within(base, rest))))
      .find((files) => files.length > 0);
    if (usual) return usual.map((file) => ({ file }));
    const path = rest.replace(/\.\w+$/, '');
    for (const tail of [path, path.replace(/^[^/]*\//, '')]) {
      const files = [...this.project.endingIn(tail), ...this.project.endingIn(`${tail}/index`)];
      if (files.length > 0) return files.map((file) => ({ file, guess: files.length > 1 || !specifier.includes('/') }));
    }
    return [];
  }
}
