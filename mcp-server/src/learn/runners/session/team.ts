// Workers and masters that work at the same time. Each request of a session's main agent costs its whole context, so
// these agents take turn after turn from the server, and the main agent starts them only once. A team lives in the
// server's memory: an agent that is not found there does one turn, and the next round goes on from the record.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Route } from '../../model/run.ts';

export interface Member {
  name: string;
  /** A worker's. A master has none. */
  route?: Route;
  state: 'starting' | 'working' | 'waiting' | 'left';
  /** What it has been given so far. Every later request pays for it again, so there is a limit. */
  items: number;
  bytes: number;
  /** The team's `changes` when it last found nothing to do. */
  checked: number;
  /** It has been reminded of items that it still holds. */
  isReminded: boolean;
  team: Team;
}

/** The most items that one agent is given in all its turns. */
export const WORKER_ITEMS = 12;
export const MASTER_ITEMS = 24;

const POLL_MS = 100;
// The client may hold an agent back until another has ended, and the main agent may leave one out.
const START_MS = 30_000;
// An agent that dies says nothing.
const SILENCE_MS = 5 * 60_000;

const members = new Map<string, Member>();

export function memberNamed(name: string | undefined): Member | undefined {
  return members.get(name ?? '');
}

export class Team {
  readonly members: Member[];
  /** The submissions that a master has been given, by entry and artifact. */
  readonly offered = new Set<string>();
  private readonly dismissed = new Set<Member>();
  changes = 0;
  private changedAt: number | undefined;
  private startedAt: number | undefined;

  /** `run` tells the run from all others that this server sees. */
  private constructor(
    readonly run: string,
    agents: Pick<Member, 'name' | 'route'>[],
  ) {
    this.members = agents.map((agent) => ({
      ...agent,
      state: 'starting',
      items: 0,
      bytes: 0,
      checked: -1,
      isReminded: false,
      team: this,
    }));
  }

  /** Ends the run's earlier team. */
  static start(run: string, agents: Pick<Member, 'name' | 'route'>[]): void {
    Team.end(run);
    for (const member of new Team(run, agents).members) members.set(member.name, member);
  }

  static end(run: string): void {
    for (const member of members.values()) if (member.team.run === run) member.state = 'left';
  }

  /** Call it after whatever may give a waiting member something to do. */
  static noteChange(run: string): void {
    [...members.values()].findLast(({ team }) => team.run === run)?.team.noteChange();
  }

  /** Notes that a member has been told to end. True for the last one. */
  dismiss(member: Member): boolean {
    const isNew = !this.dismissed.has(member);
    return isNew && this.dismissed.add(member).size === this.members.length;
  }

  private noteChange(): void {
    this.changes++;
    this.changedAt = Date.now();
    this.startedAt ??= this.changedAt;
  }

  private mayStillAct({ state, checked }: Member): boolean {
    if (state === 'starting') return Date.now() - (this.startedAt ?? 0) < START_MS;
    if (state === 'working') return Date.now() - (this.changedAt ?? 0) < SILENCE_MS;
    return state === 'waiting' && checked < this.changes;
  }

  /** False once nobody is left who could change anything. */
  private async waitForChange(member: Member, signal: AbortSignal): Promise<boolean> {
    while (member.state === 'waiting' && member.checked === this.changes) {
      if (!this.members.some((other) => other !== member && this.mayStillAct(other))) return false;
      await sleep(POLL_MS, undefined, { signal });
    }
    return member.state === 'waiting';
  }

  /**
   * Gives a member its next turn, as soon as `attempt` finds one. That is told if this is the last chance, and answers
   * `leave` if the member is not needed. With no turn, the member has left the team.
   */
  async nextTurn<Turn>(
    member: Member,
    attempt: (isLastChance: boolean) => Promise<Turn | 'wait' | 'leave'>,
    signal: AbortSignal,
  ): Promise<Turn | undefined> {
    if (member.state === 'left') return undefined;
    member.state = 'waiting';
    this.noteChange();
    let turn: Turn | 'wait' | 'leave' = 'leave';
    try {
      for (let isLastChance = false; ; ) {
        const { changes } = this;
        turn = await attempt(isLastChance);
        member.checked = changes;
        if (turn !== 'wait' || isLastChance) break;
        isLastChance = !(await this.waitForChange(member, signal));
        if (member.state !== 'waiting') break;
      }
    } finally {
      if (member.state === 'waiting') member.state = turn === 'wait' || turn === 'leave' ? 'left' : 'working';
      this.noteChange();
    }
    return turn === 'wait' || turn === 'leave' ? undefined : turn;
  }
}
