import { isExternal, isRelative, splitAddress, withoutLanguage } from '../../../../code/markdown/address.ts';
import { isUsualLanguage } from '../../../generators/languages.ts';

function plain(path: string): string {
  return withoutLanguage(path.replace(/^http:/, 'https:')).replace(/[._-][a-z]{2}(?:[-_][a-z]{2,4})?(?=\.\w+$)/i, '');
}

/** The language that another site's address names in its host or its first folder. */
function languageIn(path: string): string | undefined {
  return /^https?:\/\/([^./]+)[^/]*\/?([^/]*)/.exec(path)?.slice(1).find(isUsualLanguage);
}

function lastSteps(path: string): string {
  return path
    .replace(/(\.mdx?|\/)$/, '')
    .split('/')
    .slice(-2)
    .join('/');
}

/**
 * Whether a changed address seems to be the same page or image, spelled another way or in another language:
 * `/fr/guide`, `fr.example.org/Guide_du_site`, `shot.fr.png`, or a file in place of its published address.
 */
export function isLocalized(sourceUrl: string, targetUrl: string): boolean {
  const [was, is] = [splitAddress(sourceUrl).path, splitAddress(targetUrl).path];
  if (was === is) return false;
  if (plain(was) === plain(is)) return true;
  if (!isExternal(was)) return false;
  return isRelative(is)
    ? lastSteps(was) === lastSteps(is)
    : languageIn(is) !== undefined && languageIn(is) !== languageIn(was);
}
