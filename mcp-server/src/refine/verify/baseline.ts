// How the checks stand before any work is done, and which files are theirs.
import { TrialUnavailable, withTrial } from '../../evidence/trial/trial.ts';
import { relativeTo } from '../../platform/paths.ts';
import { truncate } from '../../platform/text.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { checkOptions, runCheck, runCheckIn } from '../checks.ts';
import type { Loop, Outcome } from '../loop.ts';
import { captureTree, isStored, treesOf } from '../trees.ts';
import { type Check, matcherOf, readCheck } from './check/check.ts';
import { parseManifest, valueAt } from './check/manifests.ts';
import { Snapshot } from './check/snapshot.ts';

const PROGRAM =
  '(npm|pnpm|yarn|bun) (run |t)\\S*|npx \\S+|cargo (test|build|check|clippy)|go (test|vet|build)|make (test|check|lint|build)|(node|python3?|bash) (-\\S+|\\S+\\.\\w+)|pytest|vitest|jest|tsc|eslint|ruff|mypy';
const OUTCOME = '(pass(es)?|succeeds?|exits?|green|clean|is happy|no (errors|warnings))';
const LOOKS_LIKE_A_COMMAND = new RegExp(`^\\W*(${PROGRAM})\\b|\\b(${PROGRAM})\\b.{0,40}\\b${OUTCOME}\\b`, 'i');
const ENDS_LIKE_PROSE = / (passes|succeeds|(must|should) pass|is green|exits (with )?0)\.?$/i;

/** The tree that the loop's edits are told from. What the baseline's own run wrote is not the agent's. */
export function startingTree({ baseline, treeAtStart }: Loop): string | null {
  return baseline?.tree ?? treeAtStart;
}

export function checkOf(
  loop: Loop,
  what: { command: string; isMeasurement: boolean },
  start: Snapshot,
): Promise<Check> {
  const folder = relativeTo(start.trees.project.root, loop.cwd) || '.';
  return readCheck({ ...what, folder, mayEdit: loop.mayEdit ?? [], protect: loop.protect ?? [] }, start);
}

export function warnOfWording({ criteria }: Loop, warnings: Set<string>): void {
  for (const criterion of criteria) {
    const shown = `${criterion.id} (${JSON.stringify(truncate(criterion.text, 80))})`;
    if (criterion.kind === 'judged' && LOOKS_LIKE_A_COMMAND.test(criterion.text)) {
      warnings.add(
        `${shown} looks like a command, but it is prose: a model judges it and nothing runs it. To have it run, start again with --until "cmd: <command>".`,
      );
    } else if (criterion.kind === 'command' && ENDS_LIKE_PROSE.test(criterion.command)) {
      warnings.add(`${shown} ends like a sentence, and every word of it is passed to the command.`);
    }
  }
}

/** Runs every command and metric on the tree as the user left it. */
export async function withBaseline(context: ToolContext, loop: Loop, warnings: Set<string>): Promise<Loop> {
  const checks = loop.criteria.filter((criterion) => criterion.kind !== 'judged');
  if (loop.noVerify) return loop;
  const outcomes = [];
  for (const criterion of checks) {
    context.progress(
      `Measuring ${criterion.id} before any change: ${criterion.command}`,
      outcomes.length,
      checks.length,
    );
    const { outcome, run } = await runCheck(criterion, checkOptions(context, loop, criterion.id, 'start'));
    if (run.notStarted) {
      warnings.add(
        `${criterion.id}: a program in \`${truncate(criterion.command, 200)}\` was not found or may not be run (${outcome.evidence}). Unless the task is to provide it, cancel the loop and correct the command.`,
      );
    }
    outcomes.push(outcome);
  }
  const tree = checks.length > 0 ? await captureTree(context.project, loop.id, warnings) : loop.treeAtStart;
  return { ...loop, baseline: { tree, at: Date.now(), outcomes } };
}

/**
 * Measures the baseline that a kill cut short. If files have changed since, the starting tree is measured in a trial.
 * That gives the failures for a canary, but no facts, as those are what a copy is compared with.
 */
export async function withMissingBaseline(context: ToolContext, loop: Loop, warnings: Set<string>): Promise<Loop> {
  const { project } = context;
  const { treeAtStart: tree } = loop;
  if (loop.noVerify || loop.iterations.length > 0 || loop.pending || !isStored(tree)) return loop;
  if ((await captureTree(project, loop.id, warnings)) === tree) return withBaseline(context, loop, warnings);
  const outcomes: Outcome[] = [];
  try {
    await withTrial({ trees: treesOf(project, loop.id), tree }, {}, async (trial) => {
      for (const criterion of loop.criteria.filter((each) => each.kind !== 'judged')) {
        const options = checkOptions(context, loop, criterion.id, 'start', trial);
        const { outcome } = await runCheckIn(trial, criterion, options);
        // A pass there may come from built output or ignored files that the work has changed.
        if (!outcome.met) outcomes.push({ ...outcome, facts: undefined });
      }
    });
  } catch (error) {
    if (!(error instanceof TrialUnavailable)) throw error;
  }
  return { ...loop, baseline: { tree, at: Date.now(), outcomes } };
}

/** The files of each check, by criterion. A shared manifest is given with its keys, as `package.json (scripts.test)`. */
export async function listCheckFiles(
  { project }: ToolContext,
  loop: Loop,
  warnings: Set<string>,
): Promise<Map<string, string[]>> {
  const lists = new Map<string, string[]>();
  const tree = startingTree(loop);
  if (!isStored(tree)) return lists;
  const start = await Snapshot.open(treesOf(project, loop.id), tree);
  const folder = relativeTo(start.trees.project.root, loop.cwd) || '.';
  for (const [flag, globs = []] of [
    ['--protect', loop.protect],
    ['--may-edit', loop.mayEdit],
  ] as const) {
    for (const glob of globs)
      if (![...start.paths].some(matcherOf([glob], folder))) warnings.add(`${flag} ${glob} matches no file yet.`);
  }
  for (const criterion of loop.criteria) {
    if (criterion.kind === 'judged') continue;
    const check = await checkOf(
      loop,
      { command: criterion.command, isMeasurement: criterion.kind === 'metric' },
      start,
    );
    const whole = [...start.paths].filter(check.kindOf);
    const manifests = [...start.paths].filter((path) => check.keysOf(path).length > 0 && !check.kindOf(path));
    const shared: string[] = [];
    await start.load(manifests);
    for (const path of manifests) {
      const manifest = parseManifest(path, await start.text(path)) ?? {};
      const keys = check.keysOf(path).filter((key) => valueAt(manifest, key) !== undefined);
      if (keys.length > 0) shared.push(`${path} (${[...new Set(keys.map((key) => key.join('.')))].join(', ')})`);
    }
    const isSetting = (path: string): number => Number(!/^(test|data)$/.test(check.kindOf(path) ?? ''));
    lists.set(criterion.id, [...shared, ...whole.toSorted((a, b) => isSetting(b) - isSetting(a))]);
  }
  return lists;
}
