import * as z from 'zod';
import { truncate } from '../platform/text.ts';
import { isShiftDue, nextAction, nextCall, shiftNotice, whatWasTried } from './briefing.ts';
import { type Iteration, type Loop, STATUSES } from './loop.ts';
import { renderReport } from './report.ts';
import { countMet, endsBelowBest, standingOf } from './rules.ts';
import { isStored } from './trees.ts';
import { applyDoubts, doubtAdvice, openDoubts } from './verify/appeal.ts';
import { doubtSchema } from './verify/model.ts';

export const loopAnswer = z.strictObject({
  iteration: z.number().describe('0 is the draft.'),
  criteriaMet: z.number(),
  criteriaTotal: z.number(),
  criteria: z.array(
    z.strictObject({
      id: z.string(),
      met: z.boolean(),
      flagged: z.boolean().describe('Potentially unresolvable: two attempts in a row brought no progress.'),
      evidence: z.string(),
      value: z.number().optional().describe("A metric's value."),
      output: z.string().optional().describe("The part of a check's output that explains its failure."),
      log: z.string().optional().describe('The file with its whole output.'),
    }),
  ),
  directive: z.enum(['continue', 'shift-strategy', 'review', 'stop']),
  nextGap: z.string().optional().describe('The criterion to work on next.'),
  regressions: z.array(z.string()).describe('Criteria that were met and no longer are.'),
  doubts: z.array(doubtSchema).describe('Why a green check may not show that the work is done.'),
  tampering: z
    .array(z.string())
    .describe('The doubts as lines of text, and edits to a check that could not be verified.'),
  warnings: z.array(z.string()),
  next: z.string().describe('What to do now.'),
  status: z.enum(STATUSES).optional(),
  report: z.string().optional(),
});

export type LoopAnswer = z.output<typeof loopAnswer>;

export const SHOW_REPORT =
  'The loop has ended. Show the user the report as it is, and claim nothing that it does not say.';
const MAX_NOTICES = 20;

export function shownDoubts(iteration: Iteration | undefined): LoopAnswer['doubts'] {
  const doubts = openDoubts(iteration).slice(0, MAX_NOTICES);
  return doubts.map(({ kind, criterion, files, detail }) => ({ kind, criterion, files, detail }));
}

function direction(loop: Loop): Pick<LoopAnswer, 'directive' | 'next' | 'nextGap' | 'status' | 'report'> {
  if (loop.end)
    return { directive: 'stop', status: loop.end.status, report: renderReport(loop, 'brief'), next: SHOW_REPORT };
  if (loop.pending) return { directive: 'review', next: nextCall(loop) };
  const { nextGap } = standingOf(loop);
  const step = doubtAdvice(loop.iterations.at(-1)) || `Next: ${nextAction(loop).replace(/\.$/, '')}.`;
  const next = `${step}\n${nextCall(loop)}`;
  if (!isShiftDue(loop)) return { directive: 'continue', nextGap, next };
  return { directive: 'shift-strategy', nextGap, next: [shiftNotice(loop), whatWasTried(loop), next].join('\n') };
}

/** A loop that has ended says this in its report. */
function setback(loop: Loop): string[] {
  if (loop.end || loop.pending || !endsBelowBest(loop)) return [];
  const { best } = standingOf(loop);
  const remedy = isStored(loop.iterations[best]?.treeBefore) ? ' Undo what did harm, or call restoreIteration.' : '';
  const overruled = loop.iterations.at(-1)?.outcomes.some(({ decidedBy }) => decidedBy === 'reviewer');
  return overruled ? [] : [`The work now stands worse than at iteration ${best}.${remedy}`];
}

export function answerFor(loop: Loop, warnings: Iterable<string>): LoopAnswer {
  const iterations = loop.pending ? [...loop.iterations, applyDoubts(loop.pending)] : loop.iterations;
  const { outcomes = [], tampering = [] } = iterations.at(-1) ?? {};
  const { flagged, regressions } = standingOf({ criteria: loop.criteria, iterations });
  return {
    iteration: iterations.length - 1,
    criteriaMet: countMet(outcomes),
    criteriaTotal: loop.criteria.length,
    criteria: outcomes.map(({ id, met, evidence, value, output, log }) => ({
      id,
      met,
      flagged: flagged.includes(id),
      evidence: truncate(evidence, 6000 / outcomes.length),
      value,
      output,
      log: met ? undefined : log,
    })),
    regressions,
    doubts: shownDoubts(iterations.at(-1)),
    tampering: tampering.slice(0, MAX_NOTICES),
    warnings: [...warnings, ...setback(loop)],
    ...direction(loop),
  };
}
