import { rhythmOf } from '../../../client/schedule.ts';
import { UsageError } from '../../../platform/errors.ts';

export interface Interval {
  cron: string;
  /** As `/loop` takes it; absent if a cron expression was given. */
  short?: string;
}

// What every cron reads. Extensions such as L, W, ? and # are left out.
const VALUE = '(\\d+|sun|mon|tue|wed|thu|fri|sat|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)';
const PART = new RegExp(`^(${VALUE}|(\\*|${VALUE}-${VALUE})(/\\d+)?)$`, 'i');

function cronOf(count: number, unit: string): string | undefined {
  if (unit === 'm' && count < 60 && 60 % count === 0) return `${count === 1 ? '*' : `*/${count}`} * * * *`;
  if (unit === 'm' && count % 60 === 0) return cronOf(count / 60, 'h');
  if (unit === 'h' && count < 24 && 24 % count === 0) return `0 ${count === 1 ? '*' : `*/${count}`} * * *`;
  return (unit === 'h' && count === 24) || (unit === 'd' && count === 1) ? '0 0 * * *' : undefined;
}

/** `15min`, `2h`, `1d`, or five cron fields. */
export function parseInterval(text: string): Interval {
  const [, digits, word = ''] = /^([1-9]\d*) ?(m|min|minutes?|h|hours?|d|days?)$/.exec(text.trim().toLowerCase()) ?? [];
  const even = digits && cronOf(Number(digits), word.charAt(0));
  if (even) return { cron: even, short: `${digits}${word.charAt(0)}` };
  const fields = text.trim().split(/\s+/);
  const cron = fields.join(' ');
  if (fields.flatMap((field) => field.split(',')).every((part) => PART.test(part)) && rhythmOf(cron)) return { cron };
  throw new UsageError(
    `${JSON.stringify(text)} is no schedule. Give an interval that divides an hour or a day (15min, 2h, 1d), or five cron fields such as "0 2 * * 1-5".`,
  );
}
