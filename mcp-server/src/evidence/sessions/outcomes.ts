// Whether a check passed, from its runner's summary and its exit status. Whatever is in doubt is `unknown`.
import { copyOf } from '../../platform/text.ts';
import type { CheckKind } from '../check-commands.ts';
import { readTestCounts } from '../test-counts.ts';
import type { CheckResult } from './model.ts';

export interface Observed {
  output: string;
  /** The check's own exit status, where the call's status shows it. */
  exit: 'zero' | 'nonzero' | undefined;
  /** What is left of its output: its `end`, the lines that speak of `failures`, or perhaps neither. */
  filter: 'end' | 'failures' | 'lossy';
  /** No other check wrote to the same output. */
  isAlone: boolean;
}

export type Reading = Pick<CheckResult, 'outcome' | 'passed' | 'failed' | 'failures'> & { summary: string };

const SUMMARIES: Record<Exclude<CheckKind, 'tests'>, { good: RegExp; bad: RegExp }> = {
  lint: {
    good: /^0 issues\b.*|^All checks passed.*|^Checked \d+ files? in .*|^\d+ files? inspected, no offenses.*|^. No ESLint warnings.*|^✖ \d+ problems? \(0 errors.*|^Found .*, 0 remaining.*/m,
    bad: /^[1-9]\d* issues?:.*|^Found [1-9]\d* errors?\.$|^✖ \d+ problems? \([1-9].*|^\d+ files? inspected, [1-9]\d* offenses? detected.*|^Found .*, [1-9]\d* remaining.*|^error: could not compile.*/m,
  },
  types: {
    good: /^Success: no issues.*|^(Found )?0 errors.*/m,
    bad: /^.*\berror TS\d+.*|^Found [1-9]\d* errors? in \d+ files?.*|^[1-9]\d* errors?, \d+ warnings?, .*/m,
  },
  build: {
    good: /^.*(\bbuilt in \d|[Cc]ompiled successfully|BUILD SUCCESS|Build succeeded|Finished .* target).*/m,
    bad: /^.*(\[build failed\]|Failed to compile|BUILD FAIL|Build failed|could not compile|error during build).*|^\S+\.go:\d+:\d+: .*/m,
  },
};
const TROUBLE =
  /\b(?<!\b0 |\bno |-on-|--)(errors?|problems?|fixable|fail(ed|ures?|ing)?|panic|not found|timed out|killed)\b(?![-_/.]\w)|\w:\d+:\d+: /im;
const TASK_FAILED =
  /^FAIL\b|\bERROR task failed|exited with code [1-9]|^npm (error|ERR!)|ELIFECYCLE|^make: \*\*\*|^panic: |Unhandled (Errors?|Rejection)/m;
const NEVER_RAN =
  /^usage: |unrecognized (subcommand|arguments)|unknown (option|command|flag)|missing script|no rule to make|no test files found|ENOENT.*package\.json|\bcd:.*(no such file|can't cd)|No module named (pytest|mypy|ruff)|could not find `Cargo|cannot find main module/im;
const NO_TOOLS = /Could not resolve dependencies|Cannot connect to the Docker daemon/;
const TEST_SUMMARY =
  /\b\d+ (tests? )?(pass|fail)|^[#ℹ] (pass|fail) \d|^(ok|FAIL)[ \t]+\S+\s|^(OK|FAILED)\b|\d (examples|tests), |Tests run: /gm;
const FAILURE_LINE = /FAIL|\(fail\)|not ok|[✗✖×●]/g;
/** A summary that would itself name any failure. Go and Cargo print one for each package, and Mocha a line for each outcome. */
const WHOLE_SUMMARY = /^.{0,30}\bTests:? .*\d passed|\d passed[^;\n]* in \d|Tests run: .*\d$|^ *0 fail|fail 0$/m;
const NOT_COMPILED =
  /^error: could not compile.*|^.*(COMPILATION ERROR|Compilation failure|error during collection).*/m;

/** The lines in which the pattern is found before a column. */
function linesWith(pattern: RegExp, output: string, column: number): string[] {
  const lines: string[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(output); match; match = pattern.exec(output)) {
    const start = output.lastIndexOf('\n', match.index) + 1;
    pattern.lastIndex = output.indexOf('\n', match.index) + 1 || output.length;
    if (match.index - start <= column) lines.push(output.slice(start, pattern.lastIndex).trimEnd());
  }
  return lines;
}

function lastLines(output: string, count = 2): string {
  return output.slice(-1000).trim().split('\n').slice(-count).join('\n');
}

function readTests({ output, exit, filter, isAlone }: Observed): Reading {
  const counts = readTestCounts(output);
  const lines = linesWith(TEST_SUMMARY, output, 40);
  const failing = lines.filter((line) => /fail/i.test(line) && !/\b0 fail|fail 0|Failures: 0, Errors: 0/.test(line));
  const summary = (counts.failed && failing.at(-1)) || lines.slice(-2).join('\n') || lastLines(output);
  const read = { summary, passed: counts.passed ?? undefined, failed: counts.failed ?? undefined };
  const failed = (): Reading => ({
    ...read,
    outcome: 'failed',
    failures: copyOf(linesWith(FAILURE_LINE, output, 20).slice(0, 30).join('\n')),
  });
  // A suite that tests a test runner prints failing summaries, and exits 0.
  if (counts.failed) return exit === 'zero' ? { ...read, outcome: 'unknown' } : failed();
  if (counts.passed === 0 && counts.failed === 0) return { ...read, outcome: 'unknown' };
  if (exit === 'zero') return { ...read, outcome: 'passed' };
  if (counts.failed === null) {
    const broken = isAlone ? NOT_COMPILED.exec(output)?.[0] : undefined;
    if (broken) return { ...failed(), summary: broken };
    return exit === 'nonzero' ? failed() : { ...read, outcome: 'unknown' };
  }
  const failedAfterwards = (isAlone || counts.passed === null) && TASK_FAILED.test(output);
  const isComplete = filter !== 'lossy' || WHOLE_SUMMARY.test(output);
  return { ...read, outcome: exit === undefined && isComplete && !failedAfterwards ? 'passed' : 'unknown' };
}

export function readOutcome(kind: CheckKind, observed: Observed): Reading {
  if (observed.exit !== 'zero' && (NEVER_RAN.test(observed.output.slice(0, 500)) || NO_TOOLS.test(observed.output)))
    return { outcome: 'unknown', summary: lastLines(observed.output) };
  if (kind === 'tests') return readTests(observed);
  const { output, exit, filter, isAlone } = observed;
  const [good, bad] = [SUMMARIES[kind].good.exec(output)?.[0], SUMMARIES[kind].bad.exec(output)?.[0]];
  const summary = good ?? (isAlone ? lastLines(output) : '');
  if (exit === 'zero') return { outcome: 'passed', summary };
  if (exit === 'nonzero' || (bad && isAlone)) return { outcome: 'failed', summary: bad ?? lastLines(output) };
  const isClean = good
    ? !bad && !(isAlone && TASK_FAILED.test(output))
    : filter === 'end' && isAlone && !TROUBLE.test(output);
  return { outcome: isClean ? 'passed' : 'unknown', summary: bad ?? summary };
}
