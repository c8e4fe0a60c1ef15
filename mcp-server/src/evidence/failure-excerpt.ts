import { basename } from 'node:path';
import { printable, truncate } from '../platform/text.ts';
import { readFailedTests } from './failed-tests.ts';
import { readTestCounts } from './test-counts.ts';

const FAILURE = /\b(fail(ed|ure|ing|s)?|not ok|panic(ked)?|traceback|fatal|exception)\b|error\b|[✗✖×✕]/i;
const ALL_WELL = /^\s*(ok\b|[✓✔√]|PASS\b|# Subtest|# fail 0)|\b(0|no) (fail|error)|\.\.\. ok$|\bPASSED\b/;
const PASSING_TEST = /^\s*(ok \d|[✓✔√] |--- PASS: |=== RUN )|\.\.\. ok$| PASSED\b/;
const LIBRARY_FRAME = /^\s*(at |❯ )?.*(\(node:|node:internal|node_modules[\\/].*:\d+:\d+)/;
const TAP_DETAIL = /^\s*(# Subtest: .*|---|\.\.\.|(duration_ms|failureType|type): \S+)$/;
const MAX_LINE = 300;

function fitting(lines: string[], room: number): string[] {
  let used = 0;
  const end = lines.findIndex((line) => {
    used += line.length + 1;
    return used > room;
  });
  return end < 0 ? lines : lines.slice(0, end);
}

/** One line for each failed test, since the details of the first can fill all the room. */
function listFailures(output: string, room: number): string[] {
  const tests = readFailedTests(output);
  if (tests.length < 2) return [];
  const width = Math.max(100, Math.min(MAX_LINE, Math.floor(room / tests.length) - 1));
  const lines = tests.map(({ name, file, line, message }) => {
    const place = file && file !== name ? ` (${basename(file)}${line ? `:${line}` : ''})` : '';
    return truncate(`Failed: ${name}${place}${message ? `: ${message}` : ''}`, width);
  });
  const shown = fitting(lines, room);
  return shown.length < lines.length ? [...shown, `and ${lines.length - shown.length} more`] : shown;
}

/** What explains a failure, within `limit` characters: the failed tests, the first one's details, and the summary. */
export function failureExcerpt(output: string, limit: number): string {
  const lines = printable(output)
    .split('\n')
    .map((line) => truncate(line.trimEnd(), MAX_LINE))
    .filter((line) => line && !LIBRARY_FRAME.test(line) && !PASSING_TEST.test(line) && !TAP_DETAIL.test(line));
  if (fitting(lines, limit).length === lines.length) return lines.join('\n');
  const failures = listFailures(output, limit * 0.6);
  const room = limit - failures.join('\n').length - 1;
  const first = lines.findIndex((line) => FAILURE.test(line) && !ALL_WELL.test(line));
  const from = Math.max(0, first - 1);
  const start = first < 0 ? [] : fitting(lines.slice(from), room * 0.7);
  const rest = lines.slice(from + start.length);
  const end = fitting(rest.toReversed(), room - start.join('\n').length - 6).reverse();
  const cut = (skipped: boolean): string[] => (skipped ? ['…'] : []);
  return [...failures, ...cut(from > 0), ...start, ...cut(end.length < rest.length), ...end].join('\n');
}

/** The check's own count of failures: a test runner's summary, or else its last "N errors". */
export function countFailures(output: string): number | undefined {
  const { failed } = readTestCounts(output);
  if (failed) return failed;
  const counts = printable(output).matchAll(
    /(?<![\w.,])(\d{1,3}(?:,\d{3})+|\d+) (?:tests? |checks? )?(?:failed|failing|failures?|errors?|problems?|violations?)\b/gi,
  );
  const last = [...counts].map((match) => Number(match[1]?.replaceAll(',', ''))).findLast((count) => count > 0);
  return last ?? failed ?? undefined;
}
