// The tools that move marks, and those that tell how they stand.

import * as z from 'zod';
import { findWorkflow, saveClosingReport } from '../../workflow/record.ts';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import { chargeSession } from '../looper/nested.ts';
import { showPath } from '../model/paths.ts';
import { MARKS, ROUTES, SKILL } from '../model/run.ts';
import { claimWork as claim, claimedSchema } from '../queue/work/claim.ts';
import { composeParent } from '../queue/work/compose.ts';
import { reviewWork as review } from '../queue/work/review.ts';
import { listReviews as list, queueSchema } from '../queue/work/review-queue.ts';
import { admitReviewer, noteAuthor, noteShown } from '../queue/work/reviewers.ts';
import { problemSchema, readStatus, statusSchema } from '../queue/work/status.ts';
import { type Submitted, submitWork as submit } from '../queue/work/submit.ts';
import { cleanupRun } from '../runners/cleanup.ts';
import { roundSchema } from '../runners/session/plan-round.ts';
import { renderReport } from '../runners/session/report.ts';
import { readSessionRun, runOf } from '../runners/session/state.ts';
import { memberNamed } from '../runners/session/team.ts';
import { claimTurn, noteTeamChange, reviewTurn } from '../runners/session/turns.ts';

export const runName = z
  .string()
  .optional()
  .describe("A run's id or root. By default this session's, or the one last locked.");
const worker = z.string().trim().min(1).max(200).describe("The worker's name, the same in every call.");
const sourceId = z.string().min(1).describe("The item's source_id, or its source_path.");
const marked = z.strictObject({ mark: z.enum(MARKS), problems: z.array(problemSchema) });

const turnNext = z.string().optional().describe('For an agent that works together with others: whether to call again.');

const idsOf = (items: { source_id: string }[]): string[] => items.map(({ source_id }) => source_id);

/** Work by any agent of a session shows the Stop hook that its workflow is alive. */
async function noteProgress(context: ToolContext): Promise<void> {
  const workflow = context.caller.session ? findWorkflow(context, SKILL) : undefined;
  // An agent in the background must not end a pause that the user asked for.
  if (workflow?.paused === null)
    await (await import('../../workflow/lifecycle.ts')).touchWorkflow(context.project, workflow.id);
}

export const claimWork = defineTool({
  name: 'claimWork',
  description:
    'Gives a worker open items, each with its brief, and holds them for it until they are submitted or the claim expires. No items means that nothing is ready.',
  input: z.strictObject({
    worker,
    limit: z
      .int()
      .min(1)
      .max(1000)
      .optional()
      .describe('By default a group of up to 8 on one route. Fewer come if they are large.'),
    route: z.enum(ROUTES).optional().describe('Only items on this route.'),
    run: runName,
  }),
  output: claimedSchema.extend({ next: turnNext }),
  annotations: { readOnlyHint: false },
  async handler({ run: name, ...request }, context) {
    const { session, agentId } = context.caller;
    const run = runOf(context, name);
    await chargeSession(run, context.caller);
    const [terms, member] = [{ ...request, session, agentId }, memberNamed(request.worker)];
    const claimed = await (member ? claimTurn(run, member, terms, context) : claim(run, terms, context.signal));
    await noteAuthor(run, context.caller, idsOf(claimed.items));
    return claimed;
  },
});

function afterSubmission({ problems, isHeld, remaining }: Submitted): string {
  if (isHeld) return 'Mend every problem in the artifact, then submit it again.';
  const rest =
    remaining.length > 0
      ? `You still hold ${remaining.join(', ')}.`
      : 'Call claimWork again: it says whether more is open.';
  return `${problems.length > 0 ? 'The claim has ended: leave this item.' : 'Submitted.'} ${rest}`;
}

export const submitWork = defineTool({
  name: 'submitWork',
  description:
    'Validates the artifact on disk of a claimed item. If it passes, [ ] becomes [_]; if not, the worker keeps the claim and gets the problems to mend.',
  input: z.strictObject({ worker, sourceId, run: runName }),
  output: marked.extend({ next: z.string() }),
  annotations: { readOnlyHint: false },
  async handler({ run: name, ...submission }, context) {
    const run = runOf(context, name);
    await chargeSession(run, context.caller);
    await noteAuthor(run, context.caller, [submission.sourceId]);
    const submitted = await submit(run, { ...submission, agentId: context.caller.agentId }, context.signal);
    const { mark, problems } = submitted;
    noteTeamChange(run);
    if (problems.length === 0) await noteProgress(context);
    return { mark, problems, next: afterSubmission(submitted) };
  },
});

export const listReviews = defineTool({
  name: 'listReviews',
  description: 'For the master: the next items at [_], with their artifacts and what to judge.',
  input: z.strictObject({
    sourceIds: z.array(z.string()).max(100).optional().describe('Only these, if they still wait.'),
    limit: z.int().min(1).max(100).optional().describe('By default as many as one master can read.'),
    master: z
      .string()
      .optional()
      .describe('The name that a round gave this master. The call then waits for submissions.'),
    run: runName,
  }),
  output: queueSchema.extend({ next: turnNext }),
  annotations: { readOnlyHint: true },
  masterOnly: true,
  async handler({ run: name, master, ...wanted }, context) {
    const run = runOf(context, name);
    const member = memberNamed(master);
    const queue = await (member ? reviewTurn(run, member, context) : list(run, wanted, context.signal));
    await noteShown(run, context.caller, idsOf(queue.items));
    return queue;
  },
});

export const reviewWork = defineTool({
  name: 'reviewWork',
  description:
    "The master's verdict on one item at [_]. Acceptance runs the validators again and gives [x] only if they pass. A rejection gives [ ], with the reason for the next worker.",
  input: z.strictObject({
    sourceId,
    accept: z.boolean().describe('Whether the artifact is true and complete.'),
    reason: z.string().max(4000).optional().describe('With a rejection: what is wrong, so that a worker can mend it.'),
    follow: z
      .boolean()
      .optional()
      .describe('Lets code write the note on a folder that holds only this one; `next` then asks you to review it.'),
    run: runName,
  }),
  output: marked.extend({ parked: z.boolean().describe('It now waits for a person.'), next: z.string().optional() }),
  annotations: { readOnlyHint: false },
  masterOnly: true,
  async handler({ run: name, follow, ...verdict }, context) {
    const run = runOf(context, name);
    const shown = verdict.accept ? await admitReviewer(run, context.caller, verdict.sourceId) : undefined;
    const reviewed = await review(run, { ...verdict, shown }, context.signal);
    if (shown && reviewed.mark === '[_]') await noteShown(run, context.caller, [verdict.sourceId]);
    if (reviewed.mark !== '[_]') await noteProgress(context);
    const parent = follow && reviewed.mark === '[x]' && (await composeParent(run, verdict.sourceId, context.signal));
    noteTeamChange(run);
    if (!parent) return reviewed;
    const next = `The folder above holds nothing else in scope, so code wrote its note. Read ${showPath(parent.targets[0] ?? '')} and call reviewWork for ${parent.id} too, with follow.`;
    return { ...reviewed, next };
  },
});

export const learnStatus = defineTool({
  name: 'learnStatus',
  description: 'Counts the marks of a run, and checks the record against the scope and the files as they are now.',
  input: z.strictObject({ run: runName }),
  output: statusSchema,
  annotations: { readOnlyHint: true },
  handler: ({ run }, context) => readStatus(runOf(context, run), context),
});

export const nextLearnRound = defineTool({
  name: 'nextLearnRound',
  description:
    'Says which worker or master agents this session starts next. Takes in changed sources first, and ends the workflow when the run is complete or blocked.',
  input: z.strictObject({
    ended: z
      .array(z.string())
      .default([])
      .describe('Workers that have finished or failed. What they still hold comes back.'),
    together: z
      .boolean()
      .default(false)
      .describe('Starts workers and masters at once, who go on by themselves. That takes far fewer rounds.'),
  }),
  output: roundSchema,
  annotations: { readOnlyHint: false },
  masterOnly: true,
  handler: async ({ ended, together }, context) =>
    (await import('../runners/session/rounds.ts')).nextRound(context, ended, together),
});

export const cleanupLearn = defineTool({
  name: 'cleanupLearn',
  description:
    'Ends a complete run: removes its schedule, intermediate files and private state, and keeps its artifacts. Refuses a run that is not complete.',
  input: z.strictObject({ run: runName }),
  output: z.strictObject({
    root: z.string(),
    files: z.number(),
    folders: z.number(),
    summary: statusSchema.shape.summary,
    report: z.string(),
  }),
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
  masterOnly: true,
  async handler(input, context) {
    const { project } = context;
    const run = runOf(context, input.run);
    const status = await cleanupRun(run, context);
    const report = await renderReport(run, status, 'complete');
    const workflow = findWorkflow(context, SKILL);
    if (workflow && readSessionRun(project, workflow.id).run === run.id) {
      saveClosingReport(project, workflow.id, report);
      await (await import('../../workflow/lifecycle.ts')).endWorkflow(project, workflow.id);
    }
    return {
      root: run.root,
      files: status.files.accepted,
      folders: status.folders.accepted,
      summary: status.summary,
      report,
    };
  },
});
