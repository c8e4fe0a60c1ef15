import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { truncate } from '../../platform/text.ts';
import { type Codebase, mayNameCode } from '../codebase.ts';
import { extensionOf } from '../files/language-names.ts';
import type { Span, SymbolFact } from '../languages/language.ts';
import { namesInString, usingText } from '../parse/mentions.ts';
import { separate, withParsed } from '../parse/source.ts';
import type { LineRange, ProjectFile, Reachability, Reference, SymbolUsage } from '../types.ts';
import { describeSyntaxError, projectPath } from './reachability.ts';
import { NO_ENTRY_POINT } from './unused-symbols.ts';

const ORDER: Reference['context'][] = ['product', 'manifest', 'test', 'orphan', 'doc'];

interface Search {
  codebase: Codebase;
  reachability: Reachability;
  name: string;
  pattern: RegExp;
  file: string;
  declarations: SymbolFact[];
}

function covers(ranges: LineRange[] | undefined, line: number): boolean {
  return ranges?.some((range) => range.line <= line && line <= range.endLine) ?? false;
}

/** For each offset: is it code, the declaring file's own export list, or only talk (a comment, a sentence)? */
async function readerOf(
  search: Search,
  path: string,
  text: string,
): Promise<(offset: number) => 'use' | 'list' | 'talk'> {
  const { name } = search;
  if (!search.codebase.graph.project.languageOf(path)) return () => 'use';
  const parsed = await withParsed(path, text, (tree) => {
    if (tree.root.hasError) return null;
    const source = separate(path, tree);
    const { silent = [], markup } = tree.language.extract(source, text);
    const lookups = source.strings.filter((span) => namesInString(source.textOf(span)).includes(name));
    return { code: source.code, markup, lookups, lists: path === search.file ? silent : [] };
  });
  const holds = (spans: Span[], offset: number): boolean =>
    spans.some((span) => span.startIndex <= offset && offset < span.endIndex);
  return (offset) => {
    if (!parsed) return 'use';
    if (holds(parsed.lists, offset)) return 'list';
    const isCode = parsed.code.startsWith(name, offset) || parsed.markup?.startsWith(name, offset);
    return isCode || holds(parsed.lookups, offset) ? 'use' : 'talk';
  };
}

function contextOf({ codebase, reachability }: Search, file: ProjectFile, line: number): Reference['context'] {
  const { path, role } = file;
  const isParsed = codebase.outlines.has(path);
  if (role === 'test' || covers(codebase.graph.project.analyses.get(path)?.tests, line)) return 'test';
  if (!isParsed && !mayNameCode(file)) return 'doc';
  if (role === 'infrastructure' || role === 'data') return 'manifest';
  if (role === 'docs') return isParsed && reachability.reachedBy.has(path) ? 'product' : 'doc';
  if (!reachability.reachedBy.has(path)) return 'orphan';
  const unused = reachability.unusedSymbols.filter((symbol) => symbol.file === path);
  return covers(unused, line) ? 'orphan' : 'product';
}

/** In a file that declares the name for itself and takes nothing from ours, the name means its own. */
function meansItsOwn({ codebase, name, file, declarations }: Search, path: string): boolean {
  const { project, links } = codebase.graph;
  if (path === file || declarations.length === 0 || declarations.some((symbol) => symbol.parent)) return false;
  const analysis = project.analyses.get(path);
  const declares = analysis?.symbols.some((symbol) => symbol.name === name && !symbol.parent);
  const imports = analysis?.imports.some(({ names }) => names.includes(name));
  return !!declares && !imports && !links.get(path)?.some(({ to }) => to === file);
}

async function referencesIn(search: Search, file: ProjectFile): Promise<Reference[]> {
  const { path } = file;
  const { project } = search.codebase.graph;
  const text = project.read(path);
  const matches = text.includes(search.name) ? [...text.matchAll(search.pattern)] : [];
  if (matches.length === 0 || meansItsOwn(search, path)) return [];
  const kindAt = await readerOf(search, path, text);
  const lines = text.split('\n');
  const usingLines = project.languageOf(path) ? lines : usingText(extensionOf(path), text).split('\n');
  const namesakes = project.analyses.get(path)?.symbols.filter((symbol) => symbol.name === search.name) ?? [];
  const byLine = new Map<number, Reference>();
  let [line, lineEnd] = [0, -1];
  for (const { index } of matches) {
    const isFirstOnLine = index > lineEnd;
    while (index > lineEnd) lineEnd += (lines[line++]?.length ?? 0) + 1;
    const kind = kindAt(index);
    if (kind === 'list' || (isFirstOnLine && namesakes.some((symbol) => symbol.nameLine === line))) continue;
    // Recursion is no use. Other code on the last line of a declaration may be one, which the analysis knows.
    if (path === search.file && covers(search.declarations, line)) continue;
    const isTalk = kind === 'talk' || !usingLines[line - 1]?.includes(search.name);
    const context = isTalk ? 'doc' : contextOf(search, file, line);
    const reference = { file: path, line, text: truncate(lines[line - 1]?.trim() ?? '', 160), context };
    if (!isTalk || !byLine.has(line)) byLine.set(line, reference);
  }
  return [...byLine.values()];
}

function whyKept({ codebase, reachability, file, declarations }: Search, references: Reference[]): string | null {
  const outline = codebase.outlines.get(file);
  if (outline && !outline.clean)
    return `its file ${describeSyntaxError(codebase.graph.project, file)}, which proves nothing dead`;
  const verdict = reachability.files.get(file);
  const kept = declarations.map((symbol) => reachability.keptBecause.get(symbol)).find(Boolean);
  if (kept) return `it ${kept}`;
  const isOpen = declarations.some((symbol) => symbol.exported);
  if (verdict?.status === 'uncertain' && verdict.reason !== NO_ENTRY_POINT && isOpen) {
    return `its file may be in use: ${verdict.reason}`;
  }
  if (verdict?.status !== 'reachable' || references.some(({ context }) => ORDER.indexOf(context) < 2)) return null;
  const unused = reachability.unusedSymbols.filter((symbol) => symbol.file === file);
  const isLive = declarations.length > 0 && declarations.every((symbol) => !covers(unused, symbol.nameLine));
  return isLive ? 'reachable code uses it, on a line that it shares with a declaration' : null;
}

/** Searches the whole project for a symbol (`name` or `Class.name`) declared in `file`. */
export async function findUsage(
  codebase: Codebase,
  reachability: Reachability,
  symbol: { name: string; file: string },
): Promise<SymbolUsage> {
  const file = projectPath(codebase.root, symbol.file);
  const [name = '', owner] = symbol.name
    .replace(/\(.*/, '')
    .trim()
    .split(/::|\.#?|#/)
    .reverse();
  if (!name) return { references: [], keptBecause: null };
  const namesakes = codebase.graph.project.analyses.get(file)?.symbols.filter((each) => each.name === name) ?? [];
  const ofOwner = namesakes.filter((each) => each.parent === owner);
  const pattern = new RegExp(
    `(?<![\\p{L}\\d_])${name.replace(/[^\p{L}\d_ -]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`)}(?![\\p{L}\\d_$])`,
    'gu',
  );
  const search = {
    codebase,
    reachability,
    name,
    pattern,
    file,
    declarations: ofOwner.length > 0 ? ofOwner : namesakes,
  };
  const references: Reference[] = [];
  for (const [index, each] of codebase.files.entries()) {
    if (index % 500 === 499) await yieldToOthers();
    if (each.secret || each.role === 'vendored' || (each.role === 'generated' && !codebase.outlines.has(each.path)))
      continue;
    for (const reference of await referencesIn(search, each)) references.push(reference);
  }
  references.sort((a, b) => ORDER.indexOf(a.context) - ORDER.indexOf(b.context));
  return { references, keptBecause: whyKept(search, references) };
}
