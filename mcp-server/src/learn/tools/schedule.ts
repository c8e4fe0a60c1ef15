import * as z from 'zod';
import { UsageError } from '../../platform/errors.ts';
import { endWorkflow, findWorkflow } from '../../workflow/lifecycle.ts';
import { saveClosingReport } from '../../workflow/record.ts';
import { defineTool } from '../../workflow/tool.ts';
import { MAX_WORKERS, SKILL } from '../model/run.ts';
import { scheduledSchema, VIAS } from '../runners/schedule/request.ts';
import { readSessionRun, runOf } from '../runners/session/state.ts';
import { MAX_SHARDS } from '../runners/shards/partition.ts';
import { runName } from './work.ts';

const amounts = z.array(z.string()).optional();

export const scheduleLearn = defineTool({
  name: 'scheduleLearn',
  description:
    "Hands a locked run over from this session to a schedule, after a dry run has passed: installs a line in the user's crontab, or gives a /loop line or a GitHub Actions workflow. The schedule ends when the run is complete or blocked.",
  input: z.strictObject({
    via: z.enum(VIAS).default('cron').describe('What starts the ticks.'),
    every: z.string().optional().describe('15min, 2h, 1d, or five cron fields. By default 15min, and 6h for ci.'),
    workers: z.int().min(1).max(MAX_WORKERS).optional().describe('Agents at once.'),
    budget: amounts.describe('For each tick, such as ["5usd", "2Mtok", "30min"].'),
    totalBudget: amounts.describe('The same, over all ticks. Not for ci.'),
    envFrom: z.string().optional().describe("The path of the user's file of NAME=value lines, such as an API key."),
    shards: z.int().min(1).max(MAX_SHARDS).optional().describe('For ci: jobs at once. By default 4.'),
    dryRun: z.boolean().optional().describe('Validate, and install nothing.'),
    remove: z.boolean().optional().describe("Remove the run's schedule instead."),
    run: runName,
  }),
  output: scheduledSchema,
  annotations: { readOnlyHint: false, idempotentHint: true, openWorldHint: true },
  masterOnly: true,
  async handler({ run: name, remove, ...request }, context) {
    if (remove && request.dryRun) throw new UsageError('Give either remove or dryRun.');
    const { project } = context;
    const run = runOf(context, name);
    const { scheduleRun, unscheduleRun } = await import('../runners/schedule/install.ts');
    if (remove) return unscheduleRun(run);
    const scheduled = await scheduleRun(run, request, context);
    // Or else the Stop hook would keep this session at the work that it has just handed over.
    const workflow = request.dryRun ? undefined : findWorkflow(context, SKILL);
    if (workflow && readSessionRun(project, workflow.id).run === run.id) {
      saveClosingReport(project, workflow.id, `${run.root} was handed over to a schedule. ${scheduled.next}`);
      await endWorkflow(project, workflow.id);
    }
    return scheduled;
  },
});
