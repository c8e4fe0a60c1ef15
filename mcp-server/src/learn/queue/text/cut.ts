import type { LineRange } from '../../model/run.ts';

/**
 * Cuts before the last boundary that fits. `boundaries` lists lines before which a cut is good, best kind first;
 * where none fits, the cut is at a blank line, and at last at any line. One over-long line stays whole.
 */
export function cutLines(text: string, maxBytes: number, boundaries: number[][]): LineRange[] {
  const lines = text.replace(/\n$/, '').split('\n');
  const afterBlank = lines.flatMap((_, at) => (lines[at - 1]?.trim() === '' ? at + 1 : []));
  const kinds = [...boundaries, afterBlank];
  const ranges: LineRange[] = [];
  for (let startLine = 1; startLine <= lines.length; ) {
    let next = startLine;
    for (let bytes = 0; next <= lines.length; next++) {
      bytes += Buffer.byteLength(lines[next - 1] ?? '') + 1;
      if (bytes > maxBytes && next > startLine) break;
    }
    const [from, limit] = [startLine, next];
    const fitting = kinds.map((kind) => kind.findLast((line) => line > from && line <= limit));
    if (next <= lines.length) next = fitting.find((line) => line !== undefined) ?? next;
    ranges.push({ startLine, endLine: next - 1 });
    startLine = next;
  }
  return ranges;
}
