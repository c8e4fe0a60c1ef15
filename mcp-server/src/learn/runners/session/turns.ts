// What a member of a team does next.

import { sum } from '../../../platform/numbers.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { runtimeDir } from '../../model/paths.ts';
import { type Entry, isFolder, type Run } from '../../model/run.ts';
import { GROUP_FILES } from '../../queue/lock/plan.ts';
import { viewRunState } from '../../queue/store/run-state.ts';
import { isLive } from '../../queue/store/runtime.ts';
import { releaseClaims } from '../../queue/work/attempts.ts';
import { type Claimed, type ClaimRequest, claimWork } from '../../queue/work/claim.ts';
import { listReviews, type ReviewQueue, reviewBatches } from '../../queue/work/review-queue.ts';
import { MASTER_ITEMS, type Member, Team, WORKER_ITEMS } from './team.ts';

/** What a member is told when it has left its team. */
async function farewell(run: Run, member: Member, context: ToolContext): Promise<string> {
  const report = member.team.dismiss(member) && (await (await import('./rounds.ts')).endWithTeam(context, run));
  if (!report) return 'There is nothing more for you. Reply with one line.';
  return `The run is complete. Reply with its report, exactly as it follows here, and nothing else.\n\n${report}`;
}

export function noteTeamChange(run: Run): void {
  Team.noteChange(runtimeDir(run));
}

async function book(run: Run, member: Member, ids: string[]): Promise<void> {
  member.items += ids.length;
  // An id that names no entry is a chunk's.
  member.bytes += await viewRunState(run, ({ set }) => sum(ids, (id) => set.byId(id)?.bytes ?? run.config.chunkBytes));
}

/** One worker for each route stays to the end, for the folders and for what a master rejects. */
function isNeeded(run: Run, { team, route, name }: Member): Promise<boolean> {
  const others = team.members.filter(
    (other) => other.name !== name && other.route === route && other.state === 'waiting',
  );
  return viewRunState(run, ({ set, claims }) => {
    let unclaimed = -claims.length;
    for (const entry of set.open) if (!isFolder(entry) && !entry.parked && ++unclaimed > others.length) break;
    return others.length < Math.max(1, unclaimed);
  });
}

export async function claimTurn(
  run: Run,
  member: Member,
  request: ClaimRequest,
  context: ToolContext,
): Promise<Claimed & { next: string }> {
  const { signal } = context;
  const isOwn = ({ worker }: { worker: string }): boolean => worker === member.name;
  const held = await viewRunState(run, ({ claims }) => claims.filter(isOwn).map(({ itemId }) => itemId));
  member.isReminded = held.length > 0 && !member.isReminded;
  if (member.isReminded) {
    return {
      items: [],
      held,
      stale: [],
      next: 'Finish and submit what you hold first. To give it up, call claimWork again.',
    };
  }
  if (held.length > 0) await releaseClaims(run, isOwn);
  const isFull = held.length > 0 || member.items >= WORKER_ITEMS || member.bytes >= run.config.chunkBytes / 2;
  const limit = member.items === 0 ? request.limit : Math.min(GROUP_FILES, WORKER_ITEMS - member.items);
  const attempt = async (): Promise<Claimed | 'wait' | 'leave'> => {
    if (isFull) return 'leave';
    const claimed = await claimWork(run, { ...request, limit, inOrder: true }, signal);
    if (claimed.items.length > 0) return claimed;
    return (await isNeeded(run, member)) ? 'wait' : 'leave';
  };
  const claimed = await member.team.nextTurn(member, attempt, signal);
  if (!claimed) return { items: [], held: [], stale: [], next: await farewell(run, member, context) };
  const instructions = member.items === 0 ? claimed.instructions : 'As before.';
  await book(
    run,
    member,
    claimed.items.map(({ source_id }) => source_id),
  );
  return { ...claimed, instructions, next: 'When these are submitted, call claimWork again with the same input.' };
}

export async function reviewTurn(
  run: Run,
  member: Member,
  context: ToolContext,
): Promise<ReviewQueue & { next: string }> {
  const { signal } = context;
  const { offered } = member.team;
  const keyOf = ({ id, artifactHash, attempts }: Entry): string => `${id} ${artifactHash} ${attempts}`;
  const attempt = async (isLastChance: boolean): Promise<ReviewQueue | 'wait' | 'leave'> => {
    if (member.items >= MASTER_ITEMS || member.bytes >= run.config.chunkBytes) return 'leave';
    const sourceIds = await viewRunState(run, ({ set, claims }) => {
      const [batch = [], more] = reviewBatches(
        [...set.provisional].filter((entry) => !offered.has(keyOf(entry))),
        run.config.chunkBytes,
        2,
      );
      // A turn costs requests whatever its size, so a short batch waits for the workers that are about to add to it.
      if (!more && batch.length < GROUP_FILES && claims.some(isLive) && !isLastChance) return [];
      for (const entry of batch) offered.add(keyOf(entry));
      return batch.map(({ id }) => id);
    });
    return sourceIds.length > 0 ? listReviews(run, { sourceIds }, signal) : 'wait';
  };
  const queue = await member.team.nextTurn(member, attempt, signal);
  if (!queue)
    return {
      items: [],
      waiting: await viewRunState(run, ({ set }) => set.provisional.size),
      instructions: '',
      next: await farewell(run, member, context),
    };
  await book(
    run,
    member,
    queue.items.map(({ source_id }) => source_id),
  );
  return { ...queue, next: 'When each has its verdict, call listReviews again with the same input.' };
}
