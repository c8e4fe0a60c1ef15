// The commands that show how a run stands, and let a person be its master.

import { type Command, Option } from 'commander';
import { showPath } from '../../learn/model/paths.ts';
import type { Problem } from '../../learn/model/run.ts';
import { describeProblem } from '../../learn/model/run.ts';
import { listRuns } from '../../learn/queue/store/locate.ts';
import type { Status } from '../../learn/queue/work/status.ts';
import { learnStatus, listReviews, reviewWork } from '../../learn/tools/work.ts';
import { UsageError } from '../../platform/errors.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { findProject } from '../../platform/project.ts';
import { plural } from '../../platform/text.ts';
import type { Blocks } from '../../view/blocks.ts';
import { type Inline, prose } from '../../view/inline.ts';
import { runTool } from '../context.ts';
import { print, printJson } from '../output.ts';
import { show } from '../show.ts';
import { RUN_FLAG } from './run.ts';

function problemLine(problem: Problem): Inline {
  return [{ text: problem.kind, tone: 'bad' }, '  ', describeProblem(problem)];
}

function statusBlocks(status: Status): Blocks {
  const { root, mode, claimed, parked, complete, problems, problemCount } = status;
  const rows = (['files', 'folders'] as const).flatMap((name) => {
    const { open, provisional, accepted, stale } = status[name];
    return open + provisional + accepted + stale > 0 ? [[name, open, provisional, accepted, stale]] : [];
  });
  const more = problemCount - problems.length;
  const notes = [claimed > 0 && ` ${claimed} claimed by workers.`, parked > 0 && ` ${parked} parked for a person.`];
  return [
    { paragraph: [{ strong: root }, ` (${mode})`] },
    { table: ['', 'Open [ ]', 'Submitted [_]', 'Accepted [x]', 'Stale'], rows },
    { list: [...problems.map(problemLine), more > 0 && `and ${plural(more, 'more problem')}`] },
    ...(status.summary ?? []).map((paragraph) => ({ paragraph: prose(paragraph) })),
    complete ? { paragraph: 'Complete.', tone: 'good' } : { paragraph: ['Not complete.', notes], tone: 'warn' },
  ];
}

/** With several runs, a check covers them all, so that CI misses none. */
async function status({ run, check, json }: { run?: string; check?: boolean; json?: boolean }): Promise<void> {
  const chosen = await runTool(learnStatus, { run });
  const others = run === undefined ? listRuns(findProject(process.cwd())).filter(({ id }) => id !== chosen.run) : [];
  const otherRuns: Status[] = [];
  for (const { id } of others) otherRuns.push(await runTool(learnStatus, { run: id }));
  if (check && [chosen, ...otherRuns].some(({ complete }) => !complete)) process.exitCode = 1;
  if (json) return printJson({ ...chosen, otherRuns });
  show([chosen, ...otherRuns].flatMap(statusBlocks));
}

interface ReviewFlags {
  run?: string;
  accept?: boolean;
  reject?: string;
  json?: boolean;
}

async function showWaiting(sources: string[], { run, json }: ReviewFlags): Promise<void> {
  const queue = await runTool(listReviews, { run, sourceIds: sources.length > 0 ? sources : undefined, limit: 100 });
  const { items, waiting } = queue;
  if (json) return printJson(queue);
  if (items.length === 0) return print('Nothing waits for a review.');
  const rows = items.map(({ source_path, artifacts, edited }) => [
    showPath(source_path),
    artifacts.map(showPath).join(', ') + (edited ? " (a person's edit)" : ''),
  ]);
  const advice = `${waiting} at [_]. Decide with \`${stoaCommand('learn review <source...> --accept')}\`, or --reject <reason>.`;
  show([
    { table: ['Source', 'Artifact'], rows },
    { paragraph: prose(advice), tone: 'muted' },
  ]);
}

async function review(sources: string[], flags: ReviewFlags): Promise<void> {
  const { run, accept = false, reject: reason } = flags;
  if (!accept && reason === undefined) return showWaiting(sources, flags);
  if (sources.length === 0)
    throw new UsageError(`Name the sources to decide. \`${stoaCommand('learn review')}\` lists those that wait.`);
  const results = [];
  for (const sourceId of sources) {
    const reviewed = await runTool(reviewWork, { run, sourceId, accept, reason });
    results.push({ source: sourceId, ...reviewed });
    if (reviewed.problems.length > 0) process.exitCode = 1;
    if (flags.json) continue;
    print(`${reviewed.mark} ${showPath(sourceId)}${reviewed.parked ? ' (parked for a person)' : ''}`);
    if (reviewed.problems.length > 0) show([{ list: reviewed.problems.map(problemLine) }]);
  }
  if (flags.json) printJson(results);
}

export function registerStatus(learn: Command): void {
  learn
    .command('status')
    .description('count the marks, and check the record against the sources as they are now')
    .option('--run <id>', "a run's id or root (default: all)")
    .option('--check', 'exit 1 if anything is open, stale or wrong')
    .option('--json', 'print JSON')
    .action(status);
  learn
    .command('review')
    .description('list the work that waits for the master, or decide it yourself; the validators still apply')
    .argument('[source...]', "paths from the project's root, or ids")
    .addOption(new Option('--accept', 'accept them; exits 1 if the validators refuse one').conflicts('reject'))
    .option('--reject <reason>', 'send them back to the workers')
    .option(...RUN_FLAG)
    .option('--json', 'print JSON')
    .action(review);
}
