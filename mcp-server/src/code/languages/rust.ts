import type { Node } from 'web-tree-sitter';
import { memoized } from '../../platform/collections.ts';
import { folderOf, within, withoutExtension } from '../files/path-math.ts';
import type { SymbolKind } from '../types.ts';
import {
  type Declaration,
  type Extraction,
  type FoundImport,
  type ImportFact,
  type Language,
  type Linker,
  PUBLIC_API,
  type Source,
  type Span,
} from './language.ts';
import type { ProjectView } from './project-view.ts';
import { readCrate } from './rust-crates.ts';
import { childrenOf, fieldText, named, spanOf } from './syntax.ts';

const KINDS: Record<string, SymbolKind> = {
  function_item: 'function',
  struct_item: 'class',
  union_item: 'class',
  enum_item: 'enum',
  trait_item: 'interface',
  type_item: 'type',
  const_item: 'variable',
  static_item: 'variable',
  macro_definition: 'macro',
};
const INERT_ATTRIBUTE =
  /^#\[(derive|cfg|doc|inline|cold|must_use|allow|warn|deny|expect|repr|deprecated|non_exhaustive|track_caller|serde|rustfmt)\b/;
const TEST_ATTRIBUTE = /^#\[(cfg\((all\()?test\b|(\w+::)?(test|bench|rstest)\b)/;

type Found = Extraction & { tests: Span[] };

/** `a::{b, c::d}` as its paths. */
function usePaths(source: Source, node: Node | null): string[] {
  if (!node || node.type.endsWith('comment')) return [];
  if (node.type === 'use_as_clause') return usePaths(source, node.childForFieldName('path'));
  if (node.type === 'use_list') return node.namedChildren.flatMap((child) => usePaths(source, child));
  if (node.type !== 'scoped_use_list') return [source.textOf(node).replace(/::\*$/, '')];
  return usePaths(source, node.childForFieldName('list')).map((path) => `${fieldText(source, node, 'path')}::${path}`);
}

function readItem(source: Source, node: Node, span: Span, attributes: string[], parent?: string): Declaration[] {
  const kind = KINDS[node.type];
  const name = node.childForFieldName('name');
  const isRaw = name && source.textOf(name).startsWith('r#');
  const place =
    kind && named(source, isRaw ? { startIndex: name.startIndex + 2, endIndex: name.endIndex } : name, span);
  if (!place || place.name === '_' || (parent && kind !== 'function')) return [];
  const head = source.code.slice(node.startIndex, place.nameAt);
  const exported = /^pub\s/.test(head) || attributes.some((each) => each.includes('macro_export'));
  const found: Declaration = { ...place, kind: parent ? 'method' : kind, exported, parent };
  if (!attributes.every((each) => INERT_ATTRIBUTE.test(each)) || /\bextern\b/.test(head))
    found.keep = 'has an attribute that may use it';
  else if (place.name === 'main') found.keep = 'is where the program starts';
  // A trait is used through its methods, under `use x::*` with no mention of its name.
  else if (kind === 'interface') found.keep = 'may be used through its methods';
  return [found];
}

function readItems(source: Source, items: Node[], found: Found, inside: { folder: string; parent?: string }): void {
  let attributes: Node[] = [];
  for (const node of items) {
    const { type } = node;
    if (type === 'attribute_item') attributes.push(node);
    if (type === 'attribute_item' || type.endsWith('comment')) continue;
    const span = spanOf(attributes[0] ?? node, node);
    const texts = attributes.map(source.textOf);
    attributes = [];
    const line = source.lineAt(node.startIndex);
    const body = type === 'mod_item' || type === 'impl_item' ? node.childForFieldName('body') : null;
    if (type === 'mod_item' && !body) {
      const paths = texts.flatMap((text) => /\bpath\s*=\s*"([^"]+)"/.exec(text)?.[1] ?? []);
      const specifier = fieldText(source, node, 'name').replace(/^r#/, '');
      for (const path of [undefined, ...paths]) {
        found.imports.push({ specifier: path ?? specifier, line, kind: 'module', names: [], hint: inside.folder });
      }
    } else if (texts.some((text) => TEST_ATTRIBUTE.test(text))) found.tests.push(span);
    else if (type === 'mod_item') {
      readItems(source, childrenOf(body), found, { folder: within(inside.folder, fieldText(source, node, 'name')) });
    } else if (type === 'impl_item') {
      // A trait's methods are called through the trait, and an attribute such as `#[pymethods]` exports them all.
      if (node.childForFieldName('trait') || !texts.every((text) => INERT_ATTRIBUTE.test(text))) continue;
      const parent = /(\w+)\s*(<|$)/.exec(fieldText(source, node, 'type'))?.[1];
      readItems(source, childrenOf(body), found, { ...inside, parent });
    } else if (type === 'use_declaration') {
      for (const specifier of usePaths(source, node.childForFieldName('argument'))) {
        found.imports.push({ specifier, line, kind: 'static', names: specifier.split('::').slice(-1) });
      }
    } else found.declarations.push(...readItem(source, node, span, texts, inside.parent));
  }
}

function extract(source: Source): Extraction {
  const found: Found = { declarations: [], imports: [], tests: [] };
  readItems(source, source.root.namedChildren, found, { folder: '' });
  // Inside a macro such as `cfg_if!`, a module's declaration is only tokens.
  const seen = new Set(found.imports.map(({ line }) => line));
  for (const { 1: name = '', index } of source.code.matchAll(/\bmod\s+(?:r#)?(\$?\w+)\s*;/g)) {
    const hidden: FoundImport = {
      specifier: name.startsWith('$') ? '*' : name,
      line: source.lineAt(index),
      kind: 'module',
      names: [],
    };
    if (!seen.has(hidden.line)) found.imports.push(hidden);
  }
  if (/\bautomod::dir!/.test(source.code)) found.imports.push({ specifier: '*', line: 1, kind: 'module', names: [] });
  if (/\b(paste|concat_idents)!/.test(source.code))
    for (const each of found.declarations) each.keep ??= 'may be named by a macro';
  return found;
}

async function link(project: ProjectView): Promise<Linker> {
  const crateFolder = memoized((folder) => project.nearestWith(folder, ['Cargo.toml']) ?? '');
  const packageOf = (path: string): string => crateFolder(folderOf(path));
  const files = project.parsedIn(rust);
  const crates = [...new Set(files.map(packageOf))].map((folder) => readCrate(project, folder));
  const roots = new Set(crates.flatMap(({ entries }) => entries.map(({ file }) => file)));
  const moduleFiles = (from: string, { specifier, hint = '' }: ImportFact): string[] => {
    const [beside, beneath] = [within(folderOf(from), hint), within(withoutExtension(from), hint)];
    const ownsFolder = roots.has(from) || /(^|\/)(mod|lib|main)\.rs$/.test(from);
    if (specifier === '*') return project.under(ownsFolder ? beside : beneath).filter((path) => path.endsWith('.rs'));
    const places = (ownsFolder ? [beside] : specifier.includes('.') ? [beside, beneath] : [beneath, beside]).map(
      (base) => within(base, specifier),
    );
    return places
      .flatMap((place) => [place, `${place}.rs`, `${place}/mod.rs`])
      .filter((path) => project.files.has(path))
      .slice(0, 1);
  };
  const parents = new Map<string, string>();
  const children = new Map<string, string>();
  for (const from of files) {
    for (const declared of project.analyses.get(from)?.imports.filter(({ kind }) => kind === 'module') ?? []) {
      for (const file of moduleFiles(from, declared)) {
        children.set(`${from}::${declared.specifier}`, file);
        if (!roots.has(file) && (!parents.has(file) || crates.some(({ library }) => library === from)))
          parents.set(file, from);
      }
    }
  }
  const rootOf = memoized((path) => {
    const trail = new Set([path]);
    for (const file of trail) trail.add(parents.get(file) ?? file);
    return [...trail].at(-1) ?? path;
  });
  const libraries = new Map(crates.flatMap(({ name, library }) => (library ? [[name, library] as const] : [])));
  const libraryRoots = new Set(crates.map(({ library, isPublished }) => isPublished && library));
  const step = (file: string, part: string, isFirst: boolean): string | undefined => {
    if (part === 'crate') return rootOf(file);
    if (part === 'super') return parents.get(file);
    return part === 'self' ? file : (children.get(`${file}::${part}`) ?? (isFirst ? libraries.get(part) : undefined));
  };
  const used = (from: string, specifier: string): string => {
    let file = from;
    for (const [index, part] of specifier.split('::').filter(Boolean).entries()) {
      const next = step(file, part, index === 0);
      if (!next) break;
      file = next;
    }
    return file;
  };
  return {
    resolve(from, wanted) {
      if (wanted.kind !== 'module')
        return [used(from, wanted.specifier)].filter((file) => file !== from).map((file) => ({ file }));
      return moduleFiles(from, wanted).map((file) => ({ file, guess: wanted.specifier === '*' }));
    },
    entries: () => crates.flatMap(({ entries }) => entries),
    packageOf,
    namespaceOf: () => 'rust',
    keeps: (path, { exported }) => (exported && libraryRoots.has(rootOf(path)) ? PUBLIC_API : undefined),
  };
}

export const rust: Language = {
  name: 'Rust',
  grammars: { rs: 'rust' },
  comments: ['line_comment', 'block_comment', 'char_literal', 'escape_sequence'],
  strings: ['string_content'],
  branches: /\b(?:if|while|loop|for(?= .{1,200} in ))\b|=>|&& |(?<=[\w)] )\|\|/g,
  extract,
  link,
};
