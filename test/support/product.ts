// The ways into the built product: the command line, MCP on stdio, and hooks.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';
import type { CallerStamp } from '../../mcp-server/src/client/caller.ts';
import { cleanEnv, LAUNCHER, ROOT } from './scratch.ts';

export interface RunOptions {
  env?: Record<string, string | undefined>;
  input?: string;
}

/** Asynchronous, so that a server inside the test can answer it. `child` is there to be killed. */
export function exec(program: string, args: string[], cwd: string, { env, input = '' }: RunOptions = {}) {
  const child = spawn(program, args, { cwd, env: { ...cleanEnv(), ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  const done = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ code, ...output }));
  });
  return Object.assign(done, { child });
}

export function stoa(cwd: string, args: string[], options?: RunOptions) {
  return exec(process.execPath, [LAUNCHER, ...args], cwd, options);
}

/** `stoa call`: resolves to the result, rejects with the refusal. */
export async function call(cwd: string, tool: string, input = {}, options: RunOptions & { session?: string } = {}) {
  const session = options.session ? ['--session', options.session] : [];
  const run = await stoa(cwd, ['call', tool, '-', ...session], { ...options, input: JSON.stringify(input) });
  if (run.code !== 0) throw new Error(run.stderr.trim());
  return JSON.parse(run.stdout);
}

/** The real server, closed when the test ends. `call` stamps the caller as the PreToolUse hook does. */
export async function connect(
  cwd: string,
  { env, session, launcher = LAUNCHER }: { env?: Record<string, string>; session?: string; launcher?: string } = {},
) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [launcher, 'server'],
    cwd,
    env: { ...cleanEnv(), CLAUDE_PROJECT_DIR: cwd, ...env },
  });
  const client = new Client({ name: 'stoa-tests', version: '0' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return {
    client,
    pid: transport.pid,
    async call(name: string, input = {}, stamp: CallerStamp = {}) {
      const request = { name, arguments: { ...input, _stoa: { session, ...stamp } } };
      const result = await client.callTool(request, undefined, { timeout: 200_000 });
      if (result.isError) throw new Error(result.content[0].text);
      return JSON.parse(result.content[0].text);
    },
  };
}

/** Runs the very command that hooks.json gives for an event. Resolves to its JSON, or null if it is silent. */
export async function hook(
  projectDir: string,
  event: string,
  payload: Record<string, unknown>,
  { env, pluginRoot = ROOT, cwd = projectDir }: RunOptions & { pluginRoot?: string; cwd?: string } = {},
) {
  const [{ command, args }] = JSON.parse(readFileSync(join(pluginRoot, 'hooks/hooks.json'), 'utf8')).hooks[event][0]
    .hooks;
  const run = await exec(
    command,
    args.map((word) => word.replace('${CLAUDE_PLUGIN_ROOT}', pluginRoot)),
    cwd,
    {
      env: { CLAUDE_PROJECT_DIR: projectDir, ...env },
      input: JSON.stringify({ hook_event_name: event, cwd, ...payload }),
    },
  );
  if (run.code !== 0 || run.stderr) throw new Error(`The ${event} hook exited ${run.code}: ${run.stderr}`);
  return run.stdout ? JSON.parse(run.stdout) : null;
}

/** What a Stop hook's answer sends the agent back with, in either form that the client takes; else undefined. */
export function heldWith(answer): string | undefined {
  return answer?.decision === 'block' ? answer.reason : answer?.hookSpecificOutput?.additionalContext;
}
