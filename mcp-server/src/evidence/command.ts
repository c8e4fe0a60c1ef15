// Runs a user's command. Every workflow comes through here, so a result means the same in all of them.
import { randomBytes } from 'node:crypto';
import { childEnvironment } from '../platform/environment.ts';
import { Refusal } from '../platform/errors.ts';
import { type ProcessResult, startProcess } from '../platform/process.ts';
import { CommandLog, type LogSpec } from './command-log.ts';
import { type FailedTest, readFailedTests } from './failed-tests.ts';
import { maskOutput, wasNotStarted } from './output.ts';
import type { Permit } from './permit.ts';
import { withPipeStatus } from './pipes.ts';
import { ProcessTree } from './process-tree.ts';
import { readTestCounts, type TestCounts } from './test-counts.ts';

export interface CommandSpec {
  /** A line for `sh`, or for `cmd.exe` on Windows. */
  command: string;
  cwd: string;
  /** Added to this process's environment, which is passed on without the client's credentials. */
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
  /** Gets the standard output as it comes, whole and unmasked. */
  onStdout?(chunk: Buffer): void;
  timeoutMs?: number;
  signal: AbortSignal;
  log?: LogSpec;
}

export interface CommandRun extends Pick<ProcessResult, 'exitCode' | 'timedOut' | 'durationMs' | 'outputBytes'> {
  /** The shell could not find a program, or was not allowed to run it. */
  notStarted: boolean;
  /** Both streams, masked and without terminal escapes. Very long output loses its middle. */
  output: string;
  /** For reading a value or comparing with expected text. Never show or store it. */
  unmasked: { stdout: string; output: string };
  tests: TestCounts;
  failedTests: FailedTest[];
  /** Why the log lacks some of the output. */
  logProblem?: string;
}

export interface RunningCommand {
  /** Settles once the command and all that it started are gone, daemons too. */
  finished: Promise<CommandRun>;
  hasEnded(): boolean;
  /** The end of both streams so far. */
  unmaskedOutput(): string;
  processIds(): Promise<number[]>;
  stop(): Promise<CommandRun>;
}

const KEPT_BYTES = 2 * 1024 * 1024;

/** Joins the start and the end of the output. Lines that were cut in two are dropped, as masking needs them whole. */
function keptOutput(start: Buffer[], { output, outputBytes }: ProcessResult): string {
  const before = Buffer.concat(start).subarray(0, Math.max(0, outputBytes - KEPT_BYTES));
  if (outputBytes <= before.length + KEPT_BYTES) return before.toString() + output;
  return `${before.subarray(0, before.lastIndexOf('\n') + 1)}…\n${output.slice(output.indexOf('\n') + 1)}`;
}

/** Starts a command that the caller will watch or stop, such as a server. */
export function startCommand(spec: CommandSpec, permit: Permit): RunningCommand {
  const { command, cwd, input, timeoutMs, signal } = spec;
  signal.throwIfAborted();
  if (!permit.allows(command)) throw new Refusal(`The user has not permitted \`${command}\` in this clone.`);
  const marker = `STOA_RUN_${randomBytes(6).toString('hex')}`;
  const log = spec.log && new CommandLog(spec.log);
  const start: Buffer[] = [];
  let seen = 0;
  let ended = false;
  const running = startProcess(withPipeStatus(command), {
    cwd,
    env: childEnvironment({ ...spec.env, [marker]: '1' }),
    input,
    timeoutMs,
    signal,
    keepBytes: KEPT_BYTES,
    onOutput(chunk, stream) {
      if (seen < KEPT_BYTES) start.push(chunk);
      seen += chunk.length;
      if (stream === 'stdout') spec.onStdout?.(chunk);
      log?.add(chunk, stream);
    },
    beforeEnd: (): Promise<unknown> => tree.signal('SIGTERM', { sparingGroup: true }),
  });
  const tree = new ProcessTree(running.pid, marker, () => ended);

  const finished = running.finished.then(async (result): Promise<CommandRun> => {
    ended = true;
    log?.close();
    await tree.kill();
    const { exitCode, timedOut, durationMs, outputBytes, stdout } = result;
    const unmasked = { stdout, output: keptOutput(start, result) };
    const output = maskOutput(unmasked.output);
    const tests = { tests: readTestCounts(output), failedTests: readFailedTests(output) };
    const read = { output, unmasked, notStarted: wasNotStarted(exitCode, output), ...tests };
    return { exitCode, timedOut, durationMs, outputBytes, ...read, logProblem: log?.problem };
  });
  return {
    finished,
    hasEnded: () => ended,
    unmaskedOutput: running.output,
    processIds: async () => (await tree.members()).map(({ pid }) => pid),
    stop: () => running.stop().then(() => finished),
  };
}

/** Runs a command to its end. A cancelled run throws, so that it is never taken for a failure. */
export async function runCommand(spec: CommandSpec, permit: Permit): Promise<CommandRun> {
  const run = await startCommand(spec, permit).finished;
  spec.signal.throwIfAborted();
  return run;
}
