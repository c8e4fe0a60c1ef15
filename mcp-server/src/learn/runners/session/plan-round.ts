// Which agents a session starts next.

import * as z from 'zod';
import { sum } from '../../../platform/numbers.ts';
import type { Entry, Route } from '../../model/run.ts';
import { modelFor, type Settings } from '../../model/settings.ts';
import { GROUP_FILES } from '../../queue/lock/plan.ts';
import { routeOf } from '../../queue/store/marks.ts';
import type { RunState } from '../../queue/store/run-state.ts';
import { isReady } from '../../queue/work/choose.ts';
import { reviewBatches } from '../../queue/work/review-queue.ts';
import type { Member } from './team.ts';
import { MASTER_ITEMS, WORKER_ITEMS } from './team.ts';

export const agentSchema = z.strictObject({
  subagent_type: z.enum(['stoa:learn-worker', 'stoa:learn-master']),
  description: z.string(),
  prompt: z.string(),
  model: z.string().optional(),
  run_in_background: z.literal(false),
});

export const roundSchema = z.strictObject({
  directive: z.enum(['work', 'review', 'hold', 'stop']),
  agents: z.array(agentSchema).describe('Each is the input of one Agent call.'),
  progress: z.string(),
  report: z.string().optional(),
  next: z.string(),
});

type AgentCall = z.output<typeof agentSchema>;

interface Share {
  route: Route;
  limit: number;
}

export interface Round {
  agents: AgentCall[];
  /** The names of its workers; none in a round of masters. */
  workers: string[];
  /** Present if its workers and masters are to work as a team. */
  team?: Pick<Member, 'name' | 'route'>[];
}

/** The client's Agent tool takes a family, and no full model name. */
function familyOf(model: string): string | undefined {
  return /opus|sonnet|haiku/.exec(model)?.[0];
}

function masterCall(input: object, at: number, settings: Settings): AgentCall {
  return {
    subagent_type: 'stoa:learn-master',
    description: `Learn master ${at + 1}`,
    prompt: `Review learn work. Call listReviews with ${JSON.stringify(input)}`,
    model: familyOf(settings.models.master),
    run_in_background: false,
  };
}

function workerCall(claim: Share & { run: string; worker: string }, at: number, settings: Settings): AgentCall {
  return {
    subagent_type: 'stoa:learn-worker',
    description: `Learn worker ${at + 1}`,
    prompt: `Do learn work. Call claimWork with ${JSON.stringify(claim)}`,
    model: familyOf(modelFor(settings, claim.route)),
    run_in_background: false,
  };
}

/** What each worker should ask for, so that all have about as much to do. */
function shares(state: RunState, settings: Settings): Share[] {
  const { run, set, claims } = state;
  const { chunkBytes, routePolicy } = run.config;
  const held = new Set(claims.map(({ entryId }) => entryId));
  const ready: Entry[] = [];
  for (const entry of set.open) {
    if (ready.length === settings.workers * GROUP_FILES) break;
    if (isReady(state, entry) && !set.sharing(entry).some(({ id }) => held.has(id))) ready.push(entry);
  }
  const limit = Math.ceil(ready.length / settings.workers);
  const loads = new Map<Route, number>();
  for (const entry of ready) {
    const route = routeOf(entry, routePolicy, settings.escalateAfter);
    const bySize = entry.chunkSetId ? entry.bytes / chunkBytes : Math.min(1, entry.bytes / chunkBytes);
    loads.set(route, (loads.get(route) ?? 0) + Math.max(1 / limit / set.sharing(entry).length, bySize));
  }
  return [...loads]
    .flatMap(([route, load]) => Array.from({ length: Math.ceil(load - 1e-9) }, (_, turn) => ({ route, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, settings.workers)
    .map(({ route }) => ({ route, limit }));
}

/** A round of masters, or if nothing waits for them, of workers. `prefix` makes the workers' names unique. */
export function planRound(state: RunState, settings: Settings, prefix: string): Round {
  const { run, set } = state;
  const batches =
    run.config.parentLease === undefined ? reviewBatches(set.provisional, run.config.chunkBytes, settings.workers) : [];
  if (batches.length > 0) {
    const inputs = batches.map((batch) => ({ run: run.id, sourceIds: batch.map(({ id }) => id) }));
    return { agents: inputs.map((input, at) => masterCall(input, at, settings)), workers: [] };
  }
  const claims = shares(state, settings).map((share, at) => ({ run: run.id, worker: `${prefix}-${at + 1}`, ...share }));
  return {
    agents: claims.map((claim, at) => workerCall(claim, at, settings)),
    workers: claims.map(({ worker }) => worker),
  };
}

/** Workers and masters at once. A nested run has no masters, and its budget is checked between rounds. */
export function planTeam(state: RunState, settings: Settings, prefix: string): Round {
  const { run, set } = state;
  const planned = shares(state, settings);
  if (run.config.parentLease !== undefined || planned.length + set.provisional.size === 0)
    return planRound(state, settings, prefix);
  // Folders become ready during the round, and may take a route that no file does.
  const folder = set.folders.find(({ mark, parked }) => mark === '[ ]' && !parked);
  if (folder && !planned.some(({ route }) => route === folder.route))
    planned.push({ route: folder.route, limit: GROUP_FILES });
  const claims = planned.map((share, at) => ({ run: run.id, worker: `${prefix}-${at + 1}`, ...share }));
  const expected = [...set.provisional, ...[...set.open].slice(0, claims.length * WORKER_ITEMS)];
  const needed = Math.max(expected.length / MASTER_ITEMS, sum(expected, ({ bytes }) => bytes) / run.config.chunkBytes);
  const masters = Array.from(
    { length: Math.min(Math.ceil(needed), settings.workers) },
    (_, at) => `${prefix}-m${at + 1}`,
  );
  return {
    agents: [
      ...claims.map((claim, at) => workerCall(claim, at, settings)),
      ...masters.map((master, at) => masterCall({ run: run.id, master }, at, settings)),
    ],
    workers: claims.map(({ worker }) => worker),
    team: [...claims.map(({ worker, route }) => ({ name: worker, route })), ...masters.map((name) => ({ name }))],
  };
}
