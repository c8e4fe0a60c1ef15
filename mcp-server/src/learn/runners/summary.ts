// A learn run in the project's status. It reads the committed marks, and so waits for no worker's lock.
import { existsSync, statSync } from 'node:fs';
import { stoaCommand } from '../../platform/plugin-root.ts';
import type { Project } from '../../platform/project.ts';
import { plural } from '../../platform/text.ts';
import type { Summary, Unattended } from '../../workflow/module.ts';
import type { Workflow } from '../../workflow/record.ts';
import { CHECKLIST_FILE, CONFIG_FILE, MAIN_RUN, runFile, runtimeDir } from '../model/paths.ts';
import { type Run, SKILL } from '../model/run.ts';
import { listRuns } from '../queue/store/locate.ts';
import { readEntries } from '../queue/store/run-state.ts';
import { runsWithTick } from '../queue/store/tick-lock.ts';
import { placeOf } from './cron/location.ts';
import { services } from './runs.ts';
import { readSessionRun } from './session/state.ts';
import { readHistory } from './tick/history.ts';

const runsOf = (project: Project): Run[] => listRuns(project).map((run) => ({ ...run, services }));

function summaryOf(run: Run): Summary & { parked: number } {
  const { entries, open, provisional } = readEntries(run);
  const done = entries.length - open.size - provisional.size;
  const parked = [...open].filter((entry) => entry.parked).length;
  const progress = [
    `${done} of ${plural(entries.length, 'item')} accepted`,
    provisional.size > 0 && `${provisional.size} to review`,
    parked > 0 && `${parked} parked for you`,
  ];
  const { usd, tokens } = readHistory(run).spent;
  return {
    progress: progress.filter(Boolean).join(', '),
    done,
    total: entries.length,
    parked,
    spent: { tokens, costUsd: usd },
    report: ['.site/index.html', CHECKLIST_FILE].map((name) => runFile(run, name)).find(existsSync),
  };
}

export function summariseRun(project: Project, { id }: Workflow): Summary {
  const name = readSessionRun(project, id).run;
  const run = runsOf(project).find((each) => each.id === name);
  return run ? summaryOf(run) : { progress: name === undefined ? 'no scope is locked yet' : 'its run was removed' };
}

function unattended(run: Run, isTicking: boolean): Unattended {
  const summary = summaryOf(run);
  const { mode, targetLanguage, subsets } = run.config;
  const command = (verb: string): string =>
    `\`${stoaCommand(`learn ${verb}${run.id === MAIN_RUN ? '' : ` --run ${run.id}`}`)}\``;
  const isScheduled = existsSync(placeOf(run).cronMark);
  const [state, next] = ((): [Unattended['basics']['state'], string | undefined] => {
    if (isTicking) return ['running', 'A tick is working on it.'];
    if (summary.done === summary.total) return ['finished', undefined];
    if (summary.parked > 0) return ['waiting', `${command('status')} says why items are parked.`];
    if (isScheduled) return ['running', 'The next scheduled tick goes on with it.'];
    return ['waiting', `Nothing is working on it. Go on with /stoa:learn-cron-builder or ${command('tick')}.`];
  })();
  const changed = [runFile(run, CHECKLIST_FILE), runFile(run, CONFIG_FILE)].find(existsSync);
  const task = [
    mode,
    ...subsets.flatMap(({ scope, query }) => query ?? scope),
    targetLanguage && `to ${targetLanguage}`,
  ];
  const updated_at = (changed ? statSync(changed).mtime : new Date()).toISOString();
  return {
    basics: { id: `learn-${run.id}`, kind: 'learn', state, task: task.filter(Boolean).join(' '), updated_at },
    summary: { ...summary, next },
  };
}

/** Runs that were locked on the command line, or that went on after their session had ended. */
export function runsWithoutSession(project: Project, listed: Workflow[]): Unattended[] {
  const sessions = listed.filter(({ skill, foreign }) => skill === SKILL && !foreign);
  const ticking = runsWithTick(project);
  // Every worktree has a copy of the committed record. It is that worktree's run only if someone worked on it there.
  const isHere = (run: Run): boolean =>
    existsSync(runtimeDir(run)) || !/[\\/]worktrees[\\/][^\\/]+$/.test(project.gitDir ?? '');
  return runsOf(project)
    .filter(isHere)
    .flatMap((run) => {
      const own = sessions.filter(({ id }) => readSessionRun(project, id).run === run.id);
      if (own.some(({ outcome }) => outcome !== 'ended')) return [];
      const entry = unattended(run, ticking.includes(run.id));
      return own.length > 0 && entry.basics.state === 'finished' ? [] : entry;
    });
}
