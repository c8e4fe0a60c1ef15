// Reads go through spawn: simple-git adds about 50 ms to a command with no output, and cannot stream.
import { spawn } from 'node:child_process';
import { childEnvironment } from './environment.ts';
import { errorCode, Refusal } from './errors.ts';

export class GitFailure extends Refusal {}

export interface GitOptions {
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Exit codes beside 0 that are answers, such as 1 from `diff --quiet`. */
  allowExit?: number[];
}

// A repository's own configuration must neither run programs nor change the output that is parsed.
const SETTINGS = ['core.quotepath=off', 'core.fsmonitor=false', 'color.ui=false', 'log.showSignature=false'];
const REDIRECTS = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_OBJECT_DIRECTORY'];

/** Runs git and hands over its standard output as it comes. */
export function streamGit(
  cwd: string,
  args: string[],
  onOutput: (chunk: Buffer) => void,
  { input, env, signal, allowExit = [] }: GitOptions = {},
): Promise<void> {
  const cleared = Object.fromEntries(REDIRECTS.map((name) => [name, undefined]));
  const child = spawn('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    signal,
    windowsHide: true,
    env: childEnvironment({ ...cleared, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C', ...env }),
  });
  return new Promise((resolve, reject) => {
    let complaint = '';
    child.stdout.on('data', (chunk: Buffer) => {
      try {
        onOutput(chunk);
      } catch (error) {
        child.kill();
        reject(error);
      }
    });
    child.stderr.on('data', (chunk: Buffer) => {
      complaint = (complaint + chunk).slice(-2000);
    });
    // git may exit without reading its input; the exit code tells why.
    child.stdin.on('error', () => {}).end(input);
    child.on('error', (error) => {
      const missing = errorCode(error) === 'ENOENT';
      reject(missing ? new GitFailure(`Cannot run git in ${cwd}. Install git, or check that folder.`) : error);
    });
    child.on('close', (code) => {
      if (code === 0 || (code !== null && allowExit.includes(code))) resolve();
      else reject(new GitFailure(`git ${args[0]} failed: ${complaint.trim() || `exit ${code}`}`));
    });
  });
}

export async function gitBytes(cwd: string, args: string[], options?: GitOptions): Promise<Buffer> {
  const chunks: Buffer[] = [];
  await streamGit(cwd, args, (chunk) => chunks.push(chunk), options);
  return Buffer.concat(chunks);
}

/** git's standard output. Put `--end-of-options` before refs and `--` before paths that come from outside. */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString();
}

/** As `git`, but null where git fails or is not installed. */
export async function tryGit(cwd: string, args: string[], options?: GitOptions): Promise<string | null> {
  try {
    return await git(cwd, args, options);
  } catch (error) {
    if (error instanceof GitFailure) return null;
    throw error;
  }
}

/** The entries of output made with `-z`. */
export function splitNul(output: string): string[] {
  return output.split('\0').filter(Boolean);
}
