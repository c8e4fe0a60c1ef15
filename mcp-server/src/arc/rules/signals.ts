// What an owner would want to know beside the verdict. None of it changes the verdict.

import { sum } from '../../platform/numbers.ts';
import { plural } from '../../platform/text.ts';
import { compact, interval, number, span, spend } from '../../view/format.ts';
import type { ArcType, Iteration, Signal, Totals } from '../model.ts';
import { streak, upperMedian } from '../numbers.ts';
import type { Arc } from '../pass.ts';
import type { Measured } from './measure.ts';
import type { Pace } from './pace.ts';
import type { Step } from './steps.ts';
import { spentOn } from './totals.ts';
import { verdictAt } from './verdict.ts';

export interface SignalInput extends Measured {
  arc: Arc;
  type: ArcType;
  steps: Step[];
  pace: Pace;
  totals: Totals;
}

const NOTABLE_REWORK = 0.1;
const DECAY_STEPS = 5;
const COLLAPSED_SHARE = 0.2;
const REPEATS = 3;

function spentText(iterations: Iteration[]): string | null {
  const { tokens, cost } = spentOn(iterations);
  return tokens && spend(cost, tokens.total);
}

function idleStreak({ iterations, totals, arc }: SignalInput): Signal | null {
  const finished = iterations.filter(({ status }) => status === 'finished');
  const count = streak(
    finished,
    (each) => each.loc_effective === 0 && each.new_findings === 0 && each.findings_patched === 0,
  );
  if (count < 2) return null;
  const cost = spentText(finished.slice(-count));
  const goesOn = totals.tokens_per_day !== null && arc.loop?.state !== 'deleted';
  const daily = goesOn ? ` Each further day costs about ${spend(totals.cost_per_day_usd, totals.tokens_per_day)}.` : '';
  const message = `The last ${number(count)} iterations made no effective change and found nothing new${cost ? `, and cost ${cost}` : ''}.${daily}`;
  return { kind: 'idle-streak', value: count, message };
}

function spentSinceSaturation({ iterations, steps, type }: SignalInput): Signal | null {
  const first = steps.find((step) => verdictAt(type, step) === 'saturated');
  const since = first ? iterations.slice(first.index + 1) : [];
  if (!first || since.length === 0) return null;
  const cost = spentText(since);
  const lines = sum(since.map(({ loc_effective }) => loc_effective ?? 0));
  const atLeast = since.some(({ loc_effective }) => loc_effective === null) ? 'at least ' : '';
  const message = `The verdict would first have been saturated at iteration ${first.iteration}. Since then: ${plural(since.length, 'iteration')}${cost ? ` and ${cost}` : ''}, for ${atLeast}${plural(lines, 'effective line')}.`;
  return { kind: 'spent-since-saturation', value: since.length, message };
}

function rework({ churn: { written, reworked } }: SignalInput): Signal | null {
  const share = written > 0 ? reworked / written : 0;
  if (share < NOTABLE_REWORK) return null;
  const message = `The arc later removed ${number(reworked)} of the ${plural(written, 'line')} that it wrote (${Math.round(share * 100)}%).`;
  return { kind: 'rework', value: Number(share.toFixed(4)), message };
}

function oscillation({ churn: { returns } }: SignalInput): Signal | null {
  // Going back once is an ordinary revert.
  const files = [...returns].filter(([, times]) => times > 1).sort((a, b) => b[1] - a[1]);
  if (files.length === 0) return null;
  const named = files.slice(0, 3).map(([path, times]) => `${path} (${times} times)`);
  const message = `${plural(files.length, 'file')} kept going back to an earlier content: ${named.join(', ')}${files.length > 3 ? ', …' : ''}.`;
  return { kind: 'oscillation', value: files.length, message };
}

/** Lines that have sunk by 40% over the latest steps, mostly downwards, yet never three times by 20% in a row. */
function slowDecay({ steps, type }: SignalInput): Signal | null {
  const last = steps.at(-1);
  if (type === 'BUG-FIXING' || !last?.lines || last.converging >= 3) return null;
  let [first, setbacks] = [steps.length - 1, 0];
  for (let at = first - 1; at >= 0; at--) {
    const [earlier, later] = [steps[at]?.lines, steps[at + 1]?.lines];
    if (!earlier || !later || later > earlier * 1.1 || later * 2 < earlier) break;
    setbacks = later < earlier ? 0 : setbacks + 1;
    if (setbacks > 1) break;
    if (setbacks === 0) first = at;
  }
  const from = steps[first];
  const count = steps.length - 1 - first;
  const fall = from?.lines ? 1 - last.lines / from.lines : 0;
  if (!from || count < DECAY_STEPS || fall < 0.4) return null;
  const message = `Effective lines sank from ${number(from.lines)} to ${number(last.lines)} over ${span(from.iteration, last.iteration)}, in steps too small for the 20% rule.`;
  return { kind: 'slow-decay', value: Number(fall.toFixed(4)), message };
}

/** Small numbers jump about, so an arc that now writes 2, 9, 3, 7 lines a pass never falls three times in a row. */
function collapse({ steps, type }: SignalInput): Signal | null {
  const lines = steps.flatMap((step) => step.lines ?? []);
  const last = steps.at(-1);
  if (type === 'BUG-FIXING' || !last?.lines || last.converging >= 3 || lines.length < DECAY_STEPS * 2) return null;
  const [usual, lately] = [upperMedian(lines.slice(0, -DECAY_STEPS)) ?? 0, upperMedian(lines.slice(-DECAY_STEPS)) ?? 0];
  if (lately >= usual * COLLAPSED_SHARE) return null;
  const message = `The median of the last ${DECAY_STEPS} iterations is ${plural(lately, 'effective line')}, against ${number(usual)} before them. Their ups and downs hide that from the 20% rule.`;
  return { kind: 'slow-decay', value: Number((1 - lately / usual).toFixed(4)), message };
}

function repeatedError({ arc }: SignalInput): Signal | null {
  const passes = arc.passes.filter(({ status }) => status !== 'running');
  const shape = (error: string): string => error.replace(/\b[\da-f]*\d[\w.]*/g, 'N');
  const streaks = (passes.at(-1)?.session?.errors ?? []).map((error) => ({
    error,
    count: streak(passes, ({ session }) => session?.errors.some((other) => shape(other) === shape(error)) ?? false),
  }));
  const [longest] = streaks.sort((a, b) => b.count - a.count);
  if (!longest || longest.count < REPEATS) return null;
  // A validator that fails while its count falls is the loop at work.
  const isProgress =
    !passes.slice(-REPEATS).every(({ session }) => session?.errors.includes(longest.error)) &&
    passes.at(-1)?.changes.length;
  if (isProgress) return null;
  const message = `Each of the last ${number(longest.count)} iterations met the same error: ${longest.error}`;
  return { kind: 'repeated-error', value: longest.count, message };
}

function scheduleMismatch({ arc, pace }: SignalInput): Signal | null {
  const { deletedAt } = arc;
  const afterDeletion = deletedAt === null ? 0 : arc.firings.filter((at) => at > deletedAt).length;
  const parts = [
    pace.mismatch &&
      `The schedule says every ${interval(pace.scheduledS ?? 0)}, but firings came about ${interval(pace.observedS ?? 0)} apart.`,
    afterDeletion > 0 && `${plural(afterDeletion, 'firing')} came after the job was deleted.`,
  ].filter(Boolean);
  if (parts.length === 0) return null;
  return { kind: 'schedule-mismatch', value: pace.observedS ?? 0, message: `${parts.join(' ')} All are counted.` };
}

function tokensPerLine({ churn, totals }: SignalInput): Signal | null {
  const surviving = churn.written - churn.reworked;
  if (!totals.tokens || surviving <= 0) return null;
  const value = Math.round(totals.tokens.total / surviving);
  const atMost = totals.loc_unknown_iterations > 0 ? 'At most ' : '';
  const message = `${atMost}${compact(value)} tokens for each line that the arc wrote and kept (${plural(surviving, 'line')}).`;
  return { kind: 'tokens-per-line', value, message };
}

const SIGNALS = [
  idleStreak,
  spentSinceSaturation,
  repeatedError,
  scheduleMismatch,
  oscillation,
  rework,
  (input: SignalInput): Signal | null => slowDecay(input) ?? collapse(input),
  tokensPerLine,
];

export function signalsOf(input: SignalInput): Signal[] {
  return SIGNALS.flatMap((find) => find(input) ?? []);
}
