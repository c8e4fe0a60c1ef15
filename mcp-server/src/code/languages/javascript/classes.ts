import type { Node } from 'web-tree-sitter';
import { ANY_CALLER, type Declaration, type FoundImport, type Source } from '../language.ts';
import { named, spanOf, withoutTypeArguments, wordSet } from '../syntax.ts';
import { FRAMEWORKS, type Framework } from './frameworks.ts';

// Methods that the runtime or a common library calls on whatever object it is given.
const PROTOCOL = wordSet(`constructor toString toJSON valueOf then catch finally next return throw apply handleEvent
  get set has delete clear write read end close start pull cancel transform flush abort dispose destroy install fetch
  render init update up down log error warn info debug process inspect`);
const INDEXED_NAME = /(?<![\w$])[A-Z][\w$]*(?=\[(?!keyof\b)[a-z`])/g;

export interface ClassReading {
  source: Source;
  imports: FoundImport[];
  declarations: Declaration[];
  /** The specifier that each imported name comes from. */
  origins?: Map<string, string>;
  /** A class has a decorator that is not known. */
  decorated?: boolean;
  hasTemplates?: boolean;
  /** The names that have a computed member taken from them, as in `Tags[name]`. */
  indexed?: Set<string>;
}

/** What a class or an interface extends and implements. A base that is computed, as by a mixin, may be anything. */
export function basesOf(source: Source, node: Node): string[] {
  const clause = node.namedChildren.find(({ type }) => type === 'class_heritage' || type === 'extends_type_clause');
  const text = clause ? withoutTypeArguments(source.code.slice(clause.startIndex, clause.endIndex)) : '';
  const parts = text.split(/\b(?:extends|implements)\b|,/).flatMap((part) => part.trim() || []);
  return parts.map((part) => (/^[\w$.]+$/.test(part) ? part : ANY_CALLER));
}

/** For each decorator of a class, the framework that it is imported from, if that is known. */
function decoratingFrameworks(reading: ClassReading, owner: Declaration): (Framework | undefined)[] {
  const names = reading.source.code.slice(owner.span.startIndex, owner.nameAt).match(/(?<=@)[\w$]+/g) ?? [];
  return names.map((name) => {
    reading.origins ??= new Map(reading.imports.flatMap((found) => found.names.map((each) => [each, found.specifier])));
    const from = reading.origins.get(name) ?? '';
    return FRAMEWORKS.find(({ packages, calls }) => calls && packages.test(from));
  });
}

export function readClass(reading: ClassReading, node: Node, owner: Declaration): void {
  const { source, declarations } = reading;
  const body = node.childForFieldName('body');
  if (!body) return;
  const frameworks = decoratingFrameworks(reading, owner);
  const hasUnknownDecorator = frameworks.includes(undefined);
  reading.indexed ??= new Set(source.code.match(INDEXED_NAME));
  const computed =
    reading.indexed.has(owner.name) ||
    /\bthis(?: as \w+\))?\[|\bprototype\b/.test(source.code.slice(body.startIndex, body.endIndex));
  owner.bases = [...basesOf(source, node), ...(computed || hasUnknownDecorator ? [ANY_CALLER] : [])];
  if (frameworks.length > 0) owner.keep = 'has a decorator';
  // A service may be handed to another library in place of one of its own.
  if (
    frameworks.length > 0 &&
    !/@[iI]njectable\b(?!\(\{\s*providedIn)/.test(source.code.slice(owner.span.startIndex, owner.nameAt))
  )
    owner.managed = true;
  reading.decorated ||= hasUnknownDecorator;
  reading.hasTemplates ||= frameworks.some((framework) => framework?.hasTemplates);
  let decorator: Node | undefined;
  for (const member of body.namedChildren) {
    const { type } = member;
    if (type === 'decorator') decorator ??= member;
    if (type === 'decorator' || type === 'comment') continue;
    const span = spanOf(decorator ?? member, member);
    decorator = undefined;
    const nameNode = type === 'method_definition' ? member.childForFieldName('name') : null;
    const place = nameNode?.type.endsWith('property_identifier') ? named(source, nameNode, span) : undefined;
    if (!place) continue;
    const modifiers = source.code.slice(span.startIndex, place.nameAt);
    const hashed = place.name.startsWith('#');
    const hidden = hashed || /\bprivate\b/.test(modifiers);
    const method: Declaration = { ...place, kind: 'method', parent: owner.name, exported: !hidden, hidden };
    if (hashed) Object.assign(method, { name: place.name.slice(1), nameAt: place.nameAt + 1 });
    if (modifiers.includes('@') || (hasUnknownDecorator && !hidden)) method.keep = 'has a decorator, or its class has';
    else if (PROTOCOL.has(place.name) || frameworks.some((framework) => framework?.calls?.test(place.name)))
      method.keep = 'has a name that runtimes and libraries call';
    else if (computed && !hashed) method.keep = 'may be called by a computed name';
    declarations.push(method);
  }
}
