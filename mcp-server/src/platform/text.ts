import { stripVTControlCharacters } from 'node:util';

export function toLf(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function countBreaks(text: string, from = 0, to = text.length): number {
  let lines = 0;
  for (let at = from; at < to; at++) if (text.charCodeAt(at) === 10) lines++;
  return lines;
}

/** The line, counted from 1, that holds this place. */
export function lineAt(text: string, index: number): number {
  return countBreaks(text, 0, index) + 1;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Drops terminal escapes and every control character but tab and line feed. */
export function printable(text: string): string {
  if (!/[^\t\n -~\xa0-\uffff]/.test(text)) return text;
  return toLf(stripVTControlCharacters(text)).replace(/[^\t\n -~\xa0-\uffff]/g, '');
}

/** A part of a string keeps the whole of it in memory, and a copy does not. */
export function copyOf(text: string): string {
  return Buffer.from(text).toString();
}

export function truncate(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** `toLocaleString` first loads its locale data, which a short command would feel. */
export function withCommas(value: number): string {
  return Number.isSafeInteger(value) ? String(value).replace(/\B(?=(\d{3})+$)/g, ',') : value.toLocaleString('en-US');
}

export function plural(count: number, noun: string, pluralNoun = `${noun}s`): string {
  return `${withCommas(count)} ${count === 1 ? noun : pluralNoun}`;
}

/** `single_author_product` as `single author product`. */
export function words(key: string): string {
  return key.replaceAll('_', ' ');
}

/** `a, b, c and 4 more`. */
export function someOf(names: string[], limit = 5): string {
  const more = names.length - limit;
  return more > 0 ? `${names.slice(0, limit).join(', ')} and ${more} more` : names.join(', ');
}

/** UTC to the second: `2026-01-31T09:30:00Z`. */
export function timestamp(date: Date = new Date()): string {
  return `${date.toISOString().slice(0, -5)}Z`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** A link's `%20` and the like decoded; a link that is not validly encoded stays as it is. */
export function decodeLink(link: string): string {
  try {
    return decodeURIComponent(link);
  } catch {
    return link;
  }
}

/** The lines, counted from 1, on which an unresolved merge conflict opens or closes. */
export function conflictMarkerLines(text: string): number[] {
  if (!/<{7}|>{7}/.test(text)) return [];
  return text.split('\n').flatMap((line, at) => (/^(?:<{7}|>{7})(?:\s|$)/.test(line) ? at + 1 : []));
}
