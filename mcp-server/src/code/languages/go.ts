import type { Node } from 'web-tree-sitter';
import { append, memoized } from '../../platform/collections.ts';
import { below, folderOf, nameOf, tailsOf, within } from '../files/path-math.ts';
import {
  type Declaration,
  type Entry,
  type Extraction,
  type FoundImport,
  type Language,
  type Linker,
  PUBLIC_API,
  type Source,
} from './language.ts';
import type { ProjectView } from './project-view.ts';
import { fieldText, named, namesUsedBy, spanOf } from './syntax.ts';

function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

function readFunction(source: Source, node: Node): Declaration[] {
  const place = named(source, node.childForFieldName('name'), node);
  if (!place) return [];
  const parent = /([\p{L}\w]+)(\[.*\])?\s*\)$/u.exec(fieldText(source, node, 'receiver'))?.[1];
  const found: Declaration = {
    ...place,
    kind: parent ? 'method' : 'function',
    exported: isExported(place.name),
    parent,
  };
  const comment = node.previousNamedSibling;
  if (parent && found.exported) found.keep = 'may satisfy an interface of another package';
  else if (!parent && /^(main|init|_)$/.test(place.name)) found.keep = 'is called by the Go runtime';
  else if (
    !node.childForFieldName('body') ||
    /^\/\/(export |go:(linkname|wasmexport))/.test(comment ? source.textOf(comment) : '')
  ) {
    found.keep = 'is linked from outside Go';
  }
  return [found];
}

function readSpecs(source: Source, node: Node): Declaration[] {
  const specs = node.namedChildren.flatMap((child) => (child.type === 'var_spec_list' ? child.namedChildren : child));
  const declared = specs.filter((spec) => spec.type !== 'comment');
  const counted =
    node.type === 'const_declaration' && /\biota\b/.test(source.code.slice(node.startIndex, node.endIndex));
  return declared.flatMap((spec) => {
    const names = spec.childrenForFieldName('name').filter((name) => name.isNamed);
    const body = spec.childForFieldName('type')?.type;
    const isType = node.type === 'type_declaration';
    const kind = !isType
      ? 'variable'
      : body === 'struct_type'
        ? 'class'
        : body === 'interface_type'
          ? 'interface'
          : 'type';
    const eager =
      names.length > 1 || (node.type === 'var_declaration' && fieldText(source, spec, 'value').includes('('));
    const keep = counted
      ? 'holds a place in a numbered list'
      : eager
        ? 'has an initialiser that runs at load'
        : undefined;
    return names.flatMap((name): Declaration | [] => {
      const place = named(source, name, declared.length > 1 ? spec : node);
      return place && place.name !== '_' ? { ...place, kind, exported: isExported(place.name), eager, keep } : [];
    });
  });
}

function readImport(source: Source, spec: Node): FoundImport {
  const specifier = fieldText(source, spec, 'path').slice(1, -1);
  const local = fieldText(source, spec, 'name') || nameOf(specifier.replace(/\/v\d+$/, ''));
  const line = source.lineAt(spec.startIndex);
  return {
    specifier,
    line,
    kind: 'static',
    names: [],
    bindings: [[local, '*']],
    hint: local === '.' ? 'dot' : undefined,
  };
}

function extract(source: Source): Extraction {
  const found: Extraction = { declarations: [], imports: [], silent: [] };
  for (const node of source.root.namedChildren) {
    const { type } = node;
    if (type === 'package_clause') found.packageName = node.lastNamedChild?.text;
    if (type === 'import_declaration')
      found.imports.push(...node.descendantsOfType('import_spec').map((spec) => readImport(source, spec)));
    if (type === 'package_clause' || type === 'import_declaration') found.silent?.push(spanOf(node));
    else if (type === 'function_declaration' || type === 'method_declaration')
      found.declarations.push(...readFunction(source, node));
    else if (/^(type|var|const)_declaration$/.test(type)) found.declarations.push(...readSpecs(source, node));
  }
  const hasMain = found.declarations.some(({ name, parent }) => name === 'main' && !parent);
  if (found.packageName === 'main' && hasMain) found.entry = 'has func main';
  // Plugins, mage targets and tool lists are built on their own.
  found.script = found.packageName === 'main' || /^\/\/go:build .*\b(tools|ignore)\b/m.test(source.text);
  return found;
}

async function link(project: ProjectView): Promise<Linker> {
  const files = project.parsedIn(go).filter((path) => !path.endsWith('_test.go'));
  const packages = new Map<string, string[]>();
  for (const file of files) append(packages, folderOf(file), file);
  const modules = project
    .named('go.mod')
    .map((path) => ({ folder: folderOf(path), name: /^module\s+"?([^\s"]+)/m.exec(project.read(path))?.[1] ?? '' }))
    .sort((a, b) => b.name.length - a.name.length);
  const moduleAt = memoized((folder) => project.nearestWith(folder, ['go.mod']) ?? '');
  const declarers = memoized((folder) => {
    const byName = new Map<string, string[]>();
    for (const file of packages.get(folder) ?? []) {
      for (const { name, parent } of project.analyses.get(file)?.symbols ?? [])
        if (!parent && name !== 'init') append(byName, name, file);
    }
    return byName;
  });
  const folderFor = memoized((specifier) => {
    const owners = modules.filter(({ name }) => `${specifier}/`.startsWith(`${name}/`));
    const exact = owners
      .map(({ folder, name }) => within(folder, specifier.slice(name.length)))
      .find((folder) => packages.has(folder));
    // With no go.mod in sight (GOPATH, or a part of a module), the end of the path must do.
    return exact ?? (modules.length > 0 ? undefined : tailsOf(specifier).find((tail) => packages.has(tail)));
  });
  const programs = files.filter((file) => project.isSource(file) && project.analyses.get(file)?.entry).map(folderOf);
  const isOpen = (folder: string): boolean => !/(^|\/)internal(\/|$)/.test(folder) && !programs.includes(folder);
  const canBeFetched = (folder: string): boolean =>
    /^(?!example\.)[^/]+\./.test(modules.find((each) => each.folder === moduleAt(folder))?.name ?? '');
  const hasExamples = (folder: string): boolean =>
    project
      .inFolder(folder)
      .some((file) =>
        project.analyses.get(file)?.symbols.some(({ name }) => file.endsWith('_test.go') && name.startsWith('Example')),
      );
  // A module with a program is also a library only if its layout or its documentation says so.
  const offersPackages = memoized((home) => {
    const own = [...packages.keys()].filter((folder) => moduleAt(folder) === home);
    if (!programs.includes(home) && own.some((folder) => folder === home || /(^|\/)pkg\//.test(folder))) return true;
    const readme = project.read(within(home, 'README.md'));
    const name = modules.find(({ folder }) => folder === home)?.name;
    return own
      .filter(isOpen)
      .some((folder) => readme.includes(`${name}/${below(home, folder)}`) || hasExamples(folder));
  });
  const isPublic = memoized((folder) => {
    const home = moduleAt(folder);
    if (!isOpen(folder)) return false;
    if (!programs.some((program) => moduleAt(program) === home)) return true;
    return canBeFetched(folder) && (offersPackages(home) || /(^|\/)(apis?|client|sdk)(\/|$)/.test(folder));
  });
  const dotImported = new Set(
    files
      .flatMap((file) => project.analyses.get(file)?.imports ?? [])
      .filter(({ hint }) => hint)
      .map(({ specifier }) => folderFor(specifier)),
  );

  return {
    resolve(_from, { specifier, names }) {
      const folder = folderFor(specifier);
      if (folder === undefined) return [];
      const used = new Set(names.flatMap((name) => declarers(folder).get(name) ?? []));
      return (used.size > 0 ? [...used] : (packages.get(folder) ?? []).slice(0, 1)).map((file) => ({ file }));
    },
    neighbours(path) {
      const byName = declarers(folderOf(path));
      return [...new Set(namesUsedBy(project.analyses.get(path)).flatMap((name) => byName.get(name) ?? []))];
    },
    companions: (path) => packages.get(folderOf(path)) ?? [],
    entries: () =>
      [...packages].flatMap(([folder, [file = '']]): Entry | [] => {
        // A package that someone documented may be meant for others, though the program does not use it.
        const isDocumented = (): boolean =>
          (packages.get(folder) ?? []).some((each) => /^(\/\/ |\/\*\s*)Package \w/m.test(project.read(each)));
        if (!isPublic(folder) && !(isOpen(folder) && canBeFetched(folder) && isDocumented())) return [];
        const beside =
          programs.some((program) => moduleAt(program) === moduleAt(folder)) && folder !== moduleAt(folder);
        return { file, reason: 'in a package that other modules can import', guess: beside };
      }),
    packageOf: (path) => moduleAt(folderOf(path)),
    namespaceOf: (path) => `go ${folderOf(path)}`,
    keeps(path, { exported }) {
      if (exported && dotImported.has(folderOf(path))) return 'is in a package that is imported with a dot';
      return exported && isPublic(folderOf(path)) ? PUBLIC_API : undefined;
    },
  };
}

export const go: Language = {
  name: 'Go',
  grammars: { go: 'go' },
  comments: ['comment', 'rune_literal', 'escape_sequence'],
  strings: ['interpreted_string_literal_content', 'raw_string_literal_content'],
  branches: /\b(?:if|for|case)\b|&&|\|\|/g,
  // The grammar predates `new` with a value.
  mend: (text) => text.replace(/\bnew\((?=["`\d-]|[\w.]+[({])/g, 'New('),
  extract,
  link,
};
