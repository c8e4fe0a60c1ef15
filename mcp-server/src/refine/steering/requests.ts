// What the user adds to a loop under way. Requests have a file of their own, since a check may hold the loop's
// record for minutes. The loop takes them in before and after each iteration.
import { join } from 'node:path';
import * as z from 'zod';
import { budgetSchema } from '../../agents/budget.ts';
import type { Project } from '../../platform/project.ts';
import { workflowDir } from '../../workflow/record.ts';
import { defineStore } from '../../workflow/store.ts';
import { type Criterion, criterionSchema } from '../criteria.ts';
import type { Iteration, Loop, Outcome } from '../loop.ts';

const requestSchema = z.object({
  note: z.string().optional(),
  criteria: z.array(criterionSchema),
  /** Each replaces the loop's budgets of the same unit. */
  budgets: z.array(budgetSchema),
  max: z.number().optional(),
});
const store = defineStore(z.object({ requests: z.array(requestSchema) }));

export type SteeringRequest = z.output<typeof requestSchema>;

const fileOf = (project: Project, id: string): string => join(workflowDir(project, id), 'steering.json');

/** A criterion that was added after an iteration's checks began is an open gap of that iteration. */
export function withUnchecked(criteria: Criterion[], iteration: Iteration): Iteration {
  const added = criteria.slice(iteration.outcomes.length);
  const unchecked = added.map(
    ({ id }): Outcome => ({ id, met: false, evidence: 'not checked yet', decidedBy: 'code' }),
  );
  return iteration.attempt ? iteration : { ...iteration, outcomes: [...iteration.outcomes, ...unchecked] };
}

function applyRequest(loop: Loop, { note, criteria, budgets, max }: SteeringRequest): Loop {
  const all = [...loop.criteria, ...criteria];
  return {
    ...loop,
    iterations: loop.iterations.map((each) => (each === loop.iterations.at(-1) ? withUnchecked(all, each) : each)),
    notes: note ? [...(loop.notes ?? []), note] : loop.notes,
    until: [...loop.until, ...criteria.map(({ text }) => text)],
    criteria: all,
    budgets: [...loop.budgets.filter(({ unit }) => !budgets.some((added) => added.unit === unit)), ...budgets],
    max: max ?? loop.max,
    steered: (loop.steered ?? 0) + 1,
  };
}

/** The loop with every request that it has not taken in yet. */
export function withSteering(project: Project, loop: Loop): Loop {
  return (store.read(fileOf(project, loop.id))?.requests ?? []).slice(loop.steered ?? 0).reduce(applyRequest, loop);
}

/** `make` gets the loop as all earlier requests leave it. */
export async function addRequest(
  project: Project,
  loop: Loop,
  make: (steered: Loop) => SteeringRequest,
): Promise<void> {
  await store.update(fileOf(project, loop.id), (saved) => ({
    requests: [...(saved?.requests ?? []), make(withSteering(project, loop))],
  }));
}
