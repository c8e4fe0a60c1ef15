// From what was seen and what the model concluded to the report's section.
import * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import { NOT_VERIFIED, type SmokeTestSection } from '../../model/schema/smoke-test.ts';
import type { MissingDependency } from '../dependencies/scan.ts';
import { evidenceOf, featureVerdict, judgeFeatures, overallVerdict, testsHideFailures } from './features.ts';
import type { Observation } from './probe.ts';
import type { SmokeRun } from './run.ts';

export const smokeConclusion = z.strictObject({
  features: z.array(featureVerdict).default([]).describe('Needed for each feature that allows several statuses.'),
  dependencies: z
    .array(
      z.strictObject({
        dependency: z.string().min(1).describe('As smokeTest names it, or one that it did not find.'),
        in_scope: z.boolean().describe('Whether the spec asked this project to provide it.'),
        documented: z
          .boolean()
          .optional()
          .describe("Whether the README says that it is needed. By default stoa's reading."),
        needed: z.boolean().default(true).describe('False drops one that no probe ran into, such as an optional key.'),
      }),
    )
    .default([])
    .describe('Needed for each dependency that a probe ran into.'),
  withdrawn: z
    .array(
      z.strictObject({
        id: z.string().describe("The observation's id."),
        reason: z.string().trim().min(1).describe('What was wrong with the probe. The report prints it.'),
      }),
    )
    .default([])
    .describe('Your own probes that were mistaken, such as a misspelt URL.'),
  notRun: z.enum(['not_permitted', 'nothing_to_start']).optional().describe('Only if smokeTest never ran.'),
});

export type SmokeConclusion = z.output<typeof smokeConclusion>;
type Dependencies = NonNullable<SmokeTestSection['missing_dependencies']>;

export function notRunSection(reason: string): SmokeTestSection {
  return {
    ran: false,
    not_run_reason: reason,
    app_starts: false,
    tests_hide_real_failures: false,
    features_verified: [],
  };
}

function withdraw(
  observations: Observation[],
  { withdrawn }: SmokeConclusion,
): { kept: Observation[]; notes: string[] } {
  const notes = withdrawn.map(({ id, reason }) => {
    const probe = observations.find((observation) => observation.id === id);
    if (!probe) throw new Refusal(`No probe has the id ${id}. Ids are in the observations that smokeTest gave.`);
    if (probe.builtIn) throw new Refusal(`${id} is stoa's own check. Only another run of smokeTest replaces it.`);
    return `Withdrawn: ${evidenceOf([probe])[0]}. ${reason}`;
  });
  return { kept: observations.filter(({ id }) => !withdrawn.some((each) => each.id === id)), notes };
}

function judgeDependencies(
  lacks: MissingDependency[],
  probes: Observation[],
  { dependencies, features }: SmokeConclusion,
): Dependencies {
  const blocked = (name: string): string[] =>
    features.flatMap(({ feature, blocking_dependency }) => (blocking_dependency === name ? [feature] : []));
  const names = new Set([...lacks, ...dependencies].map(({ dependency }) => dependency));
  return [...names].flatMap((dependency) => {
    const lack = lacks.find((each) => each.dependency === dependency);
    const given = dependencies.find((each) => each.dependency === dependency);
    const observed = probes.some(({ missing }) => missing.includes(dependency));
    if (observed && !given?.needed) {
      throw new Refusal(`A probe ran into "${dependency}". List it in \`dependencies\` as needed, with in_scope.`);
    }
    const onlyWithdrawnProbesSawIt = lack?.observed && !observed && !given;
    if (given?.needed === false || onlyWithdrawnProbesSawIt) return [];
    const required_by = [...new Set([...(lack?.required_by ?? []), ...blocked(dependency)])];
    return {
      dependency,
      required_by,
      in_scope: given?.in_scope,
      documented: given?.documented ?? lack?.documented,
      observed,
    };
  });
}

export function smokeSection(
  run: SmokeRun,
  lacks: MissingDependency[],
  suitePassed: boolean,
  conclusion: SmokeConclusion,
): SmokeTestSection {
  if (run.start === 'blocked') {
    return notRunSection(`This machine could not run it. ${run.startErrors.join('; ')}.`);
  }
  const { kept, notes } = withdraw(run.observations, conclusion);
  const features = judgeFeatures(kept, conclusion.features);
  const unproved = kept.filter(({ outcome }) => outcome === 'inconclusive');
  const started = run.start === 'started';
  return {
    ran: true,
    app_starts: started,
    start_command: run.startCommand,
    start_errors: run.startErrors,
    verdict: overallVerdict(started, features, unproved.length),
    tests_hide_real_failures: testsHideFailures(suitePassed, started, features),
    features_verified: features,
    missing_dependencies: judgeDependencies(lacks, kept, conclusion),
    notes: [...run.notes, ...unproved.map(({ feature, detail }) => `${NOT_VERIFIED}${feature} (${detail}).`), ...notes],
  };
}
