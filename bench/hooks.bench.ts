// What every session pays: the hooks and the server's start, beside a Node that does nothing.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { benchEnv, inTurns, report, scale, scratchFolder, stoaCommandLine, timed } from './measure.ts';
import { gitIn, makeRepository } from './repository.ts';

const ROUNDS = 15;
const FILES = 1000 * scale;
const TRANSCRIPT_MB = 100 * scale;
const SESSION = 'bench';

function makeProject(): string {
  const files = Array.from({ length: FILES }, (_, number) => [
    `part${number % 50}/${number}.js`,
    `export const value = ${number};\n`,
  ]);
  return makeRepository(Object.fromEntries(files));
}

function makeTranscript(megabytes: number): string {
  const path = join(scratchFolder(), 'session.jsonl');
  const line = `${JSON.stringify({ type: 'assistant', message: { content: 'x'.repeat(970) } })}\n`;
  writeFileSync(path, line);
  for (let written = 0; written < megabytes; written++) appendFileSync(path, line.repeat(1024));
  return path;
}

function timeHook(cwd: string, event: string, fields: object, expected: RegExp): number {
  const input = JSON.stringify({ session_id: SESSION, cwd, ...fields });
  const { ms, stdout } = timed(stoaCommandLine('hook', event), { cwd, input });
  if (!expected.test(stdout)) throw new Error(`The ${event} hook answered: ${stdout}`);
  return ms;
}

async function timeToolList(cwd: string): Promise<number> {
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '0' } };
  const [program, ...args] = stoaCommandLine('server');
  const startedAt = performance.now();
  const server = spawn(program, args, { cwd, env: benchEnv });
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`);
  await once(server.stdout, 'data');
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 2, method: 'tools/list' })}\n`);
  await once(server.stdout, 'data');
  const ms = performance.now() - startedAt;
  server.stdin.end();
  server.stdout.resume();
  await once(server, 'exit');
  return ms;
}

const idle = makeProject();
const active = makeProject();
// git reads a file again at every status if it was written in the same second as the index. That would be chance here.
await sleep(1100);
gitIn(active, 'status');
const callTool = (tool: string, input: object): unknown =>
  timed(stoaCommandLine('call', tool, JSON.stringify(input), '--session', SESSION), { cwd: active });
callTool('startRefineLoop', { arguments: 'work --until "cmd: exit 1"' });

function timeActiveStop(transcript: string): number {
  // Without a step between them, the fourth stop would be let through.
  callTool('pauseWorkflow', { reason: 'between rounds' });
  callTool('resumeWorkflow', {});
  return timeHook(active, 'Stop', { transcript_path: transcript, last_assistant_message: 'Done.' }, /is not finished/);
}

const [short, long] = [makeTranscript(0), makeTranscript(TRANSCRIPT_MB)];
const edit = { tool_name: 'Edit', tool_input: { file_path: join(idle, 'a.js') } };
const ms = await inTurns(ROUNDS, {
  node: () => timed([process.execPath, '-e', '0']).ms,
  SessionStart: () => timeHook(idle, 'SessionStart', { source: 'startup' }, /^$/),
  UserPromptSubmit: () => timeHook(idle, 'UserPromptSubmit', { prompt: 'hello' }, /^$/),
  PreToolUse: () => timeHook(idle, 'PreToolUse', edit, /^$/),
  Stop: () => timeHook(idle, 'Stop', {}, /^$/),
  short: () => timeActiveStop(short),
  long: () => timeActiveStop(long),
  line: () => timed(stoaCommandLine('status', '--line'), { cwd: active }).ms,
  tools: () => timeToolList(idle),
});

function beside(what: string, value: number, atMost?: number): void {
  report(`${what} / node -e 0`, value / ms.node, {
    atMost,
    detail: `${value.toFixed(0)} ms, ${ms.node.toFixed(0)} ms`,
  });
}

for (const event of ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'Stop'] as const) {
  beside(`idle ${event} hook`, ms[event], 1.25);
}
beside(`active Stop, ${FILES} files, short transcript`, ms.short, 2.5);
beside(`active Stop, ${FILES} files, ${TRANSCRIPT_MB} MB transcript`, ms.long, 2.5);
beside('status line, with a loop under way', ms.line, 1.5);
beside("the server's start, to its list of tools", ms.tools);
