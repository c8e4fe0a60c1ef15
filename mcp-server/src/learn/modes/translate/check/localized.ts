import { isExternal, isRelative, splitAddress, withoutLanguage } from '../../../../code/markdown/address.ts';
import { isUsualLanguage } from '../../../generators/languages.ts';
import { overlap } from './overlap.ts';

function plain(path: string): string {
  return withoutLanguage(path.replace(/^http:/, 'https:')).replace(/[._-][a-z]{2}(?:[-_][a-z]{2,4})?(?=\.\w+$)/i, '');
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
  if (was.path === is.path) return false;
  if (plain(was.path) === plain(is.path)) return true;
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
 * page has moved. One that differs in one similar step is more likely mistyped, or has caught the words after it.
 */
export function isOtherChoice(was: string, is: string): boolean {
  const [before = '', after = ''] = [was, is].map((path) => plain(path).replace(/\.(png|jpe?g|gif|svg|webp)$/i, ''));
  if (before.replace(VERSION, '') === after.replace(VERSION, '')) return true;
  const [steps, others] = [before.split('/'), after.split('/')];
  const stem = (step: string): string => step.replace(/\.\w+$/, '');
  const changed = steps.flatMap((step, at) => (step === others[at] ? [] : overlap(stem(step), stem(others[at] ?? ''))));
  if (after.startsWith(before)) return false;
  return steps.length !== others.length || changed.length > 1 || (changed[0] ?? 0) < 0.3;
}
