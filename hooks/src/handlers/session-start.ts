import type { HookHandler } from '../../../mcp-server/src/client/hook.ts';
import { announceInWorktrees, announceUnfinished } from '../../../mcp-server/src/workflow/announce.ts';
import { projectOf } from '../project.ts';

export const handle: HookHandler = async (input, home) => {
  const { session_id: session, source } = input;
  const project = projectOf(input, home);
  const here = announceUnfinished(project, session, source === 'compact');
  const elsewhere = project.root === home.root ? announceInWorktrees(home, session) : [];
  const withElsewhere = (text: string | undefined): string => [text ?? [], elsewhere].flat().join('\n');
  const additionalContext = withElsewhere(here.forAgent);
  if (!additionalContext) return undefined;
  return {
    systemMessage: withElsewhere(here.forUser) || undefined,
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext },
  };
};
