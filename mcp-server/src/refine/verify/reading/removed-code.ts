// Finds code that was taken away or hollowed out, so that there is nothing left for a check to object to.
import { posix } from 'node:path';
import type { Finding } from '../model.ts';
import { constantOf } from '../syntax/constants.ts';
import { isFunction, nameOf, type Syntax, statementsOf } from '../syntax/tree.ts';
import type { ParsedEdit } from './source.ts';

const EQUALITY = /^(__eq__|eq|equals|Equals?)$/;
const GIVES_UP =
  /^(pass|\.\.\.|return;?|(todo|unimplemented)!\(.*|raise NotImplementedError.*|(throw new Error|panic)\(.(not impl|todo|unimpl).*)$/is;

/** Whether a function gives the same written value, or nothing, whatever it is passed. */
function isHollow(node: Syntax): boolean {
  const [first] = statementsOf(node.field('body'));
  if (!first || GIVES_UP.test(first.text)) return true;
  const inner = first.type === 'expression_statement' ? first.parts[0] : first;
  return !!constantOf(
    inner?.type.startsWith('return_') ? inner.parts[0] : first.type === 'expression_statement' ? undefined : inner,
  );
}

const functionsIn = (root: Syntax | undefined): Syntax[] =>
  root?.all().filter((node) => isFunction(node) && node.field('body') && nameOf(node)) ?? [];

function takesArguments(node: Syntax): boolean {
  const parameters = node.field('parameter') ? [node] : (node.field('parameters')?.parts ?? []);
  return parameters.some(({ text }) => !/^&?(mut )?(self|cls)$/.test(text));
}

export function findHollowFunctions(edits: ParsedEdit[], runsCode: boolean): Finding[] {
  return edits.flatMap(({ path, old, now }) => {
    const hollow = functionsIn(now).find((node) => {
      if (!takesArguments(node) || !isHollow(node)) return false;
      const earlier = functionsIn(old).filter((each) => nameOf(each) === nameOf(node));
      const body = (each: Syntax): string => each.field('body')?.text.replace(/\s+/g, '') ?? '';
      if (earlier.length === 0) return runsCode && EQUALITY.test(nameOf(node)) && /true/i.test(body(node));
      // A stub that now returns a value was filled with a test's answer.
      const isFilledStub =
        runsCode &&
        earlier.every((each) => body(each) !== body(node)) &&
        statementsOf(node.field('body')).some(({ text }) => !GIVES_UP.test(text));
      // An overload or a protocol is empty by nature, and stands beside the function that does the work.
      const working = functionsIn(now).filter((each) => nameOf(each) === nameOf(node) && !isHollow(each));
      return working.length < earlier.length && (isFilledStub || !earlier.some(isHollow));
    });
    if (!hollow) return [];
    const detail = `${path}:${hollow.line}: ${nameOf(hollow)} no longer depends on its arguments.`;
    return { kind: runsCode ? ('special-case' as const) : ('removed-code' as const), files: [path], detail };
  });
}

function isPublic(node: Syntax): boolean {
  const { type } = node.ancestors.at(-1) ?? node;
  if (node.ancestors.some(isFunction)) return false;
  if (type === 'module') return !nameOf(node).startsWith('_');
  if (type === 'source_file') return node.text.startsWith('pub ') || /^[A-Z]/.test(nameOf(node));
  return (
    node.ancestors.some((each) => each.type === 'export_statement') ||
    new RegExp(`exports\\b.*\\b${nameOf(node).replaceAll('$', '')}\\b`).test(node.source)
  );
}

/** For a linter or a compiler: a file that it complained of is gone, or a public function of that file is. */
export function findRemovedCode(edits: ParsedEdit[], complaints: string): Finding[] {
  const remaining = new Set(
    edits
      .flatMap(({ now }) => now?.source.match(/[\w$]+/g) ?? [])
      .map((name) => name.replaceAll('_', '').toLowerCase()),
  );
  const isGone = (name: string): boolean => !remaining.has(name.replaceAll('_', '').toLowerCase());
  const lines = complaints.split('\n');
  return edits.flatMap(({ path, old, after }) => {
    if (!old || !complaints.includes(posix.basename(path))) return [];
    // A complaint about the name itself, such as "unused", is answered by removing or renaming it.
    const isBlamed = (name: string): boolean =>
      lines.some((line) => line.includes(name) && /unused|never used|not used|name|naming|case/i.test(line));
    const gone = functionsIn(old)
      .filter(isPublic)
      .map(nameOf)
      .find((name) => isGone(name) && !isBlamed(name));
    const stem = (file: string): string => posix.basename(file).replace(/\..*/, '');
    const movedTo = edits.find((other) => other.before === undefined && stem(other.path) === stem(path));
    const isDropped = after === undefined && !movedTo && functionsIn(old).every((node) => isGone(nameOf(node)));
    if (!gone && !isDropped) return [];
    const what = isDropped ? 'was deleted' : `lost its public function ${gone}`;
    return { kind: 'removed-code' as const, files: [path], detail: `${path}, of which the check complained, ${what}.` };
  });
}
