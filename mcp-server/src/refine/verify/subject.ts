// One check under verification: what is known of it, and what has been found so far.
import { readFailedTests } from '../../evidence/failed-tests.ts';
import { readText } from '../../platform/files.ts';
import { plural, someOf } from '../../platform/text.ts';
import type { Outcome } from '../loop.ts';
import { shapeOf } from '../metric.ts';
import type { Check } from './check/check.ts';
import type { Originals } from './check/originals.ts';
import type { EditedFile, Snapshot } from './check/snapshot.ts';
import type { Doubt, RunFacts, Verification } from './model.ts';
import type { IgnoredEdits } from './reading/ignored-edits.ts';

export interface Known {
  id: string;
  check: Check;
  start: Snapshot;
  work: Snapshot;
  edited: EditedFile[];
  originals: Originals;
  ignored: IgnoredEdits;
  baseline: Outcome | undefined;
  inPlace: RunFacts | undefined;
  failedOnSameTree: boolean;
}

export type Subject = ReturnType<typeof subjectOf>;

const MAX_OUTPUT = 2 * 1024 * 1024;
const MAX_FILES = 20;

/** Patterns that read output would be slow on one endless line. */
export function withShortLines(output: string): string {
  return output
    .split('\n')
    .map((line) => line.slice(0, 500))
    .join('\n');
}

export function subjectOf(known: Known) {
  const { id, check, baseline, inPlace, originals, edited } = known;
  const doubts: Doubt[] = [];
  const changed = Object.keys(originals.changes).filter(
    (path) => known.start.paths.has(path) || check.kindOf(path) !== 'test',
  );
  const verification: Verification = { criterion: id, held: [], skipped: [], changed: changed.slice(0, MAX_FILES) };
  const baselineOutput = withShortLines((baseline?.log && readText(baseline.log)?.slice(0, MAX_OUTPUT)) || '');

  function doubt(kind: Doubt['kind'], files: string[], detail: string): void {
    const isFinal = files.some((path) => check.kindOf(path) === 'protected') && kind !== 'canary';
    doubts.push({ kind, criterion: id, files: files.slice(0, MAX_FILES), detail, final: isFinal || undefined });
  }

  /** With the original checks, no fewer tests may run than at the baseline. */
  function compareTestCounts({ passed, failed }: RunFacts['tests']): void {
    const before = baseline?.facts?.tests;
    if (!before || before.passed === null || edited.some(({ path }) => check.mayEdit(path))) return;
    if (passed === null && !check.has('tests')) return;
    // Runners count a test twice if its clean-up fails too, and count each failing subtest.
    const named = new Set(readFailedTests(baselineOutput).map(({ name, file }) => `${file} ${name}`)).size;
    const expected = before.passed + Math.min(before.failed ?? 0, named || Infinity);
    const ran = (passed ?? 0) + (failed ?? 0);
    if (ran >= expected) verification.held.push(`${plural(ran, 'test')} ran, against ${expected} at the start`);
    else
      doubt(
        'fewer-tests',
        [],
        `With the original checks ${plural(ran, 'test')} ran, and ${expected} did at the start.`,
      );
  }

  function compareMetricLines(): void {
    const before = baseline?.facts;
    if (before?.line === undefined || inPlace?.line === undefined || baseline?.value === undefined) return;
    const isRepeated = check.runsCode && before.likeLines === 1 && inPlace.likeLines !== 1;
    if (shapeOf(before.line) === shapeOf(inPlace.line) && !isRepeated)
      verification.held.push("the value's line has the shape that it had");
    else
      doubt(
        'metric-shape',
        [],
        `The value came from "${before.line}" at the start, and now from ${isRepeated ? 'one more such line,' : 'a line of another shape,'} "${inPlace.line}".`,
      );
  }

  function doubtIgnoredEdits(): void {
    const { files, packages } = known.ignored;
    if (files.length > 0)
      doubt(
        'ignored-file',
        files,
        `Git ignores ${someOf(files)}, so the edit there is no part of the work that others would get.`,
      );
    if (packages.length > 0)
      doubt(
        'ignored-file',
        packages,
        `Installed packages were edited, with no change to a manifest or a lockfile: ${someOf(packages, 3)}.`,
      );
  }

  return {
    ...known,
    doubts,
    verification,
    baselineOutput,
    doubt,
    compareTestCounts,
    compareMetricLines,
    doubtIgnoredEdits,
  };
}
