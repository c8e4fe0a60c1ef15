// A repository can name programs for git to run, and settings that change what git prints. None of them applies here.
import { existsSync, realpathSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { childEnvironment } from './environment.ts';
import { findProject, type Project } from './project.ts';

const SETTINGS = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  'log.showSignature=false',
  'submodule.recurse=false',
  'core.quotepath=off',
  'color.ui=false',
  'color.diff=false',
  'color.grep=false',
  'color.status=false',
  'diff.noprefix=false',
  'diff.mnemonicPrefix=false',
  'diff.submodule=short',
  'grep.fullName=false',
  'log.follow=false',
];

const NO_DIFF_DRIVERS = ['--no-ext-diff', '--no-textconv'];
// To tell whether a submodule is dirty, git runs inside it, where filters of other names may be set.
const NO_SUBMODULE_STATUS = '--ignore-submodules=dirty';
const FLAGS: Record<string, string[]> = {
  blame: ['--no-textconv'],
  diff: [...NO_DIFF_DRIVERS, NO_SUBMODULE_STATUS],
  'diff-files': [NO_SUBMODULE_STATUS],
  'diff-index': [NO_SUBMODULE_STATUS],
  log: NO_DIFF_DRIVERS,
  show: NO_DIFF_DRIVERS,
  status: [NO_SUBMODULE_STATUS],
};

const NEVER_FILTERS =
  /^(cat-file|check-\w+|commit-graph|config|diff-tree|for-each-ref|grep|init|log|ls-files|ls-tree|merge-base|rev-\w+|show-ref|symbolic-ref)$/;
const REDIRECTS = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_OBJECT_DIRECTORY'];

export const LIST_FILTERS = ['config', '-z', '--name-only', '--get-regexp', String.raw`^filter\.`];

/** Whether the command may pass files through a clean or smudge filter. */
export function mayFilter([command = '', ...rest]: string[]): boolean {
  return !NEVER_FILTERS.test(command) || rest.some((word) => ['--modified', '-m', '--filters'].includes(word));
}

/** git's arguments for a command. `filterKeys` are the names that `LIST_FILTERS` printed. */
export function safeArguments([command = '', ...rest]: string[], filterKeys: string[] = []): string[] {
  const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
  // `-c` would cut a name at an equals sign. `--config-env` cuts at the last one, and reads the empty variable below.
  const filters = filterKeys.map((key) => (key.includes('=') ? [`--config-env=${key}=STOA_EMPTY`] : ['-c', `${key}=`]));
  return [...settings, ...filters.flat(), command, ...(FLAGS[command] ?? []), ...rest];
}

export function safeEnvironment(extra: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  return childEnvironment({
    ...Object.fromEntries(REDIRECTS.map((name) => [name, undefined])),
    // A partial clone would download what it lacks, through a program that its settings may name.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
    STOA_EMPTY: '',
    ...extra,
  });
}

/**
 * A committed folder can have the layout of a git directory, and git started inside it would obey that folder's
 * settings. Returns the real project if `cwd` may lie in such a folder.
 */
export function projectHiddenFrom(cwd: string): (Project & { gitDir: string }) | undefined {
  const { root, gitDir } = findProject(cwd);
  if (!gitDir) return undefined;
  for (let folder = realpathSync.native(cwd); folder !== root; folder = dirname(folder)) {
    if (folder === join(root, '.git')) return undefined;
    if (existsSync(join(folder, 'HEAD'))) return { root, gitDir };
  }
  return undefined;
}
