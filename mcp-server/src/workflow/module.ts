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

export interface Resumable {
  skill: string;
  /** For `/stoa:cancel`: releases what the workflow holds and returns its closing report. The caller ends it. */
  cancel(context: ToolContext, workflow: Workflow): Promise<string>;
  /** For `/stoa:continue`, once the session owns it: brings its step up to date, and may give warnings. */
  resume?(context: ToolContext, workflow: Workflow): Promise<string[]> | Promise<void>;
}
