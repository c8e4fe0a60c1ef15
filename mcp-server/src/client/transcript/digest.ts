// Folds a transcript into turns. A digest is plain data, so it can be kept and carried on when the file grows.
import { numericHash } from '../../platform/hash.ts';
import { closeCall, type Excerpt, noteError, type OpenCall, openCall, textOf } from './calls.ts';
import { addMessage } from './messages.ts';
import { isInterruption, startsLoop } from './prompts.ts';
import { blocksOf, type ContentBlock, isSynthetic, type TranscriptRecord } from './records.ts';
import { type ReadState, type RecordSink, skimRecords, unread } from './skim.ts';
import { usageOf } from './tokens.ts';
import { newTurn, type Turn } from './turn.ts';

export interface Digest extends ReadState {
  turns: Turn[];
  openCalls: OpenCall[];
}

export function emptyDigest(): Digest {
  return { ...unread(), turns: [], openCalls: [] };
}

class TurnBuilder implements RecordSink {
  private at: number;

  constructor(
    private readonly digest: Digest,
    private readonly isAgent: boolean,
    private readonly excerpt: Excerpt,
  ) {
    this.at = digest.turns.at(-1)?.end ?? 0;
  }

  awaits(callId: string): boolean {
    return this.digest.openCalls.some(({ id }) => id === callId);
  }

  take(record: TranscriptRecord): void {
    this.at = Date.parse(record.timestamp ?? '') || this.at;
    if (record.type === 'assistant') this.assistant(record);
    else if (record.type === 'user') this.user(record);
    else this.system(record);
  }

  private open(record: TranscriptRecord, key = record.uuid ?? `at ${this.at}`): Turn {
    const turn = newTurn(key, this.at, record.cwd);
    this.digest.turns.push(turn);
    this.digest.openCalls = [];
    return turn;
  }

  private openFiring(record: TranscriptRecord, jobId: string, prompt: string): Turn {
    const turn = this.open(record, `${jobId} ${this.at}`);
    const selfPaced = record.taskKind === 'loop' || record.wakeupSource === 'loop_wakeup';
    turn.firing = { jobId, cron: record.cron ?? null, prompt, selfPaced };
    return turn;
  }

  private current(record: TranscriptRecord): Turn {
    const turn = this.digest.turns.at(-1) ?? this.open(record);
    turn.end = Math.max(turn.end, this.at);
    return turn;
  }

  private system(record: TranscriptRecord): void {
    if (record.subtype === 'scheduled_task_fire' && record.taskId) {
      this.openFiring(record, record.taskId, record.prompt ?? '');
    } else if (record.subtype === 'turn_duration') {
      const turn = this.current(record);
      if (turn.state !== 'api-error' && turn.state !== 'interrupted') turn.state = 'ended';
    }
  }

  private assistant(record: TranscriptRecord): void {
    const turn = this.current(record);
    for (const [id, usage] of usageOf(record)) addMessage(turn, numericHash(id), usage);
    const blocks = blocksOf(record);
    for (const block of blocks) {
      const call = block.type === 'tool_use' ? openCall(turn, block, this.at) : null;
      if (call && block.id) this.digest.openCalls.push(call);
    }
    // Older clients wrote a subagent's records into the session's own file.
    if (record.isSidechain && !this.isAgent) return;
    const stop = record.message?.stop_reason;
    if (record.isApiErrorMessage) {
      turn.state = 'api-error';
      noteError(turn, textOf(blocks));
    } else if (isSynthetic(record)) return;
    else if (stop === 'tool_use' || blocks.at(-1)?.type !== 'text') turn.state = 'working';
    else {
      turn.state = stop ? 'ended' : 'replied';
      turn.summary = this.excerpt(textOf(blocks));
    }
  }

  private user(record: TranscriptRecord): void {
    const blocks = blocksOf(record);
    const results = blocks.filter((block) => block.type === 'tool_result');
    for (const block of results) this.result(record, block);
    if (results.length > 0 || record.isCompactSummary || (record.isSidechain && !this.isAgent)) return;
    const text = textOf(blocks);
    if (isInterruption(text)) this.current(record).state = 'interrupted';
    else this.prompt(record, text);
  }

  private prompt(record: TranscriptRecord, text: string): void {
    const { scheduledTaskId: jobId, promptId, turnOrigin } = record;
    const last = this.digest.turns.at(-1);
    const awaitsPrompt = last?.firing && last.state === 'prompted' && !last.promptId;
    if (awaitsPrompt && (jobId ? jobId === last.firing?.jobId : turnOrigin !== 'human')) {
      last.promptId = promptId ?? last.key;
      return;
    }
    const continues = record.isMeta || (promptId !== undefined && promptId === last?.promptId && !this.isAgent);
    if (last && continues && !turnOrigin && !jobId) return;
    const turn = jobId && !this.isAgent ? this.openFiring(record, jobId, text) : this.open(record);
    turn.promptId = promptId;
    if (startsLoop(text)) turn.ranLoop = true;
    if (turnOrigin === 'task_notification' || text.startsWith('<task-notification>')) {
      turn.follows = [...text.matchAll(/<(?:task-id|tool-use-id)>([^<]+)</g)].map((match) => match[1] ?? '');
    }
  }

  private result(record: TranscriptRecord, block: ContentBlock): void {
    const turn = this.current(record);
    const id = block.tool_use_id ?? '';
    const call = this.digest.openCalls.find((open) => open.id === id);
    if (block.is_error) noteError(turn, textOf(block.content));
    if (!call) return;
    this.digest.openCalls = this.digest.openCalls.filter((open) => open.id !== id);
    const outcome = record.toolUseResult instanceof Object ? record.toolUseResult : {};
    closeCall(turn, call, { id, at: this.at, block, outcome }, this.excerpt);
  }
}

export interface DigestOptions {
  isAgent: boolean;
  excerpt: Excerpt;
  signal?: AbortSignal;
  /** The offset at which to stop. */
  to?: number;
}

/** Adds what the file holds beyond `digest.offset`. A half-written last line is left for the next time. */
export async function extendDigest(digest: Digest, path: string, options: DigestOptions): Promise<void> {
  const builder = new TurnBuilder(digest, options.isAgent, options.excerpt);
  await skimRecords(path, builder, digest, options);
}
