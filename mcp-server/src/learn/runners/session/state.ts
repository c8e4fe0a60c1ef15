// A session's part in a run. The run itself is in the committed files, and outlives any session.

import { join } from 'node:path';
import { readJson, writeJson } from '../../../platform/files.ts';
import type { Project } from '../../../platform/project.ts';
import { findWorkflow, workflowDir } from '../../../workflow/record.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { type Run, SKILL } from '../../model/run.ts';
import { findRun } from '../runs.ts';

export interface SessionRun {
  /** Absent until the manifest is locked. */
  run?: string;
  rounds: number;
  /** How the run stood when the last round began, and how many rounds in a row have left it so. */
  standing: string;
  idleRounds: number;
}

const FILE = 'learn.json';

export function readSessionRun(project: Project, id: string): SessionRun {
  const saved = readJson(join(workflowDir(project, id), FILE)) as SessionRun | undefined;
  return saved ?? { rounds: 0, standing: '', idleRounds: 0 };
}

export function saveSessionRun(project: Project, id: string, sessionRun: SessionRun): void {
  writeJson(join(workflowDir(project, id), FILE), sessionRun);
}

/** The run that a call means: the one named, else the session's own, else the one last locked. */
export function runOf(context: ToolContext, name: string | undefined): Run {
  const workflow = name === undefined && context.caller.session ? findWorkflow(context, SKILL) : undefined;
  return findRun(context.project, workflow ? readSessionRun(context.project, workflow.id).run : name);
}
