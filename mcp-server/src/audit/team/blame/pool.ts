import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import pMap from 'p-map';
import type { ProjectFile, WorkOptions } from '../../../code/index.ts';
import { DiskCache } from '../../../platform/cache.ts';
import { withTempFolder } from '../../../platform/files.ts';
import { git, splitNul, tryGit } from '../../../platform/git.ts';
import { sha256 } from '../../../platform/hash.ts';
import { allEnded } from '../../../platform/promises.ts';
import type { History } from '../contributors/history.ts';
import type { Runs } from './runs.ts';

/** The commit behind each line of a file as it is on disk. Null for a line that is not committed. */
export type Blame = Runs<string | null>;

const MAX_PROCESSES = 16;
// Below either, building the index costs more than it saves.
const INDEX_FROM = { files: 30, commits: 200 };

function parseIncremental(output: string): Blame {
  return [...output.matchAll(/(?:^|\n)([0-9a-f]{40,64}) \d+ (\d+) (\d+)(?=\n)/g)]
    .sort((a, b) => Number(a[2]) - Number(b[2]))
    .map(([, hash = '', , length]) => [/^0+$/.test(hash) ? null : hash, Number(length)]);
}

/**
 * Blame spends its time on commits that never touched the file, and a commit graph with path filters lets it skip
 * them. The graph goes in an object folder of our own that borrows the repository's, so the project is not written to.
 */
async function indexHistory(
  root: string,
  head: string,
  scratch: string,
  signal?: AbortSignal,
): Promise<NodeJS.ProcessEnv> {
  const objects = resolve(root, (await git(root, ['rev-parse', '--git-path', 'objects'])).trim());
  mkdirSync(join(scratch, 'objects', 'info'), { recursive: true });
  writeFileSync(join(scratch, 'objects', 'info', 'alternates'), `${objects}\n`);
  const env = { GIT_OBJECT_DIRECTORY: join(scratch, 'objects') };
  const args = ['commit-graph', 'write', '--stdin-commits', '--changed-paths', '--no-progress'];
  return (await tryGit(root, args, { env, input: `${head}\n`, signal })) === null ? {} : env;
}

async function runBlame(
  root: string,
  { head, commits }: History,
  ignored: string[],
  files: ProjectFile[],
  onBlamed: (file: ProjectFile, blame: Blame) => void,
  signal?: AbortSignal,
): Promise<void> {
  if (head === null || files.length === 0) return;
  const paths = async (...args: string[]): Promise<Set<string>> => new Set(splitNul(await git(root, args, { signal })));
  await withTempFolder('blame', async (scratch) => {
    const worthIndexing = files.length >= INDEX_FROM.files && commits.length >= INDEX_FROM.commits;
    const [committed, edited, env] = await allEnded([
      paths('ls-tree', '-r', '-z', '--name-only', head),
      paths('diff-index', '-z', '--name-only', '--relative', '--ignore-submodules', head, '--'),
      worthIndexing ? indexHistory(root, head, scratch, signal) : {},
    ]);
    const ignoreFile = join(scratch, 'ignored');
    writeFileSync(ignoreFile, ignored.map((hash) => `${hash}\n`).join(''));
    const command = ['blame', '--incremental', '-w', '--no-ignore-revs-file', '--ignore-revs-file', ignoreFile];
    const blameOne = async (file: ProjectFile): Promise<void> => {
      if (!committed.has(file.path)) return onBlamed(file, [[null, file.lines]]);
      const committedOnly = !edited.has(file.path);
      const args = [...command, ...(committedOnly ? [head] : []), '--', file.path];
      onBlamed(file, parseIncremental(await git(root, args, { env, signal, committedOnly })));
    };
    // One more than the cores, since each process waits a little to be started.
    await pMap(files, blameOne, { concurrency: Math.min(availableParallelism() + 1, MAX_PROCESSES), signal });
  });
}

/** Blames files in a pool of processes. A file is blamed again only once its content or its own history changes. */
export async function blameFiles(
  root: string,
  history: History,
  ignored: string[],
  files: ProjectFile[],
  { signal, onProgress }: WorkOptions = {},
): Promise<Map<string, Blame>> {
  const touchedBy = new Map(files.map(({ path }): [string, string[]] => [path, []]));
  for (const { hash, files: changed } of history.commits) for (const path of changed) touchedBy.get(path)?.push(hash);
  const cutOff = history.commits.filter(({ parents }) => parents.length === 0).map(({ hash }) => hash);
  const settings = sha256(`${ignored} ${history.shallow && cutOff}`);
  const keyOf = ({ path, hash }: ProjectFile): string => sha256(`${settings} ${hash} ${touchedBy.get(path)} ${path}`);

  const cache = new DiskCache<Blame>(root, 'blame');
  const known = new Set(history.commits.map(({ hash }) => hash));
  const isSettled = (blame: Blame): boolean => blame.every(([hash]) => hash !== null && known.has(hash));
  const blames = new Map<string, Blame>();
  for (const file of files) {
    const cached = cache.get(keyOf(file));
    if (cached && isSettled(cached)) blames.set(file.path, cached);
  }
  const record = (file: ProjectFile, blame: Blame): void => {
    blames.set(file.path, blame);
    if (isSettled(blame)) cache.set(keyOf(file), blame);
    onProgress?.(blames.size, files.length);
  };
  try {
    await runBlame(
      root,
      history,
      ignored,
      files.filter(({ path }) => !blames.has(path)),
      record,
      signal,
    );
  } finally {
    cache.save();
  }
  return blames;
}
