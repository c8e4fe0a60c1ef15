// A session's part in a run. The run itself is in the committed files, and outlives any session.

import { join } from 'node:path';
import * as z from 'zod';
import type { Project } from '../../../platform/project.ts';
import { findWorkflow, workflowDir } from '../../../workflow/record.ts';
import { defineStore } from '../../../workflow/store.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { type Run, SKILL } from '../../model/run.ts';
import { findRun } from '../runs.ts';

const sessionRunSchema = z.object({
  /** Absent until the manifest is locked. */
  run: z.string().optional(),
  rounds: z.number(),
  /** How the run stood when the last round began, and how many rounds in a row have left it so. */
  standing: z.string(),
  idleRounds: z.number(),
  /** Of languages that were locked together: those whose turn is over. */
  finished: z.array(z.object({ run: z.string(), report: z.string(), isBlocked: z.boolean() })).optional(),
});
const sessionRuns = defineStore(sessionRunSchema);

export type SessionRun = z.output<typeof sessionRunSchema>;

const FILE = 'learn.json';

export function readSessionRun(project: Project, id: string): SessionRun {
  const saved = sessionRuns.read(join(workflowDir(project, id), FILE));
  return saved ?? { rounds: 0, standing: '', idleRounds: 0 };
}

export function saveSessionRun(project: Project, id: string, sessionRun: SessionRun): void {
  sessionRuns.write(join(workflowDir(project, id), FILE), sessionRun);
}

/** The run that a call means: the one named, else the session's own, else the one last locked. */
export function runOf(context: ToolContext, name: string | undefined): Run {
  const workflow = name === undefined && context.caller.session ? findWorkflow(context, SKILL) : undefined;
  return findRun(context.project, workflow ? readSessionRun(context.project, workflow.id).run : name);
}
