import type { Node } from 'web-tree-sitter';
import { extensionOf } from '../files/language-names.ts';
import { languageOf } from '../languages/index.ts';
import type { Analysis, FoundImport, ImportFact, Source, Span, SymbolFact } from '../languages/language.ts';
import type { FileFacts, LineRange } from '../types.ts';
import { mentionsIn, NAME, tokensIn, wordsIn } from './mentions.ts';
import { type Parsed, separate, withParsed } from './source.ts';
import { collectUses, type Uses } from './uses.ts';

const LONE_WORD = /^[\w./-]{2,80}$/;

function rangeOf(source: Source, span: Span): LineRange {
  return { line: source.lineAt(span.startIndex), endLine: source.lineAt(Math.max(span.startIndex, span.endIndex - 1)) };
}

function firstErrorLine(root: Node): number {
  let node = root;
  for (let next: Node | undefined = root; next; next = node.children.find((child) => child.hasError)) node = next;
  return node.startPosition.row + 1;
}

function withBindingsRead(found: FoundImport, { ofBinding }: Uses): ImportFact {
  if (!found.bindings) return found;
  const { bindings, ...fact } = found;
  for (const [local, name] of bindings) {
    const taken = ofBinding.get(local) ?? new Set();
    if (name === '*') {
      fact.names = [...fact.names, ...[...taken].filter(Boolean)];
      if (taken.has('')) fact.whole = true;
    } else if (taken.has('')) fact.bare = [...(fact.bare ?? []), name];
  }
  return fact;
}

function mentionsOf(
  source: Source & { strings: Span[] },
  imports: ImportFact[],
  anyWord?: boolean,
): Analysis['mentions'] {
  const specifiers = new Set(imports.map((found) => found.specifier));
  const lines = new Map<string, number>();
  for (const span of source.strings) {
    const value = source.textOf(span);
    if (specifiers.has(value) || value.length > 20_000) continue;
    // Beside a computed load, a lone word may be the folder or the module that is loaded.
    const tokens = anyWord && LONE_WORD.test(value) ? [value] : tokensIn(value);
    for (const token of tokens) if (!lines.has(token)) lines.set(token, source.lineAt(span.startIndex));
  }
  return [...lines];
}

export function analyseParsed(path: string, original: string, parsed: Parsed): { analysis: Analysis; source: Source } {
  const source = separate(path, parsed);
  const extraction = parsed.language.extract(source, original);
  const uses = collectUses(source, extraction);
  const { declarations, imports: found, silent: _, tests, markup = '', ...traits } = extraction;
  const join = (names: Iterable<string> = []): string => [...names].join(' ');
  // Fields are named one by one, since spreading objects of many shapes is slow.
  const symbols = declarations.map((declaration, index): SymbolFact => {
    const { name, kind, exported, parent, keep, hidden, global, exportedAs, bases, overridesNothing, managed } =
      declaration;
    const { line, endLine } = rangeOf(source, declaration.span);
    const isTraceable = name.match(NAME)?.[0] === name;
    const [nameLine, used] = [source.lineAt(declaration.nameAt), join(uses.byDeclaration[index])];
    return {
      name,
      kind,
      exported,
      parent,
      keep: isTraceable ? keep : 'has a name whose uses cannot be traced',
      hidden,
      global,
      exportedAs,
      bases,
      overridesNothing,
      managed,
      line,
      endLine,
      nameLine,
      uses: used,
    };
  });
  const imports = found.map((each) => withBindingsRead(each, uses));
  const clean = !parsed.root.hasError;
  const mentions = clean ? mentionsOf(source, imports, traits.computedLoad) : mentionsIn(original);
  const analysis: Analysis = {
    ...traits,
    clean,
    symbols,
    imports,
    complexity: 1 + (source.code.match(parsed.language.branches)?.length ?? 0),
    // After a syntax error the tree may have lost imports and taken code for a string, so every word counts.
    uses: clean ? join(uses.onLoad) : join([...uses.onLoad, wordsIn(original)]),
    mentions: markup ? [...mentions, ...mentionsIn(markup)] : mentions,
  };
  if (traits.buildsPaths)
    analysis.words = [...new Set(source.strings.map(source.textOf).filter((value) => LONE_WORD.test(value)))];
  if (!clean) analysis.errorLine = firstErrorLine(parsed.root);
  if (tests?.length) {
    analysis.tests = tests.map((span) => rangeOf(source, span));
    analysis.testUses = join(uses.inTests);
  }
  return { analysis, source };
}

/** A test's imports and words, found with no parse. */
export function skim(path: string, text: string): Analysis {
  const found = languageOf(extensionOf(path))?.skim?.(text) ?? [];
  const imports = found.map(({ bindings: _, ...fact }) => fact);
  return { clean: true, symbols: [], imports, complexity: 0, uses: wordsIn(text), mentions: [] };
}

function boundariesOf(source: Source): number[] {
  const lines: number[] = [];
  let previousEnd = 0;
  let leadsOn = false;
  for (const node of source.root.namedChildren) {
    const { line, endLine } = rangeOf(source, node);
    const startsLine = line > previousEnd;
    if (startsLine && !(leadsOn && line === previousEnd + 1)) lines.push(line);
    leadsOn = startsLine && /comment|attribute_item|decorator/.test(node.type);
    previousEnd = endLine;
  }
  return lines;
}

/** The facts of one file, parsed in this thread. Null if its language is not analysed. */
export function parseSource(path: string, text: string): Promise<FileFacts | null> {
  return withParsed(path, text, (parsed) => {
    const { analysis, source } = analyseParsed(path, text, parsed);
    const { clean, errorLine, complexity } = analysis;
    return {
      clean,
      ...(errorLine && { errorLine }),
      complexity,
      symbols: analysis.symbols.map(({ name, kind, line, endLine, nameLine, exported, parent }) => {
        return { name, kind, line, endLine, nameLine, exported, ...(parent && { parent }) };
      }),
      imports: analysis.imports.map(({ specifier, line, kind, names }) => ({ specifier, line, kind, names })),
      identifiers: new Set(source.code.match(NAME)),
      boundaries: boundariesOf(source),
    };
  });
}
