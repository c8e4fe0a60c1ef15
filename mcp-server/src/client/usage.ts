import { existsSync } from 'node:fs';
import { sum } from '../platform/numbers.ts';
import { loadPrices, totalCost } from './prices.ts';
import { readLines } from './transcript/lines.ts';
import { subagentFiles } from './transcript/locate.ts';
import { parseRecord } from './transcript/records.ts';
import { fuller, type MessageUsage, totalTokens, usageOf } from './transcript/tokens.ts';

const USAGE_KEY = Buffer.from('"usage"');

/**
 * What one session and its subagents have used from `since` on, each message once. The cost is null if a model
 * is unpriced. A transcript that the client has not written yet has used nothing.
 */
export async function usageSince(
  root: string,
  transcriptPath: string,
  since: Date,
  until?: Date,
): Promise<{ tokens: number; costUsd: number | null }> {
  const priceOf = loadPrices(root);
  const messages = new Map<string, MessageUsage>();
  const take = (line: Buffer): void => {
    const record = line.includes(USAGE_KEY) ? parseRecord(line) : null;
    const at = Date.parse(record?.timestamp ?? '');
    if (record?.type !== 'assistant' || at < since.getTime() || (until && at > until.getTime())) return;
    for (const [id, usage] of usageOf(record)) messages.set(id, fuller(messages.get(id), usage));
  };
  for (const path of [transcriptPath, ...subagentFiles(transcriptPath)]) {
    if (existsSync(path)) take((await readLines(path, take)).rest);
  }
  return { tokens: sum(messages.values(), totalTokens), costUsd: totalCost(messages.values(), priceOf) };
}
