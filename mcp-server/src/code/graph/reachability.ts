import { isAbsolute } from 'node:path';
import { memoized } from '../../platform/collections.ts';
import { Refusal } from '../../platform/errors.ts';
import { relativeTo, toPosix } from '../../platform/paths.ts';
import type { Codebase } from '../codebase.ts';
import { folderOf, nameOf, within } from '../files/path-math.ts';
import { looksLikeTestSupport } from '../files/tests.ts';
import type { Entry } from '../languages/language.ts';
import type { ProjectView } from '../languages/project-view.ts';
import type { EntryPoint, FileVerdict, Reachability } from '../types.ts';
import { type Graph, type Link, linkerOf } from './links.ts';
import { looselyNamed, type NamedGroup } from './loose-names.ts';
import { judgeSymbols, NO_ENTRY_POINT } from './unused-symbols.ts';

type Reached = Reachability['reachedBy'];

const VERBS: Record<Link['kind'], string> = {
  static: 'imported by',
  dynamic: 'imported by',
  type: 'imported for its types by',
  module: 'declared as a module by',
  path: 'named in',
  package: 'used by',
};

export function projectPath(root: string, given: string): string {
  return within('', isAbsolute(given) ? relativeTo(root, given) : toPosix(given));
}

function declaredEntries(project: ProjectView, patterns: string[], origin: string): Entry[] {
  return patterns.flatMap((pattern) => {
    const path = projectPath(project.root, pattern);
    const matches = project.files.has(path) ? [path] : [...project.matching(path), ...project.under(path)];
    if (matches.length > 0) return matches.map((file) => ({ file, reason: origin, whole: true }));
    throw new Refusal(
      `The entry point ${pattern} (${origin}) matches no file. Give a path or glob from ${project.root}.`,
    );
  });
}

/** What is used though it is not the product's code: build scripts, settings, pages and other languages. */
function outsideUsers({ project }: Graph): Entry[] {
  return [...project.analyses.keys()].flatMap((file): Entry | [] => {
    const role = project.files.get(file)?.role;
    if (role === 'infrastructure') return { file, reason: 'a build or settings file', whole: true };
    if (project.languageOf(file)) return [];
    if (role === 'source') return { file, reason: 'in a language that is not analysed' };
    return { file, reason: role ? 'a data file or document' : 'too large or dense to parse', guess: role !== 'docs' };
  });
}

/** Breadth first, so that each file's chain is a shortest one. */
function spread(graph: Graph, reached: Reached, starts: Entry[], certain: boolean): void {
  const queue = certain ? [] : [...reached.keys()];
  const visit = (file: string, from: string | null, line: number, reason: string): void => {
    reached.set(file, { from, line, reason, certain });
    queue.push(file);
  };
  for (const { file, reason } of starts) if (!reached.has(file)) visit(file, null, 0, reason);
  const built = new Set<string[]>();
  for (const from of queue) {
    for (const { to, line, kind, guess } of graph.links.get(from) ?? []) {
      if (reached.has(to) || (guess && certain)) continue;
      visit(
        to,
        from,
        line,
        guess ? `may be loaded by ${from}` : `${VERBS[kind]} ${from}${kind === 'package' ? '' : `:${line}`}`,
      );
    }
    const companions = linkerOf(graph, from)?.companions?.(from);
    if (!companions || built.has(companions)) continue;
    built.add(companions);
    for (const file of companions) if (!reached.has(file)) visit(file, from, 1, `in the same package as ${from}`);
  }
}

/** A folder or a wide glob tells something only where it is the sole way into its files. */
function looseEntries({ project, linkers }: Graph, reached: Reached): Entry[] {
  const named = looselyNamed(project, (path) => reached.has(path));
  const groups: NamedGroup[] = [...named, ...[...linkers.values()].flatMap((linker) => linker.conventions?.() ?? [])];
  return groups
    .filter(({ files, exact }) => exact || !files.some((file) => reached.get(file)?.certain))
    .flatMap(({ files, reason }) => files.map((file) => ({ file, reason, guess: true, whole: true })));
}

/** Words that follow the name of a file that has a syntax error. */
export function describeSyntaxError(project: ProjectView, file: string): string {
  const cause = project.read(file).includes('\ufffd') ? '; it is not UTF-8' : '';
  return `did not parse cleanly (line ${project.analyses.get(file)?.errorLine}${cause})`;
}

const DROP_IN_FOLDER = /^(plugins|extensions|addons|contrib)\//;
const PLUGINS = /^(plugins|extensions|addons|contrib|hooks)$/;

/** Whether a file lies where code is often loaded by name, and the files beside it do not show that it is imported. */
function dropInTest(project: ProjectView, reached: Reached): (file: string) => boolean {
  const isImported = memoized((folder) => {
    const files = project.inFolder(folder).filter((file) => project.isSource(file));
    const isUsed = (file: string): boolean => reached.get(file)?.certain ?? false;
    // Further down is a plugin's own code.
    if (!PLUGINS.test(nameOf(folder))) return files.some(isUsed);
    const plugins = files.filter((file) => !/^(index|__init__)\./.test(nameOf(file)));
    return plugins.filter(isUsed).length > Math.max(2, plugins.length * 0.7);
  });
  return (file) =>
    (DROP_IN_FOLDER.test(file) || !!project.languageOf(file)?.dropIns?.test(file)) && !isImported(folderOf(file));
}

/** Files that nothing reaches, but that this alone does not prove dead. */
function doubtful(graph: Graph, reached: Reached): Entry[] {
  const { project } = graph;
  const fromTests = [...graph.links].flatMap(([from, links]) =>
    project.files.get(from)?.role === 'test' ? links : [],
  );
  const mayBeDroppedIn = dropInTest(project, reached);
  const tested = new Set(fromTests.map(({ to }) => to));
  const environments = new Set(fromTests.flatMap(({ to, through }) => (through?.hint === 'environment' ? to : [])));
  return [...graph.linkers].flatMap(([language, linker]) => {
    const sources = project.parsedIn(language).filter((path) => project.isSource(path));
    const entered = new Set(sources.filter((path) => reached.get(path)?.certain).map(linker.packageOf));
    return sources.flatMap((file): Entry | [] => {
      const analysis = project.analyses.get(file);
      if (reached.has(file) || !analysis) return [];
      if (!analysis.clean) return { file, reason: `it ${describeSyntaxError(project, file)}` };
      if (!entered.has(linker.packageOf(file))) return { file, reason: NO_ENTRY_POINT };
      if (analysis.decorated) return { file, reason: 'a build tool may find it by its decorator' };
      if (environments.has(file)) return { file, reason: 'tests run in the environment that it sets up' };
      if (analysis.ambient) return { file, reason: 'other files can use what it declares with no import' };
      if (/(?<![a-z])tests?(?![a-z])/.test(file) || (tested.has(file) && looksLikeTestSupport(file)))
        return { file, reason: 'it looks like a test, or a helper for tests' };
      if (mayBeDroppedIn(file)) return { file, reason: 'files in such a folder are often loaded by name' };
      return analysis.script
        ? { file, reason: 'nothing imports it, but it acts like a script that is run by hand' }
        : [];
    });
  });
}

function orphanReasons({ project, links }: Graph, reached: Reached): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const [from, found] of links) {
    if (reached.has(from)) continue;
    const role = project.files.get(from)?.role;
    const users = role === 'test' ? 'tests' : role === 'docs' ? 'examples' : 'other unreachable files';
    for (const { to, guess } of found) {
      if (!guess && !reached.has(to) && !reasons.has(to))
        reasons.set(to, `no entry point leads to it; ${users} use it (${from})`);
    }
  }
  return reasons;
}

function verdicts(graph: Graph, reached: Reached): Map<string, FileVerdict> {
  const files = new Map<string, FileVerdict>();
  const reasons = orphanReasons(graph, reached);
  for (const { path, role, language } of graph.project.files.values()) {
    if (role !== 'source') continue;
    const way = reached.get(path);
    if (!graph.project.languageOf(path)) {
      const analysis = graph.project.analyses.get(path);
      const reason = analysis ? (analysis.unparsed ?? `${language} is not analysed`) : 'it could not be read';
      files.set(path, { status: 'not_analysed', reason });
    } else if (way) files.set(path, { status: way.certain ? 'reachable' : 'uncertain', reason: way.reason });
    else files.set(path, { status: 'orphaned', reason: reasons.get(path) ?? 'nothing imports or names it' });
  }
  return files;
}

function productEntries({ project, links }: Graph, entries: Entry[], users: Entry[]): EntryPoint[] {
  const named = users.flatMap(({ file: from, guess }) => {
    const found = guess ? [] : (links.get(from) ?? []).filter((link) => link.kind === 'path' && !link.guess);
    return found.map(({ to, line }): Entry => ({ file: to, reason: `named in ${from}:${line}` }));
  });
  const byFile = new Map<string, EntryPoint>();
  for (const { file, reason, guess } of [...entries, ...named]) {
    if (!guess && project.isSource(file) && !byFile.has(file)) byFile.set(file, { file, reason });
  }
  return [...byFile.values()];
}

/** `entryPoints` (paths or globs) are added to those found. One that matches no file is refused. */
export function findReachability(
  { graph, listedEntryPoints }: Codebase,
  { entryPoints = [] }: { entryPoints?: string[] } = {},
): Reachability {
  const { project } = graph;
  const byContent = [...project.analyses].flatMap(([file, { entry }]) => (entry ? { file, reason: entry } : []));
  const found: Entry[] = [...[...graph.linkers.values()].flatMap((linker) => linker.entries()), ...byContent];
  const entries = [
    ...declaredEntries(project, entryPoints, 'given as an entry point'),
    ...declaredEntries(project, listedEntryPoints, 'listed in .stoa.json'),
    ...found.filter(({ file }) => !['test', 'docs'].includes(project.files.get(file)?.role ?? '')),
  ];
  const users = outsideUsers(graph);
  const reachedBy: Reached = new Map();
  const [sure, unsure] = [(entry: Entry): boolean => !entry.guess, (entry: Entry): boolean => !!entry.guess];
  spread(graph, reachedBy, entries.filter(sure), true);
  spread(graph, reachedBy, users.filter(sure), true);
  spread(graph, reachedBy, [...entries, ...users].filter(unsure), false);
  const loose = looseEntries(graph, reachedBy);
  spread(graph, reachedBy, loose, false);
  spread(graph, reachedBy, doubtful(graph, reachedBy), false);
  return {
    entryPoints: productEntries(graph, entries, users),
    files: verdicts(graph, reachedBy),
    reachedBy,
    ...judgeSymbols(graph, reachedBy, [...entries, ...users, ...loose]),
  };
}
