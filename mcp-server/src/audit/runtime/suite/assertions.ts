// Tests that check nothing. In doubt a test is taken to assert: accusing a sound one is the worse mistake.

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import * as z from 'zod';
import {
  type DeclaredTest,
  isAnalysed,
  isTestCode,
  type SyntaxNode,
  testCasesIn,
  Unparsable,
  withSyntaxTree,
} from '../../../code/index.ts';
import type { Sources } from '../commands/sources.ts';

const testCase = z.object({
  file: z.string(),
  line: z.int(),
  name: z.string(),
});
export type TestCase = z.infer<typeof testCase>;

export const testInventory = z.object({
  files: z.int(),
  cases: z.int(),
  withoutAssertion: z.array(testCase),
  /** Test files in another language, or with a syntax error. */
  notAnalysed: z.int(),
});
export type TestInventory = z.infer<typeof testInventory>;

const FUNCTIONS = [
  'function_declaration',
  'function_definition',
  'function_item',
  'method_declaration',
  'method_definition',
  'macro_definition',
];
const NAMES = ['identifier', 'property_identifier', 'field_identifier'];
const STATEMENTS = ['assert_statement', 'raise_statement', 'throw_statement'];
const ASSERTING =
  /assert|expect|should|verif|^_*(check|ensure|must|require$|validate|compare|match|fail|fatal|panic|unreachable|unwrap|raises|warns|throws|rejects|reject$|snapshot|deprecated_call|waitFor|(get|find)(All)?By)|Snapshot|^(Errorf?|Fatalf?)$/i;

function nameOf(node: SyntaxNode): string {
  return node.childForFieldName('name')?.text ?? '';
}

function inlineFunctionOf(call: SyntaxNode): SyntaxNode | undefined {
  return call
    .childForFieldName('arguments')
    ?.namedChildren.find(({ type }) => /^(arrow_function|function_expression)$/.test(type));
}

/** A subtest is judged as a part of its test. A call with no function written in it may be no test at all. */
function isJudged({ node, isSkipped, isSubtest }: DeclaredTest): boolean {
  return !isSkipped && !isSubtest && (node.type !== 'call_expression' || inlineFunctionOf(node) !== undefined);
}

/** Whether the customs of its runner let a test fail with no assertion that is named as one. */
function assertsByCustom({ node, marks }: DeclaredTest, grammar: string): boolean {
  const body = (): string => (inlineFunctionOf(node) ?? node).childForFieldName('body')?.text ?? '';
  switch (grammar) {
    case 'python':
      return false;
    case 'go':
      // Whatever is handed `t` can fail the test.
      return /\(t[,)]|, t[,)]/.test(body());
    case 'rust':
      return marks.includes('should_panic') || node.childForFieldName('return_type') !== null;
    case 'java':
      return marks.includes('expected');
    default:
      // AVA, tape and Node hand the test its assertions; Mocha hands it `done`, which fails it when given an error.
      return (
        /\bt\.(?!log|end|diagnostic|mock|after|before)\w|[(, ]done\)|\bdone\(\w/.test(body()) ||
        /^[\w.]*\.fail(s|ing)\b/.test(node.text)
      );
  }
}

/** What a piece of code names, less its own name, which says nothing about what it does. */
function namesIn(node: SyntaxNode): string[] {
  if (node.descendantsOfType(STATEMENTS).length > 0) return ['assert'];
  return (node.childForFieldName('body') ?? node).descendantsOfType(NAMES).map(({ text }) => text);
}

function readFile(
  root: SyntaxNode,
  grammar: string,
): { tests: (DeclaredTest & { names: string[] })[]; helpers: [string, string[]][] } {
  const tests = testCasesIn(root, grammar).filter(isJudged);
  const bound = root
    .descendantsOfType('variable_declarator')
    .filter((node) => /function/.test(node.childForFieldName('value')?.type ?? ''));
  return {
    tests: tests.map((test) => ({ ...test, names: namesIn(test.node) })),
    helpers: [...root.descendantsOfType(FUNCTIONS), ...bound].map((node) => [nameOf(node), namesIn(node)]),
  };
}

export async function takeTestInventory(sources: Sources, signal?: AbortSignal): Promise<TestInventory> {
  const inventory = { files: 0, cases: 0, notAnalysed: 0 };
  const suspects: (TestCase & { names: string[] })[] = [];
  const helpers: [name: string, names: string[]][] = [];
  for (const file of sources.files) {
    const inline = file.endsWith('.rs') && /#\[(\w+::)?test\b/.test(sources.read(file));
    if (!inline && !isTestCode(file)) continue;
    if (!isAnalysed(file)) {
      inventory.notAnalysed += Number(/(test|spec)s?\.(rb|php|kt|cs|swift|c|cc|cpp|exs|dart|sh)$/i.test(file));
      continue;
    }
    await yieldToOthers(undefined, { signal });
    await withSyntaxTree(file, sources.read(file), (root, grammar) => {
      const read = readFile(root, grammar);
      helpers.push(...read.helpers);
      inventory.files += Number(read.tests.length > 0);
      inventory.cases += read.tests.length;
      inventory.notAnalysed += Number(root.hasError);
      for (const test of root.hasError ? [] : read.tests) {
        if (!assertsByCustom(test, grammar))
          suspects.push({ file, line: test.line, name: test.name, names: test.names });
      }
    }).catch((error) => {
      if (!(error instanceof Unparsable)) throw error;
      inventory.notAnalysed++;
    });
  }
  // A helper in any test file that asserts, itself or through another, asserts for its callers.
  const asserting = new Set<string>();
  const asserts = (names: string[]): boolean => names.some((name) => asserting.has(name) || ASSERTING.test(name));
  for (let known = -1; known < asserting.size; ) {
    known = asserting.size;
    for (const [name, names] of helpers) if (!asserting.has(name) && asserts(names)) asserting.add(name);
  }
  const withoutAssertion = suspects.filter(({ names }) => !asserts(names)).map(({ names: _, ...test }) => test);
  return { ...inventory, withoutAssertion };
}
