/** The share of the longer text with which both start or end. */
export function overlap(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  return (start + end) / Math.max(a.length, b.length, 1);
}

/** Whether the two differ only as by a slip of the keys: at most two characters, in one place. */
export function isSlip(a: string, b: string): boolean {
  return Math.round(Math.max(a.length, b.length) * (1 - overlap(a, b))) <= 2;
}
