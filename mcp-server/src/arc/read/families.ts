// Gathers each firing's own turn, its subagents, and the turns that their late endings started.
import { basename } from 'node:path';
import { type PriceLookup, totalCost } from '../../client/prices.ts';
import { messageIds, messagesOf } from '../../client/transcript/messages.ts';
import type { Transcript } from '../../client/transcript/sessions.ts';
import { addTokens, countTokens, fuller, type MessageUsage, type TokenCounts } from '../../client/transcript/tokens.ts';
import type { Action, Turn } from '../../client/transcript/turn.ts';
import { repeatedIn, sumIfKnown } from '../../platform/numbers.ts';
import type { Status } from '../model.ts';

export interface Family {
  /** The firing comes first. */
  turns: Turn[];
  status: Status;
  actions: Action[];
  /** Null if its calls are on record and their usage is not. */
  tokens: TokenCounts | null;
  /** Null as well if a model is unpriced. */
  cost: number | null;
}

export interface Families {
  families: Family[];
  /** What was done in the turns of a person, or of another loop. */
  otherActions: Action[];
  unpriced: string[];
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

function joined(first: Family, later: Family): Family {
  // A subagent that hit a rate limit leaves the firing as empty as if it had been hit itself.
  const status = (['running', 'failed'] as const).find((each) => each === first.status || each === later.status);
  return {
    turns: first.turns.concat(later.turns),
    status: status ?? first.status,
    actions: first.actions.concat(later.actions).sort((a, b) => a.at - b.at),
    tokens: first.tokens && later.tokens && addTokens(first.tokens, later.tokens),
    cost: sumIfKnown([first.cost, later.cost]),
  };
}

/** Maps each turn that descends from another to the turn, typed or fired, that began it. `members` are in time order. */
function findRoots(members: Member[]): Map<Turn, Turn> {
  const roots = new Map<Turn, Turn>();
  const launchers = new Map<string | undefined, Turn>();
  const prompts = new Map<string | undefined, Turn>();
  let latest: Turn | undefined;
  for (const { turn, isAgent, launchedAs } of members) {
    const during = latest && turn.start <= latest.end ? (roots.get(latest) ?? latest) : undefined;
    const parent = isAgent
      ? (launchers.get(launchedAs) ?? prompts.get(turn.promptId) ?? during)
      : turn.follows?.map((id) => launchers.get(id)).findLast(Boolean);
    const root = parent ?? turn;
    if (parent) roots.set(turn, parent);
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

/** Gives what each turn used, when asked in time order. A message that several hold counts in the first, at its fullest. */
function usageCounter(turns: Turn[]): (turn: Turn) => MessageUsage[] {
  const repeated = repeatedIn(turns, messageIds);
  const uncounted = new Map<number, MessageUsage>();
  for (const turn of repeated.size > 0 ? turns : []) {
    for (const [id, usage] of messagesOf(turn))
      if (repeated.has(id)) uncounted.set(id, fuller(uncounted.get(id), usage));
  }
  return (turn) =>
    messagesOf(turn)
      .map(([id, usage]) => {
        const fullest = repeated.has(id) ? uncounted.get(id) : usage;
        uncounted.delete(id);
        return fullest;
      })
      .filter((usage) => usage !== undefined);
}

/** A message or a call that several transcripts hold belongs to the earliest turn that has it. */
export function gatherFamilies(
  passes: Turn[],
  { turns, sessions, agents }: { turns: Turn[]; sessions: Transcript[]; agents: Transcript[] },
  priceOf: PriceLookup,
): Families {
  const members = membersOf(turns, sessions, agents);
  const roots = findRoots(members);
  const all = members.map(({ turn }) => turn);
  const usageOf = usageCounter(all);
  const repeatedCalls = repeatedIn(all, ({ actions }) => actions.map(({ id }) => id));
  const calls = new Set<number>();
  const isFirst = ({ id }: Action): boolean => !repeatedCalls.has(id) || (!calls.has(id) && Boolean(calls.add(id)));
  const families = new Map<Turn, Family | undefined>(passes.map((turn) => [turn, undefined]));
  const otherActions: Action[] = [];
  const unpriced = new Set<string>();
  for (const member of members) {
    const { turn } = member;
    const root = roots.get(turn) ?? turn;
    const usage = usageOf(turn);
    const actions = repeatedCalls.size > 0 ? turn.actions.filter(isFirst) : turn.actions;
    if (families.has(root)) {
      const tokens = turn.messages.length === 0 && turn.tools.length > 0 ? null : countTokens(usage);
      const cost = tokens && totalCost(usage, priceOf, unpriced);
      const own = { turns: [turn], status: statusOf(member), actions, tokens, cost };
      const earlier = families.get(root);
      families.set(root, earlier ? joined(earlier, own) : own);
    } else for (const action of actions) otherActions.push(action);
  }
  return {
    families: [...families.values()].filter((each) => each !== undefined),
    otherActions,
    unpriced: [...unpriced],
  };
}
