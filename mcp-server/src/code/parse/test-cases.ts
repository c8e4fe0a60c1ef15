// The test cases that a file declares, by the customs of each language's usual runners.

import type { Node } from 'web-tree-sitter';
import { Unparsable } from './grammar.ts';
import { withSyntaxTree } from './source.ts';

export interface TestCase {
  /** A function's name, or a test's title. */
  name: string;
  /** The titles of the suites around it, outermost first. */
  suites: string[];
  line: number;
  isSkipped: boolean;
  /** Its body calls nothing and asserts nothing. */
  isEmpty: boolean;
  /** It is declared inside another test. */
  isSubtest: boolean;
}

export interface DeclaredTest extends TestCase {
  /** The function, or the call that declares it. */
  node: Node;
  /** A function's decorators, attributes or annotations. */
  marks: string;
}

const ACTIONS = [
  'call',
  'call_expression',
  'method_invocation',
  'macro_invocation',
  'assert_statement',
  'new_expression',
  'throw_statement',
  'raise_statement',
];
const SCRIPT_TEST =
  /^(?:(?:Deno|t|QUnit)\.)?[xf]?(?:test|it|specify)(?:\.(?:only|skip|todo|concurrent|serial|each|for|fails|failing|skipIf|runIf)\b|$)/;
const SCRIPT_SUITE = /^(?:test\.)?[xf]?(?:describe|suite|context)\b/;

function ancestorsOf(node: Node): Node[] {
  return node.parent ? [...ancestorsOf(node.parent), node.parent] : [];
}

function testAt(node: Node, name: string, body: Node | null | undefined, isSkipped: boolean): DeclaredTest {
  const isEmpty = !body || body.descendantsOfType(ACTIONS).length === 0;
  return { name, suites: [], line: node.startPosition.row + 1, isSkipped, isEmpty, isSubtest: false, node, marks: '' };
}

const calleeOf = (call: Node): string => call.childForFieldName('function')?.text ?? '';
const argumentsOf = (call: Node): Node[] => call.childForFieldName('arguments')?.namedChildren ?? [];
const titleOf = (call: Node): string => argumentsOf(call)[0]?.text.replace(/^["'`]|["'`]$/g, '') ?? '';

function isSkippedCall(call: Node): boolean {
  const options = argumentsOf(call).find(({ type }) => type === 'object')?.text ?? '';
  return /^x|^[\w.]*\.(skip|todo)\b/.test(calleeOf(call)) || /\b(skip|todo|ignore):\s*(true|["'`])/.test(options);
}

function scriptTests(root: Node): DeclaredTest[] {
  // In `test.each(rows)(title, body)`, only the outer call declares a test.
  const isTest = (call: Node): boolean =>
    SCRIPT_TEST.test(calleeOf(call)) && argumentsOf(call).length > 0 && call.parent?.type !== 'call_expression';
  return root
    .descendantsOfType('call_expression')
    .filter(isTest)
    .map((call) => {
      const around = ancestorsOf(call).filter(({ type }) => type === 'call_expression');
      const suites = around.filter((each) => SCRIPT_SUITE.test(calleeOf(each)));
      const body = argumentsOf(call).findLast(({ type }) => /function|identifier|call_expression/.test(type));
      const test = testAt(call, titleOf(call), body, [call, ...suites].some(isSkippedCall));
      const isEmpty = test.isEmpty && body?.type !== 'identifier';
      return { ...test, isEmpty, suites: suites.map(titleOf), isSubtest: around.some(isTest) };
    });
}

/** The decorators, attributes or annotations of a function. */
function marksOf(node: Node): string {
  const marks = node.namedChildren.filter(({ type }) => type === 'modifiers');
  for (let before = node.previousNamedSibling; before; before = before.previousNamedSibling) {
    if (!/decorator|attribute_item|comment/.test(before.type)) break;
    if (!before.type.includes('comment')) marks.push(before);
  }
  return marks.map(({ text }) => text).join(' ');
}

interface FunctionRule {
  type: string;
  /** Matches the function's name, or else its marks. */
  test: RegExp;
  /** Matches its marks, or the start of its body. */
  skipped: RegExp;
}

const FUNCTION_RULES: Record<string, FunctionRule> = {
  python: { type: 'function_definition', test: /^test/, skipped: /@[\w.]*skip\b|^(pytest\.skip|self\.skipTest)\(/ },
  go: { type: 'function_declaration', test: /^Test(?!Main$)(?![a-z])/, skipped: /^\{\s*\w+\.Skip(f|Now)?\(/ },
  rust: { type: 'function_item', test: /#\[(\w+::)?(test|rstest|test_case)\b/, skipped: /#\[ignore\b/ },
  java: { type: 'method_declaration', test: /@(\w+\.)*\w*Test\b/, skipped: /@(Disabled|Ignore)\b/ },
};

function functionTests(root: Node, rule: FunctionRule): DeclaredTest[] {
  return root.descendantsOfType(rule.type).flatMap((node) => {
    const [name, body, marks] = [
      node.childForFieldName('name')?.text ?? '',
      node.childForFieldName('body'),
      marksOf(node),
    ];
    const around = ancestorsOf(node);
    const isHelper = marks.includes('fixture') || around.some(({ type }) => type === rule.type);
    if (isHelper || !(rule.test.test(name) || rule.test.test(marks))) return [];
    const suites = around.flatMap(
      (each) => (/^(class|mod)_/.test(each.type) && each.childForFieldName('name')?.text) || [],
    );
    const isSkipped = rule.skipped.test(marks) || rule.skipped.test(body?.text ?? '');
    const runs = body?.descendantsOfType('call_expression').filter((call) => /^\w+\.Run$/.test(calleeOf(call))) ?? [];
    return [
      { ...testAt(node, name, body, isSkipped), suites, marks },
      ...runs.map((call) => ({
        ...testAt(call, titleOf(call), argumentsOf(call)[1], isSkipped),
        suites: [name],
        isSubtest: true,
      })),
    ];
  });
}

export function testCasesIn(root: Node, grammar: string): DeclaredTest[] {
  const rule = FUNCTION_RULES[grammar];
  return rule ? functionTests(root, rule) : scriptTests(root);
}

/** Null for a language that is not parsed, or a file with a syntax error, in which tests may be hidden. */
export function findTestCases(path: string, text: string): Promise<TestCase[] | null> {
  return withSyntaxTree(path, text, (root, grammar) =>
    root.hasError ? null : testCasesIn(root, grammar).map(({ node: _node, marks: _marks, ...test }) => test),
  ).catch((error: unknown) => {
    if (error instanceof Unparsable) return null;
    throw error;
  });
}
