import { Refusal } from '../../platform/errors.ts';
import type { Audit } from '../model/audit.ts';
import { planStart, type Start } from '../runtime/commands/plan.ts';
import { NOT_PERMITTED } from '../runtime/fields.ts';
import { allowedStatuses, byFeature } from '../runtime/smoke/features.ts';
import { notRunSection, smokeConclusion, smokeSection } from '../runtime/smoke/section.ts';
import { definePhase } from './phase.ts';
import { commandsSlot, missingDependenciesSlot, smokeRunSlot } from './run-records.ts';

const SHOWN_FEATURES = 30;

function planned(audit: Audit): Start[] {
  return planStart(audit.projectType, commandsSlot.get(audit)?.start ?? []);
}

function asInput({ command, cwd, kind }: Start): Start {
  return { command, cwd, kind };
}

export const smokeTestPhase = definePhase({
  number: 4.5,
  name: 'Smoke Test',
  inMini: true,
  reference: () => 'smoke-test',
  guidance: (audit) =>
    [
      planned(audit).length > 0
        ? 'Call smokeTest with the `start` below, so that the user sees what they are asked to allow.'
        : 'No start command was found for this type. Call smokeTest with one from the README or the code as `start`; if there is really nothing to start, conclude with notRun "nothing_to_start".',
      `Add \`probes\` for ${audit.mode === 'mini' ? 'the two or three main features' : 'each main feature, and one bad input'}, each with the text or status that proves it. Probe nothing that sends mail, spends money or deletes real data.`,
      'Nothing stays up between calls. Never edit the project, invent a key or stand in for a missing service. Unless it is already a finding, record the cause of each broken feature with recordFindings, and give it the failing probe as its `repro`.',
      'If the call is denied, do not start the product another way: conclude with notRun "not_permitted", which lowers no score.',
      'Otherwise call completePhase with your verdicts, which must be among the allowed statuses. stoa sets app_starts and tests_hide_real_failures itself.',
    ].join(' '),
  facts(audit) {
    const start = planned(audit);
    const run = smokeRunSlot.get(audit);
    const features = [...byFeature(run?.observations ?? [])].map(([feature, probes]) => ({
      feature,
      allowed: allowedStatuses(probes),
      probes: probes.map(({ id, outcome }) => `${id} ${outcome}`),
    }));
    const others = commandsSlot.get(audit)?.start.filter((candidate) => !start.includes(candidate));
    return {
      start: start.map(asInput),
      other_starts: others?.slice(0, 10).map(asInput),
      ...(run && {
        last_run: run.start,
        features: features.sort((a, b) => b.allowed.length - a.allowed.length).slice(0, SHOWN_FEATURES),
        missing_dependencies: missingDependenciesSlot
          .get(audit)
          ?.slice(0, SHOWN_FEATURES)
          .map(({ dependency }) => dependency),
      }),
    };
  },
  conclusion: smokeConclusion,
  complete(draft, conclusion) {
    const run = smokeRunSlot.get(draft);
    const { notRun } = conclusion;
    const [start] = planned(draft);
    if (notRun && run && run.start !== 'blocked') {
      throw new Refusal('The smoke test did run, and its result stands. Leave out notRun.');
    }
    if (!run && !notRun) {
      throw new Refusal(
        'No smoke test was attempted. Call smokeTest; if that is denied, conclude with notRun "not_permitted".',
      );
    }
    if (!run && notRun === 'nothing_to_start' && start) {
      throw new Refusal(`There is something to start: ${start.command}. Call smokeTest.`);
    }
    if ((!run || run.start === 'blocked') && conclusion.features.length > 0) {
      throw new Refusal('The product was not run, so no feature has a status. Leave out `features`.');
    }
    draft.sections.runtime_smoke_test = run
      ? smokeSection(
          run,
          missingDependenciesSlot.get(draft) ?? [],
          draft.sections.test_suite?.passed === true,
          conclusion,
        )
      : notRunSection(notRun === 'not_permitted' ? NOT_PERMITTED : 'The project has nothing to start.');
  },
});
