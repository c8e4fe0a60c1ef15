import type * as z from 'zod';
import { isWorker } from '../client/caller.ts';
import { Refusal, UsageError } from '../platform/errors.ts';
import { describeIssues } from '../platform/schema.ts';
import type { Tool, ToolContext } from './tool.ts';

/** The one way into a tool, from either door. */
export async function invokeTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Tool<Input, Output>,
  input: unknown,
  context: ToolContext,
): Promise<z.output<Output>> {
  if (tool.masterOnly && isWorker(context.caller)) {
    throw new Refusal(`${tool.name} is the master's tool, and a worker may not use it. Submit your work and stop.`);
  }
  const parsed = tool.input.safeParse(input);
  if (!parsed.success) {
    const fields = Object.keys(tool.input.shape).join(', ') || 'no fields';
    throw new UsageError(`Wrong input for ${tool.name}: ${describeIssues(parsed.error)}. It takes ${fields}.`);
  }
  const result = tool.output.safeParse(await tool.handler(parsed.data, context));
  if (result.success) return result.data;
  throw new Error(
    `${tool.name} ran, but its answer breaks its own schema, which is a bug in stoa: ${describeIssues(result.error)}`,
  );
}
