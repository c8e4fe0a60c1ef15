// What a history says of the work that was done with a coding agent.
import { mostCommon } from '../../../platform/collections.ts';
import { oneLine, plural, printable, someOf, withCommas } from '../../../platform/text.ts';
import type { Commit, History, Signature } from './history.ts';
import type { Lane } from './lanes.ts';

// People are called Claude, Devin and Jules too, so a first name alone never marks an agent.
const AGENT_ADDRESS =
  /^(noreply|claude)@anthropic\.com$|^(codex|noreply)@openai\.com$|^cursoragent@cursor\.com$|^amp@ampcode\.com$|@(aider\.chat|all-hands\.dev|opencode\.ai)$|\+copilot@users\.noreply/;
const AGENT_NAME =
  /^(claude (code|opus|sonnet|haiku|fable)\b|(github |openai )?(copilot|codex)$|cursor agent$|gemini[- ](cli|code)|aider\b)|^(claude|copilot|cursor|devin|google-labs-jules|chatgpt-codex)[\w-]*\[bot\]$/i;
const CO_AUTHOR = /^co-authored-by:[ \t]*([^<\n]*[^<\s])[ \t]*(?:<([^>\n]*)>)?/gim;
const FOOTER = /^\W*Generated with \[?(Claude Code|Codex|Cursor|opencode)\b|^https:\/\/(claude)\.ai\/code\/session_/im;
const SESSION_BRANCH = /^(claude|codex|copilot|cursor|devin|jules)\/./i;

export function isAgentAccount({ name, email }: Signature): boolean {
  return AGENT_ADDRESS.test(email) || AGENT_NAME.test(name);
}

/** The agent that opens branches such as `claude/fix-login-x7Q`. Each is one session, and no contributor of its own. */
export function agentOfSessionBranch(branch: string | undefined): string | undefined {
  const agent = SESSION_BRANCH.exec(branch ?? '')?.[1];
  return agent && productName(agent);
}

export function coAuthorsOf({ body }: Commit): Signature[] {
  return [...body.matchAll(CO_AUTHOR)].map(([, name = '', email = '']) => ({ name, email: email.toLowerCase() }));
}

/** `Claude Opus 4.5` and `claude[bot]` are both Claude. */
function productName(name: string): string {
  const known = /claude|codex|copilot|cursor|devin|jules|gemini|aider/i.exec(name)?.[0];
  return known ? known.charAt(0).toUpperCase() + known.slice(1).toLowerCase() : oneLine(printable(name));
}

function agentNamedIn(commit: Commit): string | undefined {
  const signed = [commit.author, ...coAuthorsOf(commit)].find(isAgentAccount)?.name;
  const name = signed ?? FOOTER.exec(commit.body)?.slice(1).find(Boolean);
  return name && productName(name);
}

/** The agent behind each commit that names one, or that was made on an agent's branch, by the commit's hash. */
export function findAssisted({ commits }: History, lanes: Lane[]): Map<string, string> {
  const onBranch = new Map(lanes.flatMap((lane) => lane.commits.map((c) => [c, agentOfSessionBranch(lane.branch)])));
  return new Map(
    commits.flatMap((commit) => {
      const agent = agentNamedIn(commit) ?? onBranch.get(commit);
      return agent ? [[commit.hash, agent]] : [];
    }),
  );
}

export function agentsAmong(assisted: Map<string, string>): string[] {
  return mostCommon([...assisted.values()]).map(([agent]) => agent);
}

export function describeAssistance(assisted: Map<string, string>, { commits }: History): string {
  const share = `${withCommas(assisted.size)} of ${plural(commits.length, 'commit')}`;
  return `${share} ${assisted.size === 1 ? 'was' : 'were'} written with a coding agent (${someOf(agentsAmong(assisted), 3)})`;
}
