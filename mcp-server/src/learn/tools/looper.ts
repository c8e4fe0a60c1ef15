import * as z from 'zod';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import { type Home, journalPath, withJournals } from '../looper/journal.ts';
import { logSchema, writeLog } from '../looper/log.ts';
import { decide, proposalSchema, propose } from '../looper/policy.ts';
import { MARKS } from '../model/run.ts';
import { chooseBase } from '../queue/store/locate.ts';
import { problemSchema } from '../queue/work/status.ts';

export async function homeOf({ project }: ToolContext): Promise<Home> {
  return { project, base: await chooseBase(project) };
}

export const recordLooperLog = defineTool({
  name: 'recordLooperLog',
  description:
    'Logs friction that the pipeline itself caused: a coverage gap, an ambiguous subset, a route that did not fit, or trouble with the manifest, traceability or a tool. It is evidence, and changes no policy.',
  input: logSchema,
  output: z.strictObject({ log_id: z.string(), path: z.string() }),
  annotations: { readOnlyHint: false, idempotentHint: true },
  async handler(log, context) {
    const home = await homeOf(context);
    return { log_id: writeLog(home, log), path: journalPath(home, 'logs') };
  },
});

export const proposePolicyChange = defineTool({
  name: 'proposePolicyChange',
  description:
    'Proposes a change to one learn setting, in answer to looper log entries. With evidence that resolves, a gain above its cost, a ParetoGate and a rollback it becomes [_]. It takes effect only when reviewPolicyChange accepts it.',
  input: proposalSchema,
  output: z.strictObject({
    change_id: z.string().optional().describe('Absent if the gate refused it; nothing is recorded then.'),
    mark: z.enum(MARKS),
    roi: z.number().optional().describe('Benefit over cost.'),
    problems: z.array(problemSchema),
  }),
  annotations: { readOnlyHint: false },
  async handler(proposal, context) {
    const { change, problems } = propose(await homeOf(context), proposal);
    return { change_id: change?.change_id, mark: change?.master_state ?? '[ ]', roi: change?.roi.ratio, problems };
  },
});

export const reviewPolicyChange = defineTool({
  name: 'reviewPolicyChange',
  description:
    "The master's verdict on a policy change. Acceptance runs the gate again, then writes the setting to .stoa.json and gives [x]. A rollback restores the value from before.",
  input: z.strictObject({
    change_id: z.string().describe('From proposePolicyChange.'),
    verdict: z.enum(['accept', 'reject', 'rollback']).describe('rollback is for a change that was accepted.'),
    reason: z.string().max(2000).optional().describe('For the record.'),
  }),
  output: z.strictObject({
    mark: z.enum(MARKS),
    status: z.string().describe('proposed, applied, rejected or rolled_back.'),
    setting: z.string(),
    problems: z.array(problemSchema),
  }),
  annotations: { readOnlyHint: false, destructiveHint: true },
  masterOnly: true,
  async handler({ change_id, verdict, reason }, context) {
    const home = await homeOf(context);
    const { change, problems } = await withJournals(home, () => decide(home, change_id, verdict, reason));
    return { mark: change.master_state, status: change.status, setting: change.setting, problems };
  },
});
