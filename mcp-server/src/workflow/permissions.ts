import { join } from 'node:path';
import { type CallerStamp, TOOL_PREFIX, type TypedCommand } from '../client/caller.ts';
import { readText } from '../platform/files.ts';
import { parseFrontMatter } from '../platform/front-matter.ts';
import { pluginRoot } from '../platform/plugin-root.ts';
import type { Project } from '../platform/project.ts';
import { readWorkflows } from './record.ts';

/** The tools in a command's `allowed-tools`, which is the one list of what its workflow may call unasked. */
export function preApprovedTools(command: string): string[] {
  const listed = parseFrontMatter(readText(join(pluginRoot(), 'commands', `${command}.md`)) ?? '')?.data[
    'allowed-tools'
  ];
  return Array.isArray(listed) ? listed.map(String).filter((tool) => tool.startsWith(TOOL_PREFIX)) : [];
}

/** True while the session owns a workflow whose command lists the tool. An adopted state file approves nothing. */
export function isPreApproved(project: Project, session: string, tool: string): boolean {
  // A reviewer may end the workflow, and the agent that started it then still has to fetch the report.
  const outlivesWorkflow = [`${TOOL_PREFIX}refineStatus`, `${TOOL_PREFIX}readFailureState`].includes(tool);
  return readWorkflows(project).some(
    ({ owner, foreign, outcome, skill }) =>
      owner === session && !foreign && (!outcome || outlivesWorkflow) && preApprovedTools(skill).includes(tool),
  );
}

/**
 * Starting a refine loop freezes commands that later run unasked, so no list names that tool:
 * it is approved only for the text that the user has just typed.
 */
export function isTypedStart(tool: string, typed: TypedCommand | undefined): boolean {
  return tool === `${TOOL_PREFIX}startRefineLoop` && typed?.name === 'refine-loop';
}

/** Of what steers a loop, only a note is approved. A criterion may run a command, and a budget costs money. */
export function isPlainNote(project: Project, session: string, tool: string, input: object = {}): boolean {
  const onlyNote = Object.entries(input).every(
    ([key, value]) => key === 'note' || (Array.isArray(value) && value.length === 0),
  );
  return (
    tool === `${TOOL_PREFIX}steerRefineLoop` &&
    onlyNote &&
    isPreApproved(project, session, `${TOOL_PREFIX}recordIteration`)
  );
}

/** A transform's contract holds commands, so no list names `lockManifest`: only its other modes are approved. */
export function isPlainLock(project: Project, { session, typed }: CallerStamp, tool: string, mode: unknown): boolean {
  if (tool !== `${TOOL_PREFIX}lockManifest` || mode === 'transform' || session === undefined) return false;
  return typed?.name === 'learn-cron-builder' || isPreApproved(project, session, `${TOOL_PREFIX}startLearn`);
}
