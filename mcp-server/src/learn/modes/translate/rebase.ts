// Mends the addresses that would break because a translation stands in another folder than its source.

import { isRelative, redirect, resolveFrom, splitAddress } from '../../../code/markdown/address.ts';
import { escapeRegExp } from '../../../platform/text.ts';
import type { Mark, Page } from './markdown/page.ts';

/** Paths are absolute. */
interface Places {
  sourcePath: string;
  targetPath: string;
}

export interface Move extends Places {
  /** Where a link to a place among the sources should lead from a translation; undefined if nothing is there. */
  destination(place: string): string | undefined;
  /** An address from the site's root, naming the language if the site needs that. */
  localize(url: string, path: string): string;
  /** The id that a linked page's translation has in place of this one, if it lost it. */
  newId(path: string, id: string): string | undefined;
}

function frontMatterAddresses({ frontMatter }: Page): Mark[] {
  const found: Mark[] = [];
  const visit = (value: unknown): void => {
    if (typeof value === 'object' && value !== null) Object.values(value).forEach(visit);
    else if (typeof value === 'string' && /^\.\.?\//.test(value)) {
      found.push({ kind: 'link', value, line: 1, range: [0, frontMatter?.end ?? 0] });
    }
  };
  visit(frontMatter?.data);
  return found;
}

function mended(url: string, move: Move): string {
  const { path, fragment } = splitAddress(url);
  const destination = isRelative(path) ? move.destination(resolveFrom(move.sourcePath, path)) : undefined;
  const breaks = destination !== undefined && destination !== resolveFrom(move.targetPath, path);
  const rebased = breaks
    ? redirect(url, move.targetPath, destination)
    : /^\/(?!\/)/.test(path)
      ? move.localize(url, path)
      : url;
  const id = path && fragment ? move.newId(path, fragment) : undefined;
  return id ? rebased.replace(/#.*/s, () => `#${id}`) : rebased;
}

/** Where the address itself stands in a link, a definition, a tag or an import: after any words that repeat it. */
function spansOf(text: string, { value, range: [start, end] = [0, 0] }: Mark): [start: number, end: number][] {
  const spellings = [value, value.replaceAll('&', '&amp;'), value.replace(/[()_]/g, '\\$&')];
  const escaped = spellings.map(escapeRegExp).join('|');
  const address = new RegExp(`(?<=\\]\\(\\s*<?|[:=-]\\s*<?|<<<\\s+|["'])(?:${escaped})(?=[\\s)>"'{]|$)`, 'g');
  return [...text.slice(start, end).matchAll(address)].map(({ index, 0: written }) => [
    start + index,
    start + index + written.length,
  ]);
}

function addressesOf(page: Page): Mark[] {
  return [...frontMatterAddresses(page), ...page.links];
}

function replaceAddresses(page: Page, replacements: Map<string, string>): string {
  const edits = new Map<number, [end: number, url: string]>();
  for (const mark of addressesOf(page)) {
    const url = replacements.get(mark.value) ?? mark.value;
    if (url !== mark.value) for (const [start, end] of spansOf(page.text, mark)) edits.set(start, [end, url]);
  }
  let [text, done] = ['', 0];
  for (const [start, [end, url]] of [...edits].sort(([a], [b]) => a - b)) {
    text += page.text.slice(done, start) + url;
    done = end;
  }
  return text + page.text.slice(done);
}

/** The translation's text, with each address that was copied from the source leading where the source's does. */
export function rebaseLinks(source: Page, target: Page, move: Move): string {
  const urls = new Set(addressesOf(source).map(({ value }) => value));
  const wanted = new Map([...urls].map((url) => [url, mended(url, move)]));
  // A link that was led back to a source follows that page, once it is translated too.
  for (const [url, form] of [...wanted]) {
    const { path } = splitAddress(url);
    const place = resolveFrom(move.sourcePath, path);
    if (!isRelative(path) || (move.destination(place) ?? place) === place) continue;
    const toSource = redirect(url, move.targetPath, place);
    if (!wanted.has(toSource)) wanted.set(toSource, form);
  }
  // One address may be both a copy of the source's and the mended form of another. Once all are mended, stop.
  const mendedForms = new Set(wanted.values());
  const isMended = addressesOf(target).every(({ value }) => mendedForms.has(value) || !wanted.has(value));
  return isMended ? target.text : replaceAddresses(target, wanted);
}

/** A translation that moves with its source: what was rebased for the old place is rebased for the new. */
export function carryLinks(source: Page, target: Page, from: Places, to: Places): string {
  const rebased = (url: string, { sourcePath, targetPath }: Places): string =>
    redirect(url, targetPath, resolveFrom(sourcePath, splitAddress(url).path));
  const urls = addressesOf(source).flatMap(({ value }) => (isRelative(splitAddress(value).path) ? value : []));
  return replaceAddresses(target, new Map(urls.map((url) => [rebased(url, from), rebased(url, to)])));
}
