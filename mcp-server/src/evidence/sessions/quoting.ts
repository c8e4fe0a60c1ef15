import { copyOf, timestamp, truncate } from '../../platform/text.ts';
import { outputMasker } from '../output.ts';

const MOST_KNOWN = 2000;
/** Texts that hold no secret. The same commands and summaries come again and again, and then share one copy. */
const known = new Map<string, string>();
let mask: ((text: string) => string) | undefined;

/** A transcript's text, masked and shortened. */
export function quoted(text: string, length: number): string {
  mask ??= outputMasker();
  const start = text.trim().slice(0, length + 600);
  const masked = known.get(start) ?? copyOf(mask(start));
  if (known.size >= MOST_KNOWN) known.clear();
  if (masked === start) known.set(masked, masked);
  return masked.length > length ? truncate(masked, length) : masked;
}

/** Null for a record that had no time. */
export function timeOf(at: number): string | null {
  return at > 0 ? timestamp(new Date(at)) : null;
}
