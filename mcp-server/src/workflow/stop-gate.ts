import { tryGit } from '../platform/git.ts';
import type { Project } from '../platform/project.ts';
import { describeBroken, describeWorkflow, takeInventory, type Unfinished } from './inventory.ts';
import { blockStop } from './own-stop.ts';
import { NO_BLOCKS, saveWorkflow, type Workflow, withWorkflowsLocked } from './record.ts';
import { isActive } from './state-file.ts';
import { SESSIONS_FOLDER } from './state-names.ts';
import { readTree, treeDigest } from './tree.ts';

export interface StopDecision {
  /** What the agent is sent back with; absent if it may stop. */
  block?: string;
  /** For the user. */
  notice?: string;
}

const ADOPTABLE_MS = 24 * 3600 * 1000;

async function isAdoptable({ root, gitDir }: Project, { workflow, state }: Unfinished): Promise<boolean> {
  if (!workflow.foreign || workflow.owner !== null || !state) return false;
  if (Date.now() - state.modifiedAt.getTime() >= ADOPTABLE_MS) return false;
  if (!gitDir) return true;
  // A tracked file came with the repository, also through a tracked link or submodule, and is only data.
  const tracked = await tryGit(root, ['ls-files', '-z', '--', ':(icase)docs']);
  const carriers = ['docs', SESSIONS_FOLDER, `${SESSIONS_FOLDER}/${state.name}`.toLowerCase()];
  return (
    tracked !== null &&
    !tracked
      .toLowerCase()
      .split('\0')
      .some((path) => carriers.includes(path))
  );
}

async function findHeld(project: Project, session: string, all: Unfinished[]): Promise<Unfinished | undefined> {
  const running = all.filter(({ workflow, state }) => state && isActive(state) && workflow.paused === null);
  const own = running.find(({ workflow }) => workflow.owner === session);
  if (own || all.some(({ workflow, state }) => state && workflow.owner === session)) return own;
  for (const entry of running) if (await isAdoptable(project, entry)) return entry;
  return undefined;
}

function letGo(project: Project, workflow: Workflow, why: string): StopDecision {
  saveWorkflow(project, { ...workflow, paused: why, blocks: NO_BLOCKS });
  return {
    notice: `stoa paused ${describeWorkflow(workflow)}: ${why}. Its state is kept; /stoa:continue goes on with it.`,
  };
}

/** Decides whether a session may stop, and counts the block if it may not. */
export async function judgeStop(project: Project, session: string, outage: boolean): Promise<StopDecision> {
  const { unfinished, broken } = takeInventory(project);
  const candidate = await findHeld(project, session, unfinished);
  if (!candidate) {
    const others = unfinished.filter(({ workflow }) => workflow.owner !== session && workflow.owner !== null);
    const ours = broken.filter(({ name }) => !others.some(({ workflow }) => workflow.stateFile === name));
    const advice = 'Mend it, or run /stoa:continue or /stoa:cancel.';
    return ours.length > 0 ? { notice: `stoa: ${ours.map(describeBroken).join(' ')} ${advice}` } : {};
  }
  const tree = treeDigest(await readTree(project));
  return withWorkflowsLocked(project, () => {
    // Another session may have adopted or ended it since the first look.
    const held = takeInventory(project).unfinished.find(({ workflow }) => workflow.id === candidate.workflow.id);
    if (!held || held.workflow.owner !== candidate.workflow.owner) return {};
    const seen = held.workflow.foreign ? held.state?.digest : undefined;
    const workflow = { ...held.workflow, owner: session, seen };
    if (outage) return letGo(project, workflow, 'the API or a usage limit is in the way');
    const blocks = seen === held.workflow.seen ? workflow.blocks : NO_BLOCKS;
    const block = blockStop(project, { ...workflow, blocks }, tree);
    if (block) return { block };
    return letGo(project, workflow, `the agent stopped ${blocks.total + 1} times without recording a step`);
  });
}
