import { plural, someOf, withCommas, words } from '../../../platform/text.ts';
import { type AuthorshipSection, SIGNALS } from '../../model/schema/authorship.ts';
import {
  buildProfiles,
  type Contrast,
  diverges,
  innerContrast,
  MIN_SAMPLES,
  type Observation,
  type Profile,
  shareOf,
  widestContrasts,
} from './compare.ts';
import { habitFacts, type Signal } from './languages/habits.ts';

type Example = NonNullable<AuthorshipSection['examples']>[number];

const LISTED_CONTRIBUTORS = 8;
const LISTED_INCONSISTENCIES = 5;

const signalOf = ({ high }: Contrast): Signal => habitFacts(high.habit).signal;

function describe(profile: Profile): string {
  const shares = [...profile.choices.keys()].map((choice) => `${Math.round(shareOf(profile, choice))}% ${choice}`);
  return `${shares.join(', ')} (${withCommas(profile.observations.length)} ${habitFacts(profile.habit).counts})`;
}

function exampleOf({ choice, high, low }: Contrast): Example {
  const a = high.observations.find((observation) => observation.choice === choice);
  const instead = [...low.choices.keys()].find((other) => other !== choice);
  const b = low.observations.find((observation) => observation.choice === instead);
  const who =
    high.label === low.label
      ? `${high.label} has ${describe(high)} in some places and ${describe(low)} in others`
      : `${high.label} has ${describe(high)}; ${low.label} has ${describe(low)}`;
  return {
    description: `In ${high.field}, ${who}.`,
    file_a: a?.file,
    line_a: a?.line,
    file_b: b?.file,
    line_b: b?.line,
  };
}

/** The two who differ most, then the largest of the rest. */
function detailsOf({ high, low }: Contrast, profiles: Profile[]): Record<string, string> {
  const peers = profiles.filter(({ field, habit }) => field === high.field && habit === high.habit);
  const listed = [...new Set([high, low, ...peers])].slice(0, LISTED_CONTRIBUTORS);
  return Object.fromEntries(listed.map((profile) => [profile.label, describe(profile)]));
}

function verdictFor(divergentSignals: number, inconsistent: boolean): AuthorshipSection['verdict'] {
  if (inconsistent) return 'jarringly_inconsistent';
  if (divergentSignals >= 3) return 'distinctly_multi_author';
  return divergentSignals > 0 ? 'mildly_varied' : 'suspiciously_uniform';
}

export function authorshipSection(observations: Observation[], warnings: string[] = []): AuthorshipSection {
  const profiles = buildProfiles(observations);
  const contrasts = widestContrasts(profiles).sort((a, b) => b.points - a.points);
  if (contrasts.length === 0) {
    return {
      assessed: false,
      assessment: `Authorship: one voice, not assessed. No two contributors each have ${MIN_SAMPLES} samples of a signal in one language.`,
      divergent_signal_count: 0,
      // The format demands a verdict, and has none for this.
      verdict: 'suspiciously_uniform',
      signals: [],
      warnings,
    };
  }

  const widest = SIGNALS.flatMap((signal) => contrasts.find((one) => signalOf(one) === signal) ?? []);
  const divergent = widest.filter(diverges);
  const inner = profiles.flatMap((profile) => innerContrast(profile) ?? []);
  const inconsistent = [...new Set(inner.map(({ high }) => high.label))];
  const named = divergent.length > 0 ? `: ${divergent.map((one) => words(signalOf(one))).join(', ')}` : '';
  const within = inconsistent.length > 0 ? ` Conventions change within the code of ${someOf(inconsistent)}.` : '';
  return {
    assessed: true,
    assessment: `Contributors diverge on ${divergent.length} of the ${plural(widest.length, 'signal')} with enough samples${named}.${within}`,
    divergent_signal_count: divergent.length,
    verdict: verdictFor(divergent.length, inner.length > 0),
    signals: SIGNALS.map((signal_name) => {
      const found = widest.find((one) => signalOf(one) === signal_name);
      if (!found) return { signal_name, divergent: false, compared: false, details: {} };
      const measured = {
        compared_in: found.high.field,
        gap_points: Math.floor(found.points),
        furthest_apart: [found.high.label, found.low.label],
      };
      return {
        signal_name,
        divergent: diverges(found),
        compared: true,
        ...measured,
        details: detailsOf(found, profiles),
      };
    }),
    inconsistent_contributors: inconsistent,
    examples: [...inner.slice(0, LISTED_INCONSISTENCIES), ...divergent].map(exampleOf),
    warnings,
  };
}
