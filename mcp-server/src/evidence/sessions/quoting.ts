import { timestamp, truncate } from '../../platform/text.ts';
import { outputMasker } from '../output.ts';

let mask: ((text: string) => string) | undefined;

/** A transcript's text, masked and shortened. It is a copy, since a slice would keep its whole record in memory. */
export function quoted(text: string, length: number): string {
  mask ??= outputMasker();
  const masked = mask(text.trim().slice(0, length + 600));
  return Buffer.from(truncate(masked, length)).toString();
}

/** Null for a record that had no time. */
export function timeOf(at: number): string | null {
  return at > 0 ? timestamp(new Date(at)) : null;
}
