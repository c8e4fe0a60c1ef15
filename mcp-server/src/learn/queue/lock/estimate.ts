// Arithmetic on sizes, with assumed rates: a guide to the order of the cost, and no measurement.
import * as z from 'zod';
import type { Mode } from '../../model/mode.ts';
import { type Entry, isFolder } from '../../model/run.ts';

const BYTES_PER_TOKEN = 4;
// For each item: its brief, its tool calls and its share of the agent's own prompt.
const OVERHEAD_TOKENS = 2500;
const FOLDER_READ_TOKENS = 3000;
const MIN_WRITTEN_TOKENS = 250;
const WRITTEN_PER_SECOND = 50;
const SECONDS_PER_ITEM = 20;

export const estimateSchema = z.strictObject({
  files: z.number().describe('Files not yet accepted.'),
  folders: z.number(),
  tokens: z.number().describe('Read and written by workers and master, without retries or cached re-reads.'),
  minutes: z.number().describe('With `workers` at once.'),
  workers: z.number(),
  routes: z.record(z.string(), z.number()).describe('How many items take each route.'),
});

export type Estimate = z.output<typeof estimateSchema>;

export function estimateWork(entries: readonly Entry[], { outputRatio }: Mode, workers: number): Estimate {
  const estimate: Estimate = { files: 0, folders: 0, tokens: 0, minutes: 0, workers, routes: {} };
  let seconds = 0;
  for (const entry of entries) {
    if (entry.mark === '[x]') continue;
    const read = isFolder(entry) ? FOLDER_READ_TOKENS : entry.bytes / BYTES_PER_TOKEN;
    const written = Math.max(MIN_WRITTEN_TOKENS, read * outputRatio);
    // The master reads what the worker read and wrote.
    const passes = entry.mark === '[ ]' ? 2 : 1;
    estimate[isFolder(entry) ? 'folders' : 'files']++;
    estimate.tokens += passes * (read + written + OVERHEAD_TOKENS);
    estimate.routes[entry.route] = (estimate.routes[entry.route] ?? 0) + 1;
    seconds += passes * SECONDS_PER_ITEM + (passes - 1) * (written / WRITTEN_PER_SECOND);
  }
  const atOnce = Math.max(1, Math.min(workers, estimate.files));
  return { ...estimate, tokens: Number(estimate.tokens.toPrecision(2)), minutes: Math.ceil(seconds / 60 / atOnce) };
}
