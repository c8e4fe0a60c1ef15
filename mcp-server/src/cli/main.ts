import { Command, CommanderError } from 'commander';
import { describeError, errorCode, UsageError } from '../platform/errors.ts';
import { buildProgram } from './program.ts';

// `stoa … | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? process.exitCode : 1));

async function main([first, second]: string[]): Promise<void> {
  if (first === undefined && process.stdout.isTTY) {
    await (await import('./status.ts')).showStatus();
    process.stdout.write('\n');
  }
  const program = await buildProgram(new Command(), (name) => name === (first === 'help' ? second : first), second);
  await program.parseAsync();
}

main(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    process.stderr.write(`${describeError(error)}\n`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
});
