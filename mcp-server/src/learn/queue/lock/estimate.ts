// What the open work will cost, in the units that a budget counts. Every request sends the agent's whole context again,
// so the tokens are the number of requests times that context, and most of them are cheap cache reads.

import * as z from 'zod';
import { costOf, loadPrices } from '../../../client/prices.ts';
import { type MessageUsage, totalTokens } from '../../../client/transcript/tokens.ts';
import { countEach, groupBy } from '../../../platform/collections.ts';
import { sum } from '../../../platform/numbers.ts';
import type { Mode } from '../../model/mode.ts';
import { type Entry, isFolder, type Run } from '../../model/run.ts';
import type { Settings } from '../../model/settings.ts';
import { GROUP_FILES } from './plan.ts';

// Source comes to the model with line numbers.
const BYTES_PER_TOKEN = 3.5;
const FOLDER_READ_TOKENS = 2500;
const MIN_WRITTEN_TOKENS = 400;
const OUTPUT_PER_REQUEST = 120;
// The part of an agent's final context that its average request carries.
const CARRIED = 0.65;
const WRITTEN_PER_SECOND = 50;
const SECONDS_PER_REQUEST = 5;

/** `prompt` is its system prompt, tools and instructions, and `perItem` the brief and tool calls of one item. */
const WORKER = { prompt: 4500, perItem: 700, requests: 2, requestsPerItem: 1.4 };
const MASTER = { prompt: 3500, perItem: 300, requests: 2.5, requestsPerItem: 0.5 };
// A session's agent asks for its items, and for more when it is done. A tick's has them in its prompt.
const REQUESTS_FOR_A_TURN = 2;
const MAIN_AGENT = { prompt: 15_000, perRound: 1500, requests: 2, requestsPerRound: 2 };

export const estimateSchema = z.strictObject({
  files: z.number().describe('Files not yet accepted.'),
  folders: z.number(),
  tokens: z.number().describe('As a budget counts them, cache reads included. It assumes no rejection.'),
  usd: z.number().optional().describe('At API prices. Absent if a model has no known price.'),
  minutes: z.number().describe('With at most `workers` at once.'),
  workers: z.number(),
  routes: z.record(z.string(), z.number()).describe('How many items take each route.'),
});

export type Estimate = z.output<typeof estimateSchema>;

interface Item {
  read: number;
  written: number;
}

/** One agent's turn. `added` is what enters its context after the prompt, and `written` its own part of that. */
interface Turn {
  model: string | undefined;
  requests: number;
  prompt: number;
  added: number;
  written: number;
}

function turnOf(role: typeof WORKER, model: string | undefined, items: Item[]): Turn {
  const requests = role.requests + role.requestsPerItem * items.length;
  const added = sum(items, ({ read, written }) => read + written + role.perItem);
  const written = role === WORKER ? sum(items, (item) => item.written) : 0;
  return { model, requests, prompt: role.prompt, added, written };
}

/** The entries as they will be handed out: up to `most` at once, and a large file in chunks. */
function batchesOf(entries: Entry[], { config }: Run, { outputRatio }: Mode, most: number): Item[][] {
  const batches: Item[][] = [];
  let bytes = 0;
  for (const entry of entries) {
    const chunks = Math.max(1, Math.ceil(entry.bytes / config.chunkBytes));
    const read = isFolder(entry) ? FOLDER_READ_TOKENS : entry.bytes / chunks / BYTES_PER_TOKEN;
    for (let chunk = 0; chunk < chunks; chunk++) {
      const item = { read, written: Math.max(MIN_WRITTEN_TOKENS, read * outputRatio) };
      const last = batches.at(-1);
      bytes += entry.bytes / chunks;
      if (last && last.length < most && bytes <= config.chunkBytes) last.push(item);
      else {
        batches.push([item]);
        bytes = entry.bytes / chunks;
      }
    }
  }
  return batches;
}

function usageOf({ model = '', requests, prompt, added, written }: Turn, share = 1): MessageUsage {
  const fresh = prompt + added;
  const cacheRead = Math.max(0, requests * (prompt + added * CARRIED) - fresh);
  const output = written + requests * OUTPUT_PER_REQUEST;
  return {
    model,
    input: 0,
    cacheWrite1h: 0,
    cacheWrite5m: fresh * share,
    cacheRead: cacheRead * share,
    output: output * share,
    fast: false,
  };
}

/** A session spreads a small run over its workers, and its main agent costs too. */
export function estimateWork(
  run: Run,
  mode: Mode,
  entries: readonly Entry[],
  settings: Settings,
  inSession: boolean,
): Estimate {
  const { workers, models } = settings;
  const left = entries.filter(({ mark }) => mark !== '[x]');
  const folders = left.filter(isFolder).length;
  const files = left.length - folders;
  const turns: Turn[] = [];
  // A folder waits for its contents, so each depth is a stage of its own.
  for (const stage of groupBy(left, (entry) =>
    isFolder(entry) ? entry.path.replace(/^\.\//, '').split('/').length : 0,
  ).values()) {
    const open = stage.filter(({ mark }) => mark === '[ ]');
    const most = inSession ? Math.min(GROUP_FILES, Math.ceil(open.length / workers)) : GROUP_FILES;
    for (const [route, routed] of groupBy(open, (entry) => entry.route)) {
      for (const batch of batchesOf(routed, run, mode, most)) turns.push(turnOf(WORKER, models[route], batch));
    }
    for (const batch of batchesOf(stage, run, mode, GROUP_FILES)) turns.push(turnOf(MASTER, models.master, batch));
  }
  if (inSession) for (const turn of turns) turn.requests += REQUESTS_FOR_A_TURN;
  const seconds = sum(turns, ({ requests, written }) => requests * SECONDS_PER_REQUEST + written / WRITTEN_PER_SECOND);
  if (inSession && left.length > 0) {
    const rounds = Math.ceil(files / workers / GROUP_FILES);
    const requests = MAIN_AGENT.requests + MAIN_AGENT.requestsPerRound * rounds;
    turns.push({
      model: models.high_reasoning,
      requests,
      prompt: MAIN_AGENT.prompt,
      added: MAIN_AGENT.perRound * rounds,
      written: 0,
    });
  }
  const prices = loadPrices(run.project.root);
  // Some prices depend on the length of one request.
  const costs = turns.map((turn) => (costOf(usageOf(turn, 1 / turn.requests), prices) ?? Number.NaN) * turn.requests);
  const [tokens, usd] = [sum(turns, (turn) => totalTokens(usageOf(turn))), sum(costs, (cost) => cost)];
  const atOnce = Math.max(1, Math.min(workers, files));
  return {
    files,
    folders,
    tokens: Number(tokens.toPrecision(2)),
    usd: Number.isNaN(usd) ? undefined : Number(usd.toPrecision(2)),
    minutes: Math.ceil(seconds / 60 / atOnce),
    workers: atOnce,
    routes: Object.fromEntries(countEach(left.map(({ route }) => route))),
  };
}
