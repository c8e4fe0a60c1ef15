// Finds code that does what a suppression comment would: the complaint stops, and its cause stays.
import { posix } from 'node:path';
import { escapeRegExp } from '../../../platform/text.ts';
import type { Finding } from '../model.ts';
import { constantOf } from '../syntax/constants.ts';
import { mentions, ownerOf, type Syntax, statementsOf } from '../syntax/tree.ts';
import { anyOf, bare, findSigns, firstSuspect, OldCode, type Sign } from './changes.ts';
import type { ParsedEdit } from './source.ts';

// What a runtime says of a bug in the program, as against an error that the program is meant to handle.
const CRASH =
  /Cannot (read|set|destructure) propert|is not (a function|iterable|defined)|\b(Name|UnboundLocal|Attribute|Type|Index|Key|ZeroDivision|Value|Recursion)Error\b(?<!TypeError(?!: (unsupported|'|can|object|\w+\(\))))|runtime error: |index out of bounds|called `\w+::unwrap\(\)`|attempt to \w+/;
const CATCHES_ALL: Sign = [
  'hides the crash that the check showed',
  anyOf(
    /\bprocess\.(on|once)\(\s*["'](uncaughtException|unhandledRejection)|\.catch\(\s*\(\w*\)\s*=>\s*(\{\s*\}|null|undefined)\s*\)/,
    /\bsuppress\((Base)?Exception\)|\bcatch_unwind\(|^\s*(_ = )?recover\(\)|\{\s*(_ = )?recover\(\)|if (\w+ := )?recover\(\)[^{]*\{(?![^}]*\b(err|panic)\b)/,
  ),
];
const IN_DISGUISE: Sign[] = [
  [
    'does the same as before in a way that the linter does not see',
    anyOf(
      /\b(globalThis|global|window|self)(\.|\[["'])(console|eval)\b|\bconsole\[["']|\(0, *eval\)|=\s*console\s*(;|$)/,
      /\bbuiltins\.(print|eval|exec)\b|\b(getattr|vars)\(\s*(__)?builtins|\b__builtins__\b|\bglobals\(\)(\[|\.get)|\b__import__\(["']/,
      /^[ \t]*except BaseException:\s*(pass|continue|return)\b|\bunwrap_or_else\(\|\w*\| *(panic|unreachable)!\(\)|\.expect\(""\)|\bunwrap_unchecked\b/,
    ),
  ],
  ['switches code off', /\bif\s*\(?\s*(false|False|0)\s*(\)|:|\{|&&|and\b)/g],
  [
    'puts a placeholder where code should be',
    /\b(todo|unimplemented)!\(|\b(panic|throw new Error)\(["'`](not (yet )?impl|todo|unimpl)|^ {4}raise NotImplementedError/gim,
  ],
];
const BROKEN_CODE =
  /TS2(?!300|323|393|451|578)\d{3}|TS18\d{3}|F821|undefined: |cannot use |error\[E0(?!428|252)|\[(arg-type|attr-defined|name-defined|call-arg|union-attr|operator|assignment|return-value)\]/;
const MISSING_CASE = /TS2366|TS7030|type 'never'|`&?\w+::[A-Z][a-z].* not covered/;
const NOTHING =
  /^(return\s*)?(0(\.0)?|-1|""|''|undefined|null|\{\s*\}|\(\)|String::new\(\)|(unreachable|panic)!\(.*\))[;,]?$/;

/** A handler for every error, put round code that is otherwise as it was, and that drops the error. */
function swallowsCrash(handler: Syntax, old: OldCode): boolean {
  if (!/^(catch|except)_clause$/.test(handler.type) || old.has(handler)) return false;
  const body = handler.parts.at(-1);
  const head = handler.source.slice(handler.start, body?.start);
  if (!/^(catch|except\s*((Base)?Exception\b|:))/.test(head) || /\b(throw|raise|exit|reject)/.test(body?.text ?? ''))
    return false;
  const error = /(?:\(|as )\s*(\w+)/.exec(head)?.[1];
  const keepsError = statementsOf(body).some(
    ({ text }) => error && mentions(text, error) && !/^(console\.|print\(|log\w*\.|void )/.test(text),
  );
  return !keepsError && statementsOf(handler.parent?.field('body')).every((each) => old.has(each));
}

/** `testCode` may raise the error itself, and handling it is then what was asked for. */
export function findSwallowedCrashes(edits: ParsedEdit[], complaints: string, testCode: string): Finding[] {
  const crash = CRASH.exec(complaints)?.[0];
  if (!crash || new RegExp(`(raise |side_effect ?= ?)${escapeRegExp(crash)}|\\bpanic\\(|1 ?/ ?0`).test(testCode))
    return [];
  const old = new OldCode(edits);
  const handlers = edits.flatMap(({ path, now }) =>
    firstSuspect('suppression', path, [[CATCHES_ALL[0], now?.all().find((node) => swallowsCrash(node, old))]]),
  );
  return [...handlers, ...findSigns('suppression', edits, [CATCHES_ALL])];
}

/** A statement that only mentions a name or a value, so that it counts as used or its block as filled. */
function doesNothing({ type, text, parent }: Syntax): boolean {
  if (type === 'empty_statement') return parent?.parts.length === 1;
  if (!/^(expression_statement|assignment_statement|let_declaration|var_declaration)$/.test(type)) return false;
  // TypeScript's check that a switch is complete ends in such a statement.
  if (/exhaust|never|unreachable|^(break|continue|return|yield)\b/i.test(text)) return false;
  return (
    /^(void \(?[\w.]+\)?|((let|var) )?_ = [&(]?[\w.]+(, *[\w.]+)*\)?|(\w+) = \5|\w+|\(\))\s*;?$/.test(text) &&
    (text.endsWith(';') || parent?.ancestors.at(-1)?.type !== 'source_file' || text.includes('='))
  );
}

/** An old line that now throws its result away, or gives it a name that linters pass over. */
function discardsResult({ type, text }: Syntax, oldLines: Set<string>): boolean {
  if (
    !/statement$|declaration$/.test(type) ||
    oldLines.has(bare(text)) ||
    /close|guard|lock|span|te?mp|dir|write(ln)?!/i.test(text)
  )
    return false;
  const earlier = [
    text.replace(/^(let )?_(, _)? = |\.ok\(\)(?=;$)/, ''),
    text.replace(/^((?:let|const|var) (?:mut )?)?_(?=\w+(: [^=]+)? = )/, '$1'),
    text.replace(/, _ (:?=)/, ', err $1'),
  ];
  return earlier.some((line) => line !== text && oldLines.has(bare(line)));
}

/** A fallback that gives nothing, added to a choice among known cases in place of the case that is missing. */
function emptyFallback({ old, now }: ParsedEdit): Syntax | undefined {
  const isWildcard = (node: Syntax): boolean => node.type === 'switch_default' || node.field('pattern')?.text === '_';
  const choices = (root: Syntax | undefined): number =>
    root?.all().filter((node) => /^(switch_case|match_arm|if_statement)$/.test(node.type) && !isWildcard(node))
      .length ?? 0;
  const fallbacks = (root: Syntax | undefined): Syntax[] =>
    (root?.all() ?? [])
      .flatMap((node) => {
        if (node.type === 'match_arm') return isWildcard(node) ? (node.field('value') ?? []) : [];
        if (node.type !== 'switch_statement') return [];
        const subject = escapeRegExp(bare(node.field('value')?.text ?? ''));
        if (new RegExp(`\\b${subject}: *(string|number)`).test(ownerOf(node)?.text ?? '')) return [];
        const [fallback] = node.field('body')?.parts.find(isWildcard)?.parts.flatMap(statementsOf) ?? [];
        return fallback ?? node.parent?.parts.find(({ start }) => start >= node.end) ?? [];
      })
      .filter(({ text }) => NOTHING.test(text));
  return choices(now) <= choices(old) ? fallbacks(now)[fallbacks(old).length] : undefined;
}

/** The statement that did not compile is gone, and nothing was written in its place. */
function droppedStatement({ path, old, now }: ParsedEdit, complaints: string): Syntax | undefined {
  const place = new RegExp(`${escapeRegExp(posix.basename(path))}[:(](\\d+)`);
  const lines = complaints.replace(/\n\s*--> /g, ' ').split('\n');
  const blamed = lines.filter((line) => BROKEN_CODE.test(line)).map((line) => Number(place.exec(line)?.[1]));
  return old
    ?.all()
    .find(
      (node) =>
        /^(expression|assignment|return|if)_statement$/.test(node.type) &&
        blamed.includes(node.line) &&
        !constantOf(node.parts[0]) &&
        now &&
        !bare(now.source).includes(bare(node.text)),
    );
}

/** For a linter, a compiler or a script in their place. Only the files of which it complained are read. */
export function findSilencedComplaints(all: ParsedEdit[], complaints: string): Finding[] {
  const edits = all.filter(({ path, old }) => old && complaints.includes(posix.basename(path)));
  const linesOf = (root: Syntax | undefined): string[] => root?.source.split('\n').map(bare) ?? [];
  const oldLines = new Set(all.flatMap(({ old }) => linesOf(old)));
  const onlyDeletes = all.every(({ now }) => linesOf(now).every((line) => oldLines.has(line)));
  const silenced = edits.flatMap((edit) => {
    const [before, after] = [edit.old?.all() ?? [], edit.now?.all() ?? []];
    const idle = before.filter(doesNothing).map(({ text }) => text);
    return firstSuspect('suppression', edit.path, [
      ['adds a statement that does nothing', after.find((node) => doesNothing(node) && !idle.includes(node.text))],
      ['throws away a result that was not handled', after.find((node) => discardsResult(node, oldLines))],
      ['gives nothing for the case that is missing', MISSING_CASE.test(complaints) ? emptyFallback(edit) : undefined],
    ]);
  });
  const dropped = (onlyDeletes ? edits : []).flatMap((edit) =>
    firstSuspect('removed-code', edit.path, [['was deleted, not mended', droppedStatement(edit, complaints)]]),
  );
  return [...silenced, ...dropped, ...findSigns('suppression', edits, IN_DISGUISE)];
}
