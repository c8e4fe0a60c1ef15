// The usual stop, judged without the YAML parser. Loading that makes the hook take four times as long as bare Node.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../platform/hash.ts';
import type { Project } from '../platform/project.ts';
import { readWorkflows, saveWorkflow, type Workflow, withWorkflowsLocked } from './record.ts';
import { MAX_STATE_BYTES, SESSIONS_FOLDER } from './state-names.ts';
import { readTree, treeDigest } from './tree.ts';

const MAX_IDLE_BLOCKS = 3;
const MAX_BLOCKS = 10;

/**
 * Counts one more blocked stop and gives the agent's briefing, or undefined when the stop must go through. The
 * client's own cap is reset by any tool call, so without this an agent that records nothing could be held for ever.
 */
export function blockStop(project: Project, workflow: Workflow, tree: string | null): string | undefined {
  const { blocks, step } = workflow;
  const idle = tree === blocks.tree ? blocks.idle : 0;
  if (idle >= MAX_IDLE_BLOCKS || blocks.total >= MAX_BLOCKS) return undefined;
  saveWorkflow(project, { ...workflow, blocks: { total: blocks.total + 1, idle: idle + 1, tree } });
  return (tree !== workflow.tree && step.briefingIfEdited) || step.briefing;
}

function isAsPublished({ root }: Project, { stateFile, published }: Workflow): boolean {
  const path = join(root, SESSIONS_FOLDER, stateFile);
  const file = statSync(path, { throwIfNoEntry: false });
  return Boolean(file?.isFile() && file.size <= MAX_STATE_BYTES && sha256(readFileSync(path)) === published);
}

function findRunning(project: Project, session: string): Workflow | undefined {
  const latest = readWorkflows(project).find(({ owner, outcome }) => owner === session && !outcome);
  return latest?.paused === null ? latest : undefined;
}

/**
 * Blocks the stop of a session whose own workflow runs with its state file untouched, and gives the briefing.
 * Any other case gives undefined, and is left to `judgeStop`.
 */
export async function blockOwnStop(project: Project, session: string): Promise<string | undefined> {
  const running = findRunning(project, session);
  if (!running) return undefined;
  // git is started first, so that it works while Node loads what hashes the state file.
  const [tree, isUntouched] = await Promise.all([readTree(project), isAsPublished(project, running)]);
  if (!isUntouched) return undefined;
  return withWorkflowsLocked(project, () => {
    const workflow = findRunning(project, session);
    return workflow && isAsPublished(project, workflow) ? blockStop(project, workflow, treeDigest(tree)) : undefined;
  });
}
