import type { MessageUsage } from './tokens.ts';

/** Lines as short hashes: enough to tell later that one was taken out again, without keeping its text. */
export interface LineChanges {
  added: number[];
  removed: number[];
}

export interface Edit extends LineChanges {
  kind: 'edit';
  id: string;
  at: number;
  path: string;
  created: boolean;
  /** The start of git's id for the file's content; null where the record does not tell it. */
  before: string | null;
  after: string | null;
}

export interface ShellRun {
  kind: 'shell';
  id: string;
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
  id: string;
  at: number;
  path: string;
}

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
export interface Turn {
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
  /** `id` is a hash. A message may be here twice, if its rows were not written together. */
  messages: (MessageUsage & { id: number })[];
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
    messages: [],
    tools: [],
    tasks: [],
    actions: [],
    jobEvents: [],
    errors: [],
  };
}
