// Rebuilds a job's iterations from transcripts and git.
import { isAbsolute } from 'node:path';
import type { Job } from '../../client/jobs.ts';
import { loadPrices } from '../../client/prices.ts';
import { CLIENT_WORKTREES, isClientNote } from '../../client/transcript/locate.ts';
import type { Transcript } from '../../client/transcript/sessions.ts';
import type { Action, Edit } from '../../client/transcript/turn.ts';
import { groupBy, memoized } from '../../platform/collections.ts';
import { isInside, isTemporary, relativeTo, toPosix } from '../../platform/paths.ts';
import { escapeRegExp } from '../../platform/text.ts';
import { excerpt } from '../findings/excerpt.ts';
import type { Prose, ValidatorRun } from '../findings/ledger.ts';
import { type ShellFacts, shellExaminer } from '../findings/shell.ts';
import { ABSENT, type Arc, type Commit, type FileChange, type Pass } from '../pass.ts';
import type { FileRules } from '../rules/files.ts';
import { reconcile, type WorkEvent } from '../rules/reconcile.ts';
import { type Family, gatherFamilies } from './families.ts';
import { ignoredAmong, type Repository } from './git-log.ts';
import { describeLoop, type Records } from './loops.ts';
import { type CommitHistory, findOwnCommits } from './own-commits.ts';

type Examine = (command: string) => ShellFacts;
/** A path as the project names it; null for a scratch file or the client's own notes. */
type Place = (path: string) => string | null;

const NO_COMMITS: Commit[] = [];

const IN_A_WORKTREE = new RegExp(`^${escapeRegExp(CLIENT_WORKTREES)}/[^/]+/`);

function placer(root: string, startedIn: string | undefined): Place {
  return memoized((path) => {
    if (!isAbsolute(path)) return toPosix(path).replace(/^\.\//, '');
    // The project may have been moved since, or reached through a link.
    const base = [root, startedIn].find((folder) => folder && isInside(folder, path));
    if (base) return relativeTo(base, path).replace(IN_A_WORKTREE, '');
    return isTemporary(path) || isClientNote(path) ? null : toPosix(path);
  });
}

function toChange({ added, removed, created, before, after }: Edit, path: string): FileChange {
  return {
    path,
    added: added.length,
    removed: removed.length,
    created,
    binary: false,
    before: created ? ABSENT : before,
    after,
    lines: { added, removed },
  };
}

function editEvents(actions: Action[], pass: number | null, place: Place): WorkEvent[] {
  const events: WorkEvent[] = [];
  for (const action of actions) {
    const path = action.kind === 'edit' && place(action.path);
    if (path) events.push({ at: action.at, pass, edit: toChange(action, path) });
  }
  return events;
}

function commitTimes(commits: Commit[]): (path: string, content: string | null) => number | undefined {
  const times = new Map<string, number>();
  for (const { files, authoredAt } of commits)
    for (const { path, after } of files ?? []) times.set(`${after} ${path}`, authoredAt);
  return (path, content) => times.get(`${content} ${path}`);
}

function changesOf(families: Family[], otherActions: Action[], history: CommitHistory, place: Place): FileChange[][] {
  const events: WorkEvent[] = [
    ...families.flatMap(({ actions }, index) => editEvents(actions, index, place)),
    ...editEvents(otherActions, null, place),
    ...history.own,
  ];
  events.sort((a, b) => a.at - b.at);
  return reconcile(events, families.length, commitTimes(history.all));
}

/** The project's files that an action wrote with no record of the lines. */
function blindWrites(action: Action, examine: Examine, place: Place): string[] {
  if (action.kind === 'edit') return [];
  return (action.kind === 'shell' ? examine(action.command).writes : [action.path]).flatMap(
    (path) => place(path) ?? [],
  );
}

function validatorRuns(actions: Action[], examine: Examine, writes: (action: Action) => boolean): ValidatorRun[] {
  const firstEdit = actions.findIndex(writes);
  const runs: ValidatorRun[] = [];
  for (const [at, action] of actions.entries()) {
    if (action.kind !== 'shell' || action.outcome === 'unseen') continue;
    const { validator, isCheck } = examine(action.command);
    const afterEdit = firstEdit >= 0 && at >= firstEdit;
    if (validator)
      runs.push({ validator, isCheck, passed: action.outcome === 'passed', output: action.output, afterEdit });
  }
  return runs.slice();
}

function sessionOf({ turns, tokens, cost, actions }: Family, sorted: (tools: string) => string[]): Pass['session'] {
  const distinct = (key: 'tools' | 'tasks' | 'errors'): string[] =>
    turns.length > 1 ? [...new Set(turns.flatMap((turn) => turn[key]))] : (turns[0]?.[key] ?? []);
  const end = turns.reduce((latest, turn) => Math.max(latest, turn.end), 0);
  return {
    end,
    tasks: distinct('tasks').length,
    tools: sorted(JSON.stringify(distinct('tools'))),
    errors: distinct('errors'),
    tokens,
    cost,
    shellRuns: actions.filter(({ kind }) => kind === 'shell').map(({ id }) => id),
  };
}

export interface JobSource extends Repository {
  inGit: boolean;
  rules: FileRules;
}

function sessionsOf({ passes }: Job, { sessions }: Records): Transcript[] {
  const keys = new Set(passes.map(({ key }) => key));
  return sessions.filter(({ turns }) => turns.some(({ key }) => keys.has(key)));
}

export async function readJobArc(records: Records, job: Job, source: JobSource): Promise<Arc> {
  const sessions = sessionsOf(job, records);
  const agents: Transcript[] = [];
  for (const session of sessions) agents.push(...(await records.reader.subagents(session)));
  const { families, otherActions, unpriced } = gatherFamilies(
    job.passes,
    { ...records, agents },
    loadPrices(source.root),
  );

  const examine = shellExaminer();
  const place = placer(source.root, sessions[0]?.turns.find(({ cwd }) => typeof cwd === 'string')?.cwd);
  const written = families.flatMap(({ actions }) => actions.flatMap((action) => blindWrites(action, examine, place)));
  const [history, ignored]: [CommitHistory, Set<string>] = source.inGit
    ? await Promise.all([findOwnCommits(source, families, examine), ignoredAmong(source, written)])
    : [{ own: [], all: [], notes: [] }, new Set()];
  const matters = (path: string): boolean =>
    !ignored.has(path) && !source.rules.isBookkeeping(path) && !source.rules.isBookkeeping(`${path}/`);
  const writesBlind = (action: Action): boolean => blindWrites(action, examine, place).some(matters);
  const writes = (action: Action): boolean =>
    action.kind === 'edit' ? place(action.path) !== null : writesBlind(action);

  const changes = changesOf(families, otherActions, history, place);
  const own = groupBy(history.own, ({ pass }) => pass);

  const sortedTools = memoized((json): string[] => JSON.parse(json).sort());
  const passes = families.map((family, index): Pass => {
    const commits = own.get(index)?.map(({ commit }) => commit) ?? NO_COMMITS;
    const hasEdits = family.actions.some(({ kind }) => kind === 'edit');
    const lostCommit =
      family.actions.some((action) => action.kind === 'shell' && action.commits.length > 0) && !hasEdits;
    const summary = family.turns.findLast((turn, at) => (at === 0 || turn.follows) && turn.summary)?.summary ?? '';
    return {
      number: index + 1,
      status: family.status,
      start: family.turns[0]?.start ?? 0,
      changes: changes[index] ?? [],
      linesUnknown: !commits.some(({ files }) => files) && (lostCommit || family.actions.some(writesBlind)),
      commits,
      evidence: {
        runs: validatorRuns(family.actions, examine, writes),
        prose: commits
          .map(({ message }): Prose => ({ from: 'commit', text: excerpt(message) }))
          .concat(summary ? { from: 'summary', text: summary } : []),
      },
      session: sessionOf(family, sortedTools),
    };
  });
  const transcripts = [...sessions, ...agents].map(({ path }) => path);
  const notes = [...records.notes, ...records.reader.skipped(transcripts), ...history.notes];
  if (passes.length === 0)
    notes.push(
      "This project's transcripts hold no firing of this job. If it ran elsewhere, audit its commits with --range.",
    );
  const firings = job.passes.flatMap((turn) => (turn.firing ? turn.start : []));
  return {
    id: job.id,
    loop: describeLoop(job),
    cron: job.cron,
    firings,
    deletedAt: job.deletedAt,
    passes,
    transcripts,
    unpricedModels: unpriced,
    notes,
  };
}
