import { LANGUAGES } from '../languages/index.ts';
import type { Analysis, ImportFact, Language, Linker, Target } from '../languages/language.ts';
import type { ProjectView } from '../languages/project-view.ts';
import type { Edge } from '../types.ts';
import { NamedFiles } from './named-files.ts';

/** An edge, with what the symbol analysis needs of it. */
export interface Link extends Edge, Omit<Target, 'file'> {
  through?: ImportFact;
}

export interface Graph {
  project: ProjectView;
  linkers: Map<Language, Linker>;
  links: Map<string, Link[]>;
  /** Imports that led nowhere in the project. Most are of other packages. */
  unresolved: Map<string, ImportFact[]>;
}

export function linkerOf({ project, linkers }: Graph, path: string): Linker | undefined {
  const language = project.languageOf(path);
  return language && linkers.get(language);
}

function linksByString(graph: Graph, names: NamedFiles, from: string, analysis: Analysis): Link[] {
  const { project } = graph;
  const links: Link[] = [];
  const add = (targets: Target[], line: number): void => {
    for (const { file, ...rest } of targets) links.push({ to: file, line, kind: 'path', ...rest });
  };
  for (const [token, line] of analysis.mentions) {
    const byPath = names.byPath(from, token);
    // Whatever loads a JavaScript file by its path may take any export. Other languages' members are matched by name.
    add(
      byPath.map((target) => ({ ...target, whole: target.guess || project.languageOf(target.file)?.namedImportsOnly })),
      line,
    );
    if (byPath.length > 0) continue;
    const known = links.length;
    for (const linker of graph.linkers.values()) add(linker.mention?.(from, token) ?? [], line);
    if (links.length === known) add(names.byEnd(token), line);
    add(names.byFolder(from, token), line);
  }
  if (!analysis.computedLoad) return links;
  // Where a string spells out what is taken from a file, the computed load is most likely of that.
  const spelt = new Set(links.flatMap(({ to, guess }) => (guess ? [] : to)));
  const guesses = names.byComputedLoad(
    from,
    analysis.mentions.map(([token]) => token),
  );
  add(
    guesses.filter(({ file }) => !spelt.has(file)),
    1,
  );
  return links;
}

/** Resolves every import, and every string that names a file. */
export async function linkProject(project: ProjectView): Promise<Graph> {
  const graph: Graph = { project, linkers: new Map(), links: new Map(), unresolved: new Map() };
  for (const language of LANGUAGES) {
    if (project.parsedIn(language).length > 0) graph.linkers.set(language, await language.link(project));
  }
  const names = new NamedFiles(project);
  for (const [from, analysis] of project.analyses) {
    const linker = linkerOf(graph, from);
    const links: Link[] = [];
    const unresolved: ImportFact[] = [];
    for (const wanted of analysis.imports) {
      const targets = linker?.resolve(from, wanted) ?? [];
      if (targets.length === 0) unresolved.push(wanted);
      for (const { file, guess, whole, implied } of targets) {
        const kind = implied ? 'package' : wanted.kind;
        links.push({ to: file, line: wanted.line, kind, guess, whole, through: implied ? undefined : wanted });
      }
    }
    for (const to of linker?.neighbours?.(from) ?? []) links.push({ to, line: 1, kind: 'package' });
    // The strings of a test are its data, and keep nothing alive.
    const byString = project.files.get(from)?.role === 'test' ? [] : linksByString(graph, names, from, analysis);
    graph.links.set(
      from,
      [...links, ...byString].filter((link) => link.to !== from),
    );
    graph.unresolved.set(from, unresolved);
  }
  return graph;
}
