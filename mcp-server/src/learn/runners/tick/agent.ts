// The two kinds of agent that a tick can start have this one shape.
import type { Brief } from '../../../agents/pool.ts';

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

export interface Agent {
  /** Whether a worker can call submitWork, and so mend its work before it ends. */
  hasTools: boolean;
  /** What this kind of agent adds to a task's brief. */
  setUp(role: Task['role'], workspace: string): Partial<Brief>;
}

const READING = ['Read', 'Grep', 'Glob'];
// Write and Edit get no rule of their own: the write hook allows them for the claimed artifacts alone.
const TOOLS = {
  worker: { tools: [...READING, 'Write', 'Edit'], stoaTools: ['submitWork', 'awaitJob'] },
  master: { tools: READING, stoaTools: [] },
};

export const claudeAgent: Agent = { hasTools: true, setUp: (role) => ({ ...TOOLS[role], permissionMode: 'dontAsk' }) };
