// Links for what a note cites in plain words: `src/a.ts:12` without its backticks, a call, or "line 40".
import { type Html, type HtmlValue, html } from '../../platform/html.ts';
import { BARE_CALL, BARE_PATH, LINES } from '../modes/understand/citations.ts';

const CITED = new RegExp(`${BARE_PATH.source}|${BARE_CALL.source}|${LINES.source}`, 'gu');

/** `lineLink` is absent where a line number may belong to another file. */
export function linkCitations(
  text: string,
  citationLink: (cited: string) => string | undefined,
  lineLink?: (line: number) => string,
): Html {
  const parts: HtmlValue[] = [];
  let done = 0;
  for (const { 0: cited, 1: numbers, index } of text.matchAll(CITED)) {
    const link = numbers ? lineLink?.(Number.parseInt(numbers, 10)) : citationLink(cited);
    if (!link) continue;
    parts.push(text.slice(done, index), html`<a href="${link}">${cited}</a>`);
    done = index + cited.length;
  }
  return html`${parts}${text.slice(done)}`;
}
