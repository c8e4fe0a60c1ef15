// Reads go through spawn: simple-git adds about 50 ms to a command with no output, and cannot stream.
import { spawn, spawnSync } from 'node:child_process';
import { errorCode, Refusal } from './errors.ts';
import { LIST_FILTERS, mayFilter, projectHiddenFrom, safeArguments, safeEnvironment } from './git-safety.ts';

const MAX_LOOK_UP_MS = 20_000;

export class GitFailure extends Refusal {}

/** The repository belongs to another user, which is common in containers. */
export class DubiousOwnership extends GitFailure {}

export interface GitOptions {
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Exit codes beside 0 that are answers, such as 1 from `diff --quiet`. */
  allowExit?: number[];
  /** The command opens no file of the working tree, so no process is spent on finding filters to switch off. */
  committedOnly?: boolean;
}

function failure(command: string | undefined, complaint: string): GitFailure {
  const folder = /(?:dubious ownership in repository at|unsafe repository \()\s*'(.*)'/.exec(complaint)?.[1];
  if (folder === undefined) return new GitFailure(`git ${command} failed: ${complaint}`);
  return new DubiousOwnership(
    `git will not read ${folder}, because another user owns it ("dubious ownership"). If you trust it, run: git config --global --add safe.directory ${JSON.stringify(folder)}`,
  );
}

function startFailure(error: Error, cwd: string): Error {
  if (errorCode(error) === 'ENOENT')
    return new GitFailure(`Cannot run git in ${cwd}. Install git, or check that folder.`);
  return errorCode(error) === 'ETIMEDOUT' ? new GitFailure(`git did not read its settings in ${cwd} in time.`) : error;
}

/** For a look-up that takes git less time than it takes Node to set up streams. Exit code 1 means "none". */
function lookUp(cwd: string, args: string[], env?: NodeJS.ProcessEnv): string {
  const options = { cwd, env: safeEnvironment(env), windowsHide: true, timeout: MAX_LOOK_UP_MS };
  const { error, status, stdout, stderr } = spawnSync('git', safeArguments(args), options);
  if (error) throw startFailure(error, cwd);
  if (status === 0 || status === 1) return stdout.toString();
  throw failure(args[0], stderr.toString().trim() || `exit ${status}`);
}

/**
 * Runs git and hands over its standard output as it comes. No filter, diff driver, hook or monitor runs, and nothing
 * is downloaded. `args` starts with the command.
 */
export async function streamGit(
  cwd: string,
  args: string[],
  onOutput: (chunk: Buffer) => void,
  { input, env = {}, signal, allowExit = [], committedOnly }: GitOptions = {},
): Promise<void> {
  const project = env.GIT_DIR ? undefined : projectHiddenFrom(cwd);
  if (project) {
    // git checks the owner only of a repository that it finds by itself.
    await git(project.root, ['rev-parse', '--git-dir'], { signal });
    env = { ...env, GIT_DIR: project.gitDir, GIT_WORK_TREE: project.root };
  }
  const filters = !committedOnly && mayFilter(args) ? lookUp(cwd, LIST_FILTERS, env) : '';
  const options = { cwd, signal, windowsHide: true, env: safeEnvironment(env) };
  const child = spawn('git', safeArguments(args, splitNul(filters)), options);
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
    child.on('error', (error) => reject(startFailure(error, cwd)));
    child.on('close', (code) => {
      if (code === 0 || (code !== null && allowExit.includes(code))) resolve();
      else reject(failure(args[0], complaint.trim() || `exit ${code}`));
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

/** The branch that HEAD names, asked of git itself; undefined when it is detached or git cannot tell. */
export function askBranch(root: string): string | undefined {
  try {
    return /^refs\/heads\/(.+)/.exec(lookUp(root, ['symbolic-ref', '-q', 'HEAD']))?.[1];
  } catch (error) {
    if (error instanceof GitFailure) return undefined;
    throw error;
  }
}

/** The objects in the output of `cat-file --batch`, in the order asked; null for one that git does not have. */
export function splitObjects(output: Buffer): (Buffer | null)[] {
  const objects: (Buffer | null)[] = [];
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf('\n', at) + 1;
    const size = / (\d+)\n$/.exec(output.toString('latin1', at, start))?.[1];
    objects.push(size ? output.subarray(start, start + Number(size)) : null);
    at = size ? start + Number(size) + 1 : start;
  }
  return objects;
}
