// Judges a loop by its own measure: how long the present dry spell is, beside those that it has come out of.
import { plural } from '../../platform/text.ts';
import { measured } from '../../view/format.ts';
import type { Judgement } from '../model.ts';
import { type MeasuredRun, recordsOf, type Series } from './series.ts';

const LEAST_PATIENCE = 8;
const PATIENCE_FACTOR = 1.5;
/** Gains have faded when the last third of the runs brought less than this share of the whole gain. */
const FADED_SHARE = 0.05;
const RUNS_TO_SEE_FADING = 9;

export function judgeMetric({ name, runs }: Series, maximize: boolean): Judgement {
  const records = recordsOf(runs, maximize);
  const [first, best] = [records[0], records.at(-1)] as [MeasuredRun, MeasuredRun];
  const places = records.map(({ iteration }) => runs.findIndex((run) => run.iteration === iteration));
  const longest = places.reduce((most, place, at) => Math.max(most, place - (places[at - 1] ?? place) - 1), 0);
  const dry = runs.length - 1 - (places.at(-1) ?? 0);
  const patience = Math.max(LEAST_PATIENCE, Math.ceil(longest * PATIENCE_FACTOR));
  const keep = (verdict: Judgement['verdict'], rationale: string): Judgement => ({
    verdict,
    recommendation: 'keep-cron',
    rationale,
  });
  if (runs.length < 2) return keep('still-runway', `It is too early to say: ${name} was measured only once.`);

  const standing =
    best === first
      ? `${name} has not improved on its first value, ${measured(first.value)}, in ${plural(dry, 'run')}.`
      : `${name} went from ${measured(first.value)} to ${measured(best.value)}, and ${dry === 0 ? 'the last run was the best' : `has not improved for ${plural(dry, 'run')}`}.`;
  const earlier = longest > 0 ? `The loop has come out of a dry spell of ${plural(longest, 'run')} before, so ` : '';
  if (dry >= patience) {
    const beside = longest > 0 ? ` Its longest earlier dry spell was ${plural(longest, 'run')}.` : '';
    return { verdict: 'saturated', recommendation: 'delete-cron', rationale: standing + beside };
  }
  const limit = `${earlier}${patience} runs with no gain would be saturation.`;
  if (dry * 2 >= patience) return keep('converging', `${standing} ${limit}`);

  const third = Math.ceil(runs.length / 3);
  const before = records.findLast((_, at) => (places[at] ?? 0) < runs.length - third) ?? first;
  const share = (best.value - before.value) / (best.value - first.value);
  if (runs.length >= RUNS_TO_SEE_FADING && share < FADED_SHARE) {
    const percent = Number((Math.abs(share) * 100).toFixed(1));
    return keep('converging', `${standing} The last ${third} runs brought only ${percent}% of that gain.`);
  }
  return keep('still-runway', dry === 0 ? standing : `${standing} ${limit}`);
}
