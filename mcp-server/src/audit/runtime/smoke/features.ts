// The model says what each result means; these rules keep it to what the probes saw.
import * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import type { SmokeTestSection } from '../../model/schema/smoke-test.ts';
import type { Observation } from './probe.ts';
import type { SmokeRun } from './run.ts';

const EARLIER_START = 'An earlier start failed. ';

export const featureVerdict = z.strictObject({
  feature: z.string().describe('As its probes name it.'),
  status: z.enum(['works', 'error_state', 'broken', 'missing_dependency']).describe('error_state fails gracefully.'),
  detail: z.string().trim().min(1).describe('What a user would experience.'),
  blocking_dependency: z.string().min(1).optional().describe('What it lacks. Required for missing_dependency.'),
  spec_claims_working: z.boolean().optional().describe('Whether the spec or README says that it works.'),
});

export type FeatureVerdict = z.infer<typeof featureVerdict>;
type Status = FeatureVerdict['status'];
type Feature = SmokeTestSection['features_verified'][number];

/**
 * A second run replaces the probes that it repeats, and no other result goes away. An earlier failure to start
 * becomes a note, and an attempt that this machine blocked undoes nothing.
 */
export function mergeRuns(earlier: SmokeRun | undefined, later: SmokeRun): SmokeRun {
  if (!earlier || earlier.start === 'blocked') return later;
  if (later.start === 'blocked') return earlier;
  const isReplaced = ({ id, feature, builtIn }: Observation): boolean =>
    builtIn
      ? earlier.start === 'failed' || later.observations.some((seen) => seen.builtIn && seen.feature === feature)
      : later.observations.some((seen) => seen.id === id);
  const kept = earlier.observations.filter((seen) => seen.outcome !== 'inconclusive' && !isReplaced(seen));
  const mended = earlier.startErrors.filter((error) => !later.startErrors.includes(error));
  const lasting = earlier.notes.filter((note) => earlier.start === 'started' || note.startsWith(EARLIER_START));
  return {
    ...later,
    observations: [...later.observations, ...kept],
    notes: [...new Set([...later.notes, ...lasting, ...mended.map((error) => `${EARLIER_START}${error}`)])],
  };
}

export function byFeature(observations: Observation[]): Map<string, Observation[]> {
  const names = new Set(observations.map(({ feature }) => feature));
  return new Map([...names].map((name) => [name, observations.filter(({ feature }) => feature === name)]));
}

/** The statuses that fit one feature's probes. Empty when they proved nothing either way. */
export function allowedStatuses(probes: Observation[]): Status[] {
  const crashes = probes.filter(({ outcome }) => outcome === 'crashed');
  if (crashes.length > 0) {
    // A page that goes blank for want of a backend is broken all the same: it could have said so.
    const starved = crashes.every(({ missing, probe }) => missing.length > 0 && !probe.startsWith('page '));
    return starved ? ['broken', 'missing_dependency'] : ['broken'];
  }
  if (probes.some(({ outcome }) => outcome === 'failed')) return ['error_state', 'broken', 'missing_dependency'];
  return probes.some(({ outcome }) => outcome === 'passed') ? ['works'] : [];
}

/** Backticks make the report print a probe as code. */
export function evidenceOf(probes: Observation[]): string[] {
  return probes.map(({ probe, detail }) => `${probe.includes('`') ? probe : `\`${probe}\``}: ${detail}`);
}

function objection(verdict: FeatureVerdict, features: Map<string, Observation[]>): string | undefined {
  const probes = features.get(verdict.feature);
  if (!probes) return `no probe tried it (tried: ${[...features.keys()].join(', ')}). Probe it with smokeTest first`;
  const allowed = allowedStatuses(probes);
  const saw = evidenceOf(probes).join('; ');
  if (allowed.length === 0) return `its probes proved nothing (${saw}). Leave it out: it is listed as not verified`;
  if (!allowed.includes(verdict.status)) {
    const hint = allowed[0] === 'works' ? ' To show a fault, probe it again with what you expect' : '';
    return `${verdict.status} contradicts what was seen (${saw}). It can be ${allowed.join(' or ')}.${hint}`;
  }
  const unnamed = verdict.status === 'missing_dependency' && !verdict.blocking_dependency;
  return unnamed ? 'name its blocking_dependency' : undefined;
}

/** The report's features. One whose probes allow a single status needs no verdict. Refuses with every objection. */
export function judgeFeatures(observations: Observation[], verdicts: FeatureVerdict[]): Feature[] {
  const features = byFeature(observations);
  const objections = verdicts.flatMap((verdict, index) => {
    const repeated = verdicts.findIndex(({ feature }) => feature === verdict.feature) < index;
    const reason = repeated ? 'it has two verdicts' : objection(verdict, features);
    return reason ? [`"${verdict.feature}": ${reason}`] : [];
  });
  const judged = [...features].flatMap(([feature, probes]): Feature[] => {
    const evidence = evidenceOf(probes);
    const verdict = verdicts.find((given) => given.feature === feature);
    if (verdict) return [{ ...verdict, evidence }];
    const allowed = allowedStatuses(probes);
    if (allowed.length > 1) objections.push(`"${feature}" needs a verdict: ${allowed.join(' or ')}`);
    return allowed[0] ? [{ feature, status: allowed[0], detail: evidence.join('; ') }] : [];
  });
  if (objections.length > 0) throw new Refusal(`The verdicts do not fit the probes.\n- ${objections.join('\n- ')}`);
  return judged;
}

export function testsHideFailures(suitePassed: boolean, appStarts: boolean, features: Feature[]): boolean {
  return suitePassed && (!appStarts || features.some(({ status }) => status === 'broken'));
}

/** A product of which something could not be verified is not called fully functional. */
export function overallVerdict(
  appStarts: boolean,
  features: Feature[],
  unverified: number,
): SmokeTestSection['verdict'] {
  if (!appStarts) return 'non_functional';
  if (features.length === 0) return undefined;
  if (features.every(({ status }) => status === 'works')) return unverified > 0 ? undefined : 'fully_functional';
  return features.every(({ status }) => status === 'broken') ? 'non_functional' : 'partially_functional';
}
