// Spreads CPU-heavy work over this thread and worker threads. Each takes the next batch that nobody has.
import { availableParallelism } from 'node:os';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { allowInlining } from './engine.ts';
import { builtFile } from './plugin-root.ts';

const USUAL = { workers: 5, resourceLimits: {} };
const LEAN = { workers: 3, resourceLimits: { maxYoungGenerationSizeMb: 12 } };

/** Gives one result for each item of a batch. Results must survive JSON, which is quicker than a structured clone. */
export type BatchWork<Item, Result> = (batch: Item[]) => Result[] | Promise<Result[]>;

export interface ThreadedWork<Item, Result> {
  batches: Item[][];
  /** The work, as this thread does it. */
  work: BatchWork<Item, Result>;
  /** The name of a `*.worker.ts` file, without that ending, which passes the same work to `serveBatches`. */
  worker: string;
  /** What the worker needs besides the items. */
  data: unknown;
  /** How many batches are done in the time that a thread takes to start. */
  batchesPerWorker: number;
  /** For streaming in little memory: there are fewer threads, and each collects its garbage sooner. */
  isLean?: boolean;
  /** Is given each result as it arrives, and gives what is kept of it. */
  keep?: (result: Result) => Result;
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

interface Shared<Data, Item> {
  data: Data;
  batches: Item[][];
  cursor: Int32Array;
}

function* unclaimed<Item>({ batches, cursor }: Shared<unknown, Item>): Generator<[index: number, batch: Item[]]> {
  for (let at = Atomics.add(cursor, 0, 1); at < batches.length; at = Atomics.add(cursor, 0, 1)) {
    yield [at, batches[at] ?? []];
  }
}

/** One result for each item, in order. Threads are started only where there is enough work to gain by them. */
export async function mapInThreads<Item, Result>(task: ThreadedWork<Item, Result>): Promise<Result[]> {
  const { batches, data, signal } = task;
  const shared = { data, batches, cursor: new Int32Array(new SharedArrayBuffer(4)) };
  const total = batches.flat().length;
  const results: Result[][] = [];
  let done = 0;
  let failure: unknown;
  let wake = (): void => {};
  const receive = (index: number, batch: Result[]): void => {
    results[index] = task.keep ? batch.map(task.keep) : batch;
    done += batch.length;
    wake();
  };
  const fail = (error: unknown): void => {
    failure ??= error;
    wake();
  };
  const report = (): void => {
    if (failure) throw failure;
    signal?.throwIfAborted();
    task.onProgress?.(done, total);
  };

  const { workers: most, resourceLimits } = task.isLean ? LEAN : USUAL;
  const length = Math.min(Math.floor(batches.length / task.batchesPerWorker), availableParallelism() - 1, most);
  const isCrowded = task.isLean && length > 0 && length === availableParallelism() - 1;
  if (isCrowded) allowInlining(false);
  const workers = Array.from({ length }, () =>
    new Worker(builtFile(`${task.worker}.worker.cjs`), { workerData: shared, execArgv: [], resourceLimits })
      .on('message', ([index, json]: [number, string]) => receive(index, JSON.parse(json)))
      .on('error', fail),
  );
  const onAbort = (): void => wake();
  signal?.addEventListener('abort', onAbort);
  try {
    signal?.throwIfAborted();
    for (const [index, batch] of unclaimed(shared)) {
      receive(index, await task.work(batch));
      await yieldToOthers();
      report();
    }
    while (done < total) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
      report();
    }
  } finally {
    signal?.removeEventListener('abort', onAbort);
    if (isCrowded) allowInlining(true);
    for (const worker of workers) void worker.terminate();
  }
  return results.flat();
}

/** The body of a worker thread. `prepare` is given the task's `data`. */
export async function serveBatches<Data, Item, Result>(
  prepare: (data: Data) => BatchWork<Item, Result> | Promise<BatchWork<Item, Result>>,
): Promise<void> {
  const shared: Shared<Data, Item> = workerData;
  const work = await prepare(shared.data);
  for (const [index, batch] of unclaimed(shared)) parentPort?.postMessage([index, JSON.stringify(await work(batch))]);
}
