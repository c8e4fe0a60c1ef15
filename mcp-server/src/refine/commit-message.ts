import { oneLine, printable, truncate } from '../platform/text.ts';
import type { Iteration, Loop } from './loop.ts';
import { describeObjective } from './objective/briefing.ts';
import { describeFigures } from './objective/standing.ts';

const SUBJECT_LENGTH = 72;

/** The change as the subject, and its figures below. */
export function commitMessage(loop: Loop, { action, attempt, outcomes }: Iteration, number: number): string {
  const change = printable(oneLine(action));
  const subject = truncate(change.replace(/\.$/, ''), SUBJECT_LENGTH).replace(/ \S*…$/, '…');
  const runs =
    attempt && attempt.candidate.length > 1 ? ` Medians of ${attempt.candidate.length} interleaved runs each.` : '';
  const criteria = outcomes.map(({ id, met, evidence }) => {
    const text = loop.criteria.find((criterion) => criterion.id === id)?.text ?? id;
    return oneLine(`${met ? 'Met' : 'Not met'}: ${text} (${truncate(evidence, 200)})`);
  });
  const paragraphs = [
    subject,
    change.length > SUBJECT_LENGTH + 1 && change,
    attempt && `Objective: ${describeObjective(loop)}\nValue: ${describeFigures(loop, attempt)}.${runs}`,
    criteria.join('\n'),
    `Refine-Loop: ${loop.id}, iteration ${number}`,
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
