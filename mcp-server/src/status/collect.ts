// Every workflow of a project and its worktrees. It only reads, and takes no lock.
import * as z from 'zod';
import { usageSince } from '../client/usage.ts';
import { describeError } from '../platform/errors.ts';
import { sum, sumIfKnown } from '../platform/numbers.ts';
import { type Project, worktreesOf } from '../platform/project.ts';
import { oneLine, printable, truncate } from '../platform/text.ts';
import { kindOf, STATES, stateOf, whyWaiting } from '../workflow/activity.ts';
import { describeBroken, takeInventory } from '../workflow/inventory.ts';
import type { Resumable, Spent, Summary } from '../workflow/module.ts';
import { readWorkflows, type Workflow } from '../workflow/record.ts';

const FINISHED_SHOWN_MS = 7 * 24 * 3600 * 1000;

export const statusSchema = z.object({
  workflows: z.array(
    z.object({
      id: z.string(),
      kind: z.string().describe("`refine`, `audit` or `learn`; for another skill's state file, that skill"),
      state: z.enum(STATES).describe('`waiting`: it needs the user'),
      task: z.string(),
      worktree: z.string(),
      progress: z.string(),
      done: z.number().optional(),
      total: z.number().optional(),
      tokens: z.number().nullable().describe('Null where no use is on record'),
      cost_usd: z.number().nullable(),
      next: z.string().nullable(),
      report: z.string().optional().describe('The path of a file that it wrote for people'),
      updated_at: z.string(),
    }),
  ),
  problems: z.array(z.string()),
});

export type Status = z.output<typeof statusSchema>;
export type Row = Status['workflows'][number];

/** What its sessions used while it ran, and what its headless agents did. */
async function spentOn(root: string, workflow: Workflow, summary: Summary): Promise<Spent | undefined> {
  const until = workflow.outcome ? new Date(workflow.updatedAt) : undefined;
  const parts = summary.spent ? [summary.spent] : [];
  for (const path of new Set([...(workflow.transcripts ?? []), ...(summary.transcripts ?? [])]))
    parts.push(await usageSince(root, path, new Date(workflow.startedAt), until));
  const costs = parts.map(({ costUsd }) => costUsd);
  return { tokens: sum(parts, ({ tokens }) => tokens), costUsd: sumIfKnown(costs) };
}

function toRow(
  project: Project,
  basics: Pick<Row, 'id' | 'kind' | 'state' | 'task' | 'updated_at'>,
  summary: Summary,
): Row {
  const { progress, done, total, spent, next = null, report } = summary;
  const known = spent && (spent.tokens > 0 || spent.costUsd) ? spent : undefined;
  const plain = (text: string): string => truncate(oneLine(printable(text)), 400);
  return {
    ...basics,
    task: plain(basics.task),
    worktree: project.root,
    progress: plain(progress),
    done,
    total,
    tokens: known?.tokens ?? null,
    cost_usd: known?.costUsd ?? null,
    next: next && plain(next),
    report,
  };
}

async function rowOf(project: Project, workflow: Workflow, kind: Resumable | undefined): Promise<Row> {
  const { id, story, step, updatedAt } = workflow;
  const state = stateOf(workflow);
  const summary = (await kind?.summarise(project, workflow)) ?? { progress: step.phaseName || 'under way' };
  const next = {
    running: step.nextAction,
    waiting: `It waits because ${whyWaiting(workflow)}. ${summary.next ?? `/stoa:continue ${id} takes it up, and /stoa:cancel ${id} ends it.`}`,
    finished: summary.next,
  }[state];
  const spent = await spentOn(project.root, workflow, summary);
  const basics = { id, kind: kindOf(workflow), state, task: story, updated_at: updatedAt };
  return toRow(project, basics, { ...summary, next, spent });
}

async function rowsIn(project: Project, kinds: Resumable[], problems: string[]): Promise<Row[]> {
  const isRecent = (time: string): boolean => Date.now() - Date.parse(time) < FINISHED_SHOWN_MS;
  const { unfinished, broken } = takeInventory(project);
  problems.push(...broken.map((state) => `${project.root}: ${describeBroken(state)}`));
  const over = readWorkflows(project).filter(
    ({ outcome, foreign, updatedAt }) => !foreign && (outcome === 'blocked' || (outcome && isRecent(updatedAt))),
  );
  const workflows = [...unfinished.map(({ workflow }) => workflow), ...over];
  const rows: Row[] = [];
  for (const workflow of workflows) {
    const kind = kinds.find(({ skill }) => skill === workflow.skill && !workflow.foreign);
    const withoutDetail = (error: unknown): Promise<Row> => {
      problems.push(describeError(error));
      return rowOf(project, workflow, undefined);
    };
    rows.push(await rowOf(project, workflow, kind).catch(withoutDetail));
  }
  for (const kind of kinds) {
    for (const { basics, summary } of (await kind.withoutSession?.(project, workflows)) ?? [])
      if (basics.state !== 'finished' || isRecent(basics.updated_at)) rows.push(toRow(project, basics, summary));
  }
  return rows;
}

/** Running workflows come first, then those that wait, and within each the most recently active. */
export async function collectStatus(project: Project, kinds: Resumable[]): Promise<Status> {
  const status: Status = { workflows: [], problems: [] };
  for (const tree of worktreesOf(project)) {
    try {
      status.workflows.push(...(await rowsIn(tree, kinds, status.problems)));
    } catch (error) {
      status.problems.push(describeError(error));
    }
  }
  status.workflows.sort(
    (a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state) || b.updated_at.localeCompare(a.updated_at),
  );
  return status;
}
