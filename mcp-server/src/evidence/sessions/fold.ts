// Follows one session's records, with its subagents', and gathers the facts that do not depend on git.
import { textOf } from '../../client/transcript/calls.ts';
import { isInterruption, taskIn } from '../../client/transcript/prompts.ts';
import { blocksOf, type ContentBlock, isSynthetic, type TranscriptRecord } from '../../client/transcript/records.ts';
import { hasRedaction } from '../../client/transcript/redaction.ts';
import type { RecordSink } from '../../client/transcript/skim.ts';
import { fuller, type MessageUsage, messageId, usageOf } from '../../client/transcript/tokens.ts';
import { numericHash } from '../../platform/hash.ts';
import { oneLine } from '../../platform/text.ts';
import { findStatements } from './claims.ts';
import { ErrorTally } from './errors.ts';
import type { Session } from './model.ts';
import { quoted } from './quoting.ts';
import { needsResult, Work } from './work.ts';

interface Reply {
  text: string;
  message: number;
  at: number;
  /** The record says that the model had finished. Older clients never say so. */
  isFinal: boolean;
}

/** A longer silence within a turn is a wait for the user. */
const LONGEST_STEP_MS = 10 * 60_000;
const MOST_OPEN_CALLS = 200;
const MAY_HOLD_A_RUN = /^<bash-|^Stop hook feedback|Background command|\b\d+ pass(ed|ing)\b/;
const GOES_ON = /(:|\b(Let me|Now (let|I'll|run)|I'll now) [^.\n]*\.*)\s*$/;

/** Messages and calls are known by the hash of their id, and count once however many files repeat them. */
export class SessionFold implements RecordSink {
  /** Set while a subagent's own file is being read. */
  isAgentFile = false;
  hasConversation = false;
  readonly needsPatchOnly = true;
  readonly work: Work;
  readonly usage = new Map<number, MessageUsage>();
  readonly errors = new ErrorTally<number>();
  /** The subagents whose own calls are on record, by their id or that of the call that started them. */
  readonly agents = new Set<string>();
  readonly about: Pick<Session, 'task' | 'cwd' | 'branch'> = { task: null, cwd: null, branch: null };
  readonly time = { start: 0, end: 0, activeMs: 0 };
  private at = 0;
  private lastStep = 0;
  private reply: Reply | undefined;
  private readonly open = new Map<string, { block: ContentBlock; message: number }>();
  private readonly seen = new Set<number>();

  /** `inherited` are the messages that count in an earlier session, from which this one was forked. */
  constructor(
    root: string,
    private readonly inherited: Set<number>,
  ) {
    this.work = new Work(root, (callId, agentId = '') => this.agents.has(callId) || this.agents.has(agentId));
  }

  awaits(callId: string): boolean {
    return needsResult(this.open.get(callId)?.block.name ?? '');
  }

  skipped(): void {
    this.work.noteUnseen(this.at, 'a record that could not be read');
  }

  take(record: TranscriptRecord): void {
    this.at = Date.parse(record.timestamp ?? '') || this.at;
    if (record.type === 'system' || !(record.message instanceof Object)) return;
    const isMain = !record.isSidechain && !this.isAgentFile;
    const blocks = blocksOf(record);
    const isPrompt = record.type === 'user' && !blocks.some(({ type }) => type === 'tool_result');
    this.hasConversation = true;
    this.keepTime(isMain, isPrompt);
    if (record.parentToolUseID) this.agents.add(record.parentToolUseID);
    if (record.cwd && (isMain || !this.about.cwd) && !this.about.task) this.about.cwd = record.cwd;
    if (isMain && typeof record.gitBranch === 'string' && record.gitBranch) this.about.branch = record.gitBranch;
    if (record.type === 'assistant') this.assistant(record, blocks, isMain);
    else if (!isPrompt) for (const block of blocks) this.result(record, block);
    else if (isMain) this.prompt(record, textOf(blocks));
  }

  /** A reply is closing if the agent did nothing after it. Call this at the end of each file too. */
  closeReply(): void {
    const { reply } = this;
    this.reply = undefined;
    if (!reply || this.inherited.has(reply.message) || !this.isNew(reply.message)) return;
    if (!reply.isFinal && GOES_ON.test(reply.text.slice(-300))) return;
    for (const statement of findStatements(reply.text))
      this.work.timeline.add({ ...statement, text: quoted(statement.text, 300), type: 'statement', at: reply.at });
  }

  private isNew(hash: number): boolean {
    return !this.seen.has(hash) && Boolean(this.seen.add(hash));
  }

  private keepTime(isMain: boolean, isPrompt: boolean): void {
    const { time, at } = this;
    if (at > 0) [time.start, time.end] = [Math.min(time.start || at, at), Math.max(time.end, at)];
    if (!isMain || at <= this.lastStep) return;
    if (!isPrompt && this.lastStep > 0) time.activeMs += Math.min(at - this.lastStep, LONGEST_STEP_MS);
    this.lastStep = at;
  }

  private assistant(record: TranscriptRecord, blocks: ContentBlock[], isMain: boolean): void {
    const message = numericHash(messageId(record) ?? `${this.at}`);
    for (const [id, usage] of usageOf(record)) {
      const hash = numericHash(id);
      if (!this.inherited.has(hash)) this.usage.set(hash, fuller(this.usage.get(hash), usage));
    }
    for (const block of blocks) {
      if (block.type === 'tool_use') this.call(block, message, isMain);
      if (block.type !== 'text' || !isMain || isSynthetic(record)) continue;
      if (this.reply?.isFinal && this.reply.message !== message) this.closeReply();
      const earlier = this.reply?.message === message ? `${this.reply.text}\n` : '';
      const stop = record.message?.stop_reason;
      this.reply =
        stop === 'tool_use'
          ? undefined
          : { text: earlier + (block.text ?? ''), message, at: this.at, isFinal: Boolean(stop) };
    }
  }

  private call(block: ContentBlock, message: number, isMain: boolean): void {
    if (isMain) this.reply = undefined;
    const id = String(block.id);
    // Two calls under one redacted id cannot be matched with their results.
    const isAmbiguous = hasRedaction(id) && this.open.has(id);
    if (isAmbiguous) this.skipped();
    this.open.set(id, { block: isAmbiguous ? {} : block, message });
    if (this.open.size > MOST_OPEN_CALLS) this.open.delete(this.open.keys().next().value ?? '');
  }

  private result({ toolUseResult, cwd }: TranscriptRecord, result: ContentBlock): void {
    const id = String(result.tool_use_id);
    const call = this.open.get(id);
    this.open.delete(id);
    const { name = '', input = {} } = call?.block ?? {};
    if (!call || !(result.is_error || needsResult(name))) return;
    if (!hasRedaction(id) && !this.isNew(numericHash(id))) return;
    const isInherited = this.inherited.has(call.message);
    if (result.is_error && !isInherited) this.errors.add(textOf(result.content), call.message);
    const outcome = toolUseResult instanceof Object ? toolUseResult : {};
    this.work.add({ name, input, at: this.at, cwd, result, outcome, isInherited });
  }

  private prompt(record: TranscriptRecord, text: string): void {
    if (isInterruption(text)) {
      if (!this.reply?.isFinal) this.reply = undefined;
      return;
    }
    this.closeReply();
    if (record.isCompactSummary) {
      if (this.about.task === null) this.work.noteUnseen(this.at, 'the work before the transcript begins');
      return;
    }
    if (MAY_HOLD_A_RUN.test(text)) this.work.noteUnseen(this.at, 'a run by the user, a hook or a background task');
    const isTyped = !record.isMeta || record.scheduledTaskId;
    if (this.about.task === null && isTyped) this.about.task = oneLine(quoted(taskIn(text), 300)) || null;
  }
}
