import type { Project } from '../platform/project.ts';
import type { State } from './activity.ts';
import type { Workflow } from './record.ts';
import type { Tool, ToolContext } from './tool.ts';

/** What a workflow's folder hands to the server and the command line. */
export interface WorkflowModule {
  /** Its heading in the tool reference. */
  title: string;
  tools: Tool[];
  /** Present if it keeps a failure state. */
  resumable?: Resumable;
}

export interface Spent {
  tokens: number;
  /** Null if a model has no known price. */
  costUsd: number | null;
}

/** What a workflow shows of itself in the project's status. */
export interface Summary {
  progress: string;
  done?: number;
  total?: number;
  /** What its headless agents used. What its sessions used is read from their transcripts. */
  spent?: Spent;
  transcripts?: string[];
  /** What the user can do next, where that is not simply to continue it. */
  next?: string;
  /** The path of a file that it wrote for people. */
  report?: string;
}

/** Work that no session owns, such as a learn run on a schedule. */
export interface Unattended {
  basics: { id: string; kind: string; state: State; task: string; updated_at: string };
  summary: Summary;
}

export interface Resumable {
  skill: string;
  /** For `/stoa:cancel`: releases what the workflow holds and returns its closing report. The caller ends it. */
  cancel(context: ToolContext, workflow: Workflow): Promise<string>;
  /** For `/stoa:continue`, once the session owns it: brings its step up to date, and may give warnings. */
  resume?(context: ToolContext, workflow: Workflow): Promise<string[]> | Promise<void>;
  /** For `stoa status`. It must take no lock and write nothing. */
  summarise(project: Project, workflow: Workflow): Summary | Promise<Summary>;
  /** For `stoa status`: its work beside the `listed` workflows. */
  withoutSession?(project: Project, listed: Workflow[]): Unattended[] | Promise<Unattended[]>;
}
