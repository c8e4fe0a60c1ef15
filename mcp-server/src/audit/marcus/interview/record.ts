import type { Audit } from '../../model/audit.ts';
import type { Interview } from '../../model/schema/process-evidence.ts';
import type { Worker } from '../process/log.ts';
import type { Outcome } from './conduct.ts';
import { type Question, splitAnswer } from './message.ts';

export function recordInterview(draft: Audit, worker: Worker, questions: Question[], outcome: Outcome): void {
  const section = draft.sections.process_evidence;
  if (!section) return;
  const parts = outcome.response ? splitAnswer(outcome.response, questions.length) : undefined;
  const interview: Interview = {
    agent_label: worker.label,
    pane_id: worker.paneId,
    ...outcome,
    questions_asked: questions.length,
    questions: questions.map((question, index) => ({ ...question, response: parts?.[index] })),
  };
  const others = section.agent_interviews?.filter(({ pane_id }) => pane_id !== worker.paneId) ?? [];
  section.agent_interviews = [...others, interview];
}
