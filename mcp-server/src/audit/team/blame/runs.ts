/** A file's lines from first to last, as stretches that share a value. */
export type Runs<Value> = [value: Value, length: number][];

export function toRuns<Value>(lines: Iterable<Value>): Runs<Value> {
  const runs: Runs<Value> = [];
  for (const value of lines) {
    const last = runs.at(-1);
    if (last && last[0] === value) last[1]++;
    else runs.push([value, 1]);
  }
  return runs;
}

/** One value for each line; line 1 is at index 0. */
export function toLines<Value>(runs: Runs<Value>): Value[] {
  const lines: Value[] = [];
  for (const [value, length] of runs) for (let count = 0; count < length; count++) lines.push(value);
  return lines;
}
