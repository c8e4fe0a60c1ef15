// Adds a note, a criterion or more room to a loop, and lets one that has stopped go on.

import { existsSync } from 'node:fs';
import { type Budget, formatBudget, parseBudget } from '../../agents/budget.ts';
import { amountOf, type Spending } from '../../agents/meter.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import type { Project } from '../../platform/project.ts';
import { someOf } from '../../platform/text.ts';
import type { Arguments } from '../../workflow/arguments.ts';
import { endWorkflow } from '../../workflow/lifecycle.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { spentBy } from '../budget.ts';
import { freezeCriteria } from '../criteria.ts';
import { type Loop, readLoop, saveLoop, withLoop } from '../loop.ts';
import { bestTree } from '../objective/standing.ts';
import { pathsChanged, snapshotFolder, treesOf } from '../trees.ts';
import { inWorktree } from '../worktree/place.ts';
import { addRequest, type SteeringRequest, withSteering } from './requests.ts';

export interface Steering {
  note?: string | undefined;
  until?: string[] | undefined;
  budget?: string[] | undefined;
  max?: number | undefined;
}

export const STEER_FLAGS = { text: ['until', 'note'], word: ['budget', 'max'], switches: [] };
export const STEER_SHAPE = '["<note>"] [--until "<criterion>"] [--budget 2h] [--max N]';
const MAX_NOTE = 4000;

export function toSteering(given: Arguments): Steering {
  const note = [...given.positionals, ...given.all('note')].join('\n').trim() || undefined;
  return { note, until: given.all('until'), budget: given.all('budget'), max: given.count('max') };
}

export function isEmpty({ note, until, budget, max }: Steering): boolean {
  return !note && !until?.length && !budget?.length && max === undefined;
}

/** One line for each thing that was added, given the loop with it. */
export function describeSteering(
  { budgets, criteria }: Loop,
  { note, until = [], budget = [], max }: Steering,
): string[] {
  const units = budget.map((text) => parseBudget(text).unit);
  return [
    ...(note ? ['The note is added.'] : []),
    ...criteria.filter(({ text }) => until.includes(text)).map(({ id, text }) => `Criterion ${id} is added: ${text}`),
    ...budgets.filter(({ unit }) => units.includes(unit)).map(({ text }) => `The budget is now ${text} in all.`),
    ...(max === undefined ? [] : [`--max is now ${max}.`]),
  ];
}

/** More budget comes on top of what is left, or of what is spent if none is. */
function extend(budgets: Budget[], extra: Budget, spent: Spending): Budget {
  const { unit } = extra;
  const limits = budgets.filter((budget) => budget.unit === unit).map(({ amount }) => amount);
  const amount = Math.max(amountOf(spent, unit), limits.length > 0 ? Math.min(...limits) : 0) + extra.amount;
  return { unit, amount, text: formatBudget(unit, amount) };
}

function toRequest(project: Project, loop: Loop, steering: Steering, spent: Spending): SteeringRequest {
  const { note, until = [], budget = [], max } = steering;
  const done = loop.iterations.length - 1;
  if ((note?.length ?? 0) > MAX_NOTE)
    throw new UsageError('A note takes at most 4,000 characters. Put the detail in a file, and name that.');
  if (max !== undefined && max <= done)
    throw new UsageError(`--max is the most iterations in all, and the loop has done ${done}. Give a larger number.`);
  const known = loop.criteria.map(({ text }) => text);
  const all = freezeCriteria([...known, ...new Set(until.filter((text) => !known.includes(text)))]);
  const criteria = all.slice(known.length).map((criterion) => inWorktree(project, loop, criterion));
  return { note, criteria, budgets: budget.map((text) => extend(loop.budgets, parseBudget(text), spent)), max };
}

/** Why a loop that has stopped would only stop again; undefined if it can go on. */
async function whyItCannotGoOn(project: Project, given: Loop): Promise<string | undefined> {
  const loop = withSteering(project, given);
  const spent = await spentBy(project.root, loop);
  const budget = loop.budgets.find(({ unit, amount }) => amountOf(spent, unit) >= amount);
  const more = (flag: string): string => `\`${stoaCommand(`refine run --continue ${flag}`)}\``;
  if (budget)
    return `Its budget of ${budget.text} is used up. ${more(`--budget ${{ ms: '1h', usd: '5usd', tokens: '1Mtok' }[budget.unit]}`)} adds more.`;
  if (loop.iterations.length > loop.max)
    return `It has reached --max ${loop.max}. ${more(`--max ${Math.min(1000, loop.max * 2)}`)} raises that.`;
  if (loop.objective && !existsSync(snapshotFolder(project, loop.id)))
    return 'Its snapshots were pruned; the last three loops keep theirs.';
  if (!loop.objective || loop.worktree || loop.end?.status === 'blocked') return undefined;
  const trees = treesOf(project, loop.id);
  const changed = await pathsChanged(trees, bestTree(loop), await trees.save());
  if (changed.length === 0) return undefined;
  return `${someOf(changed)} changed since, and a discard would revert that. Start a new loop, or first run \`${stoaCommand('refine restore')}\`.`;
}

/** Marks a loop that has stopped as one that waits, which `/stoa:continue` and `--continue` take up. */
async function reopenLoop(project: Project, id: string): Promise<void> {
  await withLoop(project, id, async (loop) => {
    if (!loop.end || loop.end.status === 'blocked') return;
    await endWorkflow(project, id, 'blocked');
    saveLoop(project, { ...loop, reopenedAt: loop.iterations.length, end: { ...loop.end, isReopened: true } });
  });
}

/** Gives the loop as it will go on, and what keeps it from doing so, if anything. */
export async function steerLoop(
  { project, caller }: ToolContext,
  id: string,
  steering: Steering,
): Promise<{ loop: Loop; obstacle?: string | undefined }> {
  if (caller.role) throw new Refusal('Only the user may steer a loop.');
  const loop = readLoop(project, id);
  const spent = await spentBy(project.root, loop);
  if (!isEmpty(steering)) await addRequest(project, loop, (steered) => toRequest(project, steered, steering, spent));
  const obstacle = loop.end ? await whyItCannotGoOn(project, loop) : undefined;
  if (loop.end && !obstacle) await reopenLoop(project, id);
  return { loop: withSteering(project, loop), obstacle };
}
