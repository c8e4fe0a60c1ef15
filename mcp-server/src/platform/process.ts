import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import spawnProgram from 'cross-spawn';
import { childEnvironment } from './environment.ts';
import { describeError } from './errors.ts';

/** A string goes to the platform's shell; an array is a program and its arguments, and no shell sees it. */
export type Command = string | [program: string, ...args: string[]];

export interface ProcessOptions {
  cwd: string;
  /** The whole environment. By default this process's, less the client's credentials. */
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
  timeoutMs?: number;
  signal?: AbortSignal;
  onOutput?: (chunk: Buffer, stream: 'stdout' | 'stderr') => void;
  /** Called once, just before the process group is ended, while its processes still have their parents. */
  beforeEnd?: () => Promise<unknown>;
  /** How much of the end of each stream the result keeps. Default 256 KiB. */
  keepBytes?: number;
}

export interface ProcessResult {
  /** Null if it was ended by a signal or never started. */
  exitCode: number | null;
  timedOut: boolean;
  stdout: string;
  stderr: string;
  /** Both streams, in the order that they came. */
  output: string;
  outputBytes: number;
  durationMs: number;
}

export interface RunningProcess {
  pid: number | undefined;
  /** Settles once the process and all that it started are gone. Never rejects. */
  finished: Promise<ProcessResult>;
  /** The end of both streams so far. */
  output(): string;
  stop(): Promise<ProcessResult>;
}

const GRACE_MS = 2000;
const WINDOWS = process.platform === 'win32';

class Tail {
  private chunks: Buffer[] = [];
  private size = 0;
  constructor(private readonly limit: number) {}

  add(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
    while (this.size - (this.chunks[0]?.length ?? 0) >= this.limit) this.size -= this.chunks.shift()?.length ?? 0;
  }

  text(): string {
    return Buffer.concat(this.chunks).subarray(-this.limit).toString();
  }
}

/** Signals a whole process tree, and says whether any of it was there. */
function signalTree(pid: number, signal: NodeJS.Signals | 0): boolean {
  if (WINDOWS) return signal !== 0 && spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']).status === 0;
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

async function endTree(pid: number | undefined): Promise<void> {
  if (pid === undefined || !signalTree(pid, 'SIGTERM')) return;
  const deadline = Date.now() + GRACE_MS;
  while (signalTree(pid, 0) && Date.now() < deadline) await sleep(20);
  signalTree(pid, 'SIGKILL');
}

/**
 * A second process that ends the tree if this one dies first, even by SIGKILL: its input closes then.
 * Without it a check or a dev server would outlive a crashed client.
 */
function watchOver(pid: number | undefined): ChildProcess | undefined {
  if (WINDOWS || pid === undefined) return undefined;
  const script = 'read line; kill -s TERM -- "-$0" && sleep 1; kill -s KILL -- "-$0"';
  return spawn('/bin/sh', ['-c', script, String(pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { PATH: '/usr/bin:/bin' },
  }).on('error', () => {});
}

/** Starts a command in a process group of its own, so that its whole tree can be ended. */
export function startProcess(command: Command, options: ProcessOptions): RunningProcess {
  const { cwd, env = childEnvironment(), input, timeoutMs, signal, onOutput, keepBytes = 256 * 1024 } = options;
  const startedAt = performance.now();
  const shared = { cwd, env, detached: !WINDOWS, windowsHide: true };
  // cross-spawn starts Windows shims such as `claude.cmd`. Given a shell line, it would report every exit 1 as ENOENT.
  const child =
    typeof command === 'string'
      ? spawn(command, { ...shared, shell: true })
      : spawnProgram(command[0], command.slice(1), shared);
  const watcher = watchOver(child.pid);
  const tails = { stdout: new Tail(keepBytes), stderr: new Tail(keepBytes), both: new Tail(keepBytes) };
  let outputBytes = 0;
  let timedOut = false;

  const take = (chunk: Buffer, stream: 'stdout' | 'stderr'): void => {
    outputBytes += chunk.length;
    tails[stream].add(chunk);
    tails.both.add(chunk);
    onOutput?.(chunk, stream);
  };
  child.stdout?.on('data', (chunk: Buffer) => take(chunk, 'stdout'));
  child.stderr?.on('data', (chunk: Buffer) => take(chunk, 'stderr'));
  child.stdin?.on('error', () => {}).end(input);

  let ending: Promise<void> | undefined;
  const end = (): Promise<void> =>
    (ending ??= Promise.resolve()
      .then(options.beforeEnd)
      .then(() => endTree(child.pid)));
  const expire = (): void => {
    timedOut = true;
    void end();
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
  signal?.addEventListener('abort', end, { once: true });
  if (signal?.aborted) void end();

  const closed = new Promise((resolve) => child.once('close', resolve));
  const exited = new Promise<number | null>((resolve) => {
    child.once('exit', resolve);
    child.once('error', (error) => {
      take(Buffer.from(describeError(error)), 'stderr');
      resolve(null);
    });
  });
  const finished = exited.then(async (exitCode): Promise<ProcessResult> => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', end);
    await end();
    watcher?.kill('SIGKILL');
    // A daemon that left the group can hold the pipes open for ever.
    await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
    child.stdout?.destroy();
    child.stderr?.destroy();
    return {
      exitCode: timedOut ? null : exitCode,
      timedOut,
      stdout: tails.stdout.text(),
      stderr: tails.stderr.text(),
      output: tails.both.text(),
      outputBytes,
      durationMs: Math.round(performance.now() - startedAt),
    };
  });
  return { pid: child.pid, finished, output: () => tails.both.text(), stop: () => end().then(() => finished) };
}

export function runProcess(command: Command, options: ProcessOptions): Promise<ProcessResult> {
  return startProcess(command, options).finished;
}
