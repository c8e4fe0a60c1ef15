import { arc } from '../arc/index.ts';
import { audit } from '../audit/index.ts';
import { learn } from '../learn/index.ts';
import { UsageError } from '../platform/errors.ts';
import { refine } from '../refine/index.ts';
import { sessions } from '../sessions/index.ts';
import { statusTool } from '../status/tool.ts';
import type { WorkflowModule } from '../workflow/module.ts';
import type { Tool } from '../workflow/tool.ts';
import { failureStateTools } from '../workflow/tools.ts';
import { awaitJob } from './jobs.ts';

const workflows = [refine, arc, sessions, audit, learn];

export const resumables = workflows.flatMap(({ resumable }) => resumable ?? []);

const shared = [...failureStateTools(resumables), statusTool(resumables), awaitJob];

export const modules: WorkflowModule[] = [...workflows, { title: 'Shared', tools: shared }];

export const tools: Tool[] = modules.flatMap((module) => module.tools);

export function toolNamed(name: string): Tool {
  const tool = tools.find((each) => each.name === name);
  if (tool) return tool;
  throw new UsageError(`There is no tool "${name}". The tools are: ${tools.map((each) => each.name).join(', ')}.`);
}

export function moduleOf(tool: Tool): WorkflowModule | undefined {
  return workflows.find((module) => module.tools.includes(tool));
}
