import * as z from 'zod';
import { takeOver } from '../../workflow/handover.ts';
import { findWorkflow, requireWorkflow } from '../../workflow/lifecycle.ts';
import { readWorkflows } from '../../workflow/record.ts';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import { stepOf } from '../briefing.ts';
import { type Loop, readLoop, SKILL } from '../loop.ts';
import { latestLoop } from '../restore.ts';
import { resumeLoop } from '../start.ts';
import { atHome } from '../worktree/place.ts';
import { describeSteering, type Steering, steerLoop } from './steer.ts';

/** Steers the session's own loop, or else the one that runs elsewhere, or else the last. A stopped one becomes its own. */
export async function steerFromSession(
  context: ToolContext,
  steering: Steering,
): Promise<{ loop: Loop; added: string[]; next: string }> {
  const { project } = context;
  const own = findWorkflow(context, SKILL);
  const running = readWorkflows(project).find(({ skill, foreign, outcome }) => skill === SKILL && !foreign && !outcome);
  const { id } = own ?? running ?? latestLoop(context);
  const { loop, obstacle } = await steerLoop(context, id, steering);
  const added = describeSteering(loop, steering);
  if (obstacle) return { loop, added, next: `The loop has stopped and cannot go on. Tell the user: ${obstacle}` };
  if (own) {
    await requireWorkflow(context, SKILL);
    return { loop, added, next: stepOf(loop).briefing };
  }
  if (running)
    return { loop, added, next: 'The loop runs elsewhere, and its next iteration takes this in. Tell the user.' };
  const { warnings } = await takeOver(context, [], id);
  const more = await resumeLoop(context, id);
  const { briefing, background } = stepOf(readLoop(project, id));
  return { loop, added, next: [...warnings, ...more, briefing, background].join('\n') };
}

export const steerRefineLoop = defineTool({
  name: 'steerRefineLoop',
  description:
    'Adds what the user asks for to a refine loop: a note for every later iteration, a criterion, or more room. A loop that has stopped goes on. Anything but a note needs their permission.',
  input: z.strictObject({
    note: z.string().trim().min(1).optional().describe("The user's hint or wish, in their words."),
    until: z
      .array(z.string())
      .optional()
      .describe('More criteria: "cmd: <command>", "metric: <command> <= <number>" or prose.'),
    budget: z.array(z.string()).optional().describe('More budget, on top of what is left, such as 2h, 5usd or 2Mtok.'),
    max: z.int().min(1).max(1000).optional().describe('The new limit on iterations in all.'),
  }),
  output: z.strictObject({ id: z.string(), added: z.array(z.string()), next: z.string() }),
  annotations: { readOnlyHint: false, openWorldHint: true },
  masterOnly: true,
  async handler(input, context) {
    const { loop, added, next } = await steerFromSession(atHome(context), input);
    return { id: loop.id, added, next };
  },
});
