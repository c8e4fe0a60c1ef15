import { maskSecrets } from '../../../platform/secrets.ts';
import { oneLine, printable, truncate } from '../../../platform/text.ts';

/** An agent's or a board's text, fit to keep: no control characters and no secrets. */
export function cleanText(text: string): string {
  return maskSecrets(printable(text));
}

/** The same, as one short line. */
export function excerpt(text: string, maxLength = 200): string {
  return truncate(oneLine(cleanText(text)), maxLength);
}
