import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { childEnvironment } from '../../../platform/environment.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { type ProcessResult, runProcess, startProcess } from '../../../platform/process.ts';
import { requireFolder } from '../../model/files.ts';
import { holdersAmong, type Listener, listeners, trackTree } from './tree.ts';

export interface Launch {
  command: string;
  /** Relative to the project. */
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
  timeoutMs?: number;
}

export interface Launched {
  /** Settles once the command and all that it started are gone. */
  finished: Promise<ProcessResult>;
  hasEnded(): boolean;
  output(): string;
  /** The loopback ports that its own processes hold. */
  ports(): Promise<Listener[]>;
  stop(): Promise<ProcessResult>;
}

// CI keeps runners out of watch mode, and dev servers alive with their input closed. The rest opens no window.
const UNATTENDED = {
  CI: 'true',
  NO_COLOR: '1',
  BROWSER: 'none',
  PYTHONUNBUFFERED: '1',
  PYTHONDONTWRITEBYTECODE: '1',
  SDL_VIDEODRIVER: 'dummy',
  SDL_AUDIODRIVER: 'dummy',
};
export const COMPOSE_UP = /^(docker[ -]compose(?: +(?:-f|--file) +[\w./-]+)*) +up\b/;

function environmentFor(root: string, cwd: string): NodeJS.ProcessEnv {
  const env = childEnvironment(UNATTENDED);
  const programs = [cwd, root].flatMap((folder) =>
    ['.venv', 'venv'].flatMap((name) => ['bin', 'Scripts'].map((bin) => join(folder, name, bin))),
  );
  const joined = (folders: string[], rest?: string): string =>
    [...new Set(folders.filter(existsSync)), rest].filter(Boolean).join(delimiter);
  const pathName = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  env[pathName] = joined([...programs, join(cwd, 'node_modules', '.bin')], env[pathName]);
  // So that the code under audit is what runs, and not a copy installed earlier.
  const sourceLayout = existsSync(join(cwd, 'src')) && !existsSync(join(cwd, 'src', '__init__.py'));
  env.PYTHONPATH = joined([cwd, ...(sourceLayout ? [join(cwd, 'src')] : [])], env.PYTHONPATH);
  return env;
}

function signalAll(pids: number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // It ended by itself meanwhile.
    }
  }
}

/** Starts one of the project's commands, unattended. Its tree ends with it, daemons and containers too. */
export function launch(root: string, request: Launch, signal: AbortSignal): Launched {
  signal.throwIfAborted();
  const { command, input, timeoutMs } = request;
  const cwd = requireFolder(resolveInside(root, request.cwd ?? '.'));
  const id = randomBytes(6).toString('hex');
  const marker = `STOA_RUN_${id}`;
  const compose = COMPOSE_UP.exec(command)?.[1];
  // A project name of its own keeps the user's containers out of the teardown.
  const own = { [marker]: '1', ...(compose && { COMPOSE_PROJECT_NAME: `stoa-${id}` }) };
  const env = { ...environmentFor(root, cwd), ...request.env, ...own };
  const running = startProcess(command, { cwd, env, input, timeoutMs, signal, keepBytes: 4 * 1024 * 1024 });
  let ended = false;
  const members = trackTree(running.pid, marker, () => ended);

  const finished = running.finished.then(async (result) => {
    ended = true;
    for (let round = 0, left = await members(); left.length > 0 && round < 20; round++, left = await members()) {
      signalAll(left, round === 0 ? 'SIGTERM' : 'SIGKILL');
      await sleep(round === 0 ? 300 : 50);
    }
    if (compose) await runProcess(`${compose} down --timeout 5`, { cwd, env, timeoutMs: 60_000 });
    return result;
  });
  return {
    finished,
    hasEnded: () => ended,
    output: running.output,
    async ports() {
      const holders = holdersAmong(await members());
      return (await listeners()).filter(({ holder }) => holders.has(holder));
    },
    async stop() {
      // Now, while a child that left the group and cleared its environment still has its parent.
      if (!ended) signalAll(await members(), 'SIGTERM');
      await running.stop();
      return finished;
    },
  };
}

/** Runs a command to its end. A cancelled run throws, so that it is never taken for a failure. */
export async function runToEnd(root: string, request: Launch, signal: AbortSignal): Promise<ProcessResult> {
  const result = await launch(root, request, signal).finished;
  signal.throwIfAborted();
  return result;
}
