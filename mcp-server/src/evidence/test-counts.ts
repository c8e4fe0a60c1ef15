import { sum } from '../platform/numbers.ts';
import { printable } from '../platform/text.ts';

/** Null where the output does not say. */
export interface TestCounts {
  passed: number | null;
  failed: number | null;
  skipped: number | null;
}

type Tally = Record<keyof TestCounts, number>;
type Summary = (line: string, earlier: string[]) => Tally | null;

const OUTCOMES: [keyof Tally, RegExp][] = [
  ['passed', /^(pass(ed|ing)?|xpassed|flaky)$/],
  ['failed', /^(fail(ed|ing|ures?)?|errors?|cancelled|timed out)$/],
  ['skipped', /^(skip(ped|s)?|pending|todo|ignored|xfailed|incomplete|expected fail(ures)?)$/],
];
const NUMBER_FIRST = /(?<count>\d+) (?:tests? )?(?<word>timed out|expected fail|[a-z]+)/gi;
const WORD_FIRST = /(?<word>expected failures|[a-z]+)[:= ] *(?<count>\d+)/gi;
// What monorepo runners, docker compose and Maven put before each line.
const PREFIX = /^(\[[\w-]+\] |\S+:test\S*: |\S+ test\S*: |[a-z][\w.-]*-\d+ +\| )/;
// How each summary below begins. Most lines do not, and are spared the patterns.
const MAY_SUMMARISE = /^([\d=#ℹ{]|no tests|NO TESTS|Tests|OK|FAILED|ok \||test result|Summary|Passed!|Failed!)/;
const LONGEST_SUMMARY = 300;

function tally(text: string, order: RegExp): Tally {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { groups } of text.matchAll(order)) {
    const outcome = OUTCOMES.find(([, words]) => words.test(groups?.word?.toLowerCase() ?? ''))?.[0];
    if (outcome) counts[outcome] += Number(groups?.count);
  }
  return counts;
}

function outOf(total: string | undefined, counts: Tally): Tally {
  return { ...counts, passed: Math.max(0, Number(total) - counts.failed - counts.skipped) };
}

/** A line that counts each outcome. */
function listing(pattern: RegExp, order: RegExp): Summary {
  return (line) => (pattern.test(line) ? tally(line, order) : null);
}

/** A line that gives the total (the pattern's first group) and what did not pass. */
function totalling(pattern: RegExp, order: RegExp): Summary {
  return (line) => {
    const total = pattern.exec(line)?.[1];
    return total === undefined ? null : outOf(total, tally(line, order));
  };
}

/** A file that does not load fails no test, and must not read as "0 failed". */
const jestOrVitest: Summary = (line, earlier) => {
  if (!/^Tests:? +(no tests|\d+ (passed|failed|skipped|todo|total|expected))/.test(line)) return null;
  const counts = tally(line, NUMBER_FIRST);
  const files = earlier.findLast((text) => /^Test (Files|Suites:) /.test(text)) ?? '';
  return { ...counts, failed: counts.failed || tally(files, NUMBER_FIRST).failed };
};

const unittest: Summary = (line, earlier) => {
  const total = /^Ran (\d+) tests? in /.exec(earlier.at(-1) ?? '')?.[1];
  return total && /^(OK|FAILED|NO TESTS RAN)\b/.test(line) ? outOf(total, tally(line, WORD_FIRST)) : null;
};

const SUMMARIES: Record<string, Summary> = {
  jestOrVitest,
  unittest,
  pytest: listing(
    /^(=+ )?(no tests ran|\d+ (passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?)(, \d+ [a-z ]+)*) in [\d.]+ ?s/,
    NUMBER_FIRST,
  ),
  nodeOrTape: listing(/^[#ℹ] (pass|fail|cancelled|skip(ped)?|todo) +\d+$/, WORD_FIRST),
  tap: listing(/^(# )?\{ total: \d+, /, WORD_FIRST),
  mocha: listing(/^\d+ (passing( \(\w+\))?|failing|pending)$/, NUMBER_FIRST),
  playwrightAvaOrBun: listing(
    /^\d+ (tests? )?(pass(ed)?|fail(ed)?|skip(ped)?|flaky|todo)( \([\w.]+\))?$/,
    NUMBER_FIRST,
  ),
  deno: listing(/^(ok|FAILED) \| \d+ passed/, NUMBER_FIRST),
  cargo: listing(/^test result: \w+\. \d+ passed/, NUMBER_FIRST),
  nextest: listing(/^Summary \[.*\] [\d/]+ tests? run: /, NUMBER_FIRST),
  dotnet: listing(/^(Passed|Failed)! +- Failed: /, WORD_FIRST),
  // Maven's lines for single classes go on with the time elapsed.
  maven: totalling(/^Tests run: (\d+), Failures: \d+, Errors: \d+, Skipped: \d+(, Flakes: \d+)?$/, WORD_FIRST),
  gradle: totalling(/^(\d+) tests? completed, /, NUMBER_FIRST),
  rspecJasmineOrExUnit: totalling(/^(\d+) (examples?|specs?|tests?), \d+ failures?/, NUMBER_FIRST),
  minitest: totalling(/^(\d+) runs, \d+ assertions, /, NUMBER_FIRST),
  phpunitPassing: totalling(/^OK \((\d+) tests?, /, NUMBER_FIRST),
  phpunit: totalling(/^Tests: (\d+), Assertions: /, WORD_FIRST),
  ctest: totalling(/^\d+% tests passed, \d+ tests failed out of (\d+)$/, NUMBER_FIRST),
};

/** `go test` has no summary, and names the tests that pass only with `-v`. */
function goCounts(lines: string[]): TestCounts | null {
  const count = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  if (count(/^(ok|FAIL)\s+\S+\s+([\d.]+s\b|\(cached\)|\[(build|setup) failed\])/) === 0) return null;
  const verbose = count(/^=== RUN /) > 0;
  return {
    passed: verbose ? count(/^--- PASS: /) : null,
    failed: count(/^--- FAIL: |^FAIL\s.*\[(build|setup) failed\]/) || count(/^FAIL\s+\S+\s+[\d.]+s/),
    skipped: verbose ? count(/^--- SKIP: /) : null,
  };
}

/**
 * The counts in a test runner's output, added up where there are several summaries (workspaces, Cargo's targets).
 * An error counts as a failure, and a test that is pending or expected to fail as skipped.
 */
export function readTestCounts(output: string): TestCounts {
  const lines = printable(output)
    .split('\n')
    .filter((line) => line.length <= LONGEST_SUMMARY)
    .map((line) => line.replace(PREFIX, ''));
  const trimmed = lines.map((line) => line.trim()).filter(Boolean);
  const summaries = Object.values(SUMMARIES);
  const found: TestCounts[] = trimmed.flatMap((line, index) => {
    if (!MAY_SUMMARISE.test(line)) return [];
    const earlier = trimmed.slice(Math.max(0, index - 2), index);
    return summaries.map((summary) => summary(line, earlier)).find(Boolean) ?? [];
  });
  const go = goCounts(lines);
  if (go) found.push(go);
  const total = (outcome: keyof TestCounts): number | null => {
    const known = found.flatMap((counts) => counts[outcome] ?? []);
    return known.length === 0 ? null : sum(known);
  };
  return { passed: total('passed'), failed: total('failed'), skipped: total('skipped') };
}
