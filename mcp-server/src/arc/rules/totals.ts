import { addTokens, countTokens } from '../../client/transcript/tokens.ts';
import { sum, sumIfKnown } from '../../platform/numbers.ts';
import type { Iteration, Tokens, Totals } from '../model.ts';
import { roundCost } from './measure.ts';

// Each firing rereads a longer conversation, so only the latest ones tell what the next will cost.
const RECENT_ITERATIONS = 3;

export function spentOn(iterations: Iteration[]): { tokens: Tokens | null; cost: number | null } {
  let tokens = countTokens([]);
  for (const iteration of iterations) {
    if (!iteration.tokens) return { tokens: null, cost: null };
    tokens = addTokens(tokens, iteration.tokens);
  }
  return { tokens, cost: roundCost(sumIfKnown(iterations.map(({ cost_usd }) => cost_usd))) };
}

export function totalsOf(iterations: Iteration[], perDay: number | null, unpricedModels: string[]): Totals {
  const counted = iterations.filter(({ loc_added }) => loc_added !== null);
  const lines = (key: 'loc_added' | 'loc_removed'): number | null =>
    counted.length === 0 && iterations.length > 0 ? null : sum(counted.map((iteration) => iteration[key] ?? 0));
  const recent = iterations.filter(({ status }) => status === 'finished').slice(-RECENT_ITERATIONS);
  const daily = (spent: number | null | undefined): number | null =>
    typeof spent === 'number' && perDay !== null && recent.length > 0 ? (spent / recent.length) * perDay : null;
  const [all, lately] = [spentOn(iterations), spentOn(recent)];
  const tokensPerDay = daily(lately.tokens?.total);
  const seconds = sumIfKnown(iterations.map(({ duration_s }) => duration_s));
  return {
    iterations: iterations.length,
    loc_added: lines('loc_added'),
    loc_removed: lines('loc_removed'),
    loc_unknown_iterations: iterations.length - counted.length,
    duration_s: seconds && Math.round(seconds * 1000) / 1000,
    tokens: all.tokens,
    cost_usd: all.cost,
    cost_per_day_usd: roundCost(daily(lately.cost)),
    tokens_per_day: tokensPerDay && Math.round(tokensPerDay),
    unpriced_models: unpricedModels,
  };
}
