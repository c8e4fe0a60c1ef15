// What an edit's lines change, and the short codes by which they are found again at HEAD.
import type { Hunk } from './model.ts';

const WRITTEN = 1;
const TRIVIAL = 2;

export const isWritten = (code: number): boolean => (code & WRITTEN) !== 0;
/** A blank line, or one such as `}` with no letter or digit. */
export const isTrivial = (code: number): boolean => (code & TRIVIAL) !== 0;
export const contentOf = (code: number): number => code & ~WRITTEN;

/** FNV-1a of a line without its white space, so that a formatter's indentation does not matter, plus two flags. */
export function lineCode(line: string, from = 0): number {
  let hash = 0x811c9dc5;
  let trivial = TRIVIAL;
  for (let at = from; at < line.length; at++) {
    const code = line.charCodeAt(at);
    if (code <= 32) continue;
    if (code > 127 || (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122)) trivial = 0;
    hash = Math.imul(hash ^ code, 0x01000193);
  }
  return ((hash >>> 4) << 2) | trivial;
}

export function toHunks(patch: string[][]): Hunk[] {
  return patch
    .filter((lines) => lines.some((line) => line[0] === '+'))
    .map((lines) =>
      lines
        .filter((line) => line[0] !== '-' && line[0] !== '\\')
        .map((line) => lineCode(line, 1) | (line[0] === '+' ? WRITTEN : 0)),
    );
}

/** The code on one side of a patch, without comments and white space, line by line. */
function* codeOn(sign: string, patch: string[][]): Generator<string, undefined> {
  for (const lines of patch) {
    for (const line of lines) {
      if (line[0] === sign && !/^.\s*(\/\/|#( |$)|\/\*|\*( |\/|$))/.test(line))
        yield line.slice(1).replace(/ (\/\/|#) ?[^"'`]*$|\s/g, '');
    }
  }
}

/** Whether an edit changed more than comments and white space. It stops at the first difference. */
export function changesBehaviour(patch: string[][]): boolean {
  let added = '';
  const [addedLines, removedLines] = [codeOn('+', patch), codeOn('-', patch)];
  for (const removed of removedLines) {
    while (added.length < removed.length) {
      const { value } = addedLines.next();
      if (value === undefined) return true;
      added += value;
    }
    if (!added.startsWith(removed)) return true;
    added = added.slice(removed.length);
  }
  for (const line of addedLines) if (line) return true;
  return added !== '';
}
