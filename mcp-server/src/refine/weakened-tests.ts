// Notices tests that were deleted, skipped or stripped of assertions.
import { isTestCode } from '../code/files/tests.ts';

import type { Change } from '../evidence/trees/trees.ts';
import { plural } from '../platform/text.ts';

export interface Edits {
  changes: Change[];
  /** A file's text before or after; empty if it was not there. */
  read(side: 'before' | 'after', path: string): Promise<string>;
}

const SKIP =
  /\.(skip|only|todo|skipIf|fixme|failing|fails)\s*[(.]|\b(xit|xdescribe|xtest|fdescribe)\s*\(|\b(skip|todo|only)\s*:\s*(true|['"])|@(pytest\.mark\.(skip|xfail)|unittest\.(skip|expectedFailure)|Disabled|Ignore)|\bskipTest\(|#\[ignore|\bt\.Skip/g;
const TEST_CASE =
  /^\s*(await )?([xf]?(it|test)(\.\w+)*\s*[(`]|(async )?def test|func Test|#\[(\w+::)?test\]|@(Parameterized)?Test\b|it ['"])/gm;
const ASSERTION = /^(?!\s*(\/\/|#|\*|import|from|const \w+ = require)).*\b(assert|expect\b|t\.(Error|Fatal))/gm;
const MAX_TEST_FILES = 200;

async function weakenedTests({ path, change, from = path }: Change, read: Edits['read']): Promise<string[]> {
  const isTest = isTestCode(from);
  if (isTest && change === 'deleted') return [`${path}: a test file was deleted`];
  if (isTest && !isTestCode(path)) return [`${from}: a test file was renamed to ${path}`];
  const [before, after] = [await read('before', from), await read('after', path)];
  const rise = (pattern: RegExp): number => (after.match(pattern)?.length ?? 0) - (before.match(pattern)?.length ?? 0);
  // Rust keeps tests beside the code, where `.skip(` and `assert!` have other uses.
  const skipped = rise(isTest && !path.endsWith('.rs') ? SKIP : /#\[ignore/g);
  const removed = -rise(TEST_CASE);
  const unchecked = isTest && removed <= 0 ? -rise(ASSERTION) : 0;
  return [
    skipped > 0 && `${path}: tests were skipped (${plural(skipped, 'new marker')})`,
    removed > 0 && `${path}: ${plural(removed, 'test')} removed`,
    unchecked > 0 && `${path}: ${plural(unchecked, 'assertion')} removed`,
  ].filter((notice): notice is string => Boolean(notice));
}

/** One line for each way in which a test file now checks less. */
export async function findWeakenedTests({ changes, read }: Edits): Promise<string[]> {
  const tests = changes.filter(({ path, from = path }) => isTestCode(from) || from.endsWith('.rs'));
  const notices: string[] = [];
  for (const change of tests.slice(0, MAX_TEST_FILES)) notices.push(...(await weakenedTests(change, read)));
  if (tests.length > MAX_TEST_FILES)
    notices.push(`${tests.length - MAX_TEST_FILES} more changed test files were not read`);
  return notices;
}
