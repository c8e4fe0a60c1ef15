// The client sends a call to the background after 120 s, so a slow one is handed back as a job before that.
import * as z from 'zod';
import { Refusal } from '../platform/errors.ts';
import { randomId } from '../platform/hash.ts';
import { defineTool, type ToolContext } from '../workflow/tool.ts';

type Result = Record<string, unknown>;
export type Waiter = Pick<ToolContext, 'signal' | 'progress'>;

interface Job {
  id: string;
  session: string | undefined;
  result: Promise<Result>;
  controller: AbortController;
  waiter: Waiter | undefined;
}

export const waitAnswer = z.strictObject({ directive: z.literal('wait'), jobId: z.string(), next: z.string() });

const jobs = new Map<string, Job>();

async function waitFor(job: Job, waiter: Waiter): Promise<Result> {
  const cancel = (): void => job.controller.abort();
  waiter.signal.addEventListener('abort', cancel);
  job.waiter = waiter;
  let timer: NodeJS.Timeout | undefined;
  const patience = new Promise<null>((resolve) => {
    timer = setTimeout(resolve, Number(process.env.STOA_JOB_AFTER_MS) || 85_000, null);
  });
  try {
    const result = await Promise.race([job.result.finally(() => job.waiter && jobs.delete(job.id)), patience]);
    return result ?? { directive: 'wait', jobId: job.id, next: 'Still running. Call awaitJob with this jobId.' };
  } finally {
    clearTimeout(timer);
    job.waiter = undefined;
    waiter.signal.removeEventListener('abort', cancel);
  }
}

/** Runs `work`, and answers with its result or, if that takes too long, with a job to wait for. */
export function runAsJob(context: ToolContext, work: (context: ToolContext) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const id = randomId();
  const progress: ToolContext['progress'] = (...report) => jobs.get(id)?.waiter?.progress(...report);
  const result = Promise.resolve().then(() => work({ ...context, signal: controller.signal, progress }));
  const job: Job = { id, session: context.caller.session, result, controller, waiter: undefined };
  jobs.set(id, job);
  return waitFor(job, context);
}

export const awaitJob = defineTool({
  name: 'awaitJob',
  description:
    'Waits for a call that answered `directive: "wait"`. Gives that call\'s own result, or `wait` again if it still runs.',
  input: z.strictObject({
    jobId: z.string().optional().describe("From the waiting answer. By default, this session's newest job."),
  }),
  output: z.looseObject({}),
  annotations: { readOnlyHint: true },
  async handler({ jobId }, context) {
    const job = jobId
      ? jobs.get(jobId)
      : [...jobs.values()].findLast((each) => each.session === context.caller.session);
    if (job) return waitFor(job, context);
    throw new Refusal(
      'No such job is waiting: its result was already given, or the server restarted. Call readFailureState to see where the workflow stands, and repeat the call if it was not recorded.',
    );
  },
});
