import * as z from 'zod';
import { describeError, UsageError } from '../../platform/errors.ts';
import type { Arguments } from '../../workflow/arguments.ts';
import { freezeCriteria } from '../criteria.ts';

export const objectiveSchema = z.object({
  direction: z.enum(['minimize', 'maximize']),
  command: z.string(),
  pattern: z.string().optional(),
  /** The value is the command's own duration, in milliseconds. */
  time: z.boolean().optional(),
  repeats: z.number().optional(),
  minGain: z.number().optional(),
});

export type Objective = z.output<typeof objectiveSchema>;

export const OBJECTIVE_FLAGS = {
  text: ['minimize', 'maximize', 'pattern'],
  word: ['repeats', 'min-gain'],
  switches: ['time'],
};

const MAX_REPEATS = 100;

function readPattern(pattern: string | undefined): string | undefined {
  try {
    return pattern && new RegExp(pattern) && pattern;
  } catch (error) {
    throw new UsageError(`--pattern is not a regular expression. ${describeError(error)}`);
  }
}

function readMinGain(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^(\d+\.?\d*|\.\d+)%$/.test(text)) return Number(text.slice(0, -1)) / 100;
  throw new UsageError(`--min-gain must be a percentage such as 2%, not ${JSON.stringify(text)}.`);
}

export function readObjective(given: Arguments): Objective | undefined {
  if (given.has('minimize') && given.has('maximize')) {
    throw new UsageError(
      'Give --minimize or --maximize, not both. To hold a second figure within a bound, add --until "metric: <command> <= <number>".',
    );
  }
  const direction = given.has('maximize') ? 'maximize' : 'minimize';
  const text = given.one(direction);
  if (text === undefined) {
    const stray = Object.values(OBJECTIVE_FLAGS)
      .flat()
      .find((flag) => given.has(flag));
    if (stray) throw new UsageError(`--${stray} needs --minimize or --maximize.`);
    return undefined;
  }
  if (given.has('time') && given.has('pattern')) throw new UsageError('Give --time or --pattern, not both.');
  const [asCriterion] = freezeCriteria([`cmd: ${text.replace(/^\s*(cmd|metric)\s*:/i, '')}`]);
  return {
    direction,
    command: asCriterion?.kind === 'command' ? asCriterion.command : text,
    pattern: readPattern(given.one('pattern')),
    time: given.has('time') || undefined,
    repeats: given.count('repeats', MAX_REPEATS),
    minGain: readMinGain(given.one('min-gain')),
  };
}
