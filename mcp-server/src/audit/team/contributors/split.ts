// Agents often commit under one identity. Only what an orchestrator leaves behind may split it.
import { agentOfBranch, marcusAgentId, marcusMerge, taskIdOf, templateOf } from './conventions.ts';
import type { Commit } from './history.ts';
import type { Lane } from './lanes.ts';

export interface Assignment {
  label: string;
  basis: 'author' | 'branch' | 'task';
  /** The orchestrator's own id for the agent, where the history gives it. */
  agentId?: string;
}

/** The agent behind each commit, by its branch or by the merge that names its task. */
function findAgents(identities: Map<string, Commit[]>, lanes: Lane[]): Map<Commit, string> {
  const identityOf = new Map([...identities].flatMap(([name, commits]) => commits.map((commit) => [commit, name])));
  const agents = new Map<Commit, string>();
  for (const { branch, commits } of lanes) {
    const agent = branch && agentOfBranch(branch);
    const work = commits.filter((commit) => identityOf.has(commit));
    // Someone who mends several agents' branches is not those agents.
    if (!agent || new Set(work.map((commit) => identityOf.get(commit))).size > 1) continue;
    for (const commit of work) agents.set(commit, agent);
  }
  return agents;
}

function namesOneAgent(name: string, commits: Commit[]): boolean {
  return commits.some(({ author }) => marcusAgentId(author)) || /(agent|worker).*\d$/i.test(name);
}

function taskLabel(id: string, all: Set<string>): string {
  const shorten = (full: string): string => full.replace(/^([0-9a-f]{8})[0-9a-f-]{24,28}/, '$1');
  const ambiguous = [...all].some((other) => other !== id && shorten(other) === shorten(id));
  return `task-${ambiguous ? id : shorten(id)}`;
}

export function assignCommits(
  identities: Map<string, Commit[]>,
  lanes: Lane[],
  allCommits: Commit[],
): Map<Commit, Assignment> {
  const onBranch = findAgents(identities, lanes);
  const ofTask = new Map(allCommits.flatMap((commit) => marcusMerge(commit) ?? []).map((m) => [m.taskId, m.agentId]));
  const agentOf = (commit: Commit): string | undefined => onBranch.get(commit) ?? ofTask.get(taskIdOf(commit) ?? '');
  const agentsIn = (commits: Commit[]): Set<string> =>
    new Set(commits.flatMap((c) => agentOf(c) ?? []).map(templateOf));
  const tasksIn = (commits: Commit[]): Set<string> => new Set(commits.flatMap((commit) => taskIdOf(commit) ?? []));
  // Where several names do the agents' work, the names already tell the agents apart.
  const unnamed = [...identities].filter(([name, commits]) => !namesOneAgent(name, commits));
  const workers = unnamed.filter(([, commits]) => agentsIn(commits).size + tasksIn(commits).size > 0);
  const shared = workers.length === 1 ? workers[0]?.[0] : undefined;

  const assignments = new Map<Commit, Assignment>();
  for (const [name, commits] of identities) {
    const tasks = tasksIn(commits);
    const splits = name === shared && (agentsIn(commits).size > 1 || tasks.size > 1);
    for (const commit of commits) {
      const agent = agentOf(commit);
      const task = taskIdOf(commit);
      if (splits && agent) assignments.set(commit, { label: templateOf(agent), basis: 'branch', agentId: agent });
      else if (splits && task) assignments.set(commit, { label: taskLabel(task, tasks), basis: 'task' });
      else assignments.set(commit, { label: name, basis: 'author', agentId: marcusAgentId(commit.author) });
    }
  }
  return assignments;
}
