import type { HookOutput } from '../../mcp-server/src/client/hook.ts';

/** The client cuts a longer context to a preview, and gives a block's reason whole. */
const MAX_CONTEXT = 10_000;

/** Both forms hold the session, but the client shows a block to the user as a problem. */
export function holdSession(briefing: string): HookOutput {
  return briefing.length > MAX_CONTEXT
    ? { decision: 'block', reason: briefing }
    : { hookSpecificOutput: { hookEventName: 'Stop', additionalContext: briefing } };
}
