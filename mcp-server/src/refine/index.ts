import type { WorkflowModule } from '../workflow/module.ts';
import { stopWork } from './cancel.ts';
import { endLoop, resumeLoop } from './engine.ts';
import { SKILL } from './loop.ts';
import { renderReport } from './report.ts';
import { recordIteration, recordReview, restoreIteration, startRefineLoop, stopRefineLoop } from './tools.ts';

export const refine: WorkflowModule = {
  title: 'Refine loop',
  tools: [startRefineLoop, recordIteration, recordReview, stopRefineLoop, restoreIteration],
  resumable: {
    skill: SKILL,
    cancel: async ({ project }, { id }) =>
      renderReport(await stopWork(project, id, () => endLoop(project, id, 'cancelled')), 'brief'),
    resume: ({ project }, { id }) => resumeLoop(project, id),
  },
};
