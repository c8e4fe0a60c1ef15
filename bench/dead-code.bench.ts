// Checks the survey's dead code on a real repository: precision by deleting it, and recall by planting some.
//   npm run bench -- dead-code --checkout PATH --check 'npx tsc --noEmit' --check 'npm test' [--library] [--plant N]
// With no --check, only recall is measured.
// The checkout is a git repository with its packages installed. All changes are made in a scratch copy.
import { realpathSync } from 'node:fs';
import { findReachability, loadCodebase } from '../mcp-server/src/code/index.ts';
import { runCommand } from '../mcp-server/src/evidence/command.ts';
import { USER_ALLOWED } from '../mcp-server/src/evidence/permit.ts';
import { breakFiles } from '../mcp-server/src/evidence/trial/control.ts';
import { type Trial, withTrial } from '../mcp-server/src/evidence/trial/trial.ts';
import { groupBy } from '../mcp-server/src/platform/collections.ts';
import { findProject } from '../mcp-server/src/platform/project.ts';
import { plant } from './dead-code/plant.ts';
import { type Finding, removalOf } from './dead-code/remove.ts';
import { option, options, report, scratchFolder } from './measure.ts';

const COMMAND_LIMIT_MS = 20 * 60_000;
const checks = options('check');
const signal = new AbortController().signal;

function nameOf({ file, symbol }: Finding): string {
  return symbol ? `${file}:${symbol.nameLine} ${symbol.name}` : file;
}

/** The end of the output of the first check that fails. */
async function failureIn(trial: Trial): Promise<string | undefined> {
  for (const command of checks) {
    const spec = { command: trial.translate(command), cwd: trial.root, env: trial.env, signal };
    const { exitCode, output } = await runCommand({ ...spec, timeoutMs: COMMAND_LIMIT_MS }, USER_ALLOWED);
    if (exitCode !== 0) return `${command}\n${output.slice(-1500)}`;
  }
  return undefined;
}

/**
 * The findings that cannot be removed. A set that fails is halved. What is left is tried again after each success,
 * since dead code can go only once the dead code that calls it has.
 */
async function findWrong(findings: Finding[], attempt: (removed: Finding[]) => Promise<boolean>): Promise<Finding[]> {
  const removed: Finding[] = [];
  const sift = async (some: Finding[]): Promise<Finding[]> => {
    if (await attempt([...removed, ...some])) {
      removed.push(...some);
      return [];
    }
    const half = some.length >> 1;
    return half === 0 ? some : [...(await sift(some.slice(0, half))), ...(await sift(some.slice(half)))];
  };
  let left = findings;
  for (let before = Infinity; left.length > 0 && left.length < before; left = await sift(left)) before = left.length;
  return left;
}

async function measurePrecision(root: string, trial: Trial): Promise<void> {
  const codebase = await loadCodebase(root);
  const { files, unusedSymbols, entryPoints } = findReachability(codebase);
  const unchanged = await failureIn(trial);
  if (unchanged) throw new Error(`The checks fail before anything is removed: ${unchanged}`);
  await trial.reset(breakFiles([...files].flatMap(([file, { status }]) => (status === 'reachable' ? file : []))));
  if (entryPoints.length === 0 || !(await failureIn(trial))) {
    throw new Error('The checks pass even with the live code broken, so they could not tell a wrong finding.');
  }
  const orphans = [...files].flatMap(([file, { status }]): Finding | [] => (status === 'orphaned' ? { file } : []));
  const findings = [...orphans, ...unusedSymbols.map((symbol) => ({ file: symbol.file, symbol }))];
  const failures = new Map<Finding | undefined, string>();
  const wrong = await findWrong(findings, async (removed) => {
    await trial.reset(await removalOf(codebase, removed));
    const failure = await failureIn(trial);
    if (failure) failures.set(removed.at(-1), failure);
    return !failure;
  });
  for (const finding of wrong) console.log(`Removing ${nameOf(finding)} fails ${failures.get(finding)}\n`);
  const right = findings.length - wrong.length;
  const detail = `${right} of ${findings.length}; ${orphans.length} are files`;
  if (findings.length === 0) console.log('Nothing is called dead.');
  else report('findings that can be deleted', (100 * right) / findings.length, { unit: '%', atLeast: 99, detail });
}

async function measureRecall(root: string, trial: Trial): Promise<void> {
  const settings = { count: Number(option('plant') ?? 10), isLibrary: process.argv.includes('--library') };
  const { planted, texts } = plant(await loadCodebase(root), settings);
  await trial.reset(Object.fromEntries(texts));
  const codebase = await loadCodebase(trial.root);
  const { files, unusedSymbols, keptBecause } = findReachability(codebase);
  const missed = planted.filter(({ kind, file, name }) => {
    const symbol = codebase.outlines.get(file)?.symbols.find((each) => each.name.toLowerCase() === name.toLowerCase());
    const line = symbol?.line ?? 0;
    const isUnused = unusedSymbols.some((each) => each.file === file && each.line <= line && line <= each.endLine);
    if (isUnused || files.get(file)?.status === 'orphaned') return false;
    console.log(`Missed the ${kind} in ${file}: ${(symbol && keptBecause.get(symbol)) ?? files.get(file)?.reason}`);
    return true;
  });
  const counts = [...groupBy(planted, ({ kind }) => kind)].map(
    ([kind, all]) => `${kind}s ${all.filter((each) => !missed.includes(each)).length} of ${all.length}`,
  );
  const share = 100 * (1 - missed.length / planted.length);
  report('planted code that is found', share, { unit: '%', atLeast: 90, detail: counts.join(', ') });
}

const checkout = option('checkout');
if (!checkout) {
  console.log('Not run: it needs --checkout PATH, and a --check COMMAND for its build, type check and tests.');
} else {
  process.env.XDG_STATE_HOME = scratchFolder();
  const project = findProject(realpathSync(checkout));
  await withTrial(project, {}, async (trial) => {
    if (checks.length > 0) await measurePrecision(project.root, trial);
    else console.log('No --check was given, so nothing was deleted and precision is not measured.');
    await measureRecall(project.root, trial);
  });
}
