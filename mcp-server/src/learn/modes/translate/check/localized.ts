import { isExternal, isRelative, splitAddress, withoutLanguage } from '../../../../code/markdown/address.ts';
import { isUsualLanguage } from '../../../generators/languages.ts';
import { isSlip } from './overlap.ts';

function plain(path: string): string {
  return withoutLanguage(path.replace(/^http:/, 'https:').replace(/^\.\//, '')).replace(
    /[._-][a-z]{2}(?:[-_][a-z]{2,4})?(?=\.\w+$)/i,
    '',
  );
}

/** An address or a slug without any part that is a language's tag, as in `@en/shared` or `release-fr`. */
function withoutTags(path: string): string {
  return path.replace(/[._-]?(?<![a-z\d])([a-z]{2})(?:[-_](?:[A-Z]{2}|Han[st]))?(?![a-z\d])/g, (part, tag: string) =>
    isUsualLanguage(tag) ? '' : part,
  );
}

/** The language that another site's address names in its host or in a folder. */
function languageIn(path: string): string | undefined {
  const [, , host = '', ...folders] = path.split('/');
  return isExternal(path) ? [host.split('.')[0] ?? '', ...folders.slice(0, 3)].find(isUsualLanguage) : undefined;
}

/** A page's address without its language or ending: `/fr/guide/`, `/guide.md` and `/guide/index.html` are one route. */
export function routeOf(path: string): string {
  return withoutLanguage(path.replace(/(\/_?index)?\.(mdx?|html)$/, ''));
}

/** One address names the page from further out than the other, as its published address does beside its file. */
function endAlike(was: string, is: string): boolean {
  if (isExternal(was) && isExternal(is)) return false;
  const [short = '', long = ''] = [was, is]
    .map((path) => `/${routeOf(path).replace(/^[./]+/, '')}`)
    .sort((a, b) => a.length - b.length);
  return short !== '/' && long.endsWith(short) && !(isRelative(was) && isRelative(is));
}

/**
 * Whether a changed address seems to be the same page or image, spelled another way or in another language:
 * `/fr/guide`, `fr.example.org/Guide_du_site`, `shot.fr.png`, or a file in place of its published address.
 */
export function isLocalized(sourceUrl: string, targetUrl: string): boolean {
  const [was, is] = [splitAddress(sourceUrl), splitAddress(targetUrl)];
  // An address may carry another one, as a link that opens a notebook does.
  if (was.path === is.path) return sourceUrl.includes('//', 8) && plain(sourceUrl) === plain(targetUrl);
  if (plain(was.path) === plain(is.path) || withoutTags(was.path) === withoutTags(is.path)) return true;
  // The same site in another country.
  const [before = [], after = []] = [was, is].map(
    ({ path }) => /^\w+:\/\/([^/]+?)((?:\.com?)?\.[a-z]+)(\/.*)?$/.exec(path) ?? [],
  );
  const hasCountry = [before[2], after[2]].some((ending) => /\.[a-z]{2}$/.test(ending ?? ''));
  if (hasCountry && before[1] === after[1] && before[3] === after[3]) return true;
  const language = languageIn(is.path);
  return (
    endAlike(was.path, is.path) || (isExternal(was.path) && language !== undefined && language !== languageIn(was.path))
  );
}

const VERSION = /\b([\da-f]{7,}|main|master|latest)\b|[\d.]+/g;

/**
 * Whether an address gave way to another one on purpose, as when a translator picks a page for their readers or the
 * page has moved. One that differs by a letter or two is more likely mistyped, and one that only goes on has caught the
 * words after it.
 */
export function isOtherChoice(was: string, is: string): boolean {
  const [before = '', after = ''] = [was, is].map((path) => plain(path).replace(/\.(png|jpe?g|gif|svg|webp)$/i, ''));
  if (before.replace(VERSION, '') === after.replace(VERSION, '')) return true;
  return after.startsWith(before) ? /^(\/\w[\w.-]{2,})+$/.test(after.slice(before.length)) : !isSlip(before, after);
}
