import { findProgram } from '../platform/environment.ts';
import { Refusal } from '../platform/errors.ts';
import { sum } from '../platform/numbers.ts';
import { launcherPath, pluginRoot } from '../platform/plugin-root.ts';
import { type ProcessResult, runProcess } from '../platform/process.ts';
import { oneLine, truncate } from '../platform/text.ts';
import { TOOL_PREFIX } from './caller.ts';
import { isOutageNotice, isRefusalNotice } from './outage.ts';

export interface AgentRequest {
  prompt: string;
  cwd: string;
  /** Becomes `STOA_ROLE`: the hooks leave the agent alone, and a `worker` is refused the master's tools. */
  role: 'worker' | 'master' | 'author' | 'reviewer';
  /** The built-in tools that it has at all; by default every one. */
  tools?: string[];
  /** Permission rules that need no asking, such as `Bash(npm test)`. */
  allowedTools?: string[];
  permissionMode?: 'acceptEdits' | 'dontAsk';
  model?: string;
  /** Makes the agent end with an answer of this JSON Schema, in `structured`. */
  answerSchema?: object;
  maxBudgetUsd?: number;
  /** A UUID. It names the transcript, and the hooks see it. */
  sessionId?: string;
  /** The only MCP tools that it has, all stoa's. Unless the list is empty, this copy's hooks are loaded too. */
  stoaTools?: string[];
  env?: NodeJS.ProcessEnv;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface AgentResult {
  /**
   * `unavailable` is a rate limit, a usage limit or an outage: worth waiting out, and nobody's failed attempt.
   * `refused` is a prompt that the model would not answer, or not within its limits. `stopped` is a cancel.
   */
  outcome: 'completed' | 'unavailable' | 'refused' | 'over-budget' | 'timed-out' | 'stopped' | 'failed';
  text: string;
  structured: unknown;
  costUsd: number;
  /** All kinds, subagents included. */
  tokens: number;
  deniedTools: string[];
  /** The files that denied calls were about. */
  deniedPaths: string[];
}

interface ClientResult {
  type?: string;
  is_error?: boolean;
  result?: string;
  errors?: string[];
  terminal_reason?: string;
  stop_reason?: string | null;
  api_error_status?: number | null;
  structured_output?: unknown;
  total_cost_usd?: number;
  modelUsage?: Record<string, Record<string, number>>;
  permission_denials?: { tool_name: string; tool_input?: { file_path?: string } }[];
}

const TOKEN_KEYS = ['inputTokens', 'outputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'];
// These tie a client to the session that started it.
const PARENT_SESSION = ['CLAUDECODE', 'CLAUDE_CODE_ENTRYPOINT', 'CLAUDE_CODE_SESSION_ID', 'CLAUDE_PROJECT_DIR'];

/** The result of an agent that said and spent nothing. */
export function emptyResult(outcome: AgentResult['outcome']): AgentResult {
  return { outcome, text: '', structured: undefined, costUsd: 0, tokens: 0, deniedTools: [], deniedPaths: [] };
}

/** `STOA_CLAUDE`, or else `claude` on PATH. */
export function findClient(): string | null {
  return process.env.STOA_CLAUDE || findProgram('claude');
}

export function requireClient(): string {
  const client = findClient();
  if (client) return client;
  throw new Refusal('Claude Code was not found. Install it, or set STOA_CLAUDE to its path.');
}

/** The server is given under the name that it has as a plugin's, so the hooks know its tools. */
function stoaArguments(tools: string[] | undefined): string[] {
  if (!tools) return [];
  if (tools.length === 0) return ['--strict-mcp-config'];
  const server = { command: process.execPath, args: [launcherPath(), 'server'], env: { STOA_TOOLS: tools.join() } };
  return [
    '--strict-mcp-config',
    `--mcp-config=${JSON.stringify({ mcpServers: { plugin_stoa_stoa: server } })}`,
    `--plugin-dir=${pluginRoot()}`,
    ...tools.map((tool) => `--allowedTools=${TOOL_PREFIX}${tool}`),
  ];
}

function clientArguments(request: AgentRequest): string[] {
  const flags: [string, string | number | undefined][] = [
    ['--tools', request.tools?.join(',')],
    ['--permission-mode', request.permissionMode],
    ['--model', request.model],
    ['--json-schema', request.answerSchema && JSON.stringify(request.answerSchema)],
    ['--max-budget-usd', request.maxBudgetUsd],
    ['--session-id', request.sessionId],
    ...(request.allowedTools ?? []).map((rule): [string, string] => ['--allowedTools', rule]),
  ];
  return [
    '-p',
    '--output-format=json',
    ...stoaArguments(request.stoaTools),
    ...flags.flatMap(([flag, value]) => (value === undefined ? [] : `${flag}=${value}`)),
  ];
}

function parseResult(stdout: string): ClientResult | undefined {
  try {
    // With `verbose` in the user's settings the client prints every message, the result last.
    return [JSON.parse(stdout) as ClientResult | ClientResult[]].flat().findLast((each) => each.type === 'result');
  } catch {
    return undefined;
  }
}

function outcomeOf(run: ProcessResult, result: ClientResult | undefined): AgentResult['outcome'] {
  if (run.timedOut) return 'timed-out';
  if (!result) return 'failed';
  if (result.terminal_reason === 'budget_exhausted') return 'over-budget';
  if (result.is_error && (result.stop_reason === 'refusal' || isRefusalNotice(result.result ?? ''))) return 'refused';
  const status = result.api_error_status;
  if (status) return status === 429 || status === 408 || status >= 500 ? 'unavailable' : 'failed';
  if (isOutageNotice(result.result ?? '')) return 'unavailable';
  return result.is_error ? 'failed' : 'completed';
}

/** This process's environment, credentials included, for an agent that belongs to no session. */
export function agentEnvironment(role: AgentRequest['role'], extra?: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const detached = Object.fromEntries(PARENT_SESSION.map((name) => [name, undefined]));
  return { ...process.env, ...detached, ...extra, STOA_ROLE: role };
}

/** Runs one fresh headless agent to its end. */
export async function runAgent(request: AgentRequest): Promise<AgentResult> {
  const run = await runProcess([requireClient(), ...clientArguments(request)], {
    cwd: request.cwd,
    input: request.prompt,
    env: agentEnvironment(request.role, request.env),
    timeoutMs: request.timeoutMs,
    signal: request.signal,
    keepBytes: 32 * 1024 * 1024,
  });
  const result = parseResult(run.stdout);
  const usages = Object.values(result?.modelUsage ?? {});
  const noResult = truncate(oneLine(run.stderr), 500) || 'The client ended without a result.';
  return {
    outcome: outcomeOf(run, result),
    text: result?.result ?? result?.errors?.join('; ') ?? noResult,
    structured: result?.structured_output,
    costUsd: result?.total_cost_usd ?? 0,
    tokens: sum(usages, (usage) => sum(TOKEN_KEYS, (key) => usage[key] ?? 0)),
    deniedTools: [...new Set(result?.permission_denials?.map((denial) => denial.tool_name))],
    deniedPaths: result?.permission_denials?.flatMap((denial) => denial.tool_input?.file_path ?? []) ?? [],
  };
}
