import type { HookHandler } from '../../../mcp-server/src/client/hook.ts';
import { announceNotes } from '../../../mcp-server/src/learn/search/announce.ts';

export const handle: HookHandler = async (_input, { root }) => {
  const additionalContext = announceNotes(root);
  return additionalContext ? { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } } : undefined;
};
