// What the ticks of a run have come to in this clone.

import { join } from 'node:path';
import * as z from 'zod';
import type { Spending } from '../../../agents/meter.ts';
import { defineStore } from '../../../workflow/store.ts';
import { runtimeDir } from '../../model/paths.ts';
import type { Run } from '../../model/run.ts';

const historySchema = z.object({
  version: z.literal(1, 'this stoa reads version 1; update stoa').default(1),
  spent: z
    .object({ usd: z.number(), tokens: z.number(), minutes: z.number() })
    .default({ usd: 0, tokens: 0, minutes: 0 }),
  /** Ticks in a row in which agents failed and no mark moved. */
  failedTicks: z.number().default(0),
});

const histories = defineStore(historySchema);

export type History = z.output<typeof historySchema>;

function historyFile(run: Run): string {
  return join(runtimeDir(run), 'ticks.json');
}

export function readHistory(run: Run): History {
  return histories.read(historyFile(run)) ?? historySchema.parse({});
}

export function updateHistory(run: Run, change: (history: History) => void): Promise<History> {
  return histories.update(historyFile(run), (history = historySchema.parse({})) => {
    change(history);
    return history;
  });
}

export function addSpending(run: Run, { usd = 0, tokens = 0, minutes = 0 }: Partial<Spending>): Promise<History> {
  return updateHistory(run, ({ spent }) => {
    spent.usd += usd;
    spent.tokens += tokens;
    spent.minutes += minutes;
  });
}
