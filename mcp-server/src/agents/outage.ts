// How long agents wait when the API turns them away.
import { Cron } from 'croner';

const MINUTE_MS = 60_000;
const LONGEST_BACKOFF_MS = 15 * MINUTE_MS;
const RESET_AT =
  /\bresets (?:([a-z]{3}) (\d{1,2}),? (?:\d{4},? )?(?:at )?)?(\d{1,2})(?::(\d\d))? ?([ap])m(?: \(([\w/+-]+)\))?/i;
const RESET_EPOCH = /limit reached\|(\d{10})\b/i;

/** The wait after the `attempt`-th outage in a row: from `STOA_BACKOFF_MS` (30 s), doubling to 15 minutes. */
export function backoffMs(attempt: number): number {
  return Math.min((Number(process.env.STOA_BACKOFF_MS) || 30_000) * 2 ** (attempt - 1), LONGEST_BACKOFF_MS);
}

/** The time at which a notice says that its limit ends, as in "resets 11:30pm (Europe/Paris)". */
export function resetTime(notice: string, now = Date.now()): number | undefined {
  const epoch = RESET_EPOCH.exec(notice)?.[1];
  if (epoch) return Number(epoch) * 1000;
  const [, month = '*', day = '*', hour, minute = '0', half, timezone] = RESET_AT.exec(notice) ?? [];
  if (!hour) return undefined;
  const hourOfDay = (Number(hour) % 12) + (half?.toLowerCase() === 'p' ? 12 : 0);
  try {
    // A time that has only just passed means now, and not tomorrow.
    const from = new Date(now - LONGEST_BACKOFF_MS);
    return new Cron(`${Number(minute)} ${hourOfDay} ${day} ${month} *`, { timezone }).nextRun(from)?.getTime();
  } catch {
    return undefined;
  }
}
