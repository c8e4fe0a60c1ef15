import * as z from 'zod';
import { budgetSchema, parseBudget } from '../agents/budget.ts';
import { UsageError } from '../platform/errors.ts';
import { globMatcher } from '../platform/glob.ts';
import { Arguments, withUsage } from '../workflow/arguments.ts';
import { criterionSchema, freezeCriteria } from './criteria.ts';
import { OBJECTIVE_FLAGS, objectiveSchema, readObjective } from './objective/settings.ts';

export const settingsSchema = z.object({
  task: z.string(),
  /** The `--until` values as given, before any prose was split. */
  until: z.array(z.string()),
  criteria: z.array(criterionSchema),
  max: z.number(),
  autonomous: z.boolean(),
  patience: z.number(),
  budgets: z.array(budgetSchema),
  objective: objectiveSchema.optional(),
  inWorktree: z.boolean().optional(),
  /** The name that the user chose for the worktree's branch. */
  branch: z.string().optional(),
  /** How many attempts are made at once, if more than one. */
  parallel: z.number().optional(),
  /** Globs that take files out of the checks' own, and that put files in. */
  mayEdit: z.array(z.string()).optional(),
  protect: z.array(z.string()).optional(),
  noVerify: z.boolean().optional(),
});

export type Settings = z.output<typeof settingsSchema>;

export const LOOP_FLAGS = {
  text: ['until', ...OBJECTIVE_FLAGS.text],
  word: ['max', 'patience', 'budget', 'parallel', 'branch', 'may-edit', 'protect', ...OBJECTIVE_FLAGS.word],
  switches: ['autonomous', 'worktree', 'no-verify', ...OBJECTIVE_FLAGS.switches],
};
/** Only the first release's flags end an unquoted `--until`, so `cmd: git push --no-verify` keeps its meaning. */
export const ENDS_UNTIL = ['until', 'max', 'autonomous', 'patience', 'budget'];
export const ARGUMENT_SHAPE =
  '"<task>" --until "<criteria>" [--minimize|--maximize "<command>"] [--max N] [--autonomous] [--patience N] [--budget 30min|5usd|2Mtok] [--worktree] [--parallel N] [--may-edit GLOB] [--protect GLOB] [--no-verify]';

export const DEFAULT_PATIENCE = 3;
const OBJECTIVE_PATIENCE = 20;
const MOST_ITERATIONS = 1000;
const MAX_PARALLEL = 16;
const MAX_TEXT = 20_000;

function verificationSettings(given: Arguments): Pick<Settings, 'mayEdit' | 'protect' | 'noVerify'> {
  const globs = (flag: string): string[] | undefined => {
    // A glob that cannot be read is refused now, before the loop starts.
    for (const glob of given.all(flag)) globMatcher(glob);
    return given.has(flag) ? given.all(flag) : undefined;
  };
  return { mayEdit: globs('may-edit'), protect: globs('protect'), noVerify: given.has('no-verify') || undefined };
}

export function readArguments(typed: string): Arguments {
  return new Arguments(typed, { ...LOOP_FLAGS, endedBy: { until: ENDS_UNTIL } });
}

export function swallowedFlagWarnings(given: Arguments): string[] {
  return given.swallowed.map(
    (flag) =>
      `--${flag} stands in an unquoted --until value, so it is part of that criterion. If it was meant for stoa, start again with the criterion in quotes.`,
  );
}

export function toSettings(given: Arguments, split?: string[]): Settings {
  const [task, stray] = given.positionals;
  const until = given.all('until');
  const objective = readObjective(given);
  const autonomous = given.has('autonomous') || objective !== undefined;
  const budgets = given.all('budget').map(parseBudget);
  const max = given.count('max') ?? (objective && budgets.length > 0 ? MOST_ITERATIONS : autonomous ? 50 : 5);
  if (!task?.trim()) throw new UsageError('The task is missing. Put it first.');
  if (stray !== undefined) throw new UsageError(`${JSON.stringify(stray)} belongs to neither the task nor a flag.`);
  if (until.length === 0 && !objective)
    throw new UsageError(
      '--until is missing: the loop needs to know when the work is done, or what to --minimize or --maximize.',
    );
  if (task.length + until.join('').length + (split?.join('').length ?? 0) > MAX_TEXT) {
    throw new UsageError('The task and criteria are over 20,000 characters. Put the detail in a file, and name that.');
  }
  const patience = given.count('patience') ?? (objective ? OBJECTIVE_PATIENCE : DEFAULT_PATIENCE);
  const parallel = given.count('parallel', MAX_PARALLEL) ?? 1;
  const place = {
    inWorktree: ['worktree', 'parallel', 'branch'].some((flag) => given.has(flag)) || undefined,
    branch: given.one('branch'),
    parallel: parallel > 1 ? parallel : undefined,
  };
  return {
    task,
    until,
    criteria: freezeCriteria(until, split),
    max,
    autonomous,
    patience,
    budgets,
    objective,
    ...place,
    ...verificationSettings(given),
  };
}

export function parseSettings(typed: string, split?: string[]): Settings {
  return withUsage(`/stoa:refine-loop ${ARGUMENT_SHAPE}`, () => toSettings(readArguments(typed), split));
}
