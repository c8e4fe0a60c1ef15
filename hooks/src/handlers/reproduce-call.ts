// Puts the probes into the call itself, so that the client's permission prompt shows the user what would run.
import { selectReproductions } from '../../../mcp-server/src/audit/tools/reproductions.ts';
import type { HookHandler } from '../../../mcp-server/src/client/hook.ts';
import { projectOf } from '../project.ts';
import { handle as stamp } from './tool-call.ts';

export const handle: HookHandler = (input, home) => {
  let probes = {};
  try {
    const project = projectOf(input, home);
    const context = {
      project,
      cwd: input.cwd ?? project.root,
      caller: { via: 'mcp', session: input.session_id },
    } as const;
    const { findings } = selectReproductions(context, input.tool_input ?? {});
    probes = Object.fromEntries(findings.map(({ id, repro }) => [id, repro]));
  } catch {
    // The server meets the same fault and names it. It runs no probe that is missing here.
  }
  return stamp({ ...input, tool_input: { ...input.tool_input, probes } }, home);
};
