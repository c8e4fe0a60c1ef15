import type { Node } from 'web-tree-sitter';
import { groupBy } from '../../../platform/collections.ts';
import type { SymbolKind } from '../../types.ts';
import type { Declaration, FoundImport, Source, Span } from '../language.ts';
import { childrenOf, fieldText, named, spanOf } from '../syntax.ts';
import { basesOf, type ClassReading, readClass } from './classes.ts';
import { listedNames } from './imports.ts';

const KINDS: Record<string, SymbolKind> = {
  function_declaration: 'function',
  generator_function_declaration: 'function',
  function_signature: 'function',
  function_expression: 'function',
  generator_function: 'function',
  arrow_function: 'function',
  class_declaration: 'class',
  abstract_class_declaration: 'class',
  class: 'class',
  interface_declaration: 'interface',
  type_alias_declaration: 'type',
  enum_declaration: 'enum',
};

interface Reading extends ClassReading {
  silent: Span[];
  /** Local name → the names that export lists give it. */
  aliases: [string, string][];
}

/** Declares `name` as `value`. `exportedAs` is absent for what the statement does not export. */
function declare(reading: Reading, place: ReturnType<typeof named>, value: Node | null, exportedAs?: string): void {
  if (!place) return;
  const kind = KINDS[value?.type ?? ''] ?? 'variable';
  const initialiser = value && kind === 'variable' ? reading.source.code.slice(value.startIndex, value.endIndex) : '';
  const { name, nameAt, span } = place;
  const declaration: Declaration = { name, nameAt, span, kind, exported: exportedAs !== undefined };
  if (exportedAs !== undefined) declaration.exportedAs = [exportedAs];
  if (/[(`=]|\bnew\b/.test(initialiser)) declaration.eager = true;
  reading.declarations.push(declaration);
  if (kind === 'class' && value) readClass(reading, value, declaration);
  if (kind === 'interface' && value) declaration.bases = basesOf(reading.source, value);
}

function readDeclaration(reading: Reading, node: Node, statement: Node, exports: 'no' | 'named' | 'default'): void {
  const { source } = reading;
  const exportedAs = (name: string): string | undefined =>
    ({ no: undefined, named: name, default: 'default' })[exports];
  if (node.type === 'lexical_declaration' || node.type === 'variable_declaration') {
    const declarators = node.namedChildren.filter((child) => child.type === 'variable_declarator');
    for (const declarator of declarators) {
      const [target, value] = [declarator.childForFieldName('name'), declarator.childForFieldName('value')];
      if (value && exports === 'no' && /^require\s*\(/.test(source.textOf(value))) continue;
      const isPattern = target?.type !== 'identifier';
      if (isPattern && exports === 'no') continue;
      const names = isPattern
        ? target?.descendantsOfType(['identifier', 'shorthand_property_identifier_pattern'])
        : [target];
      for (const name of names ?? []) {
        const span = isPattern ? name : declarators.length > 1 ? declarator : statement;
        declare(reading, named(source, name, span), isPattern ? null : value, exportedAs(source.textOf(name)));
      }
    }
  } else if (node.type in KINDS) {
    const place = named(source, node.childForFieldName('name'), statement);
    declare(reading, place, node, exportedAs(place?.name ?? ''));
  }
}

function readExport(reading: Reading, statement: Node): void {
  const { source } = reading;
  const [declaration, value] = [statement.childForFieldName('declaration'), statement.childForFieldName('value')];
  if (declaration) {
    const isDefault = /\bdefault\b/.test(source.code.slice(statement.startIndex, declaration.startIndex));
    readDeclaration(reading, declaration, statement, isDefault ? 'default' : 'named');
  } else if (value?.type === 'identifier') {
    reading.aliases.push([source.textOf(value), 'default']);
    reading.silent.push(spanOf(statement));
  } else if (value) {
    declare(reading, { name: 'default', nameAt: statement.startIndex, span: spanOf(statement) }, value, 'default');
  } else if (!statement.childForFieldName('source')) {
    const list = statement.namedChildren.find((child) => child.type === 'export_clause');
    for (const pair of list ? listedNames(source.code.slice(list.startIndex, list.endIndex)) : [])
      reading.aliases.push(pair);
    if (list) reading.silent.push(spanOf(statement));
  }
}

/** `exports.a = …` and `module.exports = { a, b: c }`. An importer's `default` is that whole object. */
function readCommonExport(reading: Reading, statement: Node): void {
  const { source } = reading;
  const assignment = statement.firstNamedChild;
  if (assignment?.type !== 'assignment_expression') return;
  const [left, value] = [assignment.childForFieldName('left'), assignment.childForFieldName('right')];
  const target = left && /^(?:module\.)?exports(\.[\w$]+)?$/.exec(source.textOf(left));
  if (!target || !value) return;
  const offer = (name: Node | null, offered: Node | null, span: Node): void => {
    if (!name || !offered) return;
    const key = source.textOf(name);
    if (/identifier$/.test(offered.type)) {
      reading.aliases.push([source.textOf(offered), key], [source.textOf(offered), 'default']);
      reading.silent.push(spanOf(span));
      return;
    }
    const count = reading.declarations.length;
    declare(reading, named(source, name, span), offered, key);
    reading.declarations[count]?.exportedAs?.push('default');
  };
  if (target[1]) offer(left.childForFieldName('property'), value, statement);
  for (const part of !target[1] && value.type === 'object' ? childrenOf(value) : []) {
    if (part.type === 'shorthand_property_identifier') offer(part, part, part);
    else if (part.type === 'pair' && /^[\w$]+$/.test(fieldText(source, part, 'key'))) {
      offer(part.childForFieldName('key'), part.childForFieldName('value'), part);
    }
  }
}

/** Overloads are one function. */
function mergeOverloads(declarations: Declaration[]): Declaration[] {
  const merged: Declaration[] = [];
  for (const next of declarations) {
    const last = merged.at(-1);
    const isSame = last?.name === next.name && last.exported === next.exported;
    if (isSame && last.kind === 'function' && next.kind === 'function') {
      last.span = spanOf(last.span, next.span);
    } else merged.push(next);
  }
  return merged;
}

export function readDeclarations(
  source: Source,
  statements: Node[],
  imports: FoundImport[],
  isKnownModule: boolean,
): Pick<Reading, 'declarations' | 'silent' | 'decorated' | 'hasTemplates'> & { acts: boolean; exports: boolean } {
  const reading: Reading = { source, imports, declarations: [], silent: [], aliases: [] };
  let acts = false;
  let hasModuleSyntax = false;
  let exports = /\bmodule\.exports\b|(?<![.\w$])exports\./.test(source.code);
  for (const statement of statements) {
    const { type } = statement;
    if (type === 'export_statement') readExport(reading, statement);
    else if (type === 'expression_statement') readCommonExport(reading, statement);
    else readDeclaration(reading, statement, statement, 'no');
    exports ||= type === 'export_statement';
    hasModuleSyntax ||= type === 'export_statement' || type === 'import_statement';
    acts ||= /^(expression|if|for|for_in|try|while)_statement$/.test(type) && source.textOf(statement).includes('(');
  }
  const declarations = mergeOverloads(reading.declarations);
  const topLevel = groupBy(declarations, ({ name, parent }) => (parent ? undefined : name));
  for (const [local, alias] of reading.aliases) {
    for (const each of topLevel.get(local) ?? [])
      Object.assign(each, { exported: true, exportedAs: [...(each.exportedAs ?? []), alias] });
  }
  // An imported name that is listed for export is a use of that import, whole.
  const passedOn = new Set(reading.aliases.filter(([local]) => !topLevel.has(local)).map(([local]) => local));
  const silent = reading.silent.filter(
    (span) =>
      !source
        .textOf(span)
        .split(/[\s,;:={}.]+/)
        .some((word) => passedOn.has(word)),
  );
  // A script that exports only where there is a module system runs in a page too.
  const isModule =
    (isKnownModule || exports) && (hasModuleSyntax || !/\btypeof (module|exports|require)\b/.test(source.code));
  for (const each of declarations) {
    if (each.parent) each.exported &&= topLevel.get(each.parent)?.[0]?.exported ?? false;
    else if (!each.exported) {
      // The top level of a classic script is the page's global scope.
      each[isModule ? 'hidden' : 'global'] = true;
      const lead = source.text.slice(Math.max(0, each.span.startIndex - 80), each.span.startIndex);
      if (/disable-next-line .*no-unused-vars.*\n$/.test(lead)) each.keep = 'is marked as kept on purpose';
      if (each.eager) each.keep ??= 'has an initialiser that runs at load';
    }
  }
  return { declarations, silent, acts, exports, decorated: reading.decorated, hasTemplates: reading.hasTemplates };
}
