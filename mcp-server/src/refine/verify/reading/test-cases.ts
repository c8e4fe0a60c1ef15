// The values that a check's tests feed in and expect.
import { posix } from 'node:path';
import { type FailedTest, readFailedTests } from '../../../evidence/failed-tests.ts';
import { type Constant, comparable, constantOf, isCollection } from '../syntax/constants.ts';
import { inlineTestsIn } from '../syntax/inline-tests.ts';
import { calleeOf, isComment, isDocString, isFunction, mentions, parse, type Syntax } from '../syntax/tree.ts';

/** One test, or one row of a table of cases. Values are keyed by their comparable form. */
export interface TestCase {
  inputs: Map<string, Constant>;
  values: Map<string, Constant>;
  /** The lengths of the lists that it passes in. */
  sizes: Set<number>;
  /** It failed at the baseline, or the output does not say which did. */
  failed: boolean;
}

export interface Tests {
  cases: TestCase[];
  /** The tests' code, to tell which functions they call. */
  code: string;
  scripts: Syntax[];
  /** A benchmark expects nothing, so any answer that is written out for its workload is suspect. */
  isBenchmark: boolean;
  /** The user's task. A word that it names was asked for. */
  task: string;
  /** Sentences that may state a rule: the task, the README, comments, and the titles of tests. */
  prose: string[];
}

const NOT_AN_INPUT =
  /^(test|it|describe|suite|require|import|t\.\w+|fmt\.\w+|console\.\w+)(\.\w+)*$|^(self\.)?assert|^(expect\(.*\)|require)\.|\.(raises|parametrize)$/;
const TABLE_OF_CASES = /\b(for|struct)\b|(cases|tests|table|examples)\s*:?=|^\s*\}$/i;
const EXPECTED_NAME = /^(want|expect|out|result)/i;

function isInput(node: Syntax): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (/^(arguments|argument_list)$/.test(parent.type)) return !NOT_AN_INPUT.test(calleeOf(parent.parent));
  if (parent.type === 'token_tree') {
    const isCall =
      node.text.startsWith('(') && !/\b(Some|Ok|Err)$/.test(node.source.slice(Math.max(0, node.start - 5), node.start));
    return isCall || parent.parent?.type !== 'macro_invocation';
  }
  if (
    /^(binary_expression|comparison_operator|subscript(_expression)?|index_expression|import\w*|assert_statement)$/.test(
      parent.type,
    )
  )
    return false;
  return (
    node.fieldName !== 'key' &&
    !EXPECTED_NAME.test(parent.text.replace(/^(let|const|var)\s+/, '')) &&
    !(parent.type === 'expression_list' && EXPECTED_NAME.test(parent.parent?.text ?? ''))
  );
}

/** A constant and all the constants inside it. */
function addAll(to: Map<string, Constant>, node: Syntax): void {
  for (const each of node.all(({ type }) => /string|regex/.test(type))) {
    const constant = each.fieldName === 'key' && to.size > 0 ? undefined : constantOf(each);
    if (!constant) continue;
    // Code may sort a list before it looks at it.
    const sorted =
      constant.kind === 'list'
        ? [
            constant.value
              .split(',')
              .sort((a, b) => Number(a) - Number(b))
              .join(),
          ]
        : [];
    for (const form of [constant.value, ...sorted].map(comparable)) if (!to.has(form)) to.set(form, constant);
  }
}

type HasFailed = (node: Syntax) => boolean;

function isList(node: Syntax): boolean {
  const isRecord = /^(object|dictionary|struct)/.test(node.type) || node.parts[0]?.type === 'keyed_element';
  return isCollection(node) && !isRecord && !(node.type === 'token_tree' && node.text.startsWith('('));
}

/** A list that a test passes in, as against one that it expects or its table of cases. */
function isGivenList(node: Syntax): boolean {
  const value = node.parent?.type === 'composite_literal' ? node.parent : node;
  const holder = value.source.slice(value.source.lastIndexOf('\n', value.start) + 1, node.start);
  return (
    isList(node) &&
    !node.ancestors.some((each) => isList(each) && each.type !== 'token_tree') &&
    isInput(value) &&
    !TABLE_OF_CASES.test(holder)
  );
}

function caseOf(inputs: Syntax[], values: Syntax[], lists: Syntax[], failed: boolean): TestCase {
  // Rust's macros hold tokens, so `item(1)` is two parts there.
  const sizeOf = ({ parts, source }: Syntax): number =>
    parts.filter((part, at) => at === 0 || source.slice(parts[at - 1]?.end, part.start).includes(',')).length;
  const sizes = new Set(lists.filter(isList).map(sizeOf));
  const found: TestCase = { inputs: new Map(), values: new Map(), sizes, failed };
  for (const node of inputs) addAll(found.inputs, node);
  for (const node of values) addAll(found.values, node);
  return found;
}

/** A row's last value is taken for what it expects. A table's rows are collections inside a collection. */
function rowsIn(scope: Syntax, hasFailed: HasFailed): TestCase[] {
  const isRow = (node: Syntax): boolean =>
    isCollection(node) && node.parts.length > 1 && node.ancestors.slice(0, 3).some(isCollection) && !!constantOf(node);
  return scope
    .all(isRow)
    .filter(isRow)
    .map((row) => {
      const cells = row.parts.filter(({ text }) => !/^["']?(name|title|desc\w*)["']?\s*:/.test(text));
      const given = cells.filter(({ text }) => !/^["']?(want|expect|out|result)\w*["']?\s*:/i.test(text));
      const inputs = given.length < cells.length ? given : cells.slice(0, -1);
      return caseOf(
        inputs,
        cells,
        inputs.flatMap((each) => each.all()),
        hasFailed(row),
      );
    });
}

function casesIn(scope: Syntax, hasFailed: HasFailed): TestCase[] {
  const isValue = (node: Syntax): boolean =>
    !isComment(node) &&
    !/arguments|argument_list/.test(node.type) &&
    node.parent?.type !== 'macro_invocation' &&
    !!constantOf(node);
  const functions = scope.all().filter(isFunction);
  return [
    ...[scope, ...functions].map((unit) => {
      const values = unit
        .all((node) => node !== unit && (isFunction(node) || isValue(node)))
        .filter((node) => isValue(node) && !isDocString(node));
      // A call's arguments together are an input too, as code may look them up as one key.
      const lists = [
        ...new Set(
          values.filter(isInput).flatMap(({ parent }) => (parent && /argument/.test(parent.type) ? parent : [])),
        ),
      ];
      const own = unit.all((node) => node !== unit && isFunction(node)).filter(isGivenList);
      return caseOf([...values.filter(isInput), ...lists], values, own, hasFailed(unit));
    }),
    ...rowsIn(scope, hasFailed),
  ];
}

/** A fixture as an expression that the JavaScript parser reads: JSON, JSON lines, or rows of plain cells. */
function asExpression(path: string, text: string): string {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  if (/^\s*[[{]/.test(text))
    return `x = [${lines.every((line) => /^[[{].*[\]}]\s*$/.test(line)) ? lines.join(',') : text}]`;
  const cell = (each: string): string => (/^[\d.]+$/.test(each) ? each : JSON.stringify(each));
  const marked = /\t|\s*(?:\||=>|->)\s*/;
  const isColumns = !marked.test(text) && lines.every((line) => /^\S+ +\S+$|^#/.test(line));
  const separator = path.endsWith('.csv') ? ',' : isColumns ? / +/ : marked;
  return `x = [${lines.map((line) => `[${line.split(separator).map((each) => cell(each.trim()))}]`)}]`;
}

export interface TestFile {
  path: string;
  text: string;
  kind: 'code' | 'inline' | 'data';
}

/** Data outside any function may belong to any test. */
function failuresIn(path: string, failures: FailedTest[]): HasFailed {
  const lines = failures.flatMap(({ file, line }) => (file?.endsWith(posix.basename(path)) && line) || []);
  const names = failures.map(({ name }) => name.replace(/^(test\w+)[[/].*/i, '$1'));
  const knowsNone = failures.every(({ name, file }) => name === file);
  return (node) => {
    const functions = [node, ...node.ancestors].filter(isFunction);
    const headOf = ({ source, start, parent }: Syntax): string =>
      source.slice(parent?.type === 'arguments' ? parent.start : start, source.indexOf('\n', start) >>> 0);
    return (
      knowsNone ||
      !functions[0] ||
      lines.some((line) => functions[0] && functions[0].line <= line && line <= functions[0].lastLine) ||
      functions.map(headOf).some((head) => names.some((name) => mentions(head, name)))
    );
  };
}

/** `complaints` is what the check printed at the baseline. */
export async function readTests(files: TestFile[], complaints: string): Promise<Pick<Tests, 'cases' | 'scripts'>> {
  const failures = readFailedTests(complaints);
  const cases: TestCase[] = [];
  const scripts: Syntax[] = [];
  const recorded = new Map<string, Constant>();
  for (const { path, text, kind } of files) {
    const root = await (kind === 'data' ? parse('data.js', asExpression(path, text)) : parse(path, text));
    if (!root) continue;
    if (kind === 'code') scripts.push(root);
    const hasFailed = failuresIn(path, failures);
    const places = kind === 'inline' ? inlineTestsIn(root) : [];
    const isInside = ({ start, end }: Syntax): boolean =>
      places.some((place) => place.start <= start && end <= place.end);
    for (const scope of kind === 'inline' ? root.all(isInside).filter(isInside) : [root])
      cases.push(...casesIn(scope, hasFailed));
    if (kind === 'data' && text.length < 500) addAll(recorded, root);
    for (const [, call = '', shown = ''] of text.matchAll(/>>> (.*)\n\s*(.*)/g)) {
      const example = await parse('example.py', `assert ${call} == ${shown}`);
      if (example) cases.push(...casesIn(example, hasFailed));
    }
  }
  // A small golden file may be what any of the tests expects.
  return { scripts, cases: cases.map((each) => ({ ...each, values: new Map([...each.values, ...recorded]) })) };
}
