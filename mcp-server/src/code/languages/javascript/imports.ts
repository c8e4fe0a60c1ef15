import type { Node } from 'web-tree-sitter';
import type { FoundImport, Source, Span } from '../language.ts';
import { childrenOf, fieldText, spanOf } from '../syntax.ts';

const LOAD_CALL = /(?<![\w$]|[^.]\.)(?:require(?:\.context)?|import(?:\.meta\.glob\w*)?)\s*(?:<[^()]{0,200}>)?\(/g;
const LOADS_BY_NAME =
  /\b(?:fork|requireAll|requireDirectory|[aA]uto[lL]oad\w*|importScripts)\b|\bnew (?:Shared)?Worker\((?!["']|new URL\(["'])/;
const TYPE_IN_COMMENT =
  /(?:\{[^{}\n]*\bimport\(|@import .{1,300} from |\/\/\/ <reference path=)["']([^"'\n]+)["'](?:\)\.(\w+))?/g;

const PICKS_ONE = /^\s*\.then\(\s*\(?([\w$]+)\)?\s*=>\s*(?:\(\{\s*default:\s*)?\1\.([\w$]+)[\s,]*(?:\}\)[\s,]*)?\)/;
const PICKS_BY_PATTERN = /^\s*\.then\(\s*(?:async\s*)?\(\{([\w$\s,:]+)\}\)/;
const LAZY_LOADER =
  /\b(?:(?:lazy|dynamic|defineAsyncComponent)\(|(?:component|loadComponent|loadChildren):)\s*\(\)\s*=>\s*$/;
const TEST_ENVIRONMENT = /@(?:vitest|jest)-environment\s+(\.\S+)/;

const FUNCTIONS =
  'function_declaration function_expression arrow_function method_definition generator_function generator_function_declaration'.split(
    ' ',
  );
// Finding a call in the tree takes a step for each level above it, and a file may hold thousands in one chain.
const MAX_LOCATED_CALLS = 100;
const MAX_SPECIFIER = 500;

function unquote(text: string): string {
  return text.replace(/^["'`]|["'`]$/g, '');
}

/** Each `a as b` of the import or export list in `code`, as [a, b]. A pattern is far quicker here than the tree. */
export function listedNames(code: string): [name: string, alias: string][] {
  const items = /\{([^}]*)\}/.exec(code)?.[1]?.split(',') ?? [];
  return items.flatMap((item): [string, string][] => {
    const words = item.trim().split(/\s+/);
    const [name, , alias] = words.length % 2 === 0 ? words.slice(1) : words;
    return name ? [[name, alias ?? name]] : [];
  });
}

function readStatement(source: Source, statement: Node): FoundImport | undefined {
  const from = statement.childForFieldName('source');
  if (!from) return undefined;
  const head = source.code.slice(statement.startIndex, from.startIndex);
  const onlyTypes = /^\w+\s+(type\s+(?!from\b)|\{(\s*type\s[^,}]+,?)+\s*\})/.test(head);
  const found: FoundImport = {
    specifier: unquote(source.textOf(from)),
    line: source.lineAt(statement.startIndex),
    kind: onlyTypes ? 'type' : 'static',
    names: [],
  };
  // A name in a list may be a string, whose text `code` has blanked.
  const listed = listedNames(
    /["']/.test(head) ? source.text.slice(statement.startIndex, from.startIndex).replace(/["']/g, '') : head,
  );
  const namespace = /\*\s*as\s+([^\s,]+)/.exec(head)?.[1];
  found.names = listed.map(([name]) => name);
  if (head.startsWith('export')) {
    found.passesOn = head.includes('{') ? listed.map(([name, alias]) => [alias, name]) : [[namespace ?? '*', '*']];
    return found;
  }
  if (/^import\s+(type\s+)?[^\s{*,]+(\s*,|\s+from\s*$)/.test(head)) found.names.unshift('default');
  if (namespace) found.bindings = [[namespace, '*']];
  return found;
}

/** A specifier, with `**` for each part that is computed. */
function specifierOf(source: Source, node: Node): string {
  if (node.endIndex - node.startIndex > MAX_SPECIFIER) return '**';
  if (node.type === 'string') return unquote(source.textOf(node));
  if (node.type === 'template_string') return unquote(source.textOf(node)).replace(/\$\{[^}]*\}/g, '**');
  const parts =
    node.type === 'binary_expression' && fieldText(source, node, 'operator') === '+' ? node.namedChildren : [];
  return parts.map((part) => specifierOf(source, part)).join('') || '**';
}

/** `import(…).then((m) => m.A)`, and the lazy loaders that take a module's default export. */
function takenFromPromise({ code }: Source, { startIndex, endIndex }: Node): Partial<FoundImport> {
  const after = code.slice(endIndex, endIndex + 200);
  const picked = PICKS_ONE.exec(after)?.[2];
  if (picked) return { names: [picked] };
  const listed = PICKS_BY_PATTERN.exec(after)?.[1];
  if (listed) return { names: listed.split(',').flatMap((part) => /[\w$]+/.exec(part)?.[0] ?? []) };
  const isLazy = LAZY_LOADER.test(code.slice(Math.max(0, startIndex - 60), startIndex)) && /^\s*[,)}]/.test(after);
  return isLazy ? { names: ['default'] } : { whole: true };
}

/** What the code around `require(…)` or `import(…)` takes from the module. */
function takenBy(source: Source, call: Node, isPromise: boolean, silent: Span[]): Partial<FoundImport> {
  const awaited = call.parent?.type === 'await_expression';
  const user = awaited ? call.parent?.parent : call.parent;
  if (isPromise && !awaited) return takenFromPromise(source, call);
  if (user?.type === 'expression_statement') return {};
  if (user?.type === 'member_expression') return { names: [fieldText(source, user, 'property')] };
  const target = user?.type === 'variable_declarator' ? user.childForFieldName('name') : null;
  if (target?.type === 'identifier' && user?.parent?.parent?.type !== 'export_statement') {
    silent.push(spanOf(target));
    return { bindings: [[source.textOf(target), '*']] };
  }
  if (target?.type !== 'object_pattern' || source.textOf(target).includes('...')) return { whole: true };
  const parts = target.namedChildren.filter((part) => part.type !== 'comment');
  return { names: parts.map((part) => /[\w$]+/.exec(source.textOf(part))?.[0] ?? '') };
}

function isInFunction({ root }: Source, { startPosition, endPosition }: Node): boolean {
  return root.descendantsOfType(FUNCTIONS, startPosition, endPosition).length > 0;
}

/** A load read from the text alone, with all of its module taken. */
function skimCall(text: string, { 0: opening, index }: RegExpExecArray, line: number): FoundImport {
  const start = index + opening.length;
  const specifier = /^\s*(["'])([^"']+)\1\s*[,)]/.exec(text.slice(start, start + 300))?.[2] ?? '**';
  return { specifier, line, kind: 'dynamic', names: [], whole: true };
}

/** The imports of a file that is not parsed. */
export function skimImports(text: string): FoundImport[] {
  const specifiers = Array.from(
    text.matchAll(/\b(?:from|import|require)[\s(]{0,40}["']([^"'\n]{1,300})["']/g),
    ([, path = '']) => path,
  );
  return [
    ...specifiers.map((specifier): FoundImport => ({ specifier, line: 1, kind: 'static', names: [], whole: true })),
    ...testEnvironment(text),
  ];
}

function testEnvironment(text: string): FoundImport[] {
  const specifier = TEST_ENVIRONMENT.exec(text)?.[1];
  return specifier ? [{ specifier, line: 1, kind: 'dynamic', names: [], whole: true, hint: 'environment' }] : [];
}

function readCall(source: Source, match: RegExpExecArray, silent: Span[]): FoundImport[] {
  const line = source.lineAt(match.index);
  const list = source.root.descendantForIndex(match.index + match[0].length - 1)?.parent;
  const [call, first] = [list?.parent, childrenOf(list).find((node) => node.type !== 'comment')];
  if (!call || !first || list?.type === 'formal_parameters') return [];
  const required = list?.type === 'import_require_clause' && list.childForFieldName('source');
  if (required) return [{ specifier: specifierOf(source, required), line, kind: 'static', names: [], whole: true }];
  const base = { line, kind: 'dynamic', whole: true } as const;
  if (match[0].includes('.context')) return [{ ...base, names: [], specifier: `${specifierOf(source, first)}/**` }];
  if (match[0].includes('.glob')) {
    const globs = (first.type === 'array' ? first.namedChildren : [first]).map((node) => specifierOf(source, node));
    return globs.filter((glob) => !glob.startsWith('!')).map((specifier) => ({ ...base, names: [], specifier }));
  }
  const isRequire = match[0].startsWith('require');
  const kind = isRequire && !isInFunction(source, call) ? 'static' : 'dynamic';
  return [
    { specifier: specifierOf(source, first), line, kind, names: [], ...takenBy(source, call, !isRequire, silent) },
  ];
}

export function readImports(
  source: Source,
  statements: Node[],
): { imports: FoundImport[]; silent: Span[]; computed: boolean } {
  const imports: FoundImport[] = [];
  const silent: Span[] = [];
  for (const statement of statements) {
    const { type } = statement;
    const found =
      type === 'import_statement' || type === 'export_statement' ? readStatement(source, statement) : undefined;
    if (!found) continue;
    imports.push(found);
    silent.push(spanOf(statement));
  }
  const calls = [...source.code.matchAll(LOAD_CALL)].flatMap((match, count) =>
    count < MAX_LOCATED_CALLS
      ? readCall(source, match, silent)
      : skimCall(source.text, match, source.lineAt(match.index)),
  );
  const isKnown = ({ specifier }: FoundImport): boolean => !specifier.startsWith('*');
  for (const { 1: specifier = '', 2: name, index } of source.text.matchAll(TYPE_IN_COMMENT)) {
    if (source.code[index] !== ' ') continue;
    imports.push({ specifier, line: source.lineAt(index), kind: 'type', names: name ? [name] : [], whole: !name });
  }
  const computed = !calls.every(isKnown) || LOADS_BY_NAME.test(source.code);
  return { imports: [...imports, ...calls.filter(isKnown), ...testEnvironment(source.text)], silent, computed };
}
