import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { Refusal } from '../platform/errors.ts';
import { listFolder, readText, writeAtomic } from '../platform/files.ts';
import { withLock } from '../platform/lock.ts';
import type { Project } from '../platform/project.ts';
import { sweepStaged } from '../platform/staging.ts';
import { openStore, storePath } from '../platform/store.ts';
import { defineStore } from './store.ts';
import type { ToolContext } from './tool.ts';

// Hooks load this file, and the small form of zod starts several times faster.
const step = z.object({
  phase: z.string(),
  phaseName: z.string(),
  nextAction: z.string(),
  /** The state file's body, below `## Context`. */
  context: z.string(),
  /** Enough to go on with after compaction: the task, where it stands, and the tool to call. Short. */
  briefing: z.string(),
  /** Replaces the briefing at a stop if files have changed since this step, so that it asks for nothing twice. */
  briefingIfEdited: z.optional(z.string()),
  /** What else a fresh context needs, told after compaction and on `/stoa:continue`. */
  background: z.optional(z.string()),
  /** By default, worked out from the working tree. */
  filesModified: z.optional(z.array(z.string())),
});

const record = z.object({
  id: z.string(),
  /** The state file's `skill`: for stoa's own workflows, the command's name. */
  skill: z.string(),
  story: z.string(),
  startedAt: z.string(),
  autonomous: z.boolean(),
  /** The absolute folder that it works on, which may lie outside the project. */
  target: z.string(),
  /** The project that its session was started in. It differs from this one if the session entered a worktree. */
  home: z.optional(z.string()),
  /** The state file's name in `docs/sessions/`. */
  stateFile: z.string(),
  /** Another skill or a person wrote the state file. It is resumed generically and pre-approves nothing. */
  foreign: z.boolean(),
  /** The session that it belongs to; null if it was started with none. */
  owner: z.nullable(z.string()),
  /** The server or command that runs it, where one stays up for as long as the work goes on. */
  process: z.optional(z.string()),
  /** The transcripts of the sessions that have owned it. */
  transcripts: z.optional(z.array(z.string())),
  /** Why it waits, or null while it runs. */
  paused: z.nullable(z.string()),
  /** Null while unfinished. A blocked one has no state file, but `/stoa:continue` can still take it up. */
  outcome: z.nullable(z.enum(['ended', 'blocked'])),
  step,
  updatedAt: z.string(),
  branch: z.string(),
  /** A digest of the working tree at the last step; null where there is none to take. */
  tree: z.nullable(z.string()),
  filesModified: z.array(z.string()),
  /** The digest of the state file as stoa last wrote it. */
  published: z.optional(z.string()),
  /** A foreign state file's digest when last seen: a change counts as a step. */
  seen: z.optional(z.string()),
  /** Stops blocked since the last step: all of them, and those in a row that saw the same tree. */
  blocks: z.object({ total: z.number(), idle: z.number(), tree: z.nullable(z.string()) }),
});

/** What a workflow shows of itself at each step: in the state file, and to an agent that must go on. */
export type Step = z.output<typeof step>;
/** The private half of an unfinished workflow: who owns it and how far it has come. */
export type Workflow = z.output<typeof record>;

const records = defineStore(record);

export const NO_BLOCKS: Workflow['blocks'] = { total: 0, idle: 0, tree: null };
const FINISHED_KEPT = 10;

/** The private folder for a workflow's own data. It is kept for the last few of each kind that finished. */
export function workflowDir(project: Project, id: string): string {
  return storePath(project, 'workflows', id);
}

export function readWorkflow(project: Project, id: string): Workflow | undefined {
  return records.read(join(workflowDir(project, id), 'workflow.json'));
}

function workflowIds(project: Project): string[] {
  return listFolder(storePath(project, 'workflows')).filter((id) => /^[0-9a-f]{8}$/.test(id));
}

/** Every workflow that the store knows, finished ones too, the most recently active first. */
export function readWorkflows(project: Project): Workflow[] {
  return workflowIds(project)
    .flatMap((id) => readWorkflow(project, id) ?? [])
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

/** Damage in one worktree's store is reported to the sessions that work there, and stops no other. */
export function readableWorkflows(project: Project): Workflow[] {
  try {
    return readWorkflows(project);
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

export function saveWorkflow(project: Project, workflow: Workflow): void {
  records.write(openStore(project, 'workflows', workflow.id, 'workflow.json'), workflow);
}

/** Keeps the report that a workflow ended with, for whoever asks after its state file is gone. */
export function saveClosingReport(project: Project, id: string, report: string): void {
  writeAtomic(closingReportPath(project, id), `${report}\n`);
}

function closingReportPath(project: Project, id: string): string {
  return join(workflowDir(project, id), 'closing-report.md');
}

export function readClosingReport(project: Project, id: string): string | undefined {
  return readText(closingReportPath(project, id))?.trimEnd();
}

/** Guards every change to a record or a state file. */
export function withWorkflowsLocked<T>(project: Project, work: () => T | Promise<T>): Promise<T> {
  return withLock(openStore(project, 'workflows'), work, { waitMs: 20_000 });
}

/** Exempts a finished workflow from pruning, because its folder holds the only copy of someone's work. */
export function keepWorkflow(project: Project, id: string): void {
  writeAtomic(join(workflowDir(project, id), 'keep'), '');
}

export function pruneFinished(project: Project, skill: string): void {
  const finished = readWorkflows(project).filter((each) => each.skill === skill && each.outcome === 'ended');
  for (const { id } of finished.slice(FINISHED_KEPT)) {
    const folder = workflowDir(project, id);
    if (!listFolder(folder).includes('keep')) rmSync(folder, { recursive: true, force: true });
  }
}

/** Removes what kills left: starts that never had a record, and half-written files. Call it with the workflows locked. */
export function pruneInterrupted(project: Project): void {
  for (const id of workflowIds(project)) {
    const folder = workflowDir(project, id);
    if (!readWorkflow(project, id)) rmSync(folder, { recursive: true, force: true });
    else for (const inside of ['', ...listFolder(folder)]) sweepStaged(join(folder, inside));
  }
}

/** The caller's own unfinished workflow of one kind. A caller with no session owns only what was started with none. */
export function findWorkflow(
  { project, caller }: Pick<ToolContext, 'project' | 'caller'>,
  skill: string,
): Workflow | undefined {
  return readWorkflows(project).find(
    (each) => each.skill === skill && !each.foreign && !each.outcome && each.owner === (caller.session ?? null),
  );
}
