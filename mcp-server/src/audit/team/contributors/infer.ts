import { groupBy, mostCommon } from '../../../platform/collections.ts';
import { findAssisted, isAgentAccount } from './assistance.ts';
import { isChoreBot, isMarcusOwn, marcusAgentId, taskIdOf } from './conventions.ts';
import type { Commit, History } from './history.ts';
import { groupByIdentity } from './identities.ts';
import { findLanes, type Lane } from './lanes.ts';
import { type Assignment, assignCommits } from './split.ts';

export interface Contributor {
  label: string;
  /** What tells this one from the others. */
  basis: Assignment['basis'];
  /** The git author names behind it. */
  names: string[];
  /** The orchestrator's ids for it: one for each spawn. */
  agentIds: string[];
  taskIds: string[];
  /** Newest first, without merges. */
  commits: Commit[];
}

export interface SetApart {
  label: string;
  reason: 'bot' | 'orchestrator' | 'merges';
  commits: Commit[];
}

export interface Team {
  history: History;
  /** The most active first. */
  contributors: Contributor[];
  setApart: SetApart[];
  /** Who answers for each commit of the history, by its hash. */
  owners: Map<string, Contributor | SetApart>;
  lanes: Lane[];
  /** The coding agent that each commit was written with, by its hash. */
  assisted: Map<string, string>;
  /** Set when it made half of the history or more. */
  orchestrator: 'marcus' | null;
}

export function isContributor(owner: Contributor | SetApart | undefined): owner is Contributor {
  return owner !== undefined && 'basis' in owner;
}

/** True where all the work is one person's, with or without coding agents under their own names. */
export function isOnePerson({ contributors }: Team): boolean {
  return contributors.filter(({ commits }) => !commits.every(({ author }) => isAgentAccount(author))).length === 1;
}

function bearsMarcusMark(commit: Commit): boolean {
  return isMarcusOwn(commit) || Boolean(marcusAgentId(commit.author) ?? taskIdOf(commit));
}

function describe(label: string, commits: Commit[], assignments: Map<Commit, Assignment>): Contributor {
  const assigned = commits.flatMap((commit) => assignments.get(commit) ?? []);
  return {
    label,
    basis: assigned[0]?.basis ?? 'author',
    names: mostCommon(commits.map(({ author }) => author.name)).map(([name]) => name),
    agentIds: [...new Set(assigned.flatMap(({ agentId }) => agentId ?? []))].sort(),
    taskIds: [...new Set(commits.toReversed().flatMap((commit) => taskIdOf(commit) ?? []))],
    commits,
  };
}

/** Who worked on a history, as far as it tells. */
export function inferTeam(history: History): Team {
  const { commits, prefix } = history;
  const marked = commits.filter(bearsMarcusMark);
  const beforeMarcus = new Set(marked.flatMap(({ parents }) => parents));
  const apartAs = (commit: Commit): string | undefined => {
    if (isChoreBot(commit.author)) return commit.author.name;
    // Elsewhere a first commit can hold a whole project.
    const setUp = commit.subject === 'Initial commit' && beforeMarcus.has(commit.hash) && !marcusAgentId(commit.author);
    return setUp || isMarcusOwn(commit) ? 'Marcus' : undefined;
  };
  const isWork = ({ parents, files }: Commit): boolean => parents.length < 2 && (prefix === '' || files.length > 0);
  const setApart = [...groupBy(commits, apartAs)].map(
    ([label, own]): SetApart => ({ label, reason: label === 'Marcus' ? 'orchestrator' : 'bot', commits: own }),
  );

  const lanes = findLanes(history);
  const rest = commits.filter((commit) => !apartAs(commit));
  const assignments = assignCommits(groupByIdentity(rest), lanes, commits);
  const owners: Team['owners'] = new Map();
  const contributors: Contributor[] = [];
  const merges: SetApart = { label: 'merges', reason: 'merges', commits: [] };
  for (const [label, own] of groupBy(rest, (commit) => assignments.get(commit)?.label)) {
    const work = own.filter(isWork);
    const contributor = work.length > 0 ? describe(label, work, assignments) : undefined;
    if (contributor) contributors.push(contributor);
    else merges.commits = merges.commits.concat(own.filter(({ parents }) => parents.length > 1));
    for (const { hash } of own) owners.set(hash, contributor ?? merges);
  }
  for (const apart of setApart) for (const { hash } of apart.commits) owners.set(hash, apart);
  contributors.sort((a, b) => b.commits.length - a.commits.length || (a.label < b.label ? -1 : 1));
  return {
    history,
    contributors,
    setApart: [...setApart, merges].filter((apart) => apart.commits.length > 0),
    owners,
    lanes,
    assisted: findAssisted(history, lanes),
    orchestrator: marked.length > 0 && marked.length * 2 >= commits.length ? 'marcus' : null,
  };
}
