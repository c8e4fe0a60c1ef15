// Styled text, measured and wrapped in a terminal's columns.
import { sum } from '../../platform/numbers.ts';
import { type Inline, type Part, partsOf, textOf } from '../inline.ts';
import type { Style } from './colour.ts';

export interface Span {
  text: string;
  style?: Style;
  /** Not wrapped at its spaces, so that a command can be copied. */
  whole?: boolean;
}

export type Line = Span[];

/** The library takes longer to load than many commands take to run, so it is loaded only for text beyond ASCII. */
function stringWidth(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : (require('string-width') as typeof import('string-width')).default(text);
}

function spanOf(part: Part): Span {
  const text = textOf(part);
  if (typeof part === 'string') return { text };
  if ('code' in part) return { text, style: 'accent', whole: true };
  if ('strong' in part) return { text, style: 'bold' };
  if ('link' in part)
    return { text: /^https?:/i.test(part.to) && part.to !== text ? `${text} (${textOf(part.to)})` : text };
  return { text, style: part.tone ?? 'accent' };
}

/** The text as one line. `style` is for the parts that have none of their own. */
export function lineOf(inline: Inline, style?: Style): Line {
  return partsOf(inline)
    .map(spanOf)
    .map((span) => ({ ...span, text: span.text.replace(/[\t\n]+/g, ' '), style: span.style ?? style }));
}

export function widthOf(line: Line): number {
  return sum(line, ({ text }) => stringWidth(text));
}

export function spaces(count: number): Span {
  return { text: ' '.repeat(Math.max(0, count)) };
}

/** The runs of a line between its spaces. A word may have several styles, as in `**done**.` */
export function wordsOf(line: Line, width: number): Line[] {
  const words: Line[] = [[]];
  for (const span of line) {
    const pieces = span.whole && stringWidth(span.text) <= width ? [span.text] : span.text.split(' ');
    for (const [index, text] of pieces.entries()) {
      if (index > 0) words.push([]);
      if (text) words.at(-1)?.push({ ...span, text });
    }
  }
  return words.filter((word) => word.length > 0);
}

function breakWord(word: Line, width: number): Line[] {
  const graphemes = new Intl.Segmenter();
  const pieces: Line[] = [[]];
  let used = 0;
  for (const span of word) {
    // The segmenter is slow on long strings.
    for (const { segment } of (span.text.match(/.{1,1000}/gsu) ?? []).flatMap((run) => [...graphemes.segment(run)])) {
      const size = stringWidth(segment);
      if (used > 0 && used + size > width) {
        pieces.push([]);
        used = 0;
      }
      pieces.at(-1)?.push({ ...span, text: segment });
      used += size;
    }
  }
  return pieces;
}

/** Wraps at spaces. A word that is too long, such as a path, is broken only if `breakWords`. */
export function wrap(line: Line, width: number, { breakWords = false } = {}): Line[] {
  if (widthOf(line) <= width) return [line];
  const words = wordsOf(line, width).flatMap((word) =>
    breakWords && widthOf(word) > width ? breakWord(word, width) : [word],
  );
  const lines: Line[] = [];
  let used = Infinity;
  for (const word of words) {
    const size = widthOf(word);
    const fits = used + 1 + size <= width;
    if (fits) lines.at(-1)?.push(spaces(1), ...word);
    else lines.push([...word]);
    used = fits ? used + 1 + size : size;
  }
  return lines;
}

/** Wraps `line` to the right of `marker`. */
export function hanging(marker: Line, line: Line, width: number): Line[] {
  const indent = widthOf(marker);
  return wrap(line, width - indent).map((each, index) => [...(index === 0 ? marker : [spaces(indent)]), ...each]);
}
