// Nobody accepts their own work, and a verdict holds only for the content that was judged.
import type { Caller } from '../client/caller.ts';
import { Refusal } from '../platform/errors.ts';

export type ReviewerAgent = 'stoa:reviewer' | 'stoa:learn-master' | 'stoa:sceptic';

export interface ReviewedWork {
  /** The agent that is made to judge such work. It has no tool that writes. */
  reviewer: ReviewerAgent;
  /** The `agentKey` of each agent that had a hand in the work. If that is not known, only `reviewer` may judge. */
  authors?: string[];
}

/** Names one agent's context, as the hook stamped it. The user and their own programs have none. */
export function agentKey({ session, agentId, transcriptPath }: Caller): string | undefined {
  return agentId || transcriptPath ? `${session}/${agentId ?? 'main'}` : undefined;
}

/** True if the hook vouches that the caller is the reviewing agent, which starts with a fresh context. */
export function isReviewer({ agentType }: Caller, reviewer: ReviewerAgent): boolean {
  return agentType === reviewer;
}

function mayReview(caller: Caller, { reviewer, authors }: ReviewedWork): boolean {
  if (caller.role === 'author' || caller.role === 'worker') return false;
  if (caller.via === 'cli' || isReviewer(caller, reviewer)) return true;
  return authors !== undefined && !authors.includes(agentKey(caller) ?? '');
}

export function requireReviewer(caller: Caller, work: ReviewedWork): void {
  if (mayReview(caller, work)) return;
  throw new Refusal(
    `Only the reviewer may record this verdict, as nobody accepts their own work. Start the ${work.reviewer} agent (give it no name), which calls this itself.`,
  );
}

/** Takes the digests of the work when the reviewer was shown it, if that is known, and now. */
export function verdictStillHolds(shown: string | null | undefined, now: string | null): boolean {
  return shown === undefined || shown === now;
}
