import type { HookHandler } from '../../../mcp-server/src/client/hook.ts';
import { isOutageNotice } from '../../../mcp-server/src/client/outage.ts';
import { judgeStop } from '../../../mcp-server/src/workflow/stop-gate.ts';
import { holdSession } from '../hold.ts';

/** The stop handler calls this with the tree that holds the session's workflow. */
export const handle: HookHandler = async (input, project) => {
  const outage = isOutageNotice(input.last_assistant_message ?? '');
  const { block, notice } = await judgeStop(project, input.session_id ?? '', outage);
  if (block) return holdSession(block);
  return notice ? { systemMessage: notice } : undefined;
};
