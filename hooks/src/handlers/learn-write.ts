import { resolve } from 'node:path';
import { isWorker } from '../../../mcp-server/src/client/caller.ts';
import type { HookHandler } from '../../../mcp-server/src/client/hook.ts';
import type { Claim } from '../../../mcp-server/src/learn/model/run.ts';
import { liveClaims } from '../../../mcp-server/src/learn/queue/store/runtime.ts';
import { realPath, relativeTo } from '../../../mcp-server/src/platform/paths.ts';
import { projectOf } from '../project.ts';

/** A claimed artifact is written unasked. A worker agent may write nothing else, whatever the permission mode. */
export const handle: HookHandler = async (input, home) => {
  const project = projectOf(input, home);
  const { session_id: session, agent_id: agentId, agent_type: agentType, cwd = project.root } = input;
  const path = input.tool_input?.file_path;
  if (!session || typeof path !== 'string') return undefined;
  const role = process.env.STOA_ROLE;
  // A worker that a runner template started has a session that its claim cannot know.
  const isOwn = (claim: Claim): boolean =>
    claim.session === undefined ? role === 'worker' : claim.session === session && claim.agentId === agentId;
  const writes = liveClaims(project)
    .filter(isOwn)
    .flatMap((claim) => claim.writes);
  // By the real path, so that a link in an artifact's place approves nothing.
  if (writes.includes(relativeTo(project.root, realPath(resolve(cwd, path))))) {
    return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' } };
  }
  if (!isWorker({ via: 'mcp', agentType, role })) return undefined;
  const held = writes.length > 0 ? `Yours are: ${writes.join(', ')}.` : 'You hold no claim now, so stop.';
  const permissionDecisionReason = `A learn worker writes only the artifacts that it has claimed and not yet submitted. ${held}`;
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason } };
};
