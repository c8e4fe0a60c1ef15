import * as z from 'zod';
import { causeIn, describeEnd, maskOutput, tailOf } from '../../../evidence/output.ts';
import { oneLine, truncate } from '../../../platform/text.ts';
import type { ProjectCommand } from '../commands/command.ts';
import { describeStart } from '../commands/plan.ts';
import type { Sources } from '../commands/sources.ts';
import { machineFault } from '../dependencies/symptoms.ts';
import { type Launch, runToEnd } from '../launch.ts';

const LISTED_FAILURES = 10;

export const suiteRun = z.object({
  command: z.string(),
  /** `blocked` is this machine's fault: the runner or a declared package is not installed. */
  outcome: z.enum(['passed', 'failed', 'timed_out', 'no_tests', 'blocked']),
  detail: z.string(),
  passed: z.int().nullable(),
  failed: z.int().nullable(),
  skipped: z.int().nullable(),
  duration_seconds: z.number(),
  output: z.string(),
  failures: z.array(z.string()).optional().describe('The first tests that failed, each with its place and message.'),
});
export type SuiteRun = z.infer<typeof suiteRun>;

/** One command for each part of the project. A command at the top is taken to cover the parts in its language. */
export function planTests(candidates: ProjectCommand[]): ProjectCommand[] {
  const isWritten = ({ source }: ProjectCommand): boolean => /^(readme|(gnu)?makefile)/i.test(source);
  const declared = candidates.filter((candidate) => !isWritten(candidate));
  if (declared.length === 0) return candidates.slice(0, 1);
  const family = ({ source }: ProjectCommand): string => source.split('.').at(-1) ?? '';
  return declared.filter(
    (part) => part.cwd === '.' || !declared.some((top) => top.cwd === '.' && family(top) === family(part)),
  );
}

export async function runSuite(
  sources: Sources,
  request: Launch & { cwd: string },
  signal: AbortSignal,
): Promise<SuiteRun> {
  const result = await runToEnd(sources.root, request, signal);
  const counts = result.tests;
  const fault = counts.passed ? undefined : machineFault(result, sources);
  const failures = result.failedTests
    .slice(0, LISTED_FAILURES)
    .map(({ name, file, line, message }) =>
      truncate(oneLine([file && `${file}${line ? `:${line}` : ''}`, name, message].filter(Boolean).join(': ')), 240),
    );
  const conclude = (): Pick<SuiteRun, 'outcome' | 'detail'> => {
    const end = describeEnd(result);
    if (result.timedOut) return { outcome: 'timed_out', detail: end };
    if (fault) return { outcome: 'blocked', detail: fault };
    // `|| true` after the runner must not turn failures into a pass.
    if (counts.failed)
      return { outcome: 'failed', detail: result.exitCode === 0 ? `${end} although tests failed` : end };
    if (counts.passed === 0) return { outcome: 'no_tests', detail: `${end}, and no test ran` };
    if (result.exitCode !== 0) return { outcome: 'failed', detail: `${end}: ${causeIn(result.output)}` };
    return { outcome: 'passed', detail: counts.failed === null ? `${end}; its output gives no counts` : end };
  };
  return {
    command: maskOutput(describeStart(request)),
    ...conclude(),
    ...counts,
    failures: failures.length > 0 ? failures : undefined,
    duration_seconds: Math.round(result.durationMs / 100) / 10,
    output: tailOf(result.output, result.exitCode === 0 ? 600 : 3000),
  };
}

/** The worst outcome among those that ran. */
export function overallOutcome(runs: SuiteRun[]): SuiteRun['outcome'] | undefined {
  const order = ['failed', 'timed_out', 'passed', 'no_tests', 'blocked'] as const;
  return order.find((outcome) => runs.some((run) => run.outcome === outcome));
}
