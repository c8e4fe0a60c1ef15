import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import type { Run } from '../model/run.ts';
import { resultSchema } from '../modes/transform/results.ts';
import { viewRunState } from '../queue/store/run-state.ts';
import { runOf } from '../runners/session/state.ts';
import { runName } from './work.ts';

export function transformRun(context: ToolContext, name: string | undefined): Run {
  const run = runOf(context, name);
  if (run.config.mode === 'transform') return run;
  throw new Refusal(`The run in ${run.root} is no transform (its mode is ${run.config.mode}). Name the run that is.`);
}

export const runContractCommands = defineTool({
  name: 'runContractCommands',
  description:
    "Permits a transform's commands in this clone, and runs them if every source is submitted. From then on they run unasked whenever the last source is submitted or accepted. A failure sends the sources that it names back to the workers.",
  input: z.strictObject({
    commands: z.array(z.string()).min(1).describe("Exactly the contract's, so that the user sees what is permitted."),
    run: runName,
  }),
  output: z.strictObject({
    open: z.number().describe('Sources that were not submitted yet. The commands ran only if this is 0.'),
    results: z.array(resultSchema).describe('Up to the first failure.'),
    sentBack: z.array(z.string()),
  }),
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  masterOnly: true,
  async handler(input, context) {
    const run = transformRun(context, input.run);
    const { commands } = (await import('../modes/transform/contract.ts')).contractOf(run);
    if (JSON.stringify(input.commands) !== JSON.stringify(commands)) {
      throw new Refusal(`Nothing ran. The contract's commands are ${JSON.stringify(commands)}; give exactly those.`);
    }
    (await import('../modes/transform/permits.ts')).contractPermit(run).grant();
    const manifest = await viewRunState(run, ({ set }) => set);
    if (manifest.open.size > 0) return { open: manifest.open.size, results: [], sentBack: [] };
    const { verifyTargets } = await import('../modes/transform/commands.ts');
    const { results, blamed } = await verifyTargets({ run, manifest, signal: context.signal });
    return { open: 0, results, sentBack: blamed.map(({ path }) => path) };
  },
});
