// Streams a transcript's conversation records. Most bytes belong to records that nobody needs, and go unparsed.
import { basename } from 'node:path';
import { plural } from '../../platform/text.ts';
import { MAX_LINE_BYTES, type ReadOptions, readLines } from './lines.ts';
import { isWellFormed, parseRecord, type TranscriptRecord } from './records.ts';
import { unknownUsage } from './tokens.ts';

/** How far a transcript has been read, and what was passed over on the way. */
export interface ReadState {
  offset: number;
  unreadable: number;
  oversized: number;
  halfWritten: boolean;
  unknownTypes: Record<string, number>;
}

export interface RecordSink {
  /** Whether the result of this tool call is needed. A large one that is not goes unread. */
  awaits(callId: string): boolean;
  /** Gets each user, assistant and system record. A TypeError means that a field is not of its usual kind. */
  take(record: TranscriptRecord): void;
  /** Set if an edit's patch is enough. The client also records the whole file as it was, which is most of such a line. */
  readonly needsPatchOnly?: boolean;
  /** Told of each line that could not be read. */
  skipped?(): void;
}

const UNUSED_TYPES =
  /^(api-request|file-history|agent-|call-)|^(attachment|mode|permission-mode|atis-latch|tools-used|last-prompt|queue-operation|cost-state|summary|progress|custom-title|ai-title|tag|pr-link|worktree-state)$/;
// These rely on the client's key order, and a line that does not fit them is simply parsed.
const UNUSED_HEAD =
  /^\{"(?:type":"(?:api-request|file-history|call-started)|parentUuid":[^,]*,"isSidechain":\w+,(?:"agentId":"\w*",)?"attachment":)/;
const UNUSED_PROGRESS = /^\{[^{]*"type":"progress","data":\{"type":"(?!agent)/;
const RESULT_HEAD =
  /"type":"user",(?:"timestamp":"[^"]*",)?"message":\{"role":"user","content":\[\{(?:"type":"tool_result",)?"tool_use_id":"([^"]*)"/;
const NESTED_HEAD = /^\{[^{]*"type":"progress","data":\{"message":\{/;
const RESULT_ID = Buffer.from('_use_id":');
const NESTED_HISTORY = Buffer.from('Messages":[');
const NESTED_END = Buffer.from('},"toolUseID":');
const OLD_FILE = Buffer.from('"originalFile":"');
const PATCH = Buffer.from('","structuredPatch":[{');
const HEAD_BYTES = 640;
const LARGE_BYTES = 2048;

export function unread(): ReadState {
  return { offset: 0, unreadable: 0, oversized: 0, halfWritten: false, unknownTypes: {} };
}

/** The record without the bytes from `start` to `end`, or all of it if those are not where they should be. */
function parseAround(line: Buffer, start: number, end: number, filling = ''): TranscriptRecord | null {
  const kept = start > 0 && end > start && line.toString('utf8', 0, start) + filling + line.toString('utf8', end);
  return (kept && parseRecord(kept)) || parseRecord(line);
}

/** Undefined for a record that is not needed, and null for a line that is no record. */
function parseIfNeeded(line: Buffer, sink: RecordSink): TranscriptRecord | null | undefined {
  const head = line.toString('latin1', 0, HEAD_BYTES);
  if (UNUSED_HEAD.test(head)) return undefined;
  const isProgress = head.includes('progress","data":{');
  if (isProgress && UNUSED_PROGRESS.test(head)) return undefined;
  const result = line.length > LARGE_BYTES && head.includes('"tool_use_id"') ? RESULT_HEAD.exec(head) : null;
  if (result && !sink.awaits(result[1] ?? '') && !line.includes(RESULT_ID, result.index + result[0].length))
    return undefined;
  // Older clients copied each record of a subagent into a progress record, followed by all its earlier ones.
  if (isProgress && NESTED_HEAD.test(head))
    return parseAround(line, line.indexOf(NESTED_HISTORY), line.lastIndexOf(NESTED_END), 'Messages":[]');
  const oldFile = result && sink.needsPatchOnly ? line.indexOf(OLD_FILE) : -1;
  return oldFile > 0 ? parseAround(line, oldFile, line.lastIndexOf(PATCH), '"originalFile":"') : parseRecord(line);
}

export function countUnknown({ unknownTypes }: ReadState, type: string, count = 1): void {
  unknownTypes[type] = (Object.hasOwn(unknownTypes, type) ? (unknownTypes[type] ?? 0) : 0) + count;
}

function skip(sink: RecordSink, state: ReadState): void {
  state.unreadable++;
  sink.skipped?.();
}

function deliver(outer: TranscriptRecord, sink: RecordSink, state: ReadState): void {
  const nested = outer.type === 'progress' && outer.data?.message instanceof Object ? outer.data.message : undefined;
  const { timestamp, cwd, parentToolUseID } = outer;
  const record = nested ? { timestamp, cwd, parentToolUseID, ...nested, isSidechain: true } : outer;
  const { type = '' } = record;
  try {
    if (!isWellFormed(record)) skip(sink, state);
    else if (type === 'assistant' || type === 'user' || type === 'system') sink.take(record);
    else if (!UNUSED_TYPES.test(type)) countUnknown(state, type);
    if (type === 'assistant') for (const kind of unknownUsage(record)) countUnknown(state, `usage of ${kind}`);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    skip(sink, state);
  }
}

/** Reads on from `state.offset`. A half-written last line is left for the next time. */
export async function skimRecords(
  path: string,
  sink: RecordSink,
  state: ReadState,
  options: Omit<ReadOptions, 'from'> = {},
): Promise<void> {
  const onLine = (line: Buffer): void => {
    const record = parseIfNeeded(line, sink);
    if (record) deliver(record, sink, state);
    else if (record === null && line.some((byte) => byte > 32)) skip(sink, state);
  };
  const read = await readLines(path, onLine, { ...options, from: state.offset });
  const last = parseRecord(read.rest);
  if (last) deliver(last, sink, state);
  state.offset = read.end + (last ? read.rest.length : 0);
  state.oversized += read.oversized;
  state.halfWritten = !last && read.rest.some((byte) => byte > 32);
}

/** What was passed over in these transcripts, and why. */
export function describeSkipped(
  states: [path: string, ReadState][],
  nameOf = (path: string) => basename(path),
): string[] {
  const notes: string[] = [];
  const unknown = new Map<string, number>();
  for (const [path, { unreadable, oversized, halfWritten, unknownTypes }] of states) {
    const name = nameOf(path);
    if (halfWritten) notes.push(`Skipped the last line of ${name}: it is half-written.`);
    if (unreadable) notes.push(`Skipped ${plural(unreadable, 'line')} of ${name}: not a valid JSON record.`);
    if (oversized) notes.push(`Skipped ${plural(oversized, 'line')} of ${name}: over ${MAX_LINE_BYTES >> 20} MB.`);
    for (const [type, count] of Object.entries(unknownTypes)) unknown.set(type, (unknown.get(type) ?? 0) + count);
  }
  const types = [...unknown].slice(0, 8).map(([type, count]) => `${type.slice(0, 40)} (${count})`);
  return types.length > 0 ? [...notes, `Skipped records of unknown type: ${types.join(', ')}.`] : notes;
}
