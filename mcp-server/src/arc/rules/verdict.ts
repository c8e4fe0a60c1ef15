import { plural } from '../../platform/text.ts';
import { number } from '../../view/format.ts';
import type { ArcType, Judgement, Recommendation, Verdict } from '../model.ts';
import type { Seam, Step } from './steps.ts';

/** `rotated`: the dry streak ran a validator not seen before it. `none`: the arc is known to have run none. */
export type ValidatorUse = 'same' | 'rotated' | 'none';

const SATURATING_STEPS = 3;
const SEAM_VERDICTS: Record<Seam, Verdict> = {
  fork: 'still-runway',
  close: 'still-runway',
  '?': 'still-runway',
  drain: 'converging',
  'dry?': 'converging',
  stuck: 'converging',
  dry: 'saturated',
};

function byLines({ converging }: Step): Verdict {
  if (converging >= SATURATING_STEPS) return 'saturated';
  return converging > 0 ? 'converging' : 'still-runway';
}

/** The verdict that the arc had when `step` was its last. */
export function verdictAt(type: ArcType, step: Step): Verdict {
  if (step.finished < 2) return 'still-runway';
  if (!step.everActive) return 'idle';
  const [lines, findings] = [byLines(step), SEAM_VERDICTS[step.seam]];
  if (type !== 'MIXED') return type === 'DOCTRINAL' ? lines : findings;
  return lines === 'saturated' && findings === 'saturated' ? 'saturated' : 'still-runway';
}

function linesReason(steps: Step[], last: Step): string {
  const shown = Math.min(Math.max(last.converging, 1), SATURATING_STEPS) + 1;
  const series = steps
    .slice(-shown)
    .map((step) => number(step.lines))
    .join(' → ');
  if (last.trend === '?') return `Effective lines went ${series}, and an unknown step is no evidence of slowing down.`;
  if (last.converging === 0) return `Effective lines went ${series} in the last step, which is flat or growing.`;
  const fell = `Effective lines fell by more than 20%, or were zero, for ${plural(last.converging, 'step')}`;
  return last.converging >= SATURATING_STEPS
    ? `${fell} in a row (${last.converging > SATURATING_STEPS ? '… → ' : ''}${series}).`
    : `${fell} (${series}); three in a row is saturation.`;
}

function findingsReason({ seam, found, patched, backlog, dry }: Step): string {
  const counts = `The last iteration found ${number(found)} new and patched ${number(patched)}`;
  const left = backlog > 0 ? `a backlog of ${number(backlog)}` : 'an empty backlog';
  const nothing = `The last ${number(dry)} iterations found and patched nothing`;
  return {
    fork: `${counts}, so the backlog is growing.`,
    close: `${counts}, so it still finds work and keeps up with it.`,
    drain: `${counts}, which leaves ${left}.`,
    'dry?': `The last iteration found and patched nothing, with ${left}; one dry pass is not yet a streak.`,
    dry: `${nothing}, and the backlog is empty.`,
    stuck: `${nothing}, yet ${left} is left: the loop is stuck.`,
    '?': 'The last iteration gave no count of findings, so there is no evidence that they have run out.',
  }[seam];
}

function recommend(type: ArcType, verdict: Verdict, last: Step, validators: ValidatorUse): Recommendation {
  if (verdict === 'still-runway') return 'keep-cron';
  if (verdict === 'idle') return 'lengthen-interval';
  if (type === 'DOCTRINAL') return verdict === 'saturated' ? 'delete-cron' : 'lengthen-interval';
  if (verdict === 'converging') return last.seam === 'stuck' ? 'rotate-validator' : 'keep-cron';
  return validators === 'same' ? 'rotate-validator' : 'delete-cron';
}

function reason(type: ArcType, verdict: Verdict, steps: Step[], last: Step): string {
  if (verdict === 'idle') {
    return `In ${plural(last.finished, 'iteration')} the loop has never changed a file or reported a finding. It is idle or a watch, and the numbers cannot tell which.`;
  }
  if (type === 'DOCTRINAL') return linesReason(steps, last);
  if (type === 'BUG-FIXING') return findingsReason(last);
  if (verdict === 'saturated') return `${linesReason(steps, last)} ${findingsReason(last)}`;
  const holdingOut = byLines(last) === 'saturated' ? findingsReason(last) : linesReason(steps, last);
  return `A mixed arc is saturated only when lines and findings both say so. ${holdingOut}`;
}

export function judge(type: ArcType, steps: Step[], validators: ValidatorUse = 'same'): Judgement {
  const last = steps.at(-1);
  if (!last || last.finished < 2) {
    const rationale = `It is too early to say: ${plural(last?.finished ?? 0, 'iteration')} finished, and a trend needs two.`;
    return { verdict: 'still-runway', recommendation: 'keep-cron', rationale };
  }
  const verdict = verdictAt(type, last);
  return {
    verdict,
    recommendation: recommend(type, verdict, last, validators),
    rationale: reason(type, verdict, steps, last),
  };
}
