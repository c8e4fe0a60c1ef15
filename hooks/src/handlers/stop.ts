import type { HookHandler, HookInput } from '../../../mcp-server/src/client/hook.ts';
import { isOutageNotice } from '../../../mcp-server/src/client/outage.ts';
import { blockOwnStop } from '../../../mcp-server/src/workflow/own-stop.ts';
import { holdSession } from '../hold.ts';
import { loadHandler } from '../load.ts';
import { projectOf } from '../project.ts';

/** A shell or a monitor may never end, and an idle teammate counts as running, so none of those is waited for. */
function isWaiting({ background_tasks: tasks }: HookInput): boolean {
  return (Array.isArray(tasks) ? tasks : []).some(
    ({ type = '', status = 'running' }) => /agent|mcp|workflow/i.test(type) && /running|pending/i.test(status),
  );
}

export const handle: HookHandler = async (input, home) => {
  if (!input.session_id || isWaiting(input)) return undefined;
  const project = projectOf(input, home);
  const outage = isOutageNotice(input.last_assistant_message ?? '');
  const briefing = outage ? undefined : await blockOwnStop(project, input.session_id);
  return briefing ? holdSession(briefing) : loadHandler('unusual-stop')(input, project);
};
