// The names, paths, lines and links that a note cites, as written.
import { classifyPath } from '../../../code/files/classify.ts';
import { CODE_SPAN } from '../../queue/text/prose.ts';

export interface Citation {
  /** The note's line. */
  line: number;
  text: string;
  /** The parts of a name such as `queue.push()`. `res.json` may be a name or a path, and then has both. */
  names?: string[];
  path?: string;
  /** The first and the last source line that it refers to. */
  firstLine?: number;
  lastLine?: number;
  /** A Markdown link's target, relative to the note. */
  link?: string;
  /** Its sentence proposes or denies it, so it need not exist. */
  isSupposed: boolean;
  /** Its sentence says outright that the source holds or uses it. */
  isAsserted?: boolean;
}

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const CHAIN = new RegExp(String.raw`^[.@&*]?(${NAME}(?:(?:\.|::|#|->)${NAME})*)!?(?:<.*>)?(\(.*\).*)?$`, 'u');
export const BARE_CALL = new RegExp(String.raw`(?<![\p{L}\p{N}_$.])${NAME}(?:\.${NAME})*\(\)`, 'gu');
export const BARE_PATH = /(?<![\w/.:@~-])(?:[\w.-]+\/)+[\w.-]+\.[a-z]{1,5}(?::\d+(?:[-–]\d+)?)?(?![\w/])/g;
const PATH = /^([^\s*?<>{}$%=|,;"'()\\:#]+?)(?:(?::|#L)(\d+)(?:[-–]L?(\d+))?(?::\d+)?)?$/;
export const LINES = /\b(?:[Ll]ines? |L)(\d+(?:(?:\s?[-–]\s?L?|,? and |, | to )\d+)*)\b(?!%|[.,]\d)/g;
export const LINK = /\]\((?:<([^>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))(?:\s+"[^"]*")?\)/g;
const SUPPOSING =
  /\b(add(ing)?|new|introduc\w+|renam\w+|replac\w+|creat(e|ing)|such as|for example|for instance|e\.g|say|like|would|could|might|if you|no|not|never|neither|nor|without|instead|rather than|lacks?|missing|absent|becomes?|gives?|yields?|turns?)\b|n't\b|→/i;
const ASSERTING =
  /\b(calls|invokes|uses|defines|declares|exports|imports|implements|extends|throws|raises|returns|(relies|depends) on)( \w+){0,3} +$/i;
const CONDITIONAL = /\b(if|unless|would|could|might|for example|for instance|e\.g)\b/i;
const SUPPOSING_REACH = 60;

/** "It has no state and calls" denies the state and asserts the call. A condition reaches across clauses. */
function stanceOf(before: string): Pick<Citation, 'isSupposed' | 'isAsserted'> {
  const clause = before.split(/;|\b(?:and|but|then)\b/).at(-1) ?? '';
  const reach = ASSERTING.test(clause) && !CONDITIONAL.test(before) ? clause : before;
  return { isSupposed: SUPPOSING.test(reach), isAsserted: ASSERTING.test(before) };
}

export function asPath(text: string): Pick<Citation, 'path' | 'firstLine' | 'lastLine'> | undefined {
  const [, path, first, last] = PATH.exec(text) ?? [];
  if (!path || /^([/~@-]|\.\w+$|[\w-]+\.(com|org|io|net|dev|in)\/)/.test(path)) return undefined;
  const isFile = /\.\w+$/.test(path) && classifyPath(path).language !== null;
  if (!isFile && !/\w\/$/.test(path)) return undefined;
  return first ? { path, firstLine: Number(first), lastLine: Math.max(Number(first), Number(last ?? 0)) } : { path };
}

/** The parts of a name such as `queue.push(job)`. */
export function namesIn(text: string): string[] | undefined {
  return CHAIN.exec(text)?.[1]?.split(/\.|::|#|->/);
}

/** One plain word may be a value, a command or a term of art. */
export function isCommonWord(text: string): boolean {
  return /^[.@&*]?[\p{Ll}\p{Lo}\d]+!?(?:<.*>)?$/u.test(text);
}

function asNames(text: string): string[] | undefined {
  return isCommonWord(text) ? undefined : namesIn(text);
}

function citationsIn(sentence: string, line: number): Citation[] {
  const citations: Citation[] = [];
  const blank = (found: string): string => ' '.repeat(found.length);
  const withoutCode = sentence.replace(CODE_SPAN, blank);
  const add = (text: string, at: number, reading: Partial<Citation>): void => {
    const stance = stanceOf(withoutCode.slice(Math.max(0, at - SUPPOSING_REACH), at));
    if (reading.names || reading.path || reading.link) citations.push({ line, text, ...stance, ...reading });
  };
  for (const { 2: span = '', index } of sentence.matchAll(CODE_SPAN)) {
    add(span.trim(), index, { names: asNames(span.trim()), ...asPath(span.trim()) });
  }
  for (const { 1: angled, 2: plain = '', index } of withoutCode.matchAll(LINK)) {
    const link = (angled ?? plain).replace(/#.*/, '');
    if (!/^([a-z][\w+.-]*:|\/)/i.test(link)) add(link, index, { link, isSupposed: false });
  }
  const prose = withoutCode.replace(LINK, blank).replace(/\b[a-z]+:\/\/\S+/g, blank);
  for (const { 0: call, index } of prose.matchAll(BARE_CALL)) add(call, index, { names: asNames(call) });
  for (const { 0: path, index } of prose.matchAll(BARE_PATH)) {
    // `Node.js/Express.js` is two products.
    if (!/\.\w+\//.test(path)) add(path, index, asPath(path) ?? {});
  }
  for (const { 0: text, 1: numbers = '' } of prose.matchAll(LINES)) {
    citations.push({ line, text, lastLine: Math.max(...numbers.split(/\D+/).map(Number)), isSupposed: false });
  }
  return citations;
}

export function findCitations(lines: string[]): Citation[] {
  return lines.flatMap((line, at) => {
    // The title is the file's own name.
    if (line.startsWith('# ')) return [];
    const masked = line.replace(CODE_SPAN, (span) => 'x'.repeat(span.length));
    const starts = [0, ...[...masked.matchAll(/(?<!\b(?:e\.g|i\.e))[.!?] +/g)].map((end) => end.index + end[0].length)];
    return starts.flatMap((start, each) => citationsIn(line.slice(start, starts[each + 1]), at + 1));
  });
}
