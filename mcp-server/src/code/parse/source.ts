import type { Node } from 'web-tree-sitter';
import { dialectOf, languageOf } from '../languages/index.ts';
import type { Language, Source, Span } from '../languages/language.ts';
import { blank } from '../languages/syntax.ts';
import { type Parse, withParsers } from './grammar.ts';

export interface Prepared {
  language: Language;
  grammar: string;
  /** What the grammar reads. It has the offsets of the file's own text. */
  text: string;
}

export interface Parsed extends Prepared {
  root: Node;
}

/** Null if the file's language is not analysed. */
export function prepare(path: string, original: string): Prepared | null {
  const extension = dialectOf(path, original);
  const language = languageOf(extension);
  const usual = language?.grammars[extension];
  if (!language || !usual) return null;
  const { text, grammar = usual } = language.prepare?.(original, extension) ?? { text: original };
  return { language, grammar, text };
}

/** Parses once more where the language can mend what its grammar lacks. */
export function readPrepared<Result>(
  parse: Parse,
  { language, grammar, text }: Prepared,
  read: (parsed: Parsed) => Result,
): Result {
  const first = parse(grammar, text, (root) => {
    const mended = root.hasError ? (language.mend?.(text, grammar) ?? text) : text;
    return mended === text ? { result: read({ language, grammar, root, text }) } : mended;
  });
  if (typeof first !== 'string') return first.result;
  return parse(grammar, first, (root) => read({ language, grammar, root, text: first }));
}

export async function withParsed<Result>(
  path: string,
  original: string,
  read: (parsed: Parsed) => Result,
): Promise<Result | null> {
  const prepared = prepare(path, original);
  return prepared && withParsers([prepared], (parse) => readPrepared(parse, prepared, read), path);
}

/**
 * Lends a file's tree-sitter tree to `read`, which must keep no node. `grammar` is `javascript`, `typescript`, `tsx`,
 * `python`, `go`, `rust` or `java`. Vue and Svelte give their scripts, at their true lines. Null if not analysed.
 * Throws `Unparsable` for a file that takes too long or nests too deeply.
 */
export function withSyntaxTree<Result>(
  path: string,
  text: string,
  read: (root: Node, grammar: string) => Result,
): Promise<Result | null> {
  return withParsed(path, text, ({ root, grammar }) => read(root, grammar));
}

function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return (offset) => {
    let low = 0;
    for (let high = starts.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

/**
 * Splits a file into code and strings. One query finds the comments and strings, and patterns then read the names
 * between them: visiting each identifier's node from JavaScript would cost more than the parse.
 */
export function separate(path: string, { language, root, text }: Parsed): Source & { strings: Span[] } {
  const strings: Span[] = [];
  let code = '';
  let done = 0;
  for (const node of root.descendantsOfType([...language.comments, ...language.strings])) {
    const { startIndex } = node;
    if (startIndex < done) continue;
    const { endIndex } = node;
    code += text.slice(done, startIndex) + blank(text.slice(startIndex, endIndex));
    done = endIndex;
    if (language.strings.includes(node.type) && !language.isDocString?.(text, startIndex)) {
      strings.push({ startIndex, endIndex });
    }
  }
  code += text.slice(done);
  const textOf = (span: Span): string => text.slice(span.startIndex, span.endIndex);
  return { path, root, text, code, strings, textOf, lineAt: lineFinder(text) };
}
