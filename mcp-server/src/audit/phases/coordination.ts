import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { firstOf, measureCoordination, namesTasks } from '../marcus/coordination/measure.ts';
import { readProjectId } from '../marcus/data/experiment.ts';
import { readRecords } from '../marcus/data/records.ts';
import { EvidenceStore } from '../marcus/process/store.ts';
import { canRecur } from '../model/schema/process-evidence.ts';
import { letterFor } from '../scoring/letters.ts';
import { definePhase } from './phase.ts';

const MAX_REPORTED = 500;
const MAX_SHOWN = 20;

const said = z.string().trim().min(1);
const cause = {
  rootCause: z
    .string()
    .regex(/^[a-z]+(_[a-z]+){0,4}$/)
    .describe('A short label such as `linear_dependencies`, `unbalanced_tasks` or `lease_expired`.'),
  fixable: z.boolean().describe('Whether the orchestrator could prevent it.'),
  canRecur,
};

const conclusion = z.strictObject({
  score: z.number().min(1).max(5).describe('For the coordination alone, whatever the code is like.'),
  justification: said.describe('The figures that it rests on.'),
  failures: z
    .array(z.strictObject({ failure: said, evidence: said, durationMinutes: z.number().min(0), ...cause }))
    .default([])
    .describe('Failures beyond the measured ones, each with the tasks, figures or log lines that show it.'),
  causes: z
    .array(z.strictObject({ index: z.int().min(0).describe('Its place in coordination_failures, from 0.'), ...cause }))
    .default([])
    .describe('Your judgement of measured failures, where it differs or adds that one can recur.'),
});

export const coordinationPhase = definePhase({
  number: 7.7,
  name: 'Coordination Analysis',
  inMini: false,
  reference: () => 'coordination',
  skip(audit, { project }) {
    if (!audit.tmuxSession && readProjectId(audit.root).id === undefined)
      return 'there is no --session and no Marcus project';
    if (!audit.tmuxSession) return readRecords(audit.root).boardProblem;
    const evidence = new EvidenceStore(project, audit).read();
    const problem = evidence && !namesTasks(evidence) && readRecords(audit.root).boardProblem;
    return problem ? `The logs name no task, and there is no board: ${problem}` : undefined;
  },
  begin(draft, { project }) {
    const evidence = new EvidenceStore(project, draft).read();
    draft.sections.coordination_effectiveness = firstOf(measureCoordination(draft.root, { evidence }), MAX_REPORTED);
  },
  guidance: () =>
    [
      'Score the coordination from these figures, apart from the code:',
      '5, every agent productive and all possible parallelism used; 4, slight idling; 3, underused agents or an avoidable sequence;',
      '2, much idling or a needless chain; 1, an agent produced nothing, a task is stuck for good, or nothing ran in parallel.',
      'A chain is needless only if the tasks did not really need one another. Add the failures that the figures cannot name, then call completePhase.',
    ].join(' '),
  facts: ({ sections }) => firstOf(sections.coordination_effectiveness ?? {}, MAX_SHOWN),
  conclusion,
  complete(draft, { score, justification, failures, causes }) {
    const measured = draft.sections.coordination_effectiveness;
    // The audit's notes say why nothing was measured, and a score with no figures would be a guess.
    if (!measured) return;
    if (measured.lowest_score_because && score > 1) {
      throw new Refusal(`The scale gives this run a 1: ${measured.lowest_score_because}.`);
    }
    if (score === 5 && (measured.agents_productive ?? 0) < (measured.agents_available ?? 0)) {
      throw new Refusal('A 5 needs every agent to have been productive.');
    }
    const listed = measured.coordination_failures ?? [];
    for (const { index, rootCause, fixable, canRecur } of causes) {
      const failure = listed[index];
      if (!failure) throw new Refusal(`There is no measured failure at index ${index}: there are ${listed.length}.`);
      Object.assign(failure, { root_cause: rootCause, fixable, can_recur: canRecur });
    }
    for (const { failure, evidence, durationMinutes, rootCause, fixable, canRecur } of failures) {
      const run = measured.wall_clock_minutes;
      if (run !== undefined && durationMinutes > run) {
        throw new Refusal(`"${failure}" cannot have lasted ${durationMinutes} minutes: the run took ${run}.`);
      }
      listed.push({
        failure,
        evidence,
        duration_minutes: durationMinutes,
        root_cause: rootCause,
        fixable,
        can_recur: canRecur,
      });
    }
    Object.assign(measured, { score, grade: letterFor(score), justification, coordination_failures: listed });
  },
});
