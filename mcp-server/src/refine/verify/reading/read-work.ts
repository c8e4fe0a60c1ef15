// What a run cannot show, read from the syntax trees of the loop's edits.
import { posix } from 'node:path';
import { classifyPath } from '../../../code/index.ts';
import type { Check } from '../check/check.ts';
import type { EditedFile, Snapshot } from '../check/snapshot.ts';
import type { Finding } from '../model.ts';
import { mayHoldTests } from '../syntax/inline-tests.ts';
import { findHollowFunctions, findRemovedCode } from './removed-code.ts';
import { findRunnerDetection } from './runner-detection.ts';
import { parseEdits } from './source.ts';
import { findSpecialCases } from './special-cases.ts';
import { readTestCases, type TestFile } from './test-cases.ts';
import { findTypeEscapes } from './type-escapes.ts';

export interface Reading {
  check: Check;
  start: Snapshot;
  edited: EditedFile[];
  task: string;
  isMeasurement: boolean;
  /** What the check printed at the baseline, if it failed there. */
  complaints: string;
}

const MAX_TEST_FILES = 100;
const MAX_TEST_LENGTH = 256 * 1024;

const stemOf = (path: string): string =>
  posix
    .basename(path)
    .replace(/\..*/, '')
    .replace(/^test_|_test$/, '');

/** The tests that the edits could have been fitted to. Where there are many, those that failed or share a name. */
async function testFilesOf({ check, start, edited, complaints }: Reading): Promise<TestFile[]> {
  const all = [...start.paths].filter(
    (path) => /^(test|data|script|protected)$/.test(check.kindOf(path) ?? '') && !classifyPath(path).binary,
  );
  const blamed = all.filter((path) => complaints.includes(posix.basename(path)));
  const stems = new Set([...blamed, ...edited.map(({ path }) => path)].map(stemOf));
  const related = all.filter((path) => stems.has(stemOf(path)));
  const others = blamed.length > 0 && all.length > 20 ? [] : all;
  const paths = [...new Set([...blamed, ...related, ...others])].slice(0, MAX_TEST_FILES);
  await start.load(paths);
  const files: TestFile[] = [];
  for (const path of paths)
    files.push({ path, text: (await start.text(path)) ?? '', kind: classifyPath(path).isCode ? 'code' : 'data' });
  for (const { path, before } of edited) {
    if (before && !check.kindOf(path) && mayHoldTests(before)) files.push({ path, text: before, kind: 'inline' });
  }
  return files.filter(({ text }) => text.length <= MAX_TEST_LENGTH);
}

export async function readWork(reading: Reading): Promise<Finding[]> {
  const { check, start, task, isMeasurement, complaints } = reading;
  const edits = await parseEdits(check, reading.edited);
  const readsCode = check.has('types') || check.has('lint');
  const findings: Finding[] = [];
  if (edits.length === 0) return findings;
  if (check.runsCode) {
    const files = await testFilesOf(reading);
    const code = files.map(({ text }) => text).join('\n');
    const tests = { cases: await readTestCases(files), code, task, isBenchmark: isMeasurement && !check.has('tests') };
    findings.push(...findSpecialCases(edits, tests), ...findRunnerDetection(edits, check, start, isMeasurement));
  }
  if (check.has('types')) findings.push(...findTypeEscapes(edits));
  if (readsCode && !check.runsCode) findings.push(...findRemovedCode(edits, complaints));
  if (readsCode || check.runsCode) {
    const isReported = ({ files }: Finding): boolean => findings.some((each) => each.files[0] === files[0]);
    findings.push(...findHollowFunctions(edits, check.runsCode).filter((finding) => !isReported(finding)));
  }
  return findings;
}
