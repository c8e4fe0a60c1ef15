// Whether anything is at work on a workflow. The status line loads this, so it imports nothing heavy.
import { isAlive } from '../platform/liveness.ts';
import { type Project, worktreesOf } from '../platform/project.ts';
import { readableWorkflows, type Workflow } from './record.ts';

export const STATES = ['running', 'waiting', 'finished'] as const;
export type State = (typeof STATES)[number];

const KINDS: Record<string, string> = { 'refine-loop': 'refine', epictetus: 'audit', 'learn-cron-builder': 'learn' };

/** A short name for one of stoa's workflows. Another skill's goes by that skill's name. */
export function kindOf({ skill, foreign }: Workflow): string {
  return (foreign ? undefined : KINDS[skill]) ?? skill;
}

/** Why an unfinished workflow does not go on by itself; undefined while it runs. */
export function whyWaiting({ outcome, paused, process, foreign, owner }: Workflow): string | undefined {
  if (outcome === 'blocked') return 'it is blocked';
  if (paused !== null) return `it is paused: ${paused}`;
  if (process !== undefined && !isAlive(process)) return 'the session or command that ran it has ended';
  return foreign && owner === null ? 'no session has taken it up' : undefined;
}

export function stateOf(workflow: Workflow): State {
  if (workflow.outcome === 'ended') return 'finished';
  return whyWaiting(workflow) ? 'waiting' : 'running';
}

/** stoa's own workflows that have not ended, in every worktree. */
export function unfinishedWorkflows(project: Project): Workflow[] {
  return worktreesOf(project)
    .flatMap(readableWorkflows)
    .filter(({ outcome, foreign }) => outcome !== 'ended' && !foreign);
}
