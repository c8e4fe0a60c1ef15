// Which agents a session starts next. Masters go first, since folders and dependants wait for them.
import * as z from 'zod';
import type { Entry, Route } from '../../model/run.ts';
import { modelFor, type Settings } from '../../model/settings.ts';
import { GROUP_FILES } from '../../queue/lock/plan.ts';
import { routeOf } from '../../queue/store/marks.ts';
import type { RunState } from '../../queue/store/run-state.ts';
import { isReady } from '../../queue/work/choose.ts';
import { reviewBatches } from '../../queue/work/review-queue.ts';

const agentSchema = z.strictObject({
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

export interface Round {
  agents: AgentCall[];
  /** The names of its workers; none in a round of masters. */
  workers: string[];
}

/** The client's Agent tool takes a family, and no full model name. */
function familyOf(model: string): string | undefined {
  return /opus|sonnet|haiku/.exec(model)?.[0];
}

function masters({ run, set }: RunState, settings: Settings): AgentCall[] {
  if (run.config.parentLease !== undefined) return [];
  return reviewBatches(set.provisional, run.config.chunkBytes, settings.workers).map((batch, at) => ({
    subagent_type: 'stoa:learn-master',
    description: `Learn master ${at + 1}`,
    prompt: `Review learn work. Call listReviews with ${JSON.stringify({ run: run.id, sourceIds: batch.map(({ id }) => id) })}`,
    model: familyOf(settings.models.master),
    run_in_background: false,
  }));
}

/** What each worker should ask for, so that all have about as much to do. */
function shares(state: RunState, settings: Settings): { route: Route; limit: number }[] {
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

/** `prefix` makes the workers' names unique. */
export function planRound(state: RunState, settings: Settings, prefix: string): Round {
  const reviewing = masters(state, settings);
  if (reviewing.length > 0) return { agents: reviewing, workers: [] };
  const claims = shares(state, settings).map((share, at) => ({
    run: state.run.id,
    worker: `${prefix}-${at + 1}`,
    ...share,
  }));
  return {
    agents: claims.map((claim, at) => ({
      subagent_type: 'stoa:learn-worker',
      description: `Learn worker ${at + 1}`,
      prompt: `Do learn work. Call claimWork with ${JSON.stringify(claim)}`,
      model: familyOf(modelFor(settings, claim.route)),
      run_in_background: false,
    })),
    workers: claims.map(({ worker }) => worker),
  };
}
