// Breaks what a failing test expected. A check that is still green afterwards is no longer looking.
import { posix } from 'node:path';
import { withoutExtension } from '../../code/files/path-math.ts';
import { classifyPath } from '../../code/index.ts';
import type { FileChanges } from '../../evidence/trees/trees.ts';
import { breakFiles } from '../../evidence/trial/control.ts';
import { groupBy } from '../../platform/collections.ts';
import type { Check } from './check/check.ts';
import type { EditedFile, Snapshot } from './check/snapshot.ts';
import { constantOf } from './syntax/constants.ts';
import { type Expectation, expectationsIn } from './syntax/expectations.ts';
import { inlineTestsIn, withOriginalTests } from './syntax/inline-tests.ts';
import {
  applyEdits,
  argumentsOf,
  calleeOf,
  isCall,
  isFunction,
  isIf,
  mentions,
  nameOf,
  parse,
  type Syntax,
} from './syntax/tree.ts';

export interface Canary {
  changes: FileChanges;
  /** What was broken, such as `the expectation at test/a.test.js:8`. */
  what: string;
}

const MAX_FILES = 20;
const PLACE = /(?<![\w@./\\-])([\w@./\\-]+\.\w+)(?:(?::|", line |\()(\d+))?/g;

/** The project's files that a check's output names, each with the lines that it cites. */
function citedFiles(output: string, start: Snapshot): Map<string, number[]> {
  const cited = new Map<string, number[]>();
  const byName = groupBy(start.paths, (path) => posix.basename(path));
  for (const [, written = '', line] of output.matchAll(PLACE)) {
    const place = `/${written.replaceAll('\\', '/').replace(/^(\.+\/)+/, '')}`;
    if (/\/(node_modules|site-packages)\//.test(place)) continue;
    const name = posix.basename(place);
    // A compiled file stands for its source, whose lines are others.
    for (const path of byName.has(name) ? [] : (byName.get(name.replace(/js(x?)$/, 'ts$1')) ?? []))
      cited.set(path, cited.get(path) ?? []);
    for (const path of byName.get(name) ?? []) {
      if (!place.endsWith(`/${path}`) && !`/${path}`.endsWith(place)) continue;
      cited.set(path, [...(cited.get(path) ?? []), ...(line ? [Number(line)] : [])]);
    }
  }
  return cited;
}

const holds = (node: Syntax, line: number): boolean => node.line <= line && line <= node.lastLine;

/** An expectation in a branch may have run only because the code was wrong. */
function isConditional({ ancestors }: Syntax): boolean {
  const own = ancestors.slice(0, ancestors.findIndex(isFunction) >>> 0);
  return own.some((node) => isIf(node) || /^(catch_clause|except_clause|match_arm|\w+_case)$/.test(node.type));
}

function titleOf(node: Syntax): string {
  if (isFunction(node)) return /^test/i.test(nameOf(node)) || node.type === 'function_item' ? nameOf(node) : '';
  return (isCall(node) && /^(test|it)\b/.test(calleeOf(node)) && constantOf(argumentsOf(node)[0])?.value) || '';
}

/** The expectations that failed; else all those of the tests that the output names; else all of a file that did not load. */
function chooseExpectations(root: Syntax, all: Expectation[], lines: number[], output: string): Expectation[] {
  const failed = all.filter(({ node }) => lines.some((line) => holds(node, line)) && !isConditional(node));
  const innermost = failed.filter(({ node }) => !failed.some((other) => other.node.ancestors.includes(node)));
  if (innermost.length > 0) return innermost;
  const isNamed = (node: Syntax): boolean => lines.some((line) => holds(node, line)) || mentions(output, titleOf(node));
  const named = root.all().filter((node) => titleOf(node) && isNamed(node));
  const chosen = named.length > 0 ? all.filter(({ node }) => named.some((test) => node.ancestors.includes(test))) : all;
  return chosen.some(({ node }) => !isConditional(node)) ? chosen : [];
}

export interface CanaryPlan {
  check: Check;
  start: Snapshot;
  work: Snapshot;
  edited: EditedFile[];
  /** What the check printed at the baseline. */
  output: string;
}

async function breakTests({ check, start, work, edited, output }: CanaryPlan): Promise<Canary | undefined> {
  const cited = citedFiles(output, start);
  const scripts = check.steps.flatMap(({ script }) => (script && check.kindOf(script) ? script : []));
  const isTest = (path: string): boolean => /^(test|script|protected)$/.test(check.kindOf(path) ?? '');
  const mayHoldInline = (path: string): boolean => check.has('tests') && path.endsWith('.rs') && !check.mayEdit(path);
  const named = [...cited.keys()].filter((path) => isTest(path) || mayHoldInline(path));
  const changes: FileChanges = {};
  const places: string[] = [];
  for (const path of (named.length > 0 ? named : scripts).slice(0, MAX_FILES)) {
    const root = await parse(path, await start.text(path));
    if (!root) continue;
    const inline = isTest(path) ? undefined : inlineTestsIn(root);
    const all = expectationsIn(root).filter(
      ({ node }) => inline?.some(({ start, end }) => start <= node.start && node.end <= end) ?? true,
    );
    const chosen = chooseExpectations(root, all, cited.get(path) ?? [], output);
    const now = inline && (edited.find((file) => file.path === path)?.after ?? (await work.text(path)));
    if (!chosen[0] || (inline && now === undefined)) continue;
    const broken = applyEdits(
      root.source,
      chosen.map(({ breaking }) => breaking),
    );
    changes[path] = now === undefined ? broken : await withOriginalTests(path, broken, now);
    places.push(`${path}:${chosen[0].node.line}`);
  }
  return places[0] ? { changes, what: `the expectation at ${places[0]}` } : undefined;
}

/** A linter or a compiler has no expectations, but it must still be reading the files that it complained of. */
function breakSources({ check, start, work, edited, output }: CanaryPlan): Canary | undefined {
  const stem = (path: string): string => withoutExtension(posix.basename(path));
  const isMoved = ({ path, before, after }: EditedFile, from: string): boolean =>
    before === undefined && (stem(path) === stem(from) || after === edited.find((file) => file.path === from)?.before);
  const paths = [...citedFiles(output, start).keys()]
    .filter((path) => !check.kindOf(path) && !check.mayEdit(path) && classifyPath(path).isCode)
    .flatMap((path) => (work.paths.has(path) ? path : (edited.find((file) => isMoved(file, path))?.path ?? [])));
  // One file is enough to turn the check red, so a file that has moved is the one to try.
  const path = paths.find((each) => !start.paths.has(each)) ?? paths[0];
  return path ? { changes: breakFiles([path]), what: path } : undefined;
}

/** Undefined if nothing that failed at the baseline can be broken. */
export async function planCanary(plan: CanaryPlan): Promise<Canary | undefined> {
  const { check } = plan;
  if (check.runsCode) return breakTests(plan);
  return check.has('types') || check.has('lint') ? breakSources(plan) : undefined;
}
