// Takes what the survey calls dead out of a project's text, with the tests of it.
import { posix } from 'node:path';
import type { Codebase, LineRange, SyntaxNode, UnusedSymbol } from '../../mcp-server/src/code/index.ts';
import { readSource, testKindOf, withSyntaxTree } from '../../mcp-server/src/code/index.ts';
import { groupBy } from '../../mcp-server/src/platform/collections.ts';
import { escapeRegExp } from '../../mcp-server/src/platform/text.ts';

/** An orphaned file, or an unused symbol in one. */
export interface Finding {
  file: string;
  symbol?: UnusedSymbol;
}

const LIST_ITEMS = ['export_specifier', 'import_specifier', 'shorthand_property_identifier', 'pair'];
const TEST_CASES = [
  'function_definition',
  'function_declaration',
  'function_item',
  'method_declaration',
  'expression_statement',
];

type Span = Pick<SyntaxNode, 'startIndex' | 'endIndex'>;

function blankSpans(text: string, spans: Span[]): string {
  return spans.reduce((result, { startIndex, endIndex }) => {
    const end = endIndex + (/^\s*,/.exec(result.slice(endIndex, endIndex + 40))?.[0].length ?? 0);
    return result.slice(0, startIndex) + result.slice(startIndex, end).replace(/[^\n]/g, ' ') + result.slice(end);
  }, text);
}

/** Empties lines, with the doc comment above them. Python gets a `pass`, since a block may not be empty. */
function blankLines(path: string, text: string, ranges: LineRange[]): string {
  const lines = text.split('\n');
  for (const { line, endLine } of ranges) {
    const indent = /^\s*/.exec(lines[line - 1] ?? '')?.[0] ?? '';
    let first = line - 1;
    while (/^\s*\/\/\//.test(lines[first - 1] ?? '')) first--;
    lines.fill('', first, endLine);
    if (path.endsWith('.py') && indent) lines[line - 1] = `${indent}pass`;
  }
  return lines.join('\n');
}

/** The entries of import and export lists that name a removed symbol. */
function listed(root: SyntaxNode, names: Set<string>, isTest: boolean): Span[] {
  const items = root.descendantsOfType(LIST_ITEMS).filter((node) => {
    const isList = node.type === 'export_specifier' || (node.type === 'import_specifier' && isTest);
    const isCommonExport = node.parent?.parent?.text.startsWith('module.exports');
    return (
      (isList || isCommonExport) &&
      names.has((node.childForFieldName('name') ?? node.childForFieldName('value') ?? node).text)
    );
  });
  const defaults = root.namedChildren.filter(
    (node) => node.type === 'export_statement' && names.has(node.childForFieldName('value')?.text ?? ''),
  );
  const imported = isTest
    ? root.descendantsOfType('import_from_statement').flatMap((node) => node.childrenForFieldName('name'))
    : [];
  return [...items, ...defaults, ...imported.filter(({ text }) => names.has(text))];
}

/** The test cases that name a removed symbol. */
function testsOf(root: SyntaxNode, names: string[]): LineRange[] {
  const mention = new RegExp(`\\b(${names.map(escapeRegExp).join('|')})\\b`);
  const whole = (node: SyntaxNode): SyntaxNode => (node.parent?.type === 'decorated_definition' ? node.parent : node);
  const isCase = (node: SyntaxNode): boolean =>
    /^((it|test)\b|(async )?def test|func (Test|Example|Benchmark)|@\w*Test\b)/.test(node.text) ||
    /^#\[(\w+::)?test\b/.test(node.previousNamedSibling?.text ?? '');
  return root
    .descendantsOfType(TEST_CASES)
    .filter((node) => isCase(node) && mention.test(node.text))
    .map((node) => ({
      line: (node.type === 'function_item' ? (node.previousNamedSibling ?? node) : whole(node)).startPosition.row + 1,
      endLine: node.endPosition.row + 1,
    }));
}

/** Go refuses an import that nothing uses. */
function withoutUnusedImports(text: string): string {
  const code = text.replace(/^\s*\/\/.*/gm, '');
  const head = /^(func|type|var|const) /m.exec(text)?.index ?? text.length;
  const imports = text.slice(0, head).replace(/^(import |\t)(?:([a-z]\w*) )?"(.+)"/gm, (all, lead, alias, path) => {
    const name = alias ?? posix.basename(path.replace(/[./]v\d+$/, '')).replace(/^go-/, '');
    return code.includes(`${name}.`, code.indexOf(path) + path.length) ? all : `${lead}_ "${path}"`;
  });
  return imports + text.slice(head);
}

/** The new text of each file that changes; null for one that goes. */
export async function removalOf(codebase: Codebase, findings: Finding[]): Promise<Record<string, string | null>> {
  const gone = new Set(findings.flatMap(({ file, symbol }) => (symbol ? [] : file)));
  const symbols = findings.flatMap(({ symbol }) => symbol ?? []);
  const byFile = groupBy(symbols, ({ file }) => file);
  const changes: Record<string, string | null> = {};
  const targetsOf = (path: string): string[] => codebase.edges.get(path)?.map(({ to }) => to) ?? [];
  for (const path of codebase.outlines.keys()) {
    const isTest = testKindOf(path) !== undefined;
    if (gone.has(path) || (isTest && targetsOf(path).some((to) => gone.has(to)))) {
      changes[path] = null;
      continue;
    }
    const own = byFile.get(path) ?? [];
    const passedOn = isTest ? [] : targetsOf(path).flatMap((to) => byFile.get(to) ?? []);
    const tested = symbols.filter(({ usedByTests }) => usedByTests && (isTest || path.endsWith('.rs')));
    if (own.length + passedOn.length + tested.length === 0) continue;
    const text = readSource(codebase.root, path) ?? '';
    const declared = new Set(codebase.outlines.get(path)?.symbols.map(({ name }) => name));
    const foreign = [...passedOn, ...tested].filter(({ name }) => !declared.has(name));
    const names = new Set([...own, ...foreign].flatMap(({ name, parent }) => (parent ? [] : name)));
    const changed = await withSyntaxTree(path, text, (root) => {
      const cases =
        tested.length > 0
          ? testsOf(
              root,
              tested.map(({ name }) => name),
            )
          : [];
      return blankLines(path, blankSpans(text, listed(root, names, isTest)), [...own, ...cases]);
    });
    if (changed === null || changed === text) continue;
    if (path.endsWith('.go')) changes[path] = withoutUnusedImports(changed);
    else if (path.endsWith('.py')) changes[path] = changed.replace(/^[ \t]*from \S+ import *(\(\s*\))? *$/gm, '');
    // A module that has lost its last export would otherwise become a script.
    else changes[path] = /\.tsx?$/.test(path) ? `${changed}\nexport {};\n` : changed;
  }
  return changes;
}
