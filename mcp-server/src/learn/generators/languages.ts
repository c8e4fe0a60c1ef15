// Language tags as they appear in the names of files and folders.

const TAG = /^([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|\d{3}))?$/i;

/** Languages that sites are often translated into. Tags that are common folder names too, as `os` and `ml`, are left out. */
const USUAL = new Set(
  'ar az bg bn ca cs da de el en es et fa fi fr he hi hr hu id it ja ko lt lv nb nl no pl pt ro ru sk sl sr sv th tr uk ur vi zh'.split(
    ' ',
  ),
);

function isLanguageTag(text: string): boolean {
  return TAG.test(text);
}

export function isUsualLanguage(text: string): boolean {
  return USUAL.has(TAG.exec(text)?.[1]?.toLowerCase() ?? '');
}

export function sameLanguage(a: string, b: string): boolean {
  return a.toLowerCase().replaceAll('_', '-') === b.toLowerCase().replaceAll('_', '-');
}

/** The English name of a tag, if it is a language's. */
export function nameOfLanguage(tag: string): string | undefined {
  if (!isLanguageTag(tag)) return undefined;
  return new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(tag.replaceAll('_', '-'));
}

/** The tag for a tag or an English name, in the spelling of `known` where that has it. */
export function tagOf(language: string, known: string[]): string | undefined {
  const isMeant = (tag: string): boolean =>
    sameLanguage(tag, language) || sameLanguage(nameOfLanguage(tag) ?? '', language);
  return [...known, ...USUAL].find(isMeant) ?? (isLanguageTag(language) ? language : undefined);
}

/** `fr,de` or `fr, de`, each language once. */
export function splitLanguages(list: string): string[] {
  const all = list
    .split(',')
    .map((language) => language.trim())
    .filter(Boolean);
  return all.filter((language, at) => all.findIndex((other) => sameLanguage(language, other)) === at);
}
