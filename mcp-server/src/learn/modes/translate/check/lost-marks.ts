// Whether a link, a tag or a span of code that left its place may still be on the page, or was changed on purpose.

import { splitAddress } from '../../../../code/markdown/address.ts';
import type { Mark, Page } from '../markdown/page.ts';
import { holdsWord } from './inline-code.ts';
import { isNeeded, nameOf } from './markup-losses.ts';
import { overlap } from './overlap.ts';
import { namesIn, type PageTally } from './page-tally.ts';
import { keyOf } from './traits.ts';

/** `replacement` is the mark that seems to stand in its place. */
export function excusesMark(page: PageTally, mark: Mark, replacement?: Mark): boolean {
  if (mark.kind === 'script' && mark.value.startsWith('import ')) return !usesUnimported(page, mark.value);
  if (!replacement) return holdsMark(page, mark);
  if (
    mark.kind === 'code' &&
    (page.renames.isDeliberate(mark.value, replacement.value) || isSplit(page, mark, replacement))
  )
    return true;
  if (mark.kind === 'link' && isReordered(page, mark, replacement)) return true;
  if (isChange(page, mark, replacement)) return false;
  return holdsMark(page, mark) || (mark.kind === 'code' && !isParallel(page, mark));
}

/** One span became two, as an option and its value do. */
function isSplit(page: PageTally, was: Mark, is: Mark): boolean {
  const rest = was.value.replace(is.value, '').trim();
  return rest !== was.value && page.sectionOf(was.line).text.includes(`\`${rest}\``);
}

/** Whether the one really took the other's place, and is not just something else that stands nearby. */
function isChange(page: PageTally, was: Mark, is: Mark): boolean {
  if (is.kind === 'link' && is.value.startsWith('#') && !page.target.anchors.has(splitAddress(is.value).fragment))
    return true;
  const isNew = !page.traits.source.has(keyOf(is));
  if (was.kind === 'tag' || was.kind === 'expression') {
    const isPlainHtml = is.kind === 'tag' && !/^\/?[A-Z]/.test(nameOf(is));
    if (nameOf(was) !== nameOf(is))
      return !isPlainHtml && isParallel(page, was) && page.elements[0].count(nameOf(is)) === 0;
  }
  return isParallel(page, was) || (isNew && overlap(was.value, is.value) >= 0.75);
}

function isParallel(page: PageTally, { line }: Mark): boolean {
  return page.sectionOf(line).strays === 0;
}

export function holdsMark(page: PageTally, mark: Mark): boolean {
  const { kind, value, line } = mark;
  const section = page.sectionOf(line);
  if (page.keeps(keyOf(mark), line)) return true;
  if (nameOf(mark) === 'pre' && section.spareCode > 0) return true;
  if (kind === 'tag' || kind === 'expression') {
    // What a tag would have filled in may be written out in its place.
    const isWrittenOut = section.added > 0 && !page.wraps(nameOf(mark));
    return isWrittenOut || isTakenOut(page, mark) || !isNeeded(mark, ...page.elements, page.target.dialect === 'mdx');
  }
  if (kind === 'link' && isLinkReplaced(page, mark)) return true;
  // An import is needed only by what uses it, and a style or a computed attribute shows nothing by itself.
  if (kind === 'script') return !usesUnimported(page, value);
  if (kind === 'link' && /(from|import) ['"]$/.test(page.source.text.split(value, 1)[0]?.slice(-8) ?? '')) return true;
  // Only some sites make a link of a bare www name.
  if (value.startsWith('http://www.') && !page.source.text.includes(value)) return true;
  // The words of a link may be a name in one language and a title in the other.
  if (kind === 'code' && (page.source.text.includes(`[\`${value}\`](`) || page.renames.mayBeWords(value))) return true;
  const names = kind === 'code' ? namesIn(value.replace(/<[\w -]+>/g, '')) : [];
  return (names.length > 0 && names.every((name) => page.names.has(name))) || holdsWord(section.text, value);
}

/** The page still links there, or the section was rewritten and links somewhere new. */
function isLinkReplaced(page: PageTally, mark: Mark): boolean {
  const section = page.sectionOf(mark.line);
  if (page.isOnlyLoss ? section.text.includes(`(${mark.value})`) : stillLinks(page, mark)) return true;
  return section.added > 0 && section.gains('link');
}

function stillLinks(page: PageTally, mark: Mark): boolean {
  return page.addresses.has(mark.value) || (!mark.value.includes('#') && page.traits.target.has(keyOf(mark)));
}

/** The items of a list of links may stand in another order. */
function isReordered(page: PageTally, was: Mark, is: Mark): boolean {
  return page.departs && stillLinks(page, was) && page.source.links.some(({ value }) => value === is.value);
}

/** A bare component that went with its import, as a notice to the source's editors does. What it shows is not known. */
function isTakenOut(page: PageTally, { value }: Mark): boolean {
  const name = /^<([A-Z]\w*)>$/.exec(value)?.[1];
  return name !== undefined && imports(page.source, name) && !imports(page.target, name);
}

function usesUnimported(page: PageTally, script: string): boolean {
  const names = [...script.matchAll(/\bimport ([\w\s{},]+) from/g)].flatMap(([, list]) => list?.match(/\w+/g) ?? []);
  return names.some((name) => page.elements[1].count(name) > 0 && !imports(page.target, name));
}

function imports({ text }: Page, name: string): boolean {
  return new RegExp(`\\bimport [\\w\\s{},]*\\b${name}\\b`).test(text);
}
