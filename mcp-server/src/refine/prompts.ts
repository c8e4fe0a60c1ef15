// What the fresh agents of `stoa refine run` are given.
import { join } from 'node:path';
import { readText } from '../platform/files.ts';
import { parseFrontMatter } from '../platform/front-matter.ts';
import { pluginRoot } from '../platform/plugin-root.ts';
import { codeBlock } from '../view/markdown/escape.ts';
import { criteriaList, isShiftDue, nextAction, openGaps, reviewBrief, shiftNotice, whatWasTried } from './briefing.ts';
import { judgedIds } from './criteria.ts';
import type { Loop } from './loop.ts';

export const BLOCKED_MARK = 'BLOCKED:';
export const JUSTIFICATION_MARK = 'JUSTIFICATION:';

const paragraphs = (...parts: (string | false)[]): string => parts.filter(Boolean).join('\n\n');

export function authorPrompt(loop: Loop): string {
  const judged = judgedIds(loop);
  const number = loop.iterations.length;
  const findings = (loop.iterations.at(-1)?.outcomes ?? []).flatMap(({ id, met, output, evidence, decidedBy }) =>
    met || (decidedBy === 'code' && !output) ? [] : `What ${id} showed:\n${codeBlock(output ?? evidence)}`,
  );
  return paragraphs(
    `You do ${number === 0 ? 'the first draft' : `iteration ${number} of ${loop.max}`} of a refine loop. Other agents do the other rounds, and nobody can answer questions.`,
    `Task: ${loop.task}`,
    `Criteria:\n${criteriaList(loop)}`,
    whatWasTried(loop),
    openGaps(loop),
    ...findings,
    isShiftDue(loop) && shiftNotice(loop),
    `Your job now: ${nextAction(loop)}`,
    'Change the files, then finish. The commands above are run for you afterwards. Mend the work and never the check: the result is verified against the tests and settings as they were.',
    judged.length > 0
      ? `In your answer give action (what you changed, in one sentence) and verdicts for ${judged.join(', ')}. "met" needs evidence, as path:line "the words there", which is checked.`
      : 'Your last message is one sentence that says what you changed.',
    `If the task itself calls for a change to a check, or a test is wrong, add "${JUSTIFICATION_MARK} <why>" after that sentence. A reviewer judges it.`,
    `If the work needs a person, or your edits are denied, start your account with ${BLOCKED_MARK} and give the reason.`,
  );
}

/** The reviewer agent's own standard, so that both ways of running a loop judge alike. */
export function reviewerPrompt(loop: Loop, material: string): string {
  const agent = parseFrontMatter(readText(join(pluginRoot(), 'agents', 'reviewer.md')) ?? '')?.body ?? '';
  return paragraphs(
    agent.split(/^## Steps$/m)[0]?.trim() ?? '',
    reviewBrief(loop, material),
    'Read the files, then answer with your verdicts.',
  );
}
