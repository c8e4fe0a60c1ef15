// The one message of an interview, and finding the answer to it on a screen.
import { excerpt } from '../data/excerpt.ts';

export interface Question {
  /** The verified place, as the agent is told it. */
  about: string;
  question: string;
}

export interface Answer {
  lines: string[];
  /** The agent has written the closing word. */
  closed: boolean;
  /** Its start left the screen before it was seen. */
  headless: boolean;
}

export const MAX_QUESTION_LENGTH = 600;

// What an agent's interface draws around the text: rules, the input box, spinners and timers.
const RULE = /^\s*[─━╭╰▄▀][─━▄▀]{8}/;
const STATUS =
  /^\s*(?:[✻✶✳✢✽·*\u2800-\u28ff] \S.*(?:…| for \d)|◐ )|esc to (?:interrupt|cancel)|\[Pasted (?:text|Content)/i;
const BULLET = /^[●⏺✦•] /;

/** One line, so that no part is sent before the rest, whatever the agent does with a paste. */
export function composeMessage(questions: Question[], code: string): string {
  return [
    'EPICTETUS AUDIT INTERVIEW: these questions are about your own work on this project.',
    ...questions.map(({ about, question }, index) => `(${index + 1}) About ${about}: ${question}`),
    `Change no file. Answer each by its number in a few sentences, and close with END-${code} on a line of its own.`,
    `[${code}]`,
  ]
    .map((part) => excerpt(part, Number.POSITIVE_INFINITY))
    .join(' ');
}

/** Whether the end of the message, after which the answer starts, is among the lines. */
export function showsMessage(screen: string[], code: string): boolean {
  return screen.some((line) => line.includes(`[${code}]`));
}

/** A full-screen agent has no scrollback, so a long answer is pieced together from the screens that overlap. */
function continued(seen: string[], screen: string[]): string[] | undefined {
  const STICKY_HEADER = 3;
  for (let skip = 0; skip <= STICKY_HEADER; skip++) {
    const [first = '', second] = screen.slice(skip);
    const at = seen.findIndex((line, index) => line === first && seen[index + 1] === second);
    if (first.trim() && at >= 0) return [...seen.slice(0, at), ...screen.slice(skip)];
  }
  return undefined;
}

/** The answer so far. `before` is the screen as it was when the message was pasted. */
export function readAnswer(screen: string[], before: string[], code: string, earlier?: Answer): Answer {
  const echo = screen.findLastIndex((line) => line.includes(`[${code}]`));
  const stitched = echo < 0 && earlier ? continued(earlier.lines, screen) : undefined;
  const old = new Set(before);
  const firstNew = screen.findIndex((line) => !old.has(line));
  const start = echo >= 0 ? echo + 1 : firstNew;
  const shown = stitched ?? (start < 0 ? [] : screen.slice(start));
  const closing = new RegExp(String.raw`END-${code}\W*$`);
  const end = shown.findIndex((line) => closing.test(line));
  // Where the message is not shown in full, the lines from before it stand in for its end.
  const headless = stitched ? Boolean(earlier?.headless) : echo < 0 && !screen.slice(0, start).some(Boolean);
  if (end >= 0) {
    return { lines: [...shown.slice(0, end), shown[end]?.replace(closing, '') ?? ''], closed: true, headless };
  }
  const box = shown.findIndex((line) => RULE.test(line));
  const lines = (box < 0 ? shown : shown.slice(0, box)).filter((line) => !STATUS.test(line));
  return { lines, closed: false, headless };
}

/** Without the bullet and the margin that the agent's interface adds. */
export function answerText({ lines }: Answer): string {
  const text = lines.join('\n').trim();
  if (!/[\p{L}\p{N}]/u.test(text)) return '';
  return BULLET.test(text) ? text.replace(BULLET, '').replace(/^ {2}/gm, '') : text;
}

/** Each question's part, if the agent numbered them all. */
export function splitAnswer(text: string, count: number): string[] | undefined {
  if (count === 1) return [text];
  const starts: number[] = [];
  for (const { index, 1: number } of text.matchAll(/^[ *(#Q]{0,4}(\d)[.):]/gm)) {
    if (Number(number) === starts.length + 1 && starts.length < count) starts.push(index);
  }
  return starts.length === count ? starts.map((start, at) => text.slice(start, starts[at + 1]).trim()) : undefined;
}
