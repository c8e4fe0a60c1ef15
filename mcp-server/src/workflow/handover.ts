// Taking a workflow over, and ending one on request: what /stoa:continue and /stoa:cancel do.
import { readFileSync } from 'node:fs';
import { Refusal } from '../platform/errors.ts';
import { writeAtomic } from '../platform/files.ts';
import type { Project } from '../platform/project.ts';
import { openStore } from '../platform/store.ts';
import { chooseWorkflow, describeAll, namesFile, ownedBy } from './choose.ts';
import { adopt } from './foreign.ts';
import { describeBroken, describeWorkflow, type Inventory, inactiveOf, takeInventory } from './inventory.ts';
import { endWorkflow, freeStateFileName, ownership, publish } from './lifecycle.ts';
import type { Resumable } from './module.ts';
import { NO_BLOCKS, readWorkflow, readWorkflows, saveWorkflow, type Workflow, withWorkflowsLocked } from './record.ts';
import { removeStateFile, sessionFilePath } from './state-file.ts';
import type { ToolContext } from './tool.ts';
import { currentBranch, readTree, treeDigest } from './tree.ts';

/** Takes a state file out of the working tree and keeps a copy. Returns where that is. */
function setAside(project: Project, name: string): string {
  const copy = openStore(project, 'set-aside', `${Date.now()}${name}`);
  writeAtomic(copy, readFileSync(sessionFilePath(project, name)));
  removeStateFile(project, name);
  return copy;
}

function setAsideIfBroken(project: Project, { broken }: Inventory, workflow: Workflow): string[] {
  const damaged = broken.find(({ name }) => name === workflow.stateFile);
  if (!damaged) return [];
  return [`Its state file was damaged (${damaged.problem}). That copy is now ${setAside(project, damaged.name)}.`];
}

function lastBlocked(project: Project, id: string | undefined): Workflow | undefined {
  return readWorkflows(project).find((each) => each.outcome === 'blocked' && each.id === (id ?? each.id));
}

function nothingTo(verb: string, inventory: Inventory, id: string | undefined): Refusal {
  const known = describeAll(inventory);
  if (id) return new Refusal(`No unfinished workflow has the id ${JSON.stringify(id)}.${known}`);
  return new Refusal(`There is no workflow to ${verb} in this project.${known}`);
}

function changesSince(project: Project, workflow: Workflow, tree: string | null): string[] {
  const branch = currentBranch(project);
  return [
    workflow.branch && branch !== workflow.branch && `The branch was ${workflow.branch} and is now ${branch}.`,
    workflow.tree && tree !== workflow.tree && 'The working tree has changed since the last recorded step.',
  ].filter((warning): warning is string => Boolean(warning));
}

export async function takeOver(
  context: ToolContext,
  kinds: Resumable[],
  id: string | undefined,
): Promise<{ workflow: Workflow; warnings: string[] }> {
  const { project, caller } = context;
  const owner = caller.session ?? null;
  const choose = (inventory: Inventory): Workflow => {
    const chosen = chooseWorkflow(context, inventory, id)?.workflow ?? lastBlocked(project, id);
    if (!chosen) throw nothingTo('continue', inventory, id);
    const rival = ownedBy(context, inventory).find(
      ({ workflow }) => workflow.id !== chosen.id && !workflow.foreign && workflow.skill === chosen.skill,
    );
    if (rival)
      throw new Refusal(`This session already has ${describeWorkflow(rival.workflow)}. Finish or cancel it first.`);
    return chosen;
  };
  // Refuse before locking, which would create the store in a project that has none.
  choose(takeInventory(project));
  const tree = treeDigest(await readTree(project));
  const { workflow, warnings } = await withWorkflowsLocked(project, () => {
    const inventory = takeInventory(project);
    const chosen = choose(inventory);
    const changes = changesSince(project, chosen, tree);
    if (chosen.foreign) return { workflow: adopt(project, chosen.stateFile, owner, tree) ?? chosen, warnings: changes };
    const stateFile = chosen.outcome ? freeStateFileName(project, chosen.id) : chosen.stateFile;
    const taken = {
      ...chosen,
      ...ownership(caller, chosen.transcripts),
      stateFile,
      outcome: null,
      paused: null,
      blocks: NO_BLOCKS,
    };
    const repairs = setAsideIfBroken(project, inventory, taken);
    return { workflow: publish(project, taken), warnings: [...changes, ...repairs] };
  });
  if (workflow.foreign) return { workflow, warnings };
  const more = await kinds.find(({ skill }) => skill === workflow.skill)?.resume?.(context, workflow);
  return { workflow: readWorkflow(project, workflow.id) ?? workflow, warnings: [...warnings, ...(more ?? [])] };
}

async function endAsCancelled(context: ToolContext, kinds: Resumable[], workflow: Workflow): Promise<string> {
  const report = await kinds.find(({ skill }) => skill === workflow.skill)?.cancel(context, workflow);
  await endWorkflow(context.project, workflow.id);
  return report ?? `Ended ${describeWorkflow(workflow)}.`;
}

/** Ends a workflow and gives its closing report; null if there was none to end. */
export async function cancelWorkflow(
  context: ToolContext,
  kinds: Resumable[],
  id: string | undefined,
): Promise<string | null> {
  const { project, caller } = context;
  const inventory = takeInventory(project);
  const [finished] = id ? [] : inactiveOf(project, inventory, caller.session ?? null);
  const entry =
    finished && ownedBy(context, inventory).length === 0 ? finished : chooseWorkflow(context, inventory, id);
  const toldTo = id !== undefined || caller.typed?.name === 'cancel';
  if (!entry) {
    const damaged = inventory.broken.find(({ name }) => (id ? namesFile(id, name) : inventory.broken.length === 1));
    if (damaged && toldTo) return `The damaged state file was set aside as ${setAside(project, damaged.name)}.`;
    if (damaged) throw new Refusal(`${describeBroken(damaged)} If the user wants it gone, pass id "${damaged.name}".`);
    const blocked = toldTo ? lastBlocked(project, id) : undefined;
    if (blocked) return endAsCancelled(context, kinds, blocked);
    if (id || inventory.broken.length > 0) throw nothingTo('cancel', inventory, id);
    return null;
  }
  const { workflow } = entry;
  if (!toldTo && workflow.owner !== (caller.session ?? null)) {
    throw new Refusal(`${describeWorkflow(workflow)} is not this session's. If the user wants it ended, pass its id.`);
  }
  if (workflow.foreign) {
    return withWorkflowsLocked(project, () => {
      const copy = setAside(project, workflow.stateFile);
      saveWorkflow(project, { ...workflow, outcome: 'ended' });
      return `Ended ${describeWorkflow(workflow)}. A copy of its state file is ${copy}.`;
    });
  }
  setAsideIfBroken(project, inventory, workflow);
  return endAsCancelled(context, kinds, workflow);
}
