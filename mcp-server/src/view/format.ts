import { withCommas } from '../platform/text.ts';

export const UNKNOWN = '?';

/** `1,134` */
export function number(value: number | null): string {
  return value === null ? UNKNOWN : withCommas(Math.round(value));
}

export function signed(value: number | null): string {
  return value !== null && value > 0 ? `+${number(value)}` : number(value);
}

export function compact(value: number | null): string {
  if (value === null || value < 10_000) return number(value);
  const [size, suffix] = value >= 999.5e6 ? [1e9, 'B'] : value >= 999.5e3 ? [1e6, 'M'] : [1e3, 'k'];
  return `${Number((value / size).toPrecision(3))}${suffix}`;
}

export function dollars(value: number | null): string {
  if (value === null) return 'unpriced';
  if (value > 0 && value < 0.01) return value < 0.00005 ? '<$0.0001' : `$${value.toFixed(4)}`;
  return `$${value.toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ',')}`;
}

/** Money where it is known, and otherwise the tokens. */
export function spend(costUsd: number | null, tokens: number | null): string {
  return costUsd === null ? `${compact(tokens)} tokens (unpriced)` : dollars(costUsd);
}

const twoDigits = (value: number): string => String(value).padStart(2, '0');

function split(seconds: number): [hours: number, minutes: number, seconds: number] {
  const whole = Math.round(seconds);
  return [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
}

/** `01:02:14` */
export function clock(seconds: number | null): string {
  return seconds === null ? UNKNOWN : split(seconds).map(twoDigits).join(':');
}

/** `2m14s` */
export function duration(seconds: number | null): string {
  if (seconds === null) return UNKNOWN;
  const [hours, minutes, rest] = split(seconds);
  if (hours > 0) return `${hours}h${twoDigits(minutes)}m`;
  return minutes > 0 ? `${minutes}m${twoDigits(rest)}s` : `${rest}s`;
}

/** `20s`, `30m`, `2h`, `4d` */
export function interval(seconds: number): string {
  const [size, unit] =
    seconds >= 86_400 ? [86_400, 'd'] : seconds >= 3600 ? [3600, 'h'] : seconds >= 60 ? [60, 'm'] : [1, 's'];
  return `${Number((seconds / size).toFixed(1))}${unit}`;
}

export function span(first: number, last: number): string {
  return first === last ? `iter ${first}` : `iters ${first}–${last}`;
}

/** A loop's own measure, with all the digits that it is likely to have. */
export function measured(value: number): string {
  return Number.isInteger(value) ? withCommas(value) : String(Number(value.toPrecision(8)));
}
