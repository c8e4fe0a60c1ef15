// What a tick adds to the agent pool: workspaces, the run's records, and entries that agents keep failing on.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Meter, Spending } from '../../../agents/meter.ts';
import { AgentPool, wasCutShort } from '../../../agents/pool.ts';
import { type AgentResult, emptyResult } from '../../../client/headless.ts';
import { announce } from '../../model/events.ts';
import { runtimeDir } from '../../model/paths.ts';
import type { Run } from '../../model/run.ts';
import type { Agent, Task } from './agent.ts';
import { addSpending } from './history.ts';
import type { Ending } from './outcome.ts';
import { PROMPT_FILE } from './runner.ts';
import { openWorkspace } from './scratch.ts';

const MAX_STRIKES = 2;

export interface TickAgentOptions {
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

export class TickAgents {
  readonly pool: AgentPool;
  readonly running = { worker: 0, master: 0 };
  /** Entries of a group that the model refused. They go out one at a time, to find the one that it refuses. */
  readonly suspects = new Set<string>();
  /** Something on this machine that stops every worker alike. */
  obstacle: string | undefined;
  private readonly strikes = new Map<string, number>();

  constructor(readonly options: TickAgentOptions) {
    const { run, meter, signal, say } = options;
    const runningFolder = join(runtimeDir(run), 'agents');
    const book = (spending: Spending, role: string): Promise<void> => this.book(spending, role);
    const onOutage = (notice: string, wait: string): void => say(`${notice} Waiting ${wait}; no attempt is spent.`);
    this.pool = new AgentPool({ root: run.project.root, runningFolder, meter, signal, book, onOutage });
  }

  private async book(spending: Spending, role: string): Promise<void> {
    const { run } = this.options;
    await addSpending(run, { ...spending, minutes: 0 });
    await announce(run, { type: 'spent', role: role === 'master' ? role : 'worker', spending });
  }

  /** Why no further agent may start, if that is so. */
  get halt(): Ending | undefined {
    const { halt } = this.pool;
    switch (halt?.cause) {
      case 'stopped':
        return { outcome: 'interrupted', message: 'Interrupted. What was submitted is kept.' };
      case 'budget':
        return { outcome: 'budget_spent', message: `The budget of ${halt.budget.text} is spent.` };
      case 'unavailable':
        return { outcome: 'rate_limited', message: `The API is unavailable, which cost no attempt: ${halt.message}` };
      case 'failing':
        return { outcome: 'agent_failed', message: halt.message };
      default:
        return this.obstacle ? { outcome: 'blocked', finished: true, message: this.obstacle } : undefined;
    }
  }

  /** An entry that agents keep leaving where it was is set aside for this tick, so that the others get their turn. */
  strike(entryId: string): void {
    this.strikes.set(entryId, (this.strikes.get(entryId) ?? 0) + 1);
  }

  isSetAside(entryId: string): boolean {
    return (this.strikes.get(entryId) ?? 0) >= MAX_STRIKES;
  }

  round(step: () => Promise<boolean>, maxSteps?: number): Promise<number> {
    return this.pool.round(this.options.workers, async () => !this.obstacle && step(), maxSteps);
  }

  /** Runs one agent. After an outage it is not run again, since its claims must go back meanwhile. */
  async ask({ name, session, ...task }: Task): Promise<AgentResult> {
    const { run, agent, timeoutMs, say, onChange } = this.options;
    // Another lane may have met an outage while this one waited for its claim.
    if (this.pool.isPaused) return emptyResult('unavailable');
    await announce(run, { type: 'starting', action: 'agent' });
    const workspace = openWorkspace(run, name);
    writeFileSync(join(workspace.path, PROMPT_FILE), task.prompt);
    this.running[task.role]++;
    onChange();
    const result = await this.pool
      .askOnce({
        ...agent.setUp(task.role, workspace.path),
        ...task,
        sessionId: session,
        cwd: run.project.root,
        timeoutMs,
      })
      .finally(() => this.running[task.role]--);
    if (result.outcome === 'completed' || wasCutShort(result)) workspace.remove();
    else say(`${name} failed: ${this.pool.lastFault} (kept: ${workspace.keep()})`);
    if (result.deniedTools.length > 0) say(`${name} was denied ${result.deniedTools.join(', ')}.`);
    return result;
  }
}
