// `stoa audit survey`, reachability included, beside its peers on real repositories, and its growth on generated code.
//   npm run bench -- survey --typescript PATH --python PATH [--vulture PATH] [--rounds N]
import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { pluginRoot } from '../mcp-server/src/platform/plugin-root.ts';
import {
  benchEnv,
  type CommandLine,
  inTurns,
  option,
  report,
  scale,
  scratchFolder,
  timed,
  timedStoa,
} from './measure.ts';
import { gitIn, writeFiles } from './repository.ts';

const MANY_FILES = Math.round(10_000 * scale);
const ROUNDS = Number(option('rounds') ?? 3);
const FUNCTIONS_PER_FILE = 8;
const PEERS = option('peers') ?? join(pluginRoot(), 'bench', 'node_modules');

interface Peer {
  name: string;
  command: CommandLine;
  atMost: number;
  /** Its command with its own cache in use, if it has one. */
  again?: CommandLine;
}

function sourceOf(file: number, imported: number[]): string {
  const steps = Array.from({ length: FUNCTIONS_PER_FILE }, (_, index) => `step${file}x${index}`);
  const imports = imported.map((other) => `import { run${other} } from '../part${other % 40}/file${other}.js';\n`);
  const functions = steps.map(
    (name, index) => `
/** Applies one rule to an order, and says in its notes what the rule changed. */
function ${name}(order: Order, limit = ${index}): Order {
  if (order.total > limit) {
    const notes = order.notes.filter((note) => note !== 'waiting for approval');
    return { total: order.total - limit, notes };
  }
  return order;
}
`,
  );
  const calls = [...steps, ...imported.map((other) => `run${other}`)].map((name) => `  ${name}(order);\n`);
  return `${imports.join('')}
interface Order {
  total: number;
  notes: string[];
}
${functions.join('')}
export function run${file}(order: Order): void {
${calls.join('')}}
`;
}

function projectOf(files: [path: string, text: string][]): string {
  const root = scratchFolder();
  writeFiles(root, Object.fromEntries(files));
  gitIn(root, 'init', '-q');
  return root;
}

/** A tree of imports under file 0. */
function manyFiles(count: number): string {
  const files = Array.from({ length: count }, (_, file): [string, string] => {
    const imported = [2 * file + 1, 2 * file + 2].filter((other) => other < count);
    return [`src/part${file % 40}/file${file}.ts`, sourceOf(file, imported)];
  });
  return projectOf([['package.json', '{"bin": "src/part0/file0.ts"}'], ...files]);
}

function survey(cwd: string, state = scratchFolder()): ReturnType<typeof timedStoa> {
  return timedStoa(['audit', 'survey', '--json'], { cwd, env: { ...benchEnv, XDG_STATE_HOME: state } });
}

const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;

async function compare(repository: string, extension: string, peers: Peer[]): Promise<void> {
  const [cwd, state] = [scratchFolder(), scratchFolder()];
  cpSync(repository, cwd, { recursive: true, verbatimSymlinks: true });
  const { counts, reachable_files } = JSON.parse(survey(cwd, state).stdout).reachability;
  const edited = join(
    cwd,
    reachable_files.find((file: string) => file.endsWith(extension)),
  );
  const run = (command: CommandLine): number => {
    // The peers exit with 1 or 3 when they find something. knip adds 2 for a settings file that needs packages.
    const { ms, stdout } = timed(command, { cwd }, [0, 1, 2, 3]);
    if (stdout === '') throw new Error(`${command.join(' ')} gave no report.`);
    return ms;
  };
  const afterEdit = (measure: () => number) => (): number => {
    appendFileSync(edited, '\n');
    return measure();
  };
  const measurements: Record<string, () => number> = { cold: () => survey(cwd).ms };
  if (peers.some(({ again }) => again)) measurements.again = afterEdit(() => survey(cwd, state).ms);
  for (const { name, command, again } of peers) {
    measurements[name] = () => run(command);
    if (again) measurements[`${name} again`] = afterEdit(() => run(again));
  }
  const ms = await inTurns(ROUNDS, measurements);
  const ratio = (what: string, own = Number.NaN, peer = Number.NaN, atMost = 1): void =>
    report(what, own / peer, { atMost, detail: `${seconds(own)} and ${seconds(peer)}` });
  console.log(`${repository}: ${counts.reachable_files} reachable files`);
  for (const { name, atMost, again } of peers) {
    ratio(`from cold, against ${name}`, ms.cold, ms[name], atMost);
    if (again) ratio(`with one file changed, against ${name}'s second run`, ms.again, ms[`${name} again`]);
  }
}

const [typescript, python, vulture = 'vulture'] = ['typescript', 'python', 'vulture'].map(option);
if (typescript) {
  const knip: CommandLine = [process.execPath, join(PEERS, 'knip', 'bin', 'knip.js'), '--reporter', 'json'];
  const fallow: CommandLine = [
    process.execPath,
    join(PEERS, 'fallow', 'bin', 'fallow'),
    'dead-code',
    '--format',
    'json',
  ];
  await compare(typescript, '.ts', [
    { name: 'knip', command: knip, atMost: 0.8 },
    { name: 'fallow', command: [...fallow, '--no-cache'], again: fallow, atMost: 2 },
  ]);
} else console.log('No --typescript checkout was given, so knip and fallow were not run.');

if (!python) console.log('No --python checkout was given, so vulture was not run.');
else if (spawnSync(vulture, ['--version']).status !== 0) console.log(`${vulture} did not run. Give --vulture PATH.`);
else await compare(python, '.py', [{ name: 'vulture', command: [vulture, '.'], atMost: 1 }]);

const [quarter, whole] = [survey(manyFiles(MANY_FILES / 4)), survey(manyFiles(MANY_FILES))];
const files = MANY_FILES.toLocaleString('en-US');
report(`peak memory for ${files} generated files`, whole.peakMb, { unit: ' MB', atMost: 1024 * Math.max(1, scale) });
report('time for four times the files', whole.ms / quarter.ms, { atMost: 4.4, detail: seconds(whole.ms) });
