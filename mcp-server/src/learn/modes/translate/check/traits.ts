// What survives translation, and so shows which block stands for which, and whether it is still on the page.
import { isExternal, splitAddress } from '../../../../code/markdown/address.ts';
import type { Block, Mark } from '../markdown/page.ts';
import { routeOf } from './localized.ts';

/** What an address leads to, however it is spelled, rebased or localized: its site and its last name. */
export function destinationOf(url: string): string {
  const { path } = splitAddress(url);
  const steps = routeOf(path).split('/');
  return path === '' ? '#' : `${isExternal(path) ? steps[2] : ''}/${steps.at(-1)}`;
}

/** Marks with the same key do the same job. A footnote's name is free. */
export function keyOf({ kind, value }: Mark): string {
  if (kind === 'link' || kind === 'image') return `${kind} ${destinationOf(value)}`;
  return kind === 'footnote' ? kind : `${kind} ${value}`;
}

/** The lines of code that say something, without their prompts and spacing. */
export function codeLines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.replace(/^[\s>]*(\$ )?|\s+/g, ''))
    .filter((line) => /\w\w/.test(line));
}

/** The block's own code, addresses and tags. */
export function traitsOf({ marks, code }: Block): string[] {
  return [...marks.filter(({ value }) => value).map(keyOf), ...(code ? codeLines(code.text) : [])];
}

/** The numbers and the starts of Latin words, of which names and related words are the same in a translation. */
export function stemsIn(text: string): string[] {
  return (text.toLowerCase().match(/\d+|[a-z]\w{2,}/g) ?? []).map((word) =>
    word.includes('_') ? word : word.slice(0, 6),
  );
}

/** The stems of the block's own words and code. */
export function stemsOf({ prose, code, marks }: Block): string[] {
  return stemsIn([prose, code?.text, ...marks.map(({ kind, value }) => (kind === 'code' ? value : ''))].join(' '));
}
