import { plural, words } from '../../../platform/text.ts';
import type { Blocks } from '../../../view/blocks.ts';
import { prose, type Tone } from '../../../view/inline.ts';
import type { TestSuiteSection } from '../../model/schema/test-suite.ts';
import { place, type Section } from './section.ts';

const TONES: Record<string, Tone> = { passed: 'good', failed: 'bad', timed_out: 'bad', blocked: 'muted' };
const LISTED = 20;

function inventoryBlocks(suite: TestSuiteSection): Blocks {
  const { test_cases, test_files = 0, test_files_not_analysed, tests_without_assertion: idle = [] } = suite;
  const unread = test_files_not_analysed
    ? ` ${plural(test_files_not_analysed, 'test file')} could not be analysed.`
    : '';
  const counted = test_cases
    ? `The source declares ${plural(test_cases, 'test')} in ${plural(test_files, 'file')}; ${idle.length} with no assertion found.`
    : '';
  const more = idle.length > LISTED ? [`and ${idle.length - LISTED} more, in the JSON report`] : [];
  return [
    Boolean(counted || unread) && { paragraph: (counted + unread).trim() },
    idle.length > 0 && { list: [...idle.slice(0, LISTED).map((test) => [place(test), ` ${test.name}`]), ...more] },
  ];
}

export const testSuiteSection: Section = {
  title: 'Test Suite',
  blocks({ test_suite: suite }) {
    if (!suite) return [];
    const { runs = [], missing = [] } = suite;
    const assessment = suite.ran ? suite.assessment : suite.assessment?.replace(/^not run(\.\s*|$)/i, '');
    return [
      !suite.ran && { paragraph: [{ strong: 'Not run.' }, ` ${suite.not_run_reason ?? ''}`] },
      runs.length > 0 && {
        table: ['Command', 'Result', 'Passed', 'Failed', 'Skipped'],
        rows: runs.map(({ command, outcome, detail, passed, failed, skipped }) => [
          { code: command },
          [{ badge: words(outcome), tone: TONES[outcome] ?? 'warn' }, ` (${detail})`],
          ...[passed, failed, skipped].map((count) => count ?? 'unknown'),
        ]),
      },
      assessment ? { paragraph: prose(assessment) } : undefined,
      ...inventoryBlocks(suite),
      ...(missing.length > 0 ? [{ heading: 'Not tested' }, { list: missing }] : []),
    ];
  },
};
