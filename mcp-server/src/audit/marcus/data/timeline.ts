// What was reported about a task, in one form whether it came from the API or the databases.
import * as z from 'zod';
import { parseTime } from './time.ts';

const timelineEntry = z.object({
  /** `assigned`, `progress`, `blocker`, `decision`, `recovery`, `comment`, `completed`, or a Marcus event's name. */
  type: z.string(),
  at: z.number().optional(),
  text: z.string(),
  agent: z.string().optional(),
  /** Of a `completed` entry, which also records an attempt that failed. */
  startedAt: z.number().optional(),
  success: z.boolean().optional(),
});
export type TimelineEntry = z.infer<typeof timelineEntry>;

export const timelineSchema = z.object({
  taskId: z.string(),
  name: z.string(),
  description: z.string(),
  criteria: z.string().optional(),
  status: z.string(),
  agent: z.string().optional(),
  estimatedHours: z.number().optional(),
  entries: z.array(timelineEntry),
});
export type Timeline = z.infer<typeof timelineSchema>;

// By how a comment starts. The API's own types are no guide: any comment with "assigned" in it gets that one.
const COMMENT_TYPES: [type: string, start: RegExp][] = [
  ['progress', /^\P{L}*Progress\b/u],
  ['blocker', /^\P{L}*BLOCKER\b/u],
  ['decision', /^\P{L}*ARCHITECTURAL DECISION(?: by ([\w.-]+))?/u],
  ['assigned', /^\P{L}*Task assigned to ([\w.-]+)/u],
  ['recovery', /^\P{L}*(?:TASK RECOVERED FROM AGENT ([\w.-]+)|RECOVERY\b)/u],
];

export function commentEntry(text: string, at: unknown): TimelineEntry {
  const [type = 'comment', start] = COMMENT_TYPES.find(([, pattern]) => pattern.test(text)) ?? [];
  return { type, at: parseTime(at), text, agent: start?.exec(text)?.[1] };
}

const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

/** A row of `task_outcomes`. Its `actual_hours` is ignored: Marcus makes that up when it has lost the assignment. */
export function outcomeEntry(outcome: Record<string, unknown>): TimelineEntry {
  const success = outcome.success !== false && outcome.success !== 0;
  return {
    type: 'completed',
    at: parseTime(outcome.completed_at),
    text: success ? 'Reported as done' : 'Ended without success',
    agent: textOf(outcome.agent_id),
    startedAt: parseTime(outcome.started_at),
    success,
  };
}

export function eventEntry(type: string, at: unknown, data: Record<string, unknown>): TimelineEntry {
  const text = textOf(data.what) ?? textOf(data.message) ?? '';
  return { type, at: parseTime(at), text, agent: textOf(data.agent_id) };
}

/** Entries without a time come last. */
export function inTimeOrder(entries: TimelineEntry[]): TimelineEntry[] {
  return entries.toSorted((a, b) => (a.at ?? Number.MAX_SAFE_INTEGER) - (b.at ?? Number.MAX_SAFE_INTEGER));
}
