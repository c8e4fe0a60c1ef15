// `stoa status --line`. The client runs it every few seconds, so it has a small bundle of its own.
import { runsWithTick } from '../learn/queue/store/tick-lock.ts';
import { type Project, worktreesOf } from '../platform/project.ts';
import { oneLine, printable, truncate } from '../platform/text.ts';
import { kindOf, stateOf, unfinishedWorkflows } from '../workflow/activity.ts';

const SHOWN = 3;

/** Empty when nothing is under way. */
export function statusLine(project: Project): string {
  const workflows = unfinishedWorkflows(project).map((workflow) => {
    const where = stateOf(workflow) === 'waiting' ? 'waits for you' : workflow.step.phaseName;
    return `${kindOf(workflow)} "${truncate(oneLine(workflow.story), 30)}": ${where}`;
  });
  const ticks = worktreesOf(project).flatMap(runsWithTick);
  const all = [...workflows, ...ticks.map((run) => `learn ${run}: a tick is working`)];
  const more = all.length > SHOWN ? [`${all.length - SHOWN} more`] : [];
  return all.length > 0 ? oneLine(printable(`stoa: ${[...all.slice(0, SHOWN), ...more].join(' · ')}`)) : '';
}
