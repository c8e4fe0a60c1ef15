import { join } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../platform/errors.ts';
import { withLock } from '../platform/lock.ts';
import type { Project } from '../platform/project.ts';
import { workflowDir } from '../workflow/record.ts';
import { defineStore } from '../workflow/store.ts';
import { attemptSchema, benchmarkSchema } from './objective/record.ts';
import { settingsSchema } from './settings.ts';
import { recordedDoubtSchema, runFactsSchema, verificationSchema } from './verify/model.ts';
import { worktreeSchema } from './worktree/place.ts';

export const SKILL = 'refine-loop';
export const STATUSES = ['met', 'max', 'budget', 'no-change', 'diminishing', 'blocked', 'cancelled'] as const;
export type Status = (typeof STATUSES)[number];

const outcomeSchema = z.object({
  id: z.string(),
  met: z.boolean(),
  /** The same for the same result, apart from a metric's line: no timings, no paths of logs. */
  evidence: z.string(),
  decidedBy: z.enum(['code', 'author', 'reviewer']),
  value: z.number().optional(),
  /** The check's own count, as in "12 failed". */
  failures: z.number().optional(),
  /** The part of the check's output that explains its failure. */
  output: z.string().optional(),
  log: z.string().optional(),
  facts: runFactsSchema.optional(),
});

/** The dollars are null if a model has no known price. */
const costSchema = z.object({ seconds: z.number(), usd: z.number().nullable(), tokens: z.number() });

/** An attempt that was handed in and is not measured yet. */
const submittedSchema = z.object({
  action: z.string(),
  nextAction: z.string().nullable(),
  justification: z.string().optional(),
  tree: z.string(),
  judged: z.array(outcomeSchema),
  cost: costSchema.optional(),
});

const iterationSchema = z.object({
  action: z.string(),
  gap: z.string().nullable(),
  nextAction: z.string().nullable(),
  at: z.string(),
  /** The tree that was checked, and the tree once the checks had run; null where it cannot be known. */
  treeBefore: z.string().nullable(),
  treeAfter: z.string().nullable(),
  outcomes: z.array(outcomeSchema),
  filesChanged: z.array(z.string()),
  cost: costSchema.optional(),
  /** How it fared against the objective. */
  attempt: attemptSchema.optional(),
  /** Each open doubt as one line. */
  tampering: z.array(z.string()),
  /** Present where every criterion was met, so that the work was verified. */
  doubts: z.array(recordedDoubtSchema).optional(),
  verifications: z.array(verificationSchema).optional(),
  /** The author's answer to the doubts. */
  justification: z.string().optional(),
  /** A review of it was void, because files changed meanwhile. */
  voided: z.boolean().optional(),
});

const loopSchema = settingsSchema.extend({
  id: z.string(),
  startedAt: z.string(),
  /** Where the checks run. */
  cwd: z.string(),
  treeAtStart: z.string().nullable(),
  /** The checks before any work: the tree once they had run, and the time then. */
  baseline: z.object({ tree: z.string().nullable(), at: z.number(), outcomes: z.array(outcomeSchema) }).optional(),
  /** The draft first. */
  iterations: z.array(iterationSchema),
  /** An iteration that waits for the reviewer's verdicts, and counts for nothing until then. */
  pending: iterationSchema.nullable(),
  /** What budgets are measured by: the sessions that worked on it, and what headless agents reported. */
  spending: z.object({ transcripts: z.array(z.string()), usd: z.number(), tokens: z.number() }),
  /** When the round under way began, and what had been spent by then. */
  roundStart: z.object({ at: z.number(), usd: z.number(), tokens: z.number() }).optional(),
  worktree: worktreeSchema.optional(),
  benchmark: benchmarkSchema.optional(),
  /** With an objective, how the criteria stand on the best tree. */
  guards: z.array(outcomeSchema).optional(),
  waiting: z.array(submittedSchema).optional(),
  /** What the files still need after the last change: to be committed, or first to be put back. */
  unsettled: z.enum(['commit', 'revert']).optional(),
  notes: z.array(z.string()).optional(),
  /** How many of the user's steering requests it has taken in. */
  steered: z.number().optional(),
  /** How many iterations it had when the user last let it go on. Patience counts from there. */
  reopenedAt: z.number().optional(),
  end: z
    .object({
      status: z.enum(STATUSES),
      reason: z.string().optional(),
      /** What the ending did to files that no iteration recorded. */
      reverted: z.string().optional(),
      isReopened: z.boolean().optional(),
    })
    .nullable(),
  /** The last change was saved, and its call was cut off before it could answer. */
  unanswered: z.boolean().optional(),
  /** Where version 0.1 noted the tree that its last restore replaced. The snapshots now keep a journal of them all. */
  restored: z.looseObject({ replaced: z.string() }).nullish(),
  restoring: z.looseObject({ replaced: z.string() }).optional(),
});
const loopStore = defineStore(loopSchema);

/** How one criterion stood after one iteration. */
export type Outcome = z.output<typeof outcomeSchema>;
export type Iteration = z.output<typeof iterationSchema>;
export type Cost = z.output<typeof costSchema>;
export type Submitted = z.output<typeof submittedSchema>;
export type Loop = z.output<typeof loopSchema>;

export function readLoop(project: Project, id: string): Loop {
  const loop = loopStore.read(join(workflowDir(project, id), 'loop.json'));
  if (loop) return loop;
  throw new Refusal(`The record of loop ${id} is gone from the private store. End it with /stoa:cancel.`);
}

export function saveLoop(project: Project, loop: Loop): void {
  loopStore.write(join(workflowDir(project, loop.id), 'loop.json'), loop);
}

/** Reads the loop and holds it while `work` runs, checks included. */
export function withLoop<T>(project: Project, id: string, work: (loop: Loop) => Promise<T>): Promise<T> {
  return withLock(join(workflowDir(project, id), 'loop'), () => work(readLoop(project, id)), {
    waitMs: 5000,
    busy: "This loop's checks are still running for an earlier call. Wait for that call's answer (awaitJob).",
  });
}
