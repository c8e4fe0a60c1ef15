import { inBatches } from '../../platform/collections.ts';
import { mapInThreads } from '../../platform/threads.ts';
import type { Analysis } from '../languages/language.ts';
import type { WorkOptions } from '../types.ts';
import { analyseBatch, type Job } from './batch.ts';

const BATCH_BYTES = 64 * 1024;
const BYTES_TO_OPEN_A_FILE = 200;

/** The analysis of each file that could be read, by path. */
export async function analyseAll(root: string, jobs: Job[], options: WorkOptions): Promise<Map<string, Analysis>> {
  // The largest go first, so that no thread is left with one at the end.
  const sorted = jobs.toSorted((a, b) => b.bytes - a.bytes);
  const analyses = await mapInThreads({
    batches: inBatches(sorted, BATCH_BYTES, ({ bytes }) => bytes + BYTES_TO_OPEN_A_FILE),
    work: (batch) => analyseBatch(root, batch),
    worker: 'parse',
    data: root,
    batchesPerWorker: 6,
    signal: options.signal,
    onProgress: options.onProgress,
  });
  return new Map(sorted.flatMap(({ path }, index) => (analyses[index] ? [[path, analyses[index]]] : [])));
}
