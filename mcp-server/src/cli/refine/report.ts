// `stoa refine status`, `report` and `diff`.
import { resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { writeAtomic } from '../../platform/files.ts';
import { realPath } from '../../platform/paths.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { printable } from '../../platform/text.ts';
import { objectiveAnswer, shownDoubts } from '../../refine/answer.ts';
import { diffOf } from '../../refine/diff.ts';
import { steeredLoop } from '../../refine/headless/agents.ts';
import type { Loop } from '../../refine/loop.ts';
import { decisionOf } from '../../refine/memory.ts';
import { currentOutcomes, hasGain, medianOf } from '../../refine/objective/standing.ts';
import { pageBlocks } from '../../refine/page.ts';
import { logEntry, renderReport, reportBlocks } from '../../refine/report.ts';
import { latestLoop } from '../../refine/restore.ts';
import { countMet, standingOf } from '../../refine/rules.ts';
import { render } from '../../view/render.ts';
import { describeWorkflow } from '../../workflow/inventory.ts';
import { workflowDir } from '../../workflow/record.ts';
import { note, print, printJson } from '../output.ts';
import { show, showReport } from '../show.ts';
import { type LoopOptions, withLoopContext } from './context.ts';

function iterationJson(loop: Loop, number: number): object {
  const { action, attempt, filesChanged, cost } = loop.iterations[number] ?? {};
  const measured = attempt && {
    value: medianOf(attempt.candidate),
    samples: attempt.candidate,
    gain: attempt.gain,
    reason: attempt.reason,
  };
  return { iteration: number, action, decision: decisionOf(loop, number), ...measured, files: filesChanged, ...cost };
}

export function showLoop(loop: Loop, json: boolean | undefined): void {
  if (!json) {
    showReport(reportBlocks(loop, 'whole'));
    return;
  }
  const outcomes = currentOutcomes(loop);
  const held = loop.objective ? loop.iterations[standingOf(loop).best] : loop.iterations.at(-1);
  const { baseline, best } = objectiveAnswer(loop) ?? {};
  const { gain, interval } = loop.benchmark?.final ?? {};
  printJson({
    id: loop.id,
    task: loop.task,
    status: loop.end?.status ?? 'active',
    iteration: Math.max(0, loop.iterations.length - 1),
    max: loop.max,
    best: standingOf(loop).best,
    criteriaMet: countMet(outcomes),
    criteriaTotal: loop.criteria.length,
    criteria: loop.criteria.map(({ id, kind, text }) => {
      const { met = null, evidence = null } = outcomes.find((outcome) => outcome.id === id) ?? {};
      return { id, kind, text, met, evidence };
    }),
    tampering: loop.iterations.flatMap(({ tampering }) => tampering),
    doubts: shownDoubts(held),
    verifications: held?.verifications ?? [],
    objective: loop.objective && { baseline, best, gain, interval, confirmed: hasGain(loop) },
    branch: loop.worktree?.branch,
    iterations: loop.iterations.map((_iteration, number) => iterationJson(loop, number)),
    report: renderReport(loop, 'whole'),
  });
}

export function status({ json, id }: LoopOptions): Promise<void> {
  return withLoopContext(async (context) => {
    const workflow = latestLoop(context, id);
    showLoop(steeredLoop(context.project, workflow.id), json);
    if (json || workflow.outcome) return;
    print(
      `\n${describeWorkflow(workflow)} is unfinished${workflow.paused ? `, and paused: ${printable(workflow.paused)}` : ''}.`,
    );
    print(
      `If nothing is at work on it, take it up with /stoa:continue or \`${stoaCommand('refine run --continue')}\`,`,
    );
    print(`or end it with \`${stoaCommand('refine cancel')}\`.`);
  });
}

export function report({ json, id, html }: LoopOptions & { html?: string | true }): Promise<void> {
  return withLoopContext(async (context) => {
    const { project } = context;
    const loop = steeredLoop(project, latestLoop(context, id).id);
    if (!html) return showLoop(loop, json);
    const page = render(await pageBlocks(project, loop), 'html');
    if (html === true && !json && !process.stdout.isTTY) return print(page.trimEnd());
    const path = html === true ? resolve(workflowDir(project, loop.id), 'report.html') : realPath(resolve(html));
    writeAtomic(path, page);
    if (json) printJson({ path });
    else print(`Wrote ${path}`);
  });
}

export function diff(wanted: number | undefined, { json, id }: LoopOptions): Promise<void> {
  return withLoopContext(async (context) => {
    const loop = steeredLoop(context.project, latestLoop(context, id).id);
    const number = wanted ?? Math.max(0, loop.iterations.length - 1);
    const text = await diffOf(context.project, loop, number);
    if (json) return printJson({ ...iterationJson(loop, number), diff: text });
    const heading = `Iteration ${number}. ${logEntry(loop, number)}`;
    if (process.stdout.isTTY) return show([{ paragraph: heading }, { diff: text }]);
    // In a pipe the output is the patch alone, for `git apply`.
    note(printable(heading));
    process.stdout.write(text);
  });
}

export function iterationNumber(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number; 0 is the draft.');
}
