// Figures over several sessions.
import { groupBy } from '../../platform/collections.ts';
import { roundTo, sum } from '../../platform/numbers.ts';
import { errorKey } from './errors.ts';
import { type ClaimVerdict, type RepeatedError, type Session, VERDICTS } from './model.ts';

/** Each sum is over the sessions for which the figure is known, and null if there are none. */
export interface Totals {
  sessions: number;
  tokens: number | null;
  cost_usd: number | null;
  active_seconds: number | null;
  lines_written: number | null;
  lines_surviving: number | null;
  claims: Record<ClaimVerdict, number>;
}

function sumKnown(values: (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === 'number');
  return known.length > 0 ? roundTo(sum(known), 6) : null;
}

export function totalsOf(sessions: Session[]): Totals {
  const claims = sessions.flatMap((session) => session.claims);
  const counts = VERDICTS.map((verdict) => [verdict, claims.filter((claim) => claim.verdict === verdict).length]);
  return {
    sessions: sessions.length,
    tokens: sessions.some(({ tokens }) => tokens) ? sum(sessions, ({ tokens }) => tokens?.total ?? 0) : null,
    cost_usd: sumKnown(sessions.map((session) => session.cost_usd)),
    active_seconds: sumKnown(sessions.map((session) => session.active_seconds)),
    lines_written: sumKnown(sessions.map((session) => session.lines_written)),
    lines_surviving: sumKnown(sessions.map((session) => session.lines_surviving)),
    claims: Object.fromEntries(counts),
  };
}

/** With the ids of the sessions that met it. */
export type RecurringError = RepeatedError & { sessions: string[] };

/** The repeated errors of all sessions, joined, the most frequent first. */
export function recurringErrors(sessions: Session[]): RecurringError[] {
  const all = sessions.flatMap(({ id, repeated_errors }) => repeated_errors.map((error) => ({ ...error, id })));
  const groups = groupBy(all, ({ text }) => errorKey(text));
  return [...groups.values()]
    .map((errors) => ({
      text: errors[0]?.text ?? '',
      count: sum(errors, ({ count }) => count),
      cost_usd: errors.some(({ cost_usd }) => cost_usd === null)
        ? null
        : sumKnown(errors.map(({ cost_usd }) => cost_usd)),
      sessions: [...new Set(errors.map(({ id }) => id))],
    }))
    .sort((a, b) => b.count - a.count);
}
