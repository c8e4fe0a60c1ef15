import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { sum } from '../../platform/numbers.ts';
import { builtFile } from '../../platform/plugin-root.ts';
import type { Analysis } from '../languages/language.ts';
import type { WorkOptions } from '../types.ts';
import { analyseBatch, type Job } from './batch.ts';

const BATCH_BYTES = 128 * 1024;
// Less than this is parsed in the time that a thread takes to start.
const BYTES_PER_WORKER = 300 * 1024;
const MAX_WORKERS = 6;

function inBatches(jobs: Job[]): Job[][] {
  const batches: Job[][] = [];
  let room = 0;
  // The largest go first, so that no thread is left with one at the end.
  for (const job of jobs.toSorted((a, b) => b.bytes - a.bytes)) {
    if (room <= 0) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(job);
    room -= job.bytes + 200;
  }
  return batches;
}

/** Analyses files, in worker threads where there are enough of them to gain by it. */
export async function analyseAll(
  root: string,
  jobs: Job[],
  { signal, onProgress }: WorkOptions,
): Promise<Map<string, Analysis>> {
  const analyses = new Map<string, Analysis>();
  const batches = inBatches(jobs);
  let done = 0;
  const drain = async (run: (batch: Job[]) => Promise<(Analysis | null)[]>): Promise<void> => {
    for (let batch = batches.shift(); batch; batch = batches.shift()) {
      signal?.throwIfAborted();
      const results = await run(batch);
      for (const [index, { path }] of batch.entries()) if (results[index]) analyses.set(path, results[index]);
      done += batch.length;
      onProgress?.(done, jobs.length);
    }
  };

  const worthwhile = Math.floor(sum(jobs, ({ bytes }) => bytes) / BYTES_PER_WORKER);
  const script = builtFile('parse.worker.cjs');
  const workers = Array.from(
    { length: Math.min(worthwhile, availableParallelism(), MAX_WORKERS) },
    () => new Worker(script, { workerData: root, execArgv: [] }),
  );
  const ask = async (worker: Worker, batch: Job[]): Promise<(Analysis | null)[]> => {
    worker.postMessage(batch);
    return JSON.parse((await once(worker, 'message', { signal }))[0]);
  };
  try {
    if (workers.length === 0) await drain((batch) => analyseBatch(root, batch));
    await Promise.all(workers.map((worker) => drain((batch) => ask(worker, batch))));
  } finally {
    batches.length = 0;
    for (const worker of workers) void worker.on('error', () => {}).terminate();
  }
  return analyses;
}
