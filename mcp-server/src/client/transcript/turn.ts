import { isDeepStrictEqual } from 'node:util';
import { memoized } from '../../platform/collections.ts';
import type { Messages } from './messages.ts';

/** Lines as short hashes: enough to tell later that one was taken out again, without keeping its text. */
export interface LineChanges {
  added: number[];
  removed: number[];
}

export interface Edit extends LineChanges {
  kind: 'edit';
  id: number;
  at: number;
  path: string;
  created: boolean;
  /** The start of git's id for the file's content; null where the record does not tell it. */
  before: string | null;
  after: string | null;
}

export interface ShellRun {
  kind: 'shell';
  id: number;
  startedAt: number;
  at: number;
  command: string;
  /** `unseen`: interrupted or sent to the background, so its output tells nothing. */
  outcome: 'passed' | 'failed' | 'unseen';
  /** What the reader's `excerpt` kept of its output. */
  output: string;
  commits: string[];
}

/** An edit whose record does not say which lines changed. */
export interface BlindEdit {
  kind: 'blind-edit';
  id: number;
  at: number;
  path: string;
}

/** `id` is the hash of the call's id. */
export type Action = Edit | BlindEdit | ShellRun;

export type JobEvent =
  | { kind: 'create'; at: number; id: string; cron: string; prompt: string; recurring: boolean; maxAgeMs?: number }
  | { kind: 'delete'; at: number; id: string }
  | { kind: 'wakeup'; at: number; prompt: string }
  | { kind: 'stop-wakeups'; at: number };

export interface Firing {
  jobId: string;
  cron: string | null;
  prompt: string;
  selfPaced: boolean;
}

/** From one prompt to the next, in a session or a subagent. Times are in milliseconds. */
export interface Turn extends Messages {
  /** The same in every transcript that replays the turn. */
  key: string;
  promptId?: string;
  cwd?: string;
  start: number;
  end: number;
  firing?: Firing;
  /** It ran `/loop`, typed or through the Skill tool. */
  ranLoop?: boolean;
  /** For a turn that a background task's end started: that task's id and the id of its tool call. */
  follows?: string[];
  /** The ids of the agents and background tasks that it started. */
  launched: string[];
  /** `replied` is a last row of text that does not say whether the model had finished. */
  state: 'prompted' | 'working' | 'replied' | 'ended' | 'api-error' | 'interrupted';
  tools: string[];
  tasks: string[];
  actions: Action[];
  jobEvents: JobEvent[];
  /** The distinct errors of its tool calls, shortened. */
  errors: string[];
  /** What the reader's `excerpt` kept of its last reply. */
  summary: string;
}

export function newTurn(key: string, start: number, cwd: string | undefined): Turn {
  return {
    key,
    start,
    end: start,
    cwd,
    state: 'prompted',
    summary: '',
    launched: [],
    models: [],
    messages: [],
    tools: [],
    tasks: [],
    actions: [],
    jobEvents: [],
    errors: [],
  };
}

/** Gives a function that makes finished turns share what a loop repeats in each. They must not be changed afterwards. */
export function turnCompactor(): (turn: Turn) => void {
  const text = memoized((each) => each);
  const list = memoized((json): string[] => JSON.parse(json));
  const none: never[] = [];
  const fitted = <Item>(items: Item[]): Item[] => (items.length > 0 ? items.slice() : none);
  let firing: Firing | undefined;
  return (turn) => {
    for (const key of ['launched', 'models', 'tools', 'tasks', 'errors'] as const)
      turn[key] = turn[key].length > 0 ? list(JSON.stringify(turn[key])) : none;
    turn.cwd &&= text(turn.cwd);
    turn.messages = fitted(turn.messages);
    turn.jobEvents = fitted(turn.jobEvents);
    turn.actions = fitted(turn.actions);
    if (turn.firing && !isDeepStrictEqual(turn.firing, firing)) firing = turn.firing;
    turn.firing &&= firing;
    for (const action of turn.actions) {
      if (action.kind === 'shell') {
        action.command = text(action.command);
        action.output = text(action.output);
        action.commits = fitted(action.commits);
      } else action.path = text(action.path);
      if (action.kind === 'edit') [action.added, action.removed] = [fitted(action.added), fitted(action.removed)];
    }
  };
}
