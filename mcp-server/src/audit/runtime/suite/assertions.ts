// Tests that check nothing. In doubt a test is taken to assert: accusing a sound one is the worse mistake.

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import * as z from 'zod';
import { isAnalysed, isTestCode, type SyntaxNode, Unparsable, withSyntaxTree } from '../../../code/index.ts';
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

interface Found {
  name: string;
  node: SyntaxNode;
  /** Its own header demands something, such as a panic. */
  asserts?: boolean;
}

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

function children(node: SyntaxNode, types: string | string[]): SyntaxNode[] {
  return node.descendantsOfType(types).filter((child) => child !== null);
}

function nameOf(node: SyntaxNode): string {
  return node.childForFieldName('name')?.text ?? '';
}

function scriptTests(root: SyntaxNode): Found[] {
  return children(root, 'call_expression').flatMap((call) => {
    const callee = call.childForFieldName('function')?.text ?? '';
    if (!/^(it|test|specify|Deno\.test)(\.(only|concurrent|serial))*(\.each[(`][\s\S]*)?$/.test(callee)) return [];
    const args = call.childForFieldName('arguments')?.namedChildren ?? [];
    const body = args.find((arg) => arg?.type === 'arrow_function' || arg?.type === 'function_expression');
    if (!body) return [];
    // AVA, tape and Node hand the test its assertions; Mocha hands it `done`, which fails it when given an error.
    const asserts = /\bt\.(?!log|end|diagnostic|mock|after|before)\w|[(, ]done\)|\bdone\(\w/.test(
      body.childForFieldName('body')?.text ?? '',
    );
    return [{ name: args[0]?.text.replace(/^["'`]|["'`]$/g, '') ?? '', node: call, asserts }];
  });
}

function attributesOf(node: SyntaxNode): string {
  const previous = node.previousNamedSibling;
  return previous && /^attribute_item$|comment$/.test(previous.type) ? attributesOf(previous) + previous.text : '';
}

function declaredTests(root: SyntaxNode, grammar: string): Found[] {
  return children(root, FUNCTIONS).flatMap((node): Found[] => {
    const name = nameOf(node);
    const found = (isTest: boolean, asserts = false): Found[] => (isTest ? [{ name, node, asserts }] : []);
    if (grammar === 'python') {
      const decorators = node.parent?.type === 'decorated_definition' ? node.parent.text.split(/\bdef /)[0] : '';
      const outer = (decorators ? node.parent : node)?.parent;
      const collected = outer?.type === 'module' || outer?.parent?.type === 'class_definition';
      return found(collected && name.startsWith('test') && !/fixture|skip\b/.test(decorators ?? ''));
    }
    if (grammar === 'go') {
      // Whatever is handed `t` can fail the test.
      return found(/^Test(?!Main$)/.test(name), /\(t[,)]|, t[,)]/.test(node.childForFieldName('body')?.text ?? ''));
    }
    if (grammar === 'rust') {
      const attributes = attributesOf(node);
      const canFail = attributes.includes('should_panic') || node.childForFieldName('return_type') !== null;
      return found(/#\[(\w+::)?(test|rstest)\b/.test(attributes), canFail);
    }
    const annotations = node.namedChildren.find((child) => child?.type === 'modifiers')?.text ?? '';
    return found(/@(Parameterized|Repeated)?Test\b/.test(annotations), /expected/.test(annotations));
  });
}

/** What a piece of code names, less its own name, which says nothing about what it does. */
function namesIn(node: SyntaxNode): string[] {
  if (children(node, STATEMENTS).length > 0) return ['assert'];
  return children(node.childForFieldName('body') ?? node, NAMES).map(({ text }) => text);
}

function readFile(
  root: SyntaxNode,
  grammar: string,
): { tests: (Found & { names: string[] })[]; helpers: [string, string[]][] } {
  const isScript = ['javascript', 'typescript', 'tsx'].includes(grammar);
  const tests = isScript ? scriptTests(root) : declaredTests(root, grammar);
  const bound = children(root, 'variable_declarator').filter((node) =>
    /function/.test(node.childForFieldName('value')?.type ?? ''),
  );
  return {
    tests: tests.map((test) => ({ ...test, names: namesIn(test.node) })),
    helpers: [...children(root, FUNCTIONS), ...bound].map((node) => [nameOf(node), namesIn(node)]),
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
      for (const { name, node, names, asserts } of root.hasError ? [] : read.tests) {
        if (!asserts) suspects.push({ file, line: node.startPosition.row + 1, name, names });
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
