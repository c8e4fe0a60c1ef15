import * as z from 'zod';
import { renderMarkdown } from '../view/markdown/render.ts';
import type { Resumable } from '../workflow/module.ts';
import { defineTool, type Tool } from '../workflow/tool.ts';
import { collectStatus, statusSchema } from './collect.ts';
import { statusBlocks } from './report.ts';

const MCP_WORKFLOWS = 20;

export function statusTool(kinds: Resumable[]): Tool {
  return defineTool({
    name: 'status',
    description:
      'Lists every workflow of the project and its worktrees that is running, waiting for the user or lately finished. Show `report` as it is.',
    input: z.strictObject({}),
    output: statusSchema.extend({ report: z.string() }),
    annotations: { readOnlyHint: true },
    async handler(_input, { project, caller }) {
      const { workflows, problems } = await collectStatus(project, kinds);
      const shown = caller.via === 'mcp' ? workflows.slice(0, MCP_WORKFLOWS) : workflows;
      const more =
        shown.length < workflows.length ? [`${workflows.length - shown.length} older ones are left out.`] : [];
      const status = { workflows: shown, problems: [...problems, ...more] };
      return { ...status, report: renderMarkdown(statusBlocks(status, project.root)) };
    },
  });
}
