// Looks at the work as it stands: snapshots it, runs every check, and works out what was changed.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Trees } from '../evidence/trees/trees.ts';
import { Refusal } from '../platform/errors.ts';
import { relativeTo } from '../platform/paths.ts';
import { workflowDir } from '../workflow/record.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { runCheck } from './checks.ts';
import { readRefineConfig } from './config.ts';
import type { CheckedCriterion } from './criteria.ts';
import type { Iteration, Loop, Outcome } from './loop.ts';
import { findTampering } from './tamper.ts';
import { captureTree, isStored, treesOf } from './trees.ts';
import { type Edits, findWeakenedTests } from './weakened-tests.ts';

export type Evaluation = Pick<Iteration, 'treeBefore' | 'treeAfter' | 'outcomes' | 'filesChanged' | 'tampering'>;

const MAX_WARNINGS = 5;
const OUTPUT_ROOM = { each: 4000, all: 12_000 };

async function runChecks(context: ToolContext, loop: Loop, checks: CheckedCriterion[]): Promise<Outcome[]> {
  const { project, signal } = context;
  if (!existsSync(loop.cwd))
    throw new Refusal(`${loop.cwd}, where the checks run, is gone. Bring it back, or /stoa:cancel.`);
  const config = readRefineConfig(project.root);
  const room = Math.min(OUTPUT_ROOM.each, OUTPUT_ROOM.all / checks.length);
  const outcomes: Outcome[] = [];
  for (const criterion of checks) {
    context.progress(`Checking ${criterion.id}: ${criterion.command}`, outcomes.length, checks.length);
    const log = join(workflowDir(project, loop.id), 'checks', `${loop.iterations.length}-${criterion.id}.log`);
    outcomes.push(await runCheck(criterion, { ...config, cwd: loop.cwd, log, room, signal }));
  }
  return outcomes;
}

async function editsBetween(snapshots: Trees, before: string, after: string): Promise<Edits> {
  return {
    changes: await snapshots.changes(before, after),
    read: async (side, path) => (await snapshots.read({ before, after }[side], [path])).get(path)?.toString() ?? '',
  };
}

/** Also compares with the start: a test skipped in one iteration may be why the check passes in a later one. */
async function tamperingFor(
  context: ToolContext,
  loop: Loop,
  turnedMet: CheckedCriterion[],
  after: string,
): Promise<string[]> {
  const snapshots = treesOf(context.project, loop.id);
  const folder = relativeTo(context.project.root, loop.cwd);
  const notices = new Set<string>();
  const earlier = turnedMet.length > 0 ? [loop.iterations.at(-1)?.treeAfter, loop.treeAtStart] : [];
  for (const before of new Set(earlier.filter(isStored))) {
    const edits = await editsBetween(snapshots, before, after);
    for (const { id, command } of turnedMet) {
      for (const notice of await findTampering(command, folder, edits)) notices.add(`${id}: ${notice}`);
    }
  }
  return [...notices];
}

/** Said while a check still fails, when undoing the edit is cheap; the report names only what made one pass. */
async function warnOfWeakenedTests(edits: Edits, warnings: Set<string>): Promise<void> {
  const notices = await findWeakenedTests(edits);
  for (const notice of notices.slice(0, MAX_WARNINGS))
    warnings.add(`${notice}. If a check passes while that stands, the report will say so.`);
}

export async function evaluate(
  context: ToolContext,
  loop: Loop,
  judged: Outcome[],
  warnings: Set<string>,
): Promise<Evaluation> {
  const { project } = context;
  const checks = loop.criteria.filter((criterion) => criterion.kind !== 'judged');
  const previous = loop.iterations.at(-1);
  const treeBefore = await captureTree(project, loop.id, warnings);
  const all = [...(await runChecks(context, loop, checks)), ...judged];
  const treeAfter = checks.length > 0 ? await captureTree(project, loop.id, warnings) : treeBefore;
  const outcomes = loop.criteria.flatMap(({ id }) => all.find((outcome) => outcome.id === id) ?? []);

  const isMet = (among: Outcome[] | undefined, id: string): boolean =>
    !!among?.some((each) => each.id === id && each.met);
  const turnedMet = checks.filter(({ id }) => isMet(outcomes, id) && !isMet(previous?.outcomes, id));
  const since = previous ? previous.treeAfter : loop.treeAtStart;
  const stored = isStored(treeBefore);
  const edits = stored && isStored(since) ? await editsBetween(treesOf(project, loop.id), since, treeBefore) : null;
  if (edits && turnedMet.length === 0 && checks.some(({ id }) => !isMet(outcomes, id)))
    await warnOfWeakenedTests(edits, warnings);
  return {
    treeBefore,
    treeAfter,
    outcomes,
    filesChanged: (edits?.changes ?? []).flatMap(({ path, from }) => (from ? [from, path] : path)),
    tampering: stored ? await tamperingFor(context, loop, turnedMet, treeBefore) : [],
  };
}
