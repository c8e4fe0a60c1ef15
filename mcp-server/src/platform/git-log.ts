// Reads any number of commits with one git process.
import { StringDecoder } from 'node:string_decoder';
import { type GitOptions, git, splitNul, streamGit, tryGit } from './git.ts';

export interface Signature {
  name: string;
  email: string;
}

export interface ChangedFile {
  path: string;
  renamedFrom?: string;
  /** git's letter: A, D, M, R or T. */
  status: string;
  /** Blob ids, all zeros where the file is absent. */
  before: string;
  after: string;
  isSubmodule: boolean;
  /** Only with `--numstat`, and not for a binary file. */
  counts?: { added: number; removed: number };
}

export interface LoggedCommit {
  hash: string;
  parents: string[];
  /** After `.mailmap`. */
  author: Signature;
  /** As it was committed. */
  signed: Signature;
  /** The author's time, in seconds. */
  time: number;
  message: string;
  /** Only with `--raw`. */
  files: ChangedFile[];
}

const FORMAT = `--format=%x01${['%H', '%P', '%aN', '%aE', '%an', '%ae', '%at', '%B'].join('%x00')}`;
const RAW_LINE = /^:(\S+) (\S+) (\S+) (\S+) (.)/;
const SUBMODULE_MODE = '160000';

/** Is fed the fields of the log one by one. Paths and messages are taken by position, so they may hold anything. */
function* parseFields(commits: LoggedCommit[]): Generator<void, never, string> {
  let files: ChangedFile[] = [];
  let counted = 0;
  while (true) {
    const next: string = yield;
    const field = next[0] === '\n' ? next.slice(1) : next;
    if (field[0] === '\x01') {
      [files, counted] = [[], 0];
      commits.push({
        hash: field.slice(1),
        parents: (yield).split(' ').filter(Boolean),
        author: { name: yield, email: yield },
        signed: { name: yield, email: yield },
        time: Number(yield),
        message: yield,
        files,
      });
    } else if (field[0] === ':') {
      const { 1: oldMode, 2: mode, 3: before = '', 4: after = '', 5: status = '' } = RAW_LINE.exec(field) ?? [];
      const renamedFrom = status === 'R' ? yield : undefined;
      const isSubmodule = mode === SUBMODULE_MODE || oldMode === SUBMODULE_MODE;
      files.push({ path: yield, renamedFrom, status, before, after, isSubmodule });
    } else if (field) {
      // The counts follow in the order of the files, and a rename's two paths are fields of their own.
      const [added, removed] = field.split('\t');
      const file = files[counted++];
      if (file && added !== '-') file.counts = { added: Number(added), removed: Number(removed) };
      for (let paths = file?.renamedFrom === undefined ? 0 : 2; paths > 0; paths--) yield;
    }
  }
}

/** `args` are those of `git log`. Put `--end-of-options` before a range that comes from outside. */
export async function readLog(cwd: string, args: string[], options?: GitOptions): Promise<LoggedCommit[]> {
  const commits: LoggedCommit[] = [];
  const parser = parseFields(commits);
  parser.next();
  const decoder = new StringDecoder();
  let rest = '';
  const onOutput = (chunk: Buffer): void => {
    const fields = decoder.write(chunk).split('\0');
    fields[0] = rest + fields[0];
    rest = fields.pop() ?? '';
    for (const field of fields) parser.next(field);
  };
  const fixed = ['-z', '--encoding=UTF-8', '--root', '--no-abbrev', FORMAT];
  // Into a pipe, git would otherwise write each commit by itself.
  const env = { ...options?.env, GIT_FLUSH: '0' };
  await streamGit(cwd, ['log', ...fixed, ...args, '--'], onOutput, { ...options, env });
  return commits;
}

/** The commit that a ref names, or undefined. */
export async function resolveCommit(cwd: string, ref: string): Promise<string | undefined> {
  return (await tryGit(cwd, ['rev-parse', '--verify', '-q', '--end-of-options', `${ref}^{commit}`]))?.trim();
}

/** The newest commit that HEAD shares with any of `refs`. Those that name no commit are passed over. */
export async function mergeBase(cwd: string, refs: string[]): Promise<string | undefined> {
  const tips = (await Promise.all(refs.map((ref) => resolveCommit(cwd, ref)))).filter((tip) => tip !== undefined);
  return tips.length > 0 ? (await tryGit(cwd, ['merge-base', 'HEAD', ...tips]))?.trim() : undefined;
}

/** The files under `cwd` that differ from a commit, whether the change is committed, unstaged or a new file. */
export async function changedSince(cwd: string, commit: string): Promise<string[]> {
  const lists = await Promise.all([
    git(cwd, ['diff', '--name-only', '--no-renames', '--relative', '-z', commit, '--']),
    git(cwd, ['ls-files', '-z', '--others', '--exclude-standard']),
  ]);
  return lists.flatMap(splitNul);
}
