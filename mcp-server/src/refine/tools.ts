import * as z from 'zod';
import { requireReviewer } from '../agents/reviewer.ts';
import { typedArguments } from '../client/caller.ts';
import { forgetTypedCommand } from '../client/typed-command.ts';
import { Refusal } from '../platform/errors.ts';
import { Arguments, withUsage } from '../workflow/arguments.ts';
import { requireWorkflow } from '../workflow/lifecycle.ts';
import { defineTool, type ToolContext } from '../workflow/tool.ts';
import { loopAnswer, objectiveAnswer, objectiveFigures, SHOW_REPORT, shownDoubts } from './answer.ts';
import { nextCall, reviewBrief } from './briefing.ts';
import { stopWork, untilCancelled } from './cancel.ts';
import { endLoop, requirePending, submitIteration, submitReview } from './engine.ts';
import { type Loop, readLoop, SKILL, STATUSES } from './loop.ts';
import { NEXT_ATTEMPT, OBJECTIVE_RULES, objectiveLine } from './objective/briefing.ts';
import { renderReport } from './report.ts';
import { type RestoreTarget, restoreTree, STATE_ID_LENGTH } from './restore.ts';
import { ARGUMENT_SHAPE, parseSettings, readArguments, swallowedFlagWarnings } from './settings.ts';
import { resumeLoop, startLoop } from './start.ts';
import { STEER_FLAGS, STEER_SHAPE, type Steering, toSteering } from './steering/steer.ts';
import { steerFromSession } from './steering/tool.ts';
import { verdictList } from './verdicts.ts';
import { reviewMaterial } from './verify/appeal.ts';
import { listCheckFiles } from './verify/baseline.ts';
import { atHome } from './worktree/place.ts';

const MAX_LISTED_CHANGES = 200;
const MAX_LISTED_CHECK_FILES = 60;
const REVIEW_OVER = 'Your verdicts are recorded. Reply with one line for each, and "Call refineStatus."';
const prose = z.string().trim().min(1).max(4000);

/** `/refine-loop --steer …` is how a user types a criterion or a budget for a loop that exists. */
async function startOrSteer(
  context: ToolContext,
  typed: string,
  split?: string[],
): Promise<{ loop: Loop; warnings: string[]; next: string }> {
  const [flag] = /^\s*(--|[—–]-?)(steer|continue)(?!\S)/i.exec(typed) ?? [];
  if (!flag) {
    const { loop, warnings } = await startLoop(context, parseSettings(typed, split));
    const first = loop.objective
      ? `${objectiveLine(loop)} ${OBJECTIVE_RULES}\n${NEXT_ATTEMPT}.`
      : 'Do the task as well as you can.';
    return {
      loop,
      warnings: [...swallowedFlagWarnings(readArguments(typed)), ...warnings],
      next: `${first} ${nextCall(loop)}`,
    };
  }
  const read = (): Steering => toSteering(new Arguments(typed.slice(flag.length), STEER_FLAGS));
  const { loop, added, next } = await steerFromSession(
    context,
    withUsage(`/stoa:refine-loop --steer ${STEER_SHAPE}`, read),
  );
  // Or the same text would add its budget again with every call.
  if (context.caller.session) forgetTypedCommand(context.caller.session);
  return { loop, warnings: added, next };
}

export const startRefineLoop = defineTool({
  name: 'startRefineLoop',
  description:
    'Starts a refine loop and freezes its criteria. Each --until is "cmd: <command>", "metric: <command> <= <number>" or prose; --minimize or --maximize names a benchmark. The server runs the commands now, after every iteration and in scratch copies, without asking again.',
  input: z.strictObject({
    arguments: z.string().describe(`The user's arguments, unchanged: ${ARGUMENT_SHAPE}`),
    criteria: z
      .array(z.string())
      .optional()
      .describe('Only if the prose in --until holds several demands: each as a criterion of its own, none left out.'),
  }),
  output: z.strictObject({
    id: z.string(),
    task: z.string(),
    max: z.number(),
    autonomous: z.boolean(),
    patience: z.number(),
    criteria: z.array(
      z.strictObject({
        id: z.string(),
        kind: z.enum(['command', 'metric', 'judged']),
        text: z.string(),
        baseline: z
          .strictObject({
            met: z.boolean(),
            evidence: z.string(),
            value: z.number().optional(),
            output: z.string().optional(),
          })
          .optional()
          .describe('How it stands before any change.'),
        checkFiles: z
          .array(z.string())
          .optional()
          .describe("The first of the check's own files. The work must pass with them as they are now."),
        checkFileCount: z.number().optional(),
      }),
    ),
    objective: objectiveFigures.optional(),
    worktree: z
      .strictObject({ path: z.string(), branch: z.string() })
      .optional()
      .describe('With --worktree: where to work.'),
    warnings: z.array(z.string()),
    next: z.string(),
  }),
  annotations: { readOnlyHint: false, openWorldHint: true },
  masterOnly: true,
  async handler(input, context) {
    const started = await startOrSteer(
      context,
      typedArguments(context.caller, SKILL) ?? input.arguments,
      input.criteria,
    );
    const { loop, next } = started;
    const warnings = new Set(started.warnings);
    const checkFiles = await listCheckFiles(context, loop, warnings);
    const { id, task, max, autonomous, patience } = loop;
    const criteria = loop.criteria.map(({ id, kind, text }) => {
      const before = loop.baseline?.outcomes.find((outcome) => outcome.id === id);
      return {
        id,
        kind,
        text,
        baseline: before && { met: before.met, evidence: before.evidence, value: before.value, output: before.output },
        checkFiles: checkFiles.get(id)?.slice(0, Math.ceil(MAX_LISTED_CHECK_FILES / checkFiles.size)),
        checkFileCount: checkFiles.get(id)?.length,
      };
    });
    return {
      id,
      task,
      max,
      autonomous,
      patience,
      criteria,
      warnings: [...warnings],
      objective: objectiveAnswer(loop),
      worktree: loop.worktree && { path: loop.cwd, branch: loop.worktree.branch },
      next,
    };
  },
});

export const recordIteration = defineTool({
  name: 'recordIteration',
  description:
    'Records the first draft or one improvement, runs every check, and says whether the loop goes on. Call it after each round of changes.',
  input: z.strictObject({
    action: prose.describe('What you changed and why, in one sentence.'),
    gap: z
      .string()
      .optional()
      .describe('The id of the criterion that you worked on; by default the one pointed at. Not for the draft.'),
    verdicts: verdictList.optional().describe('One for every judged criterion. Commands and metrics need none.'),
    nextAction: prose.optional().describe('What you would try next if a gap stays open.'),
    justification: prose
      .optional()
      .describe(
        'Only if you changed a check, or to answer doubts: why the task calls for that change, or why the check was wrong. The reviewer judges it.',
      ),
    attempts: z
      .array(z.strictObject({ action: prose, verdicts: verdictList.optional() }))
      .min(1)
      .optional()
      .describe('Only with --parallel: what was changed in each worktree, in their order.'),
  }),
  output: loopAnswer,
  annotations: { readOnlyHint: false, openWorldHint: true },
  async handler(input, from) {
    const context = atHome(from);
    const { id } = await requireWorkflow(context, SKILL);
    return untilCancelled(context, id, (watched) => submitIteration(watched, input));
  },
});

export const recordReview = defineTool({
  name: 'recordReview',
  description:
    "For the stoa:reviewer agent alone. With no verdicts, gives the task, the diff, and the criteria or doubts to judge. With them, records them in place of the author's.",
  input: z.strictObject({
    verdicts: verdictList.optional().describe('One for every judged criterion, and for every criterion in doubt.'),
  }),
  output: loopAnswer,
  annotations: { readOnlyHint: false },
  async handler(input, from) {
    const context = atHome(from);
    const { caller, project } = context;
    requireReviewer(caller, { reviewer: 'stoa:reviewer' });
    if (input.verdicts) {
      const answer = await submitReview(context, input.verdicts);
      return caller.via === 'mcp' ? { ...answer, next: REVIEW_OVER } : answer;
    }
    const loop = readLoop(project, (await requireWorkflow(context, SKILL)).id);
    // Or the briefing would go on asking for a review that a kill had let through.
    if (loop.unanswered && !loop.pending) await resumeLoop(context, loop.id);
    const checked = requirePending(loop).outcomes.filter(({ decidedBy }) => decidedBy === 'code');
    return {
      iteration: loop.iterations.length,
      criteriaMet: checked.length,
      criteriaTotal: loop.criteria.length,
      criteria: checked.map(({ id, met, evidence }) => ({ id, met, evidence, flagged: false })),
      directive: 'review' as const,
      regressions: [],
      doubts: shownDoubts(requirePending(loop)),
      tampering: [],
      warnings: [],
      next: `${reviewBrief(loop, await reviewMaterial(project, loop))}\nRead the files, then call recordReview with your verdicts.`,
    };
  },
});

export const stopRefineLoop = defineTool({
  name: 'stopRefineLoop',
  description:
    'Gives up the loop as blocked, when it needs a person, your edits are denied, or an objective provably cannot improve; it can be continued later. This is never a success.',
  input: z.strictObject({
    reason: prose.describe('What stands in the way, and what the user could do about it.'),
    cancelled: z.boolean().optional().describe('True only if the user asked to end the loop.'),
  }),
  output: z.strictObject({ status: z.enum(STATUSES), report: z.string(), next: z.string() }),
  annotations: { readOnlyHint: false },
  async handler({ reason, cancelled }, from) {
    const context = atHome(from);
    const status = cancelled ? 'cancelled' : 'blocked';
    const { id } = await requireWorkflow(context, SKILL);
    const loop = await stopWork(context.project, id, () => endLoop(context, id, { status, reason }));
    return { status: loop.end?.status ?? status, report: renderReport(loop, 'brief'), next: SHOW_REPORT };
  },
});

export const restoreIteration = defineTool({
  name: 'restoreIteration',
  description:
    "Puts the working tree back to how it was at an iteration of the running or last loop, after saving what that replaces. Git's index and commits stay as they are.",
  input: z.strictObject({
    iteration: z.int().min(0).optional().describe('By default the best one. 0 is the draft.'),
    start: z.boolean().optional().describe('Brings back the tree as it was when the loop started instead.'),
    undo: z.boolean().optional().describe('Brings back what the last restore replaced. Repeat it to go further back.'),
    state: z.string().min(1).optional().describe('Brings back a state that a restore replaced, by its id.'),
    loopId: z.string().optional().describe('By default the running loop, or else the last.'),
  }),
  output: z.strictObject({
    iteration: z.number().nullable().describe('Null if the tree is not that of an iteration.'),
    replaced: z.string().describe('The id of the state that this replaced.'),
    leftAlone: z.array(z.string()).describe('What differs and was not touched, because the snapshot never saw it.'),
    folder: z.string().optional().describe('The worktree in which it was restored, if the loop has one.'),
    changedCount: z.number(),
    changed: z.array(
      z.strictObject({
        path: z.string(),
        change: z.enum(['added', 'modified', 'deleted', 'renamed']),
        from: z.string().optional(),
      }),
    ),
  }),
  annotations: { readOnlyHint: false, destructiveHint: true },
  masterOnly: true,
  async handler(input, context) {
    const given: (RestoreTarget | false | undefined)[] = [
      input.iteration,
      input.start && 'start',
      input.undo && 'undo',
      input.state ? { state: input.state } : undefined,
    ];
    const [wanted = 'best', second] = given.filter((each) => each !== undefined && each !== false);
    if (second !== undefined) throw new Refusal('Give only one of iteration, start, undo and state.');
    const { iteration, folder, replaced, changes, leftAlone } = await restoreTree(context, wanted, input.loopId);
    return {
      iteration,
      folder,
      replaced: replaced.slice(0, STATE_ID_LENGTH),
      leftAlone: leftAlone.slice(0, MAX_LISTED_CHANGES),
      changedCount: changes.length,
      changed: changes.slice(0, MAX_LISTED_CHANGES),
    };
  },
});
