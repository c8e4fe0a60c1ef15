import type * as z from 'zod';
import { findProject } from '../platform/project.ts';
import { invokeTool } from '../workflow/invoke.ts';
import type { Tool, ToolContext } from '../workflow/tool.ts';
import { startProgress } from './progress.ts';

const INTERRUPTED_EXIT = 130;

/** Runs `work` as the user, in the project around the current folder, with progress and Ctrl-C wired up. */
export async function withContext<T>(
  work: (context: ToolContext) => Promise<T>,
  { session, isDriver }: { session?: string; isDriver?: boolean } = {},
): Promise<T> {
  const controller = new AbortController();
  const progress = startProgress();
  const interrupt = (): void => {
    if (controller.signal.aborted) process.exit(INTERRUPTED_EXIT);
    controller.abort(new Error('Interrupted. What was recorded before is kept.'));
    // Work that does not watch the signal must not keep the terminal.
    setTimeout(() => process.exit(INTERRUPTED_EXIT), 3000).unref();
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  try {
    const cwd = process.cwd();
    return await work({
      cwd,
      project: findProject(cwd),
      caller: { via: 'cli', isDriver, session: session || undefined, role: process.env.STOA_ROLE || undefined },
      signal: controller.signal,
      progress: progress.update,
    });
  } finally {
    progress.stop();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

export function runTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Tool<Input, Output>,
  input: z.input<Input>,
  options?: { session?: string },
): Promise<z.output<Output>> {
  return withContext((context) => invokeTool(tool, input, context), options);
}
