// One tick: the space guard, then master and worker rounds in turn until nothing can go on, then the checks.

import type { Budget } from '../../../agents/budget.ts';
import type { Spending } from '../../../agents/meter.ts';
import { Meter, remaining } from '../../../agents/meter.ts';
import { isWorker } from '../../../client/caller.ts';
import { Refusal } from '../../../platform/errors.ts';
import { isLocked, LockBusy, withLock } from '../../../platform/lock.ts';
import { plural } from '../../../platform/text.ts';
import { dollars } from '../../../view/format.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { leaseBudgets } from '../../looper/lease.ts';
import { leaseStop } from '../../looper/nested.ts';
import { LeaseRefusal } from '../../looper/parent.ts';
import { announce } from '../../model/events.ts';
import type { Run } from '../../model/run.ts';
import { readSettings } from '../../model/settings.ts';
import { refreshRun } from '../../queue/lock/relock.ts';
import { viewRunState } from '../../queue/store/run-state.ts';
import { tickLock } from '../../queue/store/tick-lock.ts';
import { readStatus, type Status } from '../../queue/work/status.ts';
import { removeSchedule } from '../cron/remove.ts';
import { ShardWork } from '../shards/shard-work.ts';
import { addSpending, readHistory, updateHistory } from './history.ts';
import { masterRound } from './master.ts';
import { chooseAgent, type TickOptions } from './options.ts';
import { completeEnding, type Ending, idleEnding, type Outcome } from './outcome.ts';
import { appendLog } from './scratch.ts';
import { guardSpace } from './space.ts';
import { TickAgents } from './tick-agents.ts';
import { workerRound } from './workers.ts';

export interface TickResult {
  run: string;
  outcome: Outcome;
  message: string;
  /** Another tick would get no further. */
  finished: boolean;
  unscheduled: boolean;
  spent: Spending;
  /** Null if the tick did not get as far as the checks. */
  status: Status | null;
}

export interface TickContext extends ToolContext {
  /** One line on what has happened. */
  say(text: string): void;
}

const MAX_REFRESHES = 3;
const MAX_FAILED_TICKS = 5;

function remainingTotals(run: Run, { totalBudgets }: TickOptions): Budget[] {
  return remaining(totalBudgets, readHistory(run).spent).map((each) => ({ ...each, text: `${each.text} in total` }));
}

class Tick {
  readonly meter: Meter;
  private readonly agents: TickAgents;
  private readonly hasMaster: boolean;
  private shard: ShardWork | undefined;
  private hasWarned = false;
  private isOver = false;

  constructor(
    private run: Run,
    private readonly options: TickOptions,
    private readonly context: TickContext,
  ) {
    const { workers, claimMinutes } = readSettings(run.project.root);
    this.hasMaster = !options.workersOnly && !options.shard && run.config.parentLease === undefined;
    this.meter = new Meter(this.budgets());
    this.agents = new TickAgents({
      run,
      agent: chooseAgent(options),
      meter: this.meter,
      workers: options.workers ?? workers,
      timeoutMs: 2 * claimMinutes * 60_000,
      signal: context.signal,
      say: context.say,
      onChange: () => void this.showProgress().catch(() => {}),
    });
  }

  private budgets(): Budget[] {
    return [...this.options.budgets, ...remainingTotals(this.run, this.options), ...leaseBudgets(this.run)];
  }

  private async showProgress(): Promise<void> {
    const [done, total] = await viewRunState(this.run, ({ set }): [number, number] => {
      const waiting = set.open.size + (this.hasMaster ? set.provisional.size : 0);
      return this.shard ? this.shard.progress() : [set.entries.length - waiting, set.entries.length];
    });
    if (this.isOver) return;
    const { worker, master } = this.agents.running;
    const { usd } = this.meter.spent;
    const parts = [
      this.hasMaster ? 'accepted' : 'submitted',
      worker > 0 && plural(worker, 'worker'),
      master > 0 && plural(master, 'master'),
      usd > 0 && dollars(usd),
    ];
    this.context.progress(parts.filter(Boolean).join(' · '), done, total);
  }

  private guard(): Ending | undefined {
    const { level, message } = guardSpace(this.run.project);
    if (level === 'blocked') return { outcome: 'blocked_disk_space', message };
    if (level === 'low' && !this.hasWarned) this.context.say(`Warning: ${message}`);
    this.hasWarned ||= level === 'low';
    return undefined;
  }

  private async refresh(): Promise<void> {
    const { run, changes } = await refreshRun(this.run, this.context);
    this.run = this.agents.options.run = run;
    if (changes.received.length > 0)
      this.context.say(`Took in ${plural(changes.received.length, 'submission')} from shards.`);
  }

  /** Gives what stopped the rounds, or undefined if they ran out of work. */
  private async rounds(): Promise<Ending | undefined> {
    for (;;) {
      const reviews = this.hasMaster ? await masterRound(this.agents) : 0;
      const claims = await workerRound(this.agents, this.shard);
      const stop = this.agents.halt ?? (reviews + claims > 0 ? this.guard() : undefined);
      if (stop || reviews + claims === 0) return stop;
    }
  }

  /** A nested run's lease may end its rounds, and then says whether another tick could go on. */
  private async leasedRounds(): Promise<Ending | undefined> {
    const endingOf = ({ kind, message }: LeaseRefusal): Ending =>
      kind === 'paused'
        ? { outcome: 'waiting', message }
        : { outcome: kind === 'spent' ? 'budget_spent' : 'blocked', finished: true, message };
    try {
      const stop = await this.rounds();
      if (stop?.outcome !== 'budget_spent' || this.run.config.parentLease === undefined) return stop;
      if ((await viewRunState(this.run, ({ set }) => set.open.size)) === 0) return undefined;
      const refusal = await leaseStop(this.run);
      return refusal ? endingOf(refusal) : stop;
    } catch (error) {
      if (error instanceof LeaseRefusal) return endingOf(error);
      throw error;
    }
  }

  private async idle(status: Status): Promise<Ending> {
    const setAside = await viewRunState(this.run, ({ set }) =>
      [...set.open, ...set.provisional].filter(({ id, parked }) => !parked && this.agents.isSetAside(id)),
    );
    if (setAside.length > 0) {
      const message = `Agents failed twice on ${plural(setAside.length, 'item')}: ${this.agents.pool.lastFault}`;
      return { outcome: 'agent_failed', message };
    }
    if (this.shard) return { outcome: 'submitted', message: this.shard.summary() };
    const isNested = this.run.config.parentLease !== undefined;
    if (this.hasMaster || isNested || status.provisional === 0) return idleEnding(status, isNested);
    return {
      outcome: 'submitted',
      message: `${plural(status.provisional, 'item waits', 'items wait')} for the master.`,
    };
  }

  private async work(): Promise<{ ending: Ending; status: Status | null }> {
    const { shard } = this.options;
    // A refresh rewrites shared files, which a shard must leave alone.
    if (shard) this.shard = await viewRunState(this.run, ({ set }) => new ShardWork(this.run, set.files, shard));
    for (let refreshes = 1; ; refreshes++) {
      if (!shard) await this.refresh();
      const stop = await this.leasedRounds();
      if (stop?.outcome === 'interrupted') return { ending: stop, status: null };
      const status = await readStatus(this.run, this.context);
      if (status.complete) return { ending: completeEnding(status), status };
      if (stop) return { ending: stop, status };
      if (shard || status.stale === 0 || refreshes === MAX_REFRESHES)
        return { ending: await this.idle(status), status };
    }
  }

  /** Ends a schedule that could only go on spending, or failing, for nothing. */
  private async inTheLongRun(ending: Ending, hasAdvanced: boolean): Promise<Ending> {
    const { failedTicks } = await updateHistory(this.run, (history) => {
      history.failedTicks = ending.outcome === 'agent_failed' && !hasAdvanced ? history.failedTicks + 1 : 0;
    });
    if (failedTicks >= MAX_FAILED_TICKS) {
      await updateHistory(this.run, (history) => Object.assign(history, { failedTicks: 0 }));
      return {
        outcome: 'blocked',
        finished: true,
        message: `${failedTicks} ticks in a row got nowhere. ${ending.message}`,
      };
    }
    const isSpent = remainingTotals(this.run, this.options).some(({ amount }) => amount <= 0);
    return ending.outcome === 'budget_spent' && isSpent ? { ...ending, finished: true } : ending;
  }

  async go(): Promise<{ ending: Ending; status: Status | null }> {
    const noRoom = this.guard();
    if (noRoom) return { ending: noRoom, status: null };
    await this.agents.pool.bookKilledAgents();
    this.meter.limitTo(this.budgets());
    const marks = (): Promise<string> =>
      viewRunState(this.run, ({ set }) => `${set.open.size} ${set.provisional.size}`);
    const before = await marks();
    const { ending, status } = await this.work().finally(() => {
      this.isOver = true;
      return addSpending(this.run, { minutes: this.meter.spent.minutes });
    });
    return { ending: await this.inTheLongRun(ending, before !== (await marks())), status };
  }
}

export async function runTick(run: Run, options: TickOptions, outer: TickContext): Promise<TickResult> {
  if (isWorker(outer.caller)) throw new Refusal('A worker may not start a tick. Submit your work and stop.');
  const say = (text: string): void => {
    appendLog(run, text);
    outer.say(text);
  };
  const tick = new Tick(run, options, { ...outer, say });
  const lock = tickLock(run.project, run.id, options.shard);
  const { ending, status } = await withLock(lock, () => tick.go(), { waitMs: 0 }).catch((error: unknown) => {
    if (!(error instanceof LockBusy && isLocked(lock))) throw error;
    return {
      ending: { outcome: 'busy', message: 'Another tick of this run is still working.' } as Ending,
      status: null,
    };
  });
  const { outcome, message, finished = false } = ending;
  appendLog(run, `${outcome}: ${message}`);
  if (outcome === 'blocked') await announce(run, { type: 'blocked', problems: status?.problems ?? [] });
  const unscheduled = finished && (await removeSchedule(run));
  return { run: run.id, outcome, message, finished, unscheduled, spent: tick.meter.spent, status };
}
