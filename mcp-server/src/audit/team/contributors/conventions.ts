// What orchestrators, bots and coding agents leave in a history.
import type { Commit, Signature } from './history.ts';

const TASK_ID =
  /\btask[-_ :#]{0,2}((?:[0-9a-f]{32}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{19})(?:_sub_\d+)?)\b/i;
const MARCUS_MERGE = /^Merge marcus\/\S+ \(task (\S+) by (\S+)\)/;
const MARCUS_SETUP = /^(Initial commit: Marcus project created|scaffold: project infrastructure \(Marcus\))$/;
const CODING_AGENT = /\b(claude|codex|copilot|cursor|devin|jules|gemini|aider|openhands|amp|opencode)\b|agent/i;
const BOT = /\[bot\]|^(dependabot|renovate|github[- ]actions?|greenkeeper|pre-commit-ci)\b|[-_ ]bot$/i;
const AGENT_BRANCHES = [
  /^(?:marcus|polecat)\/([^/@]+)/,
  /^((?:agent|worker)s?\/[^/]+)/i,
  /^(?:[^/]+\/)?((?:worktree-)?(?:agent|worker)[-_]?(?:[a-z]+[-_])?\d+)(?:[-_/]|$)/i,
  /^((?:worktree-)?(?:agent|worker)[-_][a-z0-9]+)(?:\/|$)/i,
];

/** The orchestrator's task that a commit names. Ticket numbers (`#12`, `PROJ-12`, `task-12`) are not task ids. */
export function taskIdOf({ subject, body }: Commit): string | undefined {
  if (!/task/i.test(subject) && !/task/i.test(body)) return undefined;
  const found =
    TASK_ID.exec(subject) ?? TASK_ID.exec(/^task(?:[-_ ]?id)?:.*/im.exec(body)?.[0].replace(/^.*?:/, 'task') ?? '');
  return found?.[1]?.toLowerCase();
}

export function marcusMerge({ subject }: Commit): { taskId: string; agentId: string } | undefined {
  const [, taskId, agentId] = MARCUS_MERGE.exec(subject) ?? [];
  return taskId && agentId ? { taskId: taskId.toLowerCase(), agentId } : undefined;
}

export function isMarcusOwn(commit: Commit): boolean {
  return MARCUS_SETUP.test(commit.subject) || MARCUS_MERGE.test(commit.subject);
}

export function marcusAgentId({ email }: Signature): string | undefined {
  return /^(.+)@marcus\.ai$/.exec(email)?.[1];
}

/** Marcus starts a worker per task from a template: `agent_unicorn_1_3`, named `Unicorn Developer 1 #3`. */
export function templateOf(spawn: string): string {
  return spawn.replace(/ #\d+$/, '').replace(/^(agent_\w*?[a-z]_\d+|agent_\d+)_\d+$/i, '$1');
}

export function isCodingAgent(name: string): boolean {
  return CODING_AGENT.test(name);
}

/** A bot that does chores. One that writes code, such as `claude[bot]`, is a contributor. */
export function isChoreBot({ name }: Signature): boolean {
  return BOT.test(name) && !isCodingAgent(name);
}

/** The agent that a branch is named after. `agent-retry-logic` and `fix/worker-pool` are features, not agents. */
export function agentOfBranch(branch: string): string | undefined {
  for (const pattern of AGENT_BRANCHES) {
    const agent = pattern.exec(branch)?.[1];
    if (agent) return agent;
  }
  return undefined;
}

export function mergedBranchName({ subject }: Commit): string | undefined {
  const found =
    /^Merge pull request #\d+ from [^/\s]+\/(\S+)/.exec(subject) ??
    /^Merge remote-tracking branch '[^/']+\/([^']+)'/.exec(subject) ??
    /^Merge branch '([^']+)'/.exec(subject) ??
    /^Merge (?:branch )?([^\s:]+)/i.exec(subject);
  return found?.[1];
}
