import * as z from 'zod';
import { describeEnd, tailOf } from '../../evidence/output.ts';
import { Refusal } from '../../platform/errors.ts';
import { defineTool } from '../../workflow/tool.ts';
import { updateAudit } from '../model/audit.ts';
import { commandField } from '../model/schema/probe.ts';
import { suiteCommandsSlot, suiteRunsSlot } from '../phases/run-records.ts';
import { SHOWN_TESTS } from '../phases/testing.ts';
import { findCommands } from '../runtime/commands/index.ts';
import { loadSources } from '../runtime/commands/sources.ts';
import { envField, installHint, requireFolders, SETUP_MS, setupField } from '../runtime/fields.ts';
import { runToEnd } from '../runtime/launch.ts';
import { takeTestInventory } from '../runtime/suite/assertions.ts';
import { overallOutcome, planTests, runSuite, type SuiteRun, suiteRun } from '../runtime/suite/run.ts';
import { measuredRuns } from '../runtime/suite/section.ts';
import { openTarget, pathField, requirePhase } from './target.ts';

const OUTPUT_BUDGET = 24_000;

/** A command that is run again replaces its result. One that ran and failed is never forgotten otherwise. */
function merged(earlier: SuiteRun[], later: SuiteRun[]): SuiteRun[] {
  const repeated = new Set(later.map(({ command }) => command));
  const counted = ({ passed, failed }: SuiteRun): boolean => Boolean(passed || failed);
  return [...earlier.filter((run) => !repeated.has(run.command) && counted(run)), ...later];
}

export const runTests = defineTool({
  name: 'runTests',
  description:
    "Runs the project's test suite, reads its counts, and lists tests with no assertion. Phase 4 of an audit; works without one too. It runs the repository's commands, so the user is asked.",
  input: z.strictObject({
    path: pathField,
    commands: z.array(commandField).min(1).max(20).optional().describe("By default the project's own test commands."),
    setup: setupField,
    env: envField,
    timeoutSeconds: z.int().min(1).max(7200).default(600).describe('The limit for each command.'),
  }),
  output: z.object({
    outcome: suiteRun.shape.outcome,
    runs: z.array(suiteRun),
    test_cases: z.int(),
    tests_without_assertion_count: z.int(),
    tests_without_assertion: z.array(z.object({ file: z.string(), line: z.int(), name: z.string() })),
    problems: z.array(z.string()),
    next: z.string(),
  }),
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  async handler({ path, commands, setup, env, timeoutSeconds }, context) {
    const { root, audit } = openTarget(context, path);
    if (audit) requirePhase(audit, 'A test run', 4, 4.5);
    const sources = await loadSources(root, context.signal);
    const found = findCommands(root, sources.files);
    const planned = commands ?? planTests(found.test);
    requireFolders(root, [...setup, ...planned]);

    for (const step of setup) {
      context.progress(`Running ${step.command}`);
      const result = await runToEnd(root, { ...step, env, timeoutMs: SETUP_MS }, context.signal);
      if (result.exitCode === 0) continue;
      throw new Refusal(`No test was run, because ${step.command} ${describeEnd(result)}:\n${tailOf(result.output)}`);
    }
    const runs: SuiteRun[] = [];
    for (const { command, cwd } of planned) {
      context.progress(`Running ${command}`, runs.length, planned.length);
      runs.push(await runSuite(sources, { command, cwd, env, timeoutMs: timeoutSeconds * 1000 }, context.signal));
    }
    if (audit) {
      await updateAudit(context.project, audit.id, (draft) => {
        requirePhase(draft, 'A test run', 4, 4.5);
        const all = merged(suiteRunsSlot.get(draft) ?? [], runs);
        suiteRunsSlot.set(draft, all);
        const ran = planned.filter((_, index) => ['passed', 'failed'].includes(runs[index]?.outcome ?? ''));
        const known = [...(suiteCommandsSlot.get(draft) ?? []), ...ran].map(
          ({ command, cwd }) => [`${cwd} ${command}`, { command, cwd }] as const,
        );
        if (known.length > 0) suiteCommandsSlot.set(draft, [...new Map(known).values()]);
        if (draft.sections.test_suite && all.length > 0) Object.assign(draft.sections.test_suite, measuredRuns(all));
      });
    }

    const { cases, withoutAssertion } = await takeTestInventory(sources, context.signal);
    const next = [
      runs.length === 0 && 'No test command was found. If the project has one, pass it as `commands`.',
      runs.some(({ outcome }) => outcome === 'blocked') &&
        `This machine is at fault, not the suite. ${installHint(found)}`,
      runs.some(({ outcome }) => outcome === 'timed_out') && 'If the suite is only slow, raise `timeoutSeconds`.',
      audit
        ? `Go on with phase ${audit.phase}, and end it with completePhase.`
        : 'No audit is under way here, so nothing was recorded.',
    ];
    return {
      outcome: overallOutcome(runs) ?? 'no_tests',
      runs: runs.map((run) => ({ ...run, output: tailOf(run.output, Math.floor(OUTPUT_BUDGET / runs.length)) })),
      test_cases: cases,
      tests_without_assertion_count: withoutAssertion.length,
      tests_without_assertion: withoutAssertion.slice(0, SHOWN_TESTS),
      problems: found.problems,
      next: next.filter(Boolean).join(' '),
    };
  },
});
