// Spells out a recommendation for the loop at hand.
import { slowerSchedule } from '../../client/schedule.ts';
import { interval, number } from '../../view/format.ts';
import type { Iteration, Judgement } from '../model.ts';
import type { Arc } from '../pass.ts';
import type { Pace, Silence } from './pace.ts';
import type { Step } from './steps.ts';

export interface Advice {
  text: string;
  /** For `lengthen-interval`. */
  schedule: string | null;
}

interface Situation {
  arc: Arc;
  judgement: Judgement;
  pace: Pace;
  silence?: Silence;
  byMetric?: boolean;
  last: Step | undefined;
  iterations: Iteration[];
}

function keep({ judgement, last, byMetric }: Situation): string {
  if (byMetric && judgement.verdict === 'converging')
    return 'Let it run, and audit it again soon. Fresh ideas in its prompt may help more than further runs.';
  if (byMetric) return 'Leave it as it is.';
  if (!last || last.finished < 2) return 'Let it run, and audit it again after a few more iterations.';
  if (judgement.verdict !== 'converging') return 'Leave it as it is.';
  return last.backlog > 0
    ? `Let it work off the remaining ${number(last.backlog)}, and audit it again then.`
    : 'Let it run until two dry iterations in a row show that it is done.';
}

function lengthen({ arc, judgement, pace }: Situation): Advice {
  const current = pace.scheduledS ?? pace.intervalS;
  const slower = current ? slowerSchedule(current, arc.cron) : null;
  const change =
    slower?.intervalS && current
      ? `Run it every ${interval(slower.intervalS)} instead of ${pace.scheduledS ? '' : 'about '}every ${interval(current)}, with the schedule ${slower.cron}.`
      : `Run it half as often${slower ? `, with the schedule ${slower.cron}` : ''}.`;
  const orDelete = judgement.verdict === 'idle' ? ' If it is not watching for something, delete it.' : '';
  return { text: change + orDelete, schedule: slower?.cron ?? null };
}

function rotate({ last }: Situation): string {
  return last?.seam === 'stuck'
    ? `Finish the remaining ${number(last.backlog)} by hand or exempt them, and point the prompt at another validator.`
    : 'Point the prompt at another validator (a stricter linter, the type checker, other tests). If that finds nothing either, delete the loop.';
}

function remove({ arc, last, iterations, byMetric }: Situation): string {
  if (byMetric) return 'Delete the loop and keep its best result, or give its prompt a new direction.';
  const lastCommit = arc.passes.findLastIndex(({ commits }) => commits.length > 0);
  const uncommitted = iterations
    .slice(lastCommit + 1)
    .some(({ loc_added, loc_removed }) => loc_added !== 0 || loc_removed !== 0);
  const left = [
    last?.backlog && `finish the backlog of ${number(last.backlog)} by hand`,
    iterations.at(-1)?.status === 'running' && 'let the running iteration end',
    uncommitted && 'look at git status, since the loop did not commit its latest edits',
  ].filter(Boolean);
  return left.length > 0
    ? `Delete the loop, but first ${left.join('; ')}.`
    : 'Delete the loop. Nothing on record is left to finish by hand.';
}

function preface({ arc: { loop, passes } }: Situation): string {
  if (!loop) return passes.length > 0 ? 'If a loop makes these commits, ' : 'If the loop still runs, ';
  if (loop.state === 'active') return '';
  if (loop.state === 'quiet') return 'The job is overdue, so its session may be closed. If it still runs, ';
  return `The job is already ${loop.state}, so there is nothing to change. If you start it again, `;
}

const IF_RESTARTED: Record<Judgement['verdict'], string> = {
  'still-runway': 'It had not run out of work, so it may be worth starting again.',
  converging: 'It was slowing down, so a restart would bring little.',
  saturated: 'It had run out of work, so do not start it again as it was.',
  idle: 'It did nothing while it ran, so do not start it again as it was.',
};

export function advise(situation: Situation): Advice {
  const { silence, arc, judgement } = situation;
  if (silence && (arc.loop?.state ?? 'quiet') === 'quiet') {
    const last = `its last iteration was on ${new Date(silence.since).toISOString().slice(0, 10)}, ${number(silence.days)} days ago`;
    return { text: `The loop has ended: ${last}. ${IF_RESTARTED[judgement.verdict]}`, schedule: null };
  }
  const { recommendation } = situation.judgement;
  const { text, schedule } =
    recommendation === 'lengthen-interval'
      ? lengthen(situation)
      : {
          text: { 'keep-cron': keep, 'rotate-validator': rotate, 'delete-cron': remove }[recommendation](situation),
          schedule: null,
        };
  const lead = preface(situation);
  return { text: lead ? lead + text.charAt(0).toLowerCase() + text.slice(1) : text, schedule };
}
