// Whether a file, a pane or a transcript holds a quote. White space may differ, and in prose so may typography.
import { oneLine, truncate } from '../platform/text.ts';

export interface Source {
  /** What messages call it. A name that ends like a document's marks the text as prose. */
  name: string;
  text: string;
}

export interface Span {
  line: number;
  endLine: number;
}

export interface Quote {
  quote: string;
  /** Where it is said to stand. Without a line, any place will do. */
  line?: number;
  /** The end of a cited range. */
  endLine?: number;
  /** How many lines off the citation may be. */
  slack?: number;
  /** Whether `…` and `...` may stand for words that were left out. */
  elisions?: boolean;
}

export type QuoteCheck = Span | { problem: string; cause: 'too_short' | 'elsewhere' | 'absent' };

const PROSE = /\.(mdx?|markdown|rst|adoc|txt)$/i;
// Letters and digits, except those of scripts that put no space between words.
const LETTER = String.raw`(?![\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}_]`;
const INSIDE_TOKEN = new RegExp(
  [
    `(?<=${LETTER})(?=${LETTER})`,
    String.raw`(?<=\d)(?=\.\d|,\d{3}\b)`,
    String.raw`(?<=\d\.)(?=\d)|(?<=\d,)(?=\d{3}\b)`,
    String.raw`(?<=(?:^|[\s(=,:[])[-.])(?=\d)`,
  ].join('|'),
  'uy',
);
const SHOWN_PLACES = 3;

function splitsToken(text: string, at: number): boolean {
  INSIDE_TOKEN.lastIndex = at;
  return INSIDE_TOKEN.test(text);
}

/** Where `part` next stands whole: `limit = 1` is not a quote of `limit = 10` or of `limit = 1.5`. */
function indexOfWhole(text: string, part: string, from: number): number {
  let at = text.indexOf(part, from);
  while (at >= 0 && (splitsToken(text, at) || splitsToken(text, at + part.length))) at = text.indexOf(part, at + 1);
  return at;
}

/** Prose is quoted as it reads: without the marks of code and emphasis, and with either kind of quotation mark. */
function asRead(name: string, text: string): string {
  const words = PROSE.test(name) ? text.replace(/[`*]/g, '').replace(/[‘’]/g, "'").replace(/[“”]/g, '"') : text;
  return oneLine(words).normalize();
}

function locateParts({ name, text }: Source, parts: string[]): Span[] {
  const [first, ...rest] = parts.map((part) => asRead(name, part)).filter(Boolean);
  if (!first) return [];
  const starts: number[] = [];
  let flat = '';
  for (const line of text.split('\n')) {
    starts.push(flat.length);
    const words = asRead(name, line);
    if (words) flat += `${words} `;
  }
  const spans: Span[] = [];
  let line = 0;
  for (let at = indexOfWhole(flat, first, 0); at >= 0; at = indexOfWhole(flat, first, at + 1)) {
    const end = at + first.length;
    let from = end;
    for (const part of rest) {
      const next = indexOfWhole(flat, part, from);
      if (next < 0) return spans;
      from = next + part.length;
    }
    while ((starts[line] ?? Infinity) <= at) line++;
    let endLine = line;
    while ((starts[endLine] ?? Infinity) < end) endLine++;
    spans.push({ line, endLine });
  }
  return spans;
}

/** Every place where the quote stands. A quote with elisions is placed by its first part. */
export function locateQuote(source: Source, quote: string, elisions = false): Span[] {
  const exact = locateParts(source, [quote]);
  return exact.length > 0 || !elisions ? exact : locateParts(source, quote.split(/…|\.\.\./));
}

/** The nearest to `line` first. */
export function byDistance(spans: Span[], line: number): Span[] {
  return spans.toSorted((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line));
}

/** A brace or a single letter is found almost anywhere, and proves nothing. */
export function isTelling(quote: string): boolean {
  return oneLine(quote).length >= 3 && /[\p{L}\p{N}_]/u.test(quote);
}

/** The quote's place, or what is wrong with it. `mask` hides secrets in the line that a problem shows. */
export function checkQuote(
  source: Source,
  { quote, line, endLine = line, slack = 0, elisions }: Quote,
  mask = (text: string): string => text,
): QuoteCheck {
  const shown = JSON.stringify(truncate(quote, 80));
  if (!isTelling(quote)) {
    return { cause: 'too_short', problem: `The quote ${shown} is too short to prove anything. Quote the line.` };
  }
  const spans = byDistance(locateQuote(source, quote, elisions), line ?? 1);
  const cited = spans.find((span) => (line ?? 1) - slack <= span.endLine && span.line <= (endLine ?? Infinity) + slack);
  if (cited) return cited;
  if (spans.length > 0) {
    const places = [...new Set(spans.slice(0, SHOWN_PLACES).map((span) => span.line))].join(' and line ');
    return { cause: 'elsewhere', problem: `The quote is at line ${places} of ${source.name}, not at line ${line}.` };
  }
  const unreadable = source.text.includes('\ufffd') && /\P{ASCII}/u.test(quote);
  const cause = unreadable ? ' That file is not UTF-8, so quote a part of the line that is ASCII.' : '';
  const problem = `The quote is not in ${source.name}.${cause}`;
  if (line === undefined) return { cause: 'absent', problem };
  const lines = source.text.split('\n');
  const actual = truncate(oneLine(mask(lines[line - 1] ?? '')), 200);
  const there = actual ? `Line ${line} reads: ${JSON.stringify(actual)}` : `Line ${line} is blank`;
  return { cause: 'absent', problem: `${problem} ${line > lines.length ? `It has ${lines.length} lines` : there}.` };
}
