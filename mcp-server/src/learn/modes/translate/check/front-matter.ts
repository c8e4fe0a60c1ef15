import { isExternal } from '../../../../code/markdown/address.ts';
import { newBlock, type Page } from '../markdown/page.ts';
import { isLocalized } from './localized.ts';
import { quote, type Report } from './problem.ts';
import type { Match } from './structure.ts';

type KeyPath = (string | number)[];

const WORDS = /(title|description|label|text|summary|excerpt|caption|tagline|details|keywords|tags|alt|name)$/i;
const LANGUAGE = /^(lang|language|locale|dir)$/i;
const FIXED = /^(slug|id|uid|permalink|aliases|layout|template|type|icon|date|authors?|redirect_from)$/i;

/** Each language has its own list for the spelling checker. */
const SPELLING = /spell|^vale/i;
const IMAGE = /\.(png|jpe?g|gif|svg|webp|avif)$/i;
/** Old addresses belong to the source's language. */
const OLD_ADDRESSES = /^(aliases|redirect\w*)$/;
/** A translation with fewer pages has other neighbours. */
const NEIGHBOUR = /next|prev/i;
/** Menus fall back on the title. */
const SHORT_TITLE = /^(linkTitle|sidebar|sidebar_label|sidebarTitle)$/i;
const WORD_LIST = /(keywords|tags|categories)$/i;
/** The site builds something else if one of these changes. */
const ROUTING = /^(slug|id|uid|permalink|url|layout|template|type|draft)$/i;

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !(value instanceof Date);
}

function holdsWords(key: string, value: string): boolean {
  if (FIXED.test(key) || /^(\.{0,2}\/|https?:)/.test(value)) return false;
  return WORDS.test(key) || /\p{L} \p{L}|[^\p{ASCII}]|^\p{Lu}\p{Ll}+$/u.test(value);
}

/** A list of terms may be translated, and may as rightly stay. */
function isProse(key: string, value: string): boolean {
  return !WORD_LIST.test(key) && (WORDS.test(key) || /^[^\p{Ll}]|[.!?]$/u.test(value));
}

/** Whether readers would miss the value. */
function holdsText(key: string, value: unknown): boolean {
  if (isRecord(value))
    return Object.entries(value).some(([inner, each]) => holdsText(Array.isArray(value) ? key : inner, each));
  return typeof value === 'string' && (IMAGE.test(value) || (holdsWords(key, value) && isProse(key, value)));
}

/** The same keys, and the same values except those that hold words. Returns those, to be checked as prose. */
export function checkFrontMatter(
  { frontMatter: source, sections: sourceSections }: Page,
  { frontMatter: target, sections }: Page,
  sameAddress: (source: string, target: string) => boolean,
  report: Report,
): Match[] {
  const words: Match[] = [];
  const gainsTitle = sections[1]?.shape === 'level 1' && sourceSections[1]?.shape !== 'level 1';
  const compare = (was: unknown, is: unknown, path: KeyPath): void => {
    const lines = { line: target?.lineOf(path) ?? 1, sourceLine: source?.lineOf(path) ?? 1 };
    const name = quote(path.join('.'));
    const key = String(path.findLast((step) => typeof step === 'string'));
    if (SPELLING.test(key)) return;
    if (is === undefined) {
      // A site takes a page's title from its first heading and its id from its file's name, and it publishes the page.
      const hasDefault = SHORT_TITLE.test(key) || key === 'id' || key === 'draft' || (name === '"title"' && gainsTitle);
      // Some sites read keys in any letter case.
      const isRespelled = Object.keys(target?.data ?? {}).some(
        (each) => quote(each.toLowerCase()) === name.toLowerCase(),
      );
      const isMild = hasDefault || isRespelled || !(ROUTING.test(key) || holdsText(key, was));
      report(
        'front-matter',
        lines,
        `The key ${name} is missing. Keys are never translated.`,
        isMild ? 'warning' : 'error',
        { key: name },
      );
    } else if (was === undefined) {
      report(
        'front-matter',
        lines,
        `The key ${name} is not in the source.`,
        key === 'draft' && is === true ? 'error' : 'warning',
      );
    } else if (isRecord(was) && isRecord(is) && Array.isArray(was) === Array.isArray(is)) {
      for (const step of new Set([...Object.keys(was), ...Object.keys(is)])) {
        compare(own(was, step), own(is, step), [...path, Array.isArray(was) ? Number(step) : step]);
      }
    } else if (typeof was === 'string' && typeof is === 'string' && holdsWords(key, was)) {
      if (!isProse(key, was)) return;
      words.push([
        { ...newBlock('cell', lines.sourceLine, 'front matter'), prose: was },
        { ...newBlock('cell', lines.line), prose: is },
      ]);
    } else if (JSON.stringify(was) !== JSON.stringify(is) && !LANGUAGE.test(key)) {
      if (typeof was === 'string' && typeof is === 'string' && !FIXED.test(key) && sameAddress(was, is)) return;
      const [before, after] = [was, is].map((value) =>
        quote(typeof value === 'string' ? value : JSON.stringify(value)),
      );
      const isAddress =
        /^\S*(\/\S*|\.[a-z]\w+)$/.test(String(was)) &&
        ![OLD_ADDRESSES, NEIGHBOUR].some((free) => free.test(String(path[0])));
      const isGrave =
        !(key === 'draft' && is === false) &&
        (ROUTING.test(key) ||
          typeof was !== typeof is ||
          (isAddress && !isExternal(String(is)) && !isExternal(String(was)))) &&
        !isLocalized(String(was), String(is));
      const advice = typeof was === 'string' && holdsWords(key, was) ? 'Quote the text.' : "Keep the source's value.";
      report(
        'front-matter',
        lines,
        `The value of ${name}, ${before}, became ${after}. ${advice}`,
        isGrave ? 'error' : 'warning',
        { key: name },
      );
    }
  };
  compare(source?.data ?? {}, target?.data ?? {}, []);
  return words;
}

function own(record: Record<string, unknown>, key: string): unknown {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}
