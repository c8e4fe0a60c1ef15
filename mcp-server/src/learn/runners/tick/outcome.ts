// How a tick ends.
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { plural } from '../../../platform/text.ts';
import type { Status } from '../../queue/work/status.ts';

export type Outcome =
  | 'complete'
  | 'submitted'
  | 'waiting'
  | 'busy'
  | 'budget_spent'
  | 'rate_limited'
  | 'interrupted'
  | 'agent_failed'
  | 'blocked'
  | 'blocked_disk_space';

export interface Ending {
  outcome: Outcome;
  message: string;
  /** Another tick would get no further, so the schedule ends. */
  finished?: boolean;
}

export function exitCodeOf(outcome: Outcome): number {
  if (outcome === 'interrupted') return 130;
  return outcome === 'agent_failed' || outcome.startsWith('blocked') ? 1 : 0;
}

export function completeEnding({ summary = [] }: Status): Ending {
  const message = [
    'Everything is accepted.',
    ...summary,
    `\`${stoaCommand('learn cleanup')}\` removes the runtime state.`,
  ].join(' ');
  return { outcome: 'complete', finished: true, message };
}

/** For a tick with a master, or a nested one, that found nothing more to hand out in a run that is not complete. */
export function idleEnding(status: Status, isNested: boolean): Ending {
  const { claimed, stale, parked, open, provisional, problemCount } = status;
  if (claimed > 0) return { outcome: 'waiting', message: `Other workers hold ${plural(claimed, 'claim')}.` };
  if (stale > 0) return { outcome: 'waiting', message: 'The sources keep changing. The next tick takes them in.' };
  if (isNested && open === 0) {
    return { outcome: 'submitted', finished: true, message: "Everything waits for the parent loop's master." };
  }
  if (provisional > 0 && !isNested) return { outcome: 'waiting', message: 'New submissions wait for the next tick.' };
  const message =
    parked > 0
      ? `${plural(parked, 'item is', 'items are')} parked for a person, and nothing else can go on.`
      : `The checks found ${plural(problemCount, 'problem')} that no worker can mend.`;
  return { outcome: 'blocked', finished: true, message };
}
