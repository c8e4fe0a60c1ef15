// Starts a tick's agents: so many at once, within the budgets, and none while the API refuses them.
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentResult } from '../../../client/headless.ts';
import { backoffMs } from '../../../client/outage.ts';
import { oneLine, plural, truncate } from '../../../platform/text.ts';
import { announce } from '../../model/events.ts';
import type { Run } from '../../model/run.ts';
import type { Agent, Task } from './agent.ts';
import { addSpending } from './history.ts';
import type { Meter } from './meter.ts';
import type { Ending } from './outcome.ts';
import { PROMPT_FILE } from './runner.ts';
import { openWorkspace } from './scratch.ts';

// The waits add up to about six hours, longer than a usage window.
const MAX_OUTAGES = 28;
const MAX_FAILURES = 5;
const MAX_STRIKES = 2;

export interface CrewOptions {
  run: Run;
  agent: Agent;
  meter: Meter;
  workers: number;
  timeoutMs: number;
  signal: AbortSignal;
  say(text: string): void;
  /** An agent has started or ended. */
  onChange(): void;
}

export function newIdentity(role: Task['role']): Pick<Task, 'role' | 'name' | 'session'> {
  const session = randomUUID();
  return { role, session, name: `${role}-${session.slice(0, 8)}` };
}

/** Whether the agent was stopped for a reason that has nothing to do with its work. */
export function wasCutShort({ outcome }: AgentResult): boolean {
  return outcome === 'unavailable' || outcome === 'over-budget';
}

const NOT_STARTED: AgentResult = {
  outcome: 'unavailable',
  text: '',
  structured: undefined,
  costUsd: 0,
  tokens: 0,
  deniedTools: [],
  deniedPaths: [],
};

export class Crew {
  readonly running = { worker: 0, master: 0 };
  /** The last thing that went wrong with an agent. */
  lastFault = '';
  private lanes = 1;
  private failures = 0;
  private outages = 0;
  private outageAt = 0;
  private resumeAt = 0;
  private readonly strikes = new Map<string, number>();
  private readonly stop: AbortSignal;

  constructor(readonly options: CrewOptions) {
    this.stop = AbortSignal.any([options.signal, options.meter.cutoff]);
    // Every agent listens, and Node would warn of a leak from the eleventh on.
    setMaxListeners(0, this.stop);
  }

  /** Why no further agent may start, if that is so. */
  get halt(): Ending | undefined {
    const { meter, signal } = this.options;
    const budget = meter.exhausted;
    if (signal.aborted) return { outcome: 'interrupted', message: 'Interrupted. What was submitted is kept.' };
    if (budget) return { outcome: 'budget_spent', message: `The budget of ${budget.text} is spent.` };
    if (this.outages > MAX_OUTAGES || this.resumeAt - Date.now() > meter.left('ms')) {
      return { outcome: 'rate_limited', message: `The API is unavailable, which cost no attempt: ${this.lastFault}` };
    }
    if (this.failures < MAX_FAILURES) return undefined;
    return { outcome: 'agent_failed', message: `${plural(this.failures, 'agent')} in a row failed: ${this.lastFault}` };
  }

  /** An entry that agents keep leaving where it was is set aside for this tick, so that the others get their turn. */
  strike(entryId: string): void {
    this.strikes.set(entryId, (this.strikes.get(entryId) ?? 0) + 1);
  }

  isSetAside(entryId: string): boolean {
    return (this.strikes.get(entryId) ?? 0) >= MAX_STRIKES;
  }

  private async mayStart(): Promise<boolean> {
    while (!this.halt && Date.now() < this.resumeAt) {
      await sleep(this.resumeAt - Date.now(), undefined, { signal: this.stop }).catch(() => {});
    }
    return !this.halt && this.options.meter.freeUsd > 0;
  }

  /** Calls `step` in each lane until it finds nothing to do, and gives how often it found something. */
  async round(step: () => Promise<boolean>, maxSteps = Infinity): Promise<number> {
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
    this.lanes = this.options.meter.lanes(this.options.workers);
    // Every lane finishes what it has paid for before an error ends the tick.
    for (const ended of await Promise.allSettled(Array.from({ length: this.lanes }, lane))) {
      if (ended.status === 'rejected') throw ended.reason;
    }
    return done;
  }

  private backOff(startedAt: number): void {
    // Agents that ran side by side met the same outage.
    if (startedAt < this.outageAt) return;
    const waitMs = backoffMs(++this.outages);
    this.outageAt = Date.now();
    this.resumeAt = this.outageAt + waitMs;
    if (!this.halt) this.options.say(`${this.lastFault} Waiting ${Math.ceil(waitMs / 1000)} s; no attempt is spent.`);
  }

  private noteResult({ outcome, text }: AgentResult, startedAt: number): void {
    if (outcome === 'over-budget') return;
    if (outcome === 'completed') {
      this.failures = 0;
      if (startedAt >= this.outageAt) this.outages = 0;
      return;
    }
    this.lastFault = outcome === 'timed-out' ? 'It ran out of time.' : truncate(oneLine(text), 700);
    if (outcome === 'unavailable') this.backOff(startedAt);
    else this.failures++;
  }

  private async start(task: Task, workspace: string): Promise<AgentResult> {
    const { run, agent, meter, timeoutMs, onChange } = this.options;
    const account = meter.open(this.lanes);
    const used = { usd: 0, tokens: 0 };
    this.running[task.role]++;
    onChange();
    try {
      const result = await agent.run(task, {
        root: run.project.root,
        workspace,
        timeoutMs,
        signal: this.stop,
        maxBudgetUsd: account.usd === undefined ? undefined : Math.max(account.usd, 0.0001),
        onTokens: meter.left('tokens') < Infinity ? (tokens) => meter.update(account, tokens) : undefined,
      });
      Object.assign(used, { usd: result.costUsd, tokens: result.tokens });
      return this.stop.aborted && result.outcome === 'failed' ? { ...result, outcome: 'over-budget' } : result;
    } finally {
      this.running[task.role]--;
      meter.close(account, used);
    }
  }

  /** Runs one agent. An agent that the tick itself stopped ends as `over-budget`. */
  async ask(task: Task): Promise<AgentResult> {
    const { run, say } = this.options;
    // Another lane may have met an outage while this one waited for its claim.
    if (Date.now() < this.resumeAt) return NOT_STARTED;
    await announce(run, { type: 'starting', action: 'agent' });
    const workspace = openWorkspace(run, task.name);
    writeFileSync(join(workspace.path, PROMPT_FILE), task.prompt);
    const startedAt = Date.now();
    const result = await this.start(task, workspace.path);
    const spending = { usd: result.costUsd, tokens: result.tokens, minutes: (Date.now() - startedAt) / 60_000 };
    await addSpending(run, { ...spending, minutes: 0 });
    await announce(run, { type: 'spent', role: task.role, spending });
    this.noteResult(result, startedAt);
    if (result.outcome === 'completed' || wasCutShort(result)) workspace.remove();
    else say(`${task.name} failed: ${this.lastFault} (kept: ${workspace.keep()})`);
    if (result.deniedTools.length > 0) say(`${task.name} was denied ${result.deniedTools.join(', ')}.`);
    return result;
  }
}
