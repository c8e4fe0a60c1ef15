// The fields of the client's transcript records that stoa reads. The format is not public: any may be absent.

export interface ContentBlock {
  type?: string;
  text?: string;
  id?: string;
  name?: string;
  input?: Record<string, unknown>;
  tool_use_id?: string;
  content?: string | ContentBlock[];
  is_error?: boolean;
}

export interface ToolOutcome {
  type?: string;
  id?: string;
  recurring?: boolean;
  maxAgeMs?: number;
  agentId?: string;
  filePath?: string;
  content?: unknown;
  originalFile?: string | null;
  oldString?: string;
  newString?: string;
  replaceAll?: boolean;
  structuredPatch?: { lines?: string[] }[];
  stdout?: string;
  stderr?: string;
  interrupted?: boolean;
  backgroundTaskId?: string;
  gitOperation?: { commit?: { sha?: string } };
}

export interface RecordedUsage {
  input_tokens?: number;
  output_tokens?: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
  cache_creation?: { ephemeral_5m_input_tokens?: number; ephemeral_1h_input_tokens?: number };
  server_tool_use?: { web_search_requests?: number };
  speed?: string;
  /** The steps of one request, each with a `type` and perhaps a `model` of its own. */
  iterations?: RecordedUsage[];
  type?: string;
  model?: string;
}

export interface TranscriptRecord {
  type?: string;
  subtype?: string;
  uuid?: string;
  timestamp?: string;
  cwd?: string;
  gitBranch?: string;
  /** On a subagent's record that an older client copied into its session's file: the call that started it. */
  parentToolUseID?: string;
  requestId?: string;
  promptId?: string;
  turnOrigin?: string;
  isMeta?: boolean;
  isSidechain?: boolean;
  isCompactSummary?: boolean;
  isApiErrorMessage?: boolean;
  scheduledTaskId?: string;
  wakeupSource?: string;
  taskId?: string;
  taskKind?: string;
  cron?: string;
  prompt?: string;
  /** On a progress record of an older client: a subagent's own record. */
  data?: { message?: TranscriptRecord };
  toolUseResult?: ToolOutcome | string | null;
  message?: {
    id?: string;
    model?: string;
    content?: string | ContentBlock[];
    stop_reason?: string | null;
    usage?: RecordedUsage;
  };
}

const isText = (value: unknown): boolean => typeof value === 'string' || value === undefined || value === null;

/** Whether the names and ids that outlive the record are text, so that nothing later need doubt them. */
export function isWellFormed(record: TranscriptRecord): boolean {
  const { type, uuid, timestamp, cwd, promptId, scheduledTaskId, taskId, cron, prompt } = record;
  return (
    typeof type === 'string' && [uuid, timestamp, cwd, promptId, scheduledTaskId, taskId, cron, prompt].every(isText)
  );
}

/** Null for a line that is not a JSON object. */
export function parseRecord(line: Buffer | string): TranscriptRecord | null {
  const text = line.toString();
  try {
    const value: unknown = JSON.parse(text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);
    return value instanceof Object ? value : null;
  } catch {
    return null;
  }
}

export function blocksOf(record: TranscriptRecord): ContentBlock[] {
  const content = record.message?.content;
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.filter((block) => block instanceof Object) : [];
}

/** A reply that the client wrote itself, with no model behind it. */
export function isSynthetic(record: TranscriptRecord): boolean {
  return record.message?.model === '<synthetic>';
}
