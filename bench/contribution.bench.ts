// `stoa audit contribution` against `git blame` run file by file. `--repo PATH` measures a real repository too.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attributeFiles, readSources } from '../mcp-server/src/audit/team/blame/attribution.ts';
import { toLines } from '../mcp-server/src/audit/team/blame/runs.ts';
import { benchEnv, inTurns, option, report, scale, scratchFolder, timed, timedStoa } from './measure.ts';

const FILES = Math.round(1000 * scale);
const COMMITS = Math.round(3000 * scale);
const AGENTS = 6;
const FUNCTIONS_PER_FILE = 12;

let seed = 1;
function below(limit: number): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % limit;
}

const pathOf = (file: number): string => `src/part${file % 40}/file${file}.js`;

/** The files form a tree of imports under file 0. `versions` has the step at which each function last changed. */
function sourceOf(file: number, versions: number[]): string {
  const children = [2 * file + 1, 2 * file + 2].filter((child) => child < FILES);
  const calls = [...children.map((child) => `run${child}`), ...versions.map((_, index) => `step${index}`)];
  return [
    ...children.map((child) => `import { run${child} } from '../../${pathOf(child)}';`),
    ...versions.map(
      (version, index) =>
        `function step${index}(input) {\n  const limit = ${version};\n  if (input.size > limit) return ${file};\n  return input.size * ${version};\n}\n`,
    ),
    `export function run${file}(input) {\n${calls.map((name) => `  ${name}(input);\n`).join('')}}\n`,
  ].join('\n');
}

/** The first third of the commits each add a file; the rest each change three. */
function generateRepository(): string {
  const root = scratchFolder();
  const versions: number[][] = [];
  const change = (file: number, step: number): string => {
    versions[file] ??= Array(FUNCTIONS_PER_FILE).fill(step);
    versions[file][below(FUNCTIONS_PER_FILE)] = step;
    const source = sourceOf(file, versions[file]);
    return `M 644 inline ${pathOf(file)}\ndata ${source.length}\n${source}\n`;
  };
  const stream = Array.from({ length: COMMITS }, (_, step) => {
    const agent = below(AGENTS);
    const files = step < FILES ? [step] : [below(FILES), below(FILES), below(FILES)];
    const header = `commit refs/heads/main\ncommitter Agent ${agent} <${agent}@example.test> ${1.7e9 + step * 60} +0000\ndata 0\n`;
    return header + files.map((file) => change(file, step)).join('');
  });
  timed(['git', 'init', '-q', '-b', 'main'], { cwd: root });
  timed(['git', 'fast-import', '--quiet'], { cwd: root, input: stream.join('') });
  // As a clone would have it: fast-import's own deltas are slow to read, which would flatter the ratio.
  timed(['git', 'repack', '-adfq'], { cwd: root });
  timed(['git', 'reset', '-q', '--hard'], { cwd: root });
  writeFileSync(join(root, 'package.json'), JSON.stringify({ type: 'module', bin: pathOf(0) }));
  return root;
}

/** Holds the writer of each counted line against the commit that plain `git blame` printed for it. */
async function reportAgreement(cwd: string, plain: Map<string, string>): Promise<void> {
  const work = { signal: new AbortController().signal, progress(): void {} };
  const sources = await readSources(cwd, work);
  const files = (await attributeFiles(sources, work)).filter(({ file }) => plain.has(file.path));
  let [total, same] = [0, 0];
  for (const { file, owners } of files) {
    const ours = toLines(owners);
    const theirs = plain.get(file.path)?.match(/(?<=^|\n)[0-9a-f]{40,64}(?= )/g) ?? [];
    total += Math.max(ours.length, theirs.length);
    same += theirs.filter((hash, line) => sources.team.owners.get(hash) === ours[line]).length;
  }
  const detail = `${same} of ${total} lines in ${files.length} files`;
  report('lines with the same writer as in git blame', (100 * same) / total, { unit: '%', detail });
}

async function compare(name: string, cwd: string, pattern: RegExp): Promise<void> {
  const files = timed(['git', 'ls-files', '-z'], { cwd })
    .stdout.split('\0')
    .filter((path) => pattern.test(path));
  const commits = timed(['git', 'rev-list', '--count', 'HEAD'], { cwd }).stdout.trim();
  let env = benchEnv;
  let peakMb = 0;
  const contribution = (): number => {
    const run = timedStoa(['audit', 'contribution', '--json'], { cwd, env });
    peakMb = Math.max(peakMb, run.peakMb);
    return run.ms;
  };
  const blames = new Map<string, string>();
  const blame = (file: string): number => {
    const { ms, stdout } = timed(['git', 'blame', '-w', '-l', '--root', '--', file], { cwd });
    blames.set(file, stdout);
    return ms;
  };
  const ms = await inTurns(
    Number(option('rounds') ?? 1),
    {
      plain: () => files.reduce((total, file) => total + blame(file), 0),
      first() {
        env = { ...benchEnv, XDG_STATE_HOME: scratchFolder() };
        return contribution();
      },
      second: contribution,
    },
    1,
  );
  const seconds = (value: number): string => `${(value / 1000).toFixed(1)} s`;
  console.log(`${name}: ${files.length} files, ${commits} commits; git blame file by file takes ${seconds(ms.plain)}`);
  report('first run, against git blame file by file', ms.plain / ms.first, { atLeast: 1.7, detail: seconds(ms.first) });
  report('second run', ms.plain / ms.second, { atLeast: 10, detail: seconds(ms.second) });
  report('peak memory', peakMb, { unit: ' MB' });
  // The runs above have left their blame there.
  process.env.XDG_STATE_HOME = env.XDG_STATE_HOME;
  await reportAgreement(cwd, blames);
}

await compare('generated', generateRepository(), /\.js$/);
const real = option('repo');
// Only its code is blamed for the baseline, which is less than stoa does.
if (real) await compare(real, real, /\.([cm]?[jt]sx?|py|go|rs|java)$/);
else console.log('No real repository was measured. Give one with --repo PATH.');
