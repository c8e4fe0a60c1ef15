// The two kinds of agent that a tick can start have this one shape.
import type { AgentResult } from '../../../client/headless.ts';

export interface Task {
  role: 'worker' | 'master';
  /** Names its claims, its workspace and its lines in the log. */
  name: string;
  /** A UUID: the write hook knows a worker's claims by it. */
  session: string;
  model: string;
  prompt: string;
  /** The JSON Schema of the answer that it must end with. */
  answerSchema?: object;
}

export interface Terms {
  root: string;
  workspace: string;
  maxBudgetUsd: number | undefined;
  timeoutMs: number;
  signal: AbortSignal;
  /** If given, it is told the tokens used so far, about once a second. */
  onTokens?(tokens: number): void;
}

export interface Agent {
  /** Whether a worker can call submitWork, and so mend its work before it ends. */
  hasTools: boolean;
  run(task: Task, terms: Terms): Promise<AgentResult>;
}
