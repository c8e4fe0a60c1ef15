// The commands that only a transform has.

import type { Command } from 'commander';
import { showPath } from '../../learn/model/paths.ts';
import { commandsOf, contractOf } from '../../learn/modes/transform/contract.ts';
import { contractPermit } from '../../learn/modes/transform/permits.ts';
import { runContractCommands, transformRun } from '../../learn/tools/transform.ts';
import { Refusal } from '../../platform/errors.ts';
import { plural, printable } from '../../platform/text.ts';
import { runTool, withContext } from '../context.ts';
import { paint, print, printJson } from '../output.ts';
import { RUN_FLAG } from './run.ts';

interface Flags {
  run?: string;
  json?: boolean;
}

async function verify({ permit, json, ...flags }: Flags & { permit?: boolean }): Promise<void> {
  const run = await withContext(async (context) => transformRun(context, flags.run));
  const commands = commandsOf(contractOf(run));
  if (commands.length === 0)
    throw new Refusal('The contract has no commands and no cases, so behaviour cannot be checked.');
  if (!permit && !contractPermit(run).isGranted()) {
    const listed = commands.map((command) => `  ${command}\n`).join('');
    throw new Refusal(
      `These commands come from the repository, and have not been permitted in this clone:\n${listed}If you trust them and the code that they run, add --permit.`,
    );
  }
  const verified = await runTool(runContractCommands, { commands, run: run.id });
  const { open, results, sentBack } = verified;
  if (results.some(({ passed }) => !passed) || (open > 0 && !permit)) process.exitCode = 1;
  if (json) return printJson(verified);
  for (const { command, failure, inputs } of results) {
    const agreed = inputs === undefined ? '' : ` agrees with the source on ${plural(inputs, 'input')}`;
    print(
      failure ? `${paint('red', 'failed')}  ${printable(failure)}` : `${paint('green', 'passed')}  ${command}${agreed}`,
    );
  }
  const waiting = plural(open, 'more source is', 'more sources are');
  if (open > 0)
    print(`The commands are permitted, and will run${results.length > 0 ? ' again' : ''} once ${waiting} submitted.`);
  if (sentBack.length > 0) print(`\nSent back to the workers: ${sentBack.map(showPath).join(', ')}`);
}

export function registerTransform(learn: Command): void {
  learn
    .command('verify')
    .description("run a transform's commands and cases on its targets; exits 1 unless they all pass")
    .option('--permit', 'allow the commands in this clone, now and whenever the run needs them')
    .option(...RUN_FLAG)
    .option('--json', 'print JSON')
    .action(verify);
}
