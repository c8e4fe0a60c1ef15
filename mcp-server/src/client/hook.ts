import type { Project } from '../platform/project.ts';

/** The fields of the client's hook payloads that stoa reads. Any may be absent. */
export interface HookInput {
  hook_event_name?: string;
  session_id?: string;
  prompt_id?: string;
  transcript_path?: string;
  cwd?: string;
  source?: string;
  prompt?: string;
  command_name?: string;
  command_args?: string;
  tool_name?: string;
  tool_input?: Record<string, unknown>;
  agent_id?: string;
  agent_type?: string;
  last_assistant_message?: string;
  background_tasks?: { type?: string; status?: string }[];
  session_crons?: { id?: string; prompt?: string }[];
}

export interface HookOutput {
  /** Shown to the user; the model never sees it. */
  systemMessage?: string;
  decision?: 'block';
  reason?: string;
  hookSpecificOutput?: {
    hookEventName: string;
    additionalContext?: string;
    permissionDecision?: 'allow' | 'deny';
    permissionDecisionReason?: string;
    updatedInput?: Record<string, unknown>;
  };
}

/** What each file in hooks/src/handlers exports as `handle`. `home` is the project that the session began in. */
export type HookHandler = (input: HookInput, home: Project) => Promise<HookOutput | undefined>;
