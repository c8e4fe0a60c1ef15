import { memoized } from '../../platform/collections.ts';
import type { RecordedUsage, TranscriptRecord } from './records.ts';
import { hasRedaction } from './redaction.ts';

export interface MessageUsage {
  model: string;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite5m: number;
  cacheWrite1h: number;
  fast?: boolean;
  /** Web searches, which are charged by the search. */
  searches?: number;
}

export type UsageRow = [id: string, usage: MessageUsage];

// The steps of a request that its top-level totals leave out, and those that they include.
const BILLED_APART = /^(advisor_message|compaction)$/;
const IN_THE_TOTALS = /^(fallback_)?message$/;

/** Each record has its own copy of its model's name, and a long session would keep them all. */
const sharedName = memoized((model) => model);
const count = (value: unknown): number => (Number.isSafeInteger(value) ? Math.max(0, value as number) : 0);

function read(usage: RecordedUsage, model: unknown): MessageUsage {
  const hour = count(usage.cache_creation?.ephemeral_1h_input_tokens);
  const minutes = count(usage.cache_creation?.ephemeral_5m_input_tokens);
  const searches = count(usage.server_tool_use?.web_search_requests);
  const row: MessageUsage = {
    model: typeof model === 'string' ? sharedName(model) : 'unknown',
    input: count(usage.input_tokens),
    output: count(usage.output_tokens),
    cacheRead: count(usage.cache_read_input_tokens),
    // The split by lifetime can be absent or all zero beside a total that is not.
    cacheWrite5m: Math.max(minutes, count(usage.cache_creation_input_tokens) - hour),
    cacheWrite1h: hour,
  };
  if (usage.speed === 'fast') row.fast = true;
  if (searches > 0) row.searches = searches;
  return row;
}

/** A tool that redacts transcripts may have blanked them, and then they are not zero. */
function hasCounts(usage: RecordedUsage | undefined): usage is RecordedUsage {
  const first =
    usage?.input_tokens ?? usage?.output_tokens ?? usage?.cache_creation_input_tokens ?? usage?.cache_read_input_tokens;
  return typeof first === 'number';
}

function stepsOf({ message }: TranscriptRecord): RecordedUsage[] {
  const steps = message?.usage?.iterations;
  return Array.isArray(steps) ? steps.filter((step) => step instanceof Object) : [];
}

/** The id that all rows of one message share. A tool that redacts transcripts may have blanked it. */
export function messageId({ message, requestId, uuid }: TranscriptRecord): string | undefined {
  return [message?.id, requestId, uuid].find((id) => typeof id === 'string' && !hasRedaction(id));
}

/** A row's usage, and that of each step outside its totals, such as an advisor's. Each counts once under its id. */
export function usageOf(record: TranscriptRecord): UsageRow[] {
  const { usage, model } = record.message ?? {};
  const id = messageId(record);
  if (!hasCounts(usage) || id === undefined) return [];
  if (!usage.iterations) return [[id, read(usage, model)]];
  const apart = stepsOf(record).filter(({ type = '' }) => BILLED_APART.test(type));
  return [
    [id, read(usage, model)],
    ...apart.map((step, at): UsageRow => [`${id} ${at}`, read(step, step.model ?? model)]),
  ];
}

/** The kinds of step in a row's usage that stoa cannot tell how to count. */
export function unknownUsage(record: TranscriptRecord): string[] {
  if (record.message?.usage && !hasCounts(record.message.usage)) return ['no readable counts'];
  const kinds = stepsOf(record).map(({ type = 'message' }) => String(type));
  return kinds.filter((kind) => !BILLED_APART.test(kind) && !IN_THE_TOTALS.test(kind));
}

export function totalTokens(usage: MessageUsage): number {
  return usage.input + usage.output + usage.cacheRead + usage.cacheWrite5m + usage.cacheWrite1h;
}

export type TokenCounts = Record<'input' | 'output' | 'cache_write' | 'cache_read' | 'total', number>;

/** The totals as reports give them. */
export function countTokens(usages: Iterable<MessageUsage>): TokenCounts {
  const counts = { input: 0, output: 0, cache_write: 0, cache_read: 0, total: 0 };
  for (const usage of usages) {
    counts.input += usage.input;
    counts.output += usage.output;
    counts.cache_write += usage.cacheWrite5m + usage.cacheWrite1h;
    counts.cache_read += usage.cacheRead;
    counts.total += totalTokens(usage);
  }
  return counts;
}

export function addTokens(a: TokenCounts, b: TokenCounts): TokenCounts {
  return {
    input: a.input + b.input,
    output: a.output + b.output,
    cache_write: a.cache_write + b.cache_write,
    cache_read: a.cache_read + b.cache_read,
    total: a.total + b.total,
  };
}

/** A message is written as several rows, in any order, and only its fullest row has the final counts. */
export function fuller(known: MessageUsage | undefined, row: MessageUsage): MessageUsage {
  return known && totalTokens(known) >= totalTokens(row) ? known : row;
}
