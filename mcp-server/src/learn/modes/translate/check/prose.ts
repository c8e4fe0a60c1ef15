// Whether the words were translated, and all of them. Meaning is for the master to judge.

import { groupBy } from '../../../../platform/collections.ts';
import { sum } from '../../../../platform/numbers.ts';
import { oneLine } from '../../../../platform/text.ts';
import { type Block, flatten, LINK_END, type Mark, readable } from '../markdown/page.ts';
import { type Lines, quote, type Report, type Severity } from './problem.ts';
import type { Match } from './structure.ts';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;
const WITHOUT_FULL_STOPS = /[\p{sc=Thai}\p{sc=Lao}]/u;
const STOPS = '.!?:;；。．！？：…؟۔।॥։።။។';
const ENDS_SENTENCE = new RegExp(`[${STOPS}][\\s\\p{Pe}\\p{Pf}"'*_\\uFFFB\\p{So}]*$`, 'u');
const ENDS_IN_MARK = /[\uFFFB\uFFFC]\p{P}?$/u;
const SENTENCE_BREAK = /(?<=[.!?؟۔।])\s+(?!\p{Ll})|(?<=[。．！？])/u;
/** Quoted words and the words of an outside link are often a message, a label or a title, rightly left as they are. */
const CITED = /\uFFF9[^\uFFFB]*\uFFFB|"[^"]*"|“[^”]*”/g;
/** Some sites embed a file with a line such as `[html src="a.html"]`. */
const DIRECTIVE = /^\[[^[\]]*="[^[\]]*\]$/gm;
const PLAIN_WORD = /(?<![\p{L}\p{N}_./@#$-])[\p{Ll}\p{Lo}\p{M}]{2,}(?![\p{L}\p{N}_/(-]|\.\p{L})/gu;
const ANY_WORD = /(?<![\p{L}\p{N}_./@#$-])(?:\p{Lu}?\p{Ll}{3,}|\p{Lo}{2,})(?![\p{L}\p{N}_/]|\.\p{L})/gu;

/** Roughly the letters that the same words would take in English. */
export function weight(prose: string): number {
  let total = 0;
  for (let index = 0; index < prose.length; index++) {
    const code = prose.charCodeAt(index);
    if (code <= 0x20 || code >= 0xfff9) continue;
    if (code >= 0x3400 && code <= 0x9fff) total += 2.6;
    else if (code >= 0xac00 && code <= 0xd7af) total += 2;
    else total += 1;
  }
  return total;
}

/** Words of ordinary language, as opposed to names, identifiers and numbers. */
function plainWords(prose: string): number {
  const text = prose.replace(CITED, ' ');
  return (text.replace(UNSPACED, ' ').match(PLAIN_WORD)?.length ?? 0) + (text.match(UNSPACED)?.length ?? 0) / 2;
}

export function sentences(prose: string): string[] {
  return prose.split(SENTENCE_BREAK).filter((sentence) => /\p{L}/u.test(sentence));
}

/** The words that were left in the source's language, if any. */
function leftAsItWas(source: string, target: string): string | undefined {
  if (source === target) return plainWords(source) >= (ENDS_SENTENCE.test(source) ? 2 : 3) ? source : undefined;
  return sentences(source).find((sentence) => target.includes(sentence) && plainWords(sentence) >= 5);
}

/** The words that the source writes in lower case and that its translated passages do without, so they are no names. */
function ordinaryWords(matches: Match[]): Set<string> {
  const translated = matches.filter(([source, target]) => source.prose !== target.prose);
  const borrowed = new Set(translated.flatMap(([, { prose }]) => prose.toLowerCase().match(ANY_WORD) ?? []));
  return new Set(
    translated.flatMap(([{ prose }]) => prose.match(PLAIN_WORD) ?? []).filter((word) => !borrowed.has(word)),
  );
}

/** Whether text in capitals, such as a table's header or a list of pages, is mostly made of ordinary words. */
function isOrdinary(text: string, ordinary: Set<string>): boolean {
  const words = new Set(text.replace(CITED, ' ').toLowerCase().match(ANY_WORD));
  const known = [...words].filter((word) => ordinary.has(word)).length;
  return known >= 2 && known >= words.size / 2;
}

/** How much longer than its source this translation usually is. On a short page, `assumed` outweighs its passages. */
export function usualGrowth(matches: Match[], assumed: number): number {
  const ratios = matches
    .filter(([source]) => source.prose.length >= 60)
    .map(([source, target]) => weight(target.prose) / weight(source.prose))
    .concat(assumed, assumed)
    .sort((a, b) => a - b);
  return Math.min(1.5, Math.max(0.6, ratios[ratios.length >> 1] || 0));
}

function leavesBracketOpen(text: string): boolean {
  return text.split(/[(（]/).length > text.split(/[)）]/).length;
}

/**
 * Length is only a sign. Where a translation is but somewhat short, or is a list item or a cell, which many languages
 * write as a bare label, or describes an image, the sign is too weak for an error.
 */
function cutOff(source: string, target: string, growth: number, block: Block): [cause: string, Severity] | undefined {
  const size = weight(source);
  if (!/[\p{L}\p{N}\uFFFC]/u.test(target)) {
    // An admonition with no title of its own shows the site's.
    return /\p{L}/u.test(source)
      ? ['its words are gone', block.kind === 'admonition' ? 'warning' : 'error']
      : undefined;
  }
  const share = weight(target) / (size * growth);
  const length = `it has about ${Math.round(share * 100)}% of the expected length`;
  const isLabel = block.kind !== 'paragraph' || block.inList;
  const describesImage = block.marks.some(({ kind }) => kind === 'image');
  const keepsLink = source.includes(LINK_END) && target.includes(LINK_END);
  // A description or a short cell may be put more briefly, and so may a sentence that points to a link or a name.
  const isBrief =
    block.shape === 'front matter' ||
    (size < 100 && (block.kind === 'cell' || keepsLink || (ENDS_IN_MARK.test(source) && ENDS_IN_MARK.test(target))));
  const errorBelow = (limit: number): Severity => (share < limit && !describesImage && !isBrief ? 'error' : 'warning');
  const stopsEarly = ENDS_SENTENCE.test(source) && !ENDS_SENTENCE.test(target) && !WITHOUT_FULL_STOPS.test(target);
  const hasFewer = sentences(target).length < sentences(source).length;
  if (size >= 60 && share < 0.4) return [length, errorBelow(hasFewer || stopsEarly ? 0.4 : size < 120 ? 0.15 : 0.3)];
  if (block.kind === 'heading' || WITHOUT_FULL_STOPS.test(target)) return undefined;
  // A short sentence often becomes a label, with no full stop.
  if (size >= 20 && share < (size < 30 ? 0.45 : size < 60 ? 0.7 : 0.75) && stopsEarly) {
    return [
      `it stops in mid-sentence, and ${length}`,
      errorBelow(size >= 100 && hasFewer ? 0.6 : isLabel && size < 100 ? 0.25 : 0.55),
    ];
  }
  if (size >= 60 && share < 0.66 && hasFewer)
    return [`it has fewer sentences, and ${length}`, errorBelow(size >= 80 ? 0.4 : 0)];
  if (share < 0.8 && leavesBracketOpen(target) && !leavesBracketOpen(source))
    return [`it leaves a bracket open, and ${length}`, 'warning'];
  if (size >= 40 && share < 0.58 && !ENDS_SENTENCE.test(target)) return [length, 'warning'];
  return undefined;
}

/** The code that only the translation has, which may be some of the source's words. */
function setAsCode(source: Block, target: Block): string {
  const isNew = ({ kind, value }: Mark): boolean =>
    kind === 'code' && !source.marks.some((mark) => mark.value === value);
  return target.marks
    .filter(isNew)
    .map(({ value }) => value)
    .join('');
}

function allProse(block: Block): string {
  return `${block.prose}\n${block.children.map(allProse).join('\n')}`;
}

/** The sentence or phrase that a translation says again and again, as a model that is stuck does. */
function repeated(source: string, target: string): string | undefined {
  const find = (text: string): string | undefined => {
    const counts = [...groupBy(sentences(text), (sentence) => sentence.trim())];
    const said = counts.find(([sentence, all]) => all.length >= (weight(sentence) >= 30 ? 2 : 3))?.[0];
    return said ?? /(\p{L}.{3,120}?)\1{3}/u.exec(text)?.[1];
  };
  const said = weight(target) > 1.2 * weight(source) ? find(target) : undefined;
  return said && !find(source) ? said : undefined;
}

function checkAdditions(was: string, is: string, growth: number, lines: Lines, report: Report): void {
  const again = repeated(was, is);
  const [expected, size] = [weight(was) * Math.max(1, growth), weight(is)];
  if (again) {
    // Said twice, it loses nothing. A model that is stuck says it more often, in place of the rest.
    const severity = is.split(again).length > 3 ? 'error' : 'warning';
    report('passage', lines, `The translation repeats ${quote(readable(again), 60)}. Say it once.`, severity);
  } else if (size > 2.2 * expected && size > expected + 80 && sentences(is).length > sentences(was).length) {
    const message = `The translation of ${quote(readable(was), 60)} is ${(size / expected).toFixed(1)} times the expected length. Remove what the source does not say.`;
    report('passage', lines, message, 'warning');
  }
}

/** A few words may be the same in both languages, but nobody translated a file that is the same to the byte. */
function isCopy(matches: Match[], sourceText: string, targetText: string): boolean {
  // Some pages keep the source's words beside their translation.
  if (weight(targetText) > 1.3 * weight(sourceText) + 100) return false;
  if (matches.some(([source, target]) => oneLine(source.prose) !== oneLine(target.prose))) return false;
  const words = ({ prose }: Block): number => prose.replace(DIRECTIVE, '').match(ANY_WORD)?.length ?? 0;
  return sum(matches, ([source]) => words(source)) >= (sourceText.trim() === targetText.trim() ? 1 : 8);
}

export function checkProse(matches: Match[], sourceText: string, targetText: string, report: Report): void {
  if (isCopy(matches, sourceText, targetText)) {
    report(
      'untranslated',
      { line: 1, sourceLine: 1 },
      'The page is a copy of its source: none of its words are translated.',
      // A stub has only its title, which may be a name.
      matches.some(([source]) => source.shape !== 'front matter' && source.prose.match(ANY_WORD)) ? 'error' : 'warning',
    );
    return;
  }
  const growth = usualGrowth(matches, 0.95);
  let ordinary: Set<string> | undefined;
  const isLeft = (body: string, section: Block): boolean => {
    if (leftAsItWas(body, body) && flatten(section).some(({ kind }) => kind === 'paragraph')) return true;
    ordinary ??= ordinaryWords(matches);
    return isOrdinary(body, ordinary);
  };
  let reportedUpTo = 0;
  // Some translators write each item of a list as a label with no full stop.
  const writesLabels =
    matches.filter(([was, is]) => was.inList && ENDS_SENTENCE.test(was.prose) && !ENDS_SENTENCE.test(is.prose))
      .length >= 3;
  for (const [source, target] of matches) {
    const lines = { line: target.line, sourceLine: source.line };
    if (source.line <= reportedUpTo) continue;
    if (source.kind === 'heading' && source.children[0]?.prose === target.children[0]?.prose) {
      const [was, is] = [source, target].map((block) => oneLine(block.children.map(allProse).join(' ')));
      if (was && was === is && isLeft(was, source)) {
        const line = target.children[0]?.line ?? target.line;
        const what = source.heading ? 'Its whole body' : 'All that stands before the first heading';
        report('untranslated', { ...lines, line }, `${what} is still in the source's language.`, 'warning');
        reportedUpTo = source.children.at(-1)?.line ?? 0;
      }
    }
    const [was, is] = [oneLine(source.prose), oneLine(target.prose)];
    if (!was) continue;
    const left = leftAsItWas(was, is);
    const [cause, severity] = (left ? undefined : cutOff(was, setAsCode(source, target) + is, growth, source)) ?? [];
    if (left) report('untranslated', lines, `${quote(readable(left))} is still in the source's language.`, 'warning');
    else if (cause)
      report(
        'truncated',
        lines,
        `The translation of ${quote(readable(was), 60)} is cut off: ${cause}.`,
        writesLabels && source.inList ? 'warning' : severity,
        {
          size: weight(was) - weight(is) / growth,
        },
      );
    else checkAdditions(was, is, growth, lines, report);
  }
}
