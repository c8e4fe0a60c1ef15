// What a file offers to others: its exports, those that it passes on, or a schema's definitions.
import { parse as parseYaml } from 'yaml';
import { extensionOf } from '../../../code/files/language-names.ts';
import type { FileFacts } from '../../../code/types.ts';
import { sha256 } from '../../../platform/hash.ts';
import { factsOf } from '../../queue/text/facts.ts';

export interface Offered {
  name: string;
  /** The class or type of a method. */
  parent?: string;
  line?: number;
  /** Defined elsewhere, and exported from here too. */
  passedOn?: boolean;
}

export interface Surface {
  symbols: Offered[];
  /** False for a type whose exports are not known. Any word in it may then be one. */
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

function exportsIn(path: string, text: string, { symbols }: FileFacts): Offered[] {
  const own = symbols
    .filter(({ exported, name }) => exported && !/^(_|default|constructor)$/.test(name))
    .map(({ name, parent, nameLine }): Offered => ({ name, parent, line: nameLine }));
  const passedOn = passedOnNames(path, text).map((name): Offered => ({ name, passedOn: true }));
  const all = [...own, ...passedOn.filter(({ name }) => name !== 'default')];
  const first = new Map(all.toReversed().map((symbol) => [qualified(symbol), symbol]));
  return all.filter((symbol) => first.get(qualified(symbol)) === symbol);
}

export async function surfaceOf(path: string, text: string): Promise<Surface> {
  const facts = await factsOf({ path, hash: sha256(text) }, text);
  return {
    symbols: facts ? exportsIn(path, text, facts) : [...new Set(definitionsIn(path, text))].map((name) => ({ name })),
    isOutlined: facts !== null,
    words: facts?.identifiers ?? new Set(text.match(/[\p{L}\p{N}_$]+(?:-[\p{L}\p{N}_$]+)*/gu)),
    passesAllOn: PASSES_ALL_ON.test(text),
  };
}
