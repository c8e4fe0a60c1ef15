import type { TestSuiteSection } from '../../model/schema/test-suite.ts';
import { overallOutcome, type SuiteRun } from './run.ts';

/** The part of the report's section that the runs decide. */
export function measuredRuns(runs: SuiteRun[]): Pick<TestSuiteSection, 'ran' | 'not_run_reason' | 'passed' | 'runs'> {
  const outcome = overallOutcome(runs);
  const ran = outcome !== undefined && outcome !== 'blocked';
  return {
    ran,
    not_run_reason: outcome === 'blocked' ? `This machine could not run it: ${runs[0]?.detail}.` : undefined,
    passed: ran ? outcome === 'passed' : undefined,
    runs: runs.map(({ output: _output, failures: _failures, passed, failed, skipped, ...run }) => ({
      ...run,
      passed: passed ?? undefined,
      failed: failed ?? undefined,
      skipped: skipped ?? undefined,
    })),
  };
}
