import type { Budget } from '../agents/budget.ts';
import type { Spending } from '../agents/meter.ts';
import { usageSince } from '../client/usage.ts';
import type { Loop } from './loop.ts';

async function spending(root: string, loop: Loop): Promise<{ usd: number; tokens: number; unpriced: boolean }> {
  const total = { usd: loop.spending.usd, tokens: loop.spending.tokens, unpriced: false };
  for (const transcript of loop.spending.transcripts) {
    const { tokens, costUsd } = await usageSince(root, transcript, new Date(loop.startedAt));
    total.tokens += tokens;
    total.usd += costUsd ?? 0;
    total.unpriced ||= costUsd === null;
  }
  return total;
}

/** All that the loop has used so far. `unpriced` says that the dollars leave out a model with no known price. */
export async function spentBy(root: string, loop: Loop): Promise<Spending & { unpriced: boolean }> {
  return { ...(await spending(root, loop)), minutes: (Date.now() - Date.parse(loop.startedAt)) / 60_000 };
}

/** The first budget that is used up. Where one cannot be measured, `warnings` says so. */
export async function spentBudget(root: string, loop: Loop, warnings: Set<string>): Promise<Budget | undefined> {
  const ms = Date.now() - Date.parse(loop.startedAt);
  if (loop.budgets.every(({ unit }) => unit === 'ms')) return loop.budgets.find(({ amount }) => ms >= amount);
  const spent = { ...(await spending(root, loop)), ms };
  if (spent.tokens === 0) warnings.add('No token use is on record for this loop, so only --max and time can limit it.');
  if (spent.unpriced && loop.budgets.some(({ unit }) => unit === 'usd')) {
    warnings.add(
      'A model has no known price, so the dollar budget cannot be kept. Add it under "prices" in .stoa.json.',
    );
  }
  return loop.budgets.find(({ unit, amount }) => spent[unit] >= amount);
}
