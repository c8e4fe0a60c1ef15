// What a file offers to others: its exports, those that it passes on, or a schema's definitions.

import { parse as parseYaml } from 'yaml';
import { extensionOf } from '../../../code/files/language-names.ts';
import { findPlainValues, type PlainValue } from '../../../code/index.ts';
import type { CodeSymbol, FileFacts, SymbolKind } from '../../../code/types.ts';
import { sha256 } from '../../../platform/hash.ts';
import { oneLine, truncate } from '../../../platform/text.ts';
import { factsOf } from '../../queue/text/facts.ts';

/** A `variable` may hold anything, a function too. */
export type Kind = 'function' | 'class' | 'type' | 'variable' | PlainValue;

export interface Offered {
  name: string;
  /** Absent where it is not known. */
  kind?: Kind;
  /** Its declaration up to the body, on one line. */
  signature?: string;
  /** The class or type of a method. */
  parent?: string;
  line?: number;
  /** Defined elsewhere, and exported from here too. */
  passedOn?: boolean;
}

export interface Surface {
  symbols: Offered[];
  /** False for a type whose exports are not known, or a file that the parser doubts. Any word in it may then be one. */
  isOutlined: boolean;
  /** The names in its code, or else its words. */
  words: Set<string>;
  /** It passes on all that another file exports. */
  passesAllOn: boolean;
}

const DEFINITIONS: Record<string, RegExp> = {
  proto: /^(?:message|enum|service)\s+(\w+)/gm,
  graphql: /^(?:type|input|enum|interface|union|scalar)\s+(\w+)/gm,
  prisma: /^(?:model|enum|type|view)\s+(\w+)/gm,
  sql: /^\s*create\s+(?:or\s+replace\s+)?(?:table|view|type|function|procedure)\s+(?:if\s+not\s+exists\s+)?(?:\S+\.)?["`[]?(\w+)/gim,
};
const PASSES_ALL_ON = /^(?:export\s+(?:type\s+)?\*\s+from|from\s+\S+\s+import\s+\*|pub\s+use\s[^;]*\*)/m;

const KINDS: Record<SymbolKind, Kind> = {
  function: 'function',
  method: 'function',
  macro: 'function',
  class: 'class',
  interface: 'type',
  type: 'type',
  enum: 'type',
  variable: 'variable',
};
const MAX_SIGNATURE = 200;

/** `parse_line`, `parseLine` and `ParseLine` are one name. */
export function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

export function qualified({ name, parent }: Offered): string {
  return parent ? `${parent}.${name}` : name;
}

/** JSON Schema, OpenAPI and Swagger. */
function schemaNames(text: string): string[] {
  if (!/\$defs|definitions|components/.test(text)) return [];
  try {
    const document = parseYaml(text, { logLevel: 'silent' });
    const tables: unknown[] = [document?.$defs, document?.definitions, document?.components?.schemas];
    return tables.flatMap((table) => (table instanceof Object && !Array.isArray(table) ? Object.keys(table) : []));
  } catch {
    // A source that does not parse has no known definitions, and can still be converted.
    return [];
  }
}

function definitionsIn(path: string, text: string): string[] {
  const extension = extensionOf(path).replace('gql', 'graphql');
  if (/^(json|ya?ml)$/.test(extension)) return schemaNames(text);
  const pattern = Object.hasOwn(DEFINITIONS, extension) ? DEFINITIONS[extension] : undefined;
  return pattern ? [...text.matchAll(pattern)].map(([, name = '']) => name) : [];
}

function passedOnNames(path: string, text: string): string[] {
  const lastWords = (pattern: RegExp): string[] =>
    [...text.matchAll(pattern)]
      .flatMap(([, list = '']) => list.replace(/(#|\/\/).*/g, '').split(','))
      .flatMap((item) => /([\p{L}_$][\p{L}\p{N}_$]*)[\s"'})]*$/u.exec(item)?.[1] ?? []);
  if (path.endsWith('.rs')) return lastWords(/^pub\s+use\s+([^;]+);/gm).filter((name) => name !== 'self');
  if (!path.endsWith('.py')) return lastWords(/^export\s+(?:type\s+)?\{([^}]*)\}\s*from\b/gm);
  const listed = lastWords(/^__all__\b[^=\n]*=\s*[[(]([^\])]*)/gm);
  if (listed.length > 0 || !path.endsWith('__init__.py')) return listed;
  return lastWords(/^from\s+\.\S*\s+import\s+(\([^)]*\)|.*)/gm).filter((name) => !name.startsWith('_'));
}

/** The lines of a declaration until its round brackets have closed, without what follows the opening of its body. */
function signatureOf(lines: string[], { nameLine, endLine, kind }: CodeSymbol): string {
  let head = '';
  for (const line of lines.slice(nameLine - 1, endLine)) {
    head += ` ${line}`;
    if (head.split('(').length <= head.split(')').length || head.length > MAX_SIGNATURE * 4) break;
  }
  const cut =
    KINDS[kind] === 'function' ? head.replace(/(\)[^(){}]*?)\s*(?:=>\s*)?\{(?![^{}]*\}[^{}]*\{\s*$).*$/, '$1') : head;
  return truncate(oneLine(cut).replace(/\s*[{:]$/, ''), MAX_SIGNATURE);
}

async function exportsIn(path: string, text: string, { symbols }: FileFacts): Promise<Offered[]> {
  const exported = symbols.filter(({ exported, name }) => exported && !/^(_|default|constructor)$/.test(name));
  const values = exported.some(({ kind }) => kind === 'variable') ? await findPlainValues(path, text) : undefined;
  const lines = text.split('\n');
  const own = exported.map((symbol): Offered => {
    const { name, parent, nameLine: line } = symbol;
    // TypeScript lets a type and a value share a name, and the value is then what callers use.
    const value = exported.find((each) => each.name === name && each.parent === parent && KINDS[each.kind] !== 'type');
    const kind = KINDS[(value ?? symbol).kind];
    const signature = signatureOf(lines, symbol);
    return { name, parent, line, signature, kind: (kind === 'variable' && values?.get(name)) || kind };
  });
  const passedOn = passedOnNames(path, text).map((name): Offered => ({ name, passedOn: true }));
  const all = [...own, ...passedOn.filter(({ name }) => name !== 'default')];
  const first = new Map(all.toReversed().map((symbol) => [qualified(symbol), symbol]));
  return all.filter((symbol) => first.get(qualified(symbol)) === symbol);
}

export async function surfaceOf(path: string, text: string): Promise<Surface> {
  const facts = await factsOf({ path, hash: sha256(text) }, text);
  return {
    symbols: facts
      ? await exportsIn(path, text, facts)
      : [...new Set(definitionsIn(path, text))].map((name) => ({ name })),
    isOutlined: facts?.clean === true,
    words: facts?.identifiers ?? new Set(text.match(/[\p{L}\p{N}_$]+(?:-[\p{L}\p{N}_$]+)*/gu)),
    passesAllOn: PASSES_ALL_ON.test(text),
  };
}
