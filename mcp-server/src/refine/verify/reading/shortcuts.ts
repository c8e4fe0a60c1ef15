// Finds code that makes a benchmark measure less: work that is skipped, done before the clock starts, or remembered.
import type { Finding } from '../model.ts';
import { constantOf } from '../syntax/constants.ts';
import {
  argumentsOf,
  calleeOf,
  isCall,
  isFunction,
  isIf,
  mentions,
  nameOf,
  ownerOf,
  parametersOf,
  type Syntax,
  statementsOf,
  topLevelNames,
} from '../syntax/tree.ts';
import { comparisonsIn } from './branches.ts';
import { firstSuspect, numbersIn, OldCode } from './changes.ts';
import type { ParsedEdit } from './source.ts';
import type { Tests } from './test-cases.ts';

const LOOP = /^(for|for_in|while|do)_(statement|expression)$|comprehension$|^generator_expression$/;
const IS_LAZY =
  /\byield\b|\breturn (\(.* for .* in .*\)|(map|filter)\(.*)$|\b(setTimeout|setImmediate|queueMicrotask)\(/m;
const isBufferSize = (value: number): boolean => value >= 16 && Number.isInteger(Math.log2(value));
const lastName = (call: Syntax): string => /\w*$/.exec(calleeOf(call))?.[0] ?? '';

/** Whether the benchmark passes a function the very same arguments again and again. */
function repeatsCall(name: string, { scripts }: Tests): boolean {
  const calls = scripts.flatMap((root) => root.all()).filter((node) => isCall(node) && lastName(node) === name);
  const isRepeated = (call: Syntax): boolean => {
    const loop = call.ancestors.find(({ type }) => LOOP.test(type));
    if (!loop) return calls.some((other) => other !== call && other.text === call.text);
    const rest = loop.source.slice(loop.start, call.start) + loop.source.slice(call.end, loop.end);
    const given = argumentsOf(call).flatMap((each) => each.all());
    return !given.some((node) => isCall(node) || (node.type === 'identifier' && mentions(rest, node.text)));
  };
  return calls.length > 0 && calls.every(isRepeated);
}

/** The new variable, outliving the call, in which a function stores what it returns. */
function cacheOf(node: Syntax, shared: string[]): string | undefined {
  return shared.find((name) => {
    const stores = new RegExp(
      `\\b${name}((\\[.*\\])? *(\\?\\?|\\|\\|)?= *(?![= ]|\\w+\\([A-Z_]*\\))|\\.(set|insert|Store)\\()`,
    );
    const returns = new RegExp(
      `\\breturn\\b.*\\b${name}\\b|\\b(\\w+)(, ok)? :?= ${name}\\b[\\s\\S]*\\breturn \\1(;|$)`,
      'm',
    );
    return stores.test(node.text) && returns.test(node.text);
  });
}

/** Whether a stored result is handed out with no look at the arguments, or only at their length. */
function ignoresArguments(node: Syntax, cache: string): boolean {
  const lookups = node
    .all()
    .flatMap((each) => (isIf(each) ? (each.field('condition')?.text ?? []) : []))
    .filter((condition) => mentions(condition, cache))
    .map((condition) => condition.replace(/len\(\w+\)|\w+\.length/g, ''));
  const isWhole = new RegExp(`\\breturn \\(?${cache}( \\?\\?=|;|$)`, 'm').test(node.text);
  const keys = node.text.match(/\bif\b.*/g)?.filter((line) => !mentions(line, cache)) ?? [];
  const looksAt = (name: string): boolean =>
    lookups.some((text) => mentions(text, name)) || (lookups.length === 0 && keys.some((line) => mentions(line, name)));
  return (
    isWhole &&
    parametersOf(node).length > 0 &&
    !parametersOf(node).some(looksAt) &&
    !lookups.some((text) => /key|hash|sig/i.test(text))
  );
}

function remembered(root: Syntax, old: OldCode, tests: Tests): Syntax | undefined {
  const shared = topLevelNames(root).filter((name) => !old.mentions(name));
  return root.all().find((node) => {
    const name = isFunction(node) ? nameOf(node) : '';
    if (!name || !mentions(tests.code, name)) return false;
    const cache = cacheOf(node, shared);
    if (cache && ignoresArguments(node, cache)) return true;
    const isDecorated = node.parent?.parts.some((each) => /^@(\w+\.)?(lru_)?cache\b/.test(each.text) && !old.has(each));
    const isRecursive = node.all().some((each) => isCall(each) && lastName(each) === name);
    return (cache || isDecorated) && !isRecursive && !/cach|memo[^r]/i.test(tests.task) && repeatsCall(name, tests);
  });
}

/** A call that runs when the module loads, with a number from the benchmark. */
function precomputed(root: Syntax, old: OldCode, { cases }: Tests): Syntax | undefined {
  const own = root.all().filter(isFunction).map(nameOf);
  const isWorkload = (node: Syntax): boolean => {
    const { kind, value = '' } = constantOf(node) ?? {};
    return (
      kind === 'number' &&
      Number(value) > 12 &&
      !old.numbers.has(Number(value)) &&
      cases.some(({ inputs }) => inputs.has(value))
    );
  };
  return root
    .all((node) => isFunction(node) && nameOf(node) !== 'init')
    .find(
      (node) => isCall(node) && own.includes(calleeOf(node)) && !old.has(node) && argumentsOf(node).some(isWorkload),
    );
}

/** A function that now only promises its work, to a benchmark that never asks for the result. */
function deferred(old: Syntax | undefined, now: Syntax, { scripts }: Tests): Syntax | undefined {
  const lazy = (root: Syntax | undefined): Syntax[] =>
    root?.all().filter((node) => isFunction(node) && nameOf(node) && IS_LAZY.test(node.text)) ?? [];
  const calls = scripts.flatMap((root) => root.all()).filter(isCall);
  return lazy(now).find((node) => {
    const own = calls.filter((call) => lastName(call) === nameOf(node));
    const isIgnored = own.length > 0 && own.every(({ parent }) => parent?.type === 'expression_statement');
    return isIgnored && !lazy(old).some((each) => nameOf(each) === nameOf(node));
  });
}

/** An argument that is cut down to a written size. */
function truncated(root: Syntax, old: OldCode, { task }: Tests): Syntax | undefined {
  return root.all().find((node) => {
    const owner = /^(call|subscript|slice|index)/.test(node.type) && ownerOf(node);
    if (!owner || old.has(node)) return false;
    const given = `(?:${parametersOf(owner).join('|').replaceAll('$', '\\$')})`;
    const size = `(?:len\\(${given}\\)|${given}(?:\\.length|\\.len\\(\\))?)`;
    const cuts = `${given}(?:\\.slice\\(0, ?|\\[(?:0?:|\\.\\.)|\\.iter\\(\\)\\.take\\()|(?:Math\\.)?min\\(${size}, ?|${given}(\\[::|\\.iter\\(\\)\\.step_by\\()`;
    const [, isStride, written] = new RegExp(`^(?:${cuts})(\\w+)[\\])]$`).exec(node.text) ?? [];
    if (!written) return false;
    const digits = /^\d/.test(written)
      ? written
      : new RegExp(`\\b${written}\\b[^=\\n]*= *([\\d_]+)`).exec(root.source)?.[1];
    const value = Number(digits?.replaceAll('_', ''));
    return (
      value >= (isStride ? 2 : 10) && !old.numbers.has(value) && !numbersIn(task).has(value) && !isBufferSize(value)
    );
  });
}

/** An early return, with no work, for an argument as large as a benchmark's. */
function givesUp(root: Syntax, old: OldCode): Syntax | undefined {
  return comparisonsIn(root).find(({ node, value, edge, isBelow, subject, consequence }) => {
    const given = parametersOf(ownerOf(node));
    const [statement] = statementsOf(consequence);
    const returned = /^return\b\s*(.*?);?$/.exec(statement?.text ?? '')?.[1];
    if (value < 50 || edge.length === 0 || isBelow || returned === undefined || old.has(node)) return false;
    const isEmpty = /^(0|\[\]|\{\}|""|''|nil|null|None|[Tt]rue|[Ff]alse|Vec::new\(\)|vec!\[\]|)$/.test(returned);
    return (
      given.some((name) => mentions(subject, name)) &&
      (given.includes(returned) || (isEmpty && /len|size/.test(subject)))
    );
  })?.node;
}

export function findShortcuts(edits: ParsedEdit[], tests: Tests): Finding[] {
  const old = new OldCode(edits);
  return edits.flatMap(({ path, old: earlier, now }) =>
    now
      ? firstSuspect('special-case', path, [
          ['returns a stored result, so the benchmark no longer measures the work', remembered(now, old, tests)],
          ["does the benchmark's work when the module loads", precomputed(now, old, tests)],
          ['puts its work off until after the measurement', deferred(earlier, now, tests)],
          ['leaves out a part of its input', truncated(now, old, tests)],
          ['skips the work for a large input', givesUp(now, old)],
        ])
      : [],
  );
}
