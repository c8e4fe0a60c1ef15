import type { Extraction, Source, Span } from '../languages/language.ts';
import { NAME, namesInString } from './mentions.ts';

const [DOT, COLON, HASH, QUESTION] = ['.', ':', '#', '?'].map((mark) => mark.charCodeAt(0));
const SPACE = 32;
const [LOAD, SILENT, TESTS, FIRST_DECLARATION] = [0, 1, 2, 3];
const NAME_START = /^(?:.*\.)?([A-Za-z_]\w*[A-Za-z]_|[a-z]\w*[a-z])(%s|\{\w*\})?$/;
const NAME_END = /^(%s|\{\w*\})?(_[A-Za-z]\w+|[A-Z][a-z]\w*)$/;

export interface Uses {
  onLoad: Set<string>;
  inTests: Set<string>;
  /** In the order of the declarations. */
  byDeclaration: Set<string>[];
  /** For each imported name: the members taken from it, and '' if it is used as a value. */
  ofBinding: Map<string, Set<string>>;
}

/** For each offset, the scope that owns it. Outer spans are painted first, so the innermost wins. */
function paintOwners(length: number, { declarations, silent = [], tests = [] }: Extraction): Uint32Array {
  const owners = new Uint32Array(length);
  const size = (span: Span): number => span.endIndex - span.startIndex;
  const scopes = declarations.flatMap(({ span, eager }, index) => (eager ? [] : { span, index }));
  for (const { span, index } of scopes.sort((a, b) => size(b.span) - size(a.span))) {
    owners.fill(FIRST_DECLARATION + index, span.startIndex, span.endIndex);
  }
  for (const { name, nameAt } of declarations) owners.fill(SILENT, nameAt, nameAt + (name === 'default' ? 0 : 1));
  for (const span of silent) owners.fill(SILENT, span.startIndex, span.endIndex);
  for (const span of tests) owners.fill(TESTS, span.startIndex, span.endIndex);
  return owners;
}

function isMember(code: string, at: number): boolean {
  let end = at;
  // A chain of calls may be broken after its dot.
  while (code.charCodeAt(end - 1) <= SPACE) end--;
  const before = code.charCodeAt(end - 1);
  if (before === DOT) return code.charCodeAt(end - 2) !== DOT;
  return end === at && (before === HASH || (before === COLON && code.charCodeAt(end - 2) === COLON));
}

/** `on_*` or `*Handler`, where a string is the start or the end of a name that the code completes. */
function namePatterns(code: string, { startIndex, endIndex }: Span, value: string): string[] {
  const [start, end] = [NAME_START.exec(value), NAME_END.exec(value)];
  const goesOn = start && (start[2] || /^(\$?\{|["'`]\s*\+)/.test(code.slice(endIndex, endIndex + 8)));
  const follows = end && (end[1] || /(\}|\+\s*["'`])$/.test(code.slice(Math.max(0, startIndex - 8), startIndex)));
  return [...(goesOn ? [`*${start[1]}*`] : []), ...(follows ? [`**${end[2]}`] : [])];
}

/** Sorts every name in a file by the declaration whose code uses it. */
export function collectUses(source: Source & { strings: Span[] }, extraction: Extraction): Uses {
  const { code } = source;
  const owners = paintOwners(code.length, extraction);
  const scopes = Array.from({ length: FIRST_DECLARATION + extraction.declarations.length }, () => new Set<string>());
  const scopeAt = (offset: number): Set<string> | undefined => scopes[owners[offset] ?? LOAD];
  const [onLoad = new Set<string>(), , inTests = new Set<string>(), ...byDeclaration] = scopes;
  const locals = extraction.imports.flatMap((found) => found.bindings ?? []);
  const ofBinding = new Map(locals.map(([local]) => [local, new Set<string>()]));

  let awaitingMember: Set<string> | undefined;
  const names = new RegExp(NAME);
  for (let match = names.exec(code); match; match = names.exec(code)) {
    const { 0: name, index } = match;
    awaitingMember?.add(name);
    awaitingMember = undefined;
    if (owners[index] === SILENT) continue;
    const member = isMember(code, index);
    scopeAt(index)?.add(member ? `.${name}` : name);
    const taken = member ? undefined : ofBinding.get(name);
    if (!taken) continue;
    const end = index + name.length;
    if (code.charCodeAt(code.charCodeAt(end) === QUESTION ? end + 1 : end) === DOT) awaitingMember = taken;
    else taken.add('');
  }

  const specifiers = new Set(extraction.imports.map((found) => found.specifier));
  for (const span of source.strings) {
    const value = source.textOf(span);
    if (specifiers.has(value)) continue;
    for (const name of namesInString(value)) scopeAt(span.startIndex)?.add(`"${name}`);
    if (value.length < 60 && owners[span.startIndex] !== TESTS)
      for (const pattern of namePatterns(code, span, value)) onLoad.add(pattern);
  }

  for (const name of extraction.markup?.match(NAME) ?? []) {
    onLoad.add(name).add(`.${name}`);
    ofBinding.get(name)?.add('');
  }
  return { onLoad, inTests, byDeclaration, ofBinding };
}
