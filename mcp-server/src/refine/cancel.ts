// Cancelling a loop ends its running agents and checks, in whichever process they run.

import { join } from 'node:path';
import { cancelWork, isCancelRequested, watchForCancel } from '../agents/cancel.ts';
import { markRunning, unbookedAgents } from '../agents/running.ts';
import type { Project } from '../platform/project.ts';
import { readWorkflow, workflowDir } from '../workflow/record.ts';
import type { ToolContext } from '../workflow/tool.ts';

export const CANCELLED = 'The loop was cancelled.';

const requestFile = (project: Project, id: string): string => join(workflowDir(project, id), 'cancel');

export const runningFolder = (project: Project, id: string): string => join(workflowDir(project, id), 'agents');

export function isAtWork(project: Project, id: string): boolean {
  return unbookedAgents(runningFolder(project, id)).some(({ isRunning }) => isRunning);
}

/** Runs `finish` once the work on the loop has stopped. */
export function stopWork<T>(project: Project, id: string, finish: () => Promise<T>): Promise<T> {
  return cancelWork(requestFile(project, id), runningFolder(project, id), finish);
}

/** Runs `work` with a signal that also fires when the loop is cancelled, or another session takes it over. */
export function untilCancelled<T>(
  context: ToolContext,
  id: string,
  work: (context: ToolContext) => Promise<T>,
): Promise<T> {
  const { project, caller } = context;
  const reason = (): string | false => {
    const workflow = readWorkflow(project, id);
    if (workflow?.owner !== (caller.session ?? null)) return 'Another session has taken the loop over.';
    return (isCancelRequested(requestFile(project, id)) || workflow.outcome !== null) && CANCELLED;
  };
  // A cancel waits for this mark to go, as for an agent's.
  const forget = markRunning(runningFolder(project, id), 'loop', 'none');
  return watchForCancel(context.signal, reason, (signal) => work({ ...context, signal })).finally(forget);
}
