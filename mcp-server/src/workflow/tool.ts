import type * as z from 'zod';
import type { Caller } from '../client/caller.ts';
import type { Project } from '../platform/project.ts';

export interface ToolContext {
  project: Project;
  /** Where the user is: the folder that the client or the command line was started in. */
  cwd: string;
  caller: Caller;
  signal: AbortSignal;
  /** Tells the person who waits what is going on. The model never sees it. */
  progress(message: string, done?: number, total?: number): void;
}

/** One definition gives the MCP tool, `stoa call` and the reference page. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  /** A `z.strictObject`, each field with a `.describe()`. */
  input: Input;
  output: Output;
  annotations: {
    readOnlyHint: boolean;
    destructiveHint?: boolean;
    idempotentHint?: boolean;
    /** True if it runs a command or reaches beyond the project. */
    openWorldHint?: boolean;
  };
  /** Refused to worker agents and worker processes, by the server and the command line alike. */
  masterOnly?: boolean;
  /** Throws a `Refusal` to decline. It may take as long as it needs: the server turns a slow call into a job. */
  handler(input: z.output<Input>, context: ToolContext): Promise<z.input<Output>>;
}

export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Tool<Input, Output>,
): Tool<Input, Output> {
  return tool;
}
