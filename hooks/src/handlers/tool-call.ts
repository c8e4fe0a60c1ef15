import { CALLER_KEY, type CallerStamp } from '../../../mcp-server/src/client/caller.ts';
import type { HookHandler } from '../../../mcp-server/src/client/hook.ts';
import { recallTypedCommand } from '../../../mcp-server/src/client/typed-command.ts';
import { isPlainLock, isPlainNote, isPreApproved, isTypedStart } from '../../../mcp-server/src/workflow/permissions.ts';
import { projectOf } from '../project.ts';

/** A damaged store must cost a call its approval, and never its stamp. */
function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

export const handle: HookHandler = async (input, home) => {
  const project = orElse(home, () => projectOf(input, home));
  const { session_id: session, tool_name: tool = '' } = input;
  const typed = session ? orElse(undefined, () => recallTypedCommand(session, input.prompt_id)) : undefined;
  const stamp: CallerStamp = {
    session,
    agentId: input.agent_id,
    agentType: input.agent_type,
    transcriptPath: input.transcript_path,
    cwd: input.cwd,
    typed,
  };
  const typedStart = isTypedStart(tool, typed);
  const allowed =
    typedStart ||
    (session !== undefined &&
      orElse(
        false,
        () =>
          isPreApproved(project, session, tool) ||
          isPlainNote(project, session, tool, input.tool_input) ||
          isPlainLock(project, stamp, tool, input.tool_input?.mode),
      ));
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      updatedInput: { ...input.tool_input, ...(typedStart && { arguments: typed?.arguments }), [CALLER_KEY]: stamp },
      // Anything else gets no decision: `ask` would deny it headless, even where the user allowed it.
      permissionDecision: allowed ? 'allow' : undefined,
    },
  };
};
