import { devNull } from 'node:os';
import { childEnvironment } from '../../platform/environment.ts';
import { GitFailure } from '../../platform/git.ts';
import { runProcess } from '../../platform/process.ts';

const INHERITED_PLACE = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/**
 * Runs git to check files out or commit them for the user. Unlike a read, this applies the filters that the user has
 * set up, or large and encrypted files would be committed as they lie on disk. It runs no hook.
 */
export async function gitAsUser(cwd: string, args: string[], { input = '', env = {} } = {}): Promise<string> {
  const settings = ['-c', `core.hooksPath=${devNull}`, '-c', 'core.fsmonitor=false'];
  const options = { cwd, input, env: childEnvironment({ ...INHERITED_PLACE, GIT_TERMINAL_PROMPT: '0', ...env }) };
  const { exitCode, stdout, stderr } = await runProcess(['git', ...settings, ...args], options);
  if (exitCode !== 0) throw new GitFailure(`git ${args[0]} failed: ${stderr.trim()}`);
  return stdout.trim();
}
