// What a language file provides. It reads one file's tree (`extract`) and connects the files of a project (`link`).
import type { Node } from 'web-tree-sitter';
import type { CodeSymbol, FileOutline, Import, LineRange } from '../types.ts';
import type { ProjectView } from './project-view.ts';

/** Offsets into the text; `end` is exclusive. A syntax node is one. */
export interface Span {
  startIndex: number;
  endIndex: number;
}

export interface Source {
  path: string;
  root: Node;
  text: string;
  /** The text with comments and the insides of strings blanked, so that a pattern matches only code. */
  code: string;
  textOf(span: Span): string;
  lineAt(offset: number): number;
}

interface Liveness {
  /** Why it is live though nothing may name it, as words that follow "it". */
  keep?: string;
  /** No other file can name it. */
  hidden?: boolean;
  /** Any file can name it with no import. */
  global?: boolean;
  /** The names that importers ask for, where they are not just its own. */
  exportedAs?: string[];
  /** For a class or an interface: what it extends and implements, as written. See also `ANY_CALLER`. */
  bases?: string[];
  /** For a method: it cannot override one of a library's class. */
  overridesNothing?: boolean;
  /** For a class: a known framework owns it, so no other library calls its methods. */
  managed?: boolean;
}

export interface Declaration extends Liveness, Pick<CodeSymbol, 'kind' | 'exported' | 'parent'> {
  name: string;
  nameAt: number;
  span: Span;
  /** Its initialiser runs at load, so what that uses is live even when the symbol is not. */
  eager?: boolean;
}

export interface ImportFact extends Import {
  /** Any export may be used. */
  whole?: boolean;
  /** Exported name → name in the imported file, for what is only passed on. `*` is every name. */
  passesOn?: [string, string][];
  /** The importing file can use any export by its plain name, as after Python's `import *`. */
  opens?: boolean;
  /** Of `names`, those used as a value, and not only as `name.member`. */
  bare?: string[];
  /** For the language's own resolver. */
  hint?: string;
}

export interface FoundImport extends ImportFact {
  /** Local name → imported name, or `*` for the module itself, whose members are then added to `names`. */
  bindings?: [string, string][];
}

interface FileTraits {
  /** Why the file is a starting point by its own content. */
  entry?: string;
  /** It acts when loaded and offers nothing, so it may be run by hand. */
  script?: boolean;
  /** It declares what other files can use with no import. */
  ambient?: boolean;
  /** It loads code by a name that it computes. */
  computedLoad?: boolean;
  /** It builds paths from its own place, so a lone word in it may be a folder that it hands to a loader. */
  buildsPaths?: boolean;
  /** It has a decorator that is not known, by which a build tool may find it. */
  decorated?: boolean;
  /** The package that it declares. */
  packageName?: string;
}

export interface Extraction extends FileTraits {
  declarations: Declaration[];
  imports: FoundImport[];
  /** Where a name is no use of it: import and export lists. */
  silent?: Span[];
  /** Tests inside the file. */
  tests?: Span[];
  /** Text outside the tree that uses names: a component's template. */
  markup?: string;
}

/** `uses` are joined by spaces: `name` is a plain use, `.name` a member, `"name` a word in a string. */
export interface SymbolFact extends CodeSymbol, Liveness {
  uses: string;
}

/** All that is kept of a parsed file. It is cached, so it is plain JSON. */
export interface Analysis extends FileOutline, FileTraits {
  symbols: SymbolFact[];
  imports: ImportFact[];
  /** By code that runs when the file loads. `*on_*` and `**Handler` are patterns that names are built by. */
  uses: string;
  /** Strings that may name a file or a module, with their lines. */
  mentions: [token: string, line: number][];
  /** Where it `buildsPaths`: the strings that may be a folder. */
  words?: string[];
  tests?: LineRange[];
  testUses?: string;
  /** Why the parser gave up. The file was then only scanned for words. */
  unparsed?: string;
}

export interface Target {
  file: string;
  /** The link may not exist. What only guesses reach is uncertain. */
  guess?: boolean;
  /** Any export may be used. */
  whole?: boolean;
  /** Loaded on the way to what was asked for, as a package's `__init__.py` is. */
  implied?: boolean;
}

export interface Entry extends Target {
  reason: string;
  /** The exports that its loader takes, where that is not all of them. */
  takes?: RegExp;
  /** Any file can use its other exports with no import. */
  autoImported?: boolean;
}

export interface FileGroup {
  files: string[];
  reason: string;
}

/**
 * A library's class or interface, and the methods that the library calls on what extends it. The name is tried as it
 * is written, and in full after the package that it is imported from.
 */
export type KnownBase = [name: RegExp, calls?: RegExp];

export interface Linker {
  resolve(from: string, wanted: ImportFact): Target[];
  entries(): Entry[];
  /** Groups of files that something may load together. A group counts only if nothing else leads into it. */
  conventions?(): FileGroup[];
  /** The folder of the manifest that governs a file. Where nothing in it is reached, nothing is called orphaned. */
  packageOf(path: string): string;
  /** The files that a string in any file may name, other than by a path with its extension. */
  mention?(from: string, token: string): Target[];
  /** The files that one uses with no import. */
  neighbours?(path: string): string[];
  /** The files that are built whenever this one is. The same array for each of them. */
  companions?(path: string): string[];
  /** Files with one namespace see each other's names with no import. By default each file is its own. */
  namespaceOf?(path: string): string;
  /** Why a symbol is live given its project, as words that follow "it". */
  keeps?(path: string, symbol: SymbolFact): string | undefined;
}

export interface Language {
  name: string;
  /** Extension → grammar in @vscode/tree-sitter-wasm. */
  grammars: Record<string, string>;
  /** Types of the nodes that hold no code. */
  comments: string[];
  /** Types of the nodes that hold a string's text. */
  strings: string[];
  /** Each match in the code adds one to the complexity. */
  branches: RegExp;
  /** Files are loaded one by one when the program runs, so a path can start one and import cycles matter. */
  interpreted?: boolean;
  /** A top-level symbol is reached from other files only by the names that their imports list. */
  namedImportsOnly?: boolean;
  /** A library's class that is not listed here may call any method. */
  knownBases?: KnownBase[];
  /** Files that a framework often loads by their place, beside those in the usual folders for plugins. */
  dropIns?: RegExp;
  /** Rewrites valid code that the grammar lacks, keeping every offset. It is tried when a parse finds an error. */
  mend?(text: string, grammar: string): string;
  /** Blanks what the grammar should not read, keeping every offset. It may choose another grammar. */
  prepare?(text: string, extension: string): { text: string; grammar?: string };
  /** Whether the string whose text starts at `offset` is documentation. */
  isDocString?(text: string, offset: number): boolean;
  /** A file's imports, by a pattern. It is for tests, of which a survey needs no more than those and their words. */
  skim?(text: string): FoundImport[];
  extract(source: Source, original: string): Extraction;
  link(project: ProjectView): Promise<Linker>;
}

/** Stands among the `bases` of a class whose methods may be called by a name that no code spells. */
export const ANY_CALLER = '*';

export const PUBLIC_API = "is part of a library's public API";
