import { memoized } from '../../../platform/collections.ts';
import { DubiousOwnership, GitFailure, git } from '../../../platform/git.ts';
import { type LoggedCommit, readLog, type Signature } from '../../../platform/git-log.ts';
import { oneLine, printable } from '../../../platform/text.ts';

export type { Signature };

export interface Commit extends Omit<LoggedCommit, 'message' | 'files'> {
  subject: string;
  body: string;
  /** Changed files under the audited folder, relative to it. A merge has none. */
  files: string[];
}

export interface Branch {
  /** Without its remote. */
  name: string;
  tip: string;
}

export interface History {
  /** Null outside git, and before the first commit. */
  head: string | null;
  /** The audited folder's path in its repository: empty, or ending in a slash. */
  prefix: string;
  shallow: boolean;
  /** All that HEAD reaches, children before parents. */
  commits: Commit[];
  branches: Branch[];
  /** Why git would not read a history that is there. */
  refused?: string;
}

function toCommits(log: LoggedCommit[]): Commit[] {
  const tidyText = memoized((text) => oneLine(printable(text)));
  const tidy = ({ name, email }: Signature): Signature => ({
    name: tidyText(name),
    email: tidyText(email).toLowerCase(),
  });
  return log.map(({ hash, parents, time, message, files, author, signed }) => {
    const [subject = '', ...paragraphs] = message.trimStart().split(/\n\s*\n/);
    return {
      hash,
      parents,
      time,
      author: tidy(author),
      signed: tidy(signed),
      subject: subject.trim().replace(/\s*\n/g, ' '),
      body: paragraphs.join('\n\n'),
      files: files.map(({ path }) => path),
    };
  });
}

function parseBranches(output: string): Branch[] {
  return [...output.matchAll(/^(\w+) refs\/(?:heads|remotes\/[^/]+)\/(.+)$/gm)]
    .map(([, tip = '', name = '']) => ({ name, tip }))
    .filter(({ name }) => name !== 'HEAD');
}

export async function readHistory(folder: string, signal?: AbortSignal): Promise<History> {
  let facts: string;
  try {
    facts = await git(folder, ['rev-parse', '--is-shallow-repository', '--show-prefix', '--verify', 'HEAD']);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    const refused = error instanceof DubiousOwnership ? error.message : undefined;
    return { head: null, prefix: '', shallow: false, commits: [], branches: [], refused };
  }
  const [shallow, prefix = '', head = ''] = facts.split('\n');
  const [log, refs] = await Promise.all([
    readLog(folder, ['--raw', '--no-renames', '--relative', '--date-order', head], { signal }),
    git(folder, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/remotes'], { signal }),
  ]);
  return { head, prefix, shallow: shallow === 'true', commits: toCommits(log), branches: parseBranches(refs) };
}
