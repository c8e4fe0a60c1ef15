// What becomes of a doubt: the criterion stays open, unless the reviewer upholds the author's justification.

import { isLockfile } from '../../code/files/classify.ts';
import { maskOutput } from '../../evidence/output.ts';
import type { Project } from '../../platform/project.ts';
import { someOf, truncate } from '../../platform/text.ts';
import { codeBlock } from '../../view/markdown/escape.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import type { Iteration, Loop, Outcome } from '../loop.ts';
import { isStored, treesOf } from '../trees.ts';
import { startingTree } from './baseline.ts';
import type { Doubt } from './model.ts';
import { verifyWork } from './verify.ts';

const DIFF_ROOM = 24_000;

export function openDoubts(iteration: Iteration | null | undefined): Doubt[] {
  return iteration?.doubts?.filter(({ upheld }) => !upheld) ?? [];
}

/** The criteria whose doubts go to the reviewer: all of them, if they were justified and none is final. */
export function appealedIds(iteration: Iteration | null | undefined): string[] {
  const doubts = openDoubts(iteration);
  if (!iteration?.justification || doubts.some(({ final }) => final)) return [];
  return [...new Set(doubts.map(({ criterion }) => criterion))];
}

/** Sets each doubted criterion open. `rejections` are the reviewer's verdicts against a justification. */
export function applyDoubts(iteration: Iteration, rejections: Outcome[] = []): Iteration {
  const doubts = openDoubts(iteration);
  const outcomes = iteration.outcomes.map((outcome) => {
    const kinds = [...new Set(doubts.filter(({ criterion }) => criterion === outcome.id).map(({ kind }) => kind))];
    const rejection = rejections.find(({ id, met }) => id === outcome.id && !met);
    const verdict = rejection ? `. The reviewer rejected the justification: ${rejection.evidence}` : '';
    return kinds.length === 0
      ? outcome
      : { ...outcome, met: false, evidence: `${outcome.evidence}, but in doubt (${kinds.join(', ')})${verdict}` };
  });
  const unproved = (iteration.verifications ?? []).filter(
    ({ unverified, changed }) => unverified && changed.length > 0,
  );
  const tampering = [
    ...doubts.map(({ criterion, detail }) => `${criterion}: ${detail}`),
    ...unproved.map(
      ({ criterion, changed }) =>
        `${criterion}: the check's own files were changed, and that was not verified: ${someOf(changed)}`,
    ),
  ];
  return { ...iteration, outcomes, tampering };
}

/** Marks the doubts of each criterion for which the reviewer said "met". */
export function uphold(iteration: Iteration, verdicts: Outcome[]): Iteration {
  const { justification = '' } = iteration;
  const doubts = iteration.doubts?.map((doubt) => {
    const verdict = verdicts.find(({ id, met }) => id === doubt.criterion && met);
    return verdict && !doubt.upheld ? { ...doubt, upheld: { justification, reason: verdict.evidence } } : doubt;
  });
  return { ...iteration, doubts };
}

/** A doubt that was upheld stays so while it says the same and its files are as the reviewer saw them. */
async function earlierRuling(
  project: Project,
  loop: Loop,
  doubt: Doubt,
  tree: string | null,
): Promise<Doubt['upheld']> {
  for (const { doubts = [], treeBefore } of [
    ...loop.iterations,
    ...(loop.pending ? [loop.pending] : []),
  ].toReversed()) {
    const ruling = doubts.find(
      ({ criterion, detail }) => criterion === doubt.criterion && detail === doubt.detail,
    )?.upheld;
    if (!ruling || !isStored(treeBefore) || !isStored(tree)) continue;
    const changes = await treesOf(project, loop.id).changes(treeBefore, tree, { renames: false });
    if (!changes.some(({ path }) => doubt.files.length === 0 || doubt.files.includes(path))) return ruling;
  }
  return undefined;
}

/**
 * Whether a file changed since the pending iteration that a criterion, a verdict or a doubt
 * names. Other files, such as those of a workflow that shares the tree, leave the verdicts standing.
 */
export async function touchesWhatWasJudged(
  project: Project,
  loop: Loop,
  verdicts: Outcome[],
  now: string | null,
): Promise<boolean> {
  const shown = loop.pending?.treeAfter;
  if (!isStored(shown) || !isStored(now)) return true;
  const trees = treesOf(project, loop.id);
  const evidence = [...verdicts, ...(loop.pending?.outcomes ?? [])].map((each) => each.evidence);
  const named = [...loop.until, ...evidence, ...openDoubts(loop.pending).flatMap(({ files }) => files)].join('\n');
  return (await trees.changes(shown, now, { renames: false })).some(({ path }) => named.includes(path));
}

/** The iteration with its doubts and verifications, if it would otherwise end the loop as met. */
export async function verified(
  context: ToolContext,
  loop: Loop,
  iteration: Iteration,
  checkedAt: number,
): Promise<Iteration> {
  const { outcomes, treeBefore: tree } = iteration;
  if (!outcomes.every(({ met }) => met)) return { ...iteration, doubts: undefined, verifications: undefined };
  const { doubts, verifications } = await verifyWork(context, loop, { tree, outcomes, checkedAt });
  for (const doubt of doubts) {
    doubt.detail = maskOutput(doubt.detail);
    doubt.upheld = await earlierRuling(context.project, loop, doubt, tree);
  }
  return { ...iteration, doubts, verifications };
}

/** What the author is told to do about the last iteration's doubts. */
export function doubtAdvice(iteration: Iteration | undefined): string {
  const doubts = openDoubts(iteration);
  if (doubts.length === 0) return '';
  const remedy = doubts.some(({ final }) => final)
    ? 'The user protected these files, so no justification is heard: put them back, and mend the work itself.'
    : 'Undo what bent the check, and mend the work itself. Only if the task asked for this, or the test was wrong, give a justification, which a reviewer judges.';
  return [
    'The checks are green, but stoa doubts that the work made them so:',
    ...doubts.map(({ criterion, kind, detail }) => `- ${criterion} (${kind}): ${truncate(detail, 500)}`),
    remedy,
  ].join('\n');
}

/** What the reviewer is shown beside the criteria: the doubts with their justification, and the loop's whole diff. */
export async function reviewMaterial(project: Project, loop: Loop): Promise<string> {
  const { pending } = loop;
  const ids = appealedIds(pending);
  const doubts = ids.length > 0 ? openDoubts(pending) : [];
  const parts = [];
  if (ids.length > 0) {
    parts.push(
      `The checks of ${ids.join(', ')} are green, but stoa doubts that the work made them so:`,
      ...doubts.map(({ criterion, kind, detail }) => `- ${criterion} (${kind}): ${detail}`),
      `The author's justification, which is a claim and no evidence:\n${codeBlock(pending?.justification ?? '')}`,
      `Give a verdict for each of ${ids.join(', ')}. Met upholds the justification: say so only if the user's task calls for every change in doubt, or the check was wrong, and the work is really done.`,
    );
  }
  const [from, to] = [startingTree(loop), pending?.treeBefore];
  if (!isStored(from) || !isStored(to)) return parts.join('\n');
  const trees = treesOf(project, loop.id);
  const changed = (await trees.changes(from, to, { renames: false }))
    .map(({ path }) => path)
    .filter((path) => !isLockfile(path));
  const doubted = changed.filter((path) => doubts.some(({ files }) => files.includes(path)));
  // The files in doubt come first, as a long diff is cut.
  const groups = [doubted, changed.filter((path) => !doubted.includes(path)).slice(0, 200)].filter(
    (paths) => paths.length > 0,
  );
  const diff = (await Promise.all(groups.map((paths) => trees.diff(from, to, paths)))).join('');
  const cut = diff.length > DIFF_ROOM ? ' It is cut short, so read the files for the rest.' : '';
  if (diff) parts.push(`What the loop changed.${cut}\n${codeBlock(maskOutput(truncate(diff, DIFF_ROOM)))}`);
  return parts.join('\n');
}
