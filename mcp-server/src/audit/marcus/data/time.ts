export const MINUTE = 60_000;

/** Milliseconds since the epoch. Marcus writes UTC, and its older rows leave the offset out. */
export function parseTime(text: unknown): number | undefined {
  if (typeof text !== 'string' || !/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.test(text)) return undefined;
  const iso = text.replace(' ', 'T');
  const time = Date.parse(/(Z|[+-]\d\d:?\d\d)$/.test(iso) ? iso : `${iso}Z`);
  return Number.isNaN(time) ? undefined : time;
}

/** To one decimal. */
export function toMinutes(milliseconds: number): number {
  return Math.round((milliseconds / MINUTE) * 10) / 10;
}
