// What the loop has tried and learnt, for every agent that works on it.
import { oneLine, someOf, truncate } from '../platform/text.ts';
import type { Iteration, Loop } from './loop.ts';
import { describeFigures } from './objective/standing.ts';
import { countMet, endsBelowBest, standingOf } from './rules.ts';

const ACTION_LENGTH = 200;
/** Older iterations are told by their first words, so that a night's worth fits in a prompt. */
const IN_FULL = 40;
const OLDER_LENGTH = 80;

/** The values of an iteration's metrics, or of its objective. */
export function valuesOf(loop: Loop, { attempt, outcomes }: Iteration): string {
  if (attempt) return describeFigures(loop, attempt);
  return outcomes.flatMap(({ id, value }) => (value === undefined ? [] : `${id} = ${value}`)).join(', ');
}

/** An attempt's decision. A loop with no objective keeps every iteration, so there it says how that compared. */
export function decisionOf(loop: Loop, number: number): string {
  const { attempt } = loop.iterations[number] ?? {};
  if (attempt) return attempt.decision;
  const history = { criteria: loop.criteria, iterations: loop.iterations.slice(0, number + 1) };
  if (number === 0) return 'kept';
  if (standingOf(history).best === number) return 'kept, progress';
  return endsBelowBest(history) ? 'kept, a setback' : 'kept, no progress';
}

function entry(loop: Loop, iteration: Iteration, number: number, isOld: boolean): string {
  const { gap, action, outcomes, attempt, filesChanged } = iteration;
  const said = truncate(oneLine(action), isOld ? OLDER_LENGTH : ACTION_LENGTH);
  const values = valuesOf(
    loop,
    isOld && attempt ? { ...iteration, attempt: { ...attempt, gain: undefined } } : iteration,
  );
  const result = [values, decisionOf(loop, number)].filter(Boolean).join('; ');
  if (!attempt)
    return `- ${number}${gap ? ` (${gap})` : number === 0 ? ' (draft)' : ''}: ${said} [${countMet(outcomes)} of ${outcomes.length} met] ${result}`;
  const files = !isOld && filesChanged.length > 0 ? ` (${someOf(filesChanged, 3)})` : '';
  return `- ${number}: ${said}${files} [${result}]${!isOld && attempt.reason ? ` ${truncate(attempt.reason, 300)}` : ''}`;
}

/** The `most` latest iterations, and every kept attempt before them. */
export function whatWasTried(loop: Loop, most = 200): string {
  const count = loop.iterations.length;
  const entries = loop.iterations.flatMap((iteration, number) =>
    count - number <= most || iteration.attempt?.decision === 'kept'
      ? entry(loop, iteration, number, count - number > Math.min(most, IN_FULL))
      : [],
  );
  const part = entries.length < count ? ` (${entries.length} of ${count})` : '';
  return count > 0 ? `Tried so far${part}:\n${entries.join('\n')}` : '';
}

/** Says that the work stands below its best, unless that is only the reviewer overruling the author. */
export function setbackOf(loop: Loop): string {
  const overruled = loop.iterations.at(-1)?.outcomes.some(({ decidedBy }) => decidedBy === 'reviewer');
  if (loop.end || loop.pending || overruled || !endsBelowBest(loop)) return '';
  return `The work now stands worse than at iteration ${standingOf(loop).best}.`;
}

export function userNotes({ notes = [] }: Loop): string {
  return notes.length > 0
    ? `Notes from the user, the latest last:\n${notes.map((note) => `- ${note}`).join('\n')}`
    : '';
}
