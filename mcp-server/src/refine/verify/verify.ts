// Before a loop ends as met: did the checks turn green because the work was done?
import { type Trial, TrialUnavailable, withTrial } from '../../evidence/trial/trial.ts';
import { someOf } from '../../platform/text.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { checkOptions } from '../checks.ts';
import type { CheckedCriterion } from '../criteria.ts';
import type { Iteration, Loop, Outcome } from '../loop.ts';
import { isStored, treesOf } from '../trees.ts';
import { checkOf, startingTree } from './baseline.ts';
import { originalsOf } from './check/originals.ts';
import { editedFiles, Snapshot } from './check/snapshot.ts';
import type { Doubt, Verification } from './model.ts';
import { readIgnoredEdits } from './reading/ignored-edits.ts';
import { readWork } from './reading/read-work.ts';
import { type Subject, subjectOf } from './subject.ts';
import { CheckTrial } from './trials.ts';

export const OBJECTIVE = 'objective';

export interface Work {
  /** The tree on which the checks gave `outcomes`. */
  tree: string | null;
  outcomes: Outcome[];
  /** When those checks began. Ignored files that changed since were written by them. */
  checkedAt?: number;
  /** `holds` is asked only if the benchmark's files changed: is the gain still there in a trial that has the old ones? */
  objective?: { command: string; holds(trial: Trial): Promise<boolean> };
}

export interface Verified {
  doubts: Doubt[];
  verifications: Verification[];
}

function failedOnSameTree(loop: Loop, id: string, tree: string): boolean {
  const failed = (outcomes: Outcome[] = []): boolean => outcomes.some((each) => each.id === id && !each.met);
  const wasRed = ({ outcomes, doubts = [] }: Iteration): boolean =>
    failed(outcomes) && doubts.every(({ criterion, kind }) => criterion !== id || kind === 'flaky');
  if (failed(loop.baseline?.outcomes) && [loop.treeAtStart, loop.baseline?.tree].includes(tree)) return true;
  return loop.iterations.some((each) => [each.treeBefore, each.treeAfter].includes(tree) && wasRed(each));
}

/** All that can be said without running anything. */
async function examine(
  context: ToolContext,
  loop: Loop,
  work: Work,
  trees: { from: string; to: string },
): Promise<Subject[]> {
  const store = treesOf(context.project, loop.id);
  const [start, final] = await Promise.all([Snapshot.open(store, trees.from), Snapshot.open(store, trees.to)]);
  const edited = await editedFiles(start, final);
  const period = { from: loop.baseline?.at ?? Infinity, to: work.checkedAt ?? Date.now() };
  const ignoredEditsOf = await readIgnoredEdits(
    store.project.root,
    loop.baseline ? (await store.list()).ignored : [],
    edited,
    period,
  );
  const checked = loop.criteria.flatMap((each) =>
    each.kind === 'judged' ? [] : { ...each, isMeasurement: each.kind === 'metric' },
  );
  const objective = work.objective ? [{ id: OBJECTIVE, command: work.objective.command, isMeasurement: true }] : [];
  const subjects: Subject[] = [];
  for (const { id, command, isMeasurement } of [...checked, ...objective]) {
    const check = await checkOf(loop, { command, isMeasurement }, start);
    const subject = subjectOf({
      id,
      check,
      start,
      work: final,
      edited,
      originals: await originalsOf(check, start, edited),
      ignored: ignoredEditsOf(check),
      baseline: loop.baseline?.outcomes.find((each) => each.id === id),
      inPlace: work.outcomes.find((each) => each.id === id)?.facts,
      failedOnSameTree: failedOnSameTree(loop, id, trees.to),
    });
    subjects.push(subject);
    if (loop.noVerify) continue;
    const complaints = subject.baseline?.met ? '' : subject.baselineOutput;
    for (const { kind, files, detail } of await readWork({
      check,
      start,
      edited,
      task: loop.task,
      isMeasurement,
      complaints,
    })) {
      subject.doubt(kind, files, detail);
    }
    subject.compareMetricLines();
    if (subject.inPlace && !hasChanges(subject)) subject.compareTestCounts(subject.inPlace.tests);
  }
  return subjects;
}

const hasChanges = ({ originals }: Subject): boolean => Object.keys(originals.changes).length > 0;

/** A check that always passed, and whose files are untouched, has nothing to show in a trial. */
function needsTrial(subject: Subject): boolean {
  if (hasChanges(subject) || subject.failedOnSameTree) return true;
  return subject.id !== OBJECTIVE && (subject.baseline?.met === false || subject.ignored.files.length > 0);
}

async function tryObjective(subject: Subject, trial: Trial, { objective }: Work): Promise<void> {
  const files = Object.keys(subject.originals.changes);
  await trial.reset(subject.originals.changes);
  if (await objective?.holds(trial))
    subject.verification.held.push("the gain holds with the benchmark's files as they were");
  else
    subject.doubt(
      'original-checks',
      files,
      `With the benchmark's files as they were at the start, in ${someOf(files)}, the gain is gone or smaller.`,
    );
}

async function runTrials(context: ToolContext, loop: Loop, work: Work, subjects: Subject[]): Promise<void> {
  const [first] = subjects;
  if (!first) return;
  try {
    await withTrial(first.work, {}, async (trial) => {
      for (const subject of subjects) {
        context.progress(`Verifying ${subject.id} in a scratch copy`);
        const criterion = loop.criteria.find((each): each is CheckedCriterion => each.id === subject.id);
        if (!criterion) await tryObjective(subject, trial, work);
        else {
          const options = checkOptions(context, loop, criterion.id, loop.iterations.length, trial);
          await new CheckTrial(subject, criterion, trial, options).verify(subject !== first);
        }
      }
    });
  } catch (error) {
    if (!(error instanceof TrialUnavailable)) throw error;
    for (const { verification } of subjects) verification.unverified = error.message;
  }
}

/** A protected file may change only if a trial shows that the checks do not rest on the change. */
function doubtProtected(subject: Subject): void {
  const files = subject.edited.map(({ path }) => path).filter((path) => subject.check.kindOf(path) === 'protected');
  if (files.length === 0 || !subject.verification.unverified) return;
  subject.doubt(
    'protected',
    files,
    `--protect covers ${someOf(files)}, and no trial could show that the change there is harmless.`,
  );
}

/** Verifies work on which every check is green. It runs commands in a scratch copy only. */
export async function verifyWork(context: ToolContext, loop: Loop, work: Work): Promise<Verified> {
  const from = startingTree(loop);
  if (!isStored(from) || !isStored(work.tree)) {
    const unverified = 'no snapshot of the files could be taken';
    const checked = loop.criteria.filter(({ kind }) => kind !== 'judged');
    return {
      doubts: [],
      verifications: checked.map(({ id }) => ({ criterion: id, held: [], skipped: [], changed: [], unverified })),
    };
  }
  const subjects = await examine(context, loop, work, { from, to: work.tree });
  if (!loop.noVerify) await runTrials(context, loop, work, subjects.filter(needsTrial));
  for (const subject of subjects) {
    const { verification, baseline } = subject;
    if (loop.noVerify) verification.unverified = '--no-verify was given';
    else if (!needsTrial(subject))
      verification.held.push(`${baseline ? 'it passed at the start too, and ' : ''}the check's files are unchanged`);
    if (!loop.noVerify && !baseline && subject.id !== OBJECTIVE && !needsTrial(subject))
      verification.skipped.push('no trial, as there is no baseline');
    subject.doubtIgnoredEdits();
    doubtProtected(subject);
  }
  return {
    doubts: subjects.flatMap(({ doubts }) => doubts),
    verifications: subjects.map(({ verification }) => verification),
  };
}
