// Calls tools in the test's own process, which costs a hundredth of starting stoa.
import type { Caller } from '../../mcp-server/src/client/caller.ts';
import { toolNamed } from '../../mcp-server/src/mcp/catalog.ts';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { invokeTool } from '../../mcp-server/src/workflow/invoke.ts';

/** Resolves to the tool's JSON, and rejects with its refusal. The caller is a model unless `via` is `cli`. */
export async function callInProcess(cwd: string, tool: string, input = {}, caller: Partial<Caller> = {}) {
  const context = { cwd, project: findProject(cwd), signal: new AbortController().signal, progress() {} };
  const json = (value) => JSON.parse(JSON.stringify(value));
  return json(await invokeTool(toolNamed(tool), json(input), { ...context, caller: { via: 'mcp', ...caller } }));
}
