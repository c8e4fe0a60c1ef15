import type { HookHandler, HookInput } from '../../../mcp-server/src/client/hook.ts';
import { isOutageNotice } from '../../../mcp-server/src/client/outage.ts';
import { judgeStop } from '../../../mcp-server/src/workflow/stop-gate.ts';
import { projectOf } from '../project.ts';

/** The client cuts a longer context to a preview, and gives a block's reason whole. */
const MAX_CONTEXT = 10_000;

/** A shell or a monitor may never end, and an idle teammate counts as running, so none of those is waited for. */
function isWaiting({ background_tasks: tasks }: HookInput): boolean {
  return (Array.isArray(tasks) ? tasks : []).some(
    ({ type = '', status = 'running' }) => /agent|mcp|workflow/i.test(type) && /running|pending/i.test(status),
  );
}

export const handle: HookHandler = async (input, home) => {
  if (!input.session_id || isWaiting(input)) return undefined;
  const outage = isOutageNotice(input.last_assistant_message ?? '');
  const { block, notice } = await judgeStop(projectOf(input, home), input.session_id, outage);
  if (!block) return notice ? { systemMessage: notice } : undefined;
  // Both forms hold the session, but the client shows a block to the user as a problem.
  return block.length > MAX_CONTEXT
    ? { decision: 'block', reason: block }
    : { hookSpecificOutput: { hookEventName: 'Stop', additionalContext: block } };
};
