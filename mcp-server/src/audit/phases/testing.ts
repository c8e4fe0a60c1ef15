import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { earlierSlot } from '../findings/earlier.ts';
import type { Audit } from '../model/audit.ts';
import { findCommands } from '../runtime/commands/index.ts';
import { loadSources } from '../runtime/commands/sources.ts';
import { NOT_PERMITTED } from '../runtime/fields.ts';
import { takeTestInventory } from '../runtime/suite/assertions.ts';
import { planTests } from '../runtime/suite/run.ts';
import { measuredRuns } from '../runtime/suite/section.ts';
import { definePhase } from './phase.ts';
import { commandsSlot, inventorySlot, suiteRunsSlot } from './run-records.ts';

export const SHOWN_TESTS = 40;

function planned(audit: Audit): { command: string; cwd: string }[] {
  return planTests(commandsSlot.get(audit)?.test ?? []).map(({ command, cwd }) => ({ command, cwd }));
}

export const testingPhase = definePhase({
  number: 4,
  name: 'Testing',
  inMini: true,
  async begin(draft, { signal }) {
    const sources = await loadSources(draft.root, signal);
    commandsSlot.set(draft, findCommands(draft.root, sources.files));
    inventorySlot.set(draft, await takeTestInventory(sources, signal));
  },
  guidance: (audit) =>
    [
      planned(audit).length > 0
        ? 'Call runTests with the `commands` below, so that the user sees what they are asked to allow. Put any `install` in `setup`.'
        : 'No test command was found. If the README or CI names one, call runTests with it as `commands`.',
      'If the call is denied, do not run the tests another way: conclude with notRun "not_permitted".',
      audit.mode === 'mini'
        ? 'Say in a sentence whether there is a suite and whether it passes.'
        : earlierSlot.get(audit)?.assessments.tests
          ? 'Update `earlier_assessment` for the tests that changed and the result of the run.'
          : 'Read the tests. Do they check behaviour, or only that code exists and mocks were called? Which features, edges and failures have none? Open those listed as having no assertion before you blame them, and record what matters with recordFindings (dimension "testing").',
      'If a test fails, decide whether the code or the test is wrong, and record that. If the run is blocked, try once with the install as `setup`. Never edit the project to get a pass. Then call completePhase.',
    ].join(' '),
  facts(audit) {
    const inventory = inventorySlot.get(audit);
    return {
      commands: planned(audit).slice(0, 20),
      install: commandsSlot
        .get(audit)
        ?.install.slice(0, 10)
        .map(({ command, cwd }) => ({ command, cwd })),
      earlier_assessment: earlierSlot.get(audit)?.assessments.tests,
      test_files: inventory?.files,
      test_cases: inventory?.cases,
      tests_without_assertion_count: inventory?.withoutAssertion.length,
      tests_without_assertion: inventory?.withoutAssertion.slice(0, SHOWN_TESTS),
      runs: suiteRunsSlot.get(audit)?.map(({ output: _, ...run }) => run),
    };
  },
  conclusion: z.strictObject({
    assessment: z.string().trim().min(1).describe('What the suite really checks, or that there is none.'),
    missing: z.array(z.string()).default([]).describe('Behaviour that matters and has no test.'),
    notRun: z
      .enum(['not_permitted', 'setup_failed'])
      .optional()
      .describe('Only if runTests was denied, or refused because its setup failed.'),
  }),
  complete(draft, { assessment, missing, notRun }) {
    const runs = suiteRunsSlot.get(draft) ?? [];
    const [first] = planned(draft);
    const measured = measuredRuns(runs);
    if (measured.ran && notRun) throw new Refusal('The tests did run, and their result stands. Leave out notRun.');
    if (runs.length === 0 && first && !notRun) {
      throw new Refusal(
        `The suite (${first.command}) has not been run. Call runTests; if that is denied, conclude with notRun "not_permitted".`,
      );
    }
    const reasons = {
      not_permitted: NOT_PERMITTED,
      setup_failed: 'Its setup failed.',
      none: 'No test command was found.',
    };
    const inventory = inventorySlot.get(draft);
    draft.sections.test_suite = {
      ...measured,
      ...(runs.length === 0 && { not_run_reason: reasons[notRun ?? 'none'] }),
      test_cases: inventory?.cases,
      test_files: inventory?.files,
      test_files_not_analysed: inventory?.notAnalysed,
      tests_without_assertion: inventory?.withoutAssertion,
      assessment,
      missing,
    };
  },
});
