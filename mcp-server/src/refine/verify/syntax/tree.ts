// A syntax tree as plain objects, which outlive the parser's own.
import { type SyntaxNode, Unparsable, withSyntaxTree } from '../../../code/index.ts';
import { escapeRegExp } from '../../../platform/text.ts';

export interface Edit {
  start: number;
  end: number;
  text: string;
}

const MAX_PARSED_LENGTH = 1024 * 1024;

export class Syntax {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly lastLine: number;
  /** Named nodes only. Comments are among them. */
  readonly children: Syntax[] = [];

  constructor(
    node: SyntaxNode,
    readonly source: string,
    readonly parent?: Syntax,
    readonly fieldName?: string,
  ) {
    this.type = node.type;
    this.start = node.startIndex;
    this.end = node.endIndex;
    this.line = node.startPosition.row + 1;
    this.lastLine = node.endPosition.row + 1;
    for (const [at, child] of node.namedChildren.entries()) {
      this.children.push(new Syntax(child, source, this, node.fieldNameForNamedChild(at) ?? undefined));
    }
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** The children that are code. */
  get parts(): Syntax[] {
    return this.children.filter((child) => !isComment(child));
  }

  field(name: string): Syntax | undefined {
    return this.children.find(({ fieldName }) => fieldName === name);
  }

  /** This node and all below it, in the order of the text. It does not look inside a node that `isLeaf` accepts. */
  all(isLeaf?: (node: Syntax) => boolean, found: Syntax[] = []): Syntax[] {
    found.push(this);
    if (!isLeaf?.(this)) for (const child of this.children) child.all(isLeaf, found);
    return found;
  }

  /** From the parent outwards. */
  get ancestors(): Syntax[] {
    const found: Syntax[] = [];
    for (let node = this.parent; node; node = node.parent) found.push(node);
    return found;
  }

  replacedBy(text: string): Edit {
    return { start: this.start, end: this.end, text };
  }
}

/** Undefined for a language that stoa does not parse, and for a file too large or slow to parse. */
export async function parse(path: string, text: string | undefined): Promise<Syntax | undefined> {
  if (text === undefined || text.length > MAX_PARSED_LENGTH) return undefined;
  try {
    return (await withSyntaxTree(path, text, (root) => new Syntax(root, text))) ?? undefined;
  } catch (error) {
    if (error instanceof Unparsable) return undefined;
    throw error;
  }
}

/** An edit that overlaps an earlier one is dropped. */
export function applyEdits(text: string, edits: Edit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < done) continue;
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

export const isComment = ({ type }: Syntax): boolean => type.endsWith('comment');
export const isCall = ({ type }: Syntax): boolean => type === 'call_expression' || type === 'call';
export const isFunction = ({ type }: Syntax): boolean =>
  /^(arrow_function|func_literal|(generator_)?(function|method)_(declaration|definition|expression|item))$/.test(type);
export const isIf = ({ type }: Syntax): boolean => /^(if_statement|if_expression|elif_clause)$/.test(type);

export function isDocString({ type, parent }: Syntax): boolean {
  return (
    type === 'string' && parent?.type === 'expression_statement' && /^(block|module)$/.test(parent.parent?.type ?? '')
  );
}

export const calleeOf = (call: Syntax | undefined): string => call?.field('function')?.text.replace(/\s+/g, '') ?? '';
export const argumentsOf = (call: Syntax): Syntax[] => call.field('arguments')?.parts ?? [];

/** A function's own name, or that of the variable or key that it is given to. Empty if it has none. */
export function nameOf(node: Syntax): string {
  const holder = node.parent;
  const name = node.field('name') ?? holder?.field('name') ?? holder?.field('left') ?? holder?.field('key');
  return /[\w$]*$/.exec(name?.text ?? '')?.[0] ?? '';
}

/** The statements of a block, or the one statement or expression that stands in its place. */
export function statementsOf(node: Syntax | undefined): Syntax[] {
  if (!node) return [];
  if (/^(block|statement_block|statement_list)$/.test(node.type)) return node.parts.flatMap(statementsOf);
  return node.parts[0] && isDocString(node.parts[0]) ? [] : [node];
}

/** The innermost function that holds a node. */
export const ownerOf = (node: Syntax): Syntax | undefined => node.ancestors.find(isFunction);

export function parametersOf(node: Syntax | undefined): string[] {
  const list = node?.field('parameters') ?? node?.field('parameter');
  const names = list?.all(({ fieldName }) => fieldName === 'type' || fieldName === 'value') ?? [];
  return names.flatMap(({ type, text, fieldName }) =>
    /^identifier$|_pattern$/.test(type) && /^[\w$]+$/.test(text) && fieldName !== 'type' && !/^(self|cls)$/.test(text)
      ? text
      : [],
  );
}

/** The variables that a file declares outside its functions. */
export function topLevelNames(root: Syntax): string[] {
  return root
    .all(isFunction)
    .filter(({ type }) => /^(variable_declarator|assignment|var_spec|static_item)$/.test(type))
    .map((node) => (node.field('name') ?? node.field('left'))?.text ?? '')
    .filter((name) => /^\w+$/.test(name));
}

export const mentions = (text: string, word: string): boolean =>
  text.includes(word) && new RegExp(`(?<![\\w$])${escapeRegExp(word)}(?![\\w$])`).test(text);
