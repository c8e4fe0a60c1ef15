import * as z from 'zod';
import { truncate } from '../platform/text.ts';
import { isShiftDue, nextAction, nextCall, shiftNotice } from './briefing.ts';
import { type Iteration, type Loop, STATUSES } from './loop.ts';
import { setbackOf, userNotes, whatWasTried } from './memory.ts';
import { DECISIONS } from './objective/record.ts';
import { baselineValue, bestValue, medianOf } from './objective/standing.ts';
import { renderReport } from './report.ts';
import { countMet, standingOf } from './rules.ts';
import { isStored } from './trees.ts';
import { applyDoubts, doubtAdvice, openDoubts } from './verify/appeal.ts';
import { doubtSchema } from './verify/model.ts';

export const objectiveFigures = z.strictObject({
  baseline: z.number().nullable().describe("The starting tree's value."),
  best: z.number().nullable(),
  value: z.number().nullable().describe("The median of the attempt's samples; null if it was not measured."),
  samples: z.array(z.number()).describe("The attempt's value in each run."),
  decision: z.enum(DECISIONS).optional().describe('Absent while the attempt waits for the reviewer.'),
  reason: z.string().optional().describe('Why it was not kept.'),
  output: z.string().optional().describe("The part of the benchmark's output that explains its failure."),
});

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
  objective: objectiveFigures
    .optional()
    .describe('With --minimize or --maximize: the attempt, or the best of a parallel round.'),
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
  'The loop has ended. Show the user the report as it is, and claim no result that it does not give.';
const TRIED_SHOWN = 10;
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
  const advice = !loop.objective && doubtAdvice(loop.iterations.at(-1));
  const next = `${advice || `Next: ${nextAction(loop).replace(/\.$/, '')}.`}\n${nextCall(loop)}`;
  const isShift = isShiftDue(loop);
  const parts = [isShift && shiftNotice(loop), whatWasTried(loop, isShift ? 100 : TRIED_SHOWN), userNotes(loop), next];
  return { directive: isShift ? 'shift-strategy' : 'continue', nextGap, next: parts.filter(Boolean).join('\n') };
}

/** The iteration that an answer is about: the last, or the one that was kept of a parallel round. */
function shownIteration(loop: Loop): Iteration | undefined {
  const last = loop.pending ?? loop.iterations.at(-1);
  const round = loop.iterations.filter(({ attempt }) => attempt && attempt.from === last?.attempt?.from);
  return loop.pending ?? round.find(({ attempt }) => attempt?.decision === 'kept') ?? last;
}

export function objectiveAnswer(loop: Loop): z.output<typeof objectiveFigures> | undefined {
  if (!loop.objective) return undefined;
  const { candidate: samples = [], decision, reason, output } = shownIteration(loop)?.attempt ?? {};
  const figures = { baseline: baselineValue(loop), best: bestValue(loop), value: medianOf(samples), samples };
  return loop.pending ? figures : { ...figures, decision, reason, output };
}

/** A loop that has ended says this in its report. */
function setback(loop: Loop): string[] {
  const notice = setbackOf(loop);
  const canRestore = isStored(loop.iterations[standingOf(loop).best]?.treeBefore);
  return notice ? [`${notice}${canRestore ? ' Undo what did harm, or call restoreIteration.' : ''}`] : [];
}

export function answerFor(loop: Loop, warnings: Iterable<string>): LoopAnswer {
  const iterations = loop.pending ? [...loop.iterations, applyDoubts(loop.pending)] : loop.iterations;
  const shown = loop.objective ? shownIteration(loop) : iterations.at(-1);
  const { outcomes = [], tampering = [] } = shown ?? {};
  const { flagged, regressions } = standingOf({ ...loop, iterations });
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
    objective: objectiveAnswer(loop),
    regressions,
    doubts: shownDoubts(shown),
    tampering: tampering.slice(0, MAX_NOTICES),
    warnings: [...warnings, ...setback(loop)],
    ...direction(loop),
  };
}
