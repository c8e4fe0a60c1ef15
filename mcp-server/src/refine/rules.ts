// Progress, flags and the stop rules: pure functions of a loop's history.

import type { Criterion } from './criteria.ts';
import type { Iteration, Outcome, Status } from './loop.ts';
import { lastKept } from './objective/standing.ts';

export interface History {
  criteria: Criterion[];
  iterations: Pick<Iteration, 'gap' | 'outcomes' | 'treeBefore' | 'treeAfter' | 'attempt'>[];
  objective?: unknown;
  parallel?: number | undefined;
  reopenedAt?: number | undefined;
}

export interface Standing {
  /** The last iteration that set a new best; the draft if none did. With an objective, the last kept one, or -1. */
  best: number;
  /** Iterations since then. */
  dry: number;
  attempts: Map<string, number>;
  flagged: string[];
  /** Met at some point, and not now. An author's word that the reviewer overruled does not count as met. */
  regressions: string[];
  /** The gap to work on next; undefined when none is open. */
  nextGap: string | undefined;
}

export type Decision = { directive: 'continue' | 'shift-strategy' } | { directive: 'stop'; status: Status };

const ATTEMPTS_BEFORE_FLAG = 2;
// The line that a metric came from may hold a time or a path that differs on every run.
const METRIC_LINE = /, from ".*"/;

export function countMet(outcomes: Outcome[]): number {
  return outcomes.filter(({ met }) => met).length;
}

/** How far a criterion is from met by its own measure; undefined if it has none this time. */
function distance(criteria: Criterion[], { id, met, value, failures }: Outcome): number | undefined {
  const criterion = criteria.find((each) => each.id === id);
  if (met) return 0;
  if (criterion?.kind !== 'metric') return failures;
  return value === undefined ? Infinity : Math.abs(value - criterion.bound);
}

export function standingOf(history: History): Standing {
  const { iterations, objective, reopenedAt = 0 } = history;
  const noGaps = { attempts: new Map(), flagged: [], regressions: [], nextGap: undefined };
  const standing = objective ? { ...noGaps, best: lastKept(history) } : criteriaStanding(history);
  return { ...standing, dry: Math.max(0, iterations.length - Math.max(standing.best + 1, reopenedAt)) };
}

/** Parallel attempts at an objective are iterations each, so the last round may have room for fewer. */
export function attemptsInRound({ objective, parallel = 1, iterations, max }: History & { max: number }): number {
  return objective ? Math.max(1, Math.min(parallel, max + 1 - iterations.length)) : parallel;
}

function criteriaStanding({ criteria, iterations }: History): Omit<Standing, 'dry'> {
  const closest = new Map<string, number>();
  const attempts = new Map<string, number>();
  const fruitless = new Map<string, number>();
  const everMet = new Set<string>();
  const confirmed = new Set<string>();
  let mostMet = -1;
  let best = 0;
  for (const [number, { gap, outcomes }] of iterations.entries()) {
    if (gap) {
      attempts.set(gap, (attempts.get(gap) ?? 0) + 1);
      fruitless.set(gap, (fruitless.get(gap) ?? 0) + 1);
    }
    let anyCloser = false;
    for (const outcome of outcomes) {
      const now = distance(criteria, outcome);
      const before = closest.get(outcome.id);
      // A suite that passes has fewer failures than ever; a metric counts only while it is open.
      const counts = !outcome.met || criteria.find(({ id }) => id === outcome.id)?.kind === 'command';
      const closer = counts && now !== undefined && before !== undefined && now < before;
      if (now !== undefined) closest.set(outcome.id, Math.min(now, before ?? now));
      if (outcome.met) everMet.add(outcome.id);
      if (outcome.decidedBy === 'reviewer' && outcome.met) confirmed.add(outcome.id);
      else if (outcome.decidedBy === 'reviewer' && !confirmed.has(outcome.id)) everMet.delete(outcome.id);
      if (outcome.met || closer) fruitless.delete(outcome.id);
      anyCloser ||= closer;
    }
    const met = countMet(outcomes);
    if (met > mostMet || (met === mostMet && anyCloser)) best = number;
    mostMet = Math.max(mostMet, met);
  }
  const open = (iterations.at(-1)?.outcomes ?? []).filter(({ met }) => !met).map(({ id }) => id);
  const flagged = open.filter((id) => (fruitless.get(id) ?? 0) >= ATTEMPTS_BEFORE_FLAG);
  const leastTried = flagged.toSorted((a, b) => (attempts.get(a) ?? 0) - (attempts.get(b) ?? 0))[0];
  return {
    best,
    attempts,
    flagged,
    regressions: open.filter((id) => everMet.has(id)),
    nextGap: open.find((id) => !flagged.includes(id)) ?? leastTried,
  };
}

/** True if the last iteration meets fewer criteria than the best one, or as many and stands further from one. */
export function endsBelowBest(history: History): boolean {
  if (history.objective) return false;
  const last = history.iterations.at(-1)?.outcomes ?? [];
  const best = history.iterations[standingOf(history).best]?.outcomes ?? [];
  if (countMet(last) !== countMet(best)) return countMet(last) < countMet(best);
  return last.some((now, index) => {
    const then = best[index];
    const [far, near] = [distance(history.criteria, now), then && distance(history.criteria, then)];
    return !then?.met && near !== undefined && (far ?? Infinity) > near;
  });
}

function nothingChanged({ iterations }: History): boolean {
  const [previous, last] = iterations.slice(-2);
  if (!previous || !last || last.treeBefore === null || last.treeBefore !== previous.treeAfter) return false;
  const facts = (outcomes: Outcome[]): string =>
    JSON.stringify(outcomes.map(({ met, evidence, value }) => [met, evidence.replace(METRIC_LINE, ''), value]));
  return facts(last.outcomes) === facts(previous.outcomes);
}

/** The first rule that applies to the last iteration. */
export function decide(
  loop: History & { max: number; autonomous: boolean; patience: number },
  budgetSpent: boolean,
): Decision {
  const number = loop.iterations.length - 1;
  const stop = (status: Status): Decision => ({ directive: 'stop', status });
  const { objective, parallel = 1 } = loop;
  if (!objective && loop.iterations[number]?.outcomes.every(({ met }) => met)) return stop('met');
  if (!objective && number < 1) return { directive: 'continue' };
  if (number >= loop.max) return stop('max');
  if (budgetSpent) return stop('budget');
  if (!objective && nothingChanged(loop)) return stop('no-change');
  const { dry } = standingOf(loop);
  // The shift gets one whole round.
  if (loop.autonomous && dry >= loop.patience + (objective ? parallel : 1)) return stop('diminishing');
  return { directive: loop.autonomous && dry >= loop.patience ? 'shift-strategy' : 'continue' };
}
