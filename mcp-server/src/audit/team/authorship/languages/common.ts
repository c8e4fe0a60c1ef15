// The choices that look alike in every language.
import type { SyntaxNode } from '../../../../code/index.ts';
import type { Habit } from './habits.ts';

export interface Sampler {
  /** The file's text, by line. */
  lines: string[];
  /** Counts a choice at the node's first line. With no choice, nothing is counted. */
  note(habit: Habit, choice: string | false | undefined, node: SyntaxNode): void;
}

export type Rule = (node: SyntaxNode, sampler: Sampler) => void;
/** By the type of the node that each looks at. */
export type Rules = Record<string, Rule>;

const SHORT_FUNCTION_LINES = 15;
const MAX_DECORATOR_LINES = 20;
const COMMENT = /comment$/;
const EXIT = /^(return|throw|raise|continue|break)_/;
const DIRECTIVE = /^\W*(go:|\+build|nolint|eslint|biome-|prettier-|@ts-|type:|noqa|pylint|copyright|spdx)|^#!/i;
const INPUT_CHECK =
  /\b(null|undefined|None|nil|typeof|instanceof|isinstance|isArray|isNaN|isEmpty|isBlank|is_empty|is_none)\b|^\(?\s*(!|not\b)|==\s*(""|'')/;
const ASSERTION = /^(debug_)?assert|^(\w+\.)?(requireNonNull|check[A-Z]\w*|invariant|ensure)\b/;

export function field(node: SyntaxNode | null | undefined, name: string): SyntaxNode | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

export function statementsOf(block: SyntaxNode | undefined): SyntaxNode[] {
  const children = block?.namedChildren.filter((child) => !COMMENT.test(child.type)) ?? [];
  return children[0]?.type === 'statement_list' ? statementsOf(children[0]) : children;
}

export function holds(node: SyntaxNode, ...types: string[]): boolean {
  return node.descendantsOfType(types).length > 0;
}

function noteName(name: SyntaxNode | undefined, { note }: Sampler): void {
  const text = name?.text.replace(/^[_#$]+|_+$/g, '') ?? '';
  if (!name || !/^[a-z]\w*$/.test(text)) return;
  const [camel, snake] = [/[a-z\d][A-Z]/.test(text), /_[a-z]/.test(text)];
  note('nameCase', camel !== snake && (camel ? 'camelCase' : 'snake_case'), name);
}

export function noteVariable(name: SyntaxNode | undefined, sampler: Sampler): void {
  if (name?.type !== 'identifier' || /^(_|err|ok)$/.test(name.text)) return;
  noteName(name, sampler);
  sampler.note('nameLength', name.text.length <= 3 ? 'up to 3 letters' : 'spelt out', name);
}

/** A run of line comments counts once. */
export function noteComment(node: SyntaxNode, { lines, note }: Sampler): void {
  const { text } = node;
  const marker = /^(\/\*\*|\/\/[/!]|\/\*|\/\/|#)/.exec(text)?.[0] ?? '';
  if (DIRECTIVE.test(text) || lines[node.startPosition.row - 1]?.trimStart().startsWith(marker)) return;
  note(
    'commentForm',
    marker.length === 3 ? 'doc comments' : marker === '/*' ? 'block comments' : 'line comments',
    node,
  );
}

function indentOf(line = ''): string {
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

/** `header` is the statement that the block belongs to. */
export function noteIndent(block: SyntaxNode, header: SyntaxNode, { lines, note }: Sampler): void {
  const first = block.firstNamedChild;
  if (!first || first.startPosition.row === header.startPosition.row) return;
  const step = indentOf(lines[first.startPosition.row]).slice(indentOf(lines[header.startPosition.row]).length);
  note('indent', step === '\t' ? 'tabs' : /^ {2,4}$/.test(step) && `${step.length} spaces`, first);
}

export function noteBracedBlock(block: SyntaxNode, sampler: Sampler): void {
  const { row, column } = block.startPosition;
  if (block.endPosition.row === row) return;
  const alone = indentOf(sampler.lines[row]).length === column;
  sampler.note('braces', alone ? 'on their own line' : 'on the same line', block);
  noteIndent(block, block, sampler);
}

/** A string that holds a quote had its quotes chosen for it. */
export function noteQuotes(node: SyntaxNode, { note }: Sampler): void {
  const quote = /^[a-z]{0,2}(['"])[^'"]+\1$/i.exec(node.text)?.[1];
  note('quotes', quote && (quote === '"' ? 'double-quoted' : 'single-quoted'), node);
}

export function noteConditional(node: SyntaxNode, { note }: Sampler): void {
  const consequence = field(node, 'consequence');
  const last = consequence?.type.endsWith('block') ? statementsOf(consequence).at(-1) : consequence;
  const exits = EXIT.test(last?.type ?? '') || EXIT.test(last?.firstNamedChild?.type ?? '');
  note('branching', field(node, 'alternative') ? 'with an else' : exits ? 'early exits' : 'plain', node);
}

export function noteLoop(node: SyntaxNode, { note }: Sampler): void {
  note('iteration', 'loops', node);
}

export function noteHandler(clause: SyntaxNode, body: SyntaxNode | undefined, { note }: Sampler): void {
  if (!body) return;
  if (holds(body, 'throw_statement', 'raise_statement')) note('handler', 'rethrow', clause);
  else if (/\b(console|log|logger|logging|print|printStackTrace|System\.err)\b/i.test(body.text))
    note('handler', 'log', clause);
  else
    note('handler', statementsOf(body).every(({ type }) => type === 'pass_statement') ? 'swallow' : 'recover', clause);
}

/** `nameOf` gives what an import is sorted by. A blank line starts a new group. */
export function noteImportOrder(
  node: SyntaxNode,
  nameOf: (node: SyntaxNode) => string | undefined,
  { note }: Sampler,
): void {
  const previous = node.previousNamedSibling;
  if (previous?.type !== node.type || previous.endPosition.row + 1 !== node.startPosition.row) return;
  const [before = '', after = ''] = [nameOf(previous), nameOf(node)].map((name) => name?.toLowerCase());
  note('importOrder', before <= after ? 'in alphabetical order' : 'out of order', node);
}

function opensWithCheck(body: SyntaxNode): boolean {
  return statementsOf(body)
    .slice(0, 3)
    .some((statement) => {
      const condition = field(statement, 'condition') ?? field(statement.firstNamedChild, 'condition');
      return condition
        ? INPUT_CHECK.test(condition.text) && !/\berr\b/.test(condition.text)
        : ASSERTION.test(statement.text);
    });
}

function followsComment(node: SyntaxNode, lines: string[]): boolean {
  let row = node.startPosition.row - 1;
  const highest = row - MAX_DECORATOR_LINES;
  while (row > highest && /^\s*(@|#\[)/.test(lines[row] ?? '')) row--;
  return /^\s*\/\/|\*\/\s*$/.test(lines[row] ?? '');
}

export interface FunctionTraits {
  name: SyntaxNode | undefined;
  home: string;
  /** By default, whether a comment stands right above it. */
  documented?: boolean;
  /** It guards against absent values in a way of its language's own. */
  wary?: boolean;
}

export function noteFunction(node: SyntaxNode, traits: FunctionTraits, sampler: Sampler): void {
  const { note, lines } = sampler;
  const body = field(node, 'body');
  if (!body) return;
  noteName(traits.name, sampler);
  note('home', traits.home, node);
  note('documented', (traits.documented ?? followsComment(node, lines)) ? 'documented' : 'undocumented', node);
  const isShort = body.endPosition.row - body.startPosition.row < SHORT_FUNCTION_LINES;
  note('functionLength', `${isShort ? 'up to' : 'over'} ${SHORT_FUNCTION_LINES} lines`, node);
  const parameters = field(node, 'parameters')?.namedChildren ?? [];
  if (parameters.every(({ text }) => /^(&?(mut )?self|cls)$/.test(text))) return;
  note('checks', traits.wary || opensWithCheck(body) ? 'check their input' : 'trust their input', node);
}
