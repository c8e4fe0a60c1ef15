// Gathers each firing's own turn, its subagents, and the turns that their late endings started.
import { basename } from 'node:path';
import type { Transcript } from '../../client/transcript/sessions.ts';
import { fuller, type MessageUsage } from '../../client/transcript/tokens.ts';
import type { Action, Turn } from '../../client/transcript/turn.ts';
import type { Status } from '../model.ts';

export interface Family {
  /** The firing comes first. */
  turns: Turn[];
  status: Status;
  actions: Action[];
  usage: MessageUsage[];
}

export interface Families {
  families: Family[];
  /** What was done in the turns of a person, or of another loop. */
  otherActions: Action[];
}

interface Member {
  turn: Turn;
  transcript: Transcript;
  /** Set on a subagent's turns; `launchedAs` only on its first, since another turn may resume it. */
  isAgent?: boolean;
  launchedAs?: string;
}

/** A transcript that nothing has been added to for this long belongs to a client that is gone. */
const ABANDONED_MS = 2 * 3_600_000;

function statusOf({ turn, transcript, isAgent }: Member): Status {
  const isLast = transcript.turns.at(-1) === turn;
  if (turn.state === 'api-error') return 'failed';
  if (turn.state === 'ended' || (turn.state === 'replied' && (isAgent || !isLast))) return 'finished';
  if (turn.state === 'interrupted' || !isLast) return 'interrupted';
  if (Date.now() - transcript.modifiedAt < ABANDONED_MS) return 'running';
  return turn.state === 'replied' ? 'finished' : 'interrupted';
}

function familyStatus(members: Member[]): Status {
  const statuses = members.map(statusOf);
  if (statuses.includes('running')) return 'running';
  // A subagent that hit a rate limit leaves the firing as empty as if it had been hit itself.
  return statuses.includes('failed') ? 'failed' : (statuses[0] ?? 'finished');
}

/** Maps each turn to the turn, typed or fired, that it descends from. `members` are in time order. */
function findRoots(members: Member[]): Map<Turn, Turn> {
  const roots = new Map<Turn, Turn>();
  const launchers = new Map<string | undefined, Turn>();
  const prompts = new Map<string | undefined, Turn>();
  let latest: Turn | undefined;
  for (const { turn, isAgent, launchedAs } of members) {
    const during = latest && turn.start <= latest.end ? roots.get(latest) : undefined;
    const parent = isAgent
      ? (launchers.get(launchedAs) ?? prompts.get(turn.promptId) ?? during)
      : turn.follows?.map((id) => launchers.get(id)).findLast(Boolean);
    const root = parent ?? turn;
    roots.set(turn, root);
    for (const id of turn.launched) launchers.set(id, root);
    if (isAgent) continue;
    if (turn.promptId) prompts.set(turn.promptId, root);
    latest = turn;
  }
  return roots;
}

function membersOf(turns: Turn[], sessions: Transcript[], agents: Transcript[]): Member[] {
  const distinct = new Set(turns);
  const members: Member[] = sessions.flatMap((transcript) =>
    transcript.turns.filter((turn) => distinct.has(turn)).map((turn) => ({ turn, transcript })),
  );
  for (const transcript of agents) {
    const id = basename(transcript.path, '.jsonl').replace(/^agent-/, '');
    for (const [index, turn] of transcript.turns.entries()) {
      members.push({ turn, transcript, isAgent: true, launchedAs: index === 0 ? id : undefined });
    }
  }
  return members.sort((a, b) => a.turn.start - b.turn.start);
}

/** A message or a call that several transcripts hold belongs to the earliest turn that has it. */
export function gatherFamilies(passes: Turn[], turns: Turn[], sessions: Transcript[], agents: Transcript[]): Families {
  const members = membersOf(turns, sessions, agents);
  const roots = findRoots(members);
  const groups = new Map(
    passes.map((turn) => [turn, { members: [] as Member[], actions: [] as Action[], usage: [] as MessageUsage[] }]),
  );
  const messages = new Map<number, MessageUsage>();
  const calls = new Set<string>();
  const otherActions: Action[] = [];
  for (const member of members) {
    const { turn } = member;
    const group = groups.get(roots.get(turn) ?? turn);
    group?.members.push(member);
    for (const action of turn.actions) {
      if (!calls.has(action.id)) (group?.actions ?? otherActions).push(action);
      calls.add(action.id);
    }
    for (const usage of turn.messages) {
      const known = messages.get(usage.id);
      if (known) Object.assign(known, fuller(known, usage));
      else {
        messages.set(usage.id, usage);
        group?.usage.push(usage);
      }
    }
  }
  const families = [...groups.values()].map(({ members, actions, usage }) => ({
    turns: members.map(({ turn }) => turn),
    status: familyStatus(members),
    actions: actions.sort((a, b) => a.at - b.at),
    usage,
  }));
  return { families, otherActions };
}
