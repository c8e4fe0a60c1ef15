import { posix } from 'node:path';
import { classifyPath } from '../../../code/index.ts';
import { DiskCache } from '../../../platform/cache.ts';
import { mostCommon } from '../../../platform/collections.ts';
import { type FilePatch, readPatches } from '../../../platform/git-patch.ts';
import { sha256 } from '../../../platform/hash.ts';
import type { Team } from '../contributors/infer.ts';
import { categoryOf } from './categories.ts';
import { NOBODY, Replay, type Writer } from './replay.ts';

// One line of context: with none, git misnumbers the hunks of a merge.
const DIFF = ['diff-tree', '--stdin', '-r', '-c', '-M', '-U1', '--relative'];

// A command line must stay under Windows' 32,000 characters.
const MAX_PATTERNS = { wanted: 300, unwanted: 60 };

/** Patterns that spare git the diffs of lock files and data, which can outweigh all the code. */
function pathPatterns(changes: string[], counted: Set<string>): string[] {
  const endingOf = (path: string): string => posix.extname(path) || posix.basename(path);
  const endings = new Set([...counted].map(endingOf));
  if (endings.size > MAX_PATTERNS.wanted) return [];
  const unwanted = mostCommon(changes.filter((path) => !counted.has(path) && endings.has(endingOf(path))));
  return [
    ...[...endings].map((ending) => `*${ending.replace(/[*?[\\]/g, '\\$&')}`),
    ...unwanted.slice(0, MAX_PATTERNS.unwanted).map(([path]) => `:(exclude,literal)${path}`),
  ];
}

async function replayHistory(
  root: string,
  { history }: Team,
  writers: Map<string, Writer>,
  ignored: Set<string>,
  signal?: AbortSignal,
): Promise<Map<Writer, number>> {
  const changes = history.commits.flatMap(({ files }) => files);
  const counted = new Set([...new Set(changes)].filter((path) => categoryOf(path, classifyPath(path))));
  const commits = history.commits.filter(
    ({ parents, files }) => parents.length > 1 || files.some((f) => counted.has(f)),
  );
  const replay = new Replay();
  const onCommit = (hash: string, patches: FilePatch[]): void => {
    const files = patches.filter(({ path }) => counted.has(path));
    replay.apply({ writer: writers.get(hash) ?? NOBODY, ignored: ignored.has(hash), files });
  };
  const input = commits
    .map(({ hash }) => `${hash}\n`)
    .reverse()
    .join('');
  const args = [...DIFF, '--', ...pathPatterns(changes, counted)];
  await readPatches(root, args, onCommit, { input, signal });
  return replay.rewritten;
}

/** For each contributor's label, how many of their lines another contributor changed or removed. */
export async function countRewrites(
  root: string,
  team: Team,
  ignored: string[],
  signal?: AbortSignal,
): Promise<Map<string, number>> {
  if (team.contributors.length < 2) return new Map(team.contributors.map(({ label }) => [label, 0]));
  const indexOf = new Map<unknown, Writer>(team.contributors.map((contributor, index) => [contributor, index]));
  const writers = new Map([...team.owners].map(([hash, owner]) => [hash, indexOf.get(owner) ?? NOBODY]));
  const cache = new DiskCache<[Writer, number][]>(root, 'rewrites');
  const key = sha256(`${ignored} ${[...writers]}`);
  let counts = cache.get(key);
  if (!counts) {
    counts = [...(await replayHistory(root, team, writers, new Set(ignored), signal))];
    cache.set(key, counts);
    cache.save();
  }
  const byWriter = new Map(counts);
  return new Map(team.contributors.map(({ label }, index) => [label, byWriter.get(index) ?? 0]));
}
