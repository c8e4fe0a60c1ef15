import { join, relative } from 'node:path';
import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { CALLER_KEY } from '../client/caller.ts';
import { describeError } from '../platform/errors.ts';
import { realPath } from '../platform/paths.ts';
import { findProject, type Project } from '../platform/project.ts';
import { invokeTool } from '../workflow/invoke.ts';
import { projectToWorkOn, type SessionPlace, sessionProject } from '../workflow/session-tree.ts';
import type { Tool, ToolContext } from '../workflow/tool.ts';
import { moduleOf, toolNamed, tools } from './catalog.ts';
import { awaitJob, runAsJob, type Waiter, waitAnswer } from './jobs.ts';

const stamp = z.object({
  session: z.string().min(1).optional(),
  agentId: z.string().optional(),
  agentType: z.string().optional(),
  transcriptPath: z.string().optional(),
  cwd: z.string().optional(),
  typed: z.object({ name: z.string(), arguments: z.string() }).optional(),
});

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): McpTool['inputSchema'] {
  const { $schema: _dialect, ...body } = z.toJSONSchema(schema, { io, target: 'draft-7', unrepresentable: 'any' });
  return { ...body, type: 'object' } as McpTool['inputSchema'];
}

export function listTools(): McpTool[] {
  // A headless agent that stoa starts is offered only what its task needs.
  const wanted = process.env.STOA_TOOLS?.split(',');
  const offered = tools.filter(({ name }) => wanted?.includes(name) ?? true);
  return offered.map(({ name, description, input, output, annotations }) => ({
    name,
    description,
    annotations,
    inputSchema: jsonSchema(input, 'input'),
    outputSchema: jsonSchema(z.union([output, waitAnswer]), 'output'),
  }));
}

function projectFor(tool: Tool, place: SessionPlace): Project {
  const module = moduleOf(tool);
  if (!module) return sessionProject(place);
  // What keeps no workflow reads the client's own records, which stay with the session's project.
  return module.resumable ? projectToWorkOn(place, module.resumable.skill) : place.home;
}

function contextFor(tool: Tool, stamped: unknown, waiter: Waiter): ToolContext {
  const startedIn = process.env.CLAUDE_PROJECT_DIR || process.cwd();
  const home = findProject(startedIn);
  const role = process.env.STOA_ROLE || undefined;
  const caller = { ...stamp.safeParse(stamped).data, via: 'mcp' as const, role, home: home.root };
  const project = projectFor(tool, { home, session: caller.session, cwd: caller.cwd });
  const cwd = project.root === home.root ? startedIn : join(project.root, relative(home.root, realPath(startedIn)));
  return { ...waiter, cwd, project, caller };
}

export async function callTool(
  name: string,
  { [CALLER_KEY]: stamped, ...input }: Record<string, unknown>,
  waiter: Waiter,
): Promise<CallToolResult> {
  try {
    const tool = toolNamed(name);
    const context = contextFor(tool, stamped, waiter);
    const run = (within: ToolContext): Promise<Record<string, unknown>> => invokeTool(tool, input, within);
    const result = await (tool === awaitJob ? run(context) : runAsJob(context, run));
    return { structuredContent: result, content: [{ type: 'text', text: JSON.stringify(result) }] };
  } catch (error) {
    return { isError: true, content: [{ type: 'text', text: describeError(error) }] };
  }
}
