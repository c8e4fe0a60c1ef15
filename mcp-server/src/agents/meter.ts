// What a pool of agents has spent, held against its budgets.

import { sum } from '../platform/numbers.ts';
import type { Budget } from './budget.ts';

export interface Usage {
  usd: number;
  tokens: number;
}

export interface Spending extends Usage {
  minutes: number;
}

// With less than this each, agents would all be cut off before one had finished anything.
const MIN_SHARE_USD = 1;
const MAX_TIMER_MS = 2 ** 31 - 1;

export function amountOf({ usd, tokens, minutes }: Spending, unit: Budget['unit']): number {
  return { usd, tokens, ms: minutes * 60_000 }[unit];
}

/** What is left of each budget after `spent`. */
export function remaining(budgets: Budget[], spent: Spending): Budget[] {
  return budgets.map((budget) => ({ ...budget, amount: budget.amount - amountOf(spent, budget.unit) }));
}

/** One running agent's place in the budgets. */
export interface Account {
  /** The dollars set aside for it; undefined without a budget in dollars. */
  usd: number | undefined;
  /** What it has used so far. */
  tokens: number;
}

export class Meter {
  private readonly startedAt = performance.now();
  private readonly settled = { usd: 0, tokens: 0 };
  private readonly accounts = new Set<Account>();
  private readonly controller = new AbortController();
  private timeIsUp = false;
  private timer: NodeJS.Timeout | undefined;
  private budgets: Budget[] = [];

  constructor(budgets: Budget[]) {
    this.limitTo(budgets);
  }

  /** Replaces the budgets. They count from when the meter was made. */
  limitTo(budgets: Budget[]): void {
    this.budgets = budgets;
    clearTimeout(this.timer);
    const ms = this.left('ms');
    if (ms > MAX_TIMER_MS) return;
    const expire = (): void => {
      this.timeIsUp = true;
      this.controller.abort();
    };
    this.timer = setTimeout(expire, Math.max(0, ms)).unref();
  }

  /** Fires when running agents must stop. The client itself stops an agent at its dollars. */
  get cutoff(): AbortSignal {
    return this.controller.signal;
  }

  get spent(): Spending {
    const running = sum(this.accounts, ({ tokens }) => tokens);
    const minutes = (performance.now() - this.startedAt) / 60_000;
    return { usd: this.settled.usd, tokens: this.settled.tokens + running, minutes };
  }

  private tightest(unit: Budget['unit']): Budget | undefined {
    return this.budgets.filter((budget) => budget.unit === unit).sort((a, b) => a.amount - b.amount)[0];
  }

  left(unit: Budget['unit']): number {
    return (this.tightest(unit)?.amount ?? Infinity) - amountOf(this.spent, unit);
  }

  get exhausted(): Budget | undefined {
    const unit = this.timeIsUp ? 'ms' : this.budgets.find((budget) => this.left(budget.unit) <= 0)?.unit;
    return unit && this.tightest(unit);
  }

  /** How many of `workers` the remaining dollars can carry at once. */
  lanes(workers: number): number {
    return Math.max(1, Math.min(workers, Math.floor(this.left('usd') / MIN_SHARE_USD)));
  }

  get freeUsd(): number {
    return [...this.accounts].reduce((free, { usd = 0 }) => free - usd, this.left('usd'));
  }

  /** The shares of the agents that run at once never add up to more than is left. */
  open(lanes: number): Account {
    const share = this.freeUsd / Math.max(1, lanes - this.accounts.size);
    const account = { usd: Number.isFinite(share) ? share : undefined, tokens: 0 };
    this.accounts.add(account);
    return account;
  }

  update(account: Account, tokens: number): void {
    account.tokens = tokens;
    if (this.left('tokens') <= 0) this.controller.abort();
  }

  close(account: Account, { usd, tokens }: Usage): void {
    this.accounts.delete(account);
    this.settled.usd += usd;
    this.settled.tokens += tokens;
    this.update(account, 0);
  }
}
