import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import * as z from 'zod';
import { toolNamed, tools } from '../mcp/catalog.ts';
import { decodeExactText, NOT_UTF8 } from '../platform/encoding.ts';
import { describeError, UsageError } from '../platform/errors.ts';
import { invokeTool } from '../workflow/invoke.ts';
import { withContext } from './context.ts';
import { printJson } from './output.ts';

interface CallOptions {
  session?: string;
  describe?: boolean;
}

async function readInput(argument: string): Promise<unknown> {
  const text = argument === '-' ? decodeExactText(await buffer(process.stdin)) : argument;
  if (text === null) throw new UsageError(`The input ${NOT_UTF8}.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(`The input is not valid JSON: ${describeError(error)}`);
  }
}

export function register(command: Command): void {
  command
    .argument('<tool>', "the tool's name")
    .argument('[json]', 'its input, or - to read that from standard input', '{}')
    .option('--session <id>', 'act as this Claude Code session')
    .option('--describe', "print the tool's description and input schema instead of calling it")
    .addHelpText('after', `\nTools:\n${tools.map(({ name }) => `  ${name}`).join('\n')}`)
    .action(async (name: string, json: string, { session, describe }: CallOptions) => {
      const tool = toolNamed(name);
      if (describe) {
        printJson({ name, description: tool.description, input: z.toJSONSchema(tool.input, { io: 'input' }) });
        return;
      }
      const input = await readInput(json);
      printJson(await withContext((context) => invokeTool(tool, input, context), { session }));
    });
}
