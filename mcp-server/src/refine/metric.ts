// Reads a metric's value from what its command printed.
import { NUMBER, toNumber } from '../platform/numbers.ts';
import { printable } from '../platform/text.ts';

// The digits of a name, such as `p95`, are no value. A word that stands for a failed computation is one.
const VALUE = new RegExp(
  String.raw`(?<![\w.])(?:${NUMBER}|[-+]?(?:[Nn]a[Nn]|NAN|[Ii]nf(?:inity)?|undefined|null|None|<nil>)(?:ms|s)?(?!\w))`,
  'g',
);
// `0,5` is a half or two numbers, and a guess could end the loop as met. `1,234` is read as thousands.
const DECIMAL_COMMA = /(?<![\w.,])(?![1-9]\d{0,2},\d{3}$)\d+(?:\.\d{3})*,\d+$/;
const TRAILING_PARENTHESIS = /\([^()]*\)[\s.]*$/;
const LONGEST_LINE = 2000;

export type Metric = { value: number; line: string } | { problem: string; line?: string };

const lastValueIn = (text: string): RegExpExecArray | undefined => [...text.matchAll(VALUE)].at(-1);

/** `median 350 ms (5 runs)` is about 350. In `time (350 ms)` the parenthesis holds the only number, and stays. */
function withoutRemarks(line: string): string {
  const shorter = line.replace(TRAILING_PARENTHESIS, '');
  return shorter !== line && lastValueIn(shorter) ? withoutRemarks(shorter) : line;
}

function linesOf(output: string): string[] {
  return printable(output)
    .replaceAll('−', '-')
    .split('\n')
    .map((line) => line.slice(-LONGEST_LINE).trim());
}

/** The last value in a command's output, and its line. The line is as it was printed, so mask it before it is shown. */
export function readMetric(output: string): Metric {
  const lines = linesOf(output).filter((line) => lastValueIn(line));
  const line = lines.findLast((each) => !/^\([^()]*\)$/.test(each)) ?? lines.at(-1);
  const text = withoutRemarks(line ?? '');
  const last = lastValueIn(text);
  if (line === undefined || !last) return { problem: 'it printed no number on standard output' };
  if (DECIMAL_COMMA.test(text.slice(0, last.index + last[0].length)))
    return { problem: 'its last number has a decimal comma', line };
  const value = toNumber(last[0]);
  return Number.isFinite(value) ? { value, line } : { problem: `its last value is ${last[0]}`, line };
}

/** A line without what differs from run to run: numbers, spacing, plurals and a closing remark. */
export function shapeOf(line: string): string {
  return withoutRemarks(line)
    .replace(/\b(?=[\da-f]*[a-f])(?=[\da-f]*\d)[\da-f]{7,}\b/g, '#')
    .replace(new RegExp(NUMBER, 'g'), '#')
    .replace(/(?<=[a-z]{3})s\b|\s+/gi, '');
}

export function countLinesLike(line: string, output: string): number {
  const shape = shapeOf(line);
  return linesOf(output).filter((each) => shapeOf(each) === shape).length;
}
