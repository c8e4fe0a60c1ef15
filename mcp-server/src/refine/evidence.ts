// Checks what a verdict's evidence says about files: that they exist, have those lines, and hold those words.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { checkQuote, isTelling, type QuoteCheck } from '../evidence/quote.ts';
import { describeError, Refusal } from '../platform/errors.ts';
import { readText } from '../platform/files.ts';
import { isInside, realPath } from '../platform/paths.ts';
import { maskSecrets } from '../platform/secrets.ts';
import { truncate } from '../platform/text.ts';

interface Mention {
  path: string;
  from?: number;
  to?: number;
  /** Where it ends in the evidence. */
  end: number;
  lines: string[] | null;
}

const MAX_BYTES = 20 * 1024 * 1024;
const LINE_SLACK = 1;
const PATH = /(?<![\p{L}\p{N}_./\\:@-])([\p{L}\p{N}_.@/\\-]*[\p{L}\p{N}_])(?::L?(\d+)(?:[-–]L?(\d+))?)?/gu;
const QUOTE = /"((?:[^"\\\n]|\\.){2,})"|“([^”]{2,})”|`([^`]{2,})`/g;
// What may stand between a file's name and a quotation from it.
const INTRODUCES_QUOTE = /^[\s`:,(—–-]*((now |already )?(says|reads|has|contains|states|shows|includes|is)[\s:]*)?$/;
// After these, words in quotes are not said to stand in a file.
const NOT_FROM_A_FILE =
  /\b(no|not|none|never|without|instead|rather|was|were|gone|remov|replac|delet|dropp|renam|print|output|ran|run|return|throw|criteri|ask)(?:e?[ds]|ing|n|on|a)?\b|n['’]t\b/i;
// Dockerfile or bin/run, and not localhost.
const BARE_FILE = /^[A-Z]|\//;
const HOST = /\.(com|org|net|io|dev|local|internal|test)$/;

function looksLikeFile(path: string): boolean {
  return /\.[a-z]\w{0,9}$/i.test(path) && !HOST.test(path);
}

function locate(bases: string[], path: string): { absolute: string; size: number } | undefined {
  for (const absolute of bases.map((base) => resolve(base, path))) {
    try {
      const stat = statSync(absolute);
      if (stat.isFile()) return { absolute, size: stat.size };
    } catch {
      // Most words are not files.
    }
  }
  return undefined;
}

function findMentions(root: string, cwd: string, evidence: string): Mention[] {
  let quotedUntil = 0;
  return [...evidence.matchAll(PATH)].flatMap((match) => {
    const [text, name = '', from, to] = match;
    const end = match.index + text.length;
    // A name inside a quotation is part of the quoted file's words, and cites nothing.
    if (match.index < quotedUntil || (!from && !looksLikeFile(name))) return [];
    // A name with spaces in it starts some words earlier.
    const words = evidence
      .slice(0, match.index)
      .split(/(?<= )/)
      .slice(-4);
    const longer = words.map((_, index) => (words.slice(-index - 1).join('') + name).replace(/^[`"'(]/, ''));
    const path = [name, ...longer].find((each) => locate([root, cwd], each)) ?? name;
    const file = locate([root, cwd], path);
    const quote = quoteAfter(evidence, end);
    const quoted = quote !== undefined;
    const cited = from !== undefined || quoted;
    const meantAsFile = looksLikeFile(name) || (quoted && BARE_FILE.test(name));
    const readable = file && file.size <= MAX_BYTES && isInside(root, realPath(file.absolute));
    if (!readable && !(cited && (file || meantAsFile))) return [];
    if (file && !readable) throw new Refusal(`${path} is outside the project or over 20 MiB, and cannot be checked.`);
    if (quoted) quotedUntil = evidence.indexOf(quote, end) + quote.length;
    const lines = file ? (readText(file.absolute) ?? '').replace(/\n$/, '').split('\n') : null;
    return { path, from: from ? Number(from) : undefined, to: Number(to ?? from), end, lines };
  });
}

function quoteAfter(evidence: string, end: number): string | undefined {
  // A backtick right after the name closes the name's own code span.
  const rest = evidence.slice(evidence[end] === '`' ? end + 1 : end);
  const match = new RegExp(QUOTE.source).exec(rest);
  const between = rest.slice(0, match?.index);
  if (!match || !INTRODUCES_QUOTE.test(between)) return undefined;
  return match[1] ?? match[2] ?? match[3];
}

/** Evidence is a sentence, so a quote in it may be escaped and may leave words out. */
function checkMentioned({ path, lines }: Mention, quote: string, line?: number, endLine?: number): QuoteCheck {
  const source = { name: path, text: (lines ?? []).join('\n') };
  const place = { line, endLine, slack: LINE_SLACK, elisions: true };
  const asWritten = checkQuote(source, { ...place, quote }, maskSecrets);
  if (!('problem' in asWritten && asWritten.cause === 'absent')) return asWritten;
  return checkQuote(source, { ...place, quote: quote.replace(/\\(["\\])/g, '$1') }, maskSecrets);
}

function problemWith(mention: Mention, evidence: string): string | undefined {
  const { path, from, to = 0, end, lines } = mention;
  if (!lines) return `${path} does not exist. Give its path from the project's root.`;
  if (from !== undefined && (from < 1 || Math.max(from, to) > lines.length)) {
    return `${path} has ${lines.length} lines, so there is no line ${from < 1 ? from : Math.max(from, to)}.`;
  }
  const quote = quoteAfter(evidence, end);
  if (quote === undefined) return undefined;
  const result = checkMentioned(mention, quote, from, from && to);
  return 'problem' in result ? `${result.problem} You quoted ${JSON.stringify(truncate(quote, 80))}.` : undefined;
}

/** Quotations further from the name of their file must stand in one of the files that are named. */
function strayQuotes(evidence: string, mentions: Mention[]): string[] {
  const files = mentions.filter(({ lines }) => lines);
  const checked = mentions.map(({ end }) => quoteAfter(evidence, end));
  return [...evidence.matchAll(QUOTE)].flatMap((match) => {
    const quote = match[1] ?? match[2];
    if (!quote || files.length === 0 || checked.includes(quote)) return [];
    const holds = (file: Mention): boolean => quote.startsWith(file.path) || 'line' in checkMentioned(file, quote);
    if (!isTelling(quote) || files.some(holds)) return [];
    const before = evidence
      .slice(0, match.index)
      .split(/[.;]\s/)
      .at(-1);
    const after = evidence.slice(match.index + match[0].length).split(/[.;,]\s/)[0];
    if (NOT_FROM_A_FILE.test(`${before} ${after}`)) return [];
    const names = [...new Set(files.map(({ path }) => path))].join(' or ');
    return `${names} does not hold ${JSON.stringify(truncate(quote, 80))}. Put in quotes only what a file says, word for word.`;
  });
}

/** What is untrue in the citations (`path:line`) and quotations (`path says "…"`) of a piece of evidence. */
export function checkEvidence(root: string, cwd: string, evidence: string): string[] {
  try {
    const mentions = findMentions(root, cwd, evidence);
    return [...mentions.flatMap((mention) => problemWith(mention, evidence) ?? []), ...strayQuotes(evidence, mentions)];
  } catch (error) {
    return [describeError(error)];
  }
}
