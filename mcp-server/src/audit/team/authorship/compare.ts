// The rules that turn counted choices into divergence.

import { groupBy, mostCommon } from '../../../platform/collections.ts';
import { type Habit, habitFacts } from './languages/habits.ts';

export const MIN_SAMPLES = 20;
const MARGIN_POINTS = 40;
/** Of a stretch of code, the part that one choice must fill for the stretch to be written that way. */
const STRETCH_PURITY = 0.8;
/** Of a contributor's samples, the part that a second way must fill to be more than a slip. */
const SECOND_WAY_SHARE = 0.2;

export interface Observation {
  label: string;
  /** Only like is compared with like: one language, and tests apart from the product. */
  field: string;
  habit: Habit;
  choice: string;
  file: string;
  line: number;
}

/** How one contributor, or one part of their code, handles one habit in one field. */
export interface Profile {
  label: string;
  field: string;
  habit: Habit;
  observations: Observation[];
  /** Counts by choice, the commonest first. */
  choices: Map<string, number>;
}

/** `high` makes `choice` more often than `low` does, by `points`. */
export interface Contrast {
  choice: string;
  high: Profile;
  low: Profile;
  points: number;
}

function profileOf(observations: Observation[]): Profile[] {
  const [first] = observations;
  if (!first) return [];
  const choices = new Map(mostCommon(observations.map(({ choice }) => choice)));
  return [{ label: first.label, field: first.field, habit: first.habit, observations, choices }];
}

export function shareOf({ choices, observations }: Profile, choice: string): number {
  return (100 * (choices.get(choice) ?? 0)) / observations.length;
}

function contrast(choice: string, high: Profile, low: Profile): Contrast {
  // Rounded, so that 60% against 20% is 40 points in floating point too.
  return { choice, high, low, points: Number((shareOf(high, choice) - shareOf(low, choice)).toFixed(6)) };
}

/** The profiles with enough samples, the largest first. */
export function buildProfiles(observations: Observation[]): Profile[] {
  return [...groupBy(observations, ({ field, habit, label }) => `${field}\n${habit}\n${label}`).values()]
    .filter((group) => group.length >= MIN_SAMPLES)
    .flatMap(profileOf)
    .sort((a, b) => b.observations.length - a.observations.length);
}

/** For each habit and field in which two contributors can be compared, the widest gap between any two. */
export function widestContrasts(profiles: Profile[]): Contrast[] {
  return [...groupBy(profiles, ({ field, habit }) => `${field}\n${habit}`).values()].flatMap((peers) => {
    if (peers.length < 2) return [];
    const gaps = [...new Set(peers.flatMap(({ choices }) => [...choices.keys()]))].flatMap((choice) => {
      const ranked = peers.toSorted((a, b) => shareOf(b, choice) - shareOf(a, choice));
      const [high, low] = [ranked[0], ranked.at(-1)];
      return high && low ? [contrast(choice, high, low)] : [];
    });
    return gaps.sort((a, b) => b.points - a.points).slice(0, 1);
  });
}

export function diverges({ points }: Contrast): boolean {
  return points >= MARGIN_POINTS;
}

function stretchesOf({ observations }: Profile): Profile[] {
  return [...groupBy(observations, ({ file }) => file).values()].flatMap((ofFile) =>
    Array.from({ length: Math.ceil(ofFile.length / MIN_SAMPLES) }, (_, index) =>
      profileOf(ofFile.slice(index * MIN_SAMPLES, (index + 1) * MIN_SAMPLES)),
    ).flat(),
  );
}

/** A convention that one contributor keeps one way in some files, or parts of files, and another way in others. */
export function innerContrast(profile: Profile): Contrast | undefined {
  if (!habitFacts(profile.habit).convention || profile.choices.size < 2) return undefined;
  const wayOf = (stretch: Profile): string | undefined =>
    [...stretch.choices.keys()].find((choice) => shareOf(stretch, choice) >= STRETCH_PURITY * 100);
  const [usual, other] = [...groupBy(stretchesOf(profile), wayOf).values()]
    .flatMap((stretches) => profileOf(stretches.flatMap(({ observations }) => observations)))
    .sort((a, b) => b.observations.length - a.observations.length);
  const enough = Math.max(MIN_SAMPLES, profile.observations.length * SECOND_WAY_SHARE);
  const [choice] = usual?.choices.keys() ?? [];
  return usual && choice && other && other.observations.length >= enough ? contrast(choice, usual, other) : undefined;
}
