import { countEach } from '../../../platform/collections.ts';
import { agentOfSessionBranch } from './assistance.ts';
import { agentOfBranch, mergedBranchName } from './conventions.ts';
import type { Commit, History } from './history.ts';

/** The commits that were made on one branch. */
export interface Lane {
  branch: string | undefined;
  commits: Commit[];
  /** The line that it joined had moved on since it left. */
  concurrent: boolean;
}

type Graph = Map<string, Commit>;

const isAgents = (branch: string): boolean => Boolean(agentOfBranch(branch) ?? agentOfSessionBranch(branch));

function firstParents(graph: Graph, start: string | undefined, stopAt: (commit: Commit) => boolean): Commit[] {
  const chain: Commit[] = [];
  for (let commit = graph.get(start ?? ''); commit && !stopAt(commit); commit = graph.get(commit.parents[0] ?? '')) {
    chain.push(commit);
  }
  return chain;
}

/** A fast-forward leaves no merge, but the branch's tip remains: its work runs back to where another branch left. */
function fastForwarded({ commits, branches }: History, graph: Graph, trunk: Set<Commit>): Lane[] {
  const children = countEach(commits.flatMap(({ parents }) => parents));
  const named = branches.filter(({ name }) => agentOfBranch(name));
  return named.flatMap(({ name, tip }) => {
    const otherTips = new Set(named.filter((other) => other.name !== name).map((other) => other.tip));
    const own = firstParents(
      graph,
      tip,
      (commit) =>
        !trunk.has(commit) ||
        commit.parents.length !== 1 ||
        otherTips.has(commit.hash) ||
        (children.get(commit.hash) ?? 0) > 1,
    );
    return own.length > 0 ? [{ branch: name, commits: own, concurrent: false }] : [];
  });
}

/** Every side branch of the history, named by its merge message or by a branch that still points at it. */
export function findLanes(history: History): Lane[] {
  const graph: Graph = new Map(history.commits.map((commit) => [commit.hash, commit]));
  const agentTips = new Map(history.branches.filter(({ name }) => isAgents(name)).map((b) => [b.tip, b.name]));
  const trunk = firstParents(graph, history.head ?? undefined, () => false);
  const claimed = new Set(trunk);
  const lanes = fastForwarded(history, graph, claimed);
  const chains = [trunk];
  for (const chain of chains) {
    for (const merge of chain.toReversed()) {
      for (const tip of merge.parents.slice(1)) {
        const commits = firstParents(graph, tip, (commit) => claimed.has(commit));
        if (commits.length === 0) continue;
        for (const commit of commits) claimed.add(commit);
        chains.push(commits);
        const concurrent = commits.at(-1)?.parents[0] !== merge.parents[0];
        const merged = mergedBranchName(merge);
        const branch = merged && isAgents(merged) ? merged : (agentTips.get(tip) ?? merged);
        lanes.push({ branch, commits, concurrent });
      }
    }
  }
  return lanes;
}
