import type { HookInput } from '../../mcp-server/src/client/hook.ts';
import type { Project } from '../../mcp-server/src/platform/project.ts';
import { sessionProject } from '../../mcp-server/src/workflow/session-tree.ts';

export function projectOf({ session_id: session, cwd }: HookInput, home: Project): Project {
  return sessionProject({ home, session, cwd });
}
