// What the four workflows call: start, find, record a step, end.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import type { Caller } from '../client/caller.ts';
import { forgetTypedCommand } from '../client/typed-command.ts';
import { Refusal } from '../platform/errors.ts';
import { randomId, sha256 } from '../platform/hash.ts';
import { isAlive, processToken } from '../platform/liveness.ts';
import type { Project } from '../platform/project.ts';
import { timestamp } from '../platform/text.ts';
import { describeBroken, describeWorkflow, takeInventory } from './inventory.ts';
import {
  findWorkflow,
  NO_BLOCKS,
  pruneFinished,
  pruneInterrupted,
  readWorkflow,
  readWorkflows,
  type Step,
  saveWorkflow,
  type Workflow,
  withWorkflowsLocked,
  workflowDir,
} from './record.ts';
import { formatState, readStateFile, removeStateFile, sessionFilePath, textOf, writeStateFile } from './state-file.ts';
import { MAIN_STATE_FILE, SESSIONS_FOLDER } from './state-names.ts';
import { defineStore } from './store.ts';
import type { ToolContext } from './tool.ts';
import { changedBetween, currentBranch, readTree, treeDigest } from './tree.ts';

export { findWorkflow };

type Origin = Pick<ToolContext, 'project' | 'caller'>;

export interface NewWorkflow {
  skill: string;
  story: string;
  step: Step;
  autonomous?: boolean;
  target?: string;
  /** Writes the workflow's own data into `folder` before anything shows, so that a kill leaves all or nothing. */
  prepare?(folder: string, workflow: Workflow): void | Promise<void>;
}

const MAX_LISTED_FILES = 500;
const treeStore = defineStore(
  z.nullable(z.object({ head: z.nullable(z.string()), files: z.record(z.string(), z.string()) })),
);

/** What a record says of the caller that starts a workflow or takes it over. */
export function ownership(
  caller: Caller,
  earlier: string[] = [],
): Pick<Workflow, 'owner' | 'home' | 'process' | 'transcripts'> {
  return {
    owner: caller.session ?? null,
    home: caller.home,
    process: caller.via === 'mcp' || caller.isDriver ? processToken() : undefined,
    transcripts: [...new Set([...earlier, caller.transcriptPath ?? []].flat())],
  };
}

export function freeStateFileName(project: Project, id: string): string {
  return existsSync(sessionFilePath(project, MAIN_STATE_FILE)) ? `.failure-state.${id}.md` : MAIN_STATE_FILE;
}

/** Refuses while the workflow's state file is damaged, since the next step would overwrite it. */
export function requireReadableState(project: Project, workflow: Workflow): void {
  const state = readStateFile(project, workflow.stateFile);
  if (state?.problem === undefined) return;
  throw new Refusal(
    `${describeBroken(state)} Nothing is lost: mend it, or run /stoa:continue, which sets the file aside and writes it again.`,
  );
}

/** Saves the record, then shows it in the state file. Call it with the workflows locked. */
export function publish(project: Project, workflow: Workflow): Workflow {
  requireReadableState(project, workflow);
  const found = readStateFile(project, workflow.stateFile);
  const previous = found && found.problem === undefined && textOf(found, 'stoa_id') === workflow.id ? found : undefined;
  // Another skill may have taken the file meanwhile; its state stays, and ours moves beside it.
  const stateFile = found && !previous ? `.failure-state.${workflow.id}.md` : workflow.stateFile;
  const { step, filesModified } = workflow;
  const values = {
    status: 'active',
    skill: workflow.skill,
    phase: step.phase,
    phase_name: step.phaseName,
    started_at: workflow.startedAt,
    story: workflow.story,
    branch: workflow.branch,
    next_action: step.nextAction,
    autonomous: workflow.autonomous,
    files_modified: filesModified.slice(0, MAX_LISTED_FILES),
    files_modified_total: filesModified.length > MAX_LISTED_FILES ? filesModified.length : undefined,
    stoa_id: workflow.id,
  };
  const text = formatState(values, `\n## Context\n${step.context}\n`, previous);
  const saved = { ...workflow, stateFile, published: sha256(text), updatedAt: new Date().toISOString() };
  saveWorkflow(project, saved);
  writeStateFile(project, stateFile, text);
  return saved;
}

/** Makes room for a new workflow, and says who else works in this tree. */
function clearTheWay({ project, caller }: Origin, skill: string): string[] {
  const { unfinished, broken, leftOver } = takeInventory(project);
  for (const name of leftOver) removeStateFile(project, name);
  pruneInterrupted(project);
  const warnings = broken.map(describeBroken);
  for (const { workflow, state } of unfinished) {
    const rival = !workflow.foreign && workflow.skill === skill && workflow.owner === (caller.session ?? null);
    if (rival && state) {
      throw new Refusal(
        `${describeWorkflow(workflow)} is still unfinished here. Go on with it (/stoa:continue) or end it (/stoa:cancel) first.`,
      );
    }
    if (rival) saveWorkflow(project, { ...workflow, outcome: 'ended' });
    else if (state) {
      warnings.push(`${describeWorkflow(workflow)} is unfinished too, and the two share one working tree.`);
    }
  }
  return warnings;
}

export async function startWorkflow(
  origin: Origin,
  { skill, story, step, autonomous = false, target, prepare }: NewWorkflow,
): Promise<{ workflow: Workflow; warnings: string[] }> {
  const { project, caller } = origin;
  const tree = await readTree(project);
  return withWorkflowsLocked(project, async () => {
    const warnings = clearTheWay(origin, skill);
    const id = randomId();
    const workflow: Workflow = {
      id,
      skill,
      story,
      startedAt: timestamp(),
      autonomous,
      target: target ?? project.root,
      ...ownership(caller),
      stateFile: freeStateFileName(project, id),
      foreign: false,
      paused: null,
      outcome: null,
      step,
      updatedAt: new Date().toISOString(),
      branch: currentBranch(project),
      tree: treeDigest(tree),
      filesModified: step.filesModified ?? [],
      blocks: NO_BLOCKS,
    };
    const folder = workflowDir(project, id);
    try {
      treeStore.write(join(folder, 'tree-at-start.json'), tree);
      await prepare?.(folder, workflow);
      const started = publish(project, workflow);
      if (caller.session && caller.typed?.name === skill) forgetTypedCommand(caller.session);
      if (started.stateFile !== MAIN_STATE_FILE) {
        warnings.push(`The usual state file is taken, so this one's is ${SESSIONS_FOLDER}/${started.stateFile}.`);
      }
      return { workflow: started, warnings };
    } catch (error) {
      rmSync(folder, { recursive: true, force: true });
      throw error;
    }
  });
}

/** As `findWorkflow`, for a tool that acts on it: refuses if there is none, and ends a pause. */
export async function requireWorkflow(origin: Origin, skill: string): Promise<Workflow> {
  const { project } = origin;
  const workflow = findWorkflow(origin, skill);
  if (!workflow) {
    const other = readWorkflows(project).find((each) => each.skill === skill && !each.foreign && !each.outcome);
    throw new Refusal(
      other
        ? `${describeWorkflow(other)} belongs to another session. The user can take it over with /stoa:continue.`
        : `No ${skill} is under way in this session. The user starts one with /stoa:${skill}.`,
    );
  }
  return workflow.paused === null ? workflow : updateWorkflow(project, workflow.id, { paused: null });
}

function unfinishedRecord(project: Project, id: string): Workflow {
  const workflow = readWorkflow(project, id);
  if (!workflow || workflow.outcome) throw new Refusal(`Workflow ${id} has ended meanwhile.`);
  return workflow;
}

function updateWorkflow(project: Project, id: string, changes: Partial<Workflow>): Promise<Workflow> {
  return withWorkflowsLocked(project, () => {
    const updated = { ...unfinishedRecord(project, id), ...changes };
    saveWorkflow(project, updated);
    return updated;
  });
}

/** Counts as a step for the Stop hook without looking at the tree: for frequent small steps. */
export async function touchWorkflow(project: Project, id: string): Promise<void> {
  const { blocks, paused } = unfinishedRecord(project, id);
  if (blocks.total > 0 || paused !== null) await updateWorkflow(project, id, { blocks: NO_BLOCKS, paused: null });
}

/** Rewrites the state file and the message that the Stop hook gives. */
export async function recordStep(project: Project, id: string, step: Step): Promise<Workflow> {
  const tree = await readTree(project);
  const atStart = treeStore.read(join(workflowDir(project, id), 'tree-at-start.json'));
  const changed = step.filesModified ?? (atStart && tree ? await changedBetween(project, atStart, tree) : []);
  return withWorkflowsLocked(project, () => {
    const workflow = unfinishedRecord(project, id);
    return publish(project, {
      ...workflow,
      step: { ...step, filesModified: undefined },
      // A resumed session, or one whose server was restarted, goes on in a new process.
      process: workflow.process === undefined || isAlive(workflow.process) ? workflow.process : processToken(),
      paused: null,
      blocks: NO_BLOCKS,
      branch: currentBranch(project),
      tree: treeDigest(tree),
      filesModified: [...new Set([...workflow.filesModified, ...changed])].sort(),
    });
  });
}

/** Ends a workflow and deletes its state file. Ending it twice does no harm. */
export function endWorkflow(project: Project, id: string, outcome: 'ended' | 'blocked' = 'ended'): Promise<void> {
  return withWorkflowsLocked(project, () => {
    const workflow = readWorkflow(project, id);
    if (!workflow) return;
    saveWorkflow(project, { ...workflow, outcome, updatedAt: new Date().toISOString() });
    const state = readStateFile(project, workflow.stateFile);
    if (state && state.problem === undefined && textOf(state, 'stoa_id') === id) removeStateFile(project, state.name);
    pruneFinished(project, workflow.skill);
  });
}
