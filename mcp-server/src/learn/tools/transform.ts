import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import type { Run } from '../model/run.ts';
import { commandsOf, contractOf } from '../modes/transform/contract.ts';
import { contractPermit } from '../modes/transform/permits.ts';
import { lastFailures, resultSchema } from '../modes/transform/results.ts';
import { artifactHash } from '../queue/store/hashes.ts';
import { viewRunState } from '../queue/store/run-state.ts';
import { isLive } from '../queue/store/runtime.ts';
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
    "Permits a transform's commands and cases in this clone, and runs them if every source is submitted. From then on they run unasked whenever the last source is submitted or accepted. A failure sends the sources that it names back to the workers.",
  input: z.strictObject({
    commands: z
      .array(z.string())
      .describe(
        "Exactly the contract's, with the source and target command of each case, so that the user sees what is permitted.",
      ),
    run: runName,
  }),
  output: z.strictObject({
    open: z
      .number()
      .describe('Sources that were not submitted yet. The commands wait for these to have their targets.'),
    results: z.array(resultSchema).describe('The commands up to the first failure, then the cases.'),
    sentBack: z.array(z.string()),
  }),
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  masterOnly: true,
  async handler(input, context) {
    const run = transformRun(context, input.run);
    const contract = contractOf(run);
    const permit = contractPermit(run);
    const isGiven = (commands: string[]): boolean => isDeepStrictEqual(new Set(input.commands), new Set(commands));
    if (!isGiven(commandsOf(contract)) && !(permit.isGranted() && isGiven(contract.commands))) {
      throw new Refusal(
        `Nothing ran. The contract's commands are ${JSON.stringify(commandsOf(contract))}; give exactly those.`,
      );
    }
    permit.grant();
    const { manifest, claims } = await viewRunState(run, ({ set, claims }) => ({ manifest: set, claims }));
    const open = manifest.open.size;
    if (open > 0 && !contract.cases) return { open, results: [], sentBack: [] };
    // A port that a case sent back still has its targets, and is compared again unless a worker is changing them.
    if (open > 0 && (claims.some(isLive) || [...manifest.open].some(({ targets }) => !artifactHash(run, targets)))) {
      return { open, results: lastFailures(run), sentBack: [] };
    }
    const { verifyTargets } = await import('../modes/transform/verify.ts');
    const outcomes = await verifyTargets({ run, manifest, signal: context.signal });
    const sentBack = new Set(outcomes.flatMap(({ blamed }) => blamed.map(({ path }) => path)));
    return { open, results: outcomes.map(({ result }) => result), sentBack: [...sentBack] };
  },
});
