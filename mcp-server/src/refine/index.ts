import type { WorkflowModule } from '../workflow/module.ts';
import { isAtWork, stopWork } from './cancel.ts';
import { endLoop } from './engine.ts';
import { SKILL } from './loop.ts';
import { renderReport } from './report.ts';
import { resumeLoop } from './start.ts';
import { refineStatus } from './status-tool.ts';
import { steerRefineLoop } from './steering/tool.ts';
import { summariseLoop } from './summary.ts';
import { recordIteration, recordReview, restoreIteration, startRefineLoop, stopRefineLoop } from './tools.ts';

export const refine: WorkflowModule = {
  title: 'Refine loop',
  tools: [
    startRefineLoop,
    recordIteration,
    recordReview,
    refineStatus,
    steerRefineLoop,
    stopRefineLoop,
    restoreIteration,
  ],
  resumable: {
    skill: SKILL,
    async cancel(context, { id, owner }) {
      const { project, caller } = context;
      // In a loop that was abandoned, what differs from the best tree may be the user's own work since.
      const keepFiles = !isAtWork(project, id) && owner !== (caller.session ?? null);
      return renderReport(
        await stopWork(project, id, () => endLoop(context, id, { status: 'cancelled' }, keepFiles)),
        'brief',
      );
    },
    summarise: summariseLoop,
    resume: (context, { id }) => resumeLoop(context, id),
  },
};
