// A worker round. The tick holds the claims for its agents, so they end with it however it ends.

import { resolve } from 'node:path';
import { wasCutShort } from '../../../agents/pool.ts';
import type { AgentResult } from '../../../client/headless.ts';
import { fileThatDisablesHooks } from '../../../client/settings.ts';
import { Refusal } from '../../../platform/errors.ts';
import { processToken } from '../../../platform/liveness.ts';
import { oneLine, plural } from '../../../platform/text.ts';
import { showPath } from '../../model/paths.ts';
import type { Claim } from '../../model/run.ts';
import { artifactHash } from '../../queue/store/hashes.ts';
import { viewRunState } from '../../queue/store/run-state.ts';
import { parkClaimed, releaseClaims } from '../../queue/work/attempts.ts';
import { type Claimed, claimWork } from '../../queue/work/claim.ts';
import { submitWork } from '../../queue/work/submit.ts';
import type { ShardWork } from '../shards/shard-work.ts';
import type { Task } from './agent.ts';
import { newIdentity, type TickAgents } from './tick-agents.ts';

// Short rounds bring rejections back early, and leave little unreviewed when a budget ends the tick.
const CLAIMS_PER_WORKER = 4;

function workerPrompt(agents: TickAgents, worker: string, { items, instructions }: Claimed, shard?: ShardWork): string {
  const { run, agent } = agents.options;
  const handing = agent.hasTools
    ? `Read all the sources in one message. Then, in one message for each item, write its target and call submitWork with worker "${worker}", run "${run.id}" and the item's source_id as sourceId. If it lists problems, mend them and submit again. Stop when every item is submitted: a master reviews them later.`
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

function claimsOf({ options: { run } }: TickAgents, worker: string): Promise<Claim[]> {
  return viewRunState(run, ({ claims }) => structuredClone(claims.filter((claim) => claim.worker === worker)));
}

/** The client denies some paths whatever a hook says, and would deny the next worker too. Gives those claims. */
async function parkDenied(agents: TickAgents, held: Claim[], { deniedPaths }: AgentResult): Promise<Claim[]> {
  const { run, say } = agents.options;
  const absolute = (path: string): string => resolve(run.project.root, path);
  const denied = new Set(deniedPaths.map(absolute));
  const parked: Claim[] = [];
  for (const claim of held) {
    const path = claim.writes.find((each) => denied.has(absolute(each)));
    if (path === undefined) continue;
    const settings = fileThatDisablesHooks(run.project.root);
    if (settings) {
      agents.obstacle = `Workers cannot write, because ${settings} sets disableAllHooks and a hook is what allows their writes. Remove that setting, or allow Write and Edit under ${run.root}. No item was parked.`;
      await releaseClaims(run, ({ worker }) => worker === claim.worker, { pardon: true });
      return held;
    }
    const reason = `Claude Code denied the write to ${showPath(path)}. It does so in folders such as .claude and .vscode, and under a deny rule of yours. Leave the source out of the scope, or approve the write in a session.`;
    await parkClaimed(run, claim, reason);
    say(reason);
    parked.push(claim);
  }
  return parked;
}

/** An agent that did not reach its end vouches for nothing, so only what it changed is submitted for it. */
async function submitLeftovers(agents: TickAgents, left: Claim[], isWorthIt: (claim: Claim) => boolean): Promise<void> {
  const { run, signal } = agents.options;
  for (const { worker, itemId } of left.filter(isWorthIt)) {
    if (signal.aborted) return;
    await submitWork(run, { worker, sourceId: itemId }, signal).catch((error: unknown) => {
      // A refresh in another process has ended the claim.
      if (!(error instanceof Refusal)) throw error;
    });
  }
}

/** Gives back what the worker did not finish. Only what is the item's own fault costs it an attempt. */
async function settle(agents: TickAgents, left: Claim[], result: AgentResult): Promise<Claim[]> {
  const { run } = agents.options;
  const isRefused = result.outcome === 'refused';
  const isGroupRefused = isRefused && left.length > 1;
  const isToBlame = ({ refusals }: Claim): boolean =>
    result.outcome === 'failed' || isGroupRefused ? refusals > 0 : !wasCutShort(result);
  const among = (claims: Claim[]) => (claim: Claim) =>
    claims.some(({ worker, itemId }) => worker === claim.worker && itemId === claim.itemId);
  const blame = isRefused ? `The model gave no answer: ${oneLine(result.text)}` : 'The worker ran out of time.';
  const charged = await releaseClaims(run, among(left.filter(isToBlame)), { blame });
  const pardoned = await releaseClaims(run, among(left), { pardon: true });
  for (const { entryId } of isRefused ? left : []) agents.suspects.add(entryId);
  for (const { entryId } of wasCutShort(result) || isRefused ? [] : pardoned) agents.strike(entryId);
  return [...charged, ...pardoned];
}

async function claimFor(
  agents: TickAgents,
  { name, session }: Pick<Task, 'name' | 'session'>,
  shard?: ShardWork,
): Promise<Claimed> {
  const { run, signal, timeoutMs } = agents.options;
  const claim = (suspects: boolean): Promise<Claimed> =>
    claimWork(
      run,
      {
        worker: name,
        session,
        process: processToken(),
        graceMs: timeoutMs,
        inOrder: true,
        detached: shard && true,
        limit: suspects ? 1 : undefined,
        only: ({ id }) => agents.suspects.has(id) === suspects && !agents.isSetAside(id) && (shard?.wants(id) ?? true),
      },
      signal,
    );
  const alone = agents.suspects.size > 0 ? await claim(true) : undefined;
  return alone?.model ? alone : claim(false);
}

async function runWorker(agents: TickAgents, shard: ShardWork | undefined): Promise<boolean> {
  const { run, say, onChange } = agents.options;
  const identity = newIdentity('worker');
  const worker = identity.name;
  const claimed = await claimFor(agents, identity, shard);
  const { items, model } = claimed;
  if (!model) return false;
  const written = ({ writes }: Claim): string => writes.map((path) => artifactHash(run, [path])).join();
  const granted = await claimsOf(agents, worker);
  const before = new Map(granted.map((claim) => [claim.itemId, written(claim)]));
  const result = await agents.ask({ ...identity, model, prompt: workerPrompt(agents, worker, claimed, shard) });
  const parked = await parkDenied(agents, await claimsOf(agents, worker), result);
  const left = await claimsOf(agents, worker);
  await submitLeftovers(
    agents,
    left,
    (claim) => result.outcome === 'completed' || written(claim) !== before.get(claim.itemId),
  );
  const returned = [...parked, ...(await settle(agents, left, result))];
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
export function workerRound(agents: TickAgents, shard?: ShardWork): Promise<number> {
  return agents.round(() => runWorker(agents, shard), agents.options.workers * CLAIMS_PER_WORKER);
}
