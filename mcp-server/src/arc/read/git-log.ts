// Reads any number of commits with a fixed number of git processes.
import { resolve } from 'node:path';
import { CONTENT_ID_LENGTH, lineHash } from '../../client/transcript/edits.ts';
import type { LineChanges } from '../../client/transcript/turn.ts';
import { readText } from '../../platform/files.ts';
import { GitFailure, git, splitNul, tryGit } from '../../platform/git.ts';
import { type LoggedCommit, readLog } from '../../platform/git-log.ts';
import { type FilePatch, readPatches } from '../../platform/git-patch.ts';
import { ABSENT, type Commit, type FileChange } from '../pass.ts';

export interface Repository {
  root: string;
  signal?: AbortSignal;
}

const LISTED = ['--no-walk=unsorted', '--stdin', '--diff-merges=first-parent', '--no-relative', '-M'];
const MAX_HASHED_LINES = 40_000;

function contentId(sha = ''): string {
  return /^0+$/.test(sha) ? ABSENT : sha.slice(0, CONTENT_ID_LENGTH);
}

function toCommit({ hash, parents, time, signed, message, files }: LoggedCommit): Commit {
  const changes = files.map(
    ({ path, renamedFrom, status, before, after, isSubmodule, counts }): FileChange => ({
      path,
      renamedFrom,
      added: counts?.added ?? 0,
      removed: counts?.removed ?? 0,
      created: status === 'A',
      binary: isSubmodule || !counts,
      before: contentId(before),
      after: contentId(after),
    }),
  );
  return { sha: hash, parents, authoredAt: time * 1000, author: signed.name, message, files: changes };
}

/** Newest first, without counting lines. `revisions` may end in `--end-of-options` and a user's range. */
export async function listCommits({ root, signal }: Repository, revisions: string[]): Promise<Commit[]> {
  return (await readLog(root, ['--no-relative', ...revisions], { signal })).map(toCommit);
}

/** The changed lines of each pair of contents, keyed by their two ids. */
async function changedLines({ root, signal }: Repository, input: string): Promise<Map<string, LineChanges>> {
  const byContents = new Map<string, LineChanges>();
  const onCommit = (_hash: string, files: FilePatch[]): void => {
    for (const { before, after, hunks } of files) {
      const lines = hunks.flatMap((hunk) => hunk.lines);
      const marked = (mark: string): number[] =>
        lines.filter((line) => line[0] === mark).map((line) => lineHash(Buffer.from(line, 'latin1').toString(), 1));
      byContents.set(`${contentId(before[0])} ${contentId(after)}`, { added: marked('+'), removed: marked('-') });
    }
  };
  const options = { input, signal, maxLines: MAX_HASHED_LINES };
  await readPatches(root, ['log', '--format=%H', ...LISTED, '-U0'], onCommit, options);
  return byContents;
}

async function shallowEdge({ root, signal }: Repository): Promise<Set<string>> {
  const path = await git(root, ['rev-parse', '--git-path', 'shallow'], { signal });
  return new Set(readText(resolve(root, path.trim()))?.split('\n'));
}

async function readWhole(repository: Repository, shas: string[]): Promise<Commit[]> {
  if (shas.length === 0) return [];
  const { root, signal } = repository;
  const input = `${shas.join('\n')}\n`;
  const [log, lines, edge] = await Promise.all([
    readLog(root, [...LISTED, '--raw', '--numstat'], { input, signal }),
    changedLines(repository, input),
    shallowEdge(repository),
  ]);
  return log.map(toCommit).map((commit) => {
    for (const file of commit.files ?? []) file.lines = lines.get(`${file.before} ${file.after}`);
    return edge.has(commit.sha) ? { ...commit, files: null } : commit;
  });
}

/** Those that changed a file whose content the repository lacks, as a partial clone may. Their files are null. */
async function incomplete({ root, signal }: Repository, shas: string[]): Promise<Map<string, Commit>> {
  const log = await readLog(root, [...LISTED, '--raw', '--no-renames'], { input: `${shas.join('\n')}\n`, signal });
  // A submodule's id names a commit of another repository.
  const idsOf = ({ files }: LoggedCommit): string[] =>
    files.flatMap(({ before, after, isSubmodule }) => (isSubmodule ? [] : [before, after]));
  // `cat-file` would try to fetch each one, and die where it cannot.
  const held = await git(root, ['cat-file', '--batch-all-objects', '--unordered', '--batch-check=%(objectname)'], {
    signal,
  });
  const lacking = new Set(log.flatMap(idsOf).filter((id) => contentId(id) !== ABSENT));
  for (const id of held.split('\n')) lacking.delete(id);
  const broken = log.filter((commit) => idsOf(commit).some((id) => lacking.has(id)));
  return new Map(broken.map((commit) => [commit.hash, { ...toCommit(commit), files: null }]));
}

/** These commits with their changes against the first parent, in the order given. */
export async function readCommits(repository: Repository, shas: string[]): Promise<Commit[]> {
  try {
    return await readWhole(repository, shas);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    const commits = await incomplete(repository, shas);
    if (commits.size === 0) throw error;
    const whole = shas.filter((sha) => !commits.has(sha));
    for (const commit of await readWhole(repository, whole)) commits.set(commit.sha, commit);
    return shas.flatMap((sha) => commits.get(sha) ?? []);
  }
}

/** The full name of each abbreviated commit that the repository still holds, reachable or not. */
export async function resolveCommits({ root, signal }: Repository, names: string[]): Promise<Map<string, string>> {
  if (names.length === 0) return new Map();
  const input = names.map((name) => `${name}^{commit}\n`).join('');
  const answers = (await git(root, ['cat-file', '--batch-check'], { input, signal })).split('\n');
  return new Map(
    names.flatMap((name, index) => {
      const sha = /^(\w+) commit /.exec(answers[index] ?? '')?.[1];
      return sha ? [[name, sha]] : [];
    }),
  );
}

async function askAbout({ root, signal }: Repository, args: string[], paths: string[]): Promise<string[]> {
  const inside = [...new Set(paths)].filter((path) => /^(?![/:]|\.\.|\w:)./.test(path));
  if (inside.length === 0) return [];
  const input = inside.map((path) => `${path}\0`).join('');
  return splitNul((await tryGit(root, [...args, '-z', '--stdin'], { input, signal, allowExit: [1] })) ?? '');
}

/** Those that `.gitattributes` marks as generated or vendored. */
export async function generatedAmong(repository: Repository, paths: string[]): Promise<Set<string>> {
  const fields = await askAbout(repository, ['check-attr', 'linguist-generated', 'linguist-vendored'], paths);
  return new Set(fields.filter((_path, index) => index % 3 === 0 && /^(set|true)$/.test(fields[index + 2] ?? '')));
}

export async function ignoredAmong(repository: Repository, paths: string[]): Promise<Set<string>> {
  return new Set(await askAbout(repository, ['check-ignore'], paths));
}
