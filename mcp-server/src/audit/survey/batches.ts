import type { ProjectFile } from '../../code/index.ts';

export interface BatchFile {
  file: string;
  lines: number;
}

// About 35,000 tokens: a reader holds that with room to follow a call into another file.
const BATCH_BYTES = 120_000;
const BATCH_FILES = 30;

/** Neighbours stay together, and the product comes before its tests. A huge file is a batch of its own. */
export function planBatches(files: Pick<ProjectFile, 'path' | 'bytes' | 'lines' | 'role'>[]): BatchFile[][] {
  const batches: BatchFile[][] = [];
  let room = 0;
  for (const { path, bytes, lines } of files.toSorted(
    (a, b) => Number(a.role !== 'source') - Number(b.role !== 'source'),
  )) {
    const last = batches.at(-1);
    const fits = last !== undefined && bytes <= room && last.length < BATCH_FILES;
    if (fits) last.push({ file: path, lines });
    else batches.push([{ file: path, lines }]);
    room = (fits ? room : BATCH_BYTES) - bytes;
  }
  return batches;
}
