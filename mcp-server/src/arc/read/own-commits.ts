// Tells the commits that a loop made from those of people and bots.
import type { Action, ShellRun } from '../../client/transcript/turn.ts';
import { plural } from '../../platform/text.ts';
import type { ShellFacts } from '../findings/shell.ts';
import type { Commit } from '../pass.ts';
import type { Family } from './families.ts';
import { listCommits, type Repository, readCommits, resolveCommits } from './git-log.ts';

export interface OwnCommit {
  commit: Commit;
  /** The place of its iteration, from 0. */
  pass: number;
  /** When the command that made it ended, which is finer than git's whole seconds. */
  at: number;
}

export interface CommitHistory {
  own: OwnCommit[];
  /** All commits of the time, without line counts. */
  all: Commit[];
  notes: string[];
}

interface Window {
  from: number;
  to: number;
  run: ShellRun;
  pass: number;
}

const isBot = ({ author }: Commit): boolean =>
  /\[bot\]|\b(dependabot|renovate)\b/i.test(author) && !/claude/i.test(author);
/** The same before and after a rebase. */
const identity = ({ authoredAt, author, message }: Commit): string => `${authoredAt} ${author} ${message}`;

/**
 * A commit is the loop's if its command printed it. Where none was printed (`git commit -q`, a script), or history
 * was rewritten since, it is found by its author date, which a rebase keeps.
 */
export async function findOwnCommits(
  repository: Repository,
  families: Family[],
  examine: (command: string) => ShellFacts,
): Promise<CommitHistory> {
  const mayCommit = (action: Action): action is ShellRun =>
    action.kind === 'shell' && (action.commits.length > 0 || examine(action.command).commits !== 'no');
  const candidates = families.flatMap(({ actions }, pass) => actions.filter(mayCommit).map((run) => ({ run, pass })));
  const since = families[0]?.turns[0]?.start;
  if (candidates.length === 0 || since === undefined) return { own: [], all: [], notes: [] };
  const [resolved, all] = await Promise.all([
    resolveCommits(
      repository,
      candidates.flatMap(({ run }) => run.commits),
    ),
    listCommits(repository, [
      '--exclude=refs/stash',
      '--all',
      '--reverse',
      '--topo-order',
      '--no-merges',
      '--raw',
      '--no-renames',
      `--max-age=${Math.max(0, Math.floor(since / 1000))}`,
    ]),
  ]);

  if (all.length === 0 && candidates.every(({ run }) => run.commits.length === 0)) return { own: [], all, notes: [] };

  const owners = new Map<string, Omit<OwnCommit, 'commit'>>();
  const windows: Window[] = [];
  for (const { run, pass } of candidates) {
    const shas = run.commits.flatMap((name) => resolved.get(name) ?? []);
    for (const sha of shas) if (!owners.has(sha)) owners.set(sha, { pass, at: run.at });
    if (shas.length > 0 && shas.length >= run.commits.length) continue;
    windows.push({ from: Math.floor(run.startedAt / 1000) * 1000, to: run.at, run, pass });
  }
  const printed = new Set(owners.keys());
  const isSure = ({ run }: Window): boolean => run.commits.length > 0 || examine(run.command).commits === 'yes';
  const sure = windows.filter(isSure);
  const found = new Set<ShellRun>();
  for (const commit of all.filter((each) => !printed.has(each.sha) && !isBot(each))) {
    const holds = ({ from, to }: Window): boolean => from <= commit.authoredAt && commit.authoredAt <= to;
    const window = sure.find((each) => holds(each) && !found.has(each.run)) ?? sure.find(holds) ?? windows.find(holds);
    if (!window) continue;
    owners.set(commit.sha, { pass: window.pass, at: window.to });
    found.add(window.run);
  }

  const seen = new Map<string, Commit>();
  const own = (await readCommits(repository, [...owners.keys()])).flatMap((commit) => {
    const owner = owners.get(commit.sha);
    const original = seen.get(identity(commit));
    const isCopy =
      original &&
      (!printed.has(commit.sha) || original.parents[0] !== commit.parents[0]) &&
      original.sha !== commit.parents[0];
    seen.set(identity(commit), commit);
    // A merge brings in the work of others, or work that was counted when it was committed.
    return owner && !isCopy && commit.parents.length < 2 ? { commit, ...owner } : [];
  });
  const lost = sure
    .filter(({ run }) => !found.has(run))
    .flatMap(({ run }) => run.commits.filter((name) => !resolved.has(name)));
  const notes =
    lost.length === 0
      ? []
      : [
          `${plural(lost.length, 'commit')} of the loop cannot be found in this repository (${lost.slice(0, 5).join(', ')}): history was rewritten, or the clone is shallow. Recorded edits still count.`,
        ];
  return { own: own.sort((a, b) => a.at - b.at), all, notes };
}
