// Runs the audited project's commands unattended, with its own packages and sources in reach.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type CommandRun, type RunningCommand, startCommand } from '../../evidence/command.ts';
import { USER_ALLOWED } from '../../evidence/permit.ts';
import { childEnvironment } from '../../platform/environment.ts';
import { randomId } from '../../platform/hash.ts';
import { resolveInside } from '../../platform/paths.ts';
import { runProcess } from '../../platform/process.ts';
import { requireFolder } from '../model/files.ts';

export interface Launch {
  command: string;
  /** Relative to the project. */
  cwd?: string;
  env?: Record<string, string>;
  /** What a scratch copy needs. Unlike `env`, its search paths are added to. */
  copyEnv?: Record<string, string>;
  input?: string;
  timeoutMs?: number;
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

function environmentFor(root: string, cwd: string, copyEnv = {}): NodeJS.ProcessEnv {
  const env = childEnvironment({ ...UNATTENDED, ...copyEnv });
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

/** Starts a command from a tool that is never pre-approved. Containers that it brings up end with it. */
export function launch(root: string, request: Launch, signal: AbortSignal): RunningCommand {
  const { command, input, timeoutMs } = request;
  const cwd = requireFolder(resolveInside(root, request.cwd ?? '.'));
  const compose = COMPOSE_UP.exec(command)?.[1];
  // A project name of its own keeps the user's containers out of the teardown.
  const own = compose && { COMPOSE_PROJECT_NAME: `stoa-${randomId()}` };
  const env = { ...environmentFor(root, cwd, request.copyEnv), ...request.env, ...own };
  const running = startCommand({ command, cwd, env, input, timeoutMs, signal }, USER_ALLOWED);
  const finished = running.finished.then(async (run) => {
    if (compose) await runProcess(`${compose} down --timeout 5`, { cwd, env, timeoutMs: 60_000 });
    return run;
  });
  return { ...running, finished, stop: () => running.stop().then(() => finished) };
}

/** Runs a command to its end. A cancelled run throws, so that it is never taken for a failure. */
export async function runToEnd(root: string, request: Launch, signal: AbortSignal): Promise<CommandRun> {
  const result = await launch(root, request, signal).finished;
  signal.throwIfAborted();
  return result;
}
