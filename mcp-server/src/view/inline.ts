import { printable } from '../platform/text.ts';

export type Tone = 'accent' | 'good' | 'warn' | 'bad' | 'muted';

/** A small bar that covers `from` (by default 0) to `meter`, both between 0 and 1. As text it has `width` columns. */
export interface Meter {
  meter: number;
  from?: number;
  tone?: Tone;
  width?: number;
}

/** Text within a block. Absent parts are left out. */
export type Inline =
  | string
  | number
  | false
  | null
  | undefined
  | { code: string }
  | { strong: string }
  /** Coloured, where the format has colour. */
  | { text: string; tone: Tone }
  | { badge: string; tone: Tone }
  /** `to` is a web address, a relative path or `#id`. With any other, the link is plain text. */
  | { link: string; to: string }
  | Meter
  | Inline[];

export type Part = Exclude<Inline, Inline[] | number | false | null | undefined>;

export function partsOf(inline: Inline): Part[] {
  if (Array.isArray(inline)) return inline.flatMap(partsOf);
  if (inline === false || inline === null || inline === undefined) return [];
  if (typeof inline !== 'object') return [String(inline)];
  const isUnsafe = 'link' in inline && !/^(https?:\/\/|#|(?![\s\p{Cc}/\\])[^:]*$)/iu.test(inline.to);
  return [isUnsafe ? inline.link : inline];
}

export function fraction(value: number): number {
  return Math.min(1, Math.max(0, value || 0));
}

function meterText({ meter, from = 0, tone, width = 16 }: Meter): string {
  const start = Math.min(width - 1, Math.round(fraction(from) * width));
  const eighths = meter > 0 ? Math.max(1, Math.round((fraction(meter) * width - start) * 8)) : 0;
  const bar =
    tone === 'muted'
      ? '░'.repeat(Math.ceil(eighths / 8))
      : '█'.repeat(eighths >> 3) + ' ▏▎▍▌▋▊▉'.charAt(eighths % 8).trim();
  // No-break spaces keep the bar in its place when the text around it is trimmed or wrapped.
  return '\u00a0'.repeat(start) + bar;
}

export function textOf(part: Part): string {
  if (typeof part === 'string') return printable(part);
  if ('meter' in part) return meterText(part);
  if ('code' in part) return printable(part.code);
  if ('strong' in part) return printable(part.strong);
  if ('link' in part) return printable(part.link);
  return printable('badge' in part ? part.badge : part.text);
}

export function plainText(inline: Inline): string {
  return partsOf(inline).map(textOf).join('');
}

/** A sentence in which backticks mark code. No other markup is honoured. */
export function prose(text: string): Inline {
  return text.split(/(?<!`)`([^`\n]+)`(?!`)/).map((part, index) => (index % 2 ? { code: part } : part));
}

export function joined(items: Inline[], separator = ', '): Inline {
  return items.map((item, index) => [index > 0 && separator, item]);
}
