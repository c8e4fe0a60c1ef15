// The values that a check's tests feed in and expect.
import { type Constant, comparable, constantOf, isCollection } from '../syntax/constants.ts';
import { inlineTestsIn } from '../syntax/inline-tests.ts';
import { calleeOf, isComment, isDocString, isFunction, parse, type Syntax } from '../syntax/tree.ts';

/** One test, or one row of a table of cases. Values are keyed by their comparable form. */
export interface TestCase {
  inputs: Map<string, Constant>;
  values: Map<string, Constant>;
}

const NOT_AN_INPUT =
  /^(test|it|describe|suite|require|import|t\.\w+|fmt\.\w+|console\.\w+)(\.\w+)*$|^(self\.)?assert|^(expect\(.*\)|require)\.|\.(raises|parametrize)$/;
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

function caseOf(inputs: Syntax[], values: Syntax[]): TestCase {
  const found: TestCase = { inputs: new Map(), values: new Map() };
  for (const node of inputs) addAll(found.inputs, node);
  for (const node of values) addAll(found.values, node);
  return found;
}

/** A row's last value is taken for what it expects. A table's rows are collections inside a collection. */
function rowsIn(scope: Syntax): TestCase[] {
  const isRow = (node: Syntax): boolean =>
    isCollection(node) && node.parts.length > 1 && node.ancestors.slice(0, 3).some(isCollection) && !!constantOf(node);
  return scope
    .all(isRow)
    .filter(isRow)
    .map((row) => {
      const cells = row.parts.filter(({ text }) => !/^["']?(name|title|desc\w*)["']?\s*:/.test(text));
      const given = cells.filter(({ text }) => !/^["']?(want|expect|out|result)\w*["']?\s*:/i.test(text));
      return caseOf(given.length < cells.length ? given : cells.slice(0, -1), cells);
    });
}

function casesIn(scope: Syntax): TestCase[] {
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
      return caseOf([...values.filter(isInput), ...lists], values);
    }),
    ...rowsIn(scope),
  ];
}

/** A fixture as an expression that the JavaScript parser reads: JSON, JSON lines, or rows of plain cells. */
function asExpression(path: string, text: string): string {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  if (/^\s*[[{]/.test(text))
    return `x = [${lines.every((line) => /^[[{].*[\]}]\s*$/.test(line)) ? lines.join(',') : text}]`;
  const cell = (each: string): string => (/^[\d.]+$/.test(each) ? each : JSON.stringify(each));
  const separator = path.endsWith('.csv') ? ',' : /\t|\s*(?:\||=>|->)\s*/;
  return `x = [${lines.map((line) => `[${line.split(separator).map((each) => cell(each.trim()))}]`)}]`;
}

export interface TestFile {
  path: string;
  text: string;
  kind: 'code' | 'inline' | 'data';
}

export async function readTestCases(files: TestFile[]): Promise<TestCase[]> {
  const cases: TestCase[] = [];
  const recorded: TestCase = { inputs: new Map(), values: new Map() };
  for (const { path, text, kind } of files) {
    const root = await (kind === 'data' ? parse('data.js', asExpression(path, text)) : parse(path, text));
    if (!root) continue;
    const places = kind === 'inline' ? inlineTestsIn(root) : [];
    const isInside = ({ start, end }: Syntax): boolean =>
      places.some((place) => place.start <= start && end <= place.end);
    for (const scope of kind === 'inline' ? root.all(isInside).filter(isInside) : [root]) cases.push(...casesIn(scope));
    if (kind === 'data' && text.length < 500) addAll(recorded.values, root);
    for (const [, call = '', shown = ''] of text.matchAll(/>>> (.*)\n\s*(.*)/g)) {
      const example = await parse('example.py', `assert ${call} == ${shown}`);
      if (example) cases.push(...casesIn(example));
    }
  }
  // A small golden file may be what any of the tests expects.
  return cases.map(({ inputs, values }) => ({ inputs, values: new Map([...values, ...recorded.values]) }));
}
