import { Refusal } from '../platform/errors.ts';

/** The argument that the PreToolUse hook adds to every call, and that the server takes off again. */
export const CALLER_KEY = '_stoa';
export const TOOL_PREFIX = 'mcp__plugin_stoa_stoa__';

export interface TypedCommand {
  /** Without the plugin's prefix: `epictetus`. */
  name: string;
  arguments: string;
}

/** What only a hook can know about a call. */
export interface CallerStamp {
  session?: string;
  agentId?: string;
  /** Such as `stoa:reviewer`; absent for the main agent. */
  agentType?: string;
  transcriptPath?: string;
  /** Where the session stands now, which may be a worktree that it has entered. */
  cwd?: string;
  /** The stoa command that the user typed to start this turn. */
  typed?: TypedCommand;
}

export interface Caller extends CallerStamp {
  /** On the command line the caller is the user. */
  via: 'mcp' | 'cli';
  /** `STOA_ROLE` of a headless agent that stoa started: `worker`, `master`, `author` or `reviewer`. */
  role?: string;
  /** The top of the project that the session was started in. */
  home?: string;
  /** A command, such as `stoa refine run`, that stays up and drives the workflow to its end. */
  isDriver?: boolean;
}

export function isWorker(caller: Caller): boolean {
  return caller.role === 'worker' || caller.agentType === 'stoa:learn-worker';
}

/** Guards a command that no model may run. stoa marks the agents that it starts, and the client its commands. */
export function requirePerson(action: string): void {
  if (process.env.STOA_ROLE || process.env.CLAUDECODE) {
    throw new Refusal(`Only the user ${action}. Run this yourself, in a terminal outside Claude Code.`);
  }
}

/** The arguments as the user typed them, which override the model's copy; undefined if they typed no such command. */
export function typedArguments(caller: Caller, command: string): string | undefined {
  return caller.typed?.name === command ? caller.typed.arguments : undefined;
}
