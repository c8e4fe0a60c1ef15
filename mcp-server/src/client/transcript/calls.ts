// What a tool call and its result add to their turn.
import { numericHash } from '../../platform/hash.ts';
import { oneLine, truncate } from '../../platform/text.ts';
import { editOf } from './edits.ts';
import type { ContentBlock, ToolOutcome } from './records.ts';
import type { JobEvent, ShellRun, Turn } from './turn.ts';

/** Shortens command output or a reply to what its reader needs, so that the rest need not be kept. */
export type Excerpt = (text: string) => string;

/** A call whose result matters and has not come yet. */
export interface OpenCall {
  id: string;
  name: string;
  at: number;
  input: Record<string, string>;
}

type ToolKind = 'shell' | 'editor' | 'agent';

const TOOL_KINDS = new Map<string, ToolKind>([
  ['Bash', 'shell'],
  ['PowerShell', 'shell'],
  ['Write', 'editor'],
  ['Edit', 'editor'],
  ['MultiEdit', 'editor'],
  ['NotebookEdit', 'editor'],
  ['Agent', 'agent'],
  ['Task', 'agent'],
]);
const SCHEDULERS = new Set(['CronCreate', 'CronDelete', 'ScheduleWakeup']);
const BACKGROUND = new Set(['Monitor', 'Workflow']);
const KEPT_INPUT = ['command', 'cron', 'prompt', 'id', 'recurring', 'stop', 'file_path', 'notebook_path'];
const MAX_INPUT_LENGTH = 4000;
const MAX_ERRORS = 8;

export function toolKind(name: string): ToolKind | undefined {
  return TOOL_KINDS.get(name);
}

export function textOf(content: ContentBlock['content']): string {
  if (typeof content === 'string') return content;
  return Array.isArray(content) ? content.map((block) => block?.text ?? '').join('\n') : '';
}

function addOnce(list: string[], item: string): void {
  if (!list.includes(item)) list.push(item);
}

/** A script passed inline can be long, and what it runs afterwards stands at its end. */
function shorten(text: string): string {
  const half = MAX_INPUT_LENGTH / 2;
  return text.length > MAX_INPUT_LENGTH ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
}

function startedTodos(todos: unknown): string[] {
  const started = (Array.isArray(todos) ? todos : []).filter((todo) => todo?.status === 'in_progress');
  return started.map((todo) => `todo ${truncate(String(todo.content), 80)}`);
}

export function openCall(turn: Turn, { id = '', name = '', input }: ContentBlock, at: number): OpenCall | null {
  if (typeof name !== 'string' || typeof id !== 'string') throw new TypeError('A call has a name and an id');
  const kind = toolKind(name);
  addOnce(turn.tools, name);
  if (name === 'Skill' && input?.skill === 'loop') turn.ranLoop = true;
  if (name === 'TaskCreate' || kind === 'agent') addOnce(turn.tasks, id);
  if (name === 'TodoWrite') for (const todo of startedTodos(input?.todos)) addOnce(turn.tasks, todo);
  if (kind === 'agent' || BACKGROUND.has(name) || input?.run_in_background) addOnce(turn.launched, id);
  if (kind === 'agent') return { id, name, at, input: {} };
  if (!kind && !SCHEDULERS.has(name)) return null;
  const kept: OpenCall['input'] = {};
  for (const key of KEPT_INPUT) if (input?.[key] !== undefined) kept[key] = shorten(String(input[key]));
  return { id, name, at, input: kept };
}

/** An error without the client's wrapping; empty if it holds only an exit code. */
export function errorText(text: string): string {
  return text.replace(/<\/?tool_use_error>|^Exit code \d+\s*/g, '').trim();
}

/** A person's refusal, or a call that was dropped because its neighbour failed, going by its `errorText`. */
export function wasCalledOff(error: string): boolean {
  return /^(The user doesn't want|\[Request interrupted|Sibling tool call|Cancelled: parallel|User rejected|Permission for this tool use)/.test(
    error,
  );
}

export function noteError(turn: Turn, text: string): void {
  const start = text.slice(0, 400);
  const cause = errorText(start) || start;
  if (turn.errors.length < MAX_ERRORS) addOnce(turn.errors, truncate(oneLine(cause), 140));
}

function jobEvent({ name, input }: OpenCall, outcome: ToolOutcome, text: string, at: number): JobEvent | null {
  if (name === 'CronDelete') return input.id ? { kind: 'delete', at, id: input.id } : null;
  if (name === 'ScheduleWakeup') {
    return input.stop === 'true' || !input.prompt
      ? { kind: 'stop-wakeups', at }
      : { kind: 'wakeup', at, prompt: input.prompt };
  }
  const id = typeof outcome.id === 'string' ? outcome.id : /\b(?:job|task) ([0-9a-f]{8})\b/.exec(text)?.[1];
  if (!id) return null;
  const recurring = outcome.recurring ?? input.recurring !== 'false';
  return {
    kind: 'create',
    at,
    id,
    cron: input.cron ?? '',
    prompt: input.prompt ?? '',
    recurring,
    maxAgeMs: typeof outcome.maxAgeMs === 'number' ? outcome.maxAgeMs : undefined,
  };
}

function commitsIn(command: string, outcome: ToolOutcome, text: string): string[] {
  const printed = /\b(commit|revert|cherry-pick)\b/.test(command)
    ? [...text.matchAll(/^\[[^\]\n]{1,200} ([0-9a-f]{7,64})\] /gm)].map((match) => match[1])
    : [];
  const shas = [outcome.gitOperation?.commit?.sha, ...printed];
  return [...new Set(shas.flatMap((sha) => (typeof sha === 'string' && /^[0-9a-f]{4,64}$/.test(sha) ? sha : [])))];
}

interface Result {
  id: string;
  at: number;
  block: ContentBlock;
  outcome: ToolOutcome;
}

/** An error with no exit code is a call that was refused, so it ran nothing. */
export function wasRefused({ is_error, content }: ContentBlock): boolean {
  const refusal = /^<tool_use_error>|^(?!Exit code)[^\n]*(permission|denied|rejected|approval|blocked)/i;
  return Boolean(is_error) && refusal.test(textOf(content));
}

/** What a shell call printed, and its exit code: null if it was cut short, timed out or went to the background. */
export function readShellResult(
  input: Record<string, unknown>,
  block: ContentBlock,
  outcome: ToolOutcome,
): { output: string; exitCode: number | null } {
  const shown = textOf(block.content);
  const output = typeof outcome.stdout === 'string' ? `${outcome.stdout}\n${outcome.stderr ?? ''}` : shown;
  const isUnfinished =
    outcome.interrupted ||
    outcome.backgroundTaskId ||
    input.run_in_background ||
    /^Command (running in background|timed out)|^Exit code (124|13[07]|143)\b/.test(shown);
  if (isUnfinished) return { output, exitCode: null };
  return { output, exitCode: block.is_error ? Number(/^(?:Error: )?Exit code (\d+)/.exec(shown)?.[1] ?? 1) : 0 };
}

function shellRun(call: OpenCall, { id, at, block, outcome }: Result, excerpt: Excerpt): ShellRun | null {
  if (wasRefused(block)) return null;
  const { output, exitCode } = readShellResult(call.input, block, outcome);
  const command = call.input.command ?? '';
  return {
    kind: 'shell',
    id: numericHash(id),
    startedAt: call.at,
    at,
    command,
    outcome: exitCode === null ? 'unseen' : block.is_error ? 'failed' : 'passed',
    output: excerpt(output),
    commits: commitsIn(command, outcome, output),
  };
}

export function closeCall(turn: Turn, call: OpenCall, result: Result, excerpt: Excerpt): void {
  const { id, at, block, outcome } = result;
  for (const task of [outcome.agentId, outcome.backgroundTaskId]) if (task) turn.launched.push(task, id);
  if (toolKind(call.name) === 'shell') {
    const run = shellRun(call, result, excerpt);
    if (run) turn.actions.push(run);
  } else if (block.is_error) return;
  else if (toolKind(call.name) === 'editor') {
    const path = call.input.file_path ?? call.input.notebook_path ?? '';
    turn.actions.push(editOf(outcome, numericHash(id), at) ?? { kind: 'blind-edit', id: numericHash(id), at, path });
  } else if (SCHEDULERS.has(call.name)) {
    const event = jobEvent(call, outcome, textOf(block.content), at);
    if (event) turn.jobEvents.push(event);
  }
}
