import { posix } from 'node:path';
import { countLines } from '../../code/index.ts';
import { byDistance, checkQuote, locateQuote, type Source, type Span } from '../../evidence/quote.ts';
import { Refusal } from '../../platform/errors.ts';
import { plural } from '../../platform/text.ts';
import type { Citation } from '../model/schema/findings.ts';
import { MASK, maskerFor } from './secrets.ts';
import type { Sources } from './sources.ts';

export interface Cited extends Span {
  file: string;
  text: string;
}

const SHOWN_PLACES = 3;

async function elsewhere(sources: Sources, file: string, quote: string | undefined, missing: boolean): Promise<string> {
  const others = (await sources.listing()).files.filter(({ path, secret }) => path !== file && !secret);
  const longest = (quote ?? '').split(/\s+/).reduce((best, word) => (word.length > best.length ? word : best), '');
  const places: string[] = [];
  for (const { path } of quote ? others : []) {
    const text = sources.scan(path);
    const [span] = text.includes(longest) ? locateQuote({ name: path, text }, quote ?? '') : [];
    if (span && places.push(`${path}:${span.line}`) === SHOWN_PLACES) break;
  }
  if (places.length > 0) return ` The quote is at ${places.join(', ')}.`;
  const name = posix.basename(file).toLowerCase();
  const namesake = missing && others.find(({ path }) => posix.basename(path).toLowerCase() === name);
  return namesake ? ` There is ${namesake.path}.` : '';
}

/** A stored quote has its secrets masked, so it is compared with the text masked in the same way. */
function asQuoted(name: string, text: string, quote: string): Source {
  if (!quote.includes(MASK)) return { name, text };
  const texts = [text, maskerFor(text, true)(text), maskerFor(text, false)(text)];
  return { name, text: texts.find((each) => locateQuote({ name, text: each }, quote).length > 0) ?? text };
}

/** Where a citation's quote stands now, nearest to the line that it gave; undefined if it is gone. */
export function followQuote(
  sources: Sources,
  { file, line = 1, quote }: Omit<Citation, 'line'> & { line?: number },
): Span | undefined {
  const opened = sources.open(file);
  return 'text' in opened ? byDistance(locateQuote(asQuoted(file, opened.text, quote), quote), line)[0] : undefined;
}

/** Refuses unless the quote stands at that line. With no quote, only that the place exists is checked. */
export async function checkCitation(
  sources: Sources,
  { file: path, line = 1, quote }: { file: string; line?: number; quote?: string },
): Promise<Cited> {
  const opened = sources.open(path);
  if ('problem' in opened) {
    throw new Refusal(opened.problem + (opened.missing ? await elsewhere(sources, opened.file, quote, true) : ''));
  }
  const { file, text } = opened;
  const lines = countLines(text);
  const beyond = line > Math.max(lines, 1) && `${file} has ${plural(lines, 'line')}, so there is no line ${line}.`;
  if (quote === undefined) {
    if (beyond) throw new Refusal(beyond);
    return { file, text, line, endLine: line };
  }
  const result = checkQuote(asQuoted(file, text, quote), { quote, line }, (shown) => maskerFor(text, true)(shown));
  if (!('problem' in result)) return { file, text, ...result };
  if (result.cause === 'absent') {
    throw new Refusal((beyond || result.problem) + (await elsewhere(sources, file, quote, false)));
  }
  throw new Refusal(beyond ? `${beyond} ${result.problem}` : result.problem);
}
