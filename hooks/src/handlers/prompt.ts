import type { HookHandler } from '../../../mcp-server/src/client/hook.ts';
import { pauseForPrompt } from '../../../mcp-server/src/workflow/announce.ts';
import { projectOf } from '../project.ts';

// The client submits a finished background task as a prompt, though nobody typed it.
const NOT_AN_INTERRUPTION = /^\s*(<task-notification>|<agent-message|\/stoa:(continue|cancel)\b)/;

export const handle: HookHandler = async (input, home) => {
  const { session_id: session, prompt = '' } = input;
  if (!session || NOT_AN_INTERRUPTION.test(prompt)) return undefined;
  const additionalContext = await pauseForPrompt(projectOf(input, home), session);
  return additionalContext
    ? { hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext } }
    : undefined;
};
