import { inBatches } from '../../../platform/collections.ts';
import { mapInThreads } from '../../../platform/threads.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import type { Mode } from '../../model/mode.ts';
import type { Run } from '../../model/run.ts';
import { type Candidate, type Screened, screener } from './screen.ts';

export interface Screening {
  run: Run;
  maxBytes: number;
  candidates: Candidate[];
}

const BATCH_FILES = 200;

/** One result for each candidate, in order. Worker threads help with a large scope. */
export function screenAll(
  { run, maxBytes, candidates }: Screening,
  mode: Mode,
  { signal, progress }: Pick<ToolContext, 'signal' | 'progress'>,
): Promise<Screened[]> {
  const screen = screener(run, mode, maxBytes);
  return mapInThreads({
    batches: inBatches(candidates, BATCH_FILES),
    work: (batch) => batch.map(screen),
    worker: 'screen',
    // Functions cannot be sent to a thread, so it adds the run's services itself.
    data: { run: { ...run, services: undefined }, maxBytes },
    batchesPerWorker: 20,
    signal,
    onProgress: (done, total) => progress('Reading the scope', done, total),
  });
}
