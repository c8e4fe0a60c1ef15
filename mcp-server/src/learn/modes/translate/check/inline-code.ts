// Which changes to inline code leave a reader with nothing wrong to type.
import { escapeRegExp } from '../../../../platform/text.ts';
import { isUsualLanguage } from '../../../generators/languages.ts';
import type { Block } from '../markdown/page.ts';

const PLACEHOLDER = /<[\p{L}][^<>]*[ _-][^<>]*>|\{[\p{L} _-]+\}|(?<=\/)[A-Z][A-Z_]{3,}(?=\/)/gu;

function holdsWord(text: string, word: string): boolean {
  const loose = escapeRegExp(word.replace(/(?<=\w{3})s$/, '')).replaceAll(' ', '\\s*');
  return new RegExp(`(?<![A-Za-z0-9_-])${loose}s?(?![A-Za-z0-9_-])`, 'i').test(text);
}

/** It stands as plain words, or inside a longer span. `is` is the span that took its place, if any. */
export function isStillThere(was: string, is: string | undefined, target: Block): boolean {
  const spans = is === undefined ? target.marks.filter(({ kind }) => kind === 'code') : [];
  return [target.prose, ...spans.map(({ value }) => value)].some((text) => holdsWord(text, was));
}

/** A span without its quotes, its spacing, a plural, and what a reader fills in. */
function essence(code: string): string {
  return code
    .replace(PLACEHOLDER, '…')
    .replace(/(?<=^|[/.'"])[a-z]{2}(?=[/.'"]|$)/g, (word) => (isUsualLanguage(word) ? '…' : word))
    .replace(/^['"]|['".,:;]$|\s|(?<=\w{3})s$/g, '');
}

/** The span is a phrase, such as a label or an example, or differs only in what `essence` leaves out. */
export function isReworded(was: string, is: string | undefined): boolean {
  if (is === undefined) return false;
  const isCommand = /(^|\s)--?\w|[=(]/.test(was);
  const isPhrase =
    /(^|[\s['"])\p{Lu}\p{Ll}+ \p{L}/u.test(was) || (/\p{L} \p{L}/u.test(was) && /[^\p{ASCII}]/u.test(is));
  return (isPhrase && !isCommand) || essence(was) === essence(is);
}
