// What the fresh agents of `stoa refine run` are given.

import { join } from 'node:path';
import { readText } from '../../platform/files.ts';
import { parseFrontMatter } from '../../platform/front-matter.ts';
import { pluginRoot } from '../../platform/plugin-root.ts';
import { codeBlock } from '../../view/markdown/escape.ts';
import { criteriaList, isShiftDue, nextAction, openGaps, reviewBrief, shiftNotice } from '../briefing.ts';
import { judgedIds } from '../criteria.ts';
import type { Loop } from '../loop.ts';
import { setbackOf, userNotes, whatWasTried } from '../memory.ts';
import { OBJECTIVE_RULES, objectiveLine } from '../objective/briefing.ts';
import { attemptsInRound } from '../rules.ts';

export const BLOCKED_MARK = 'BLOCKED:';
export const JUSTIFICATION_MARK = 'JUSTIFICATION:';

const paragraphs = (...parts: (string | false)[]): string => parts.filter(Boolean).join('\n\n');

// Agents that work side by side cannot see each other, so each is pointed another way.
const ANGLES = [
  'go for what you expect to matter most',
  'try another algorithm, data structure or design',
  'look for work or code that can be left out altogether',
  'leave the obvious place to the others, and improve the second most important one',
  'tune the details: constants, settings and the innermost steps',
  'take the most promising discarded idea further, or else try a bold one',
];

function roleOf(loop: Loop, folder: number): string {
  const number = loop.iterations.length + (loop.objective ? folder : 0);
  const what = number === 0 ? 'the first draft' : `iteration ${number} of ${loop.max}`;
  const role = `You do ${what} of a refine loop. Other agents do the other rounds, and nobody can answer questions.`;
  const count = attemptsInRound(loop);
  if (count === 1) return role;
  return `${role} Yours is attempt ${folder + 1} of ${count} that are made at once in separate folders, and the best is kept. So that they differ, ${ANGLES[folder % ANGLES.length]}.`;
}

export function authorPrompt(loop: Loop, folder: number, commands: string[]): string {
  const judged = judgedIds(loop);
  const failure = loop.iterations.at(-1)?.attempt?.output;
  const findings = (loop.iterations.at(-1)?.outcomes ?? []).flatMap(({ id, met, output, evidence, decidedBy }) =>
    met || (decidedBy === 'code' && !output) ? [] : `What ${id} showed:\n${codeBlock(output ?? evidence)}`,
  );
  return paragraphs(
    roleOf(loop, folder),
    `Task: ${loop.task}`,
    objectiveLine(loop),
    loop.criteria.length > 0 && `Criteria:\n${criteriaList(loop)}`,
    Boolean(loop.objective) && OBJECTIVE_RULES,
    userNotes(loop),
    whatWasTried(loop),
    setbackOf(loop),
    openGaps(loop),
    failure !== undefined && `What the benchmark showed on the last attempt:\n${codeBlock(failure)}`,
    ...findings,
    isShiftDue(loop) && shiftNotice(loop),
    `Your job now: ${nextAction(loop)}`,
    commands.length > 0 && `You may run these, exactly as written:\n${codeBlock(commands.join('\n'))}`,
    'Change the files, then finish, and make no commit. The commands above are run for you afterwards. Mend the work and never the check: the result is verified against the tests and settings as they were.',
    judged.length > 0
      ? `In your answer give action (what you changed, in one sentence) and verdicts for ${judged.join(', ')}. "met" needs evidence, as path:line "the words there", which is checked.`
      : 'Your last message is one sentence that says what you changed.',
    !loop.objective &&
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
