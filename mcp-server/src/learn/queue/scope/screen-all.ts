import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setImmediate as breathe } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { builtFile } from '../../../platform/plugin-root.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import type { Mode } from '../../model/mode.ts';
import type { Run } from '../../model/run.ts';
import { type Candidate, type Screened, screener } from './screen.ts';

export interface Screening {
  run: Run;
  maxBytes: number;
  candidates: Candidate[];
}

/** `cursor` is shared between threads: each takes the next batch that nobody has. */
export type SharedScreening = Screening & { cursor: Int32Array };
export type Batch = [start: number, results: Screened[]];

const BATCH_FILES = 200;
// Fewer are screened in the time that a thread takes to start.
const FILES_PER_WORKER = 4000;
const MAX_WORKERS = 3;

export function* screenBatches({ run, maxBytes, candidates, cursor }: SharedScreening, mode: Mode): Generator<Batch> {
  const screen = screener(run, mode, maxBytes);
  const take = (): number => Atomics.add(cursor, 0, BATCH_FILES);
  for (let start = take(); start < candidates.length; start = take()) {
    yield [start, candidates.slice(start, start + BATCH_FILES).map(screen)];
  }
}

/** One result for each candidate, in order. Worker threads help with a large scope. */
export async function screenAll(
  screening: Screening,
  mode: Mode,
  { signal, progress }: Pick<ToolContext, 'signal' | 'progress'>,
): Promise<Screened[]> {
  const total = screening.candidates.length;
  const shared = { ...screening, cursor: new Int32Array(new SharedArrayBuffer(4)) };
  const script = builtFile('screen.worker.cjs');
  // Functions cannot be sent to a thread, so it adds the run's services itself.
  const workers = Array.from(
    { length: Math.min(Math.floor(total / FILES_PER_WORKER), availableParallelism() - 1, MAX_WORKERS) },
    () => new Worker(script, { workerData: { ...shared, run: { ...shared.run, services: undefined } }, execArgv: [] }),
  );
  const helped = Promise.all(workers.map(async (worker): Promise<Batch[]> => (await once(worker, 'message'))[0]));
  // A worker's failure is thrown below, unless this thread has failed first.
  helped.catch(() => {});
  const batches: Batch[] = [];
  try {
    for (const batch of screenBatches(shared, mode)) {
      batches.push(batch);
      progress('Reading the scope', batch[0], total);
      await breathe();
      signal.throwIfAborted();
    }
    if (batches.length * BATCH_FILES < total) batches.push(...(await helped).flat());
  } finally {
    for (const worker of workers) void worker.terminate();
  }
  return batches.sort(([a], [b]) => a - b).flatMap(([, results]) => results);
}
