// Joins panes, commits and tasks, which each name an agent in their own way.
import { marcusAgentId, taskIdOf } from '../../team/contributors/conventions.ts';
import { type Commit, type Contributor, type Team, templateOf } from '../../team/contributors/index.ts';
import type { Timeline } from '../data/timeline.ts';
import type { Worker } from './log.ts';

type Named = Pick<Worker, 'name' | 'agentId'>;

const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export function contributorOf(team: Team, { name, agentId }: Named, taskIds: string[] = []): Contributor | undefined {
  const { contributors } = team;
  const byTask = contributors.filter((each) => each.taskIds.some((id) => taskIds.includes(id)));
  const isTemplate = (id: string): boolean => agentId !== undefined && templateOf(id) === templateOf(agentId);
  return (
    contributors.find(({ label, agentIds }) => [label, ...agentIds].some(isTemplate)) ??
    contributors.find(({ label }) => same(label, templateOf(name))) ??
    (byTask.length === 1 ? byTask[0] : undefined)
  );
}

/** Spawns of one template are one contributor, but none of them knows what another did. */
export function isOwnCommit(worker: Named, { author }: Commit): boolean {
  const authorId = marcusAgentId(author);
  if (authorId === undefined) return true;
  return worker.agentId ? authorId === worker.agentId : !/ #\d+$/.test(worker.name) || same(author.name, worker.name);
}

export function committedTasks(worker: Named, contributor: Contributor | undefined): string[] {
  const commits = contributor?.commits.filter((commit) => isOwnCommit(worker, commit)) ?? [];
  return commits.toReversed().flatMap((commit) => taskIdOf(commit) ?? []);
}

/** Marcus's id for whoever had the task last. */
export function holderOf({ entries, agent }: Timeline): string | undefined {
  return entries.findLast((entry) => entry.success)?.agent ?? agent;
}

/** A log also names the tasks that its own depend on, so the timeline decides wherever it can. */
export function ownTasks(worker: Worker, committed: string[], timelines: Map<string, Timeline>): string[] {
  const { agentId } = worker;
  const held = [...timelines.values()].filter((each) => agentId && holderOf(each) === agentId);
  const unclaimed = worker.taskIds.filter((id) => {
    const timeline = timelines.get(id);
    const othersByRecord = agentId && timeline && holderOf(timeline);
    return !othersByRecord && (committed.length === 0 || committed.includes(id));
  });
  return [...new Set([...held.map(({ taskId }) => taskId), ...unclaimed])];
}
