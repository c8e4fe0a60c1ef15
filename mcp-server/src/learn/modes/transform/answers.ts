// What a command answers to one input, and whether two answers agree.
import { maskOutput } from '../../../evidence/output.ts';
import { truncate } from '../../../platform/text.ts';
import type { Case } from './contract.ts';

export interface Answer {
  /** Null if it was killed or ran out of time. */
  exitCode: number | null;
  stdout: Buffer;
}

const NUMBER = /(-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)/;
const SHOWN_CHARACTERS = 300;
const SHOWN_LINES = 3;

/** Each line keeps its line end. As Latin-1 there is one character for each byte, so any output compares exactly. */
function linesOf({ stdout }: Answer, encoding: 'latin1' | 'utf8' = 'latin1'): string[] {
  const text = stdout.toString(encoding);
  // On Windows some runtimes write CRLF for a line feed, and others do not.
  return (process.platform === 'win32' ? text.replaceAll('\r\n', '\n') : text).match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function numbersAgree(a: string, b: string, tolerance: NonNullable<Case['tolerance']>): boolean {
  const { absolute = 0, relative = 0 } = typeof tolerance === 'number' ? { absolute: tolerance } : tolerance;
  const size = Math.max(Math.abs(Number(a)), Math.abs(Number(b)));
  // Above 2^53, two different integers can be the same floating-point number.
  if (/^-?\d+$/.test(a) && /^-?\d+$/.test(b))
    return Math.abs(Number(BigInt(a) - BigInt(b))) <= Math.max(absolute, relative * size);
  const roundingError = absolute + relative > 0 ? Number.EPSILON * size : 0;
  return (
    Number.isFinite(size) && Math.abs(Number(a) - Number(b)) <= Math.max(absolute, relative * size) + roundingError
  );
}

function linesAgree(a: string | undefined, b: string | undefined, tolerance: Case['tolerance']): boolean {
  if (a === b || a === undefined || b === undefined || tolerance === undefined) return a === b;
  // The split leaves the numbers at the odd positions.
  const [left, right] = [a.split(NUMBER), b.split(NUMBER)];
  const agrees = (part: string, at: number): boolean =>
    part === right[at] || (at % 2 === 1 && numbersAgree(part, right[at] ?? '', tolerance));
  return left.length === right.length && left.every(agrees);
}

/** The positions, from 0, of the output lines that differ. */
export function differingLines(source: Answer, target: Answer, tolerance?: Case['tolerance']): number[] {
  const [left, right] = [linesOf(source), linesOf(target)];
  return [...(left.length > right.length ? left : right).keys()].filter(
    (at) => !linesAgree(left[at], right[at], tolerance),
  );
}

export function answersAgree(source: Answer, target: Answer, tolerance?: Case['tolerance']): boolean {
  return source.exitCode === target.exitCode && differingLines(source, target, tolerance).length === 0;
}

/** In quotes, so that a space or a line end shows. A long text starts a little before `from`. */
export function quote(text: string, from = 0): string {
  const start = text.length > SHOWN_CHARACTERS ? Math.max(0, from - SHOWN_CHARACTERS / 3) : 0;
  const shown = text.slice(start, start + SHOWN_CHARACTERS * 4).replaceAll('\r', '␍');
  return JSON.stringify(`${start > 0 ? '…' : ''}${truncate(maskOutput(shown), SHOWN_CHARACTERS)}`);
}

/**
 * The lines of an input that differing answers belong to. Only where the source prints one line for each line that it
 * reads can they be told apart; otherwise it is the whole input.
 */
export function inputLinesAt(input: string, source: Answer, differing: number[]): string[] | undefined {
  const lines = input.trimEnd().split(/\r?\n/);
  if (lines.length < 2 || lines.length !== linesOf(source).length) return undefined;
  return differing.flatMap((at) => lines[at] ?? []);
}

/** The input and both answers. Of longer ones it shows the first lines that differ. */
export function describeDifference(input: string, source: Answer, target: Answer, differing: number[]): string {
  const [left, right] = [source.stdout.toString(), target.stdout.toString()];
  const ending = ({ exitCode }: Answer): string => (exitCode === null ? 'was stopped' : `exited ${exitCode}`);
  const isShort = [left, right].every(
    (text) => text.length <= SHOWN_CHARACTERS && text.split('\n').length <= SHOWN_LINES + 1,
  );
  if (isShort || differing.length === 0) {
    return `Input: ${quote(input)}\nThe source ${ending(source)} and printed ${quote(left)}\nThe target ${ending(target)} and printed ${quote(right)}`;
  }
  const inputs = inputLinesAt(input, source, differing);
  const [leftLines, rightLines] = [linesOf(source, 'utf8'), linesOf(target, 'utf8')];
  const lines = differing.slice(0, SHOWN_LINES).map((at, turn) => {
    const [a, b] = [leftLines[at], rightLines[at]];
    const from = a?.split('').findIndex((character, index) => character !== b?.[index]);
    const end = a?.endsWith('\n') && b?.endsWith('\n') !== false ? -1 : undefined;
    const said = (line: string | undefined): string =>
      line === undefined ? 'nothing' : quote(line.slice(0, end), from);
    const given = inputs?.[turn] === undefined ? '' : `, for ${quote(inputs[turn])}`;
    return `Line ${at + 1}${given}: the source printed ${said(a)}, and the target ${said(b)}`;
  });
  const count = differing.length === 1 ? '1 line differs' : `${differing.length} lines differ`;
  return [
    ...(inputs ? [] : [`Input: ${quote(input)}`]),
    `The source ${ending(source)}, the target ${ending(target)}, and ${count}.`,
    ...lines,
  ].join('\n');
}
