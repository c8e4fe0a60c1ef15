import * as z from 'zod';
import { fullBriefing } from '../workflow/announce.ts';
import { defineTool } from '../workflow/tool.ts';
import { answerFor, loopAnswer } from './answer.ts';
import { readLoop } from './loop.ts';
import { latestLoop } from './restore.ts';
import { atHome } from './worktree/place.ts';

export const refineStatus = defineTool({
  name: 'refineStatus',
  description: "Says where this session's loop stands and what follows, as after a review. It records nothing.",
  input: z.strictObject({}),
  output: loopAnswer,
  annotations: { readOnlyHint: true },
  async handler(_input, from) {
    const context = atHome(from);
    const workflow = latestLoop(context);
    const loop = readLoop(context.project, workflow.id);
    const answer = answerFor(loop, []);
    return loop.end ? answer : { ...answer, next: fullBriefing(workflow) };
  },
});
