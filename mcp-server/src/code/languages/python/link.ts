import { append, memoized } from '../../../platform/collections.ts';
import { below, folderOf, nameOf, upwardFrom, within } from '../../files/path-math.ts';
import { type Entry, type FileGroup, type Linker, PUBLIC_API } from '../language.ts';
import type { ProjectView } from '../project-view.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { Modules } from './modules.ts';

const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg'];
const BY_PLACE: [files: RegExp, reason: string, whole?: boolean][] = [
  [/(^|\/)__main__\.py$/, 'run by python -m'],
  [/^(src\/)?(main|app|run|server|manage|streamlit_app)\.py$|(^|\/)[^./]+$/, 'the usual name of an entry point'],
  [/\.pyi$/, 'a stub file, which type checkers load', true],
];
const MAYBE_BY_PLACE = /(^|\/)(migrations?|dags|spiders|pages|cogs)\/[^/]+$/;

/** The top packages that a manifest publishes for others to import. */
function libraryPackages(project: ProjectView, modules: Modules, folder: string, files: string[]): string[] {
  const manifest = MANIFESTS.map((name) => project.read(within(folder, name))).join('\n');
  if (!/^\[(project|tool\.poetry|metadata)\]|\bsetup\(/m.test(manifest) || /^package(-mode)? *= *false/m.test(manifest))
    return [];
  const hasCommands = /^\[(project\.(gui-)?scripts|tool\.poetry\.scripts)\]|^scripts *=|console_scripts/m.test(
    manifest,
  );
  const name = /\bname *= *["']?([\w.-]+)/.exec(manifest)?.[1]?.replace(/[.-]/g, '_').toLowerCase();
  const readme = ['README.md', 'README.rst'].map((each) => project.read(within(folder, each))).join('\n');
  const importsInReadme = Array.from(readme.matchAll(/^[ >]*(?:from|import) (\w+)/gm), ([, top]) => top?.toLowerCase());
  const byTop = new Map<string, string[]>();
  for (const file of files.filter((path) => project.isSource(path))) {
    const top = /^(?:(?:src|lib|python)\/)?[^/]+/.exec(below(folder, file))?.[0] ?? '';
    append(byTop, within(folder, top), file);
  }
  const tops = [...byTop].filter(([top, members]) => {
    if (project.files.has(`${top}/py.typed`)) return true;
    if (members.some((file) => project.analyses.get(file)?.entry?.startsWith('creates'))) return false;
    const hasName = nameOf(top).replace(/\.py$/, '').toLowerCase() === name;
    if (!hasCommands) return hasName || (modules.isPackage(top) && !project.files.has(within(folder, 'main.py')));
    // With commands it is a program, unless it says that it is a library, or its top package offers names to import.
    if (hasName && (/Topic :: .* :: Libraries/.test(manifest) || importsInReadme.includes(name))) return true;
    const offered = project.analyses.get(`${top}/__init__.py`)?.imports ?? [];
    const own = offered.filter(({ specifier }) => specifier.startsWith('.') || specifier.startsWith(nameOf(top)));
    return (
      own.some(({ whole }) => whole) ||
      own.flatMap(({ names }) => names).filter((each) => !/^(_|main$|cli$)/.test(each)).length > 1
    );
  });
  return tops.map(([top]) => top);
}

/** A package whose dotted name is in a string may be searched for modules, as Django's `FORMAT_MODULE_PATH` is. */
function namedPackages(project: ProjectView, modules: Modules, files: string[]): FileGroup[] {
  return files
    .filter((from) => project.isSource(from))
    .flatMap((from) =>
      (project.analyses.get(from)?.mentions ?? []).flatMap(([token]) =>
        modules
          .mention(from, token)
          .filter(({ file, whole }) => whole && nameOf(file) === '__init__.py')
          .map(({ file }) => ({
            files: project.under(folderOf(file)).filter((each) => each !== file && project.languageOf(each)),
            reason: `${from} names its package as ${token}`,
          })),
      ),
    );
}

export function linkPython(project: ProjectView, files: string[]): Linker {
  const modules = new Modules(project, files);
  const manifestAt = memoized((folder) => project.nearestWith(folder, MANIFESTS) ?? '');
  const packageOf = (path: string): string => manifestAt(folderOf(path));
  const byManifest = new Map<string, string[]>();
  for (const file of files) append(byManifest, packageOf(file), file);
  const libraries = new Set([...byManifest].flatMap(([folder, own]) => libraryPackages(project, modules, folder, own)));
  const libraryOf = memoized((path) =>
    libraries.size > 0 ? upwardFrom(path).find((place) => libraries.has(place)) : undefined,
  );
  const isPublic = (path: string): boolean => {
    const library = libraryOf(path);
    return library !== undefined && !/\/_(?!_init__)/.test(path.slice(library.length));
  };
  const imported = new Set(
    files.flatMap((file) => project.analyses.get(file)?.imports.map(({ specifier }) => specifier.split('.')[0]) ?? []),
  );
  const frameworks = FRAMEWORKS.filter((framework) => !framework.imported || imported.has(framework.imported));
  const frameworkOf = memoized((file) => frameworks.find(({ loads }) => loads.test(below(packageOf(file), file))));

  const entryOf = (file: string): Entry | [] => {
    const path = below(packageOf(file), file);
    const framework = frameworkOf(file);
    if (framework) return { file, reason: `loaded by ${framework.name}`, whole: true, takes: framework.takes };
    const [, reason, whole] = BY_PLACE.find(([places]) => places.test(path)) ?? [];
    if (reason) return { file, reason, whole };
    if (libraries.has(file.replace(/\/__init__\.py$/, '')))
      return { file, reason: "a library's top package", whole: true };
    if (isPublic(file))
      return { file, reason: 'a public module of a library, which its users may import', guess: true };
    return MAYBE_BY_PLACE.test(path)
      ? { file, reason: 'files in such a folder are often loaded by a framework', guess: true }
      : [];
  };
  return {
    resolve: (from, wanted) => modules.resolve(from, wanted),
    // Of a file that a framework is told to load, it takes only what it looks for.
    mention: (from, token) =>
      modules
        .mention(from, token)
        .map((target) => (frameworkOf(target.file)?.takes ? { ...target, whole: false } : target)),
    entries: () => files.flatMap(entryOf),
    conventions: () => namedPackages(project, modules, files),
    packageOf,
    // Loading a module runs the `__init__.py` of each package around it.
    companions(path) {
      const folder = folderOf(nameOf(path) === '__init__.py' ? folderOf(path) : path);
      return modules.isPackage(folder) ? [within(folder, '__init__.py')] : [];
    },
    keeps(path, { exported, parent, name }) {
      if (exported && /(^|\/)plugins?(\/__init__|_api)\.py$/.test(path)) return 'is offered to plugins';
      if (/(^|\/)(\w*settings\w*|\w*config|conf)\.py$|\/settings\//.test(path) && /^[A-Z\d_]+$/.test(name))
        return 'is a setting, which may be read by name';
      return (parent ? !name.startsWith('_') && libraryOf(path) !== undefined : exported && isPublic(path))
        ? PUBLIC_API
        : undefined;
    },
  };
}
