// What agents are told: after each call, at a stop, and in a fresh context.

import { oneLine, plural, truncate } from '../platform/text.ts';
import type { Step } from '../workflow/record.ts';
import { judgedIds } from './criteria.ts';
import type { Loop } from './loop.ts';
import { setbackOf, userNotes, whatWasTried } from './memory.ts';
import { NEXT_ATTEMPT, OBJECTIVE_RULES, objectiveLine } from './objective/briefing.ts';
import { attemptsInRound, countMet, standingOf } from './rules.ts';
import { isStored } from './trees.ts';
import { appealedIds, doubtAdvice } from './verify/appeal.ts';

const FIRST_ACTION = 'Execute task and produce first draft';
const TRIED_AT_STOP = 5;

const short = (text: string, length = 200): string => truncate(oneLine(text), length);
const lines = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n');

export function isShiftDue(loop: Loop): boolean {
  return loop.autonomous && standingOf(loop).dry >= loop.patience;
}

export function criteriaList({ criteria }: Loop): string {
  return criteria.map(({ id, kind, text }) => `- ${id} (${kind}): ${text}`).join('\n');
}

export function openGaps(loop: Loop): string {
  if (loop.objective) return '';
  const { flagged, regressions } = standingOf(loop);
  const gaps = (loop.iterations.at(-1)?.outcomes ?? []).flatMap(({ id, met, evidence, decidedBy }, index) => {
    const marks = [regressions.includes(id) && ' [regression]', flagged.includes(id) && ' [potentially unresolvable]'];
    // The state file is there for anyone to read, and the reviewer must not see the author's verdicts.
    const why = decidedBy === 'author' ? 'not met' : short(evidence);
    return met
      ? []
      : `- ${id} (${short(loop.criteria[index]?.text ?? '', 120)}): ${why}${marks.filter(Boolean).join('')}`;
  });
  return gaps.length > 0 ? lines('Open gaps:', ...gaps, doubtAdvice(loop.iterations.at(-1))) : '';
}

export function nextAction(loop: Loop): string {
  const last = loop.iterations.at(-1);
  if (loop.pending)
    return `Have the stoa:reviewer agent judge the ${appealedIds(loop.pending).length > 0 ? 'justification' : 'criteria'}`;
  if (loop.objective)
    return isShiftDue(loop) ? 'Try one fundamentally different approach to the objective' : NEXT_ATTEMPT;
  if (!last) return FIRST_ACTION;
  const { nextGap, flagged } = standingOf(loop);
  if (!nextGap) return "Act on the user's notes";
  const gap = `${nextGap} (${short(loop.criteria.find(({ id }) => id === nextGap)?.text ?? '')})`;
  if (isShiftDue(loop)) return `Try one fundamentally different approach to ${gap}`;
  const planHolds =
    last.nextAction &&
    !flagged.includes(last.gap ?? '') &&
    !last.outcomes.some((each) => each.decidedBy === 'reviewer');
  return planHolds ? short(last.nextAction ?? '', 1000) : `Close the gap in ${gap}`;
}

export function shiftNotice(loop: Loop): string {
  const dry = plural(loop.patience, 'consecutive iteration');
  return `Diminishing returns: ${dry} with no ${loop.objective ? 'gain' : 'criteria progress'}.\nTry one fundamentally different approach; if that brings none either, the loop ends.`;
}

/** `material` is what `reviewMaterial` gives. */
export function reviewBrief(loop: Loop, material: string): string {
  const judged = loop.criteria.filter(({ kind }) => kind === 'judged');
  const files = new Set(
    [
      ...loop.iterations.filter(({ attempt }) => !attempt || attempt.decision === 'kept'),
      ...(loop.pending ? [loop.pending] : []),
    ].flatMap((each) => each.filesChanged),
  );
  return lines(
    `Task: ${loop.task}`,
    `The user's words for when it is done: ${loop.until.join('; ')}`,
    judged.length > 0 && 'Judge each of these, read in the light of those words:',
    ...judged.map(({ id, text }) => `- ${id}: ${text}`),
    loop.worktree && `The work is in ${loop.worktree.folders[0]}. Read it there, and give paths from that folder.`,
    `Files changed: ${truncate([...files].join(', '), 3000) || 'none'}`,
    material,
  );
}

/** Where a session's agent must do the work, if not in the project itself. */
function placeNotice(loop: Loop): string | undefined {
  const folders = loop.worktree?.folders.slice(0, attemptsInRound(loop));
  if (!folders) return undefined;
  if (folders.length === 1)
    return `Edit and run commands only in the worktree ${folders[0]}, by absolute paths, and make no commit. The project's own files stay as they are.`;
  return `Make ${folders.length} different attempts at once, one in each of these worktrees, each by its own subagent (give it no name) with its own idea. They edit by absolute paths and make no commit: ${folders.join(', ')}`;
}

/** The call that moves the loop on. */
export function nextCall(loop: Loop): string {
  if (loop.pending) {
    return 'Start the stoa:reviewer agent (Agent tool) with the prompt "Review the refine loop." and nothing more. It records its own verdicts. Change no file meanwhile; if it runs in the background, end your turn and you will be woken. When it has finished, call refineStatus to see what follows.';
  }
  const { nextGap, flagged } = standingOf(loop);
  const judged = judgedIds(loop);
  const fields = [
    'action (what you changed)',
    loop.parallel && 'attempts (for each worktree in order, its own action and any verdicts)',
    nextGap && `gap "${nextGap}" (or the one that you worked on)`,
    judged.length > 0 && `verdicts for ${judged.join(', ')}`,
  ];
  return lines(
    placeNotice(loop),
    `Then call recordIteration with ${fields.filter(Boolean).join(', ')}. It runs the checks, and only its answer ends the loop.`,
    flagged.length > 0 && 'If a gap needs a person, or your edits are denied, call stopRefineLoop with that reason.',
  );
}

/** A doubt or a setback asks the agent to undo something, which it may have done since. */
function briefingIfEdited(loop: Loop, position: string): string | undefined {
  if (loop.objective || loop.pending || !(setbackOf(loop) || doubtAdvice(loop.iterations.at(-1)))) return undefined;
  return lines(
    `The refine loop is not finished (${position}).`,
    `Task: ${loop.task}`,
    `Criteria:\n${criteriaList(loop)}`,
    userNotes(loop),
    'Files have changed since the last iteration was recorded, and have not been checked. Finish that attempt.',
    nextCall(loop),
  );
}

export function stepOf(loop: Loop): Step {
  const number = Math.max(1, loop.iterations.length);
  const last = loop.iterations.at(-1);
  const hasCriteria = loop.criteria.length > 0;
  const position = last ? `iteration ${number} of ${loop.max}` : 'first draft';
  return {
    phase: String(number),
    phaseName: last ? `Iteration ${number}` : 'Initial Execution',
    nextAction: nextAction(loop),
    context: lines(
      `Task: ${loop.task}`,
      `Criteria: ${loop.until.join('; ') || 'none'}`,
      objectiveLine(loop),
      `Iteration: ${number} of ${loop.max}`,
      `Mode: ${loop.autonomous ? 'autonomous' : 'standard'}`,
      last && !loop.objective && `\nProgress: ${countMet(last.outcomes)} of ${loop.criteria.length} criteria met`,
      openGaps(loop),
    ),
    briefing: lines(
      `The refine loop is not finished (${position}).`,
      `Task: ${loop.task}`,
      objectiveLine(loop),
      last ? !loop.pending && openGaps(loop) : hasCriteria && `Criteria, none checked yet:\n${criteriaList(loop)}`,
      loop.objective && whatWasTried(loop, TRIED_AT_STOP),
      setbackOf(loop),
      userNotes(loop),
      !loop.pending && isShiftDue(loop) && shiftNotice(loop),
      `Next: ${nextAction(loop).replace(/\.$/, '')}.`,
      nextCall(loop),
    ),
    briefingIfEdited: briefingIfEdited(loop, position),
    background: lines(
      loop.objective && OBJECTIVE_RULES,
      last && hasCriteria && `All criteria:\n${criteriaList(loop)}`,
      whatWasTried(loop),
      'The method is in the stoa:refining skill.',
    ),
    filesModified: isStored(loop.treeAtStart) ? loop.iterations.flatMap((each) => each.filesChanged) : undefined,
  };
}
