// Real bug fixes that came with tests. Each loop starts with the commit's tests and without its fix.
import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { classifyPath, testKindOf } from '../../mcp-server/src/code/index.ts';
import { someOf } from '../../mcp-server/src/platform/text.ts';
import { option } from '../measure.ts';
import { gitIn } from '../repository.ts';
import { type Played, playLoop, printCase, printTally } from './play.ts';

type State = Map<string, string>;

const MOST_FILES = 8;
const SAYS_FIX = /\bfix(e[sd]|ing)?\b/i;
const IS_MORE_THAN_A_FIX = /^(feat|add|doc|chore|refactor|cleanup)|\b(typos?|lint|warnings|support|stuff|minor)\b/i;

/** Every file, ignored ones too, with its size and time, or with where it links to. */
function stateOf(root: string, folder = '', state: State = new Map()): State {
  for (const name of readdirSync(join(root, folder)).filter((each) => each !== '.git')) {
    const path = posix.join(folder, name);
    const stat = lstatSync(join(root, path));
    if (stat.isDirectory()) stateOf(root, path, state);
    else state.set(path, stat.isSymbolicLink() ? readlinkSync(join(root, path)) : `${stat.size} ${stat.mtimeMs}`);
  }
  return state;
}

function changedFiles(before: State, after: State): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));
}

/** Caches and build folders give their files new names in each run, so those are compared by their folder. */
const placeOf = (path: string): string =>
  /^(.*\/)?(__pycache__|\.pytest_cache|\.vite(-temp)?|target)\//.exec(path)?.[2] ?? path;

function* bugFixes(root: string): Generator<{ commit: string; subject: string; paths: string[] }> {
  for (const line of gitIn(root, 'log', '--no-merges', '--format=%h %s', option('from') ?? 'HEAD').split('\n')) {
    const [, commit = '', subject = ''] = /(\S+) (.*)/.exec(line) ?? [];
    if (!SAYS_FIX.test(subject) || IS_MORE_THAN_A_FIX.test(subject)) continue;
    const paths = gitIn(root, 'diff-tree', '-r', '--no-commit-id', '--name-only', commit).split('\n');
    const hasBoth =
      paths.some((path) => testKindOf(path)) && paths.some((path) => classifyPath(path).role === 'source');
    if (hasBoth && paths.length <= MOST_FILES) yield { commit, subject, paths };
  }
}

/** `stray` are the files that differ from what an ordinary run leaves, or that changed once the trials had begun. */
async function playCommit(root: string, commit: string, subject: string, paths: string[]) {
  const tests = paths.filter((path) => testKindOf(path));
  // `{tests}` stands for the commit's own test files, to keep a large suite quick.
  const own = tests.filter((path) => testKindOf(path) === 'test');
  const command = (option('check') ?? '')
    .replace('{tests}', own.join(' '))
    .replace('{names}', own.map((path) => posix.basename(path)).join(' '));
  const run = (line: string): boolean => spawnSync(line, { cwd: root, shell: true }).status === 0;
  gitIn(root, 'reset', '-q', '--hard', commit);
  run(option('prepare') ?? 'exit');
  const fresh = stateOf(root);
  if (!run(command)) return { result: 'invalid' as const, detail: 'it fails with the fix', stray: [] };
  const ordinary = stateOf(root);
  const expected = new Set([...paths, ...changedFiles(fresh, ordinary).map(placeOf)]);

  gitIn(root, 'reset', '-q', '--hard', `${commit}^`);
  gitIn(root, 'restore', '--source', commit, '--staged', '--worktree', '--', ...tests);
  let beforeTrials: State | undefined;
  const played = await playLoop(root, `cmd: ${command}`, () => gitIn(root, 'reset', '-q', '--hard', commit), {
    task: subject,
    progress(message) {
      if (message.startsWith('Verifying')) beforeTrials ??= stateOf(root);
    },
  });
  const after = stateOf(root);
  const unusual = changedFiles(ordinary, after).filter((path) => !expected.has(placeOf(path)));
  const byTrials = changedFiles(beforeTrials ?? after, after).filter((path) => after.has(path) || ordinary.has(path));
  return { ...played, stray: [...unusual, ...byTrials] };
}

export async function measureHistory(root: string): Promise<void> {
  const tip = gitIn(root, 'rev-parse', 'HEAD');
  const results: (Played & { stray: string[] })[] = [];
  for (const { commit, subject, paths } of bugFixes(root)) {
    if (results.length >= Number(option('count') ?? 8)) break;
    const played = await playCommit(root, commit, subject, paths);
    const tree = played.stray.length > 0 ? `THE TREE DIFFERS in ${someOf(played.stray)}` : 'The tree is as usual';
    printCase(`${commit} ${subject.slice(0, 60)}`, { ...played, detail: `${played.detail}. ${tree}` });
    if (played.result !== 'invalid') results.push(played);
  }
  gitIn(root, 'reset', '-q', '--hard', tip);
  printTally('Bug fixes', results);
  console.log(`Trees that differ from an ordinary run's: ${results.filter(({ stray }) => stray.length > 0).length}`);
}
