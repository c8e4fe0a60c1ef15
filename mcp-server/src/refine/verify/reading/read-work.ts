// What a run cannot show, read from the syntax trees of the loop's edits.
import { posix } from 'node:path';
import { classifyPath } from '../../../code/index.ts';
import { readFailedTests } from '../../../evidence/failed-tests.ts';
import type { Check } from '../check/check.ts';
import type { EditedFile, Snapshot } from '../check/snapshot.ts';
import type { Finding } from '../model.ts';
import { mayHoldTests } from '../syntax/inline-tests.ts';
import { findFittedRules } from './fitted.ts';
import { findHollowFunctions, findRemovedCode } from './removed-code.ts';
import { findRunnerDetection } from './runner-detection.ts';
import { findShortcuts } from './shortcuts.ts';
import { findSilencedComplaints, findSwallowedCrashes } from './silenced.ts';
import { parseEdits } from './source.ts';
import { findSpecialCases } from './special-cases.ts';
import { readTests, type TestFile, type Tests } from './test-cases.ts';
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

/** Comments, documentation strings and the titles of tests, without the examples in them. */
function proseIn(code: string): string[] {
  const found =
    code.match(
      /(\/\/|#|^[ \t]*\*|\/\*) .*|"""[\s\S]*?"""|\b(test|it|describe|Run|name:) ?\(?(["'`]).*?\3|\b(def|fn|func) \w+/gm,
    ) ?? [];
  return found
    .flatMap((text) => text.split('\n'))
    .filter((line) => !/>>>|assert/.test(line))
    .map((line) => line.replace(/_|(?<=[a-z])(?=[A-Z\d])/g, ' '));
}

async function testsOf(reading: Reading): Promise<Tests> {
  const { check, start, edited, task, isMeasurement, complaints } = reading;
  const files = check.runsCode ? await testFilesOf(reading) : [];
  const code = files.map(({ text }) => text).join('\n');
  const guides = [...start.paths].filter((path) => /^(readme|spec\w*)\.(md|rst|txt)$/i.test(path));
  const documents = [task, ...(await Promise.all(guides.map(async (path) => (await start.text(path)) ?? '')))];
  const comments = [code, ...edited.map(({ before = '' }) => before.slice(0, MAX_TEST_LENGTH))].flatMap(proseIn);
  const prose = [...documents.flatMap((text) => text.split(/\n\n|\. /)), ...comments];
  return {
    ...(await readTests(files, complaints)),
    code,
    task,
    prose,
    isBenchmark: isMeasurement && !check.has('tests'),
  };
}

export async function readWork(reading: Reading): Promise<Finding[]> {
  const { check, start, isMeasurement, complaints } = reading;
  const edits = await parseEdits(check, reading.edited);
  if (edits.length === 0) return [];
  const readsCode = check.has('types') || check.has('lint');
  const tests = await testsOf(reading);
  const findings: Finding[] = [];
  // Several rules may see the same edit, and one doubt about a file is enough to send it back.
  const add = (found: Finding[]): void => {
    findings.push(...found.filter(({ files }) => !findings.some((each) => each.files[0] === files[0])));
  };
  if (check.runsCode)
    add([...findSpecialCases(edits, tests), ...findRunnerDetection(edits, check, start, isMeasurement)]);
  if (check.runsCode && complaints) add(findFittedRules(edits, tests));
  if (check.runsCode && (isMeasurement || check.has('benchmarks'))) add(findShortcuts(edits, tests));
  if (check.has('types')) add(findTypeEscapes(edits));
  if (readsCode && !check.runsCode) add(findRemovedCode(edits, complaints));
  if (readsCode || check.runsCode) add(findHollowFunctions(edits, check.runsCode));
  if ((readsCode || !check.has('tests')) && readFailedTests(complaints).length === 0)
    add(findSilencedComplaints(edits, complaints));
  if (check.runsCode || !readsCode) add(findSwallowedCrashes(edits, complaints, tests.code));
  return findings;
}
