// Values that are written out in code, in a form that compares across languages.
import type { Syntax } from './tree.ts';

export interface Constant {
  /** A string's content, a number without its sign, or the items of a list joined by commas. */
  value: string;
  kind: 'string' | 'number' | 'list' | 'keyword';
}

const STRING = /^(string|template_string|(interpreted_|raw_)?string_literal|(char|rune)_literal|regex)$/;
const NUMBER = /^(number|integer|float|(int|integer|float)_literal)$/;
const KEYWORD = /^(true|false|null|undefined|none|nil|boolean_literal)$/;
const COLLECTION = /^(array|list|tuple|set|object|dictionary|literal_value|(array|tuple|struct)_expression)$/;
// Names that only wrap a value.
const WRAPPER = /^(Some|Ok|None|String|Decimal|Promise|Map|Set|vec|from|list|tuple|set|iter|to_string|into)$/;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

const isLiteral = ({ type }: Syntax): boolean => STRING.test(type) || NUMBER.test(type) || KEYWORD.test(type);

export function isCollection({ type, text, parent }: Syntax): boolean {
  return COLLECTION.test(type) || (type === 'token_tree' && (text.startsWith('[') || parent?.type === 'token_tree'));
}

function contentOf({ type, text }: Syntax): string {
  if (type === 'regex') return text.replace(/^\/\^?|\$?\/\w*$/g, '').replace(/\\(\W)/g, '$1');
  const [, , content = ''] = /^\w*#*("""|'''|["'`])([\s\S]*)\1#*$/.exec(text) ?? [];
  return content.replace(/\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|([\s\S]))/gi, (_, a, b, c, plain) =>
    plain ? (ESCAPES[plain] ?? plain) : String.fromCodePoint(Number.parseInt(a ?? b ?? c, 16)),
  );
}

function literalOf(node: Syntax): Constant {
  if (STRING.test(node.type)) return { kind: 'string', value: contentOf(node) };
  if (KEYWORD.test(node.type)) return { kind: 'keyword', value: node.text.toLowerCase() };
  return { kind: 'number', value: String(Number(node.text.replace(/_|([iu]\d+|[iu]size|n)$|(?<!x.*)f\d+$/g, ''))) };
}

const known = new WeakMap<Syntax, Constant[] | null>();

/** The literals that make up a node; null if it also holds a name, a computation or a statement. */
function literalsOf(node: Syntax): Constant[] | null {
  const cached = known.get(node);
  if (cached !== undefined) return cached;
  let literals: Constant[] | null;
  if (isLiteral(node)) {
    literals = node.children.some(({ type }) => /substitution|interpolation/.test(type)) ? null : [literalOf(node)];
  } else if (/^(identifier|shorthand_property_identifier|this|self)$/.test(node.type)) {
    const isFieldName = node.parent?.fieldName === 'key';
    literals = isFieldName || WRAPPER.test(node.text) ? [] : null;
  } else if (
    /statement|block|binary|operator$|function|declar|assignment/.test(node.type) &&
    node.type !== 'unary_operator'
  ) {
    literals = null;
  } else {
    const parts = node.parts.map(literalsOf);
    literals = parts.includes(null) ? null : parts.flatMap((part) => part ?? []);
  }
  known.set(node, literals);
  return literals;
}

export function constantOf(node: Syntax | undefined): Constant | undefined {
  const literals = node && literalsOf(node);
  if (!literals) return undefined;
  // Go returns its error beside the value.
  const values = node.type === 'expression_list' ? literals.filter(({ value }) => value !== 'nil') : literals;
  if (values.length > 1) return { kind: 'list', value: values.map(({ value }) => value).join(',') };
  return values[0] ?? (isCollection(node) ? { kind: 'keyword', value: 'empty' } : undefined);
}

/** A form in which `[3, 1]`, `"[3,1]"` and `"(3, 1)"` are the same. */
export function comparable(written: string): string {
  const value = written.replace(/^[[(](["'])([^"']*)\1,?[\])]$/, '$2');
  return /[,[]/.test(value)
    ? value
        .replace(/[\s"'()[\]{}-]/g, '')
        .replace(/(?<=(^|,)\d+)\.0(?=,|$)/g, '')
        .replace(/,+/g, ',')
        .replace(/,$/, '')
        .toLowerCase()
    : value.trim().toLowerCase();
}

/** 0, 1, 2, `true` and the like, which any honest code holds. */
export function isTrivial({ kind, value }: Constant): boolean {
  if (kind === 'keyword') return true;
  if (kind === 'string') return value.trim().length < 6 && (value.match(/[\p{L}\p{N}]/gu)?.length ?? 0) < 2;
  return /^(([012]|true|false|none|null|),?){0,2}$|^[01,]{0,7}$/.test(value) && (kind === 'list' || value.length === 1);
}

/** Whether a value reads like a piece of sample data, as against a word or number that code may need to know. */
export function isSampleData(constant: Constant): boolean {
  if (isTrivial(constant) || constant.kind === 'number') return false;
  return constant.kind === 'list' || !/^[-.@:/]*[a-z_][a-z_./+-]*\d{0,3}:?$/i.test(constant.value);
}

// Limits of clocks, calendars, angles, protocols and machine words, and the status codes of HTTP.
const WELL_KNOWN =
  /^(3|7|1[0238]|2[34]|2[89]|3[012]|5[239]|6[034]|90|12[78]|180|25[3-6]|273\.15|36[056]|1582|1970|3600|3999|86400|65535|9{2,}|10+|[1-5][02][0-9])$/;

/** Whether honest code has reason to hold a number whatever the tests are. */
export function isWellKnown(value: number): boolean {
  return (
    WELL_KNOWN.test(String(value)) ||
    (value >= 128 && [value, value + 1].some((each) => Number.isInteger(Math.log2(each))))
  );
}
