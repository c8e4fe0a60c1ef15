import type { WorkflowModule } from '../workflow/module.ts';
import { SKILL } from './model/run.ts';
import { cancelRun, resumeRun } from './runners/session/rounds.ts';
import { runsWithoutSession, summariseRun } from './runners/summary.ts';
import { lockManifest, proposeSubset, refreshManifest, startLearn } from './tools/lock.ts';
import { proposePolicyChange, recordLooperLog, reviewPolicyChange } from './tools/looper.ts';
import { scheduleLearn } from './tools/schedule.ts';
import { searchNotes } from './tools/search.ts';
import { runContractCommands } from './tools/transform.ts';
import { validateTranslation } from './tools/translate.ts';
import {
  claimWork,
  cleanupLearn,
  learnStatus,
  listReviews,
  nextLearnRound,
  reviewWork,
  submitWork,
} from './tools/work.ts';

export const learn: WorkflowModule = {
  title: 'Learn pipeline',
  tools: [
    startLearn,
    proposeSubset,
    lockManifest,
    nextLearnRound,
    claimWork,
    submitWork,
    listReviews,
    reviewWork,
    learnStatus,
    searchNotes,
    refreshManifest,
    scheduleLearn,
    cleanupLearn,
    validateTranslation,
    runContractCommands,
    recordLooperLog,
    proposePolicyChange,
    reviewPolicyChange,
  ],
  resumable: {
    skill: SKILL,
    cancel: cancelRun,
    resume: resumeRun,
    summarise: summariseRun,
    withoutSession: runsWithoutSession,
  },
};
