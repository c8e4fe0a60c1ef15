import { existsSync } from 'node:fs';
import { TOOL_PREFIX } from '../../mcp-server/src/client/caller.ts';
import type { HookInput } from '../../mcp-server/src/client/hook.ts';
import { learnBases } from '../../mcp-server/src/learn/model/bases.ts';
import { type Project, worktreesOf } from '../../mcp-server/src/platform/project.ts';
import { stateFileNames } from '../../mcp-server/src/workflow/state-names.ts';

/** The guard is switched on in `.stoa.json`. Durable jobs are not among the session's own. */
function mayGuardLoop({ session_crons: jobs }: HookInput, { root }: Project): boolean {
  if (!existsSync(`${root}/.stoa.json`)) return false;
  return Boolean(jobs?.length) || existsSync(`${root}/.claude/scheduled_tasks.json`);
}

/** Outside git the store is dear to find, so there only a worker's claims are looked up. */
function mayHoldClaim({ agent_type: agent }: HookInput, project: Project): boolean {
  const isWorker = agent === 'stoa:learn-worker' || process.env.STOA_ROLE === 'worker';
  return isWorker || worktreesOf(project).some(({ gitDir }) => gitDir !== null && existsSync(`${gitDir}/stoa/learn`));
}

/** The files in `handlers/` that have work to do for this event; usually none. */
export function handlersFor(event: string, input: HookInput, project: Project): string[] {
  const role = process.env.STOA_ROLE;
  const hasState = (): boolean => !role && worktreesOf(project).some(({ root }) => stateFileNames(root).length > 0);
  switch (event) {
    case 'SessionStart':
      return [
        ...(hasState() ? ['session-start'] : []),
        ...(!role && learnBases(project.root).length > 0 ? ['learn-notes'] : []),
      ];
    case 'UserPromptSubmit':
      return hasState() ? ['prompt'] : [];
    case 'UserPromptExpansion':
      return input.command_name?.startsWith('stoa:') ? ['typed-command'] : [];
    case 'PreToolUse':
      if (input.tool_name === `${TOOL_PREFIX}reproduceFindings`) return ['reproduce-call'];
      if (input.tool_name?.startsWith(TOOL_PREFIX)) return ['tool-call'];
      return mayHoldClaim(input, project) ? ['learn-write'] : [];
    case 'Stop':
      if (!existsSync(project.root)) return ['project-gone'];
      return [...(hasState() ? ['stop'] : []), ...(!role && mayGuardLoop(input, project) ? ['arc-guard'] : [])];
    default:
      return [];
  }
}
