// Which changes to inline code leave a reader with nothing wrong to type.
import { escapeRegExp } from '../../../../platform/text.ts';
import { isUsualLanguage } from '../../../generators/languages.ts';
import { type Block, OPAQUE } from '../markdown/page.ts';
import { isSlip, overlap } from './overlap.ts';

const QUOTED = /"[^"]*"|'[^']*'|>[^<]*</g;
const PLACEHOLDER =
  /(?<=[ /=])<\p{Ll}+>|<[\p{L}][^<>]*[ _-][^<>]*>|\{[\p{L} _-]+\}|(?<= )\[\p{L}+ [\p{L} @[\]]+\]|(?<=\/)[A-Z][A-Z_]{3,}(?=\/)/gu;

export function holdsWord(text: string, word: string): boolean {
  const loose = escapeRegExp(word.replace(/(?<=\w{3})s$/, '')).replaceAll(' ', '\\s*');
  return new RegExp(`(?<![A-Za-z0-9_-])${loose}s?(?!-?[A-Za-z0-9_])`, 'i').test(text);
}

/** It stands as plain words, or inside a longer span. `is` is the span that took its place, if any. */
export function isStillThere(was: string, is: string | undefined, target: Block): boolean {
  const spans = is === undefined ? target.marks.filter(({ kind }) => kind === 'code') : [];
  if (is?.toLowerCase().startsWith(was.toLowerCase()) && /^(=|: | [<>=])/.test(is.slice(was.length))) return true;
  // A span may have caught some of the translation's words.
  if (is?.replace(/^.*\p{Lo}/u, '') === was || is?.replace(/\p{Lo}.*$/u, '') === was) return true;
  return [target.prose, ...spans.map(({ value }) => value)].some((text) => holdsWord(text, was));
}

/** A span without its quotes, its spacing, a plural, and what a reader fills in. */
function essence(code: string): string {
  return code
    .replace(PLACEHOLDER, OPAQUE)
    .replace(/(?<=^|[/.'"])[a-z]{2}(?=[/.'"]|$)/g, (word) => (isUsualLanguage(word) ? OPAQUE : word))
    .replace(/^\$ |['"«»“”]|\(\)$|\.{2,}|…|(?<=\w)[.,:;/\\]$|\p{Cf}|\s/gu, '')
    .replace(/(?<=\w{3})s$/, '');
}

/** The span is a phrase, such as a label or an example, or differs only in what `essence` leaves out. */
export function isReworded(was: string, is: string | undefined): boolean {
  if (is === undefined) return false;
  const isCommand = /(^|\s)--?\w|(?<![<>])=|\w\(/.test(was);
  const isPhrase =
    /(^|[\s(['"])\p{Lu}\p{Ll}+ \p{L}/u.test(was) || (/\p{L} \p{L}/u.test(was) && /[^\p{ASCII}]/u.test(is));
  const bare = (code: string): string => code.replace(/[^\p{L}\p{N}]/gu, '');
  const hasLocalPunctuation =
    /[^\p{ASCII}]/u.test(was + is) &&
    /^[\p{L}\p{N}\s,~\P{ASCII}-]*$/u.test(was) &&
    !/^-|\s-/.test(was) &&
    bare(was) === bare(is);
  return hasLocalPunctuation || (isPhrase && !isCommand) || essence(was) === essence(is);
}

/** Whether `is` is `was` with whole words or arguments put before, after or into it. */
function isFilledOut(was: string, is: string): boolean {
  const [before = [], after = []] = [was, is].map((text): string[] => text.match(/\w+|\S/g) ?? []);
  let kept = 0;
  for (const piece of after) if (piece === before[kept]) kept++;
  return kept === before.length && /[\s(<]/.test(is) && !/(^|\s)--?\w/.test(is);
}

/** Whether both are plain words that have none in common, as a label in two languages has. A command keeps its name. */
function isOtherLabel(was: string, is: string): boolean {
  const isPlain = (text: string): boolean => /^\p{L}\p{Ll}+([ '’]\p{L}+)*$/u.test(text);
  if (/^\p{Lu}\p{Ll}+$/u.test(was) && /^\p{Lu}\p{Ll}+$/u.test(is)) return true;
  return isPlain(was) && isPlain(is) && /[ '’]/.test(is) && !was.split(' ').some((word) => holdsWord(is, word));
}

/**
 * Where words in code may be translated, so may a bare word or an example's name or path. A command, an option, a
 * constant, a number or a compound identifier may not.
 */
export function isTranslatable(was: string, is: string | undefined): boolean {
  if (/^[\p{Lo} ]+$|^\W+$/u.test(was)) return true;
  if (is === undefined) return /^\p{L}[\p{L}-]*( \p{L}+)?$|^"?\p{Lu}\p{Ll}+( \w+)+"?$/u.test(was);
  const letters = (code: string): string => code.toLowerCase().replace(/[^\p{L}\p{N}_-]/gu, '');
  if (
    letters(was) === letters(is) &&
    (was.includes(' ') || was.toLowerCase() === is.toLowerCase()) &&
    !/^-|^[A-Z]+_[A-Z_]*$/.test(was)
  )
    return true;
  // Only the way of writing a member's name differs, or a stray bracket is gone.
  const member = (code: string): string =>
    code.replace(/[.#]+(?=\p{L})/gu, ' ').replace(/(?<=\w)=$|(?<=^[^(]*)\)$/, '');
  if (/^[\p{L}$]/u.test(was) && member(was) === member(is)) return true;
  if (/^\p{L}+( \p{L}+)+$/u.test(was) && was === is.replace(/[_-]/g, ' ')) return true;
  if (was.replace(/( [[<][^\]>]+[\]>])+$/, '') === is) return true;
  // One spells the name out further, as with its folder or its owner.
  const [short = '', long = ''] = [was, is].sort((a, b) => a.length - b.length);
  if (long.endsWith(short) && /[*./-]$/.test(long.slice(0, -short.length)) && !(long === was && was.startsWith('-')))
    return true;
  if (isFilledOut(was, is) || (isFilledOut(is, was) && !/^[a-z]+ [a-z]/.test(was)) || isOtherLabel(was, is))
    return true;
  const bare = was.replace(QUOTED, '');
  if (bare !== was && essence(bare) === essence(is.replace(QUOTED, '')) && !(isSlip(was, is) && !was.includes('</')))
    return true;
  // Letters were only added or left out, which is a slip of the keys unless they are a word's ending.
  if (overlap(was, is) === short.length / long.length && /^\p{ASCII}*$/u.test(is))
    return is.startsWith(was) && /^([aeo]s?|e?n|-\p{Lu}\p{Ll}+)$/u.test(is.slice(was.length));
  const outline = (code: string): string => code.replace(/%20/g, ' ').replace(/[\p{L}\p{M}][\p{L}\p{M}_' -]*/gu, 'w');
  const isExample = /\/|\.[a-z]{2,5}$/.test(bare) || !/\w_\w|[a-z][A-Z]|[A-Z]{2}|\w\.\w/.test(bare);
  return isExample && !/(^|\s)--?\w|^[a-z]+ [a-z]/.test(bare) && outline(was) === outline(is);
}
