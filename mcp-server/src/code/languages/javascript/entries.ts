import { asRecord, groupBy, stringsIn } from '../../../platform/collections.ts';
import { below, folderOf, isWithin, nameOf, within } from '../../files/path-math.ts';
import type { Entry, FileGroup } from '../language.ts';
import type { ProjectView } from '../project-view.ts';
import { CONVENTIONAL_FOLDERS, FRAMEWORKS, type Framework, PLAIN_TOOLS } from './frameworks.ts';
import type { Package, Packages } from './packages.ts';
import type { Resolver } from './resolver.ts';

const MANIFEST_FIELDS = 'bin main module browser exports types typings source svelte unpkg'.split(' ');
const BY_PLACE: [files: RegExp, reason: string][] = [
  [/^(src\/)?(index|main|cli|server)\.[cm]?[jt]sx?$/, 'the usual name of an entry point'],
  [/\.d\.[cm]?ts$/, 'a declaration file, which the compiler loads'],
  [/^(netlify\/(edge-)?functions\/|supabase\/functions\/[^/]+\/index\.)/, 'a hosted function'],
];
const MAYBE_BY_PLACE: [files: RegExp, reason: string][] = [
  [/(^|\/)([\w-]*migrations?|seed(er)?s)\/|(^|\/)seed\.\w+$/, 'migrations and seeds are run by their tool'],
  [
    /^(?!src\/(routes|features|components|modules)\/)(.*\/)?(public|static|assets|www|wwwroot)\//,
    'it may be served as it is',
  ],
  [/^(src\/)?(app|sw|service-worker|worker(\/index)?)\.\w+$|^bin\//, 'it has the name of an entry point'],
  [/\.(config|conf)\.\w+$|(^|\/)knexfile\./, 'it may be the settings of a tool'],
];
const ONLY_DEFAULT = /^default$/;

interface InUse extends Framework {
  name: string;
  roots: string[];
}

function scriptsOf({ manifest }: Package): [name: string, words: string[]][] {
  return Object.entries(asRecord(manifest.scripts)).flatMap(([name, script]) =>
    String(script)
      .split(/&&|\|\||[;|]/)
      .map((command): [string, string[]] => [name, command.split(/[\s"'=]+/)]),
  );
}

function declared(resolver: Resolver, found: Package, isInternal: boolean): Entry[] {
  const manifestPath = within(found.folder, 'package.json');
  const entries = (paths: string[], reason: string, takes?: RegExp): Entry[] =>
    paths
      .flatMap((path) => resolver.sourcesOf(found, path.replace('*', '**')))
      .map((file) => ({ file, reason, whole: true, takes }));
  const scripts = scriptsOf(found).flatMap(([name, words]) => {
    if (!words.some((word) => /^(node|nodemon|tsx|ts-node[\w-]*|bun|babel-node|electron|pm2)$/.test(word))) return [];
    const paths = words.filter((word) => /^[\w.][\w./-]*$/.test(word));
    return entries(paths, `run by the "${name}" script of ${manifestPath}`);
  });
  const fields = MANIFEST_FIELDS.flatMap((field) => {
    const paths = stringsIn(found.manifest[field]).filter((path) => !(isInternal && path.includes('*')));
    return entries(paths, `"${field}" in ${manifestPath}`, isInternal ? ONLY_DEFAULT : undefined);
  });
  return [...fields, ...scripts];
}

function frameworksOf(project: ProjectView, found: Package, files: string[]): InUse[] {
  const dependencies = [...found.dependencies];
  return FRAMEWORKS.flatMap((framework): InUse | [] => {
    const name = dependencies.find((each) => framework.packages.test(each));
    if (!name) return [];
    const { command = name } = framework;
    const given = scriptsOf(found).flatMap(([, words]) =>
      words.includes(command) ? words.slice(words.indexOf(command) + 2) : [],
    );
    const roots = [
      found.folder,
      ...given.map((word) => within(found.folder, word)).filter((folder) => folder && project.under(folder).length > 0),
      ...files.filter((file) => nameOf(file).startsWith(`${command}.config.`)).map(folderOf),
    ];
    return { ...framework, name, roots: [...new Set(roots)] };
  });
}

function byFramework(frameworks: InUse[], file: string): Entry | undefined {
  for (const { name, roots, loads, autoImports, mayLoad, takes } of frameworks) {
    const inside = roots.filter((root) => isWithin(root, file));
    const paths = inside.map((root) => below(root, file).replace(/^src\//, ''));
    if (paths.some((path) => loads?.test(path))) return { file, reason: `loaded by ${name}`, whole: true, takes };
    if (paths.some((path) => autoImports?.test(path)))
      return { file, reason: `loaded by ${name}`, takes, autoImported: true };
    if (paths.some((path) => mayLoad?.test(path)))
      return { file, reason: `${name} may load it`, guess: true, whole: true };
  }
  return undefined;
}

/** The words in the names of a package's dependencies: `@acme/build-kit` gives `acme`, `build` and `kit`. */
function dependencyWords({ dependencies }: Package): Set<string> {
  return new Set([...dependencies].flatMap((name) => [name, ...name.split(/[@/-]/)]));
}

function byConvention(project: ProjectView, packages: Packages, found: Package, files: string[]): Entry[] {
  const frameworks = frameworksOf(project, found, files);
  const has = (name: string): boolean => project.files.has(within(found.folder, name));
  const hosted = has('vercel.json') || found.dependencies.has('@vercel/node') || found.dependencies.has('wrangler');
  // With no `exports` map, users of a published package may import any file at its top.
  const isOpen = packages.isLibrary(found) && !found.manifest.exports && !found.manifest.private;
  const isShared = !!(found.manifest.main ?? found.manifest.exports) && !found.manifest.private;
  const tools = dependencyWords(found);
  return files.flatMap((file): Entry | [] => {
    const path = below(found.folder, file);
    const loaded = byFramework(frameworks, file);
    // What a layer or a module of a framework offers, its users' code can use too.
    if (loaded?.autoImported && isShared) return { file, reason: loaded.reason, whole: true };
    if (loaded && !loaded.guess) return loaded;
    const reason = BY_PLACE.find(([places]) => places.test(path))?.[1];
    // A package that only its own workspace imports is entered through those imports.
    if (reason) return { file, reason, whole: true, takes: packages.isInternal(found) ? ONLY_DEFAULT : undefined };
    if (hosted && /^(api|functions)\//.test(path)) return { file, reason: 'a hosted function', whole: true };
    if (loaded) return loaded;
    const doubt = MAYBE_BY_PLACE.find(([places]) => places.test(path))?.[1];
    if (doubt) return { file, reason: doubt, guess: true };
    const { symbols, imports } = project.analyses.get(file) ?? {};
    const onlyForwards =
      symbols?.length === 0 && imports?.length === 1 && found.dependencies.has(imports[0]?.specifier ?? '');
    const isNamedForTool = tools.has(/^([\w-]+)\.[\w-]+(\.\w+|\/index\.\w+)$/.exec(path)?.[1] ?? '.');
    if (isNamedForTool || (onlyForwards && !path.includes('/')))
      return { file, reason: 'it may be the settings of a tool', guess: true };
    const isPublished = isOpen && stringsIn(found.manifest.files).includes(path);
    return isPublished ? { file, reason: 'published by name in "files"', whole: true } : [];
  });
}

export function findEntries(project: ProjectView, packages: Packages, resolver: Resolver, files: string[]): Entry[] {
  const byPackage = groupBy(files, (file) => packages.around(file));
  return packages.all.flatMap((found) => [
    ...declared(resolver, found, packages.isInternal(found)).filter(({ file }) => project.languageOf(file)),
    ...byConvention(project, packages, found, byPackage.get(found) ?? []),
  ]);
}

/** A dependency that builds or serves the package, and that `frameworks.ts` does not describe. */
function unknownFramework(project: ProjectView, found: Package): string | undefined {
  const configured = project
    .inFolder(found.folder)
    .flatMap((path) => /^([\w-]+)\.config\.\w+$/.exec(nameOf(path))?.[1] ?? []);
  const run = scriptsOf(found).flatMap(([, words]) =>
    words.filter((_, at) => /^(dev|develop|serve|start|build)$/.test(words[at + 1] ?? '')),
  );
  const words = dependencyWords(found);
  const isKnown = (name: string): boolean =>
    PLAIN_TOOLS.test(name) || FRAMEWORKS.some(({ command }) => command === name);
  return [...configured, ...run].find((name) => name && words.has(name) && !isKnown(name));
}

/** The folders that an unknown framework may load by their place. */
export function findConventions(project: ProjectView, packages: Packages): FileGroup[] {
  return packages.all.flatMap((found) => {
    const framework = unknownFramework(project, found);
    const folders = framework ? CONVENTIONAL_FOLDERS.flatMap((name) => [name, `src/${name}`, `server/${name}`]) : [];
    return folders.map((folder) => ({
      files: project.under(within(found.folder, folder)).filter((file) => project.languageOf(file)),
      reason: `${framework} may load the files in ${folder}/`,
    }));
  });
}
