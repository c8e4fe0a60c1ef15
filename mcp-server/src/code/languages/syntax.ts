import type { Node } from 'web-tree-sitter';
import type { Analysis, Declaration, Source, Span } from './language.ts';

export function spanOf(first: Span, last: Span = first): Span {
  return { startIndex: first.startIndex, endIndex: last.endIndex };
}

export function spanOfMatch(match: RegExpExecArray): Span {
  return { startIndex: match.index, endIndex: match.index + match[0].length };
}

/** The text of a node's field; empty if it has none. */
export function fieldText(source: Source, node: Node, field: string): string {
  const child = node.childForFieldName(field);
  return child ? source.textOf(child) : '';
}

export function childrenOf(node: Node | null | undefined, field?: string): Node[] {
  return (field ? node?.childForFieldName(field) : node)?.namedChildren ?? [];
}

/** The name and place of a declaration, or nothing where a syntax error left it nameless. */
export function named(
  source: Source,
  name: Span | null | undefined,
  span: Span,
): Pick<Declaration, 'name' | 'nameAt' | 'span'> | undefined {
  const text = name ? source.textOf(name) : '';
  return name && text ? { name: text, nameAt: name.startIndex, span: spanOf(span) } : undefined;
}

/** Spaces in place of everything but line ends. */
export function blank(text: string): string {
  return text.includes('\n') ? text.replace(/[^\n]+/g, (run) => ' '.repeat(run.length)) : ' '.repeat(text.length);
}

/** `A<B<C>, D>, E` as `A, E`. */
export function withoutTypeArguments(code: string): string {
  let depth = 0;
  return code.replace(/=>|[<>]|[^<>=]+|=/g, (part) => {
    if (part === '<') depth++;
    const kept = depth === 0 ? part : '';
    if (part === '>' && depth > 0) depth--;
    return kept;
  });
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Matches the names whose first word is one of `words`: `paint` stands for `paintBorder` and `_paint_all` too. */
export function startingWith(words: string): RegExp {
  return new RegExp(`^_*(${[...wordSet(words)].join('|')})(?![a-z])`);
}

/** Each use in a file, marked as in `SymbolFact.uses`. */
export function namesUsedBy(analysis: Analysis | undefined): string[] {
  return analysis ? [analysis.uses, ...analysis.symbols.map((symbol) => symbol.uses)].join(' ').split(' ') : [];
}
