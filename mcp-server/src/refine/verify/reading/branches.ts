// The places where source code picks out one written value: a comparison, a case, a lookup table or a replacement.
import { escapeRegExp } from '../../../platform/text.ts';
import { type Constant, constantOf, isCollection } from '../syntax/constants.ts';
import {
  argumentsOf,
  calleeOf,
  isCall,
  isFunction,
  isIf,
  nameOf,
  ownerOf,
  type Syntax,
  statementsOf,
} from '../syntax/tree.ts';

export interface Branch {
  node: Syntax;
  key: Constant;
  /** Whether the key is the whole value, a part of it, or text that is replaced. */
  match: 'whole' | 'part' | 'replaced';
  /** What is compared with the key. Empty in a table. */
  subject: string;
  /** What the code then gives, if that is written out. */
  result?: Constant;
  /** The same for all branches that choose on the same thing. */
  family: string;
  /** The whole condition that it is a part of. */
  condition?: Syntax;
}

/** A comparison of something with a written number. */
export interface Comparison {
  node: Syntax;
  subject: string;
  value: number;
  /** The whole numbers on either side of the line that `<` or `>` draws. Empty for a test of equality. */
  edge: number[];
  isBelow: boolean;
  /** What runs if the condition that it is a part of holds. */
  consequence?: Syntax;
  result?: Constant;
  /** The consequence is an error. */
  rejects: boolean;
}

const REJECTS = /^\W*(throw|raise|panic)\b|^\W*return\b.*\b(Err\w*|errors\.New|Errorf)\b|^\W*Err\(/;
const SIZE_ONLY = /^len\([\w.]+\)$|^[\w.]+\.(length|len\(\))$/;
const TRUE: Constant = { kind: 'keyword', value: 'true' };
const EQUALS = /^([=!]==?|is( not)?)$/;
const PART_OF =
  /\.(includes|startsWith|endsWith|startswith|endswith|contains|starts_with|ends_with|indexOf|test|match|has|Contains|HasPrefix|HasSuffix)$/;
const SAME_AS = /(^|\.)(equals?|eq|Equal|EqualFold|DeepEqual|isEqual|isDeepStrictEqual|array_equal)$/;
const REPLACES = /\.(replace|replaceAll|Replace|ReplaceAll|sub)$/;
const CASE = /^(switch_case|expression_case|case_clause|match_arm)$/;
const CONNECTIVE = /^(binary_expression|boolean_operator|parenthesized_expression|not_operator|unary_expression)$/;

class BranchReader {
  private readonly named = new Map<string, Syntax | null>();

  constructor(
    root: Syntax,
    private readonly users = root.source,
  ) {
    const steps = root
      .all()
      .filter(({ type }) => /^(update_expression|(inc|dec)_statement|compound_assignment_expr)$/.test(type));
    const counted = new Set(steps.map(({ parts }) => parts[0]?.text));
    for (const node of root.all()) {
      if (
        !/^(variable_declarator|(augmented_)?assignment(_expression|_statement)?|(const|var)_spec|(const|static)_item|let_declaration|short_var_declaration)$/.test(
          node.type,
        )
      )
        continue;
      const name = (node.field('name') ?? node.field('left') ?? node.field('pattern'))?.text ?? '';
      const isSetOnce = !this.named.has(name) && !/augmented/.test(node.type) && !counted.has(name);
      this.named.set(name, (isSetOnce && (node.field('value') ?? node.field('right'))) || null);
    }
  }

  /** Looks through a name that is given a value once. */
  private resolve(node: Syntax | undefined): Syntax | undefined {
    const inner = node?.type === 'expression_list' && node.parts.length === 1 ? node.parts[0] : node;
    return (inner?.type === 'identifier' && this.named.get(inner.text)) || inner;
  }

  private constant(node: Syntax | undefined): Constant | undefined {
    return constantOf(this.resolve(node));
  }

  /** The value that a statement or an expression returns, assigns or is. */
  resultOf(node: Syntax | undefined): Constant | undefined {
    const [statement] = statementsOf(node);
    if (!statement || /^(throw|raise)/.test(statement.type)) return undefined;
    if (/^(expression_statement|return_\w+|yield(_expression)?)$/.test(statement.type))
      return this.resultOf(statement.parts[0]);
    return this.constant(statement.type.includes('assignment') ? statement.field('right') : statement);
  }

  /** The condition that a comparison is part of, and what follows when it holds. */
  private outcomeOf(comparison: Syntax): Pick<Branch, 'condition' | 'result'> {
    let condition = comparison;
    while (condition.parent && CONNECTIVE.test(condition.parent.type)) condition = condition.parent;
    const holder = condition.parent;
    const isNegated = /!==?|\bnot\b/.test(comparison.text);
    if (holder && isIf(holder)) {
      const next = holder.parent?.parts.find(({ start }) => start >= holder.end);
      return {
        condition,
        result:
          this.resultOf(holder.field('consequence')) ??
          (isNegated ? this.resultOf(holder.field('alternative')?.parts[0] ?? next) : undefined),
      };
    }
    if (holder?.type === 'ternary_expression')
      return { condition, result: this.resultOf(holder.parts[isNegated ? 2 : 1]) };
    if (holder?.type === 'conditional_expression')
      return { condition, result: this.resultOf(holder.parts[isNegated ? 2 : 0]) };
    return {
      condition,
      result: /^(return_\w+|arrow_function|block|expression_list)$/.test(holder?.type ?? '') ? TRUE : undefined,
    };
  }

  private compared(node: Syntax, sides: (Syntax | undefined)[], match: Branch['match']): Branch[] {
    const written = sides.find((side) => this.constant(side));
    const other = sides.find((side) => side && side !== written && !constantOf(side));
    // `n % 15 == 0` is arithmetic, and `typeof x === 'string'` a question of type.
    if (!written || !other || /^\(?(typeof\b|type\()|%/.test(other.text)) return [];
    const list = this.resolve(written);
    const isList = match === 'part' && list && list.all().some(isCollection);
    const items = isList ? (list.all(isCollection).find(isCollection)?.parts ?? []) : [written];
    const subject = other.text;
    return items.flatMap((item) => {
      const key = this.constant(item.field('key') ?? item);
      return key
        ? {
            node,
            key,
            subject,
            match: isList ? 'whole' : match,
            family: familyOf(node, subject),
            ...this.outcomeOf(node),
          }
        : [];
    });
  }

  private ofCall(node: Syntax): Branch[] {
    const callee = calleeOf(node);
    const given = argumentsOf(node);
    const receiver = /^(strings|bytes|slices|reflect|re|np|_|util)\./.test(callee)
      ? undefined
      : node.field('function')?.parts[0];
    if (PART_OF.test(callee) || /^re\.(search|match|fullmatch)$/.test(callee))
      return this.compared(node, [receiver, ...given], 'part');
    if (SAME_AS.test(callee)) return this.compared(node, [receiver, ...given], 'whole');
    const [key, result] = given.flatMap((each) => this.constant(each) ?? []);
    const match = REPLACES.test(callee) ? 'replaced' : /\.(set|insert|put)$/.test(callee) && 'whole';
    return match && key && result
      ? [{ node, key, result, match, subject: '', family: match === 'whole' ? callee : familyOf(node, '') }]
      : [];
  }

  private ofCase(node: Syntax): Branch[] {
    const pattern = node.field('pattern') ?? node.field('value') ?? node.parts[0];
    const body = node.parts.find(({ start }) => start >= (pattern?.end ?? 0));
    const subject =
      node.ancestors
        .slice(0, 2)
        .map((each) => each.field('value') ?? each.field('subject'))
        .find(Boolean)?.text ?? '';
    const choices = pattern?.all(
      ({ type }) => !/^(match_pattern|or_pattern|case_pattern|union_pattern|expression_list)$/.test(type),
    );
    return (choices ?? []).flatMap((choice) => {
      const key = /^(match|or|case|union)_pattern|^expression_list/.test(choice.type)
        ? undefined
        : this.constant(choice);
      return key
        ? { node, key, subject, match: 'whole' as const, result: this.resultOf(body), family: familyOf(node, subject) }
        : [];
    });
  }

  /** A collection of pairs counts only where something is looked up in it. */
  private ofTable(table: Syntax): Branch[] {
    const holder = table.ancestors
      .slice(0, 4)
      .find((each) => this.named.has((each.field('name') ?? each.field('left') ?? each.field('pattern'))?.text ?? ' '));
    const name = (holder?.field('name') ?? holder?.field('left') ?? holder?.field('pattern'))?.text;
    const lookup =
      name === undefined
        ? undefined
        : new RegExp(
            `\\b${escapeRegExp(name)}\\s*(\\[|\\.(get|has|find|iter|items)\\b)|\\b(in|of|range) &?${escapeRegExp(name)}\\b|\\(${escapeRegExp(name)}[,)]`,
          );
    if (
      !lookup?.test(this.users) &&
      !/^\)?\s*(\[|\.get\()/.test(table.source.slice(table.end, table.end + 10).trimStart())
    )
      return [];
    return table.parts.flatMap((entry) => {
      const cells = (entry.type === 'literal_element' ? entry.parts[0] : entry)?.parts ?? [];
      const [first, last] = [cells[0], cells.at(-1)];
      if (!first || first === last || /string/.test(entry.type)) return [];
      const key =
        first.type === 'property_identifier' ? { kind: 'string' as const, value: first.text } : constantOf(first);
      return key
        ? {
            node: entry,
            key,
            result: this.constant(last),
            match: 'whole' as const,
            subject: '',
            family: name ?? `table ${table.start}`,
          }
        : [];
    });
  }

  comparisonsOf(node: Syntax): Comparison[] {
    if (node.type !== 'binary_expression' && node.type !== 'comparison_operator') return [];
    return node.parts.slice(1).flatMap((right, at) => {
      const left = node.parts[at] ?? right;
      const operator = node.source.slice(left.end, right.start).trim();
      const isOnRight = this.constant(right)?.kind === 'number';
      const [other, written] = isOnRight ? [left, this.constant(right)] : [right, this.constant(left)];
      if (written?.kind !== 'number' || !/^([=!]==?|[<>]=?)$/.test(operator) || other.text.includes('%')) return [];
      const value = Number(written.value);
      const isBelow = operator.startsWith(isOnRight ? '<' : '>');
      const first = isBelow === operator.includes('=') ? value : value - 1;
      const { condition, result } = this.outcomeOf(node);
      const consequence = condition?.parent?.field('consequence');
      const rejects = statementsOf(consequence).some(({ text }) => REJECTS.test(text));
      const subject = (SIZE_ONLY.test(this.resolve(other)?.text ?? '') && this.resolve(other)?.text) || other.text;
      const edge = EQUALS.test(operator) ? [] : [first, first + 1];
      return { node, subject, value, edge, isBelow, consequence, result, rejects };
    });
  }

  of(node: Syntax): Branch[] {
    if (isCall(node)) return this.ofCall(node);
    if (CASE.test(node.type)) return this.ofCase(node);
    if (isCollection(node)) return this.ofTable(node);
    const [left, right] = node.parts;
    if (!left || !right) return [];
    if (/^assignment(_expression)?$/.test(node.type) && /^subscript/.test(left.type)) {
      const [key, result] = [this.constant(left.parts[1]), this.constant(right)];
      return key && result && !node.ancestors.some(isFunction)
        ? [{ node, key, result, match: 'whole', subject: '', family: left.parts[0]?.text ?? '' }]
        : [];
    }
    if (node.type !== 'binary_expression' && node.type !== 'comparison_operator') return [];
    const operator = node.source.slice(left.end, right.start).trim();
    if (EQUALS.test(operator)) return this.compared(node, [right, left], 'whole');
    return /^(not )?in$/.test(operator) ? this.compared(node, [left, right], 'part') : [];
  }
}

function familyOf(node: Syntax, subject: string): string {
  const owner = ownerOf(node);
  return `${owner ? nameOf(owner) : ''} ${subject}`;
}

/** `users` is the code that may look things up in the file's tables. */
export function branchesIn(root: Syntax, users?: string): Branch[] {
  const reader = new BranchReader(root, users);
  return root.all().flatMap((node) => reader.of(node));
}

export function comparisonsIn(root: Syntax): Comparison[] {
  const reader = new BranchReader(root);
  return root.all().flatMap((node) => reader.comparisonsOf(node));
}

/** Every value that a function returns as it is written. */
export function returnedConstants(root: Syntax): { node: Syntax; result: Constant }[] {
  const reader = new BranchReader(root);
  const isTail = (node: Syntax): boolean =>
    node.parent?.type === 'block' && /literal|call_expression|macro_invocation/.test(node.type);
  return root.all().flatMap((node) => {
    const isReturned =
      node.type.startsWith('return_') ||
      isTail(node) ||
      (node.fieldName === 'body' && node.parent?.type === 'arrow_function');
    const result = isReturned && node.type !== 'statement_block' ? reader.resultOf(node) : undefined;
    return result ? { node, result } : [];
  });
}
