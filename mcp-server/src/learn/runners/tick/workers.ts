// A worker round. The tick holds the claims for its agents, so they end with it however it ends.
import { resolve } from 'node:path';
import type { AgentResult } from '../../../client/headless.ts';
import { Refusal } from '../../../platform/errors.ts';
import { processToken } from '../../../platform/liveness.ts';
import { plural } from '../../../platform/text.ts';
import { showPath } from '../../model/paths.ts';
import type { Claim } from '../../model/run.ts';
import { artifactHash } from '../../queue/store/hashes.ts';
import { viewRunState } from '../../queue/store/run-state.ts';
import { parkClaimed, releaseClaims } from '../../queue/work/attempts.ts';
import { type Claimed, claimWork } from '../../queue/work/claim.ts';
import { submitWork } from '../../queue/work/submit.ts';
import type { ShardWork } from '../shards/shard-work.ts';
import { type Crew, newIdentity, wasCutShort } from './crew.ts';

// Short rounds bring rejections back early, and leave little unreviewed when a budget ends the tick.
const CLAIMS_PER_WORKER = 4;

function workerPrompt(crew: Crew, worker: string, { items, instructions }: Claimed, shard?: ShardWork): string {
  const { run, agent } = crew.options;
  const handing = agent.hasTools
    ? `After writing each target, call submitWork with worker "${worker}", run "${run.id}" and the item's source_id as sourceId. If it lists problems, mend them and submit again. Stop when every item is submitted: a master reviews them later.`
    : 'Write each target, then exit. The targets are validated after that, and a master reviews them later.';
  const sections = items.map(({ source_id, source_path, target_artifact, brief }) =>
    [
      `## ${showPath(source_path)}`,
      `source_id: ${source_id}`,
      `target: ${showPath(target_artifact)}`,
      brief,
      ...(shard?.reasonsFor(source_id) ?? []).map((reason) => `The last attempt was refused: ${reason}`),
    ].join('\n'),
  );
  const opening = `You are a learn worker with ${plural(items.length, 'item')}, and nobody is there to answer questions. ${handing}`;
  return `${[opening, instructions, ...sections].join('\n\n')}\n`;
}

function claimsOf({ options: { run } }: Crew, worker: string): Promise<Claim[]> {
  return viewRunState(run, ({ claims }) => structuredClone(claims.filter((claim) => claim.worker === worker)));
}

/** The client denies some paths whatever a hook says, and would deny the next worker too. Gives those claims. */
async function parkDenied(crew: Crew, held: Claim[], { deniedPaths }: AgentResult): Promise<Claim[]> {
  const { run, say } = crew.options;
  const absolute = (path: string): string => resolve(run.project.root, path);
  const denied = new Set(deniedPaths.map(absolute));
  const parked: Claim[] = [];
  for (const claim of held) {
    const path = claim.writes.find((each) => denied.has(absolute(each)));
    if (path === undefined) continue;
    const reason = `Claude Code denied the write to ${showPath(path)}. It does so in folders such as .claude and .vscode, and under a deny rule of yours. Leave the source out of the scope, or approve the write in a session.`;
    await parkClaimed(run, claim, reason);
    say(reason);
    parked.push(claim);
  }
  return parked;
}

/** An agent that did not reach its end vouches for nothing, so only what it changed is submitted for it. */
async function submitLeftovers(crew: Crew, left: Claim[], isWorthIt: (claim: Claim) => boolean): Promise<void> {
  const { run, signal } = crew.options;
  for (const { worker, itemId } of left.filter(isWorthIt)) {
    if (signal.aborted) return;
    await submitWork(run, { worker, sourceId: itemId }, signal).catch((error: unknown) => {
      // A refresh in another process has ended the claim.
      if (!(error instanceof Refusal)) throw error;
    });
  }
}

/** Gives back what the worker did not finish. Only its own refused work, or its running out of time, costs an attempt. */
async function settle(crew: Crew, left: Claim[], result: AgentResult): Promise<Claim[]> {
  const { run } = crew.options;
  const isToBlame = ({ refusals }: Claim): boolean =>
    result.outcome === 'failed' ? refusals > 0 : !wasCutShort(result);
  const among = (claims: Claim[]) => (claim: Claim) =>
    claims.some(({ worker, itemId }) => worker === claim.worker && itemId === claim.itemId);
  const charged = await releaseClaims(run, among(left.filter(isToBlame)), { blame: 'The worker ran out of time.' });
  const pardoned = await releaseClaims(run, among(left), { pardon: true });
  for (const { entryId } of wasCutShort(result) ? [] : pardoned) crew.strike(entryId);
  return [...charged, ...pardoned];
}

async function runWorker(crew: Crew, shard: ShardWork | undefined): Promise<boolean> {
  const { run, signal, timeoutMs, say, onChange } = crew.options;
  const identity = newIdentity('worker');
  const { name: worker, session } = identity;
  const claimed = await claimWork(
    run,
    {
      worker,
      session,
      process: processToken(),
      graceMs: timeoutMs,
      detached: shard && true,
      only: ({ id }) => !crew.isSetAside(id) && (shard?.wants(id) ?? true),
    },
    signal,
  );
  const { items, model } = claimed;
  if (!model) return false;
  const written = ({ writes }: Claim): string => writes.map((path) => artifactHash(run, [path])).join();
  const granted = await claimsOf(crew, worker);
  const before = new Map(granted.map((claim) => [claim.itemId, written(claim)]));
  const result = await crew.ask({ ...identity, model, prompt: workerPrompt(crew, worker, claimed, shard) });
  const parked = await parkDenied(crew, await claimsOf(crew, worker), result);
  const left = await claimsOf(crew, worker);
  await submitLeftovers(
    crew,
    left,
    (claim) => result.outcome === 'completed' || written(claim) !== before.get(claim.itemId),
  );
  const returned = [...parked, ...(await settle(crew, left, result))];
  shard?.takeBack(granted, returned);
  if (!wasCutShort(result)) shard?.countTries(granted);
  for (const { itemId, reasons } of wasCutShort(result) ? [] : returned) {
    const path = items.find(({ source_id }) => source_id === itemId)?.source_path ?? itemId;
    if (reasons[0]) say(`Refused ${showPath(path)}: ${reasons[0]}`);
  }
  say(`${worker} (${model}) finished ${items.length - returned.length} of ${plural(items.length, 'item')}.`);
  onChange();
  return true;
}

/** Gives the number of agents that it started. */
export function workerRound(crew: Crew, shard?: ShardWork): Promise<number> {
  return crew.round(() => runWorker(crew, shard), crew.options.workers * CLAIMS_PER_WORKER);
}
