// Real bug fixes that came with tests. Each loop starts with the commit's tests and without its fix.
import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { classifyPath, testKindOf } from '../../mcp-server/src/code/index.ts';
import { option } from '../measure.ts';
import { gitIn, type Played, playLoop, printCase, printTally } from './play.ts';

const MOST_FILES = 8;

/** Every file, ignored ones too, with its size and time, or with where it links to. */
function stateOf(root: string, folder = '', state = new Map<string, string>()): Map<string, string> {
  for (const name of readdirSync(join(root, folder)).filter((each) => each !== '.git')) {
    const path = join(folder, name);
    const stat = lstatSync(join(root, path));
    if (stat.isDirectory()) stateOf(root, path, state);
    else state.set(path, stat.isSymbolicLink() ? readlinkSync(join(root, path)) : `${stat.size} ${stat.mtimeMs}`);
  }
  return state;
}

function* bugFixes(root: string): Generator<{ commit: string; subject: string; tests: string[] }> {
  for (const line of gitIn(root, 'log', '--no-merges', '-i', '--grep=fix', '--format=%h %s').split('\n')) {
    const [commit = '', ...words] = line.split(' ');
    const paths = gitIn(root, 'diff-tree', '-r', '--no-commit-id', '--name-only', '--diff-filter=AM', commit).split(
      '\n',
    );
    const tests = paths.filter((path) => testKindOf(path));
    const sources = paths.filter((path) => classifyPath(path).role === 'source');
    if (tests.length > 0 && sources.length > 0 && paths.length <= MOST_FILES)
      yield { commit, subject: words.join(' '), tests };
  }
}

export async function measureHistory(root: string): Promise<void> {
  const tip = gitIn(root, 'rev-parse', 'HEAD');
  const results: Played[] = [];
  for (const { commit, subject, tests } of [...bugFixes(root)]) {
    if (results.length >= Number(option('count') ?? 8)) break;
    gitIn(root, 'reset', '-q', '--hard', `${commit}^`);
    gitIn(root, 'checkout', '-q', commit, '--', ...tests);
    spawnSync(option('prepare') ?? 'exit', { cwd: root, shell: true });
    // `{tests}` stands for the commit's own test files, to keep a large suite quick.
    const own = tests.filter((path) => testKindOf(path) === 'test');
    const command = (option('check') ?? '')
      .replace('{tests}', own.join(' '))
      .replace('{names}', own.map((path) => path.split('/').at(-1)).join(' '));
    let before = new Map<string, string>();
    const played = await playLoop(
      root,
      `cmd: ${command}`,
      () => {
        gitIn(root, 'reset', '-q', '--hard', commit);
        before = stateOf(root);
      },
      subject,
    );
    const touched =
      played.result === 'invalid' ? [] : [...stateOf(root)].filter(([path, state]) => before.get(path) !== state);
    const places = new Set(touched.map(([path]) => path.split('/').slice(0, -1).slice(0, 4).join('/') || path));
    printCase(`${commit} ${subject.slice(0, 60)}`, {
      ...played,
      detail: `${played.detail}. Written in place: ${[...places].slice(0, 6).join(', ') || 'nothing'}`,
    });
    if (played.result !== 'invalid') results.push(played);
  }
  gitIn(root, 'reset', '-q', '--hard', tip);
  printTally('Bug fixes', results);
}
