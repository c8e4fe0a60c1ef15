// What `stoa doctor` checks. Each check uses the real thing, and names the fix.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { TOOL_PREFIX } from '../../client/caller.ts';
import { findClient } from '../../client/headless.ts';
import type { HookInput } from '../../client/hook.ts';
import { findBrowser } from '../../platform/browser.ts';
import { childEnvironment } from '../../platform/environment.ts';
import { describeError } from '../../platform/errors.ts';
import { readJson, withTempFolder, writeAtomic } from '../../platform/files.ts';
import { launcherPath, pluginRoot, stoaCommand } from '../../platform/plugin-root.ts';
import { runProcess } from '../../platform/process.ts';
import { sqliteStatus } from '../../platform/sqlite.ts';
import { oneLine, plural } from '../../platform/text.ts';
import { MAIN_STATE_FILE, SESSIONS_FOLDER } from '../../workflow/state-names.ts';
import { checkSettings } from './settings.ts';

export interface Health {
  name: string;
  /** `missing` costs a feature; `failed` means that stoa does not work. */
  status: 'ok' | 'missing' | 'failed';
  detail: string;
  fix?: string;
}

interface Check {
  name: string;
  required: boolean;
  fix: string;
  /** Resolves to what it found, and throws what is wrong. */
  run(root: string): Promise<string>;
}

type HookTable = { hooks: Record<string, { hooks: { command: string; args: string[] }[] }[]> };

const REBUILD = `Run "npm ci --ignore-scripts" and "npm run build" in ${pluginRoot()}.`;
// In order: each payload, and what the hook's answer to it must hold.
const HOOK_TRIALS: [event: string, input: HookInput, expected: string][] = [
  ['SessionStart', { source: 'startup' }, 'unfinished'],
  ['Stop', {}, 'records unfinished work'],
  ['UserPromptSubmit', { prompt: 'hello' }, 'paused'],
  ['UserPromptExpansion', { command_name: 'stoa:refine-loop', command_args: 'typed' }, ''],
  ['PreToolUse', { tool_name: `${TOOL_PREFIX}startRefineLoop` }, '"allow"'],
];

async function versionOf(program: string | null, flag: string): Promise<string> {
  const run = program ? await runProcess([program, flag], { cwd: tmpdir(), timeoutMs: 30_000 }) : undefined;
  if (run?.exitCode !== 0) throw new Error('not found');
  return oneLine(run.stdout);
}

async function tryServer(cwd: string): Promise<string> {
  const client = new Client({ name: 'stoa-doctor', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [launcherPath(), 'server'], cwd }));
  try {
    const { tools } = await client.listTools();
    const answer = await client.callTool({ name: 'readFailureState', arguments: {} });
    if (answer.isError) throw new Error(JSON.stringify(answer.content));
    return `answers, with ${plural(tools.length, 'tool')}`;
  } finally {
    await client.close();
  }
}

async function tryHooks(folder: string): Promise<string> {
  const { hooks } = readJson(join(pluginRoot(), 'hooks', 'hooks.json')) as HookTable;
  writeAtomic(join(folder, SESSIONS_FOLDER, MAIN_STATE_FILE), '---\nstatus: active\nskill: doctor\n---\n');
  const env = childEnvironment({
    CLAUDE_PROJECT_DIR: folder,
    XDG_STATE_HOME: join(folder, 'state'),
    STOA_ROLE: undefined,
  });
  for (const [event, payload, expected] of HOOK_TRIALS) {
    const { command = '', args = [] } = hooks[event]?.[0]?.hooks[0] ?? {};
    const words = args.map((word) => word.replace(/\$\{CLAUDE_PLUGIN_ROOT\}/, () => pluginRoot()));
    const input = JSON.stringify({ session_id: 'doctor', ...payload });
    const run = await runProcess([command, ...words], { cwd: folder, env, input, timeoutMs: 30_000 });
    if (run.exitCode !== 0 || !run.stdout.includes(expected))
      throw new Error(`${event}: ${oneLine(run.output) || 'no answer'}`);
  }
  return `all ${HOOK_TRIALS.length} answer as they should`;
}

async function trySqlite(): Promise<string> {
  const { ok, detail } = await sqliteStatus();
  if (!ok) throw new Error(detail);
  return detail;
}

const CHECKS: Check[] = [
  {
    name: 'Node',
    required: true,
    fix: 'Put Node 20 or later on PATH: the client starts the server and the hooks with it.',
    async run() {
      const version = await versionOf('node', '--version');
      if (Number.parseInt(version.slice(1), 10) < 20) throw new Error(`${version} is too old`);
      return version;
    },
  },
  { name: 'Server', required: true, fix: REBUILD, run: () => withTempFolder('doctor', tryServer) },
  { name: 'Hooks', required: true, fix: REBUILD, run: () => withTempFolder('doctor', tryHooks) },
  { name: 'Settings', required: true, fix: 'Mend .stoa.json.', run: async (root) => checkSettings(root) },
  {
    name: 'git',
    required: false,
    fix: 'Install git 2.31 or later, for snapshots and all history.',
    async run() {
      const version = await versionOf('git', '--version');
      const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
      if (major * 100 + minor < 231) throw new Error(`${version} is too old`);
      return version;
    },
  },
  {
    name: 'Claude Code',
    required: false,
    fix: 'Install it, or set STOA_CLAUDE to its path, for all that needs a model.',
    run: () => versionOf(findClient(), '--version'),
  },
  {
    name: 'SQLite',
    required: false,
    fix: `If you audit Marcus experiments, run: ${stoaCommand('doctor --fix')}`,
    run: trySqlite,
  },
  { name: 'tmux', required: false, fix: 'Install tmux, for /epictetus --session.', run: () => versionOf('tmux', '-V') },
  {
    name: 'Browser',
    required: false,
    fix: 'Install Chromium or Chrome, so that smoke tests load pages.',
    run: async () => findBrowser() ?? Promise.reject(new Error('not found')),
  },
];

export async function checkHealth(root: string, onCheck: (name: string) => void): Promise<Health[]> {
  const results: Health[] = [];
  for (const { name, required, fix, run } of CHECKS) {
    onCheck(name);
    try {
      results.push({ name, status: 'ok', detail: await run(root) });
    } catch (error) {
      results.push({ name, status: required ? 'failed' : 'missing', detail: describeError(error), fix });
    }
  }
  return results;
}
