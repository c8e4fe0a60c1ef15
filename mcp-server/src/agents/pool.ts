// Runs headless agents: so many at once, within one budget, and none while the API turns them away.

import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type AgentRequest, type AgentResult, emptyResult, runAgent } from '../client/headless.ts';
import { allEnded } from '../platform/promises.ts';
import { oneLine, plural, truncate } from '../platform/text.ts';
import type { Budget } from './budget.ts';
import type { Account, Meter, Spending } from './meter.ts';
import { backoffMs, resetTime } from './outage.ts';
import { markRunning, unbookedAgents } from './running.ts';
import { usageReader } from './usage.ts';

// The doubling waits add up to about six hours, which outlasts a five-hour usage window.
const MAX_OUTAGES = 28;
const LONGEST_WAIT_MS = 6 * 3_600_000;
const MAX_FAILURES = 5;
const TOKEN_POLL_MS = 1000;
const MIN_SHARE_USD = 0.0001;

export type Brief = Omit<AgentRequest, 'maxBudgetUsd' | 'signal'> & {
  /** Starts some other agent in place of Claude Code. */
  start?(request: AgentRequest): Promise<AgentResult>;
};

export interface PoolOptions {
  /** The project, for its prices. */
  root: string;
  meter: Meter;
  /** A private folder that lists the running agents. */
  runningFolder: string;
  /** Ends every running agent. */
  signal: AbortSignal;
  /** Saves what an agent spent, however it ended. */
  book(spending: Spending, role: string): Promise<void>;
  /** Takes the API's notice and the length of the pause, such as "30 s". */
  onOutage(notice: string, wait: string): void;
}

/** Why no further agent may start. */
export type Halt =
  { cause: 'stopped' } | { cause: 'budget'; budget: Budget } | { cause: 'unavailable' | 'failing'; message: string };

/** Whether the agent was stopped for a reason that has nothing to do with its work. */
export function wasCutShort({ outcome }: AgentResult): boolean {
  return outcome === 'unavailable' || outcome === 'over-budget' || outcome === 'stopped';
}

export class AgentPool {
  /** The last thing that went wrong with an agent. */
  lastFault = '';
  private lanes = 1;
  private failures = 0;
  private outages = 0;
  private outageAt = 0;
  private resumeAt = 0;
  private readonly stop: AbortSignal;

  constructor(private readonly options: PoolOptions) {
    this.stop = AbortSignal.any([options.signal, options.meter.cutoff]);
    // Every agent listens, and Node would warn of a leak from the eleventh on.
    setMaxListeners(0, this.stop);
  }

  get halt(): Halt | undefined {
    const { meter, signal } = this.options;
    const budget = meter.exhausted;
    if (signal.aborted) return { cause: 'stopped' };
    if (budget) return { cause: 'budget', budget };
    if (this.outages > MAX_OUTAGES || this.resumeAt - Date.now() > Math.min(meter.left('ms'), LONGEST_WAIT_MS))
      return { cause: 'unavailable', message: this.lastFault };
    if (this.failures < MAX_FAILURES) return undefined;
    return { cause: 'failing', message: `${plural(this.failures, 'agent')} in a row failed: ${this.lastFault}` };
  }

  get isPaused(): boolean {
    return Date.now() < this.resumeAt;
  }

  /** Books the agents that died with an earlier process. */
  async bookKilledAgents(): Promise<void> {
    const { root, runningFolder, book } = this.options;
    for (const { role, session, forget } of unbookedAgents(runningFolder).filter(({ isRunning }) => !isRunning)) {
      await book({ ...(await usageReader(root, session)()), minutes: 0 }, role);
      forget();
    }
  }

  /** Waits out a pause, and says whether an agent may start. */
  private async mayStart(): Promise<boolean> {
    while (!this.halt && this.isPaused) {
      await sleep(this.resumeAt - Date.now(), undefined, { signal: this.stop }).catch(() => {});
    }
    return !this.halt && this.options.meter.freeUsd > 0;
  }

  /** Calls `step` in up to `width` lanes until it finds nothing to do, and gives how often it found something. */
  async round(width: number, step: () => Promise<boolean>, maxSteps = Infinity): Promise<number> {
    let [begun, done, hasBroken] = [0, 0, false];
    const lane = async (): Promise<void> => {
      try {
        while (begun < maxSteps && (await this.mayStart()) && !hasBroken && begun++ < maxSteps && (await step()))
          done++;
      } catch (error) {
        hasBroken = true;
        throw error;
      }
    };
    this.lanes = this.options.meter.lanes(width);
    try {
      // Every lane finishes what it has paid for before an error ends the round.
      await allEnded(Array.from({ length: this.lanes }, lane));
    } finally {
      this.lanes = 1;
    }
    return done;
  }

  private backOff(notice: string, startedAt: number): void {
    // Agents that ran side by side met the same outage.
    if (startedAt < this.outageAt) return;
    this.outageAt = Date.now();
    this.resumeAt = Math.max(this.outageAt + backoffMs(++this.outages), resetTime(notice) ?? 0);
    const seconds = Math.ceil((this.resumeAt - this.outageAt) / 1000);
    const wait = seconds > 120 ? `${Math.ceil(seconds / 60)} min` : `${seconds} s`;
    if (!this.halt) this.options.onOutage(this.lastFault, wait);
  }

  private noteResult({ outcome, text }: AgentResult, startedAt: number): void {
    if (outcome === 'over-budget' || outcome === 'stopped') return;
    if (outcome === 'completed') {
      this.failures = 0;
      if (startedAt >= this.outageAt) this.outages = 0;
      return;
    }
    this.lastFault = outcome === 'timed-out' ? 'It ran out of time.' : truncate(oneLine(text), 700);
    if (outcome === 'unavailable') this.backOff(text, startedAt);
    // A refusal is about one prompt, and says nothing about the next.
    else if (outcome !== 'refused') this.failures++;
  }

  private async runMetered({ start, ...brief }: Brief & { sessionId: string }, account: Account): Promise<AgentResult> {
    const { root, meter, signal } = this.options;
    const maxBudgetUsd = account.usd === undefined ? undefined : Math.max(account.usd, MIN_SHARE_USD);
    const readUsage = usageReader(root, brief.sessionId);
    // A reading that fails is made up for by the next, or by the client's own figure.
    const countTokens = (): unknown =>
      readUsage().then(
        ({ tokens }) => meter.update(account, tokens),
        () => {},
      );
    const poll = meter.left('tokens') < Infinity ? setInterval(countTokens, TOKEN_POLL_MS) : undefined;
    const result = await (start ?? runAgent)({ ...brief, maxBudgetUsd, signal: this.stop }).finally(() =>
      clearInterval(poll),
    );
    const { usd, tokens } = result.tokens > 0 ? { usd: result.costUsd, tokens: result.tokens } : await readUsage();
    const cutOff = signal.aborted ? 'stopped' : 'over-budget';
    const outcome = this.stop.aborted && result.outcome === 'failed' ? cutOff : result.outcome;
    return { ...result, outcome, costUsd: usd, tokens };
  }

  /** Runs one agent, once. An outage comes back as its outcome, and pauses the pool. */
  async askOnce(brief: Brief): Promise<AgentResult> {
    const { meter, runningFolder, book } = this.options;
    const { role, sessionId = randomUUID() } = brief;
    const startedAt = Date.now();
    const forget = markRunning(runningFolder, role, sessionId);
    const account = meter.open(this.lanes);
    let result = emptyResult('failed');
    try {
      result = await this.runMetered({ ...brief, sessionId }, account);
    } finally {
      meter.close(account, { usd: result.costUsd, tokens: result.tokens });
    }
    await book({ usd: result.costUsd, tokens: result.tokens, minutes: (Date.now() - startedAt) / 60_000 }, role);
    forget();
    this.noteResult(result, startedAt);
    return result;
  }

  /** Runs an agent, and a fresh one after each outage. If the result was cut short, `halt` or its outcome says why. */
  async ask(brief: Omit<Brief, 'sessionId'>): Promise<AgentResult> {
    let result = emptyResult('over-budget');
    while (await this.mayStart()) {
      const next = await this.askOnce(brief);
      result = { ...next, costUsd: result.costUsd + next.costUsd, tokens: result.tokens + next.tokens };
      if (result.outcome !== 'unavailable') break;
    }
    return result;
  }
}
