import { git, tryGit } from '../../../platform/git.ts';
import { oneLine, printable } from '../../../platform/text.ts';

export interface Signature {
  name: string;
  email: string;
}

export interface Commit {
  hash: string;
  parents: string[];
  /** After `.mailmap`. */
  author: Signature;
  /** As it was committed. */
  signed: Signature;
  /** The author's time, in seconds. */
  time: number;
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
}

const FIELDS = ['%H', '%P', '%aN', '%aE', '%an', '%ae', '%at', '%s', '%b'];

function signature(name = '', email = ''): Signature {
  return { name: oneLine(printable(name)), email: oneLine(printable(email)).toLowerCase() };
}

/** Only NUL cannot occur in a message or a path, so a record starts with an empty field where a path could stand. */
function parseLog(output: string): Commit[] {
  const words = output.split('\0');
  const commits: Commit[] = [];
  for (let at = 1; at + FIELDS.length <= words.length; at++) {
    const [hash = '', parents = '', name, email, signedName, signedEmail, time, subject = '', body = ''] = words.slice(
      at,
      at + FIELDS.length,
    );
    const files: string[] = [];
    for (at += FIELDS.length; words[at]; at++) files.push(words[at]?.slice(files.length === 0 ? 1 : 0) ?? '');
    commits.push({
      hash,
      parents: parents.split(' ').filter(Boolean),
      author: signature(name, email),
      signed: signature(signedName, signedEmail),
      time: Number(time),
      subject,
      body,
      files,
    });
  }
  return commits;
}

function parseBranches(output: string): Branch[] {
  return [...output.matchAll(/^(\w+) refs\/(?:heads|remotes\/[^/]+)\/(.+)$/gm)]
    .map(([, tip = '', name = '']) => ({ name, tip }))
    .filter(({ name }) => name !== 'HEAD');
}

export async function readHistory(folder: string, signal?: AbortSignal): Promise<History> {
  const facts = await tryGit(folder, ['rev-parse', '--is-shallow-repository', '--show-prefix', '--verify', 'HEAD']);
  if (facts === null) return { head: null, prefix: '', shallow: false, commits: [], branches: [] };
  const [shallow, prefix = '', head = ''] = facts.split('\n');
  const listing = ['-z', '--name-only', '--no-renames', '--relative', '--root', '--date-order', '--encoding=UTF-8'];
  const [log, refs] = await Promise.all([
    git(folder, ['log', ...listing, `--format=%x00${FIELDS.join('%x00')}`, head, '--'], { signal }),
    git(folder, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/remotes'], { signal }),
  ]);
  return { head, prefix, shallow: shallow === 'true', commits: parseLog(log), branches: parseBranches(refs) };
}
