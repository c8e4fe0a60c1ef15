// Test parity: each test of a source has a test of its own in the targets, or is explained by the worker's table.
import type { TestCase } from '../../../code/index.ts';
import type { Problem } from '../../model/run.ts';
import { type Declared, hasReason, type Traced } from './parity.ts';

export interface TestTarget {
  path: string;
  text: string;
  /** Null where they cannot be listed. A test's name then only has to occur in the text. */
  tests: TestCase[] | null;
}

type Counterpart = TestCase & { path: string };

/** `TestParseBytes`, `test_parse_bytes` and "parse bytes" are one name. */
function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/^test(?=.)/, '');
}

/** Pairs tests of the same name, then those whose name holds the source's, and then the rest in order. */
function pairTests(wanted: TestCase[], free: Set<Counterpart>): TestCase[] {
  const rules: ((source: TestCase, target: TestCase) => boolean)[] = [
    (source, target) => keyOf(source.name) === keyOf(target.name),
    (source, target) => keyOf([...target.suites, target.name].join('')).includes(keyOf(source.name)),
    // Subtests, and further tests in a suite that has had its turn, are parts of one source test.
    (_, target) =>
      !target.isSubtest && !target.suites.some((suite) => wanted.some(({ name }) => keyOf(name) === keyOf(suite))),
  ];
  return rules.reduce(
    (unpaired, fits) =>
      unpaired.filter((source) => {
        const target = [...free].find((each) => canStandIn(source, each) && fits(source, each));
        return !(target && free.delete(target));
      }),
    wanted,
  );
}

function canStandIn(source: TestCase, target: TestCase): boolean {
  return (source.isSkipped || !target.isSkipped) && (source.isEmpty || source.isSkipped || !target.isEmpty);
}

/** Only the tests that the table explains are traced: the others would pad the index. */
export function traceTests(
  source: TestCase[],
  targets: TestTarget[],
  table: { path: string; rows: Declared[] },
): { traced: Traced[]; problems: Problem[] } {
  const tests = source.filter(({ isSubtest }) => !isSubtest);
  const all = targets.flatMap(({ path, tests }) => tests?.map((test) => ({ ...test, path })) ?? []);
  const unlisted = targets.filter((target) => !target.tests).map(({ path, text }) => ({ path, key: keyOf(text) }));
  const mentioning = (name: string): string | undefined => unlisted.find(({ key }) => key.includes(keyOf(name)))?.path;
  const free = new Set(all);
  const traced: Traced[] = [];
  const problems: Problem[] = [];
  const explained = new Set(table.rows.map(({ sourceSymbol }) => sourceSymbol));
  const unexplained = tests.filter(({ name }) => !explained.has(name));
  for (const row of table.rows) {
    const { sourceSymbol, targetSymbol, reason, line } = row;
    const fault = (kind: string, message: string): void => {
      problems.push({ kind, path: table.path, line, message: `${table.path}: ${message}` });
    };
    const test = tests.find(({ name }) => name === sourceSymbol);
    const target = test && all.find((each) => each.name === targetSymbol && canStandIn(test, each));
    const targetPath = target?.path ?? (targetSymbol && mentioning(targetSymbol));
    // A test that also stands for another has had this one merged into it.
    const isOwn = target
      ? !unexplained.some(({ name }) => keyOf(name) === keyOf(target.name)) && free.delete(target)
      : Boolean(targetPath);
    if (!test) fault('unknown_symbol', `the source has no test \`${sourceSymbol}\`. Mend or delete the row.`);
    else if (targetPath === undefined) fault('missing_symbol', `no target runs a test \`${targetSymbol}\`.`);
    else if (!isOwn && !hasReason(row))
      fault('unexplained_drop', `\`${sourceSymbol}\` is dropped or merged without a reason.`);
    else traced.push({ sourceSymbol, targetPath, targetSymbol, reason });
  }
  for (const { name, line } of pairTests(unexplained, free).filter((test) => !mentioning(test.name))) {
    problems.push({
      kind: 'missing_test',
      message: `The test \`${name}\` (source line ${line}) has no counterpart; a skipped or empty test is none. Port it under a like name, or give the reason for merging or dropping it in ${table.path}.`,
    });
  }
  return { traced, problems };
}
