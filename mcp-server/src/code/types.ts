// Paths are relative to the root, with forward slashes. Lines start at 1, and ranges include both ends.

/** `data` is whatever else a project holds: assets, JSON, tables. */
export type Role = 'source' | 'test' | 'docs' | 'infrastructure' | 'generated' | 'vendored' | 'data';

/** What a path alone tells. */
export interface PathClass {
  /** A display name such as `TypeScript` or `Markdown`; null if unknown. */
  language: string | null;
  /** The language is one that products are written in (with HTML, CSS and SQL), not prose or data. */
  isCode: boolean;
  role: Role;
  /** Likely to hold credentials: `.env`, private keys. */
  secret: boolean;
  binary: boolean;
}

/** What the first bytes of a file tell. */
export interface ContentClass {
  binary: boolean;
  /** Its header says that a program wrote it. */
  generated: boolean;
  minified: boolean;
}

export type SkipReason = 'ignored' | 'submodule' | 'symlink' | 'unreadable' | 'binary' | 'minified' | 'too_large';

export interface Skip {
  /** A folder's path ends with a slash. */
  path: string;
  reason: SkipReason;
  detail: string;
}

export interface PathListing {
  /** Regular files, sorted. */
  files: { path: string; bytes: number; modifiedMs: number; changedMs: number }[];
  skipped: Skip[];
}

/** A text file that was read. */
export interface ProjectFile extends Omit<PathClass, 'binary'> {
  path: string;
  bytes: number;
  lines: number;
  /** SHA-256 of its bytes. */
  hash: string;
}

/** Each file of the project is in exactly one of the two lists. */
export interface Listing {
  files: ProjectFile[];
  skipped: Skip[];
}

export interface LineRange {
  line: number;
  endLine: number;
}

export type SymbolKind = 'function' | 'method' | 'class' | 'interface' | 'type' | 'enum' | 'variable' | 'macro';

/** A top-level declaration, or a method of one. The range includes its decorators. */
export interface CodeSymbol extends LineRange {
  /** `default` for an anonymous default export. */
  name: string;
  /** The line that the name is on. */
  nameLine: number;
  kind: SymbolKind;
  /** Visible outside its file (in Go, its package). For a method: not private, and its class is exported. */
  exported: boolean;
  /** The class or type that a method belongs to. */
  parent?: string;
}

export interface Import {
  /** As written: `./a.js`, `..pkg.mod`, `crate::a::b`. A `*` stands for a part that is computed. */
  specifier: string;
  line: number;
  /** `dynamic` loads when the code runs, `type` never loads, `module` is a declaration such as Rust's `mod a;`. */
  kind: 'static' | 'dynamic' | 'type' | 'module';
  /** The names taken, as the imported file spells them. */
  names: string[];
}

export interface FileOutline {
  /** False if the parser met a syntax error. The rest is then a best effort, and proves nothing absent. */
  clean: boolean;
  /** The first line with a syntax error. */
  errorLine?: number;
  symbols: CodeSymbol[];
  imports: Import[];
  /** Cyclomatic complexity of the whole file: one, plus one for each branch, loop and short circuit. */
  complexity: number;
}

export interface FileFacts extends FileOutline {
  /** Every name in the code, keywords too. Comments and the text of strings are left out. */
  identifiers: Set<string>;
  /** Ascending lines before which the file can be cut: the starts of top-level statements, with their comments. */
  boundaries: number[];
}

/** One file of the project leading to another. */
export interface Edge {
  to: string;
  line: number;
  /**
   * Beside an import's kinds: `path` is a string that names the file (a worker, a script tag), and `package` is a
   * use that needs no import (Go and Java).
   */
  kind: Import['kind'] | 'path' | 'package';
}

export interface EntryPoint {
  file: string;
  reason: string;
}

export type FileStatus = 'reachable' | 'orphaned' | 'uncertain' | 'not_analysed';

export interface FileVerdict {
  status: FileStatus;
  reason: string;
}

export interface UnusedSymbol extends CodeSymbol {
  file: string;
  /** Tests use it, though the product does not. */
  usedByTests: boolean;
}

export interface Reachability {
  /** The product's entry points. Build scripts and settings keep code alive too, but are not listed. */
  entryPoints: EntryPoint[];
  /** A verdict for each file whose role is `source`. Tests, docs and the other roles get none. */
  files: Map<string, FileVerdict>;
  /**
   * In reachable files that parsed cleanly, and the private ones of uncertain files. Ranges never nest: an unused
   * class stands for its methods.
   */
  unusedSymbols: UnusedSymbol[];
  /** How each file was first reached, whatever its role; `from` is null at a starting point. */
  reachedBy: Map<string, { from: string | null; line: number; reason: string; certain: boolean }>;
  /** For the outlines' symbols that are live though nothing may name them: why, as words that follow "it". */
  keptBecause: Map<CodeSymbol, string>;
}

export interface Explanation extends FileVerdict {
  file: string;
  /** From a starting point to the file. Empty if nothing reaches it. */
  chain: { file: string; reason: string }[];
  /** The files that lead straight to it, reachable or not. */
  importers: string[];
}

export interface Reference {
  file: string;
  line: number;
  /** The line, trimmed and shortened. */
  text: string;
  /**
   * `product` is code that is reachable, or not known to be dead. `manifest` is a settings or build file. `doc` takes
   * in comments. `orphan` is an orphaned file or an unused symbol.
   */
  context: 'product' | 'manifest' | 'test' | 'doc' | 'orphan';
}

export interface SymbolUsage {
  /** Every mention outside the symbol's own declaration, those in the product and in manifests first. */
  references: Reference[];
  /** Why it must not be called unused even with no reference: public API, a decorator, a syntax error in its file. */
  keptBecause: string | null;
}

export interface WorkOptions {
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}
